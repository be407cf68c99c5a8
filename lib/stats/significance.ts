// Tests of paired differences, and their corrections for being made together.
import type { ClusterCounts, Interval } from "./intervals.ts";
import { sum, variance } from "./summary.ts";

/** The standard normal's 97.5th percentile: the multiplier of a two-sided 95% interval. */
export const Z_95 = 1.959963984540054;

/** P(Z > z) for a standard normal Z, accurate in relative terms far into the tail. */
export function normalTail(z: number): number {
  if (z < 0) return 1 - normalTail(-z);
  if (z === Infinity) return 0;
  const density = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
  if (z > 3) {
    // Laplace's continued fraction, where the series below would lose its digits to cancellation.
    let fraction = z;
    for (let depth = 100; depth > 0; depth--) fraction = z + depth / fraction;
    return density / fraction;
  }
  let series = 0;
  for (let term = z, odd = 3; series + term > series; term *= z * z / odd, odd += 2) series += term;
  return 0.5 - density * series;
}

/**
 * McNemar's exact two-sided p-value, from the two counts of discordant pairs: how often a fair
 * coin splits their total at least as unevenly.
 */
export function mcnemarExact(oneWay: number, otherWay: number): number {
  const total = oneWay + otherWay;
  // In logarithms, because 2^-total underflows from 1,075 pairs on.
  let logTerm = -total * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(oneWay, otherWay); count++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((total - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}

/**
 * Holm's adjusted p-values, in the order given.
 *
 * @param weights Each test's share of the error rate, chosen before any result. Default: equal.
 */
export function holm(
  pValues: readonly number[],
  weights: readonly number[] = pValues.map(() => 1),
): number[] {
  const adjusted = [...pValues];
  const weighed = pValues.map((p, index) => ({ index, p: p / weights[index]! }));
  let [largest, left] = [0, sum(weights)];
  for (const { index, p } of weighed.sort((a, b) => a.p - b.p)) {
    adjusted[index] = largest = Math.max(largest, Math.min(1, p * left));
    left -= weights[index]!;
  }
  return adjusted;
}

export const SIGNIFICANCE = 0.05;

/**
 * A two-sided test of a paired difference, and its 95% interval. Both rest on the spread of its
 * bootstrap replicates, so the interval leaves out 0 exactly when `p` is under 0.05.
 *
 * @param sides The two sides' counts, for each ratio in the difference.
 * @param most The largest that the difference can be, either way.
 */
export function pairedTest(
  difference: number,
  replicates: Float64Array,
  sides: readonly (readonly [ClusterCounts, ClusterCounts])[],
  most: number,
): { ic95: Interval; p: number } {
  const differing =
    sides.flatMap(([a, b]) =>
      Array.from(a.hits).filter((hits, at) => hits !== b.hits[at] || a.trials[at] !== b.trials[at])
    ).length;
  const error = Math.sqrt(variance(replicates));
  // The bootstrap sees no noise in a few clusters that agree. But even if all the k that differ
  // favour one side, chance does that with probability 2 / 2^k.
  const leastP = Math.min(1, 2 ** (1 - differing));
  const isZero = Math.abs(difference) < 1e-9;
  const p = Math.max(leastP, isZero ? 1 : 2 * normalTail(Math.abs(difference) / error));
  const ends = [difference - Z_95 * error, difference + Z_95 * error];
  if (p >= SIGNIFICANCE) ends.push(0);
  return { ic95: [Math.max(-most, Math.min(...ends)), Math.min(most, Math.max(...ends))], p };
}

/** Differences are rounded to so many parts of the largest. That keeps the test exact, and quick. */
const STEPS = 24;

export interface SignFlipTest {
  p: number;
  /** Every p-value that the test could have given, the largest first. */
  attainable: Float64Array;
}

/** How often the differences would sum to as much, if a fair coin gave each its sign. */
export function signFlipTest(differences: readonly number[]): SignFlipTest {
  const largest = differences.reduce((most, one) => Math.max(most, Math.abs(one)), 1e-9);
  const sizes = differences.map((one) => Math.round(STEPS * Math.abs(one) / largest));
  // First the chance that the positive ones sum to each number, and then to at least that.
  const chances = new Float64Array(sum(sizes) + 1).fill(1, 0, 1);
  let reach = 0;
  for (const size of sizes.filter(Boolean)) {
    for (let at = reach += size; at >= 0; at--) {
      chances[at] = (chances[at]! + (at >= size ? chances[at - size]! : 0)) / 2;
    }
  }
  for (let at = reach - 1; at >= 0; at--) chances[at]! += chances[at + 1]!;
  const seen = sum(sizes.filter((_, at) => differences[at]! > 0));
  return { p: Math.min(1, chances[seen]!), attainable: chances };
}

/**
 * The largest p-value at which one test may reject, so that it and the others together raise a
 * false alarm at most `alarms` of the time. It is Bonferroni's bound, in which each other test counts
 * only for a p-value that it could have given (Westfall and Wolfinger, 1997).
 */
export function levelBeside(others: readonly SignFlipTest[], alarms: number): number {
  const usable = others.map(({ attainable }) =>
    attainable.subarray(attainable.findLastIndex((p) => p > alarms) + 1)
  );
  let [low, high] = [0, alarms];
  while (high - low > 1e-7) {
    const level = (low + high) / 2;
    const spent = usable.map((own) => own.find((p) => p <= level) ?? 0);
    if (level + sum(spent) <= alarms) low = level;
    else high = level;
  }
  return low;
}
