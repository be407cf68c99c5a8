import { byText } from "../base/text.ts";
import type { BankIdentity } from "../records/bank.ts";
import type { Outcome, Usage } from "../records/outcome.ts";
import type { JudgeTally } from "../records/published.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import { isBaselineId, type Mode, MODES } from "../records/vocabulary.ts";
import type { Plan } from "./completeness.ts";

/** A scored round, as values: what every aggregate is computed from. */
export interface RoundResults {
  round: string;
  bankVersion: string;
  keyVersion: string;
  /** Without it, rounds are told apart by `bankVersion` and by what their outcomes say. */
  bankIdentity?: BankIdentity;
  evaluator: EvaluatorVersion;
  /** Of this project's evaluator. */
  revision?: number;
  outcomes: readonly Outcome[];
  usage?: readonly Usage[];
  /** Without a plan, a model is taken to have been set just the questions that it answered. */
  plans?: readonly Plan[];
  /** How to show each model id. */
  names?: ReadonlyMap<string, { nome: string; empresa?: string; tier?: string }>;
  /** The ids of the models that the held-out test flagged. */
  flagged?: readonly string[];
  /** Published totals that stand in for a missing judge trail, by model id. */
  judgeTallies?: ReadonlyMap<string, JudgeTally>;
}

/** One model in one mode: a row of a leaderboard. */
export interface Entrant {
  id: string;
  modo: Mode;
  outcomes: Outcome[];
}

/** The entrants of some outcomes, by mode and then by id. */
export function entrantsOf(outcomes: readonly Outcome[]): Entrant[] {
  const byMode = Map.groupBy(outcomes, ({ modo }) => modo);
  return MODES.flatMap((modo) =>
    [...Map.groupBy(byMode.get(modo) ?? [], ({ modelo }) => modelo)]
      .sort(([a], [b]) => byText(a, b))
      .map(([id, outcomes]) => ({ id, modo, outcomes }))
  );
}

/** The rows that a gate applies to: the models or, if there are none, the baselines. */
export function modelsOrBaselines<Row extends { id: string }>(entrants: readonly Row[]): Row[] {
  const models = entrants.filter(({ id }) => !isBaselineId(id));
  return models.length > 0 ? models : [...entrants];
}
