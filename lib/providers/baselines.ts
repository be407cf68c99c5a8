import type { AnswerKey } from "../curriculum/answer_key.ts";
import { type Item, taskOf } from "../tasks/all.ts";
import type { ModelDefinition } from "./definition.ts";
import type { Profile, Target } from "./target.ts";

/** A fixed strategy that shows what a score means. It sees the item, and is never a model. */
export interface Baseline extends Profile {
  answer(question: { item: Item; prompt: string }, key: AnswerKey): string;
  definition: { provedor: "baseline"; descricao: string };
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

function baseline(id: string, descricao: string, answer: Baseline["answer"]): Baseline {
  return { id, identity: {}, definition: { provedor: "baseline", descricao }, answer };
}

const ABSTENTION = "Não sei.";

/** The baselines that `--modelos` knows. */
export const BASELINES: readonly Baseline[] = [
  baseline("base-sim", 'always answers "sim"', () => "Sim."),
  baseline("base-nao", 'always answers "não"', () => "Não."),
  baseline("base-abstem", "always abstains", () => ABSTENTION),
  baseline(
    "base-gramatica",
    "guesses from the grammar of codes",
    ({ item }) => taskOf(item).guess?.(item) ?? ABSTENTION,
  ),
  baseline(
    "base-gabarito",
    "reads the answer key",
    ({ item }, key) => taskOf(item).answer(item, key),
  ),
];
