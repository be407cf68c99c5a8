// CSV text, written and split into records.
import { CsvError, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { InputError } from "./errors.ts";
import { LIMITS, mebibytes } from "./limits.ts";

/** A cell to write. Nothing, or a number that is not finite, leaves it empty. */
export type SheetCell = string | number | null | undefined;

/**
 * - `excel`: for Brazilian Excel, with a byte order mark, semicolons, decimal commas and CRLF.
 * - `padrao`: for programs, with commas and decimal points.
 */
export type CsvStyle = "excel" | "padrao";

/** What a spreadsheet would run as a formula, and what would read as such once unquoted. */
export const FORMULA = /^['\s]*[=+\-@＝＋－＠]/;

/** How R, pandas and databases write a missing value. In quotes, it is text. */
export const MISSING = /^(NA|<NA>|NaN|nan|NULL|null|None|\\N)$/;

/** Rows as CSV that Brazilian Excel opens with a double click. */
export function formatSheet(
  header: readonly string[],
  rows: Iterable<readonly SheetCell[]>,
): string {
  return [...csvPieces(header, rows)].join("");
}

/** Rows as CSV, a few at a time. Text that would run as a formula gets a leading apostrophe. */
export function* csvPieces(
  header: readonly string[],
  rows: Iterable<readonly SheetCell[]>,
  style: CsvStyle = "excel",
): Generator<string> {
  const isExcel = style === "excel";
  const format = (records: (readonly SheetCell[])[]): string =>
    stringify(records, {
      delimiter: isExcel ? ";" : ",",
      record_delimiter: isExcel ? "windows" : "unix",
      // Quoted, text stays in one cell even where the sheet is opened with another delimiter.
      quoted_match: [/[\r\n\t;]|,(?!\d+$)|^ /, MISSING],
      cast: {
        string: (text) => FORMULA.test(text) ? `'${text}` : text,
        number: (value) =>
          Number.isFinite(value) ? String(value).replace(".", isExcel ? "," : ".") : "",
      },
    });
  if (isExcel) yield "\ufeff";
  let batch: (readonly SheetCell[])[] = [header];
  for (const row of rows) {
    if (batch.push(row) < 200) continue;
    yield format(batch);
    batch = [];
  }
  yield format(batch);
}

/** A row of a sheet as it was saved. */
export interface SheetRecord {
  cells: string[];
  line: number;
  /** CSV only: the row's own text, and which of its cells were in quotes. */
  source?: { text: string; quoted: Set<number> };
}

export const QUOTING =
  'A cell that starts with " must end with one, and write any " inside it as ""';

/** All the records of some text. Empty lines are skipped. */
export function csvRecords(text: string, delimiter: string, path: string): SheetRecord[] {
  const strict = scanCsv(text, delimiter, false);
  if (!strict.error) return strict.records;
  const refusal = (line: number, error?: CsvError): InputError =>
    new InputError(
      error?.code === "CSV_MAX_RECORD_SIZE"
        ? `${path}:${line}: this row is over the limit of ${mebibytes(LIMITS.lineBytes)}`
        : `${path}:${line}: the quotes of this row do not match. ${QUOTING}`,
    );
  if (strict.error.code === "CSV_MAX_RECORD_SIZE") throw refusal(strict.nextLine, strict.error);

  // Typed files have bare quotes inside cells. Those are harmless, unless one was left open and
  // has swallowed the rows after it.
  const lenient = scanCsv(text, delimiter, true);
  const runaway = lenient.records
    .find(({ cells }) => cells.some((cell) => cell.startsWith('"') && cell.includes("\n")));
  if (runaway) throw refusal(runaway.line);
  if (lenient.error) throw refusal(lenient.nextLine, lenient.error);
  return lenient.records;
}

interface Scan {
  records: SheetRecord[];
  error?: CsvError;
  /** The line after the last record. */
  nextLine: number;
}

/** The records of some text, as far as it can be read. */
export function scanCsv(text: string, delimiter: string, allowBareQuotes: boolean): Scan {
  const result: Scan = { records: [], nextLine: 1 };
  const lines = text.split("\n");
  let quoted = new Set<number>();
  try {
    parse(text, {
      delimiter,
      record_delimiter: "\n",
      ltrim: true,
      rtrim: !allowBareQuotes,
      skip_empty_lines: true,
      relax_column_count: true,
      relax_quotes: allowBareQuotes,
      max_record_size: LIMITS.lineBytes,
      cast(cell, { quoting, index }) {
        if (quoting) quoted.add(index);
        return cell;
      },
      on_record(cells, { lines: lastLine }) {
        const line = lastLine - (cells.join("").split("\n").length - 1);
        const source = { text: lines.slice(line - 1, lastLine).join("\n"), quoted };
        result.records.push({ cells, line, source });
        result.nextLine = lastLine + 1;
        quoted = new Set();
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    result.error = error;
  }
  return result;
}
