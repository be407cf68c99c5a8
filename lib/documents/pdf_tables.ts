// Puts a PDF's pages together: tables that run on become one, and each cell gets its row and column.
import type { Cell, Heading, TextTable } from "../text/structure.ts";
import type { DocumentText } from "./document.ts";
import { type Block, CODE, isApart, type PageCell } from "./pdf_layout.ts";

export interface PageBlocks {
  blocks: Block[];
  height: number;
}

type Row = PageCell[];
type Side = Pick<PageCell, "left" | "right">;

/** Running heads and page numbers keep to this share of a page's top and bottom. */
const MARGIN = 0.1;
/** In points. */
const NEAR = 4;
const HEADING = { size: 1.12, characters: 100 };
const OPEN_END = /(?:[,(–-]|\s(?:[aeo]|[ao]s|[dn][aeo]s?|em|com|para|por|que|ou|uma?|entre))$/u;
const ENDS_IN_CODE = new RegExp(`${CODE.source}\\W*$`, "i");

const textOf = (row: Row): string => row.map(({ text }) => text).join("\t");
const overlap = (one: Side, other: Side): number =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left);

/** The text in `DocumentText`'s form, already normalized. */
export function joinPages(pages: readonly PageBlocks[]): DocumentText {
  const { tables, turns } = joinTables(pages);
  const written = new Map<Row[], TextTable & { columns: Side[]; rows: number }>();
  const [headings, carried] = [[] as Heading[], [] as NonNullable<DocumentText["carried"]>];
  const sizes = headingSizes(pages);
  let text = "";
  pages.forEach(({ blocks }, at) => {
    if (at > 0) text += "\n\f";
    let above: Block | undefined;
    for (const block of blocks.filter(({ rows }) => rows.length > 0)) {
      if (above) text += isApart(above, block) ? "\n\n" : "\n";
      above = block;
      const rows = tables.get(block);
      if (!rows) {
        const [start, line] = [text.length, textOf(block.rows[0]!)];
        const level = sizes.indexOf(Math.round(block.size)) + 1;
        text += line;
        if (level > 0 && isTitle(line)) headings.push({ start, end: text.length, level });
        continue;
      }
      const table = written.get(rows) ?? { cells: [], columns: columnsOf(rows), rows: 0 };
      written.set(rows, table);
      for (const [index, row] of block.rows.entries()) {
        if (index > 0) text += "\n";
        let [tabs, free] = [0, 0];
        for (const cell of row) {
          const covered = table.columns.flatMap((one, column) =>
            column >= free && overlap(one, cell) > 0 ? column : []
          );
          const column = covered[0] ?? free;
          text += "\t".repeat(column - tabs);
          const [start, end] = [text.length, (text += cell.text).length];
          const placed: Cell = { start, end, row: table.rows, column };
          if ((cell.rowSpan ?? 1) > 1) placed.rowSpan = cell.rowSpan;
          if (cell.rowSpan && covered.length > 1) placed.columnSpan = covered.length;
          table.cells.push(placed);
          for (const { at, page } of turns.get(cell) ?? []) {
            carried.push({ start: start + at, end, page });
          }
          [tabs, free] = [column, column + 1];
        }
        table.rows++;
      }
    }
  });
  // One line with a gap in it is no table.
  const real = [...written].filter(([rows]) => rows.length > 1 || rows[0]?.[0]?.rowSpan);
  return {
    text,
    isPaged: true,
    tables: real.map(([, { cells }]) => ({ cells })),
    headings,
    carried,
  };
}

