// A table of flat rows as CSV, .xlsx, JSON lines or Parquet, streamed.
import { csvPieces, type CsvStyle, type SheetCell } from "./sheet_csv.ts";
import { fitInCell, type Tab, workbookPieces } from "./sheet_xlsx_writer.ts";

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
  /** What follows it in a workbook. Other formats leave these out. */
  moreTabs?: readonly Tab[];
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
  const rows = Iterator.from(table.rows)
    .map((row) => columns.map((column) => (row as Record<string, Value>)[column] ?? null));
  const cellOf = (value: Value): SheetCell => {
    if (typeof value === "string" && style === "excel") return fitInCell(value);
    return typeof value === "boolean" ? Number(value) : value;
  };
  switch (format) {
    case "csv":
      return csvPieces(columns, rows.map((row) => row.map(cellOf)), style);
    case "xlsx":
      return workbookPieces(columns, rows.map((row) => row.map(cellOf)), [], table.moreTabs);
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

const ROW_GROUP = 5000;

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
  let group: Value[][] = [];
  const flush = (): Uint8Array => {
    const columnData = columns.map((name, at) => ({ name, data: group.map((row) => row[at]) }));
    if (group.length > 0) file.write({ columnData, rowGroupSize: ROW_GROUP });
    const bytes = writer.getBytes().slice();
    // The writer counts its offset in the file apart from its place in the buffer.
    [group, writer.index] = [[], 0];
    return bytes;
  };
  for (const row of rows) if (group.push(row) === ROW_GROUP) yield flush();
  yield flush();
  file.finish();
  yield flush();
}
