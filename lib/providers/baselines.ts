import type { AnswerKey } from "../curriculum/answer_key.ts";
import { type Item, taskOf } from "../tasks/all.ts";
import type { ModelDefinition } from "./definition.ts";
import { promptOf, replyOf, type Target } from "./target.ts";

/** A fixed strategy that shows what a score means. It sees the item, and is never a model. */
export interface Baseline {
  /** Starts with `base-`. */
  id: string;
  description: string;
  answer(question: { item: Item; prompt: string }, key: AnswerKey): string;
}

/** What an id of the registry names: a hosted model or a baseline. */
export type Respondent = ModelDefinition | Baseline;

/** Whether a respondent is a baseline, and so needs no call. */
export function isBaseline(respondent: Respondent | Target): respondent is Baseline {
  return "answer" in respondent && !("complete" in respondent);
}

/** Whether a respondent is a hosted model's entry in the registry. */
export function isModel(respondent: Respondent | Target): respondent is ModelDefinition {
  return !("answer" in respondent || "complete" in respondent);
}

/** A baseline as a target. Its requests must carry their item. */
export function baselineTarget(baseline: Baseline, key: AnswerKey): Target {
  const { id, description } = baseline;
  return {
    id,
    identity: {},
    definition: { provedor: "baseline", descricao: description },
    complete(request) {
      const text = baseline.answer({ item: request.item!, prompt: promptOf(request) }, key);
      return Promise.resolve(replyOf({ text, route: "baseline", costUsd: 0 }));
    },
  };
}

const ABSTENTION = "Não sei.";

/** The baselines that `--modelos` knows. */
export const BASELINES: readonly Baseline[] = [
  { id: "base-sim", description: 'always answers "sim"', answer: () => "Sim." },
  { id: "base-nao", description: 'always answers "não"', answer: () => "Não." },
  { id: "base-abstem", description: "always abstains", answer: () => ABSTENTION },
  {
    id: "base-gramatica",
    description: "guesses from the grammar of codes",
    answer: ({ item }) => taskOf(item).guess?.(item) ?? ABSTENTION,
  },
  {
    id: "base-gabarito",
    description: "reads the answer key",
    answer: ({ item }, key) => taskOf(item).answer(item, key),
  },
];
