// bncc.dev's official rounds, scored here from their raw answers and held to the published figures.
import { basename } from "node:path";
import { countOutcomes, firstCountDifference } from "../aggregate/counts.ts";
import { extractJudgeTallies } from "../aggregate/judge_tallies.ts";
import { buildLeaderboard, type Leaderboard } from "../aggregate/leaderboard.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { describeDifference, firstDifference } from "../base/difference.ts";
import { CheckError, InputError, UnavailableError } from "../base/errors.ts";
import { readJson } from "../base/json.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { loadBank } from "../items/bank_file.ts";
import { bankIdentity } from "../items/identity.ts";
import { AggregatesSchema } from "../records/aggregates.ts";
import type { Bank } from "../records/bank.ts";
import { type PublishedFigures, PublishedLeaderboardSchema } from "../records/published.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import {
  DEFAULT_EVALUATOR,
  type EvaluatorVersion,
  PUBLISHED_EVALUATOR,
  type Verdict,
} from "../records/verdict.ts";
import { isRawAnswerFile } from "../rounds/folder.ts";
import { readRawAnswers, UsageMeter } from "../rounds/raw_answers.ts";
import { readTrail } from "../rounds/verdicts.ts";
import { byEvaluator } from "../score/evaluators.ts";
import { scoreAnswers } from "../score/score_answers.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { findLocal, obtain } from "../sources/obtain.ts";
import { pinNamed } from "../sources/pins.ts";
import {
  assertMatchesCommitted,
  type Committed,
  namesOf,
  readCommittedResults,
  readPublishedFigures,
} from "./committed.ts";
import { OFFICIAL_ROUNDS, type OfficialRoundName, PUBLISHED_BANK, roundPins } from "./rounds.ts";

/** The raw answers of a round, with what is needed to read them. */
export interface RawMaterial {
  key: AnswerKey;
  bank: Bank;
  answers: RawAnswer[];
  /** Evaluator 3's, in the order of `answers`. */
  verdicts: Verdict[];
}

/** An official round under each evaluator, beside what bncc.dev published. */
export interface OfficialRound {
  name: OfficialRoundName;
  published: PublishedFigures;
  results: Record<EvaluatorVersion, RoundResults>;
  /** Absent when the round comes from the committed results, with no raw answer rechecked. */
  raw?: RawMaterial;
}

/**
 * An official round, scored from its raw answers and checked against the committed results. Where
 * the raw answers cannot be obtained, the committed results themselves, without `raw`.
 */
export async function loadOfficialRound(
  name: OfficialRoundName,
  options: SourceOptions = {},
): Promise<OfficialRound> {
  // Notebooks are not type-checked, so any name may arrive.
  if (!OFFICIAL_ROUNDS.includes(name)) {
    const known = OFFICIAL_ROUNDS.join(" or ");
    throw new InputError(`${name} is not ${known}. Load any other round with loadRound`);
  }
  try {
    const round = await scoreOfficialRound(name, options);
    assertMatchesCommitted(round);
    return round;
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    options.onProgress?.(`${name}: using the committed results. ${error.message}`);
    const results = byEvaluator((evaluator) => readCommittedResults(name, evaluator));
    return { name, published: readPublishedFigures(name), results };
  }
}

/** The paths of checked copies of those of a round's files whose name passes a test. */
export function obtainRoundFiles(
  name: OfficialRoundName,
  test: (file: string) => boolean,
  options: SourceOptions,
): Promise<string[]> {
  const pins = roundPins(name).filter(({ path }) => test(basename(path)));
  return Array.fromAsync(pins, (pin) => obtain(pin, options));
}

/**
 * Obtains an official round's raw answers and scores them. The published evaluator's pending cases
 * are settled by the judge's trail if it is at hand, else by the judge's published totals.
 *
 * @throws {CheckError} If a published count does not follow from the raw answers.
 * @throws {UnavailableError} If the data cannot be obtained.
 */
