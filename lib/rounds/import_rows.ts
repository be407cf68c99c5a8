// A user's file of answers (a sheet, JSON lines or a JSON array) as rows, and the rows as records.
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { parseJson, validate } from "../base/json.ts";
import { parseSheet, plainName, type SheetRow } from "../base/sheet.ts";
import { normalizeText, readUserText } from "../base/user_text.ts";
import { goesBy } from "../items/identity.ts";
import type { Bank, Item } from "../records/bank.ts";
import { RawAnswerSchema } from "../records/raw_answer.ts";
import { answerName, type Mode, MODES, NameSchema } from "../records/vocabulary.ts";
import type { PlacedAnswer } from "./raw_answers.ts";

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

type AnswerColumn = (typeof LAYOUT.columns)[number];
export type ImportedRow = SheetRow<AnswerColumn>;

const ObjectSchema = z.record(z.string(), z.unknown(), "expected an object");
const CellSchema = z.union([z.string(), z.number(), z.null()], "expected text");

/** The rows of a file of answers. Its contents tell its format, else its name does. */
export function readImportedRows(path: string): ImportedRow[] {
  const text = readUserText(path);
  if (/^\s*\[\s*[{\]]/.test(text)) {
    return parseJson(z.array(z.unknown()), text, path)
      .map((entry, index) => jsonRow(entry, `${path}: entry ${index + 1}`));
  }
  const isJsonLines = /^\s*\{/.test(text) || /\.(jsonl|ndjson)$/i.test(path);
  return isJsonLines ? jsonLineRows(text, path) : parseSheet(text, LAYOUT, path);
}

function jsonLineRows(text: string, path: string): ImportedRow[] {
  return text.split("\n").flatMap((line, index) => {
    const [json, place] = [line.trim(), `${path}:${index + 1}`];
    return json === "" ? [] : [jsonRow(parseJson(z.unknown(), json, place), place)];
  });
}

function jsonRow(value: unknown, place: string): ImportedRow {
  const cells: ImportedRow["cells"] = {};
  const seen = new Set<AnswerColumn>();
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

const OTHER_BANK = "If the file was made from another bank, pass that one as --itens";

/** One wording of one item. */
interface Asked {
  item: Item;
  paraphrase: number;
  prompt: string;
}

/**
 * Finds a row's question by `item_id`, by `prompt`, or by both. Banks share ids, so a prompt that
 * comes with an id must agree with it: nothing else shows that a file belongs to another bank.
 */
function questionFinder(bank: Bank): (row: ImportedRow) => Asked {
  const questions = bank.itens.flatMap((item) =>
    item.parafrases.map((prompt, paraphrase): Asked => ({ item, paraphrase, prompt }))
  );
  const byId = Map.groupBy(questions, ({ item }) => looseId(item.id));
  const byPrompt = Map.groupBy(questions, ({ prompt }) => loosePrompt(prompt));

  function candidatesFor({ cells: { item_id: id, prompt }, place }: ImportedRow): Asked[] {
    const ofItem = id === undefined ? undefined : byId.get(looseId(id));
    if (id !== undefined && !ofItem) {
      throw new InputError(
        `${place}: bank ${bank.versao} has no item "${brief(id)}". ${OTHER_BANK}`,
      );
    }
    if (prompt === undefined) {
      if (ofItem) return ofItem;
      throw new InputError(`${place}: this row has neither item_id nor prompt. Add one`);
    }
    const found = byPrompt.get(loosePrompt(prompt))?.filter((q) => ofItem?.includes(q) ?? true);
    if (found?.length) return found;
    const owner = id === undefined ? "" : `item ${id} of `;
    throw new InputError(
      `${place}: "${brief(prompt)}" is not a prompt of ${owner}bank ${bank.versao}. ${OTHER_BANK}`,
    );
  }

  return (row) => {
    const candidates = candidatesFor(row);
    const paraphrase = paraphraseOf(row) ?? (row.cells.prompt === undefined ? 0 : undefined);
    const [found, rival] = candidates.filter((q) => q.paraphrase === (paraphrase ?? q.paraphrase));
    if (found && !rival) return found;
    if (found && rival) {
      throw new InputError(
        `${row.place}: this row fits both ${found.item.id}#${found.paraphrase} and ` +
          `${rival.item.id}#${rival.paraphrase}. Give its item_id and parafrase`,
      );
    }
    const fitting = candidates.map((question) => question.paraphrase).join(", ");
    throw new InputError(
      `${row.place}: parafrase is ${paraphrase}, but this row can only be ${fitting}. ` +
        "Wordings are counted from 0",
    );
  };
}

function paraphraseOf({ cells: { parafrase }, place }: ImportedRow): number | undefined {
  if (parafrase === undefined) return undefined;
  // Spreadsheets and data frames turn 1 into 1,00, 1.0 or 1E+00.
  if (/^\d+([.,]0+)?(e\+?0+)?$/i.test(parafrase)) return parseInt(parafrase);
  throw new InputError(
    `${place}: parafrase is "${brief(parafrase)}". Write a whole number, from 0`,
  );
}

/** Word processors change hyphens to dashes, and pasting brings invisible characters. */
function looseId(id: string): string {
  return id.toLowerCase().replace(/\p{Pd}/gu, "-").replace(/\p{Cf}/gu, "");
}

/** The same words, whatever became of their case, spacing, dashes and quotation marks. */
function loosePrompt(prompt: string): string {
  return looseId(prompt).replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/\s+/g, " ").trim();
}

function brief(text: string): string {
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

/** How this project, OpenAI and Anthropic say that an answer is complete. */
const COMPLETE = ["fim", "stop", "end_turn"];

export interface ImportedRecords {
  /** In the bank's order, each once. */
  answers: PlacedAnswer[];
  /** Questions that have a row and no answer. */
  blank: number;
  /** The items that have a row, answered or not. */
  itemIds: Set<string>;
}

/** Turns rows into records, refusing any row that is unknown, ambiguous or contradicted. */
export function recordsOf(
  rows: readonly ImportedRow[],
  bank: Bank,
  options: { model?: string; mode?: Mode },
): ImportedRecords {
  assertOneBank(rows, bank);
  const findQuestion = questionFinder(bank);
  const modelOf = modelNamer(options.model);
  const answers = new Map<string, PlacedAnswer>();
  const [asked, answered] = [new Set<string>(), new Set<string>()];
  const itemIds = new Set<string>();
  for (const row of rows) {
    const { cells, place } = row;
    const { item, paraphrase, prompt } = findQuestion(row);
    const question = [item.id, paraphrase, cells.modelo, cells.modo].join().toLowerCase();
    asked.add(question);
    itemIds.add(item.id);
    if (cells.resposta === undefined) continue;
    answered.add(question);
    const stop = plainName(cells.finish_reason ?? "fim");
    const answer = validate(RawAnswerSchema, {
      item_id: item.id,
      modelo: modelOf(row),
      parafrase: paraphrase,
      modo: modeOf(row, options.mode),
      prompt,
      resposta: cells.resposta,
      custo_usd: null,
      tokens: null,
      finish_reason: COMPLETE.includes(stop) ? "fim" : stop,
      dataset_versao: bank.dataset_versao,
      itens_versao: bank.versao,
      importado: true,
    }, place);
    const earlier = answers.get(answerName(answer));
    if (earlier && earlier.answer.resposta !== answer.resposta) {
      throw new InputError(
        `${place}: ${answerName(answer)} has a different answer at ${earlier.place}. ` +
          "Keep one, or tell them apart in a parafrase or modelo column",
      );
    }
    if (!earlier) answers.set(answerName(answer), { answer, place });
  }
  const order = new Map(bank.itens.map(({ id }, index) => [id, index]));
  const position = ({ answer }: PlacedAnswer): number => order.get(answer.item_id) ?? 0;
  return {
    answers: [...answers.values()]
      .sort((a, b) => position(a) - position(b) || a.answer.parafrase - b.answer.parafrase),
    blank: asked.size - answered.size,
    itemIds,
  };
}

function assertOneBank(rows: readonly ImportedRow[], bank: Bank): void {
  for (const [name, [row]] of Map.groupBy(rows, ({ cells }) => cells.itens_versao)) {
    if (name === undefined || goesBy(bank, name)) continue;
    throw new InputError(
      `${row?.place}: itens_versao is ${name}, but the bank in use is ${bank.versao}. ` +
        "Pass the file's bank as --itens, in a round of its own",
    );
  }
}

/** The chosen name stands for the file's one model; without it, each row names its own. */
function modelNamer(chosen: string | undefined): (row: ImportedRow) => string {
  const spellings = new Map<string, string>();
  return ({ cells, place }) => {
    const given = cells.modelo ?? chosen;
    if (given === undefined) {
      throw new InputError(`${place}: no modelo. Pass --modelo ID, or fill in a modelo column`);
    }
    const known = spellings.get(given.toLowerCase());
    if (known) return known;
    if (chosen !== undefined && spellings.size > 0) {
      throw new InputError(
        `${place}: "${given}" is a second model in this file. Drop --modelo to import each under its name`,
      );
    }
    const name = validate(NameSchema, chosen ?? given, `${place}: modelo "${chosen ?? given}"`);
    if (/^base-/i.test(name)) {
      throw new InputError(
        `${place}: names like ${name} are the baselines'. Choose another --modelo`,
      );
    }
    spellings.set(given.toLowerCase(), name);
    return name;
  };
}

function modeOf({ cells, place }: ImportedRow, chosen: Mode | undefined): Mode {
  const given = plainName(cells.modo ?? chosen ?? "seco");
  const allowed = chosen === undefined ? MODES : [chosen];
  const mode = allowed.find((name) => name === given);
  if (mode) return mode;
  throw new InputError(
    `${place}: modo is "${cells.modo}", not ${allowed.join(" or ")}. Correct the row, or --modo`,
  );
}
