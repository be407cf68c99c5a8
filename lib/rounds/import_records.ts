// The rows of a user's file as raw answers.
import { InputError } from "../base/errors.ts";
import { validate } from "../base/json.ts";
import { plainName } from "../base/sheet_reader.ts";
import type { Bank } from "../records/bank.ts";
import { RawAnswerSchema } from "../records/raw_answer.ts";
import { answerName, type Mode, MODES, NameSchema } from "../records/vocabulary.ts";
import { questionFinder } from "./import_match.ts";
import type { AnswerRow } from "./import_rows.ts";
import type { PlacedAnswer } from "./raw_answers.ts";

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
  rows: readonly AnswerRow[],
  bank: Bank,
  options: { model?: string; mode?: Mode },
): ImportedRecords {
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

/** The chosen name stands for the file's one model; without it, each row names its own. */
function modelNamer(chosen: string | undefined): (row: AnswerRow) => string {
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

function modeOf({ cells, place }: AnswerRow, chosen: Mode | undefined): Mode {
  const given = plainName(cells.modo ?? chosen ?? "seco");
  const allowed = chosen === undefined ? MODES : [chosen];
  const mode = allowed.find((name) => name === given);
  if (mode) return mode;
  throw new InputError(
    `${place}: modo is "${cells.modo}", not ${allowed.join(" or ")}. Correct the row, or --modo`,
  );
}
