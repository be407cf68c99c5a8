// What a file's format says of its text's layout, so that the checker need not guess it again.
import type { Span } from "./traced.ts";

/** A table's cell. Rows and columns count from 0. */
export interface Cell extends Span {
  row: number;
  column: number;
  /** For a merged cell. Default: 1. */
  rowSpan?: number;
  columnSpan?: number;
}

/** The cells that hold text, row by row. A row that runs over a page is still one row. */
export interface TextTable {
  cells: Cell[];
}

/** A paragraph that is styled as a heading. 1 is the highest level. */
export interface Heading extends Span {
  level: number;
}

/** A text and, where its format tells them, its tables and headings, by their offsets in it. */
export interface StructuredText {
  text: string;
  tables?: TextTable[];
  headings?: Heading[];
}