export async function scoreOfficialRound(
  name: OfficialRoundName,
  options: SourceOptions = {},
): Promise<Required<OfficialRound> & Committed> {
  const pins = roundPins(name);
  const answers = readRawAnswers(await obtainRoundFiles(name, isRawAnswerFile, options));
  const isLeaderboard = (file: string): boolean => file.startsWith("leaderboard-");
  const [leaderboardPath = ""] = await obtainRoundFiles(name, isLeaderboard, options);
  const aggregatesPath = await obtain(pinNamed(pins, "agregados.json"), options);
  const key = await loadPinnedKey(options);
  const bank = await loadBank(PUBLISHED_BANK, key, options);

  const verdicts = byEvaluator((evaluator) => scoreAnswers(answers, { key, bank, evaluator }));
  const counts = readJson(AggregatesSchema, aggregatesPath).por_modelo;
  const judgeTallies = extractJudgeTallies(verdicts[PUBLISHED_EVALUATOR], counts, aggregatesPath);
  const published = restate(leaderboardPath, judgeTallies);
  const meter = new UsageMeter();
  for (const answer of answers) meter.add(answer);
  const unjudged = byEvaluator((evaluator): RoundResults => ({
    round: name,
    bankVersion: bank.versao,
    keyVersion: key.version,
    bankIdentity: bankIdentity(bank, key),
    usage: meter.totals(),
    names: namesOf(published),
    evaluator,
    outcomes: verdicts[evaluator],
  }));

  let settled: Partial<RoundResults> = { judgeTallies };
  const trailPath = findLocal(pinNamed(pins, "juiz.jsonl"), options);
  if (trailPath) {
    // Trail and answers are both pinned, so a ruling needs only its key, however it quotes the text.
    const trail = readTrail(trailPath).map(({ trecho: _, ...line }) => line);
    const outcomes = scoreAnswers(answers, { key, bank, evaluator: PUBLISHED_EVALUATOR, trail });
    const difference = firstCountDifference(counts, countOutcomes(outcomes));
    if (difference) throw new CheckError(`${aggregatesPath}: ${describeDifference(difference)}`);
    settled = { outcomes };
  }
  const results = { ...unjudged };
  results[PUBLISHED_EVALUATOR] = { ...unjudged[PUBLISHED_EVALUATOR], ...settled };
  const raw = { key, bank, answers, verdicts: verdicts[DEFAULT_EVALUATOR] };
  return { name, published, results, unjudged, raw };
}

/** The figures of a published leaderboard, without the answers that it quotes. */
function restate(
  leaderboardPath: string,
  judgeTallies: NonNullable<RoundResults["judgeTallies"]>,
): PublishedFigures {
  const { meta, modelos, recortes } = readJson(PublishedLeaderboardSchema, leaderboardPath);
  const FiguresSchema = PublishedLeaderboardSchema.shape.modelos.element.strip();
  return {
    credito: `Figures published by bncc.dev in bncc-dev/bncc-benchmark ${meta.versao}, CC BY 4.0`,
    meta: PublishedLeaderboardSchema.shape.meta.strip().parse(meta),
    modelos: modelos.map((model) => FiguresSchema.parse(model)),
    recortes,
    juiz: Object.fromEntries(judgeTallies),
  };
}

/** An official round's leaderboard under each evaluator. */
export interface Reproduction {
  round: OfficialRound;
  leaderboards: Record<EvaluatorVersion, Leaderboard>;
  /** How many of bncc.dev's figures were compared with evaluator 2's. */
  figuresMatched: number;
}

/** @throws {CheckError} If evaluator 2 does not give the published leaderboard. */
export function reproductionOf(round: OfficialRound): Reproduction {
  const leaderboards = byEvaluator((evaluator) => buildLeaderboard(round.results[evaluator]));
  const figuresMatched = assertMatchesPublished(leaderboards[PUBLISHED_EVALUATOR], round.published);
  return { round, leaderboards, figuresMatched };
}

/**
 * Says how many of bncc.dev's figures are recomputed here, and how many only add up.
 *
 * @throws {CheckError} If any differs from ours.
 */
export function publishedMatchNote(ours: Leaderboard, published: PublishedFigures): string {
  const all = assertMatchesPublished(ours, published);
  const tallied = countTalliedFigures(ours, published);
  if (tallied === 0) return `all ${all} figures match`;
  return `${all - tallied} of its ${all} figures are recomputed, and match.\n` +
    `The other ${tallied} rest on its judge's totals, and only add up: the rates of right and ` +
    "invented texts, and the Notas, ranks and slices that follow from them";
}

function countTalliedFigures(ours: Leaderboard, published: PublishedFigures): number {
  const marked = published.modelos.flatMap((model) =>
    ours.modelos.find(({ id }) => id === model.id)?.contagens_do_juiz
      .filter((field) => field in model) ?? []
  );
  if (marked.length === 0) return 0;
  return marked.length + published.modelos.length + countNumbers(published.recortes);
}

/**
 * Holds an evaluator 2 leaderboard to the one that bncc.dev published: every model's rank, Nota,
 * rates and cost, and the slices by stage and module.
 *
 * @returns How many figures were compared.
 * @throws {CheckError} At the first that differs.
 */
export function assertMatchesPublished(ours: Leaderboard, published: PublishedFigures): number {
  const { total_respostas, abstencoes_a } = published.meta;
  const theirs = {
    meta: { total_respostas, abstencoes_a },
    // Our costs are kept to a millionth of a dollar.
    modelos: published.modelos.map((model) => ({
      ...model,
      custo_usd: Math.round(model.custo_usd * 1e6) / 1e6,
    })),
    recortes: published.recortes,
  };
  const difference = firstDifference(theirs, ours, "stored");
  if (!difference) return countNumbers(theirs);
  throw new CheckError(`${ours.meta.rodada}: the published ${describeDifference(difference)}`);
}

function countNumbers(value: unknown): number {
  if (typeof value !== "object" || value === null) return Number(typeof value === "number");
  return Object.values(value).reduce((count: number, inner) => count + countNumbers(inner), 0);
}
