import { InputError } from "./errors.ts";
import type { Located } from "./json.ts";
import { allRecords, leadingRecords } from "./sheet_records.ts";
import { withoutFormulaGuard } from "./sheet_writer.ts";

const DELIMITERS = [";", ",", "\t", "|"];

/** What a spreadsheet saves in place of text that it took for a formula. */
const FORMULA_ERROR = /^(#(NAME\?|NOME\?|VALUE!|VALOR!|REF!|ERROR!|N\/[AD])|Erro?:5\d\d)$/;

/** The columns to read from a sheet, named as {@linkcode plainName} gives them. */
export interface SheetLayout<Column extends string> {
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
    const header = leadingRecords(text, delimiter).find(({ record }) => {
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
  const text = withoutFormulaGuard(cell.trim()).trim();
  if (!FORMULA_ERROR.test(text)) return text;
  throw new InputError(
    `${place} is ${text}: the spreadsheet took the text for a formula. ` +
      "Format the column as text and paste it again",
  );
}
