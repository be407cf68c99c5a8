// Gathers what a round's report shows.
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { InputError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { renderReport, type Report } from "../report/html/render.ts";
import type { LanguageOptions } from "../report/labels.ts";
import { readRawAnswers } from "../rounds/raw_answers.ts";
import { listRawAnswerFiles, type Round, roundFile } from "../rounds/round.ts";
import { loadRoundBank } from "../rounds/round_bank.ts";
import { readVerdicts } from "../rounds/verdicts.ts";
import { loadAnswerKey } from "../sources/load_key.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { PUBLISHED_STUDY } from "../sources/study_data.ts";
import { readHeldOut } from "./held_out_reports.ts";
import { loadOfficialRound } from "./official_check.ts";
import { type Reproduction, reproductionOf } from "./official_leaderboards.ts";
import type { OfficialRound } from "./official_rounds.ts";
import { officialNameOf, readRoundResults, UNKNOWN_VERSION } from "./round_results.ts";
import { roundStudy } from "./study.ts";
import { publishedStudy } from "./study_published.ts";

/** What {@linkcode officialReport} takes. */
export interface ReportOptions extends SourceOptions, LanguageOptions {}

/** What {@linkcode roundReport} takes. */
export interface RoundReportOptions extends ReportOptions {
  /** `v1`, `v2` or a file. Default: the bank that the round was run on. */
  bank?: string;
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

/** The same report, for a caller that has built the leaderboards already. */
export async function reproductionReport(
  reproduction: Reproduction,
  options: ReportOptions,
): Promise<string> {
  return await renderReport(
    await describeOfficial(reproduction, options),
    options.language ?? "pt",
  );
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
 * import { openRound, roundReport } from "bncc-benchmark";
 *
 * const html = await roundReport(openRound("estudo-fonte-2026-08"), { language: "en" });
 * expect(html).toContain("With and without a source");
 * ```
 */
export async function roundReport(round: Round, options: RoundReportOptions = {}): Promise<string> {
  const heldOut = readHeldOut(round);
  const report = await describeRound(round, options);
  return await renderReport({ ...report, heldOut }, options.language ?? "pt");
}

async function describeRound(round: Round, options: RoundReportOptions): Promise<Report> {
  const official = officialNameOf(round);
  if (official) {
    return await describeOfficial(
      reproductionOf(await loadOfficialRound(official, options)),
      options,
    );
  }
  if (listRawAnswerFiles(round).length === 0) {
    const { name } = round;
    if (name === PUBLISHED_STUDY) return { round: name, study: await publishedStudy(options) };
    if (exists(roundFile(round, "heldOut"))) return { round: name };
  }
  return await describeScored(round, options);
}

async function describeOfficial(
  { round, leaderboards }: Reproduction,
  options: SourceOptions,
): Promise<Report> {
  return {
    round: round.name,
    leaderboard: leaderboards[3],
    answers: round.raw,
    published: { leaderboard: leaderboards[2], version: round.published.meta.versao },
    study: await publishedStudy(options),
  };
}

async function describeScored(round: Round, options: RoundReportOptions): Promise<Report> {
  const results = readRoundResults(round);
  const key = await loadAnswerKey(options);
  const bank = await loadRoundBank(round, key, { ...options, reference: options.bank });
  // Banks share their item ids, so another one would put answers beside the wrong questions.
  if (results.bankVersion !== UNKNOWN_VERSION && results.bankVersion !== bank.versao) {
    throw new InputError(
      `${round.folder} was scored with bank ${results.bankVersion}, not ${bank.versao}. ` +
        `Check --itens, or score it again: avaliar --rodada ${round.name}`,
    );
  }
  const leaderboard = buildLeaderboard(results);
  const modes = new Set(leaderboard.modelos.flatMap((row) => row.linha_de_base ? [] : row.modo));
  const answers = readRawAnswers(listRawAnswerFiles(round));
  return {
    round: round.name,
    leaderboard,
    answers: { key, bank, answers, verdicts: readVerdicts(round) },
    study: modes.size > 1 ? roundStudy(round) : undefined,
  };
}
