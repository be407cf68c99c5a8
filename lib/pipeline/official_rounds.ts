// bncc.dev's official rounds, scored here from their raw answers.
import { basename } from "node:path";
import { extractJudgeTallies } from "../aggregate/judge_tallies.ts";
import { countOutcomes, firstCountDifference } from "../aggregate/counts.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { describeDifference } from "../base/difference.ts";
import { CheckError } from "../base/errors.ts";
import { readJson } from "../base/json.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { loadBank } from "../items/load_bank.ts";
import { AggregatesSchema } from "../records/aggregates.ts";
import type { Bank } from "../records/bank.ts";
import { type PublishedFigures, PublishedLeaderboardSchema } from "../records/published.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import type { EvaluatorVersion, Verdict } from "../records/verdict.ts";
import { readRawAnswers } from "../rounds/raw_answers.ts";
import { isRawAnswerFile } from "../rounds/round.ts";
import { UsageMeter } from "../rounds/usage.ts";
import { readTrail } from "../rounds/verdicts.ts";
import { scoreAnswers } from "../score/score_answers.ts";
import { loadPinnedKey } from "../sources/load_key.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { findLocal, obtain } from "../sources/obtain.ts";
import { type OfficialRoundName, pinNamed, roundPins } from "../sources/pins.ts";
import { namesOf } from "./committed_results.ts";

/** The raw answers of a round, with what is needed to read them. */
export interface RawMaterial {
  key: AnswerKey;
  bank: Bank;
  answers: RawAnswer[];
  /** Evaluator 3's, in the order of `answers`. */
  verdicts: Verdict[];
}

/** An official round under both evaluators, beside what bncc.dev published. */
export interface OfficialRound {
  name: OfficialRoundName;
  published: PublishedFigures;
  results: Record<EvaluatorVersion, RoundResults>;
  /** Absent when the round comes from the committed results, with no raw answer rechecked. */
  raw?: RawMaterial;
}

export interface ScoredOfficialRound extends OfficialRound {
  raw: RawMaterial;
  /** Evaluator 2's results before any ruling, as they are committed. */
  unjudged: RoundResults;
}

/**
 * Obtains an official round's raw answers and scores them. Evaluator 2's pending cases are settled
 * by the judge's trail if it is at hand, else by the judge's published totals.
 *
 * @throws {CheckError} If a published count does not follow from the raw answers.
 * @throws {UnavailableError} If the data cannot be obtained.
 */
export async function scoreOfficialRound(
  name: OfficialRoundName,
  options: SourceOptions = {},
): Promise<ScoredOfficialRound> {
  const pins = roundPins(name);
  const obtainAll = (test: (file: string) => boolean): Promise<string[]> =>
    Array.fromAsync(pins.filter(({ path }) => test(basename(path))), (pin) => obtain(pin, options));
  const answers = readRawAnswers(await obtainAll(isRawAnswerFile));
  const [leaderboardPath = ""] = await obtainAll((file) => file.startsWith("leaderboard-"));
  const aggregatesPath = await obtain(pinNamed(pins, "agregados.json"), options);
  const key = await loadPinnedKey(options);
  const bank = await loadBank("v1", key, options);

  const counts = readJson(AggregatesSchema, aggregatesPath).por_modelo;
  const beforeRulings = scoreAnswers(answers, { key, bank, evaluator: "2" });
  const judgeTallies = extractJudgeTallies(beforeRulings, counts, aggregatesPath);
  const published = restate(leaderboardPath, judgeTallies);
  const meter = new UsageMeter();
  for (const answer of answers) meter.add(answer);
  const common = {
    round: name,
    bankVersion: bank.versao,
    keyVersion: key.version,
    usage: meter.totals(),
    names: namesOf(published),
  };
  const unjudged: RoundResults = {
    ...common,
    evaluator: "2",
    outcomes: beforeRulings,
    judgeTallies,
  };
  const verdicts = scoreAnswers(answers, { key, bank, evaluator: "3" });
  const results: OfficialRound["results"] = {
    2: unjudged,
    3: { ...common, evaluator: "3", outcomes: verdicts },
  };

  const trailPath = findLocal(pinNamed(pins, "juiz.jsonl"), options);
  if (trailPath) {
    // Trail and answers are both pinned, so a ruling needs only its key, however it quotes the text.
    const trail = readTrail(trailPath).map(({ trecho: _, ...line }) => line);
    const outcomes = scoreAnswers(answers, { key, bank, evaluator: "2", trail });
    const difference = firstCountDifference(counts, countOutcomes(outcomes));
    if (difference) throw new CheckError(`${aggregatesPath}: ${describeDifference(difference)}`);
    results[2] = { ...common, evaluator: "2", outcomes };
  }
  return { name, published, results, unjudged, raw: { key, bank, answers, verdicts } };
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
