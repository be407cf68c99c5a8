// Named columns out of a sheet, CSV or .xlsx, as people save it.
import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "./errors.ts";
import { readBytes, readChunks } from "./files.ts";
import { LIMITS, mebibytes } from "./limits.ts";
import { FORMULA, MISSING } from "./sheet_writer.ts";
import type { Run } from "./sheet_xlsx_reader.ts";
import { counted, plainName } from "./text.ts";
import { readUserText } from "./user_text.ts";

const DELIMITERS = [";", ",", "\t", "|"];
/** For a sheet of one column, whose rows may hold any of those as text. */
const NO_DELIMITER = "\0";

/** How many characters at the top are searched for a header. */
const HEADER_REACH = 64 * 1024;

/** What a spreadsheet saves in place of text that it took for a formula. */
const FORMULA_ERROR = /^(#(NAME\?|NOME\?|VALUE!|VALOR!|REF!|ERROR!|N\/[AD])|Erro?:5\d\d)$/;

/** The columns to read from a sheet, named as {@linkcode plainName} gives them. */
export interface SheetLayout<Column extends string> {
  columns: readonly Column[];
  /** The header is the first row that has a column from each of these groups. */
  required: readonly (readonly Column[])[];
  /** Those that hold free text, which a delimiter can spill into the next column. */
  prose?: readonly Column[];
}

/** A row with its `file:line`. Cells are trimmed, and a blank one is absent. */
export interface SheetRow<Column extends string> {
  cells: Partial<Record<Column, string>>;
  place: string;
}

/** What was read from a sheet. */
export interface Sheet<Column extends string> {
  rows: SheetRow<Column>[];
  /** What was left out or read in the likelier of two ways, each with its first place. */
  warnings: string[];
  /** The names of a workbook's tabs that hold something and lack the header. */
  skippedTabs?: string[];
  /**
   * Two stray quotes make one well-formed cell of all the rows between them. Only the caller, who
   * knows what names a row, can tell that from a text of several lines.
   *
   * @throws {InputError} If a line inside a cell holds such a name between delimiters.
   */
  assertNoMergedRows(namesRow: (cell: string) => boolean): void;
}

/** A file in which no row names the columns. */
export class NoHeaderError extends InputError {}

/** Whether a file is a zip archive, as a workbook is, whatever its name. */
export function isWorkbook(path: string): boolean {
  const [head] = readChunks(path);
  return String.fromCharCode(...head?.subarray(0, 4) ?? []) === "PK\x03\x04";
}

/**
 * Reads a CSV file, or every tab of a workbook that has the header.
 *
 * @param cellText Gives the text of a workbook's cell. Default: all of it, however it is set.
 * @throws {InputError} If there is no header, or a row can be read in more than one way.
 */
export async function readSheet<Column extends string>(
  path: string,
  layout: SheetLayout<Column>,
  cellText?: (runs: Run[]) => string,
): Promise<Sheet<Column>> {
  if (!isWorkbook(path)) return parseSheet(readUserText(path), layout, path);
  const { readWorkbook } = await import("./sheet_xlsx_reader.ts");
  const tabs = readWorkbook(readBytes(path), path, cellText).filter(({ rows }) => rows.length > 0);
  const [skipped, skippedTabs] = [[] as string[], [] as string[]];
  const sheets = tabs.flatMap(({ name, rows, lines, strays }) => {
    const place = tabs.length > 1 ? `${path}[${name}]` : path;
    const records = rows.map((cells, index) => ({ cells, line: lines[index]! }));
    const found = headerAmong(records, layout);
    if (!found) {
      skipped.push(`${place}: this tab has no header, and was not read`);
      skippedTabs.push(name);
      return [];
    }
    if (strays.length > 0) {
      const count = counted(strays.length, "cell");
      skipped.push(`${place}: ${strays[0]} is far from the table, and was not read (${count})`);
    }
    const length = rows.reduce((most, row) => Math.max(most, row.length), 0);
    const header = { ...found, cells: Array.from({ length }, (_, at) => found.cells[at] ?? "") };
    return [readRecords({ header, records, path: place }, layout)];
  });
  if (sheets.length === 0) throw noHeader(path, layout, tabs.length === 0);
  return {
    rows: sheets.flatMap(({ rows }) => rows),
    warnings: [...skipped, ...sheets.flatMap(({ warnings }) => warnings)],
    skippedTabs,
    assertNoMergedRows: (namesRow) => sheets.forEach((sheet) => sheet.assertNoMergedRows(namesRow)),
  };
}

/**
 * Reads the text of a sheet: any common delimiter, a `sep=` line, titles above the header, blank
 * rows, extra columns and line breaks in cells.
 *
 * @param text As `readUserText` gives it.
 * @throws {InputError} If there is no header, or a row can be read in more than one way.
 */
export function parseSheet<Column extends string>(
  text: string,
  layout: SheetLayout<Column>,
  path: string,
): Sheet<Column> {
  const declared = /^"?sep=([^"\n])/i.exec(text)?.[1];
  const top = text.slice(0, HEADER_REACH);
  const [found] = [...declared ?? [], ...DELIMITERS].flatMap((delimiter) => {
    const header = headerAmong(scanCsv(top, delimiter, true).records, layout);
    return header ? { header, delimiter: header.cells.length > 1 ? delimiter : NO_DELIMITER } : [];
  }).sort(({ header: a }, { header: b }) => a.line - b.line || b.cells.length - a.cells.length);
  if (!found) throw noHeader(path, layout, text.trim() === "");
  return readRecords({ ...found, records: csvRecords(text, found.delimiter, path), path }, layout);
}

