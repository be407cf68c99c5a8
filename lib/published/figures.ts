// The figures that bncc.dev published, and the checks that hold ours to them.
import { basename } from "node:path";
import { countOutcomes, extractJudgeTallies, firstCountDifference } from "../aggregate/counts.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { describeDifference, firstDifference } from "../base/difference.ts";
import { CheckError } from "../base/errors.ts";
import { readJson } from "../base/json.ts";
import { AggregatesSchema } from "../records/manifest.ts";
import {
  type PublishedFigures,
  PublishedFiguresSchema,
  PublishedLeaderboardSchema,
} from "../records/published.ts";
import { obtain, type SourceOptions } from "../sources/obtain.ts";
import { pinNamed } from "../sources/pins.ts";
import { shippedFile } from "./round_list.ts";
import { type OfficialRoundName, roundPins } from "./rounds.ts";

const FIGURES_FILE = "publicado.json";

/** bncc.dev's own figures for an official round. */
export function readPublishedFigures(name: OfficialRoundName): PublishedFigures {
  return readJson(PublishedFiguresSchema, shippedFile(name, FIGURES_FILE));
}

export function namesOf(published: Pick<PublishedFigures, "modelos">): RoundResults["names"] {
  return new Map(published.modelos.map((model) => [model.id, model]));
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
  const assertSame = (path: string, difference: ReturnType<typeof firstDifference>): void => {
    if (difference) throw new CheckError(`${path}: ${describeDifference(difference)}`);
  };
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
  if (!judgeTallies) assertSame(countsPath, firstCountDifference(counts, countOutcomes(outcomes)));
  const path = shippedFile(name, FIGURES_FILE);
  assertSame(path, firstDifference(readPublishedFigures(name), restated, "computed"));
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
  const all = assertMatchesPublished(ours, published);
  const tallied = countTalliedFigures(ours, published);
  if (tallied === 0) return `all ${all} figures match`;
  return `${all - tallied} of its ${all} figures are recomputed, and match; ${tallied} rest on ` +
    "its judge's totals, and only add up";
}

function countTalliedFigures(ours: Leaderboard, published: PublishedFigures): number {
  const marked = published.modelos.flatMap((model) =>
    ours.modelos.find(({ id }) => id === model.id)?.contagens_do_juiz
      .filter((field) => field in model) ?? []
  );
  if (marked.length === 0) return 0;
  return marked.length + published.modelos.length + countNumbers(published.recortes);
}

/** Returns how many figures were compared. */
function assertMatchesPublished(ours: Leaderboard, published: PublishedFigures): number {
  const { total_respostas, abstencoes_a } = published.meta;
  const theirs = {
    meta: { total_respostas, abstencoes_a },
    // Our costs are kept to a millionth of a dollar.
    modelos: published.modelos.map((model) => ({
      ...model,
      custo_usd: Math.round(model.custo_usd * 1e6) / 1e6,
    })),
    recortes: published.recortes,
  };
  const difference = firstDifference(theirs, ours, "stored");
  if (!difference) return countNumbers(theirs);
  throw new CheckError(`${ours.meta.rodada}: the published ${describeDifference(difference)}`);
}

function countNumbers(value: unknown): number {
  if (typeof value !== "object" || value === null) return Number(typeof value === "number");
  return Object.values(value).reduce((count: number, inner) => count + countNumbers(inner), 0);
}
