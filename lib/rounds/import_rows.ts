// A user's file of answers as rows of text, whether it is a sheet, JSON lines or a JSON array.
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { parseJson, validate } from "../base/json.ts";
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

/** The rows of a file of answers. Its contents tell its format, else its name does. */
export function readAnswerRows(path: string): AnswerRow[] {
  const text = readUserText(path);
  if (/^\s*\[\s*[{\]]/.test(text)) {
    return parseJson(z.array(z.unknown()), text, path)
      .map((entry, index) => jsonRow(entry, `${path}: entry ${index + 1}`));
  }
  const isJsonLines = /^\s*\{/.test(text) || /\.(jsonl|ndjson)$/i.test(path);
  return isJsonLines ? jsonLineRows(text, path) : parseSheet(text, LAYOUT, path);
}

function jsonLineRows(text: string, path: string): AnswerRow[] {
  return text.split("\n").flatMap((line, index) => {
    const [json, place] = [line.trim(), `${path}:${index + 1}`];
    return json === "" ? [] : [jsonRow(parseJson(z.unknown(), json, place), place)];
  });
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
