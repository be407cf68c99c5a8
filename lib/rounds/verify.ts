// Checks that what a round stored follows from its raw answers.
import { BenchmarkError, UnavailableError } from "../base/errors.ts";
import { counted } from "../base/text.ts";
import { assertMatchesSources, publishedMatchNote } from "../published/figures.ts";
import { checkQuotedRound } from "../published/quoted.ts";
import { isOfficialRound, isQuotedRound } from "../published/rounds.ts";
import { PUBLISHED_EVALUATOR } from "../records/verdict.ts";
import type { RoundFolder } from "./folder.ts";
import { assertAsListed, readHeldOut } from "./intact.ts";
import { loadRound, type Round } from "./round.ts";
import { assertSealIntact, readSeal } from "./seal.ts";
import { type LoadRoundOptions, originOf } from "./source.ts";
import { checkStoredScoring } from "./verify_stored.ts";

/** `unchecked` is neither a pass nor a fault: something that the check needs is missing. */
export interface Verification {
  status: "passed" | "failed" | "unchecked";
  /** What was checked, or what stood in the way. */
  detail: string;
}

/**
 * Checks a round's verdicts, counts, figures and seal. Writes nothing. The seal is read last, so
 * that a fault is named by its line where it has one.
 */
export async function verifyRound(
  round: RoundFolder,
  options: LoadRoundOptions = {},
): Promise<Verification> {
  const isLocal = originOf(round) === "local";
  const checked = await attempt(() => (isLocal ? checkStoredScoring : checkTheirs)(round, options));
  if (checked.status === "failed") return checked;
  // These need no outside data, so they hold even where the rest could not be checked.
  const intact = await attempt(() => {
    const seal = isLocal && readSeal(round);
    if (seal) assertSealIntact(round, seal);
    assertAsListed(round);
    readHeldOut(round);
    return "";
  });
  return intact.status === "failed" ? intact : checked;
}

async function attempt(check: () => string | Promise<string>): Promise<Verification> {
  try {
    return { status: "passed", detail: await check() };
  } catch (error) {
    if (!(error instanceof BenchmarkError)) throw error;
    const status = error instanceof UnavailableError ? "unchecked" : "failed";
    return { status, detail: error.message };
  }
}

async function checkTheirs(place: RoundFolder, options: LoadRoundOptions): Promise<string> {
  const { name } = place;
  if (!isOfficialRound(name) && !isQuotedRound(name)) {
    throw new UnavailableError("published counts, quoted with credit; see estudo");
  }
  const round = await loadRound(place, options);
  if (isQuotedRound(name)) {
    if (round.hasAnswers) return await checkQuotedRound(name, options);
    throw new UnavailableError(
      "published figures, quoted with credit; dados --completo obtains the answers",
    );
  }
  if (!round.hasAnswers) throw new UnavailableError("its raw answers could not be obtained");
  const answers = counted(round.results(PUBLISHED_EVALUATOR).outcomes.length, "answer");
  return `${answers}, pinned; ${await reproduce(round, options)}`;
}

/**
 * Holds an official round, under bncc.dev's evaluator, to all that bncc.dev published of it.
 *
 * @returns How many of its figures match, in words.
 * @throws {CheckError} At the first that differs.
 */
export async function reproduce(round: Round, options: LoadRoundOptions = {}): Promise<string> {
  const { name, published } = round;
  if (round.hasAnswers && isOfficialRound(name)) {
    await assertMatchesSources(name, round.results(PUBLISHED_EVALUATOR), options);
  }
  return publishedMatchNote(round.leaderboard(PUBLISHED_EVALUATOR), published!);
}
