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
