import { promptsOf, selectItems } from "../items/select.ts";
import type { Bank } from "../records/bank.ts";
import type { Question } from "./condition.ts";

/** One of `count` disjoint parts of a round; `index` runs from 1. */
export interface RunSlice {
  index: number;
  count: number;
}

/** Which of a bank's questions a run asks. */
export interface Selection {
  /** How many items, balanced over tasks. Default: all. */
  limit?: number;
  /** How many wordings of each item. Default: the bank's number, or all. */
  paraphrases?: number;
  slice?: RunSlice;
}

/** A question, with the number of its wording. */
export interface NumberedQuestion extends Question {
  paraphrase: number;
}

/** A question's slice depends on the bank alone, so slices never overlap, whatever their limits. */
export function selectQuestions(bank: Bank, selection: Selection): NumberedQuestion[] {
  const { limit, paraphrases, slice: { index, count } = { index: 1, count: 1 } } = selection;
  const positions = new Map(bank.itens.map((item, position) => [item.id, position]));
  return selectItems(bank, limit).flatMap((item) =>
    promptsOf(item, bank, paraphrases)
      .map((prompt, paraphrase) => ({ item, prompt, paraphrase }))
      .filter(({ paraphrase }) =>
        ((positions.get(item.id) ?? 0) + paraphrase) % count === index - 1
      )
  );
}
