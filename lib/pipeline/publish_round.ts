import { buildLeaderboard, type Leaderboard } from "../aggregate/leaderboard.ts";
import { CheckError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import type { IncompleteModel, Seal } from "../records/seal.ts";
import { assertUnlocked } from "../rounds/answer_log.ts";
import { readManifest } from "../rounds/manifest.ts";
import { assertUnsealed, type Round, roundFile } from "../rounds/round.ts";
import { keepBankWithRound, loadRoundBank } from "../rounds/round_bank.ts";
import { writeSeal } from "../rounds/seal.ts";
import { loadAnswerKey } from "../sources/load_key.ts";
import { findIncompleteModels } from "./completeness.ts";
import { requireRawAnswers } from "./evaluate_round.ts";
import { withoutModels } from "./round_results.ts";
import { type VerifyOptions, verifyRound } from "./verify_round.ts";
import { writeAggregates } from "./write_aggregates.ts";

/**
 * Checks a round from its raw answers, aggregates its complete models, and seals it for good.
 *
 * @throws {CheckError} If the check does not pass, or no model is complete. Nothing is changed.
 */
export async function publishRound(
  round: Round,
  options: VerifyOptions = {},
): Promise<{ seal: Seal; leaderboard: Leaderboard }> {
  assertUnsealed(round);
  requireRawAnswers(round).forEach(assertUnlocked);
  if (!exists(roundFile(round, "verdicts"))) {
    throw new CheckError(`${round.name} was not sealed: it has no verdicts. Run avaliar first`);
  }
  const verification = await verifyRound(round, options);
  if (verification.status !== "passed") {
    throw new CheckError(`${round.name} was not sealed: ${verification.detail}`);
  }
  const key = await loadAnswerKey(options);
  const bank = await loadRoundBank(round, key, { ...options, reference: options.bank });
  const incomplete = findIncompleteModels(verification.results.outcomes, bank, readManifest(round));
  const results = withoutModels(verification.results, incomplete);
  if (results.outcomes.length === 0) {
    throw new CheckError(
      `${round.name} was not sealed, since no model is complete: ` +
        `${incomplete.map(describeIncomplete).join("; ")}. Resume with the same executar command`,
    );
  }
  if (results.judgeTallies) {
    throw new CheckError(`${round.name} was not sealed: its judge's trail is missing`);
  }
  if (options.bank) keepBankWithRound(round, options.bank);
  const leaderboard = buildLeaderboard(results);
  writeAggregates(round, results, leaderboard);
  const seal = writeSeal(round, { gabarito_sha256: key.digest, incompletos: incomplete });
  return { seal, leaderboard };
}

export function describeIncomplete({ id, modo, respostas, esperadas }: IncompleteModel): string {
  return `${id} (${modo}) has ${respostas} of ${esperadas} answers`;
}
