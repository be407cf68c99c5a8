import { basename, join } from "node:path";
import { countOutcomes, firstCountDifference } from "../aggregate/counts.ts";
import { extractJudgeTallies } from "../aggregate/judge_tallies.ts";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { describeDifference, firstDifference } from "../base/difference.ts";
import { BenchmarkError, CheckError, UnavailableError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { sha256OfFile } from "../base/hash.ts";
import { readJson } from "../base/json.ts";
import { counted } from "../base/text.ts";
import { AggregatesSchema } from "../records/aggregates.ts";
import { DEFAULT_EVALUATOR, type EvaluatorVersion } from "../records/verdict.ts";
import { readManifest } from "../rounds/manifest.ts";
import { isRawAnswerFile, listRawAnswerFiles, type Round, roundFile } from "../rounds/round.ts";
import { loadRoundBank, roundBankReference } from "../rounds/round_bank.ts";
import { assertSealIntact, readSeal } from "../rounds/seal.ts";
import { loadAnswerKey } from "../sources/load_key.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { type OfficialRoundName, PUBLISHED_ROUNDS, roundPins } from "../sources/pins.ts";
import { assertMatchesCommitted } from "./official_check.ts";
import { scoreOfficialRound } from "./official_rounds.ts";
import { assertMatchesPublished } from "./published_match.ts";
import { rescoreRound } from "./rescore_round.ts";
import { officialNameOf, withoutModels } from "./round_results.ts";

/** `unchecked` is neither a pass nor a fault: something that the check needs is missing. */
export type Verification =
  | { status: "passed"; detail: string; results: RoundResults }
  | { status: "failed" | "unchecked"; detail: string };

export interface VerifyOptions extends SourceOptions {
  /** The bank's name or path. Default: the round's own. */
  bank?: string;
  /** Whose results an official round returns. Both are checked. */
  evaluator?: EvaluatorVersion;
}

/** Checks a round from its raw answers: verdicts, counts, figures and seal. Writes nothing. */
export async function verifyRound(
  round: Round,
  options: VerifyOptions = {},
): Promise<Verification> {
  try {
    const official = officialNameOf(round);
    return await (official
      ? verifyOfficial(round, official, options)
      : verifyLocal(round, options));
  } catch (error) {
    if (!(error instanceof BenchmarkError)) throw error;
    const status = error instanceof UnavailableError ? "unchecked" : "failed";
    return { status, detail: error.message };
  }
}

async function verifyOfficial(
  round: Round,
  name: OfficialRoundName,
  options: VerifyOptions,
): Promise<Verification> {
  const scored = await scoreOfficialRound(name, options);
  assertMatchesCommitted(scored, exists(round.folder) ? round.folder : undefined);
  assertMatchesPublished(buildLeaderboard(scored.results[2]), scored.published);
  const judge = scored.results[2].judgeTallies ? "judge's totals only, no trail" : "judge's trail";
  return {
    status: "passed",
    detail: `${counted(scored.raw.answers.length, "answer")}, evaluators 2 and 3, pinned; ${judge}`,
    results: scored.results[options.evaluator ?? DEFAULT_EVALUATOR],
  };
}

async function verifyLocal(round: Round, options: VerifyOptions): Promise<Verification> {
  const unchecked = (detail: string): Verification => ({ status: "unchecked", detail });
  const seal = readSeal(round);
  const aggregatesPath = roundFile(round, "aggregates");
  const hasAggregates = exists(aggregatesPath);
  const isScored = hasAggregates || exists(roundFile(round, "verdicts"));
  if (listRawAnswerFiles(round).length === 0 || !isScored) {
    if (seal) assertSealIntact(round, seal);
    return unchecked(isScored ? "it holds no raw answers" : "it holds no verdicts; run avaliar");
  }
  if (!options.bank && !roundBankReference(round)) return unchecked("unknown bank; pass --itens");
  const key = await loadAnswerKey(options);
  if (seal && seal.gabarito_sha256 !== key.digest) {
    return unchecked(`it was sealed under another answer key than ${key.version}`);
  }
  const bank = await loadRoundBank(round, key, { ...options, reference: options.bank });

  const rescored = rescoreRound(round, key, bank);
  let results = withoutModels(rescored.results, seal?.incompletos ?? []);
  if (hasAggregates && !rescored.lacksTrail) assertAggregates(round, results);
  else if (hasAggregates && results.evaluator === "2") {
    const counts = readJson(AggregatesSchema, aggregatesPath).por_modelo;
    const judgeTallies = extractJudgeTallies(results.outcomes, counts, aggregatesPath);
    results = { ...results, judgeTallies };
  }
  if (seal) assertSealIntact(round, seal);
  const isPinned = !rescored.answersHashed && matchesPins(round);
  if (rescored.lacksTrail && !(isPinned && hasAggregates)) {
    return unchecked("its judge's trail, juiz.jsonl, is missing; only the rest was checked");
  }

  const detail = [
    counted(rescored.results.outcomes.length, "answer"),
    `evaluator ${results.evaluator}`,
    rescored.verdictsChecked ? "verdicts" : "no stored verdicts",
    hasAggregates ? "aggregates" : "no aggregates yet",
    seal ? "sealed" : isPinned ? "pinned" : "not sealed",
  ].join(", ");
  const caveat = rescored.lacksTrail ? "; judge's totals only, no trail" : "";
  return { status: "passed", detail: detail + caveat, results };
}

function assertAggregates(round: Round, results: RoundResults): void {
  const path = roundFile(round, "aggregates");
  const stored = readJson(AggregatesSchema, path);
  const versions = { itens_versao: results.bankVersion, dataset_versao: results.keyVersion };
  // A copy of a round under another name is the same round.
  const leaderboard = (): unknown => buildLeaderboard({ ...results, round: stored.rodada });
  const difference = firstCountDifference(stored.por_modelo, countOutcomes(results.outcomes)) ??
    firstDifference(stored, versions, "computed") ??
    // Later releases may add figures, so only the stored ones are looked at.
    (stored.placar && firstDifference(stored.placar, leaderboard(), "stored", "placar"));
  if (!difference) return;
  const scoredAt = readManifest(round).avaliacoes.at(-1)?.avaliado_em ?? "";
  const isStale = stored.gerado_em !== undefined && stored.gerado_em < scoredAt;
  const remedy = isStale ? ". It is older than the verdicts: run agregar" : "";
  throw new CheckError(`${path}: ${describeDifference(difference)}${remedy}`);
}

/**
 * A copy of a round of bncc.dev's records no hashes of its own, so its answers are held to their
 * pins. Returns whether all of its files are the pinned ones; aggregates may have been made anew.
 */
function matchesPins(round: Round): boolean {
  const name = PUBLISHED_ROUNDS.find((published) => published === round.name);
  if (!name) return false;
  const changed = roundPins(name).flatMap(({ path, sha256 }) => {
    const file = join(round.folder, basename(path));
    return sha256 && exists(file) && sha256OfFile(file) !== sha256 ? [file] : [];
  });
  const answers = changed.find((file) => isRawAnswerFile(basename(file)));
  if (answers) throw new CheckError(`${answers}: is not the file that bncc.dev published`);
  return changed.length === 0;
}
