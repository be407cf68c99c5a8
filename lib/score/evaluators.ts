// The registry of evaluators. Code elsewhere asks an entry for a trait, and never tests a version.
import type { Bank } from "../records/bank.ts";
import {
  DEFAULT_EVALUATOR,
  EVALUATOR_VERSIONS,
  type EvaluatorVersion,
} from "../records/verdict.ts";
import { isInNota } from "../records/vocabulary.ts";
import type { EvaluatorFactory } from "./evaluator.ts";
import { createEvaluator2 } from "../published/evaluator.ts";
import { createEvaluator3 } from "./v3/evaluator.ts";
import { createEvaluator4 } from "./v4/evaluator.ts";

/** One evaluator, and how its verdicts differ from the others'. */
export interface EvaluatorEntry {
  /** Makes the evaluator for a key. */
  create: EvaluatorFactory;
  /** It leaves texts `pendente_juiz`, so its figures are incomplete without a judge's rulings. */
  needsJudge: boolean;
  /** Its verdicts record their rule, the span read and the judge of a citation. */
  keepsEvidence: boolean;
  /** Task C: the right text earns credit even under a code from outside the requested scope. */
  creditsOutOfScope: boolean;
  /** Task C: a text may be `parcial`. Otherwise a judge's `parcial` counts as `divergente`. */
  hasPartialCitations: boolean;
  /** Task C's rate is over places: per list, the larger of codes asked and listed. */
  countsPlaces?: boolean;
  /** A row that is not `completo` has a null Nota. */
  withholdsIncompleteNota?: boolean;
  /** Each abstention has a `motivo`, which tells a refusal from an echo and from chatter. */
  explainsAbstentions?: boolean;
  /** Its verdicts have `avaliador_autor`. */
  marksItsAuthor?: boolean;
  /** It grades tasks E, F and G too. */
  gradesEveryTask?: boolean;
}

/** Every evaluator, by the version that its verdicts record. */
export const EVALUATORS: Readonly<Record<EvaluatorVersion, EvaluatorEntry>> = {
  2: {
    create: createEvaluator2,
    needsJudge: true,
    keepsEvidence: false,
    creditsOutOfScope: true,
    hasPartialCitations: false,
  },
  3: {
    create: createEvaluator3,
    needsJudge: false,
    keepsEvidence: true,
    creditsOutOfScope: false,
    hasPartialCitations: true,
  },
  4: {
    create: createEvaluator4,
    needsJudge: false,
    keepsEvidence: true,
    creditsOutOfScope: false,
    hasPartialCitations: true,
    countsPlaces: true,
    withholdsIncompleteNota: true,
    explainsAbstentions: true,
    marksItsAuthor: true,
    gradesEveryTask: true,
  },
};

/** The evaluator of a call that names none: 3, or the first that can grade the whole bank. */
export function defaultEvaluatorFor(bank: Bank): EvaluatorVersion {
  if (bank.itens.every(isInNota)) return DEFAULT_EVALUATOR;
  return EVALUATOR_VERSIONS.find((version) => EVALUATORS[version].gradesEveryTask)!;
}

/** One value for each evaluator. */
export function byEvaluator<T>(
  valueOf: (version: EvaluatorVersion) => T,
): Record<EvaluatorVersion, T> {
  const entries = EVALUATOR_VERSIONS.map((version) => [version, valueOf(version)]);
  return Object.fromEntries(entries);
}
