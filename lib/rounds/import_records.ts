// A user's file of answers (a sheet or JSON) as rows, and those as raw answers to a bank's questions.
import { createScanner } from "jsonc-parser";
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { parseJson, validate } from "../base/json.ts";
import { isWorkbook, parseSheet, readSheet, type Sheet, type SheetRow } from "../base/sheet.ts";
import { clip, normalizeText, plainName } from "../base/text.ts";
import { readUserText } from "../base/user_text.ts";
import { isNameOfBank, releaseOf } from "../items/identity.ts";
import { type BankQuestion, shuffledQuestions } from "../items/select.ts";
import { type RawAnswer, RawAnswerSchema } from "../records/raw_answer.ts";
import { meaningOfStop, type StopMeaning } from "../records/stop_words.ts";
import {
  answerName,
  isBaselineId,
  type Mode,
  MODES,
  NameSchema,
  questionName,
} from "../records/vocabulary.ts";
import type { Bank } from "../tasks/all.ts";
import type { PlacedAnswer } from "./folder.ts";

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
type ImportedSheet = Sheet<AnswerColumn>;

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

const OTHER_BANK = "If the file was made from another bank, pass that one as --itens";

/**
 * Finds a row's question by `item_id`, by `prompt`, or by both. Banks share ids, so a prompt that
 * comes with an id must agree with it: nothing else shows that a file belongs to another bank.
 */
function questionFinder(bank: Bank, sheet: ImportedSheet): (row: ImportedRow) => BankQuestion {
  const questions = shuffledQuestions(bank, { paraphrases: Infinity });
  const byId = Map.groupBy(questions, ({ item }) => looseId(item.id));
  const byPrompt = Map.groupBy(questions, ({ prompt }) => loosePrompt(prompt));
  // A reply may echo its prompt, so prompts name a row only where there are no ids.
  const names = sheet.rows.some(({ cells }) => cells.item_id) ? byId : byPrompt;
  sheet.assertNoMergedRows((cell) => names.has(loosePrompt(cell)));

  function candidatesFor({ cells: { item_id: id, prompt }, place }: ImportedRow): BankQuestion[] {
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

/** Whether a bank has each row's prompt, under the row's `item_id` if it gives one. */
export function asksEveryRow(bank: Bank, rows: readonly ImportedRow[]): boolean {
  const questions = shuffledQuestions(bank, { paraphrases: Infinity });
  const byPrompt = Map.groupBy(questions, ({ prompt }) => loosePrompt(prompt));
  return rows.every(({ cells: { item_id: id, prompt = "" } }) =>
    byPrompt.get(loosePrompt(prompt))
      ?.some(({ item }) => id === undefined || looseId(item.id) === looseId(id))
  );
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

const brief = (text: string): string => clip(text, 60);

/** A wrong guess would void a good answer or count a cut one, so an unlisted word is refused. */
function stopOf({ cells: { finish_reason: given = "fim" }, place }: ImportedRow): StopMeaning {
  const stop = meaningOfStop(given);
  if (stop) return stop;
  throw new InputError(
    `${place}: finish_reason is "${brief(given)}". Write stop if the reply is whole, or length ` +
      "if it was cut",
  );
}

/** Two replies with the same text differ if only one is marked as cut. */
export function isSameReply(a: RawAnswer, b: RawAnswer): boolean {
  return a.resposta === b.resposta && (a.finish_reason === "fim") === (b.finish_reason === "fim");
}

export interface ImportedRecords {
  /** In the bank's order, each once. */
  answers: PlacedAnswer[];
  /** Questions that have a row and no answer. */
  blank: number;
  /** Rows whose call failed. As in a run, they hold no answer, and count as blank. */
  failed: ImportedRow[];
  /** The items that have a row, answered or not. */
  itemIds: Set<string>;
  /** The questions whose row is blank, for this model or for none in particular. */
  blanksOf(model: string, mode: Mode): Set<string>;
}

/** Turns rows into records, refusing any row that is unknown, ambiguous or contradicted. */
export function recordsOf(
  sheet: ImportedSheet,
  bank: Bank,
  options: { model?: string; mode?: Mode },
): ImportedRecords {
  const { rows } = sheet;
  assertOneBank(rows, bank);
  const findQuestion = questionFinder(bank, sheet);
  const modelOf = modelNamer(options.model);
  const answers = new Map<string, PlacedAnswer>();
  const [asked, answered] = [new Set<string>(), new Set<string>()];
  const itemIds = new Set<string>();
  const blanks: { name: string; cells: ImportedRow["cells"] }[] = [];
  const failed: ImportedRow[] = [];
  for (const row of rows) {
    const { cells, place } = row;
    const { item, paraphrase, prompt } = findQuestion(row);
    const question = [item.id, paraphrase, cells.modelo, cells.modo].join().toLowerCase();
    asked.add(question);
    itemIds.add(item.id);
    const stop = cells.resposta === undefined ? undefined : stopOf(row);
    if (stop === "failed") failed.push(row);
    if (stop === undefined || stop === "failed") {
      blanks.push({ name: questionName(item.id, paraphrase), cells });
      continue;
    }
    answered.add(question);
    const answer = validate(RawAnswerSchema, {
      item_id: item.id,
      modelo: modelOf(row),
      parafrase: paraphrase,
      modo: modeOf(row, options.mode),
      prompt,
      resposta: cells.resposta,
      custo_usd: null,
      tokens: null,
      finish_reason: stop,
      ...(stop !== "fim" && { finish_reason_bruto: cells.finish_reason }),
      dataset_versao: bank.dataset_versao,
      itens_versao: bank.versao,
      importado: true,
    }, place);
    const earlier = answers.get(answerName(answer));
    if (earlier && !isSameReply(earlier.answer, answer)) {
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
    failed,
    itemIds,
    blanksOf(model, mode) {
      const own = blanks.filter(({ cells: { modelo = model, modo = mode } }) =>
        (options.model !== undefined || modelo.toLowerCase() === model.toLowerCase()) &&
        plainName(modo) === mode
      );
      return new Set(own.map(({ name }) => name));
    },
  };
}

function assertOneBank(rows: readonly ImportedRow[], bank: Bank): void {
  for (const [name, [row]] of Map.groupBy(rows, ({ cells }) => cells.itens_versao)) {
    if (name === undefined || isNameOfBank(name, bank)) continue;
    throw new InputError(
      `${row?.place}: itens_versao is ${name}, but the bank in use is ${bank.versao}. ` +
        "Pass the file's bank as --itens, in a round of its own",
    );
  }
}

/** With `chosen`, the file must hold one model, which gets that name. Otherwise rows name theirs. */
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
    if (isBaselineId(name.toLowerCase())) {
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
