// What every table for reading is made of. The terminal, Markdown, LaTeX and the page each draw it.
import type { Locale } from "../language/labels.ts";

/** Where a table is shown. The terminal's have the most columns, and name things as flags do. */
export type Medium = "terminal" | "markdown" | "latex" | "html";

/** A figure or a name. Each medium shows those of the other parts that it can. */
export interface Cell {
  text: string;
  /** What the page sorts by. */
  value?: number | null;
  /** A sign that a note explains. */
  mark?: string;
  /** What a rate counts, and out of how many. */
  counts?: string;
  interval?: string;
  /** A few words about it. */
  note?: string;
  link?: string;
  /** `own` sets a row's name apart from its peers'. `words` may be broken into lines. */
  style?: "strong" | "own" | "words";
}

export interface ColumnOptions {
  /** It names the rows. Default: the first column does. */
  isName?: boolean;
  /** How the page sorts by it, and whether the rows already come so. */
  sort?: { field: string; isAscending?: boolean; isCurrent?: boolean };
}

export type Column<Row> = readonly [
  heading: string,
  cell: (row: Row) => Cell | string,
  options?: ColumnOptions,
];

export interface Table {
  /** Sets it apart from the tables beside it. May be empty. */
  heading: string;
  columns: ({ heading: string } & ColumnOptions)[];
  /** The place of the column that names the rows. */
  nameAt: number;
  rows: Cell[][];
  notes: readonly string[];
}

/** Some rows under some columns. A column that is `false` is left out. */
export function tableOf<Row>(
  rows: readonly Row[],
  given: readonly (Column<Row> | false)[],
  { heading = "", notes = [] }: Partial<Pick<Table, "heading" | "notes">> = {},
): Table {
  const columns = given.filter((column) => column !== false);
  const asCell = (cell: Cell | string): Cell => typeof cell === "string" ? { text: cell } : cell;
  return {
    heading,
    columns: columns.map(([heading, , options]) => ({ heading, ...options })),
    nameAt: Math.max(0, columns.findIndex(([, , options]) => options?.isName)),
    rows: rows.map((row) => columns.map(([, cell]) => asCell(cell(row)))),
    notes,
  };
}

/** For a medium with one line to a cell. */
export function withNote({ text, note }: Cell): string {
  return note ? `${text} (${note})` : text;
}

/** `3 of 176`, or a dash if it is not known. */
export function outOf(
  count: number | undefined,
  all: number | undefined,
  { translate, number }: Locale,
): string {
  return all === undefined ? "—" : translate("outOf", { count: number(count), all: number(all) });
}
