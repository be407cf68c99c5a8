// The error rates of the test, measured on real answers.
import { InputError } from "../lib/base/errors.ts";
import { DEFAULT_BANK } from "../lib/items/bank_file.ts";
import type { BankDesign } from "../lib/items/designs.ts";
import type { Outcome } from "../lib/records/outcome.ts";
import { type Random, randomBelow, seededRandom, shuffled } from "../lib/stats/random.ts";
import { Z_95 } from "../lib/stats/significance.ts";
import { mean, sum } from "../lib/stats/summary.ts";
import type { HeldOutStratum } from "./draw.ts";
import {
  type Gap,
  measureGaps,
  type Scores,
  scoresByStratum,
  type StratumScores,
  type StratumSize,
  weightsOf,
} from "./gap.ts";

/** The `[public, private]` items of each stratum when v2 is mirrored and only v1 is avoided. */
export const V2_SIZES: Readonly<Record<string, StratumSize>> = {
  "a-2018": [64, 98],
  "a-computacao": [16, 20],
  "d-2018": [40, 61],
  "d-computacao": [10, 12],
  "b-real": [42, 64],
  "falso-extensao": [21, 13],
  "falso-profundo": [14, 21],
  "falso-combinacao": [7, 11],
};

/** The same for v3, avoiding v1 and v2. */
export const V3_SIZES: Readonly<Record<string, StratumSize>> = {
  "a-2018": [159, 155],
  "a-computacao": [11, 10],
  "d-2018": [121, 118],
  "d-computacao": [9, 8],
  "b-real": [121, 118],
  "falso-profundo": [103, 37],
  "falso-combinacao": [74, 8],
};

const TARGET_POWER = 0.8;
const LARGEST_GAP_TRIED = 32;
const GAP_PRECISION = 0.25;

/** What every simulation takes. The same options always give the same figures. */
export interface SimulationOptions {
  /** Default: 1,000; 200 for each gap that a search tries. */
  trials?: number;
  /** Default: 1. */
  seed?: number;
  /** The bank that the set mirrors, which gives its sizes and weights. Default: `v3`. */
  design?: BankDesign;
  /** Each item is asked in one wording, taken at random. Default: in all that the round has. */
  oneWording?: boolean;
  /** A suspect is named: the model that memorized or, if none did, each model in turn. */
  withSuspect?: boolean;
}

/** How the test behaves when nothing was memorized. Rates run from 0 to 1. */
export interface FalseAlarms {
  trials: number;
  /** The share of splits in which any model at all was accused. */
  anyAccused: number;
  /** The share of 95% intervals, before rounding, that hold the true gap of zero. */
  coverage: number;
}

/** How the test behaves when one model has memorized some public items. Rates run from 0 to 1. */
export interface Power {
  /** The share of public items that were made correct. */
  share: number;
  /** The mean true gap that this gave, in points. */
  gap: number;
  /** How often that model got `memorizacao`. */
  flagged: number;
  /** How often it got `sem_evidencia`. */
  cleared: number;
}

/** A stratum's real scores, which stand in for both sides. */
interface Population {
  stratum: HeldOutStratum;
  scores: Scores;
  /** In a real set. */
  size: StratumSize;
  weight: number;
}

/**
 * Splits each stratum of a round at random into a "public" and a "private" half. The models saw
 * both alike, so every accusation is false.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { readCommittedResults } from "bncc-benchmark";
 *
 * const { outcomes } = readCommittedResults("oficial-seca-2026-08");
 * expect(simulateFalseAlarms(outcomes, { trials: 200 }).anyAccused).toBeLessThan(0.05);
 * ```
 */
export function simulateFalseAlarms(
  outcomes: readonly Outcome[],
  options: SimulationOptions = {},
): FalseAlarms {
  const { trials = 1000, seed = 1, design = DEFAULT_BANK, withSuspect } = options;
  const random = seededRandom(seed);
  const populations = populationsOf(outcomes, options);
  const halves = populations.map(({ stratum, scores }) => {
    const half = sizeOf(scores) / 2;
    return [stratum, [half, half]] as const;
  });
  const weights = weightsOf(new Map(halves), design);
  const rosterSize = populations[0]!.scores.length;
  const splits = Array.from(
    { length: trials },
    (_, trial) =>
      measureGaps(
        populations.map(({ stratum, scores }) => {
          const order = shuffled([...Array(sizeOf(scores)).keys()], random);
          const half = order.length >> 1;
          return {
            weight: weights.get(stratum) ?? 0,
            public: columns(scores, order.slice(0, half)),
            private: columns(scores, order.slice(half)),
          };
        }),
        withSuspect ? trial % rosterSize : undefined,
      ),
  );
  return {
    trials,
    anyAccused: rateOf(splits, (gaps) => gaps.some(isFlagged)),
    coverage: rateOf(splits.flat(), (one) => Math.abs(one.gap) <= Z_95 * one.standardError),
  };
}

