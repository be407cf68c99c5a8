// Where a round's files come from: all that differs between one's own round and one of bncc.dev's.
import { dirname } from "node:path";
import type { RoundResults } from "../aggregate/results.ts";
import { InputError } from "../base/errors.ts";
import { exists, listFolder } from "../base/files.ts";
import type { BankReference } from "../items/bank_file.ts";
import { isProjectResults, listedFiles, shippedFolder } from "../published/round_list.ts";
import { findPublishedRound, OFFICIAL_ROUNDS } from "../published/rounds.ts";
import type { QuotedRound } from "../published/counted.ts";
import type { PublishedFigures } from "../records/published.ts";
import type { IncompleteModel } from "../records/manifest.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import type { SourceOptions } from "../sources/obtain.ts";
import { isRawAnswerFile, listRounds, type RoundFolder } from "./folder.ts";
import type { Questions } from "./grading.ts";
import type { Scorer } from "./scorer.ts";

/** What `loadRound` takes. */
export interface LoadRoundOptions extends SourceOptions {
  /** The folder of rounds. Default: `resultados`, here or at the root of this checkout. */
  results?: string;
  /** The round's bank, by name, file or value. Default: its own. */
  bank?: BankReference;
}

/** What a round is made from. */
export interface RoundSource {
  /** What it is shown with when none is named. */
  evaluator: EvaluatorVersion;
  /** Its raw answers, if they are at hand and can be graded. */
  raw?: RawSource;
  /** Results that need no grading; with no `raw`, the only ones. Throws if it has neither. */
  known(evaluator: EvaluatorVersion): RoundResults | undefined;
  /** Whether it has results at all, which a lone held-out result or a quoted table has not. */
  hasResults: boolean;
  /** The models that count in no figure. */
  leftOut?: readonly IncompleteModel[];
  published?: PublishedFigures;
  quoted?: QuotedRound;
}

/** Raw answers, and the means to grade them. */
export interface RawSource extends Questions {
  files: readonly string[];
  scorer(evaluator: EvaluatorVersion): Scorer;
  /** Adds what the answers do not say, such as the models' names. */
  complete(results: RoundResults): RoundResults;
}

/**
 * - `local`: its answers are in its folder.
 * - `official`: bncc.dev's answers, pinned by hash, whose published figures are reproduced.
 * - `quoted`: bncc.dev's own figures, restated with credit, until its answers are obtained.
 */
export type RoundOrigin = "local" | "official" | "quoted";

/**
 * A round with a published round's name has that round's origin, unless it is a user's own copy of
 * the raw answers: a folder outside the project's, with none of the shipped files in it or listed.
 */
export function originOf({ name, folder }: RoundFolder): RoundOrigin {
  const kind = findPublishedRound(name)?.kind;
  if (kind === undefined || kind === "trial") return "local";
  if (isProjectResults(dirname(folder))) return kind;
  const shipped = listedFiles(shippedFolder(name)) ?? {};
  const files = listFolder(folder);
  const isShipped = "origem.json" in (listedFiles(folder) ?? {}) ||
    files.some((file) => file in shipped);
  return files.some(isRawAnswerFile) && !isShipped ? "local" : kind;
}

/** Refuses a name that is neither a folder nor one of bncc.dev's rounds. */
export function assertRoundExists(round: RoundFolder): void {
  if (exists(round.folder) || originOf(round) !== "local") return;
  const own = listRounds(dirname(round.folder)).map(({ name }) => name);
  const known = [...new Set([...own, ...OFFICIAL_ROUNDS])].sort().join(", ");
  throw new InputError(`${round.folder}: no such round. There are: ${known}`);
}
