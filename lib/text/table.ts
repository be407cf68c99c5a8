// Tables: finding them in a text, and finding one's way in them.
import { firstIndex, matchAt } from "./patterns.ts";
import type { Cell, TextTable } from "./structure.ts";
import type { Span } from "./traced.ts";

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

/** A table that may yet get more rows. */
interface OpenTable extends TextTable {
  /** What parts its cells. */
  mark: string;
  rows: number;
  /** Of its first row. */
  width: number;
  end: number;
}

/** The tables of a text: two or more rows of cells, parted by tabs, bars, semicolons or commas. */
export function findTables(text: string): TextTable[] {
  const tables: OpenTable[] = [];
  for (let start = 0, end; start < text.length; start = end + 1) {
    const line = matchAt(LINE, text, start)!;
    end = start + line.length;
    let table = tables.at(-1);
    const above = table && isJustAbove(table, text, start, line) ? table : undefined;
    if (above && matchAt(RULE, text, start)) {
      above.end = end;
      continue;
    }
    const mark = above && mayBeRow(line, above.mark) ? above.mark : markOf(text, start, line);
    if (!mark) continue;
    const fields = fieldsAt(
      text,
      start + (mark === "|" ? /^(?: *\|)?/.exec(line)![0].length : 0),
      mark,
    );
    end = fields.at(-1)!.end;
    const isResumed = table?.width === fields.length && start - table.end < LONGEST_INTERRUPTION &&
      text.slice(table.end, start + 1).includes("\f");
    if (table?.mark !== mark || !above && !isResumed) {
      tables.push(table = { cells: [], mark, rows: 0, width: fields.length, end });
    }
    for (const [column, { start, end }] of fields.entries()) {
      if (/\S/.test(text.slice(start, end))) {
        table.cells.push({ start, end, column, row: table.rows });
      }
    }
    table.rows++;
    table.end = end;
  }
  return tables.filter(({ rows }) => rows > 1);
}

/** A sheet's empty row may be saved as a blank line. */
function isJustAbove(
  { mark, width, end }: OpenTable,
  text: string,
  start: number,
  line: string,
): boolean {
  return end === start - 1 || ",;".includes(mark) && start - end < 10 &&
      !text.slice(end, start).trim() && line.split(mark).length >= width;
}

/** A quoted field may have lines of its own. */
function mayBeRow(line: string, mark: string): boolean {
  return line.includes(mark) || mark !== "|" && /^"[^"]*$/.test(line);
}

/** What parts the cells of a line that could open a table. */
function markOf(text: string, start: number, line: string): string | undefined {
  if (line.includes("\t") && /\S *\t\s*\S/.test(line.slice(0, 5000))) return "\t";
  const isRuled = line.includes("|") &&
    (/^ *\|/.test(line) || matchAt(RULE, text, start + line.length + 1));
  return isRuled ? "|" : headerMark(text, start, line);
}

function fieldsAt(text: string, from: number, mark: string): Span[] {
  const fields: Span[] = [];
  for (let start = from;;) {
    const end = start + matchAt(FIELDS.get(mark)!, text, start)!.length;
    fields.push({ start, end });
    if (text[end] !== mark) return fields;
    start = end + 1;
  }
}
