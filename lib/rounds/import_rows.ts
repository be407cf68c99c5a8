// A user's file of answers as rows of text, whether it is a sheet, JSON lines or a JSON array.
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { parseJson, validate } from "../base/json.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { parseSheet, plainName, type SheetRow } from "../base/sheet_reader.ts";
import { normalizeText, readUserText } from "../base/user_text.ts";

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
} as const;

type Column = (typeof LAYOUT.columns)[number];
export type AnswerRow = SheetRow<Column>;

const ObjectSchema = z.record(z.string(), z.unknown(), "expected an object");
const CellSchema = z.union([z.string(), z.number(), z.null()], "expected text");

/** The rows of a file of answers. Its contents tell its format, whatever its name. */
export function readAnswerRows(path: string): AnswerRow[] {
  const text = readUserText(path);
  if (/^\s*\{/.test(text)) return jsonLineRows(text, path);
  if (!/^\s*\[\s*[{\]]/.test(text)) return parseSheet(text, LAYOUT, path);
  return parseJson(z.array(z.unknown()), text, path)
    .map((entry, index) => jsonRow(entry, `${path}: entry ${index + 1}`));
}

function jsonLineRows(text: string, path: string): AnswerRow[] {
  const rows: AnswerRow[] = [];
  let line = 0;
  for (const [json] of text.matchAll(/[^\n]*\n?/g)) {
    const place = `${path}:${++line}`;
    if (json.length > LIMITS.lineBytes) {
      throw new InputError(`${place}: line is over ${mebibytes(LIMITS.lineBytes)}`);
    }
    if (json.trim() !== "") rows.push(jsonRow(parseJson(z.unknown(), json.trim(), place), place));
  }
  return rows;
}

function jsonRow(value: unknown, place: string): AnswerRow {
  const cells: AnswerRow["cells"] = {};
  const seen = new Set<Column>();
  for (const [name, field] of Object.entries(validate(ObjectSchema, value, place))) {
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
