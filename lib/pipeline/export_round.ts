// The files that can be made of a round.
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import type { RoundResults } from "../aggregate/results.ts";
import type { Study } from "../aggregate/study.ts";
import { InputError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import type { HeldOutReport } from "../records/held_out.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import type { Figure } from "../report/figures/figure.ts";
import { heldOutFigure } from "../report/figures/held_out.ts";
import { roundFigures } from "../report/figures/round_figures.ts";
import { studyFigure } from "../report/figures/study.ts";
import type { LanguageOptions } from "../report/labels.ts";
import {
  answersSheet,
  heldOutSheet,
  leaderboardSheet,
  slicesSheet,
  studySheet,
} from "../report/sheets.ts";
import { readRawAnswers } from "../rounds/raw_answers.ts";
import { listRawAnswerFiles, type Round } from "../rounds/round.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { PUBLISHED_STUDY } from "../sources/study_data.ts";
import { readHeldOut } from "./held_out_reports.ts";
import { loadOfficialRound } from "./official_check.ts";
import { officialNameOf, readRoundResults } from "./round_results.ts";
import { roundStudy } from "./study.ts";
import { publishedStudy } from "./study_published.ts";

export const EXPORT_FORMATS = ["json", "csv", "svg"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** A file that can be made of a round. */
export interface Export {
  /** The same in every round and language. */
  name: string;
  format: ExportFormat;
  contents(): string | Promise<string>;
}

/** What {@linkcode roundExports} takes. */
export interface ExportOptions extends SourceOptions, LanguageOptions {
  /** Default: all. */
  format?: ExportFormat;
  /** For a round that bncc.dev published: whose verdicts. */
  evaluator?: EvaluatorVersion;
}

/** One of the things that a round may hold, in each format. */
interface Subject {
  name: string;
  value: unknown;
  sheets: Record<string, Export["contents"]>;
  figures(): Promise<Figure[]>;
}

/**
 * The JSON, CSV and SVG files of a round, the main one of each format first. Writes nothing.
 *
 * @throws {InputError} If the round has no verdicts.
 * @throws {CheckError} If its raw answers have changed since they were scored.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { openRound, roundExports } from "bncc-benchmark";
 *
 * const [table] = await roundExports(openRound("oficial-seca-2026-08"), { format: "csv" });
 * expect(await table?.contents()).toContain(";GPT-5.6 Sol;OpenAI;");
 * ```
 */
export async function roundExports(round: Round, options: ExportOptions = {}): Promise<Export[]> {
  const exports: Export[] = [];
  const isWanted = (format: ExportFormat): boolean => (options.format ?? format) === format;
  for (const { name, value, sheets, figures } of await subjectsOf(round, options)) {
    exports.push({ name, format: "json", contents: () => `${JSON.stringify(value, null, 2)}\n` });
    for (const [name, contents] of Object.entries(sheets)) {
      exports.push({ name, format: "csv", contents });
    }
    for (const { name, svg } of isWanted("svg") ? await figures() : []) {
      exports.push({ name, format: "svg", contents: () => svg });
    }
  }
  return exports.filter(({ format }) => isWanted(format));
}

async function subjectsOf(round: Round, options: ExportOptions): Promise<Subject[]> {
  const holdsAnswers = listRawAnswerFiles(round).length > 0 || officialNameOf(round);
  if (!holdsAnswers && round.name === PUBLISHED_STUDY) {
    return [studySubject(await publishedStudy(options), options)];
  }
  if (!holdsAnswers && !exists(round.folder)) {
    throw new InputError(`${round.folder}: no such round`);
  }
  const report = readHeldOut(round);
  const heldOut = report ? [heldOutSubject(report, options)] : [];
  if (!holdsAnswers && report) return heldOut;

  const results = readRoundResults(round, options.evaluator);
  const modes = new Set(results.outcomes.map(({ modo }) => modo));
  const study = modes.size > 1 ? [studySubject(roundStudy(round), options)] : [];
  return [leaderboardSubject(round, results, options), ...study, ...heldOut];
}

function leaderboardSubject(round: Round, results: RoundResults, options: ExportOptions): Subject {
  const leaderboard = buildLeaderboard(results);
  return {
    name: "leaderboard",
    value: leaderboard,
    sheets: {
      leaderboard: () => leaderboardSheet(leaderboard),
      recortes: () => slicesSheet(leaderboard),
      julgados: async () => answersSheet(results.outcomes, await answersOf(round, options)),
    },
    figures: () => roundFigures(leaderboard, options),
  };
}

function studySubject(study: Study, options: LanguageOptions): Subject {
  return {
    name: "estudo",
    value: study,
    sheets: { estudo: () => studySheet(study) },
    figures: async () => [await studyFigure(study, options)],
  };
}

function heldOutSubject(report: HeldOutReport, options: LanguageOptions): Subject {
  return {
    name: "held-out",
    value: report,
    sheets: { "held-out": () => heldOutSheet(report) },
    figures: async () => [await heldOutFigure(report, options)],
  };
}

async function answersOf(round: Round, options: SourceOptions): Promise<RawAnswer[]> {
  const official = officialNameOf(round);
  if (!official) return readRawAnswers(listRawAnswerFiles(round));
  return (await loadOfficialRound(official, options)).raw?.answers ?? [];
}
