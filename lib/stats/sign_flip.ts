// Exact one-sided tests of paired differences, and their correction for being made together.
import { sum } from "./summary.ts";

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
  let [low, high] = [0, alarms];
  while (high - low > 1e-7) {
    const level = (low + high) / 2;
    const spent = others.map(({ attainable }) => attainable.find((p) => p <= level) ?? 0);
    if (level + sum(spent) <= alarms) low = level;
    else high = level;
  }
  return low;
}
