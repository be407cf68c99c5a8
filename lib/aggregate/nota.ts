// The scores that are sums of rates: the Nota, its net form, and the invention rate.
import type { Outcome } from "../records/outcome.ts";
import { addScaled } from "../stats/bootstrap.ts";
import { type Interval, percentileInterval } from "../stats/intervals.ts";
import { mean, sum } from "../stats/summary.ts";
import { type QuestionGroup, type RateName, RATES } from "../tasks/all.ts";
import {
  abstainedAttempts,
  attempts,
  correctAttempts,
  DIMENSIONS,
  type GroupMeasure,
  INVENTION_RATES,
  isValid,
  type Measure,
  NOTA_RATES,
  type NotaRate,
  wrongAttempts,
} from "./measures.ts";
import type { ItemSample, RateEstimate } from "./sample.ts";

/** One entrant's outcomes, by the group of their question. */
export type GroupedOutcomes = ReadonlyMap<QuestionGroup, readonly Outcome[]>;

/** `base` plus a weighted sum of ratios. */
export interface Score {
  base: number;
  terms: readonly { measure: GroupMeasure; weight: number }[];
  /** The least and the most that it can be. */
  range: Interval;
}

/** A score whose terms are rates of the leaderboard. */
export interface RateScore extends Score {
  terms: readonly { name: RateName; measure: GroupMeasure; weight: number }[];
}

/** A score's value, and its value in each bootstrap replicate. */
interface Resampled {
  value: number;
  replicates: Float64Array;
}

const POINTS_PER_DIMENSION = 100 / DIMENSIONS.length;
const signOf = (name: NotaRate): number => name === "invencao_pura" ? -1 : 1;

export const NOTA: RateScore = {
  base: POINTS_PER_DIMENSION,
  terms: NOTA_RATES.map((name) => ({
    name,
    measure: RATES[name],
    weight: signOf(name) * POINTS_PER_DIMENSION,
  })),
  range: [0, 100],
};

/** Correct minus wrong, so that silence is worth 0 (Kalai et al., 2025). */
export const NET_NOTA: Score = {
  base: 0,
  terms: DIMENSIONS.map((group) => ({
    measure: {
      group,
      hits: (outcome) => correctAttempts(outcome) - wrongAttempts(outcome),
      trials: attempts,
    },
    weight: POINTS_PER_DIMENSION,
  })),
  range: [-100, 100],
};

export const INVENTION: RateScore = {
  base: 0,
  terms: INVENTION_RATES.map((name) => ({
    name,
    measure: RATES[name],
    weight: 1 / INVENTION_RATES.length,
  })),
  range: [0, 1],
};

/** 100 × the mean of the five rates, with `invencao_pura` as one minus itself. */
export function notaOf(rateOf: (name: NotaRate) => number): number {
  return 100 * mean(NOTA_RATES.map((name) => signOf(name) < 0 ? 1 - rateOf(name) : rateOf(name)));
}

/** The Nota of outcomes with no pending case. */
export function pointNota(sample: ItemSample, grouped: GroupedOutcomes): number {
  return notaOf((name) => ratio(sample, grouped, RATES[name]));
}

/** A score of outcomes with no pending case. A term with nothing to count is 0. */
export function resample(sample: ItemSample, grouped: GroupedOutcomes, score: Score): Resampled {
  let value = score.base;
  let replicates: Float64Array | undefined;
  for (const { measure, weight } of score.terms) {
    const counts = sample.count(grouped.get(measure.group) ?? [], measure);
    const ratios = sample.bootstrap.ratios(counts);
    replicates ??= new Float64Array(ratios.length).fill(score.base);
    addScaled(replicates, ratios, weight);
    value += weight * (sum(counts.hits) / sum(counts.trials) || 0);
  }
  return { value, replicates: replicates ?? new Float64Array() };
}

/** The Nota if each invalid answer had been a wrong one, and each invalid list five wrong codes. */
export function notaWithInvalidAsWrong(sample: ItemSample, grouped: GroupedOutcomes): number {
  return notaOf((name) => {
    const measure = RATES[name];
    const outcomes = grouped.get(measure.group) ?? [];
    const { hits, trials } = sample.count(outcomes, measure);
    const lost = sum(outcomes.filter((outcome) => !isValid(outcome)).map(attempts));
    return (sum(hits) + (signOf(name) < 0 ? lost : 0)) / (sum(trials) + lost) || 0;
  });
}

/** The shares of correct, wrong and abstained attempts, each a mean over the five dimensions. */
export function attemptShares(
  sample: ItemSample,
  grouped: GroupedOutcomes,
): { acertos: number; erros: number; abstencoes: number } {
  const share = (hits: Measure["hits"]): number =>
    mean(DIMENSIONS.map((group) => ratio(sample, grouped, { group, hits, trials: attempts })));
  return {
    acertos: share(correctAttempts),
    erros: share(wrongAttempts),
    abstencoes: share(abstainedAttempts),
  };
}

/**
 * The bootstrap's interval, widened for the rates that show it no variance: their Wilson margins
 * are added in quadrature (the MOVER method of Zou and Donner, 2008).
 *
 * @param scale How far the score moves for each unit of `like`, whose rates give the margins.
 */
export function scoreInterval(
  { value, replicates }: Resampled,
  estimates: Readonly<Partial<Record<RateName, RateEstimate>>>,
  like: RateScore,
  scale = 1,
): Interval {
  const [low, high] = percentileInterval(replicates);
  const below = [Math.max(0, value - low)];
  const above = [Math.max(0, high - value)];
  for (const { name, weight } of like.terms) {
    const estimate = estimates[name];
    if (estimate?.kind !== "measured" || !estimate.isCollapsed) continue;
    for (const end of estimate.interval) {
      const shift = scale * weight * (end - estimate.rate);
      (shift < 0 ? below : above).push(shift);
    }
  }
  const [least, most] = like.range;
  return [
    Math.max(most - scale * (most - least), value - Math.hypot(...below)),
    Math.min(most, value + Math.hypot(...above)),
  ];
}

function ratio(sample: ItemSample, grouped: GroupedOutcomes, measure: GroupMeasure): number {
  const { hits, trials } = sample.count(grouped.get(measure.group) ?? [], measure);
  return sum(hits) / sum(trials) || 0;
}
