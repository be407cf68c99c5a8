// bncc.dev's grounding study, and the checks that hold ours to it.
import { studyCounts } from "../aggregate/study_rates.ts";
import { modelsOf, type Study, studyFromCounts, type StudyWarning } from "../aggregate/study.ts";
import { CheckError } from "../base/errors.ts";
import type { Outcome } from "../records/outcome.ts";
import type { StudyCount } from "../records/study.ts";
import { MODES } from "../records/vocabulary.ts";
import { PUBLISHED_STUDY } from "./rounds.ts";
import { publishedCounts } from "./study_files.ts";

/** The study from the counts that bncc.dev published, which is the same on every machine. */
export function quotedStudy(): Study {
  return studyFromCounts(PUBLISHED_STUDY, publishedCounts());
}

/** The study from its raw answers, with their credit, and a warning if they miss the counts. */
export function creditedStudy(study: Study, outcomes: readonly Outcome[]): Study {
  const { avaliador_versao, contagens, credito } = publishedCounts();
  const isAsPublished = study.avaliador_versao === avaliador_versao;
  const warnings = isAsPublished ? divergence(contagens, studyCounts(outcomes)) : [];
  return { ...study, credito, avisos: [...warnings, ...study.avisos] };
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
