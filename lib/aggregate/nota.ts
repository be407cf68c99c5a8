import type { Outcome } from "../records/outcome.ts";
import { addScaled } from "../stats/bootstrap.ts";
import { type Interval, percentileInterval } from "../stats/intervals.ts";
import { mean, sum } from "../stats/summary.ts";
import {
  abstainedAttempts,
  attempts,
  correctAttempts,
  DIMENSIONS,
  type GroupMeasure,
  isValid,
  type Measure,
  NOTA_RATES,
  type NotaRate,
  type QuestionGroup,
  RATES,
  requestedCodes,
  wrongAttempts,
} from "./measures.ts";
import type { ItemSample, RateEstimate } from "./sample.ts";

/** One entrant's outcomes, by the group of their question. */
export type GroupedOutcomes = ReadonlyMap<QuestionGroup, readonly Outcome[]>;

/** A score in points: its value, and its value in each bootstrap replicate. */
interface Resampled {
  value: number;
  replicates: Float64Array;
}

const POINTS_PER_DIMENSION = 100 / DIMENSIONS.length;
const signOf = (name: NotaRate): number => name === "invencao_pura" ? -1 : 1;

/** 100 × the mean of the five rates, with `invencao_pura` as one minus itself. */
export function notaOf(rateOf: (name: NotaRate) => number): number {
  return 100 * mean(NOTA_RATES.map((name) => signOf(name) < 0 ? 1 - rateOf(name) : rateOf(name)));
}

/** The Nota of outcomes with no pending case. */
export function pointNota(sample: ItemSample, grouped: GroupedOutcomes): number {
  return notaOf((name) => ratio(sample, grouped, RATES[name]));
}

export function resampleNota(sample: ItemSample, grouped: GroupedOutcomes): Resampled {
  const terms = NOTA_RATES.map((name) => ({ measure: RATES[name], sign: signOf(name) }));
  const replicates = weighReplicates(sample, grouped, terms, POINTS_PER_DIMENSION);
  return { value: pointNota(sample, grouped), replicates };
}

/** The Nota if each invalid answer had been a wrong one, and each invalid list five wrong codes. */
export function notaWithInvalidAsWrong(sample: ItemSample, grouped: GroupedOutcomes): number {
  return notaOf((name) => {
    const measure = RATES[name];
    const outcomes = grouped.get(measure.group) ?? [];
    const { hits, trials } = sample.count(outcomes, measure);
    const lost = sum(
      outcomes.filter((outcome) => !isValid(outcome))
        .map((outcome) => outcome.tarefa === "C" ? requestedCodes(outcome) : 1),
    );
    return (sum(hits) + (signOf(name) < 0 ? lost : 0)) / (sum(trials) + lost) || 0;
  });
}

/** The shares of correct, wrong and abstained attempts, each a mean over the five dimensions. */
export function attemptShares(
  sample: ItemSample,
  grouped: GroupedOutcomes,
): { acertos: number; erros: number; abstencoes: number } {
  const share = (hits: Measure["hits"]): number =>
    mean(DIMENSIONS.map((group) => ratio(sample, grouped, { group, hits, trials: attempts })));
  return {
    acertos: share(correctAttempts),
    erros: share(wrongAttempts),
    abstencoes: share(abstainedAttempts),
  };
}

/** The net score: correct minus wrong, so that silence is worth 0 (Kalai et al., 2025). */
export function resampleNetNota(sample: ItemSample, grouped: GroupedOutcomes): Resampled {
  const hits = (outcome: Outcome): number => correctAttempts(outcome) - wrongAttempts(outcome);
  const terms = DIMENSIONS.map((group) => ({
    measure: { group, hits, trials: attempts },
    sign: 1,
  }));
  return {
    value: 100 * mean(terms.map(({ measure }) => ratio(sample, grouped, measure))),
    replicates: weighReplicates(sample, grouped, terms, 0),
  };
}

/**
 * The bootstrap's interval, widened for the dimensions that show it no variance: their Wilson
 * margins are added in quadrature (the MOVER method of Zou and Donner, 2008).
 *
 * @param scale The points that the score moves for each point of Nota.
 */
export function scoreInterval(
  { value, replicates }: Resampled,
  estimates: Readonly<Record<NotaRate, RateEstimate>>,
  scale = 1,
): Interval {
  const [low, high] = percentileInterval(replicates);
  const below = [Math.max(0, value - low)];
  const above = [Math.max(0, high - value)];
  for (const name of NOTA_RATES) {
    const estimate = estimates[name];
    if (estimate.kind !== "measured" || !estimate.isCollapsed) continue;
    for (const end of estimate.interval) {
      const shift = scale * POINTS_PER_DIMENSION * signOf(name) * (end - estimate.rate);
      (shift < 0 ? below : above).push(shift);
    }
  }
  const floor = 100 - 100 * scale;
  return [
    Math.max(floor, value - Math.hypot(...below)),
    Math.min(100, value + Math.hypot(...above)),
  ];
}

function ratio(sample: ItemSample, grouped: GroupedOutcomes, measure: GroupMeasure): number {
  const { hits, trials } = sample.count(grouped.get(measure.group) ?? [], measure);
  return sum(hits) / sum(trials) || 0;
}

function weighReplicates(
  sample: ItemSample,
  grouped: GroupedOutcomes,
  terms: readonly { measure: GroupMeasure; sign: number }[],
  base: number,
): Float64Array {
  let total: Float64Array | undefined;
  for (const { measure, sign } of terms) {
    const ratios = sample.bootstrap.ratios(sample.count(grouped.get(measure.group) ?? [], measure));
    total ??= new Float64Array(ratios.length).fill(base);
    addScaled(total, ratios, sign * POINTS_PER_DIMENSION);
  }
  return total ?? new Float64Array();
}