/** Takes out of the blocks each repeated header, and each row's end, which goes to its beginning. */
function joinTables(pages: readonly PageBlocks[]): {
  /** A table's rows from all its pages, by the blocks that hold them. */
  tables: Map<Block, Row[]>;
  /** Where in a cell's text each later page starts. */
  turns: Map<PageCell, { at: number; page: number }[]>;
} {
  const { tables, turns }: ReturnType<typeof joinTables> = { tables: new Map(), turns: new Map() };
  const bodies = pages.map((_, at) => bodyOf(pages, at));
  let open: Row[] | undefined;
  pages.forEach(({ blocks }, at) => {
    for (const block of blocks.filter(({ kind }) => kind !== "line")) {
      if (block.kind === "unruled") block.rows = withWrappedLines(block.rows);
      tables.set(block, [...block.rows]);
    }
    // With no rules, the end of a single cell is some lines at the top of the page.
    let line: Block | undefined;
    for (const block of bodies[at]!) {
      const rows = open;
      if (!rows || !hasColumnsOf(rows, block)) break;
      const isLine = block.kind === "line";
      if (isLine && !(line && !isApart(line, block)) && !runsOn(rows, block.rows[0]!)) break;
      block.rows = withoutHeader(block.rows, rows);
      if (block.rows[0] && (isLine || runsOn(rows, block.rows[0]))) {
        for (const cell of block.rows.shift()!) {
          const above = carry(rows, cell);
          const turn = { at: above.text.length - cell.text.length, page: at + 1 };
          turns.set(above, [...turns.get(above) ?? [], turn]);
        }
      }
      for (const row of block.rows) rows.push(row);
      tables.set(block, rows);
      line = isLine ? block : undefined;
      if (block.rows.length > 0 || block.kind === "ruled") break;
    }
    open = tables.get(bodies[at]!.at(-1)!);
  });
  return { tables, turns };
}

/** A page's blocks from the top down, without its running head and foot. */
function bodyOf(pages: readonly PageBlocks[], at: number): Block[] {
  const { blocks, height } = pages[at]!;
  const keyOf = ({ rows, top }: Block): string =>
    Math.round(top) + rows.map(textOf).join().replace(/\d+/g, "");
  const repeated = new Set([pages[at - 1], pages[at + 1]].flatMap((one) => one?.blocks.map(keyOf)));
  return blocks.filter((block) => {
    const isInMargin = block.bottom < height * MARGIN || block.top > height * (1 - MARGIN);
    if (block.rows.some((row) => CODE.test(textOf(row)))) return true;
    return !repeated.has(keyOf(block)) &&
      !(isInMargin && block.kind !== "ruled" && isOneLine(block));
  }).sort((a, b) => a.top - b.top);
}

const isOneLine = ({ top, bottom, size }: Block): boolean => bottom - top < size;

/** Whether a block has the columns of the table that ended the page before. */
function hasColumnsOf(rows: readonly Row[], block: Block): boolean {
  if ((rows[0]![0]!.rowSpan !== undefined) !== (block.kind === "ruled")) return false;
  const known = [...rows.slice(0, 3), ...rows.slice(-3)].flat();
  return block.rows[0]!.every((cell) =>
    known.some((one) =>
      block.kind === "ruled"
        ? Math.abs(one.left - cell.left) < NEAR && Math.abs(one.right - cell.right) < NEAR
        : Math.abs(one.left - cell.left) < NEAR ||
          Math.abs(one.left + one.right - cell.left - cell.right) < NEAR
    )
  );
}

/** A repeated header may have no line under it, and so share its cells with a row's end. */
function withoutHeader(rows: readonly Row[], earlier: readonly Row[]): Row[] {
  const rest = [...rows];
  for (const header of earlier) {
    const row = rest[0];
    const isRepeated = row?.length === header.length && !CODE.test(textOf(header)) &&
      row.every(({ text }, at) => `${text}\v`.startsWith(`${header[at]!.text}\v`));
    if (!isRepeated) break;
    rest[0] = row.map((cell, at) => ({
      ...cell,
      text: cell.text.slice(header[at]!.text.length + 1),
    }))
      .filter(({ text }) => text !== "");
    if (rest[0].length > 0) break;
    rest.shift();
  }
  return rest;
}

