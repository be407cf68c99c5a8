// P-values: the normal tail, McNemar's test and Holm's correction.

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
  let sum = 0;
  for (let term = z, odd = 3; sum + term > sum; term *= z * z / odd, odd += 2) sum += term;
  return 0.5 - density * sum;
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
  let [largest, left] = [0, weights.reduce((total, weight) => total + weight, 0)];
  for (const { index, p } of weighed.sort((a, b) => a.p - b.p)) {
    adjusted[index] = largest = Math.max(largest, Math.min(1, p * left));
    left -= weights[index]!;
  }
  return adjusted;
}
