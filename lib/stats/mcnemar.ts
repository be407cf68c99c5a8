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
