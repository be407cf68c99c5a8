import { type BankQuestion, promptsOf, type QuestionChoice, selectItems } from "./select.ts";
import type { Bank } from "../records/bank.ts";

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
