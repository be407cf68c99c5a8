/**
 * Holm's adjusted p-values, in the order given.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { holm } from "bncc-benchmark";
 *
 * expect(holm([0.04, 0.01])).toEqual([0.04, 0.02]);
 * ```
 */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  let largest = 0;
  [...pValues.entries()].sort(([, a], [, b]) => a - b).forEach(([index, p], rank) => {
    largest = Math.max(largest, Math.min(1, p * (pValues.length - rank)));
    adjusted[index] = largest;
  });
  return adjusted;
}
