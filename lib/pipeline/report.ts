// Gathers what a round's report shows.
import { join } from "node:path";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { writeAtomically } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { type OfficialRound, type Reproduction, reproductionOf } from "../published/official.ts";
import { LATEST_OFFICIAL_ROUND } from "../published/rounds.ts";
import { publishedStudy } from "../published/study.ts";
import { DEFAULT_EVALUATOR, EVALUATOR_VERSIONS, PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import { roundFigures } from "../report/figures/round_figures.ts";
import { renderReport, type Report } from "../report/html/render.ts";
import type { LanguageOptions } from "../report/labels.ts";
import type { Round } from "../rounds/round.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { ensureLoaded, gatherAnswers, type LoadedRound } from "./load_round.ts";

/** What {@linkcode officialReport} takes. */
export interface ReportOptions extends SourceOptions, LanguageOptions {}

/** What {@linkcode roundReport} takes. */
export interface RoundReportOptions extends ReportOptions {
  /** `v1`, `v2` or a file. Default: the bank that the round was run on. */
  bank?: string;
}

/**
 * Any round's report, as one HTML file that works offline.
 *
 * @throws {InputError} If the round has no verdicts, or was scored with another bank.
 * @throws {CheckError} If its raw answers have changed since they were scored.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { loadRound, roundReport } from "bncc-benchmark";
 *
 * const html = await roundReport(await loadRound("estudo-fonte-2026-08"), { language: "en" });
 * expect(html).toContain("With and without a source");
 * ```
 */
export async function roundReport(round: Round, options: RoundReportOptions = {}): Promise<string> {
  const loaded = await ensureLoaded(round, {
    ...options,
    onIdleBank: options.onProgress ?? (() => {}),
  });
  const { name, heldOut } = loaded;
  const study = await loaded.study();
  const scores = loaded.hasAnswers || !(study || heldOut) ? await scoresOf(loaded) : {};
  return await renderReport({ round: name, ...scores, study, heldOut }, options.language ?? "pt");
}

/**
 * An official round's report, as one HTML file: this project's leaderboard, the published one, the
 * published grounding study and, if the round was loaded with its raw answers, every one of them.
 *
 * @throws {CheckError} If evaluator 2 does not give the published leaderboard.
 */
export async function officialReport(
  round: OfficialRound,
  options: ReportOptions = {},
): Promise<string> {
  return await reproductionReport(reproductionOf(round), options);
}

/** Writes each evaluator's leaderboard and figures and, for the latest round, the report. */
export async function writeReproduction(
  reproduction: Reproduction,
  folder: string,
  options: ReportOptions = {},
): Promise<void> {
  const { round, leaderboards } = reproduction;
  for (const evaluator of EVALUATOR_VERSIONS) {
    const place = join(folder, round.name, `avaliador-${evaluator}`);
    writeJson(join(place, "placar.json"), leaderboards[evaluator]);
    for (const { name, svg } of await roundFigures(leaderboards[evaluator], options)) {
      writeAtomically(join(place, `${name}.svg`), svg);
    }
  }
  if (round.name !== LATEST_OFFICIAL_ROUND) return;
  writeAtomically(join(folder, "relatorio.html"), await reproductionReport(reproduction, options));
}

async function reproductionReport(
  reproduction: Reproduction,
  options: ReportOptions,
): Promise<string> {
  const study = await publishedStudy(options);
  const report = { round: reproduction.round.name, ...reproducedScores(reproduction), study };
  return await renderReport(report, options.language ?? "pt");
}

type ReportedResults = Pick<Report, "leaderboard" | "answers" | "published">;

async function scoresOf(round: LoadedRound): Promise<ReportedResults> {
  if (round.reproduce) return reproducedScores(reproductionOf(await round.reproduce()));
  return { leaderboard: buildLeaderboard(round.results()), answers: await gatherAnswers(round) };
}

function reproducedScores({ round, leaderboards }: Reproduction): ReportedResults {
  const version = round.published.meta.versao;
  return {
    leaderboard: leaderboards[DEFAULT_EVALUATOR],
    answers: round.raw,
    published: { leaderboard: leaderboards[PUBLISHED_EVALUATOR], version },
  };
}
