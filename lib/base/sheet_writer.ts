// Rows as a file: CSV, .xlsx, JSON lines or Parquet. They are streamed, since the libraries that
// write workbooks hold every cell in memory.
import { constants, deflateRawSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import { strToU8, Zip, ZipPassThrough } from "fflate";
import { InputError } from "./errors.ts";
import { clip, columnLetters } from "./text.ts";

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

/** Excel holds 32,767 characters in a cell, and breaks the row at a longer one. */
const CELL_LENGTH = 32_000;

function fitCell(text: string): string {
  return clip(text, CELL_LENGTH, `… [cortado para o Excel: tinha ${text.length} caracteres]`);
}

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
        string: (text) => (FORMULA.test(text) ? "'" : "") + (isExcel ? fitCell(text) : text),
        number: (value) =>
          Number.isFinite(value) ? String(value).replace(".", isExcel ? "," : ".") : "",
      },
    });
  if (isExcel) yield "\ufeff";
  yield format([header]);
  for (const batch of inBatches(rows, 200)) yield format(batch);
}

function* inBatches<Row>(rows: Iterable<Row>, size: number): Generator<Row[]> {
  let batch: Row[] = [];
  for (const row of rows) {
    if (batch.push(row) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

export const TABLE_FORMATS = ["csv", "xlsx", "jsonl", "parquet"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

/** In the footer of a Parquet file written here, so that it can be recognized. */
export const PARQUET_MARK = "bncc-benchmark version 1";

/** Parquet's names. A column's type is declared, since its first rows may all be null. */
export type ColumnType = "STRING" | "BOOLEAN" | "INT32" | "DOUBLE";

/** Rows that are read once. A field that is not a column is left out. */
export interface FlatTable {
  columns: readonly string[];
  typeOf(column: string): ColumnType;
  rows: Iterable<object>;
  /** By column, for the rows that have no value in it. */
  defaults?: Record<string, Value>;
}

type Value = string | number | boolean | null;

/** A file's contents, in order. */
export type Pieces = Iterable<string | Uint8Array>;

/** A table as a file. Sheets have 1 and 0 for true and false. */
export async function tablePieces(
  table: FlatTable,
  format: TableFormat,
  style: CsvStyle = "excel",
): Promise<Pieces> {
  const { columns } = table;
  const defaults = columns.map((column) => table.defaults?.[column] ?? null);
  const rows = Iterator.from(table.rows)
    .map((row) =>
      columns.map((column, at) => (row as Record<string, Value>)[column] ?? defaults[at]!)
    );
  const cellsOf = (row: Value[]): SheetCell[] =>
    row.map((value) => typeof value === "boolean" ? Number(value) : value);
  switch (format) {
    case "csv":
      return csvPieces(columns, rows.map(cellsOf), style);
    case "xlsx":
      return workbookPieces(columns, rows.map(cellsOf));
    case "jsonl":
      return jsonLines(
        rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]]))),
      );
    case "parquet":
      return parquetPieces(await import("hyparquet-writer"), table, rows);
  }
}

/** A line for each value. Half of a character, which strict readers refuse, becomes U+FFFD. */
export function jsonLines(values: Iterable<unknown>): Iterable<string> {
  const whole = (_: string, field: unknown): unknown =>
    typeof field === "string" ? field.toWellFormed() : field;
  return Iterator.from(values).map((value) => `${JSON.stringify(value, whole)}\n`);
}

/** A larger group compresses better, but outlives the young heap and then stays in memory. */
const ROW_GROUP = 1000;

function* parquetPieces(
  { ByteWriter, ParquetWriter, schemaFromColumnData }: typeof import("hyparquet-writer"),
  { columns, typeOf }: FlatTable,
  rows: Iterable<Value[]>,
): Generator<Uint8Array> {
  const writer = new ByteWriter();
  const schema = schemaFromColumnData({
    columnData: columns.map((name) => ({ name, type: typeOf(name), data: [], nullable: true })),
  });
  const file = new ParquetWriter({ writer, schema, createdBy: PARQUET_MARK });
  const written = (): Uint8Array => {
    const bytes = writer.getBytes().slice();
    // The writer counts its offset in the file apart from its place in the buffer.
    writer.index = 0;
    return bytes;
  };
  for (const group of inBatches(rows, ROW_GROUP)) {
    const columnData = columns.map((name, at) => ({ name, data: group.map((row) => row[at]) }));
    file.write({ columnData, rowGroupSize: ROW_GROUP });
    yield written();
  }
  file.finish();
  yield written();
}

/** Stands uncompressed at the start of a workbook written here, until a program saves it again. */
export const WORKBOOK_MARK = "<!-- bncc-benchmark -->";

const MAX_ROWS = 1_048_576;

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const STYLES = { header: 1, text: 2 };

const override = (part: string, type: string): string =>
  `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
const sheetEntry = (name: string, at: number): string =>
  `<sheet name="${name}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`;