function headerAmong(
  records: readonly SheetRecord[],
  { required }: SheetLayout<string>,
): SheetRecord | undefined {
  return records.find(({ cells }) => {
    const names = cells.map(plainName);
    return required.every((group) => group.some((column) => names.includes(column)));
  });
}

function noHeader(path: string, { required }: SheetLayout<string>, isEmpty: boolean): InputError {
  const columns = required.map((group) => group.join(" (or ") + ")".repeat(group.length - 1));
  const problem = isEmpty ? `${path}: is empty` : `${path}:1: no header found`;
  return new NoHeaderError(`${problem}. A row must name the columns ${columns.join(" and ")}`);
}

/** A CSV file or a tab, split into cells. */
interface Grid {
  header: SheetRecord;
  records: readonly SheetRecord[];
  /** A tab has none. */
  delimiter?: string;
  path: string;
}

function readRecords<Column extends string>(
  grid: Grid,
  layout: SheetLayout<Column>,
): Sheet<Column> {
  const { header, path } = grid;
  const names = header.cells.map(plainName);
  const positions = layout.columns.filter((column) => names.includes(column)).map((column) => {
    if (names.indexOf(column) === names.lastIndexOf(column)) {
      return [column, names.indexOf(column)] as const;
    }
    throw new InputError(`${path}:${header.line}: two columns are named ${column}. Keep one`);
  });
  // Sheets that were joined end to end repeat the header.
  const isHeader = ({ cells }: SheetRecord): boolean =>
    positions.every(([column, index]) =>
      cells[index] !== undefined && cells[index].length < 64 && plainName(cells[index]) === column
    );
  const records = grid.records.filter((record) => record.line > header.line && !isHeader(record));
  const doubts = checkSpills({ ...grid, records }, layout);

  const rows = records.flatMap((record) => {
    const place = `${path}:${record.line}`;
    const cells: SheetRow<Column>["cells"] = {};
    for (const [column, index] of positions) {
      const cell = textOf(record.cells[index] ?? "", `${place}: ${column}`);
      if (isMissing(record, index)) {
        doubts.push({ place, doubt: `${column} is ${cell}, which was read as a blank` });
      } else if (cell !== "") cells[column] = cell;
    }
    if (Object.keys(cells).length > 0) return [{ cells, place }];
    if (record.cells.some((_, index) => hasText(record, index))) {
      doubts.push({ place, doubt: "this row has text only in columns that are not read" });
    }
    return [];
  });
  return {
    rows,
    warnings: Array.from(Map.groupBy(doubts, ({ doubt }) => doubt), ([doubt, all]) => {
      return `${all[0]?.place}: ${doubt} (${counted(all.length, "row")})`;
    }),
    assertNoMergedRows: (namesRow) => assertNoMergedRows({ ...grid, records }, namesRow),
  };
}

