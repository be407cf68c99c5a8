import type { Interval } from "./intervals.ts";
import { normalTail, Z_95 } from "./significance.ts";
import { variance } from "./summary.ts";

export const SIGNIFICANCE = 0.05;

/**
 * A two-sided test of a paired difference, and its 95% interval. Both rest on the spread of its
 * bootstrap replicates, so the interval leaves out 0 exactly when `p` is under 0.05.
 *
 * @param differing How many clusters differ between the two sides.
 * @param most The largest that the difference can be, either way.
 */
export function pairedTest(
  difference: number,
  replicates: Float64Array,
  { differing, most }: { differing: number; most: number },
): { p: number; interval: Interval } {
  const error = Math.sqrt(variance(replicates));
  // The bootstrap sees no noise in a few clusters that agree. But even if all the k that differ
  // favour one side, chance does that with probability 2 / 2^k.
  const leastP = Math.min(1, 2 ** (1 - differing));
  const isZero = Math.abs(difference) < 1e-9;
  const p = Math.max(leastP, isZero ? 1 : 2 * normalTail(Math.abs(difference) / error));
  const ends = [difference - Z_95 * error, difference + Z_95 * error];
  if (p >= SIGNIFICANCE) ends.push(0);
  return { p, interval: [Math.max(-most, Math.min(...ends)), Math.min(most, Math.max(...ends))] };
}
