import { InputError } from "../base/errors.ts";
import type { Outcome } from "../records/outcome.ts";
import type { PublishedCounts } from "../records/study.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import type { BootstrapOptions } from "../stats/bootstrap.ts";
import { studyCounts } from "./study_events.ts";
import { type StudyDifference, studyDifferences } from "./study_pairs.ts";
import { type StudyCondition, studyConditions } from "./study_rates.ts";
import { type StudyAnswer, type ToolUse, toolUse } from "./study_tools.ts";
import {
  exclusionWarnings,
  judgeWarnings,
  modelsOf,
  sampleWarnings,
  sourceWarnings,
  type StudyWarning,
} from "./study_warnings.ts";

/** How much invention each condition leaves: what `estudo --json` prints. */
export interface Study {
  rodada: string;
  /** What the figures were computed from. Counts alone cannot be paired. */
  origem: "respostas" | "contagens_publicadas";
  /** Whose data it is, when it is not the user's. */
  credito: string | null;
  avaliador_versao: EvaluatorVersion;
  condicoes: StudyCondition[];
  /** `null` from counts. */
  diferencas: StudyDifference[] | null;
  /** `null` from counts. */
  ferramentas: ToolUse[] | null;
  avisos: StudyWarning[];
}

/** What {@linkcode computeStudy} takes. */
export interface StudyInput {
  round: string;
  outcomes: readonly Outcome[];
  /** The raw answers, which tell whether a tool was called. */
  answers?: readonly StudyAnswer[];
}

/**
 * Compares the conditions of one round.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { computeStudy } from "bncc-benchmark";
 *
 * const question = {
 *   item_id: "a-1",
 *   modelo: "meu-modelo",
 *   parafrase: 0,
 *   tarefa: "A",
 *   tipo: "real",
 *   estrato: { etapa: "EF", modulo: "bncc-2018" },
 *   avaliador_versao: "3",
 * } as const;
 * const study = computeStudy({
 *   round: "exemplo",
 *   outcomes: [
 *     { ...question, modo: "seco", veredito: "inventado" },
 *     { ...question, modo: "contexto", veredito: "fiel_exato" },
 *   ],
 * });
 * expect(study.condicoes.map(({ taxa }) => taxa)).toEqual([1, 0]);
 * ```
 */
export function computeStudy(input: StudyInput, options: BootstrapOptions = {}): Study {
  const { round, answers = [] } = input;
  const [evaluator, another] = new Set(input.outcomes.map((outcome) => outcome.avaliador_versao));
  if (!evaluator) throw new InputError(`${round} has no verdicts. Run: avaliar --rodada ${round}`);
  if (another) throw new InputError(`${round} mixes evaluators. Run: avaliar --rodada ${round}`);

  // A baseline ignores its source, so it would only dilute the models' rates.
  const models = input.outcomes.filter(({ modelo }) => !isBaselineId(modelo));
  const outcomes = models.length > 0 ? models : input.outcomes;
  const baselines = models.length > 0 ? modelsOf(input.outcomes).filter(isBaselineId) : [];
  const counts = studyCounts(outcomes);
  return {
    rodada: round,
    origem: "respostas",
    credito: null,
    avaliador_versao: evaluator,
    condicoes: studyConditions(counts, outcomes),
    diferencas: studyDifferences(outcomes, options),
    ferramentas: toolUse(outcomes, answers),
    avisos: [
      ...judgeWarnings(outcomes),
      ...sampleWarnings(counts, outcomes),
      ...sourceWarnings(answers),
      ...exclusionWarnings(baselines, "Baselines"),
    ],
  };
}

/** What can be told of a study from its published counts alone. */
export function studyFromCounts(round: string, published: PublishedCounts): Study {
  return {
    rodada: round,
    origem: "contagens_publicadas",
    credito: published.credito,
    avaliador_versao: published.avaliador_versao,
    condicoes: studyConditions(published.contagens),
    diferencas: null,
    ferramentas: null,
    avisos: sampleWarnings(published.contagens),
  };
}