/** The cell that stands over another: in the last row, or merged down into it. */
function cellAbove(rows: readonly Row[], cell: PageCell): PageCell | undefined {
  const least = cell.rowSpan ? 2 * NEAR : 0;
  return rows.slice(-20).flatMap((row, at, last) =>
    row.filter((one) => at + (one.rowSpan ?? 1) >= last.length && overlap(one, cell) > least)
  ).sort((a, b) => overlap(b, cell) - overlap(a, cell))[0];
}

/** Whether a sentence starts in one text and ends in the next. */
function goesOn(above: string, below: string): boolean {
  if (OPEN_END.test(above)) return true;
  if (ENDS_IN_CODE.test(above)) return !CODE.test(below);
  return /^\(?\p{Ll}(?!\))/u.test(below) && !/[.!?]$/.test(above) && /\s\S+\s|\v/.test(above);
}

/** Nothing in a PDF says that a row was cut, so its words must. */
function runsOn(rows: readonly Row[], row: Row): boolean {
  const going = row.map((cell) => goesOn(cellAbove(rows, cell)?.text ?? ".", cell.text));
  const hasNoLabel = row[0]!.left >= rows.at(-1)![0]!.right - 2 * NEAR;
  if (hasNoLabel) return going.includes(true) || !CODE.test(textOf(row));
  const citing = row.filter(({ text }, at) => !going[at] && CODE.test(text));
  return going[0] && citing.length * 2 < row.length &&
      !ENDS_IN_CODE.test(cellAbove(rows, row[0]!)!.text) ||
    going.filter(Boolean).length * 2 > row.length;
}

/** Adds a cell's text to the one over it, and gives that. */
function carry(rows: readonly Row[], cell: PageCell): PageCell {
  const above = cellAbove(rows, cell);
  if (above) above.text += `\v${cell.text}`;
  else rows.at(-1)!.push(cell), rows.at(-1)!.sort((a, b) => a.left - b.left);
  return above ?? cell;
}

/** Some programs draw a table a line at a time, across its cells. */
function withWrappedLines(lines: readonly Row[]): Row[] {
  const rows: Row[] = [];
  for (const row of lines) {
    const isWrapped = rows.length > 0 && !row.some(({ text }) => text.includes("\v")) &&
      row.every((cell) => cellAbove(rows, cell)) && runsOn(rows, row);
    if (!isWrapped) rows.push(row);
    else for (const cell of row) carry(rows, cell);
  }
  return rows;
}

/** The narrowest cells that do not overlap. With no rules, those of the fullest rows come first. */
function columnsOf(rows: readonly Row[]): Side[] {
  const cells = rows.flatMap((row) =>
    row.map(({ left, right, rowSpan }) =>
      rowSpan
        ? { left: left + NEAR, right: right - NEAR, rank: right - left }
        : { left, right, rank: -row.length }
    )
  );
  const columns: Side[] = [];
  for (const cell of cells.sort((a, b) => a.rank - b.rank)) {
    if (columns.every((one) => overlap(one, cell) <= 0)) columns.push(cell);
  }
  return columns.sort((a, b) => a.left - b.left);
}

function isTitle(line: string): boolean {
  return line.length <= HEADING.characters && /^[^\p{Ll}].*\p{L}/u.test(line) &&
    !/[.,;]$/.test(line) &&
    !CODE.test(line);
}

/** The sizes of type that are larger than the running text's, largest first. */
function headingSizes(pages: readonly PageBlocks[]): number[] {
  const letters = new Map<number, number>();
  for (const { rows, size } of pages.flatMap(({ blocks }) => blocks)) {
    const rounded = Math.round(size);
    letters.set(rounded, (letters.get(rounded) ?? 0) + rows.map(textOf).join().length);
  }
  const [usual = 0] = [...letters].sort((a, b) => b[1] - a[1])[0] ?? [];
  return [...letters.keys()].filter((size) => size > usual * HEADING.size).sort((a, b) => b - a);
}
