// One value for a round of any origin. Nothing else works out what kind of round it has.
import { dirname } from "node:path";
import type { RoundResults } from "../aggregate/results.ts";
import type { Study } from "../aggregate/study.ts";
import { InputError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { type Notice, noticesOf } from "../published/notices.ts";
import { OFFICIAL_ROUNDS, originOf, type RoundOrigin } from "../published/rounds.ts";
import type { HeldOutReport } from "../records/held_out.ts";
import { EVALUATOR_VERSIONS, type EvaluatorVersion, OUR_EVALUATOR } from "../records/verdict.ts";
import {
  type AnswerRow,
  answerRows,
  type CitationRow,
  citationRows,
  type ScoredAnswers,
} from "../aggregate/rows.ts";
import { listRounds, openRound, roundFile, type RoundFolder } from "./folder.ts";
import { assertFiguresIntact, readHeldOut } from "./intact.ts";
import { localParts } from "./local_source.ts";
import { officialParts, quotedParts } from "./published_source.ts";
import type { LoadRoundOptions, RoundParts } from "./round_parts.ts";
import { studyOf } from "./stored_results.ts";

export { type LoadRoundOptions, originOf, type RoundOrigin };

/** A round of any origin. Each part is read when it is asked for. */
export interface Round extends RoundFolder, RoundParts {
  /** Where its figures come from. */
  origin: RoundOrigin;
  /** bncc.dev's errata and warnings, to be shown with the round's figures. */
  notices: Notice[];
  /** Its published held-out result, if it has one. */
  readonly heldOut?: HeldOutReport;
  /** A row for each answer. Its texts are `null` where the raw answers cannot be obtained. */
  rows(evaluator?: EvaluatorVersion): Promise<AnswerRow[]>;
  /** A row for each code that a model listed. */
  citations(evaluator?: EvaluatorVersion): Promise<CitationRow[]>;
}

/**
 * Loads a round: one of your own, or one of bncc.dev's, whose names work from any folder.
 *
 * @throws {InputError} If there is no such round, or it was scored with another bank.
 * @throws {CheckError} If it is sealed, and a file has changed since.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { buildLeaderboard, loadRound } from "bncc-benchmark";
 *
 * const round = await loadRound("oficial-seca-2026-08");
 * expect(round.origin).toBe("official");
 * expect(buildLeaderboard(round.results("2")).modelos[0]?.nota).toBeCloseTo(86.4, 1);
 * ```
 */
export async function loadRound(
  round: string | RoundFolder,
  options: LoadRoundOptions = {},
): Promise<Round> {
  const place = typeof round === "string" ? openRound(round, options.results) : round;
  const loaded = readRound(place, options);
  if (options.bank !== undefined) await loaded.bank();
  return loaded;
}

/** The round itself if it is loaded already, unless it must be held to another bank. */
export async function ensureLoaded(round: RoundFolder, options: LoadRoundOptions): Promise<Round> {
  const isLoaded = "origin" in round && options.bank === undefined;
  return isLoaded ? round as Round : await loadRound(round, options);
}

/** Refuses a name that is neither a folder nor one of bncc.dev's rounds. */
export function assertRoundExists(round: RoundFolder): void {
  if (exists(round.folder) || originOf(round) !== "local") return;
  const own = listRounds(dirname(round.folder)).map(({ name }) => name);
  const known = [...new Set([...own, ...OFFICIAL_ROUNDS])].sort().join(", ");
  throw new InputError(`${round.folder}: no such round. There are: ${known}`);
}

/** All of a round's answers at once, with its key and bank. */
export async function gatherAnswers(
  round: Pick<Round, "answers" | "key" | "bank">,
  evaluator?: EvaluatorVersion,
): Promise<ScoredAnswers | undefined> {
  const stream = await round.answers(evaluator);
  if (!stream) return undefined;
  const [key, bank] = [await round.key(), await round.bank()];
  const pairs = [...stream];
  const answers = pairs.map(({ answer }) => answer);
  return { key, bank, answers, verdicts: pairs.map(({ verdict }) => verdict) };
}

/**
 * The evaluator under which to compare some rounds: the latest that a local one has, since
 * bncc.dev's rounds can be had under any.
 */
export function sharedEvaluator(rounds: readonly Round[]): EvaluatorVersion {
  const local = rounds.filter(({ origin }) => origin === "local");
  const own = (local.length > 0 ? local : rounds).map(({ ownEvaluator }) => ownEvaluator);
  return EVALUATOR_VERSIONS.findLast((version) => own.includes(version)) ?? OUR_EVALUATOR;
}

const PARTS: Record<RoundOrigin, (round: RoundFolder, options: LoadRoundOptions) => RoundParts> = {
  local: localParts,
  official: officialParts,
  quoted: quotedParts,
};

function readRound({ name, folder }: RoundFolder, options: LoadRoundOptions = {}): Round {
  const round = { name, folder };
  assertRoundExists(round);
  assertFiguresIntact(round);
  const origin = originOf(round);
  const parts = PARTS[origin](round, options);
  return {
    ...round,
    origin,
    notices: origin === "local" ? [] : noticesOf(name),
    ...parts,
    rows: async (evaluator) =>
      answerRows(await parts.resultsUnder(evaluator), await gatherAnswers(parts, evaluator)),
    citations: async (evaluator) =>
      citationRows(await parts.resultsUnder(evaluator), await gatherAnswers(parts, evaluator)),
    get heldOut(): HeldOutReport | undefined {
      return readHeldOut(round);
    },
  };
}

/** Every `held-out.json` under a folder of rounds, by the round's name. */
export function listHeldOutReports(results?: string): HeldOutReport[] {
  return listRounds(results).filter((round) => exists(roundFile(round, "heldOut")))
    .flatMap((round) => readRound(round).heldOut ?? []);
}

/** A round's stored verdicts: {@linkcode Round.results}, with no need to wait. */
export function readRoundResults(round: RoundFolder, evaluator?: EvaluatorVersion): RoundResults {
  return readRound(round).results(evaluator);
}

/**
 * The study of a scored round, from its own verdicts and raw answers, even if it has one mode.
 *
 * @throws {InputError} If the round has no verdicts, or has another evaluator's.
 * @throws {CheckError} If the raw answers have changed since they were scored.
 */
export function roundStudy(round: RoundFolder, evaluator?: EvaluatorVersion): Study {
  return studyOf(round, readRoundResults(round, evaluator));
}
