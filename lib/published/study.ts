// bncc.dev's grounding study.
import { studyCounts } from "../aggregate/study_rates.ts";
import {
  computeStudy,
  modelsOf,
  type Study,
  studyFromCounts,
  type StudyWarning,
} from "../aggregate/study.ts";
import { CheckError, InputError } from "../base/errors.ts";
import { loadBank } from "../items/bank_file.ts";
import type { StudyCount } from "../records/study.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import { MODES } from "../records/vocabulary.ts";
import { streamRawAnswers } from "../rounds/raw_answers.ts";
import { readTrail } from "../rounds/verdicts.ts";
import { createScorer } from "../score/score_answers.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { PUBLISHED_STUDY } from "./rounds.ts";
import { findStudyData, publishedCounts } from "./study_files.ts";

/** What {@linkcode publishedStudy} takes. */
export interface PublishedStudyOptions extends SourceOptions {
  /** Default: `"2"`, with the published judge's rulings. Any other needs the raw answers. */
  evaluator?: EvaluatorVersion;
}

/**
 * bncc.dev's grounding study: scored again from its raw answers if they have been obtained, else
 * from its published counts. `origem` says which.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { publishedStudy } from "bncc-benchmark";
 *
 * const { condicoes } = await publishedStudy();
 * expect(condicoes.map(({ modo }) => modo)).toEqual(["seco", "contexto", "grounded"]);
 * ```
 */
export async function publishedStudy(options: PublishedStudyOptions = {}): Promise<Study> {
  const published = publishedCounts();
  const { evaluator = published.avaliador_versao } = options;
  const isAsPublished = evaluator === published.avaliador_versao;
  const files = findStudyData(options);
  if (!files) {
    if (isAsPublished) return studyFromCounts(PUBLISHED_STUDY, published);
    throw new InputError(`Evaluator ${evaluator} needs the raw answers. Run: dados --completo`);
  }
  const key = await loadPinnedKey(options);
  const bank = await loadBank(published.itens_versao, key, options);
  const trail = isAsPublished ? files.trails.flatMap(readTrail) : undefined;
  const score = createScorer({ key, bank, evaluator, trail });
  const placed = [...streamRawAnswers(files.answers)];
  const outcomes = placed.map(({ answer, place }) => score(answer, place));
  const answers = placed.map(({ answer }) => answer);
  const study = computeStudy({ round: PUBLISHED_STUDY, outcomes, answers });
  if (isAsPublished) {
    study.avisos.unshift(...divergence(published.contagens, studyCounts(outcomes)));
  }
  return { ...study, credito: published.credito };
}

/** The files have no known hash, so agreement with the published counts is their only check. */
function divergence(
  published: readonly StudyCount[],
  found: readonly StudyCount[],
): StudyWarning[] {
  const textOf = ({ modelo, modo, tarefa, eventos, n }: StudyCount): string =>
    `${modelo}/${modo}/${tarefa} ${eventos}/${n}`;
  const recomputed = new Set(found.map(textOf));
  const differing = published.filter((count) => !recomputed.has(textOf(count)));
  if (differing.length === 0) return [];
  return [{
    tipo: "contagens_divergentes",
    modelos: modelsOf(differing),
    mensagem: `The raw answers do not give ${differing.length} of the ${published.length} ` +
      `published counts, such as ${differing.slice(0, 3).map(textOf).join(", ")}`,
  }];
}

/** The pooled rates that bncc.dev announced for its grounding study, in percent (CC BY 4.0). */
const ANNOUNCED = { seco: "31.9", contexto: "0.2", grounded: "2.3" };

/**
 * Holds a study to the three rates that bncc.dev announced for its own.
 *
 * @returns How many figures were compared.
 * @throws {CheckError} At the first that differs.
 */
export function assertStudyMatchesPublished({ rodada, condicoes }: Study): number {
  for (const mode of MODES) {
    const rate = condicoes.find(({ modo }) => modo === mode)?.taxa;
    const found = typeof rate === "number" ? `${(100 * rate).toFixed(1)}%` : "none";
    if (found === `${ANNOUNCED[mode]}%`) continue;
    throw new CheckError(
      `${rodada}: the published ${mode} rate is ${ANNOUNCED[mode]}%, not ${found}`,
    );
  }
  return MODES.length;
}
