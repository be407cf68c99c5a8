import { stringify } from "csv-stringify/sync";

/** A cell to write. Nothing, or a number that is not finite, leaves it empty. */
export type Cell = string | number | null | undefined;

/** What a spreadsheet would run as a formula, and what would read as such once unquoted. */
const FORMULA = /^['\s]*[=+\-@＝＋－＠]/;

/**
 * Rows as CSV that Brazilian Excel opens with a double click: a byte order mark, semicolons,
 * decimal commas and CRLF. Text that would run as a formula gets a leading apostrophe.
 */
export function formatSheet(header: readonly string[], rows: Iterable<readonly Cell[]>): string {
  return stringify([header, ...rows], {
    bom: true,
    delimiter: ";",
    record_delimiter: "windows",
    // Quoted, text stays in one cell even where the sheet is opened with another delimiter.
    quoted_match: /[\r\n\t]|,(?!\d+$)/,
    cast: {
      string: (text) => FORMULA.test(text) ? `'${text}` : text,
      number: (value) => Number.isFinite(value) ? String(value).replace(".", ",") : "",
    },
  });
}

/** A cell without the apostrophe that {@linkcode formatSheet} puts before a formula. */
export function withoutFormulaGuard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