const links = (targets: string[][]): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${
    targets.map(([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`
    ).join("")
  }</Relationships>`;

const partsFor = (names: readonly string[]): Record<string, string> => ({
  "[Content_Types].xml": `${WORKBOOK_MARK}<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
    override("workbook", "sheet.main") + override("styles", "styles") +
    names.map((_, at) => override(`worksheets/sheet${at + 1}`, "worksheet")).join("") + "</Types>",
  "_rels/.rels": links([["officeDocument", "xl/workbook.xml"]]),
  "xl/_rels/workbook.xml.rels": links([
    ...names.map((_, at) => ["worksheet", `worksheets/sheet${at + 1}.xml`]),
    ["styles", "styles.xml"],
  ]),
  "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATIONS}">` +
    (names.length > 1 ? '<bookViews><workbookView activeTab="1"/></bookViews>' : "") + "<sheets>" +
    names.map(sheetEntry).join("") + "</sheets></workbook>",
  "xl/styles.xml": `<styleSheet ${MAIN}><fonts count="2">` +
    '<font><sz val="11"/><name val="Calibri"/></font>' +
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>' +
    '<fills count="2"><fill><patternFill patternType="none"/></fill>' +
    '<fill><patternFill patternType="gray125"/></fill></fills>' +
    '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>' +
    '<cellXfs count="3"><xf xfId="0"/><xf xfId="0" fontId="1" applyFont="1"/>' +
    '<xf xfId="0" numFmtId="49" applyNumberFormat="1" applyAlignment="1">' +
    '<alignment vertical="top" wrapText="1"/></xf></cellXfs>' +
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>' +
    "</styleSheet>",
});

/** Compressed by the platform, which is several times as fast as fflate. */
class DeflatedPart extends ZipPassThrough {
  override compression = 8;

  protected override process(chunk: Uint8Array, isLast: boolean): void {
    const finishFlush = isLast ? constants.Z_FINISH : constants.Z_SYNC_FLUSH;
    this.ondata(null, new Uint8Array(deflateRawSync(chunk, { level: 3, finishFlush })), isLast);
  }
}

/** A tab of a workbook. Its name is the program's, and is not escaped. */
export interface Tab {
  name: string;
  header: readonly string[];
  rows: Iterable<readonly SheetCell[]>;
  textColumns: readonly string[];
  /** Of each column, in characters. */
  widths?: readonly number[];
}

/**
 * A workbook, in pieces. The same rows give the same bytes, and no cell is a formula.
 *
 * @param textColumns Made wide and formatted as text, so that what is pasted there stays as it is.
 * @param moreTabs It opens on the first of these, while programs still find the rows in its first.
 */
export function* workbookPieces(
  header: readonly string[],
  rows: Iterable<readonly SheetCell[]>,
  textColumns: readonly string[] = [],
  moreTabs: readonly Tab[] = [],
): Generator<Uint8Array> {
  const tabs = [{ name: "Planilha", header, rows, textColumns }, ...moreTabs];
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    ready.push(piece);
  });
  const add = (part: ZipPassThrough): ZipPassThrough => {
    zip.add(Object.assign(part, { mtime: new Date(2000, 0) }));
    part.push(strToU8('<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'));
    return part;
  };
  for (const [name, xml] of Object.entries(partsFor(tabs.map(({ name }) => name)))) {
    add(new ZipPassThrough(name)).push(strToU8(xml), true);
  }
  for (const [at, one] of tabs.entries()) {
    const tab = add(new DeflatedPart(`xl/worksheets/sheet${at + 1}.xml`));
    let xml = "";
    for (const piece of tabXml(one)) {
      xml += piece;
      if (xml.length < 1 << 19) continue;
      tab.push(strToU8(xml));
      xml = "";
      yield* ready.splice(0);
    }
    tab.push(strToU8(xml), true);
  }
  zip.end();
  yield* ready;
}

function* tabXml({ header, rows, textColumns, widths }: Tab): Generator<string> {
  const styles = header.map((name) => textColumns.includes(name) ? STYLES.text : 0);
  const columns = styles.map((style, at) => {
    const width = widths?.[at] ?? (style ? 60 : 20);
    return `<col min="${at + 1}" max="${
      at + 1
    }" width="${width}" style="${style}" customWidth="1"/>`;
  });
  yield `<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">` +
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>' +
    `</sheetView></sheetViews><cols>${columns.join("")}</cols><sheetData>`;
  let number = 0;
  const rowXml = (cells: readonly SheetCell[], style?: number): string => {
    if (++number > MAX_ROWS) {
      throw new InputError(`A workbook holds ${MAX_ROWS} rows at most. Choose another format`);
    }
    const xml = cells.map((cell, index) =>
      cellXml(cell, `${columnLetters(index)}${number}`, style ?? styles[index])
    );
    return `<row r="${number}">${xml.join("")}</row>`;
  };
  yield rowXml(header, STYLES.header);
  for (const row of rows) yield rowXml(row);
  yield "</sheetData></worksheet>";
}

function cellXml(cell: SheetCell, address: string, style?: number): string {
  const start = `<c r="${address}"${style ? ` s="${style}"` : ""}`;
  if (Number.isFinite(cell)) return `${start}><v>${cell}</v></c>`;
  if (typeof cell !== "string" || cell === "") return style ? `${start}/>` : "";
  // What XML cannot hold is written as _xHHHH_, so text that looks like that is escaped too.
  const text = fitCell(cell).replace(
    /[&<>\r]|[^\P{Cc}\n\t]|[\ufffe\uffff]|_(?=x[\da-fA-F]{4}_)/gu,
    (character) => {
      const code = character.charCodeAt(0);
      return "&<>\r".includes(character)
        ? `&#${code};`
        : `_x${code.toString(16).padStart(4, "0")}_`;
    },
  );
  return `${start} t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
}
