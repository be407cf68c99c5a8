// CSV sheets: written for Brazilian Excel, and read as people save them.
import { CsvError, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { InputError } from "./errors.ts";
import type { Located } from "./json.ts";
import { LIMITS, mebibytes } from "./limits.ts";

/** A cell to write. Nothing, or a number that is not finite, leaves it empty. */
export type SheetCell = string | number | null | undefined;

/** What a spreadsheet would run as a formula, and what would read as such once unquoted. */
const FORMULA = /^['\s]*[=+\-@＝＋－＠]/;

/**
 * Rows as CSV that Brazilian Excel opens with a double click: a byte order mark, semicolons,
 * decimal commas and CRLF. Text that would run as a formula gets a leading apostrophe.
 */
export function formatSheet(
  header: readonly string[],
  rows: Iterable<readonly SheetCell[]>,
): string {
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

const DELIMITERS = [";", ",", "\t", "|"];

/** How many characters at the top are searched for a header. */
const HEADER_REACH = 64 * 1024;

/** What a spreadsheet saves in place of text that it took for a formula. */
const FORMULA_ERROR = /^(#(NAME\?|NOME\?|VALUE!|VALOR!|REF!|ERROR!|N\/[AD])|Erro?:5\d\d)$/;

/** The columns to read from a sheet, named as {@linkcode plainName} gives them. */
interface SheetLayout<Column extends string> {
  columns: readonly Column[];
  /** The header is the first row that has a column from each of these groups. */
  required: readonly (readonly Column[])[];
}

/** A row with its `file:line`. Cells are trimmed, and a blank one is absent. */
export interface SheetRow<Column extends string> {
  cells: Partial<Record<Column, string>>;
  place: string;
}

/** A name as it is compared: `" Paráfrase "` is `parafrase`, and `"Item ID"` is `item_id`. */
export function plainName(name: string): string {
  return name.normalize("NFD").replace(/[\p{M}\p{Cf}]/gu, "").toLowerCase()
    .split(/[^\p{L}\d]+/u).filter(Boolean).join("_");
}

/**
 * Reads the text of a sheet as people save it: any common delimiter, a `sep=` line, titles above
 * the header, blank rows, extra columns and line breaks in cells.
 *
 * @param text As `readUserText` gives it.
 * @throws {InputError} If there is no header, or a row can be read in more than one way.
 */
export function parseSheet<Column extends string>(
  text: string,
  layout: SheetLayout<Column>,
  path: string,
): SheetRow<Column>[] {
  const { delimiter, header } = findHeader(text, layout, path);
  const names = header.record.map(plainName);
  const positions = layout.columns.filter((column) => names.includes(column)).map((column) => {
    if (names.indexOf(column) === names.lastIndexOf(column)) {
      return [column, names.indexOf(column)] as const;
    }
    throw new InputError(`${path}:${header.line}: two columns are named ${column}. Keep one`);
  });

  const records = allRecords(text, delimiter, path).filter(({ line }) => line > header.line);
  // A stray delimiter pushes a row's last cell out. If that cell is optional it may be blank, and
  // then only the row's length tells, unless every row is as long.
  const isLastOptional = !layout.required.flat().some((column) => column === names.at(-1));
  const lengthTells = isLastOptional &&
    records.some(({ record }) => record.length === names.length);
  const overflows = (record: string[]): boolean =>
    record.length > names.length &&
    record.slice(names.length - (lengthTells ? 1 : 0)).some((cell) => cell.trim() !== "");

  return records.flatMap(({ record, line }) => {
    // Sheets that were joined end to end repeat the header.
    const isHeader = positions.every(([column, index]) =>
      record[index] !== undefined && record[index].length < 64 &&
      plainName(record[index]) === column
    );
    if (isHeader) return [];
    const place = `${path}:${line}`;
    if (overflows(record)) {
      throw new InputError(
        `${place}: this row has more cells than the header's ${names.length}. ` +
          `Put quotes around a cell that contains ${JSON.stringify(delimiter)}`,
      );
    }
    const cells: SheetRow<Column>["cells"] = {};
    for (const [column, index] of positions) {
      const cell = textOf(record[index] ?? "", `${place}: ${column}`);
      if (cell !== "") cells[column] = cell;
    }
    return Object.keys(cells).length > 0 ? [{ cells, place }] : [];
  });
}

function findHeader(
  text: string,
  { required }: SheetLayout<string>,
  path: string,
): { delimiter: string; header: Located<string[]> } {
  const declared = /^"?sep=([^"\n])/i.exec(text)?.[1];
  for (const delimiter of declared ? [declared, ...DELIMITERS] : DELIMITERS) {
    const header = scan(text.slice(0, HEADER_REACH), delimiter, true).records.find(({ record }) => {
      const names = record.map(plainName);
      return required.every((group) => group.some((column) => names.includes(column)));
    });
    if (header) return { delimiter, header };
  }
  const columns = required.map((group) => group.join(" (or ") + ")".repeat(group.length - 1));
  const problem = text.trim() === "" ? `${path}: is empty` : `${path}:1: no header found`;
  throw new InputError(`${problem}. A row must name the columns ${columns.join(" and ")}`);
}

function textOf(cell: string, place: string): string {
  const typed = cell.trim();
  // Undoes the apostrophe that formatSheet puts before a formula.
  const text = typed.startsWith("'") && FORMULA.test(typed) ? typed.slice(1).trim() : typed;
  if (!FORMULA_ERROR.test(text)) return text;
  throw new InputError(
    `${place} is ${text}: the spreadsheet took the text for a formula. ` +
      "Format the column as text and paste it again",
  );
}

const QUOTING = 'A cell that starts with " must end with one, and write any " inside it as ""';

/** All the records of some text. Empty lines are skipped. */
function allRecords(text: string, delimiter: string, path: string): Located<string[]>[] {
  const strict = scan(text, delimiter, false);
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
  const lenient = scan(text, delimiter, true);
  const runaway = lenient.records
    .find(({ record }) => record.some((cell) => cell.startsWith('"') && cell.includes("\n")));
  if (runaway) throw refusal(runaway.line);
  if (lenient.error) throw refusal(lenient.nextLine, lenient.error);
  return lenient.records;
}

interface Scan {
  records: Located<string[]>[];
  error?: CsvError;
  /** The line after the last record. */
  nextLine: number;
}

function scan(text: string, delimiter: string, allowBareQuotes: boolean): Scan {
  const result: Scan = { records: [], nextLine: 1 };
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
      on_record(record, { lines: lastLine }) {
        const lineBreaks = record.join("").split("\n").length - 1;
        result.records.push({ record, line: lastLine - lineBreaks });
        result.nextLine = lastLine + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    result.error = error;
  }
  return result;
}
