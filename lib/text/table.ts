// Tables: finding them in a text, and finding one's way in them.
import { firstIndex, matchAt } from "./patterns.ts";
import type { Cell, TextTable } from "./structure.ts";

/** A cell among the others of its table. */
export interface GridCell extends Cell {
  /** The cells of its row and of its column, in order, and its own position in each. */
  lines: Record<Axis, { cells: GridCell[]; at: number }>;
}

export type Axis = "row" | "column";

/** Where something is in a table. Rows and columns count from 1. */
export interface CellPlace {
  row: number;
  column: number;
  /** The text of its row's first cell, and of its column's, where those are short names. */
  rowHeader?: string;
  columnHeader?: string;
}

export interface Grid {
  /** None for a run of rows with one cell and no header, which are a sheet's paragraphs. */
  cellAt(offset: number): GridCell | undefined;
  /** The name at the head of a cell's row or column; `""` if there is none. */
  headerOf(cell: GridCell, axis: Axis): string;
  placeAt(offset: number): CellPlace | undefined;
}

const LONGEST_HEADER = 80;

export function createGrid(text: string, tables: readonly TextTable[]): Grid {
  const all = tables.flatMap(({ cells }) => {
    const known: Record<Axis, GridCell[][]> = { row: [], column: [] };
    return cells.map((plain) => {
      const cell = { ...plain } as GridCell;
      const join = (axis: Axis): GridCell["lines"][Axis] => {
        const cells = known[axis][cell[axis]] ??= [];
        return { cells, at: cells.push(cell) - 1 };
      };
      cell.lines = { row: join("row"), column: join("column") };
      return cell;
    });
  }).sort((a, b) => a.start - b.start);

  function anyCellAt(offset: number): GridCell | undefined {
    const cell = all[firstIndex(all.length, (at) => all[at]!.start > offset) - 1];
    return cell && offset < cell.end ? cell : undefined;
  }
  function headerOf(cell: GridCell, axis: Axis): string {
    // A title across the whole table names no column.
    const head = cell.lines[axis].cells.slice(0, Math.min(3, cell.lines[axis].at))
      .find(({ lines }) => axis === "row" || lines.row.cells.length > 1);
    if (!head || head.end - head.start > LONGEST_HEADER) return "";
    const name = text.slice(head.start, head.end).replace(/\s+/g, " ").trim();
    return /\be[fim]\d\d[a-z]{2,3}\d/i.test(name) ? "" : name;
  }
  function isParagraph(cell: GridCell): boolean {
    const isAlone = (one?: GridCell): boolean => one?.lines.row.cells.length === 1;
    const { cells, at } = cell.lines.column;
    return isAlone(cell) && (isAlone(cells[at - 1]) || isAlone(cells[at + 1])) &&
      /^$|:$/.test(headerOf(cell, "column"));
  }
  return {
    cellAt(offset) {
      const cell = anyCellAt(offset);
      return cell && !isParagraph(cell) ? cell : undefined;
    },
    headerOf,
    placeAt(offset) {
      const cell = anyCellAt(offset);
      return cell && {
        row: cell.row + 1,
        column: cell.column + 1,
        rowHeader: headerOf(cell, "row") || undefined,
        columnHeader: headerOf(cell, "column") || undefined,
      };
    },
  };
}

/** Makes a function that gives the heading of the column at an offset; `""` outside any table. */
export function columnHeadings(folded: string): (offset: number) => string {
  if (!folded.includes("|")) return () => "";
  const { cellAt, headerOf } = createGrid(folded, findTables(folded));
  return (offset) => {
    const cell = cellAt(offset);
    return cell ? headerOf(cell, "column") : "";
  };
}

const LINE = /.*/y;
const NEXT_LINE = /\s{1,9}.*/y;
/** The line under a Markdown table's header. */
const RULE = /[ |:]{0,4}-[ |:-]*\|[ |:-]*(?=\n|$)/y;
/** A sheet saved as text opens with a row of names. */
const CSV_HEADER =
  /^\ufeff?[^\t|{}[\]:=,;]{0,60}([,;])(?:(?!(?<=,) )[^\t|{}[\]:=,;]{0,60}(?:\1|\r?$)){1,200}$/;
const FIELDS = new Map([..."\t|;,"].map((mark) => [
  mark,
  new RegExp(` ?"[^"]*(?:""[^"]*)*"(?=[${mark}\\n]|$)|[^${mark}\\n]*`, "y"),
]));
/** The most text that a page's footer and the next one's header put inside a statement or a table. */
export const LONGEST_INTERRUPTION = 600;

/** Below a title, or with spaces after its marks, a header needs a row as wide under it. */
function headerMark(text: string, start: number, line: string): string | undefined {
  const mark = /;|,(?! )/.test(line) && !/\d\d[a-z]{2,3}\d\d/i.test(line)
    ? CSV_HEADER.exec(line)?.[1]
    : undefined;
  if (!mark || start === 0 && !line.includes("; ")) return mark;
  const next = matchAt(NEXT_LINE, text, start + line.length) ?? "";
  const width = line.split(mark).length;
  return width > 2 && next.split(mark).length >= width ? mark : undefined;
}

/** The tables of a text: two or more rows of cells, parted by tabs, bars, semicolons or commas. */
export function findTables(text: string): TextTable[] {
  const tables: (TextTable & { mark: string; rows: number; width: number; end: number })[] = [];
  for (let start = 0; start < text.length;) {
    const line = matchAt(LINE, text, start)!;
    let end = start + line.length;
    const last = tables.at(-1);
    // A sheet's empty row may be saved as a blank line.
    const isNext = last?.end === start - 1 ||
      !!last && ",;".includes(last.mark) && start - last.end < 10 &&
        !text.slice(last.end, start).trim() && line.split(last.mark).length >= last.width;
    // A quoted field may have lines of its own.
    const mark = isNext && (line.includes(last.mark) || /^"[^"]*$/.test(line) && last.mark !== "|")
      ? last.mark
      : line.includes("\t") && /\S *\t\s*\S/.test(line.slice(0, 5000))
      ? "\t"
      : /^ *\|/.test(line) || line.includes("|") && matchAt(RULE, text, end + 1)
      ? "|"
      : headerMark(text, start, line);
    if (isNext && matchAt(RULE, text, start)) last.end = end;
    else if (mark) {
      const fields = [];
      end = start - 1 + (mark === "|" ? /^(?: *\|)?/.exec(line)![0].length : 0);
      do {
        const field = matchAt(FIELDS.get(mark)!, text, ++end)!;
        fields.push({ start: end, end: end += field.length, column: fields.length });
      } while (text[end] === mark);
      const isResumed = last?.width === fields.length && start - last.end < LONGEST_INTERRUPTION &&
        text.slice(last.end, start + 1).includes("\f");
      if (last?.mark !== mark || !isNext && !isResumed) {
        tables.push({ cells: [], mark, rows: 0, width: fields.length, end });
      }
      const table = tables.at(-1)!;
      for (const field of fields) {
        if (/\S/.test(text.slice(field.start, field.end))) {
          table.cells.push({ ...field, row: table.rows });
        }
      }
      [table.rows, table.end] = [table.rows + 1, end];
    }
    start = end + 1;
  }
  return tables.filter(({ rows }) => rows > 1);
}