/**
 * Resamples a round's items to the sizes of a real set, and makes a `share` of the public ones
 * correct for one model, each model in turn.
 */
export function simulatePower(
  outcomes: readonly Outcome[],
  share: number,
  options: SimulationOptions = {},
): Power {
  return { share, ...injectMemorization(populationsOf(outcomes, options), () => share, options) };
}

/**
 * The smallest true gap, to a quarter of a point, that is flagged 80% of the time; `Infinity` if
 * the models have too little left to memorize.
 */
export function smallestDetectableGap(
  outcomes: readonly Outcome[],
  { trials = 200, ...rest }: SimulationOptions = {},
): number {
  const options = { trials, ...rest };
  const populations = populationsOf(outcomes, options);
  let [missed, found] = [0, LARGEST_GAP_TRIED];
  while (found - missed > GAP_PRECISION) {
    const gap = (missed + found) / 2;
    const shareFor = (headroom: number): number => Math.min(1, gap / headroom);
    if (injectMemorization(populations, shareFor, options).flagged >= TARGET_POWER) found = gap;
    else missed = gap;
  }
  return found < LARGEST_GAP_TRIED ? found : Infinity;
}

/** @param shareFor Takes the points that a model lacks to 100. */
function injectMemorization(
  populations: readonly Population[],
  shareFor: (headroom: number) => number,
  { trials = 1000, seed = 1, withSuspect }: SimulationOptions,
): Omit<Power, "share"> {
  const random = seededRandom(seed);
  const headrooms = populations[0]!.scores.map((_, model) =>
    sum(populations.map(({ weight, scores }) => weight * (100 - mean(scores[model]!))))
  );

  const results = Array.from({ length: trials }, (_, trial) => {
    const model = trial % headrooms.length;
    const share = shareFor(headrooms[model]!);
    const strata = populations.map(({ size, weight, scores }): StratumScores => {
      const [publicSize, privateSize] = size;
      const seen = resample(scores, publicSize, random);
      const memorized = seen[model]!.map((score) => random() < share ? 100 : score);
      const unseen = resample(scores, privateSize, random);
      return { weight, public: seen.with(model, memorized), private: unseen };
    });
    const gaps = measureGaps(strata, withSuspect ? model : undefined);
    return { ...gaps[model]!, trueGap: share * headrooms[model]! };
  });
  return {
    gap: mean(results.map(({ trueGap }) => trueGap)),
    flagged: rateOf(results, isFlagged),
    cleared: rateOf(results, ({ conclusion }) => conclusion === "sem_evidencia"),
  };
}

function populationsOf(
  outcomes: readonly Outcome[],
  { design = DEFAULT_BANK, oneWording }: SimulationOptions,
): Population[] {
  const unaided = outcomes.filter(({ modo }) => modo === "seco")
    .map((one) => oneWording ? { ...one, item_id: `${one.item_id}#${one.parafrase}` } : one);
  const models = [...new Set(unaided.map(({ modelo }) => modelo))].sort();
  const sizes = { v2: V2_SIZES, v3: V3_SIZES }[design];
  const kept = [...scoresByStratum(unaided, models)].filter(([{ name }]) => name in sizes);
  const weights = weightsOf(new Map(kept.map(([one]) => [one, sizes[one.name]!])), design);
  const populations = kept.map(([stratum, scores]) => (
    { stratum, scores, size: sizes[stratum.name]!, weight: weights.get(stratum)! }
  ));
  const isUsable = ({ scores }: Population): boolean =>
    sizeOf(scores) >= 4 && scores.flat().every(Number.isFinite);
  if (populations.length > 0 && populations.every(isUsable)) return populations;
  throw new InputError(
    "A simulation needs every model's answers to the same items, four or more in each stratum",
  );
}

function resample(scores: Scores, size: number, random: Random): Scores {
  return columns(scores, Array.from({ length: size }, () => randomBelow(random, sizeOf(scores))));
}

function columns(scores: Scores, items: readonly number[]): Scores {
  return scores.map((row) => items.map((item) => row[item]!));
}

function sizeOf(scores: Scores): number {
  return scores[0]?.length ?? 0;
}

function isFlagged({ conclusion }: Gap): boolean {
  return conclusion === "memorizacao";
}

function rateOf<T>(values: readonly T[], test: (value: T) => boolean): number {
  return values.filter(test).length / values.length;
}
