// Which of a bank's questions are asked, in a run or on a sheet.
import { sha256 } from "../base/hash.ts";
import { byText, remembering } from "../base/text.ts";
import { FALSE_KINDS, TASKS } from "../records/vocabulary.ts";
import type { Bank, Item } from "../tasks/all.ts";
import { takingTurns } from "./draw.ts";

/**
 * The items that `--limite` asks about; with no limit, all of them in the bank's order.
 *
 * Tasks take turns, and within a task so do real and false codes, or right and wrong pairs. Two
 * turns reach every dimension of the Nota. A larger limit extends a smaller one.
 */
export function selectItems(bank: Bank, limit?: number): Item[] {
  if (limit === undefined) return [...bank.itens];
  const queues = TASKS.map((task) => queueOf(bank.itens.filter((item) => item.tarefa === task)));
  return takingTurns(queues).slice(0, limit);
}

/** One task's items, with those that say least about the Nota last. */
function queueOf(items: readonly Item[]): Item[] {
  const falseCodes = takingTurns(
    FALSE_KINDS.map((kind) => items.filter((item) => item.tipo === kind)),
  );
  const real = items.filter((item) => item.tipo === "real");
  const cleanFirst = falseCodes.toSorted((a, b) => triageRank(a) - triageRank(b));
  const mismatched = items.filter((item) => item.tipo === "texto-vizinho");
  const special = items.filter((item) => item.tipo === "especial");
  return [...takingTurns([real, cleanFirst, mismatched]), ...special];
}

/** Clean codes count in the Nota; untriaged ones do until they are triaged; the others do not. */
function triageRank({ verificacao_antivexame: triage }: Item): number {
  if (triage?.categoria === undefined) return 1;
  return triage.categoria === "limpo" ? 0 : 2;
}

/** Which of a bank's questions to take. */
export interface QuestionChoice {
  /** How many items, balanced over tasks. Default: all. */
  limit?: number;
  /** How many of each item's wordings, from the first. Default: the bank's number, or all. */
  paraphrases?: number;
}

/** One wording of one item. */
export interface BankQuestion {
  item: Item;
  paraphrase: number;
  prompt: string;
}

/** One of `count` disjoint parts of a round; `index` runs from 1. */
export interface RunSlice {
  index: number;
  count: number;
}

/** Which of a bank's questions a run asks. */
export interface Selection extends QuestionChoice {
  slice?: RunSlice;
}

/** A question's slice depends on the bank alone, so slices never overlap, whatever their limits. */
export function selectQuestions(bank: Bank, selection: Selection): BankQuestion[] {
  const { limit, paraphrases = bank.parafrases_padrao } = selection;
  const { index, count } = selection.slice ?? { index: 1, count: 1 };
  const positions = new Map(bank.itens.map((item, position) => [item.id, position]));
  return selectItems(bank, limit).flatMap((item) =>
    item.parafrases.slice(0, paraphrases)
      .map((prompt, paraphrase) => ({ item, prompt, paraphrase }))
      .filter(({ paraphrase }) =>
        ((positions.get(item.id) ?? 0) + paraphrase) % count === index - 1
      )
  );
}

/** Questions in a fixed, shuffled order. In a selection's own, real and false codes alternate. */
export function shuffledQuestions(
  bank: Bank,
  { limit, paraphrases }: QuestionChoice = {},
): BankQuestion[] {
  const rankOf = remembering((id) => sha256(id));
  return selectQuestions(bank, { limit, paraphrases })
    .sort((a, b) => byText(rankOf(a.item.id), rankOf(b.item.id)));
}
