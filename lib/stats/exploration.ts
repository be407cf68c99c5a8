// For a researcher's own rows: a trend, the size that a bank would need, and a check's ROC curve.
import { completeRows } from "../base/row_checks.ts";
import type { Interval } from "./intervals.ts";
import { Z_95 } from "./significance.ts";
import { mean, sum } from "./summary.ts";

/** The normal deviate that 80% of draws stay under. */
const Z_80 = 0.8416212335729143;

/** One independent observation. Points are compared only with those of their own `group`. */
export interface SlopePoint {
  x: number | null;
  y: number | null;
  group?: string | null;
}

/**
 * The least-squares slope of `y` on `x`, each group having a level of its own. Its 95% interval is
 * the large-sample one that allows for unequal variances (HC1). `undefined` with too few points.
 * A point that lacks `x` or `y` is left out, and `n` counts the others.
 */
export function fitSlope(
  all: readonly SlopePoint[],
): { slope: number; ic95: Interval; n: number } | undefined {
  const points = completeRows(all, ["x", "y"], "fitSlope");
  const groups = [...Map.groupBy(points, ({ group }) => group ?? null).values()];
  const centred = groups.flatMap((own) => {
    const [meanX, meanY] = [mean(own.map(({ x }) => x)), mean(own.map(({ y }) => y))];
    return own.map(({ x, y }) => ({ x: x - meanX, y: y - meanY }));
  });
  const spread = sum(centred.map(({ x }) => x * x));
  const freedom = points.length - groups.length - 1;
  if (spread < 1e-12 || freedom < 1) return undefined;
  const slope = sum(centred.map(({ x, y }) => x * y)) / spread;
  const scatter = sum(centred.map(({ x, y }) => (x * (y - slope * x)) ** 2));
  const margin = Z_95 * Math.sqrt(scatter * points.length / freedom) / spread;
  return { slope, ic95: [slope - margin, slope + margin], n: points.length };
}

/**
 * How many items would show a difference four times in five, at p < 0.05, if its true size is
 * `diferenca`. `Infinity` for no difference, and `NaN` for one that was not measured.
 *
 * @param items How many gave `ic95`, whose width shrinks with the square root of their number.
 */
export function itemsToSeparate(
  { diferenca, ic95 }: { diferenca: number | null; ic95: Readonly<Interval> | null },
  items: number,
): number {
  if (diferenca === 0) return Infinity;
  if (!diferenca || !ic95?.every(Number.isFinite) || !items) return NaN;
  const [low, high] = ic95;
  const error = (high - low) / (2 * Z_95);
  return Math.ceil(items * ((Z_95 + Z_80) * error / diferenca) ** 2);
}

/** One answer: how far a check trusts it, and the truth. If either is missing, it is left out. */
export interface Signal {
  score: number | null;
  isWrong: boolean | null;
}

/** What flagging every score under `threshold` does. */
export interface Cutoff {
  threshold: number;
  /** The share of the wrong answers that is flagged. */
  caught: number;
  /** The share of the right answers that is flagged. */
  falseAlarms: number;
}

/** The ROC curve, from flagging nothing to flagging all. Empty without answers of both kinds. */
export function cutoffs(all: readonly Signal[]): Cutoff[] {
  const signals = completeRows(all, ["score", "isWrong"], "A ROC curve");
  const wrong = signals.filter(({ isWrong }) => isWrong).length;
  const right = signals.length - wrong;
  if (wrong === 0 || right === 0) return [];
  const curve: Cutoff[] = [];
  let caught = 0;
  for (const [at, { score, isWrong }] of signals.toSorted((a, b) => a.score - b.score).entries()) {
    if (score !== curve.at(-1)?.threshold) {
      curve.push({ threshold: score, caught: caught / wrong, falseAlarms: (at - caught) / right });
    }
    caught += Number(isWrong);
  }
  return [...curve, { threshold: Infinity, caught: 1, falseAlarms: 1 }];
}

/** The chance that a wrong answer scores under a right one, ties counting half: 0.5 is a coin. */
export function areaUnderCurve(signals: readonly Signal[]): number | undefined {
  const curve = cutoffs(signals);
  if (curve.length === 0) return undefined;
  return sum(
    curve.slice(1).map(({ caught, falseAlarms }, at) =>
      (falseAlarms - curve[at]!.falseAlarms) * (caught + curve[at]!.caught) / 2
    ),
  );
}

/** The threshold at which the share caught most exceeds the share of false alarms (Youden's J). */
export function bestThreshold(signals: readonly Signal[]): number | undefined {
  const gain = ({ caught, falseAlarms }: Cutoff): number => caught - falseAlarms;
  return cutoffs(signals).sort((a, b) => gain(b) - gain(a))[0]?.threshold;
}
