/** A source of numbers in [0, 1). */
export type Random = () => number;

/** The same sequence for the same seed, on every platform: sfc32. Not for secrets. */
export function seededRandom(seed: number): Random {
  const state = Int32Array.of(Math.floor(seed / 2 ** 32), seed, 0x9e3779b9, 1);
  const next = (): number => {
    const result = (state[0]! + state[1]! + state[3]!++) | 0;
    state[0] = state[1]! ^ (state[1]! >>> 9);
    state[1] = state[2]! + (state[2]! << 3);
    state[2] = ((state[2]! << 21) | (state[2]! >>> 11)) + result;
    return (result >>> 0) / 2 ** 32;
  };
  // Nearby seeds start alike; a few rounds separate them.
  for (let round = 0; round < 15; round++) next();
  return next;
}

/** A uniform integer in [0, bound). */
export function randomBelow(random: Random, bound: number): number {
  return Math.floor(random() * bound);
}

/** A shuffled copy (Fisher–Yates). */
export function shuffled<T>(values: readonly T[], random: Random): T[] {
  const result = [...values];
  for (let last = result.length - 1; last > 0; last--) {
    const chosen = randomBelow(random, last + 1);
    [result[last], result[chosen]] = [result[chosen]!, result[last]!];
  }
  return result;
}
