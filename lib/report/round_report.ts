// Gathers what a round's report shows.
import { join } from "node:path";
import { hasEnoughAnswers } from "../aggregate/completeness.ts";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { writeAtomically } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { loadRegistry } from "../providers/registry.ts";
import { type OfficialRound, type Reproduction, reproductionOf } from "../published/official.ts";
import { LATEST_OFFICIAL_ROUND } from "../published/rounds.ts";
import { publishedStudy } from "../published/study.ts";
import {
  DEFAULT_EVALUATOR,
  EVALUATOR_VERSIONS,
  type EvaluatorVersion,
  OUR_EVALUATOR,
  PUBLISHED_EVALUATOR,
} from "../records/verdict.ts";
import { roundFigures } from "./figures/round_figures.ts";
import { renderReport, type Report } from "./html/render.ts";
import type { LanguageOptions } from "./labels.ts";
import { failedSkills, subjectRates } from "./to_fix.ts";
import type { RoundFolder } from "../rounds/folder.ts";
import { createScorer } from "../score/score_answers.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { ensureLoaded, type Round } from "../rounds/round.ts";
import { type PlaceOptions, placeRound } from "../rounds/beside.ts";

/** What {@linkcode officialReport} takes. */
export interface ReportOptions extends SourceOptions, LanguageOptions {
  /** Default: a local round's own, and `"3"` for an official one. */
  evaluator?: EvaluatorVersion;
}

/** What {@linkcode roundReport} takes. */
export interface RoundReportOptions extends ReportOptions, PlaceOptions {
  /** A bank's name or file. Default: the bank that the round was run on. */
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
export async function roundReport(
  round: RoundFolder,
  options: RoundReportOptions = {},
): Promise<string> {
  const loaded = await ensureLoaded(round, {
    ...options,
    onIdleBank: options.onProgress ?? (() => {}),
  });
  return await renderReport(await gatherReport(loaded, options), options.language ?? "pt");
}

/** What a round's report shows, in any language. */
export async function gatherReport(
  round: Round,
  options: RoundReportOptions,
): Promise<Report> {
  const { name, heldOut, quoted } = round;
  const study = await round.study(round.origin === "local" ? options.evaluator : undefined);
  const isScored = round.hasAnswers || !(study || heldOut || quoted);
  const scores = isScored ? await scoresOf(round, options) : {};
  return withNames({ round: name, ...scores, quoted, study, heldOut });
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
  const page = await reproductionReport(reproduction, { evaluator: OUR_EVALUATOR, ...options });
  writeAtomically(join(folder, "relatorio.html"), page);
}

async function reproductionReport(
  reproduction: Reproduction,
  options: ReportOptions,
): Promise<string> {
  const study = await publishedStudy({ ...options, evaluator: undefined });
  const scores = reproducedScores(reproduction, options);
  const report = withNames({ round: reproduction.round.name, ...scores, study });
  return await renderReport(report, options.language ?? "pt");
}

function withNames(report: Report): Report {
  const known = [...loadRegistry(), ...report.leaderboard?.modelos ?? []];
  // In bncc.dev's study, a model that was asked through its maker's own API has a suffix.
  const names = known.flatMap(({ id, nome = id }) => [[id, nome], [`${id}-direto`, nome]] as const);
  return { ...report, names: new Map(names) };
}

type Scores = Omit<Report, "round">;

/** With more rows than this, a round is a survey of models and not one team's to fix. */
const MOST_ROWS_TO_FIX = 4;

async function scoresOf(round: Round, options: RoundReportOptions): Promise<Scores> {
  const scores = round.reproduce
    ? reproducedScores(reproductionOf(await round.reproduce()), options)
    : await localScores(round, options);
  const placed = await placeRound(scores.results!, options, scores.leaderboard);
  if (!placed.beside) return scores;
  const own = scores.leaderboard!.modelos.map(({ id }) => id);
  const { results, leaderboard } = placed;
  return { ...scores, results, leaderboard, beside: { round: placed.beside, own } };
}

async function localScores(round: Round, { evaluator }: ReportOptions): Promise<Scores> {
  const results = await round.resultsUnder(evaluator);
  const leaderboard = buildLeaderboard(results);
  const pairs = await round.answers(evaluator);
  if (!pairs) return { results, leaderboard };
  const answers = { key: await round.key(), bank: await round.bank(), pairs };
  const toFix = leaderboard.modelos.filter(hasEnoughAnswers);
  if (toFix.length === 0 || leaderboard.modelos.length > MOST_ROWS_TO_FIX) {
    return { results, leaderboard, answers };
  }
  const rows = (await round.rows(evaluator))
    .filter((row) => toFix.some(({ id, modo }) => id === row.modelo && modo === row.modo));
  const skills = failedSkills(rows, await round.citations(evaluator), answers.key);
  return { results, leaderboard, answers, toFix: { rates: subjectRates(rows), skills } };
}

function reproducedScores(
  { round: { raw, results, published }, leaderboards }: Reproduction,
  { evaluator = DEFAULT_EVALUATOR }: ReportOptions,
): Scores {
  const score = raw && createScorer({ ...raw, evaluator });
  const isOurs = evaluator !== PUBLISHED_EVALUATOR;
  return {
    results: results[evaluator],
    leaderboard: leaderboards[evaluator],
    answers: raw && score &&
      { ...raw, pairs: raw.answers.map((answer) => ({ answer, verdict: score(answer) })) },
    published: isOurs
      ? { leaderboard: leaderboards[PUBLISHED_EVALUATOR], version: published.meta.versao }
      : undefined,
  };
}
