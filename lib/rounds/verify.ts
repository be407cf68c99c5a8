import { countOutcomes, firstCountDifference } from "../aggregate/counts.ts";
import { extractJudgeTallies } from "../aggregate/judge_tallies.ts";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { type RoundResults } from "../aggregate/results.ts";
import { describeDifference, firstDifference } from "../base/difference.ts";
import { BenchmarkError, CheckError, UnavailableError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { counted } from "../base/text.ts";
import { type AnswerKey, keyOfBank } from "../curriculum/answer_key.ts";
import { bankIdentity } from "../items/identity.ts";
import { assertMatchesCommitted } from "../published/committed.ts";
import { checkLaterRound } from "../published/later.ts";
import { assertMatchesPublished, scoreOfficialRound } from "../published/official.ts";
import {
  isLaterRound,
  matchesPins,
  type OfficialRoundName,
  originOf,
  type RoundOrigin,
} from "../published/rounds.ts";
import { AggregatesSchema } from "../records/aggregates.ts";
import type { Bank } from "../records/bank.ts";
import type { Outcome } from "../records/outcome.ts";
import { evaluatorName } from "../records/evaluator_name.ts";
import { createOutcomeKeeper } from "../records/outcome_keeper.ts";
import {
  DEFAULT_EVALUATOR,
  EVALUATOR_VERSIONS,
  type EvaluatorVersion,
  PUBLISHED_EVALUATOR,
  type Verdict,
  VerdictSchema,
} from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import { type PlacedAnswer, streamRawAnswers, UsageMeter } from "./raw_answers.ts";
import { listRawAnswerFiles, readManifest, roundFile, type RoundFolder } from "./folder.ts";
import { loadRoundBank, roundBankReference } from "./round_bank.ts";
import { assertSameFiles, assertSealIntact, hashRawAnswers, readSeal } from "./seal.ts";
import { describeForeignVerdicts, lastEvaluationSource, verdictSource } from "./verdicts.ts";
import { EVALUATORS } from "../score/evaluators.ts";
import { judgeCasesOf } from "../score/rulings.ts";
import { createScorer } from "../score/score_answers.ts";
import { loadAnswerKey } from "../sources/load_key.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { assertAsListed, readHeldOut } from "./intact.ts";
import { officialParts, quotedParts } from "./published_source.ts";
import {
  pairWithVerdicts,
  type PlacedPair,
  runFacts,
  trailUsed,
  withoutModels,
} from "./stored_results.ts";

/** `unchecked` is neither a pass nor a fault: something that the check needs is missing. */
export type Verification =
  | { status: "passed"; detail: string; results: RoundResults }
  | { status: "failed" | "unchecked"; detail: string };

/** What {@linkcode verifyRound} takes. */
export interface VerifyOptions extends SourceOptions {
  /** The bank's name or path. Default: the round's own. */
  bank?: string;
  /** Whose results an official round returns. All are checked. */
  evaluator?: EvaluatorVersion;
}

/**
 * Checks a round from its raw answers: verdicts, counts, figures and seal. Writes nothing. It reads
 * the files afresh, and the seal last, so that a fault is named by its line where it has one.
 */
export async function verifyRound(
  round: RoundFolder,
  options: VerifyOptions = {},
): Promise<Verification> {
  const checked = await attempt(() => CHECKS[originOf(round)](round, options));
  if (checked.status === "failed") return checked;
  // This needs no outside data, so it holds even where the rest could not be checked.
  return await attempt(() => {
    assertAsListed(round);
    readHeldOut(round);
    return checked;
  });
}

async function attempt(check: () => Verification | Promise<Verification>): Promise<Verification> {
  try {
    return await check();
  } catch (error) {
    if (!(error instanceof BenchmarkError)) throw error;
    const status = error instanceof UnavailableError ? "unchecked" : "failed";
    return { status, detail: error.message };
  }
}

type Check = (round: RoundFolder, options: VerifyOptions) => Verification | Promise<Verification>;

const CHECKS: Record<RoundOrigin, Check> = {
  local: verifyLocal,
  official: verifyOfficial,
  quoted: verifyQuoted,
};

function unchecked(detail: string): Verification {
  return { status: "unchecked", detail };
}

async function verifyQuoted(round: RoundFolder, options: VerifyOptions): Promise<Verification> {
  const { name } = round;
  if (!isLaterRound(name)) return unchecked("published counts, quoted with credit; see estudo");
  const parts = quotedParts(round, options);
  if (!parts.hasAnswers) {
    return unchecked("published figures, quoted with credit; dados --completo obtains the answers");
  }
  const detail = await checkLaterRound(name, options);
  return { status: "passed", detail, results: await parts.resultsUnder(options.evaluator) };
}

async function verifyOfficial(round: RoundFolder, options: VerifyOptions): Promise<Verification> {
  const { name } = round;
  const onIdleBank = options.onProgress ?? (() => {});
  if (options.bank) await officialParts(round, { ...options, onIdleBank }).bank();
  const scored = await scoreOfficialRound(name as OfficialRoundName, options);
  assertMatchesCommitted(scored, exists(round.folder) ? round.folder : undefined);
  const asPublished = scored.results[PUBLISHED_EVALUATOR];
  assertMatchesPublished(buildLeaderboard(asPublished), scored.published);
  const answers = counted(scored.raw.answers.length, "answer");
  const evaluators = new Intl.ListFormat("en").format(EVALUATOR_VERSIONS);
  const judge = asPublished.judgeTallies
    ? "judge's totals only, not its rulings"
    : "judge's rulings";
  return {
    status: "passed",
    detail: `${answers}, evaluators ${evaluators} as this project runs them, pinned; ${judge}`,
    results: scored.results[options.evaluator ?? DEFAULT_EVALUATOR],
  };
}

async function verifyLocal(round: RoundFolder, options: VerifyOptions): Promise<Verification> {
  const seal = readSeal(round);
  const aggregatesPath = roundFile(round, "aggregates");
  const hasAggregates = exists(aggregatesPath);
  const isScored = hasAggregates || exists(roundFile(round, "verdicts"));
  if (listRawAnswerFiles(round).length === 0 || !isScored) {
    if (seal) assertSealIntact(round, seal);
    return unchecked(isScored ? "it holds no raw answers" : "it holds no verdicts; run avaliar");
  }
  const source = verdictSource(round) ?? lastEvaluationSource(round);
  if (source?.isForeign) {
    if (seal) assertSealIntact(round, seal);
    return unchecked(describeForeignVerdicts(round, source));
  }
  if (!options.bank && !roundBankReference(round)) return unchecked("unknown bank; pass --itens");
  const key = keyOfBank(seal ?? {}, await loadAnswerKey(options));
  if (seal && seal.gabarito_sha256 !== key.digest) {
    return unchecked(`it was sealed under another answer key than ${key.version}`);
  }
  const bank = await loadRoundBank(round, key, { ...options, reference: options.bank });

  const rescored = rescoreRound(round, key, bank);
  let results = withoutModels(rescored.results, seal?.incompletos ?? []);
  if (hasAggregates && !rescored.lacksTrail) assertAggregates(round, results);
  else if (hasAggregates && results.evaluator === PUBLISHED_EVALUATOR) {
    const counts = readJson(AggregatesSchema, aggregatesPath).por_modelo;
    const judgeTallies = extractJudgeTallies(results.outcomes, counts, aggregatesPath);
    results = { ...results, judgeTallies };
  }
  if (seal) assertSealIntact(round, seal);
  const isPinned = !rescored.answersHashed && matchesPins(round);
  if (rescored.lacksTrail && !(isPinned && hasAggregates)) {
    return unchecked("its judge's rulings, juiz.jsonl, are missing; only the rest was checked");
  }

  const detail = [
    counted(rescored.results.outcomes.length, "answer"),
    evaluatorName(results.evaluator),
    rescored.verdictsChecked ? "verdicts" : "no stored verdicts",
    hasAggregates ? "aggregates" : "no aggregates yet",
    seal ? "sealed" : isPinned ? "pinned" : "not sealed",
  ].join(", ");
  const caveat = rescored.lacksTrail ? "; judge's totals only, not its rulings" : "";
  return { status: "passed", detail: detail + caveat, results };
}

function assertAggregates(round: RoundFolder, results: RoundResults): void {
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

interface Rescored {
  results: RoundResults;
  /** Whether the stored verdicts were there to compare, and had every ruling that they rest on. */
  verdictsChecked: boolean;
  /** A judge settled some cases, and its trail is not in the folder. */
  lacksTrail: boolean;
  /** Whether the round records hashes of the answers that it scored. */
  answersHashed: boolean;
}

/** Scores a round again, as it was scored. Fails on the first answer or verdict that disagrees. */
function rescoreRound(round: RoundFolder, key: AnswerKey, bank: Bank): Rescored {
  const manifest = readManifest(round);
  const evaluation = manifest.avaliacoes.at(-1);
  const hasVerdicts = exists(roundFile(round, "verdicts"));
  // Only bncc.dev's harness leaves aggregates with no word of their evaluator.
  const evaluator = verdictSource(round)?.version ?? evaluation?.avaliador_versao ??
    PUBLISHED_EVALUATOR;
  const trail = trailUsed(round, evaluation);
  // With no manifest to say, an evaluator that needs a judge is taken to have had one.
  const wasJudged = evaluation ? Boolean(evaluation.juiz) : EVALUATORS[evaluator].needsJudge;
  const isTrailMissing = wasJudged && !trail;
  let lacksTrail = false;
  const score = createScorer({ key, bank, evaluator, trail });
  const [keep, meter] = [createOutcomeKeeper(), new UsageMeter()];
  const outcomes: Outcome[] = [];

  const pairs: Iterable<PlacedAnswer & Partial<PlacedPair>> = hasVerdicts
    ? pairWithVerdicts(round)
    : streamRawAnswers(listRawAnswerFiles(round));
  for (const { answer, place, verdict: stored, verdictPlace } of pairs) {
    const verdict = score(answer, place);
    outcomes.push(keep(verdict));
    meter.add(answer);
    const lacksRuling = isTrailMissing && judgeCasesOf(verdict, answer).length > 0;
    lacksTrail ||= lacksRuling;
    const difference = stored && !lacksRuling && verdictDifference(stored, verdict);
    if (difference) {
      throw new CheckError(`${verdictPlace}: ${answerName(answer)}: ${difference} (${place})`);
    }
  }
  const hashes = evaluation?.brutos_sha256;
  if (hashes) assertSameFiles(round, hashes, hashRawAnswers(round), "the round was scored");

  return {
    results: {
      round: round.name,
      bankVersion: bank.versao,
      keyVersion: keyOfBank(bank, key).version,
      bankIdentity: bankIdentity(bank, key),
      evaluator,
      outcomes,
      usage: meter.totals(),
      ...runFacts(manifest),
    },
    verdictsChecked: hasVerdicts && !lacksTrail,
    lacksTrail,
    answersHashed: hashes !== undefined,
  };
}

const GRADED_FIELDS = VerdictSchema.keyof().options.filter((field) => field !== "resposta_fnv");

/** Fields that the format does not know are someone else's, and are not held against the line. */
function verdictDifference(stored: Verdict, computed: Verdict): string | undefined {
  for (const field of GRADED_FIELDS) {
    const difference = firstDifference(stored[field], computed[field], "computed", field);
    if (difference) return describeDifference(difference);
  }
  return undefined;
}
