import type { ClusterCounts, Interval } from "./intervals.ts";
import { type Random, seededRandom } from "./random.ts";
import { mean, sum, variance } from "./summary.ts";

export interface BootstrapOptions {
  /** Default: 10,000. */
  replicates?: number;
  /** Default: 2026. */
  seed?: number;
}

export const DEFAULT_BOOTSTRAP: Required<BootstrapOptions> = { replicates: 10_000, seed: 2026 };

/** One ratio of a sum, and what it is multiplied by. */
export type WeightedRatio = ClusterCounts & { weight: number };

/**
 * `base` plus a weighted sum of ratios, in each replicate. All that come from one bootstrap are
 * paired, replicate by replicate. A replicate that draws no trial keeps the whole sample's ratio.
 */
export type Bootstrap = (ratios: readonly WeightedRatio[], base?: number) => Float64Array;

/**
 * Resamples clusters within strata: n − 1 draws from a stratum of n, scaled back up to n, which
 * makes the variance unbiased (Rao and Wu, 1988).
 *
 * @param strata The indices of the clusters that are resampled together.
 */
export function createBootstrap(
  strata: readonly (readonly number[])[],
  options: BootstrapOptions = {},
): Bootstrap {
  const { replicates = DEFAULT_BOOTSTRAP.replicates, seed = DEFAULT_BOOTSTRAP.seed } = options;
  const random = seededRandom(seed);
  const resampled = strata.map((clusters) => ({
    clusters,
    draws: drawCounts(clusters.length, replicates, random),
  }));

  const [numerators, denominators] = [new Float64Array(replicates), new Float64Array(replicates)];

  function total(values: ArrayLike<number>, into: Float64Array): void {
    let constant = 0;
    const terms: Term[] = [];
    for (const { clusters, draws } of resampled) {
      // A stratum's weights always add up to its size, so only the clusters that differ from its
      // commonest value need a pass over the replicates.
      const usual = commonest(clusters.map((cluster) => values[cluster]!));
      constant += usual * clusters.length;
      clusters.forEach((cluster, row) => {
        if (values[cluster] === usual) return;
        const weight = (values[cluster]! - usual) * clusters.length / (clusters.length - 1);
        terms.push({ counts: draws[row]!, weight });
      });
    }
    addTerms(into.fill(constant), terms);
  }

  return (ratios, base = 0) => {
    const sums = new Float64Array(replicates).fill(base);
    for (const { hits, trials, weight } of ratios) {
      const overall = sum(hits) / sum(trials) || 0;
      total(hits, numerators);
      total(trials, denominators);
      addQuotients(sums, numerators, denominators, weight, overall);
    }
    return sums;
  };
}

/** For each of `size` clusters, how often each replicate drew it. */
function drawCounts(size: number, replicates: number, random: Random): Uint8Array[] {
  const counts = Array.from({ length: size }, () => new Uint8Array(replicates));
  for (let replicate = 0; replicate < replicates; replicate++) {
    for (let draw = 1; draw < size; draw++) counts[(random() * size) | 0]![replicate]!++;
  }
  return counts;
}

interface Term {
  counts: Uint8Array;
  weight: number;
}

/** Four terms a pass, for speed. Adding in another order changes the last bits of intervals. */
function addTerms(totals: Float64Array, terms: readonly Term[]): void {
  for (let first = 0; first < terms.length; first += 4) {
    const padding = { counts: terms[first]!.counts, weight: 0 };
    const { counts: a, weight: wa } = terms[first]!;
    const { counts: b, weight: wb } = terms[first + 1] ?? padding;
    const { counts: c, weight: wc } = terms[first + 2] ?? padding;
    const { counts: d, weight: wd } = terms[first + 3] ?? padding;
    for (let at = 0; at < totals.length; at++) {
      totals[at]! += wa * a[at]! + wb * b[at]! + wc * c[at]! + wd * d[at]!;
    }
  }
}

function addQuotients(
  sums: Float64Array,
  values: Float64Array,
  by: Float64Array,
  weight: number,
  fallback: number,
): void {
  for (let at = 0; at < sums.length; at++) {
    sums[at]! += weight * (by[at]! > 1e-9 ? values[at]! / by[at]! : fallback);
  }
}

/** The central 95% of some replicates, interpolated linearly. */
export function percentileInterval(replicates: Float64Array): Interval {
  const { length } = replicates;
  // Only the tails need sorting. In a bell-shaped spread they are well over 1.6 deviations out.
  const [centre, reach] = [mean(replicates), 1.6 * Math.sqrt(variance(replicates))];
  const [lows, highs]: [number[], number[]] = [[], []];
  for (let at = 0; at < length; at++) {
    const value = replicates[at]!;
    if (Math.abs(value - centre) > reach) (value < centre ? lows : highs).push(value);
  }
  const hasTails = Math.min(lows.length, highs.length) > 0.025 * length + 2;
  const ends = new Float64Array(hasTails ? lows.concat(highs) : replicates).sort();
  const quantile = (share: number, skipped: number): number => {
    const place = (length - 1) * share;
    const [below = NaN, above = below] = ends.subarray(Math.floor(place) - skipped);
    return below + (above - below) * (place % 1);
  };
  return [quantile(0.025, 0), quantile(0.975, length - ends.length)];
}

/** The central 95% of each entrant's rank, where 1 is the highest score and ties share a rank. */
export function rankIntervals(scores: readonly Float64Array[]): Interval[] {
  const replicates = scores[0]?.length ?? 0;
  const timesAtRank = scores.map(() => new Uint32Array(scores.length));
  const column = new Float64Array(scores.length);
  for (let replicate = 0; replicate < replicates; replicate++) {
    for (let entrant = 0; entrant < column.length; entrant++) {
      column[entrant] = scores[entrant]![replicate]!;
    }
    for (let entrant = 0; entrant < column.length; entrant++) {
      const bar = column[entrant]! + 1e-9;
      let ahead = 0;
      for (let rival = 0; rival < column.length; rival++) ahead += +(column[rival]! > bar);
      timesAtRank[entrant]![ahead]!++;
    }
  }
  return timesAtRank.map((times) => {
    const rankAt = (share: number): number => {
      let seen = 0;
      return 1 + times.findIndex((count) => (seen += count) >= share * replicates);
    };
    return [rankAt(0.025), rankAt(0.975)];
  });
}

function commonest(values: readonly number[]): number {
  let best = values[0] ?? 0;
  if (values.every((value) => value === best)) return best;
  const counts = new Map<number, number>();
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.get(value)! > counts.get(best)!) best = value;
  }
  return best;
}
