import { Z_95 } from "./significance.ts";
import { sum, variance } from "./summary.ts";

/** A 95% interval. */
export type Interval = [low: number, high: number];

/** A ratio's numerator and denominator in each cluster. A cluster with no trials is left out. */
export interface ClusterCounts {
  hits: ArrayLike<number>;
  trials: ArrayLike<number>;
}

/** Wilson's score interval for a proportion seen in `size` trials, which may be fractional. */
export function wilsonInterval(proportion: number, size: number): Interval {
  const pull = Z_95 ** 2 / size;
  const centre = (proportion + pull / 2) / (1 + pull);
  const margin = Math.sqrt(pull * (proportion * (1 - proportion) + pull / 4)) / (1 + pull);
  return [proportion === 0 ? 0 : centre - margin, proportion === 1 ? 1 : centre + margin];
}

interface ClusteredRate {
  rate: number;
  interval: Interval;
  /** The clusters do not vary, so resampling them would claim certainty. */
  isCollapsed: boolean;
}

/**
 * A proportion whose trials come in correlated clusters, with Wilson's interval on the effective
 * sample size, p(1 − p) / variance. That size is at most the number of trials; with no variance,
 * as at 0% and 100%, it is the number of clusters.
 *
 * @param strata The indices of the clusters that were sampled together. Default: all as one.
 */
export function clusteredRate(
  { hits, trials }: ClusterCounts,
  strata: readonly (readonly number[])[] = [Array.from(hits, (_, index) => index)],
): ClusteredRate {
  const total = sum(trials);
  const rate = sum(hits) / total;
  let clusters = 0;
  let rateVariance = 0;
  for (const stratum of strata) {
    const residuals = stratum.filter((cluster) => trials[cluster]! > 0)
      .map((cluster) => (hits[cluster]! - rate * trials[cluster]!) / total);
    clusters += residuals.length;
    rateVariance += residuals.length * variance(residuals);
  }
  const isCollapsed = rateVariance < 1e-20;
  const size = isCollapsed ? clusters : Math.min(total, rate * (1 - rate) / rateVariance);
  return { rate, interval: wilsonInterval(rate, size), isCollapsed };
}