function isMissing({ cells, source }: SheetRecord, index: number): boolean {
  return MISSING.test(cells[index]?.trim() ?? "") && !source?.quoted.has(index);
}

function hasText(record: SheetRecord, index: number): boolean {
  return Boolean(record.cells[index]?.trim()) && !isMissing(record, index);
}

/** Refuses text that has plainly run into a further column, and returns where it only may have. */
function checkSpills(
  { header, records, delimiter, path }: Grid,
  { columns, required, prose = [] }: SheetLayout<string>,
): { place: string; doubt: string }[] {
  // pandas gives a nameless column a name of its own.
  const names = header.cells.map((name) => plainName(name).replace(/^unnamed_\d+$/, ""));
  const prosePositions = [...names.keys()].filter((index) => prose.includes(names[index]!));
  const remedy = delimiter
    ? `Put quotes around a cell that contains ${JSON.stringify(delimiter)}`
    : "Put all of a text in one cell";
  // A stray delimiter pushes a row's last cell out. If that cell is optional it may be blank, and
  // then only the row's length tells, unless every row is as long.
  const lengthTells = !required.flat().includes(names.at(-1) ?? "") &&
    records.some(({ cells }) => cells.length === names.length);
  // Sentences have a space after their commas, where a sheet that a program saved has none.
  const spaced = `${delimiter} `;
  const spaceTells = !header.source?.text.includes(spaced);

  return records.flatMap((record) => {
    const { cells, source } = record;
    const place = `${path}:${record.line}`;
    const overflow = cells.slice(names.length - (lengthTells ? 1 : 0));
    if (cells.length > names.length && overflow.some((cell) => cell.trim() !== "")) {
      throw new InputError(
        `${place}: this row has more cells than the header's ${names.length}. ${remedy}`,
      );
    }
    return prosePositions.flatMap((index) => {
      const [cell, column, next] = [cells[index], names[index], names[index + 1] ?? ""];
      const nameless = names.findIndex((name, at) => at > index && !name && hasText(record, at));
      if (nameless >= 0) {
        throw new InputError(
          `${place}: column ${nameless + 1} has text and no name, so it may be the rest of ` +
            `${column}. ${remedy}, or give that column a name`,
        );
      }
      if (!cell || source?.quoted.has(index) || !hasText(record, index + 1)) return [];
      const isSpaced = (text: string): boolean => source?.text.includes(text) ?? false;
      if (spaceTells && isSpaced(cell + spaced) && !isSpaced(spaced + cell)) {
        throw new InputError(
          `${place}: ${column} seems to run on into ${next}. ${remedy}; ` +
            "if they are two cells, delete the space between them",
        );
      }
      if (columns.includes(next)) return [];
      return [{ place, doubt: `${next} is not read. Check that it is not the rest of ${column}` }];
    });
  });
}

function assertNoMergedRows(
  { records, delimiter, path }: Grid,
  namesRow: (cell: string) => boolean,
): void {
  for (const { cells, line } of records) {
    const name = cells.filter((cell) => cell.includes("\n")).flatMap((cell) => cell.split("\n"))
      // A workbook keeps the rows that were merged when it was made from CSV.
      .map((text) => text.split(delimiter ?? /[;,\t]/)).filter((parts) => parts.length > 1).flat()
      .find((part) => namesRow(part.trim()));
    if (name === undefined) continue;
    throw new InputError(
      `${path}:${line}: a cell of this row seems to hold the row of "${name.trim()}", ` +
        `between stray quotes. ${QUOTING}`,
    );
  }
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

/** A row of a sheet as it was saved. */
interface SheetRecord {
  cells: string[];
  line: number;
  /** CSV only: the row's own text, and which of its cells were in quotes. */
  source?: { text: string; quoted: Set<number> };
}

const QUOTING = 'A cell that starts with " must end with one, and write any " inside it as ""';

/** All the records of some text. Empty lines are skipped. */
function csvRecords(text: string, delimiter: string, path: string): SheetRecord[] {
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
function scanCsv(text: string, delimiter: string, allowBareQuotes: boolean): Scan {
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
