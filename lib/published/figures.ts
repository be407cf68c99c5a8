// The figures that bncc.dev published, and the checks that hold ours to them.
import { basename } from "node:path";
import { countOutcomes, extractJudgeTallies, firstCountDifference } from "../aggregate/counts.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { modelsOf, type Study, studyFromCounts, type StudyWarning } from "../aggregate/study.ts";
import { studyCounts } from "../aggregate/study_rates.ts";
import { describeDifference, type Difference, firstDifference } from "../base/difference.ts";
import { CheckError } from "../base/errors.ts";
import { readJson } from "../base/json.ts";
import { AggregatesSchema } from "../records/manifest.ts";
import type { Outcome } from "../records/outcome.ts";
import {
  type PublishedCounts,
  PublishedCountsSchema,
  type PublishedFigures,
  PublishedFiguresSchema,
  PublishedLeaderboardSchema,
  type StudyCount,
} from "../records/published.ts";
import { type EvaluatorVersion, PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import { MODES } from "../records/vocabulary.ts";
import { obtain, type SourceOptions } from "../sources/obtain.ts";
import { pinNamed } from "../sources/pins.ts";
import { COUNTS_FILE, shippedFile } from "./round_list.ts";
import { type OfficialRoundName, PUBLISHED_STUDY, roundPins } from "./rounds.ts";

const FIGURES_FILE = "publicado.json";

/** bncc.dev's own figures for an official round. */
export function readPublishedFigures(name: OfficialRoundName): PublishedFigures {
  return readJson(PublishedFiguresSchema, shippedFile(name, FIGURES_FILE));
}

export function namesOf(figures?: Pick<PublishedFigures, "modelos">): RoundResults["names"] {
  return figures && new Map(figures.modelos.map((model) => [model.id, model]));
}

/** The published judge's totals, which settle evaluator 2's open cases where its rulings are absent. */
export function talliesOf(
  figures: PublishedFigures | undefined,
  evaluator: EvaluatorVersion,
): RoundResults["judgeTallies"] {
  return figures && evaluator === PUBLISHED_EVALUATOR
    ? new Map(Object.entries(figures.juiz))
    : undefined;
}

/**
 * Holds evaluator 2's results to the counts in bncc.dev's own `agregados.json`, and this project's
 * `publicado.json` to the files that it restates.
 *
 * @throws {CheckError} At the first value that differs.
 * @throws {UnavailableError} If bncc.dev's files cannot be obtained.
 */
export async function assertMatchesSources(
  name: OfficialRoundName,
  { outcomes, judgeTallies }: RoundResults,
  options: SourceOptions,
): Promise<void> {
  const pins = roundPins(name);
  const countsPath = await obtain(pinNamed(pins, "agregados.json"), options);
  const counts = readJson(AggregatesSchema, countsPath).por_modelo;
  const table = pins.find(({ path }) => basename(path).startsWith("leaderboard-"))!;
  const restated = {
    ...withoutAnswers(await obtain(table, options)),
    ...judgeTallies &&
      { juiz: Object.fromEntries(extractJudgeTallies(outcomes, counts, countsPath)) },
  };
  // With the judge's own rulings at hand, no count needs its published totals.
  if (!judgeTallies) {
    assertSame(`${countsPath}:`, firstCountDifference(counts, countOutcomes(outcomes)));
  }
  const path = shippedFile(name, FIGURES_FILE);
  assertSame(`${path}:`, firstDifference(readPublishedFigures(name), restated, "computed"));
}

/** The figures of a published leaderboard, without the answers that it quotes. */
function withoutAnswers(path: string): Pick<PublishedFigures, "meta" | "modelos" | "recortes"> {
  const { meta, modelos, recortes } = readJson(PublishedLeaderboardSchema, path);
  const { shape } = PublishedLeaderboardSchema;
  const FiguresSchema = shape.modelos.element.strip();
  return {
    meta: shape.meta.strip().parse(meta),
    modelos: modelos.map((model) => FiguresSchema.parse(model)),
    recortes,
  };
}

/**
 * Holds an evaluator 2 leaderboard to the one that bncc.dev published: every model's rank, Nota,
 * rates and cost, and the slices by stage and module. Says how many of those figures are recomputed,
 * and how many only add up.
 *
 * @throws {CheckError} At the first that differs.
 */
export function publishedMatchNote(ours: Leaderboard, published: PublishedFigures): string {
  const { meta: { total_respostas, abstencoes_a }, modelos, recortes } = published;
  const theirs = {
    meta: { total_respostas, abstencoes_a },
    // Our costs are kept to a millionth of a dollar.
    modelos: modelos.map((one) => ({ ...one, custo_usd: Math.round(one.custo_usd * 1e6) / 1e6 })),
    recortes,
  };
  assertSame(`${ours.meta.rodada}: the published`, firstDifference(theirs, ours, "stored"));
  const all = countNumbers(theirs);
  const rates = modelos.flatMap((model, rank) =>
    ours.modelos[rank]!.contagens_do_juiz.filter((field) => field in model)
  );
  if (rates.length === 0) return `all ${all} figures match`;
  // Each model's rank, and every slice, rest on those rates.
  const tallied = rates.length + modelos.length + countNumbers(recortes);
  return `${all - tallied} of its ${all} figures are recomputed, and match; ${tallied} rest on ` +
    "its judge's totals, and only add up";
}

function assertSame(place: string, difference?: Difference): void {
  if (difference) throw new CheckError(`${place} ${describeDifference(difference)}`);
}

function countNumbers(value: unknown): number {
  if (typeof value !== "object" || value === null) return Number(typeof value === "number");
  return Object.values(value).reduce((count: number, inner) => count + countNumbers(inner), 0);
}

/** The counts that bncc.dev published, which ship with the project. */
export function publishedCounts(): PublishedCounts {
  return readJson(PublishedCountsSchema, shippedFile(PUBLISHED_STUDY, COUNTS_FILE));
}

/** The study from the counts that bncc.dev published, which is the same on every machine. */
export function quotedStudy(): Study {
  return studyFromCounts(PUBLISHED_STUDY, publishedCounts());
}

/**
 * The study from its raw answers, with their credit. The files have no known hash, so their only
 * check is that they give the published counts, and a warning says if they do not.
 */
export function creditedStudy(study: Study, outcomes: readonly Outcome[]): Study {
  const { avaliador_versao, contagens, credito } = publishedCounts();
  if (study.avaliador_versao !== avaliador_versao) return { ...study, credito };
  const textOf = ({ modelo, modo, tarefa, eventos, n }: StudyCount): string =>
    `${modelo}/${modo}/${tarefa} ${eventos}/${n}`;
  const recomputed = new Set(studyCounts(outcomes).map(textOf));
  const differing = contagens.filter((count) => !recomputed.has(textOf(count)));
  if (differing.length === 0) return { ...study, credito };
  const warning: StudyWarning = {
    tipo: "contagens_divergentes",
    modelos: modelsOf(differing),
    mensagem: `The raw answers do not give ${differing.length} of the ${contagens.length} ` +
      `published counts, such as ${differing.slice(0, 3).map(textOf).join(", ")}`,
  };
  return { ...study, credito, avisos: [warning, ...study.avisos] };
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
