import { InputError } from "../base/errors.ts";
import type { Outcome } from "../records/outcome.ts";
import { isBaselineId, type Mode, questionName } from "../records/vocabulary.ts";
import { addScaled, type BootstrapOptions } from "../stats/bootstrap.ts";
import { type Interval, percentileInterval } from "../stats/intervals.ts";
import { holm, normalTail } from "../stats/significance.ts";
import { sum, variance } from "../stats/summary.ts";
import { NOTA_RATES, type NotaRate, pendingCases, RATES } from "./measures.ts";
import { type GroupedOutcomes, NOTA, pointNota, resample } from "./nota.ts";
import { type Entrant, entrantsOf, type RoundResults } from "./results.ts";
import { ItemSample } from "./sample.ts";
import { withOneTriage } from "./side_by_side.ts";

/** One side of a comparison. Its Nota is over the questions that both sides answered. */
export interface ComparedModel {
  id: string;
  rodada: string;
  nota: number;
}

/** `a` minus `b`, paired by question. */
export interface Comparison {
  a: ComparedModel;
  b: ComparedModel;
  modo: Mode;
  perguntas: number;
  diferenca: number;
  /** For this difference alone, without Holm's correction. */
  ic95: Interval;
  /** Two-sided, and never below that of a sign test on the items that differ. */
  p: number;
  /** Adjusted over all the comparisons made together. */
  p_holm: number;
  /** Whether `p_holm` is under 0.05. */
  significativa: boolean;
  /** The same difference in each of the Nota's rates. */
  taxas: Record<NotaRate, { diferenca: number; ic95: Interval }>;
}

/** What to compare. */
export interface CompareOptions extends BootstrapOptions {
  /** Default: `seco`. */
  mode?: Mode;
  /** Model ids to compare, as `[a, b]`. */
  pairs?: readonly (readonly [string, string])[];
}

/** Paired differences within a round. By default, each model against the next in the ranking. */
export function compareModels(results: RoundResults, options: CompareOptions = {}): Comparison[] {
  const pairs = options.pairs ?? neighbours(results, options.mode ?? "seco");
  return compareRounds(results, results, { ...options, pairs });
}

/**
 * Paired differences between two rounds on one bank, under {@linkcode withOneTriage}. By default,
 * each id that both rounds have; if they share none, each model of one against each of the other.
 */
export function compareRounds(
  a: RoundResults,
  b: RoundResults,
  options: CompareOptions = {},
): Comparison[] {
  [a, b] = withOneTriage(a, b);
  const { mode = "seco" } = options;
  const [inA, inB] = [entrantsIn(a, mode), entrantsIn(b, mode)];
  const pairs = options.pairs ?? defaultPairs([...inA.keys()], [...inB.keys()]);
  if (pairs.length === 0) {
    throw new InputError(
      `Nothing to compare in mode ${mode}: no two models. Name baselines in --modelos, ` +
        "another round in --com, or another --modo",
    );
  }
  const samples = new Map<string, ItemSample>();
  const differences = pairs.map(([first, second]) => {
    const [left, right] = sharedOutcomes(find(inA, first, a), find(inB, second, b));
    // Pairs over the same items share their resamples, which are the costly part.
    const items = [...new Set(left.map(({ item_id }) => item_id))].sort().join();
    const sample = samples.get(items) ?? new ItemSample(left, options);
    samples.set(items, sample);
    const { notas, ...difference } = differenceOf(sample, sample.group(left), sample.group(right));
    return {
      a: { id: first, rodada: a.round, nota: notas[0] },
      b: { id: second, rodada: b.round, nota: notas[1] },
      modo: mode,
      perguntas: left.length,
      ...difference,
    };
  });
  const adjusted = holm(differences.map(({ p }) => p));
  return differences.map((difference, index) => {
    const p_holm = adjusted[index] ?? 1;
    return { ...difference, p_holm, significativa: p_holm < 0.05 };
  });
}

