// A user's file of answers (a sheet or JSON) as rows.
import { createScanner } from "jsonc-parser";
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { parseJson, validate } from "../base/json.ts";
import { isWorkbook, parseSheet, readSheet, type Sheet, type SheetRow } from "../base/sheet.ts";
import { normalizeText, plainName } from "../base/text.ts";
import { readUserText } from "../base/user_text.ts";
import { releaseOf } from "../items/identity.ts";

const LAYOUT = {
  columns: [
    "item_id",
    "prompt",
    "resposta",
    "parafrase",
    "modelo",
    "modo",
    "itens_versao",
    "finish_reason",
  ],
  required: [["item_id", "prompt"], ["resposta"]],
  prose: ["resposta"],
} as const;

/** A line of `exportar --formato dataset` names its question under `metadata`. */
const METADATA_COLUMNS = ["item_id", "parafrase", "itens_versao"] as const;

type AnswerColumn = (typeof LAYOUT.columns)[number];
export type ImportedRow = SheetRow<AnswerColumn>;
export type ImportedSheet = Sheet<AnswerColumn>;

const ObjectSchema = z.record(z.string(), z.unknown(), "expected an object");
const CellSchema = z.union([z.string(), z.number(), z.null()], "expected text");

/** The rows of a file of answers. Its contents tell its format, else its name does. */
export async function readImportedRows(path: string): Promise<ImportedSheet> {
  if (isWorkbook(path)) return await readSheet(path, LAYOUT);
  const text = readUserText(path);
  const isJson = /^\s*(\{|\[\s*[{\]])/.test(text) || /\.(jsonl?|ndjson)$/i.test(path);
  if (!isJson) return parseSheet(text, LAYOUT, path);
  const rows = jsonValues(text).flatMap(({ json, line }) => {
    const value = parseJson(z.unknown(), json, `${path}:${line}`);
    return Array.isArray(value)
      ? value.map((entry, index) => jsonRow(entry, `${path}: entry ${index + 1}`))
      : [jsonRow(value, `${path}:${line}`)];
  });
  return { rows: rows.toArray(), warnings: [], assertNoMergedRows() {} };
}

/**
 * Each top-level value as strict JSON, whether it takes one line or is pretty-printed. Comments and
 * trailing commas are dropped, and `NaN`, which Python writes for a missing value, becomes `null`.
 */
function* jsonValues(text: string): Generator<{ json: string; line: number }> {
  const scanner = createScanner(text, true);
  const tokens: string[] = [];
  let [depth, line, end] = [0, 0, 0];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    // The layout is kept, since a parser's message gives a line and a column.
    const gap = depth === 0 ? "" : text.slice(end, scanner.getTokenOffset()).replace(/\S/g, " ");
    end = scanner.getPosition();
    if (depth === 0) line = scanner.getTokenStartLine() + 1;
    if (token === "{" || token === "[") depth++;
    if (token === "}" || token === "]") {
      depth--;
      if (tokens.at(-1) === ",") tokens[tokens.length - 1] = " ";
    }
    tokens.push(gap, token === "NaN" ? "null" : token);
    if (depth === 0) yield { json: tokens.splice(0).join(""), line };
  }
  if (depth !== 0) yield { json: tokens.join(""), line };
}

function jsonRow(value: unknown, place: string): ImportedRow {
  const fields = validate(ObjectSchema, value, place);
  const own = cellsOf(fields, LAYOUT.columns, place);
  const metadata = ObjectSchema.safeParse(fields.metadata).data ?? {};
  const nested = cellsOf(metadata, METADATA_COLUMNS, `${place}: metadata`);
  if (!own.has("resposta")) {
    throw new InputError(
      `${place}: no resposta field. Write one object for each reply, with item_id (or prompt) ` +
        "and resposta, which is null if there was no answer",
    );
  }
  const [bank, nestedBank] = [own.get("itens_versao"), nested.get("itens_versao")];
  if (bank && nestedBank && releaseOf(bank) !== releaseOf(nestedBank)) {
    throw new InputError(
      `${place}: itens_versao is ${bank}, but metadata.itens_versao is ${nestedBank}. Keep one`,
    );
  }
  const cells: ImportedRow["cells"] = {};
  for (const [column, cell] of [...nested, ...own]) if (cell !== "") cells[column] = cell;
  return { cells, place };
}

/** The text of each of these columns that an object has a field for, blank or not. */
function cellsOf(
  fields: Record<string, unknown>,
  columns: readonly AnswerColumn[],
  place: string,
): Map<AnswerColumn, string> {
  const cells = new Map<AnswerColumn, string>();
  for (const [name, field] of Object.entries(fields)) {
    const plain = plainName(name);
    const column = columns.find((known) => known === plain);
    if (!column) continue;
    if (cells.has(column)) {
      throw new InputError(`${place}: two fields are named ${column}. Keep one`);
    }
    const cell = validate(CellSchema, field, `${place}: ${name}`) ?? "";
    cells.set(column, normalizeText(String(cell)).trim());
  }
  return cells;
}
