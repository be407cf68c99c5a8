// How well a score tells wrong answers from right ones, where a low score raises the flag.
import { completeRows } from "../base/row_checks.ts";
import { sum } from "./summary.ts";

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
