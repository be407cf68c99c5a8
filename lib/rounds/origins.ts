// Results with what they rest on, so that a notebook can run with or without outside data, and say so.
import { isDeepStrictEqual } from "node:util";
import type { RoundResults } from "../aggregate/results.ts";
import type { Study } from "../aggregate/study.ts";
import { CheckError, InputError, UnavailableError } from "../base/errors.ts";
import { counted } from "../base/text.ts";
import type { OfficialRound } from "../published/official.ts";
import type { HeldOutReport } from "../records/held_out.ts";
import { PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import { Markdown, markdown } from "../report/markdown.ts";
import { roundFile, type RoundFolder } from "./folder.ts";
import { assertFiguresIntact, readHeldOut } from "./intact.ts";
import { assertRoundExists, readRoundResults } from "./round.ts";
import { type VerifyOptions, verifyRound } from "./verify.ts";

/** A round's results, and whether its raw answers were scored again to get them. */
export interface RecheckedRound {
  name: string;
  results: RoundResults;
  isRechecked: boolean;
}

/**
 * A scored round, checked from its raw answers. Where that cannot be done, as when the answer key
 * cannot be obtained, its stored verdicts.
 *
 * @throws {CheckError} If the raw answers give other results than those stored.
 */
export async function recheckRound(
  round: RoundFolder,
  options?: VerifyOptions,
): Promise<RecheckedRound> {
  assertRoundExists(round);
  const verification = await verifyRound(round, options);
  if (verification.status === "failed") throw new CheckError(verification.detail);
  const isRechecked = verification.status === "passed";
  const results = isRechecked ? verification.results : readRoundResults(round);
  return { name: round.name, results, isRechecked };
}

/** A round's `held-out.json`, and whether it was worked out again from the raw answers. */
export interface RecheckedHeldOut {
  report: HeldOutReport;
  isRechecked: boolean;
}

/**
 * A round's published held-out result, checked against `recompute` unless the data that it needs
 * cannot be obtained. Nothing but the published result is ever returned.
 *
 * @throws {InputError} If the round has published none.
 * @throws {CheckError} If the two differ.
 */
export async function recheckHeldOut(
  round: RoundFolder,
  recompute: () => Promise<HeldOutReport>,
): Promise<RecheckedHeldOut> {
  assertFiguresIntact(round);
  const [report, path] = [readHeldOut(round), roundFile(round, "heldOut")];
  if (!report) throw new InputError(`${path}: no such file. Run held-out pontuar`);
  try {
    if (isDeepStrictEqual(await recompute(), report)) return { report, isRechecked: true };
  } catch (error) {
    if (error instanceof UnavailableError) return { report, isRechecked: false };
    throw error;
  }
  // Showing the difference would be a second publication.
  throw new CheckError(`${path} is not what the vault's raw answers give`);
}

/** What {@linkcode originNote} can describe. */
export type ResultSource = OfficialRound | RecheckedRound | RecheckedHeldOut | Study;

/** A line for each source, in English: whether it came from raw answers or from stored results. */
export function originNote(...sources: ResultSource[]): Markdown {
  const lines = sources.map(describe)
    .map(([name, origin]) => markdown`> **${name}** ran from ${origin}.`);
  return new Markdown(lines.join("\n>\n"));
}

const NOT_RECHECKED = "the committed results: no raw answer was scored again";

function describe(source: ResultSource): [name: string, origin: string] {
  if ("origem" in source) {
    const counts = `${NOT_RECHECKED}. They are the counts that bncc.dev published`;
    return [source.rodada, source.origem === "respostas" ? "its raw answers" : counts];
  }
  if ("report" in source) {
    const both = "the raw answers to its public and private items, which give its held-out.json";
    return [source.report.rodada, source.isRechecked ? both : NOT_RECHECKED];
  }
  if ("isRechecked" in source) {
    return [source.name, source.isRechecked ? fromAnswers(source.results) : NOT_RECHECKED];
  }
  const { name, raw, results: { [PUBLISHED_EVALUATOR]: results } } = source;
  const judge = results.judgeTallies ? "published totals" : "rulings";
  const rescored = `${
    fromAnswers(results)
  }, with the judge's ${judge} for evaluator ${results.evaluator}`;
  return [name, raw ? rescored : NOT_RECHECKED];
}

function fromAnswers({ outcomes }: RoundResults): string {
  return `its ${counted(outcomes.length, "raw answer")}, scored again`;
}