function differenceOf(
  sample: ItemSample,
  left: GroupedOutcomes,
  right: GroupedOutcomes,
): Pick<Comparison, "diferenca" | "ic95" | "p" | "taxas"> & { notas: [number, number] } {
  const [a, b] = [resample(sample, left, NOTA), resample(sample, right, NOTA)];
  addScaled(a.replicates, b.replicates, -1);
  const diferenca = a.value - b.value;
  const z = Math.abs(diferenca) < 1e-9
    ? 0
    : Math.abs(diferenca) / Math.sqrt(variance(a.replicates));
  // The bootstrap sees no noise in a few items that agree. But even if all the k items that differ
  // favour one side, chance does that with probability 2 / 2^k.
  const leastP = Math.min(1, 2 ** (1 - countDifferingItems(sample, left, right)));
  const taxas = NOTA_RATES.map((name) => {
    const measure = RATES[name];
    const [ours, theirs] = [left.get(measure.group) ?? [], right.get(measure.group) ?? []];
    const replicates = sample.bootstrap.ratios(sample.count(ours, measure));
    addScaled(replicates, sample.bootstrap.ratios(sample.count(theirs, measure)), -1);
    const rateOf = (outcomes: readonly Outcome[]): number =>
      sample.estimate(outcomes, measure).rate ?? 0;
    return [name, {
      diferenca: rateOf(ours) - rateOf(theirs),
      ic95: percentileInterval(replicates),
    }];
  });
  return {
    notas: [a.value, b.value],
    diferenca,
    ic95: percentileInterval(a.replicates),
    p: Math.max(leastP, 2 * normalTail(z)),
    taxas: Object.fromEntries(taxas) as Comparison["taxas"],
  };
}

function countDifferingItems(
  sample: ItemSample,
  left: GroupedOutcomes,
  right: GroupedOutcomes,
): number {
  return sum(NOTA_RATES.map((name) => {
    const measure = RATES[name];
    const a = sample.count(left.get(measure.group) ?? [], measure);
    const b = sample.count(right.get(measure.group) ?? [], measure);
    return sum(
      Array.from(
        a.hits,
        (hits, item) => +(hits !== b.hits[item] || a.trials[item] !== b.trials[item]),
      ),
    );
  }));
}

function entrantsIn(results: RoundResults, mode: Mode): Map<string, Entrant> {
  const entrants = entrantsOf(results.outcomes).filter((entrant) => entrant.mode === mode);
  return new Map(entrants.map((entrant) => [entrant.id, entrant]));
}

function find(entrants: Map<string, Entrant>, id: string, results: RoundResults): Entrant {
  const entrant = entrants.get(id);
  if (!entrant) {
    const known = [...entrants.keys()].join(", ") || "none";
    throw new InputError(`${results.round} has no model ${id} in this mode. It has: ${known}`);
  }
  if (entrant.outcomes.some(pendingCases)) {
    throw new InputError(`${id} in ${results.round} has cases pending a judge. Use evaluator 3`);
  }
  return entrant;
}

function sharedOutcomes(a: Entrant, b: Entrant): [Outcome[], Outcome[]] {
  const question = ({ item_id, parafrase }: Outcome): string => questionName(item_id, parafrase);
  const shared = new Set(a.outcomes.map(question)).intersection(new Set(b.outcomes.map(question)));
  if (shared.size === 0) throw new InputError(`${a.id} and ${b.id} share no question`);
  const isShared = (outcome: Outcome): boolean => shared.has(question(outcome));
  return [a.outcomes.filter(isShared), b.outcomes.filter(isShared)];
}

function neighbours(results: RoundResults, mode: Mode): [string, string][] {
  const sample = new ItemSample(results.outcomes);
  const ids = [...entrantsIn(results, mode).values()]
    .filter(({ id }) => !isBaselineId(id))
    .map(({ id, outcomes }) => ({ id, nota: pointNota(sample, sample.group(outcomes)) }))
    .sort((a, b) => b.nota - a.nota)
    .map(({ id }) => id);
  return ids.slice(1).map((id, index) => [ids[index]!, id]);
}

function defaultPairs(first: readonly string[], second: readonly string[]): [string, string][] {
  const shared = first.filter((id) => second.includes(id));
  if (shared.length > 0) return shared.map((id) => [id, id]);
  return first.flatMap((a) => second.map((b): [string, string] => [a, b]));
}
