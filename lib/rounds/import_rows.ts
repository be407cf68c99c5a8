// A user's file of answers (a sheet or JSON) as rows.
import { createScanner } from "jsonc-parser";
import { z } from "zod";
import { normalizeText } from "../base/decode.ts";
import { InputError } from "../base/errors.ts";
import { parseJson, validate } from "../base/json.ts";
import {
  isWorkbook,
  parseSheet,
  plainName,
  readSheet,
  type Sheet,
  type SheetRow,
} from "../base/sheet.ts";
import { readUserText } from "../base/user_text.ts";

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

type AnswerColumn = (typeof LAYOUT.columns)[number];
export type ImportedRow = SheetRow<AnswerColumn>;
export type ImportedSheet = Sheet<AnswerColumn>;

const ObjectSchema = z.record(z.string(), z.unknown(), "expected an object");
const CellSchema = z.union([z.string(), z.number(), z.null()], "expected text");

/** The rows of a file of answers. Its contents tell its format, else its name does. */
export async function readImportedRows(path: string): Promise<ImportedSheet> {
  if (isWorkbook(path)) return await readSheet(path, LAYOUT);
  const text = readUserText(path);
  const isJson = /^\s*(\{|\[\s*[{\]])/.test(text) || /\.(jsonl|ndjson)$/i.test(path);
  if (!isJson) return parseSheet(text, LAYOUT, path);
  const rows = jsonValues(text).flatMap(({ json, line }) => {
    const value = parseJson(z.unknown(), json, `${path}:${line}`);
    return Array.isArray(value)
      ? value.map((entry, index) => jsonRow(entry, `${path}: entry ${index + 1}`))
      : [jsonRow(value, `${path}:${line}`)];
  });
  return { rows: rows.toArray(), warnings: [], assertNoMergedRows() {} };
}

/** The text of each top-level value, whether it takes one line or is pretty-printed. */
function* jsonValues(text: string): Generator<{ json: string; line: number }> {
  const scanner = createScanner(text, true);
  let [depth, start, line] = [0, 0, 0];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const offset = scanner.getTokenOffset();
    if (depth === 0) [start, line] = [offset, scanner.getTokenStartLine() + 1];
    if ("{[".includes(text[offset]!)) depth++;
    if ("}]".includes(text[offset]!)) depth--;
    if (depth === 0) yield { json: text.slice(start, scanner.getPosition()), line };
  }
  if (depth !== 0) yield { json: text.slice(start), line };
}

function jsonRow(value: unknown, place: string): ImportedRow {
  const cells: ImportedRow["cells"] = {};
  const seen = new Set<AnswerColumn>();
  for (const [name, field] of Object.entries(fieldsOf(value, place))) {
    const plain = plainName(name);
    const column = LAYOUT.columns.find((known) => known === plain);
    if (!column) continue;
    if (seen.has(column)) {
      throw new InputError(`${place}: two fields are named ${column}. Keep one`);
    }
    seen.add(column);
    const cell = normalizeText(String(validate(CellSchema, field, `${place}: ${name}`) ?? ""))
      .trim();
    if (cell !== "") cells[column] = cell;
  }
  if (seen.has("resposta")) return { cells, place };
  throw new InputError(`${place}: no resposta field. Add it, as null if there was no answer`);
}

const DatasetLineSchema = z.object({
  metadata: z.object({ item_id: z.string(), parafrase: z.number(), itens_versao: z.string() }),
});

/** A line of `exportar --formato dataset` names its question under `metadata`. */
function fieldsOf(value: unknown, place: string): Record<string, unknown> {
  const fields = validate(ObjectSchema, value, place);
  return {
    ...fields.metadata ? DatasetLineSchema.safeParse(fields).data?.metadata : {},
    ...fields,
  };
}
