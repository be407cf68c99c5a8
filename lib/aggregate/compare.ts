// Paired differences between models, or between rounds, in Nota and in invention.
import { InputError } from "../base/errors.ts";
import type { Outcome } from "../records/outcome.ts";
import { OUR_EVALUATOR } from "../records/verdict.ts";
import { isBaselineId, type Mode, questionName } from "../records/vocabulary.ts";
import { addScaled, type BootstrapOptions } from "../stats/bootstrap.ts";
import type { Interval } from "../stats/intervals.ts";
import { holm, pairedTest, SIGNIFICANCE } from "../stats/significance.ts";
import { sum } from "../stats/summary.ts";
import { RATES } from "../tasks/all.ts";
import { type Completeness, completenessOf } from "./completeness.ts";
import { NOTA_RATES, type NotaRate, pendingCases } from "./measures.ts";
import { type GroupedOutcomes, INVENTION, NOTA, pointNota, resample, type Score } from "./nota.ts";
import { type Entrant, entrantsOf, type RoundResults } from "./results.ts";
import { ItemSample } from "./sample.ts";
import { withOneTriage } from "./side_by_side.ts";

/** One side of a comparison. Its figures are over the questions that both sides answered. */
export interface ComparedModel {
  id: string;
  rodada: string;
  nota: number;
  invencao: number;
}

/** `a` minus `b` in one figure. */
export interface TestedDifference {
  diferenca: number;
  /** For this difference alone. It leaves out 0 exactly when `p` is under 0.05. */
  ic95: Interval;
  /** Two-sided, and never below that of a sign test on the items that differ. */
  p: number;
  /** Adjusted over all the comparisons of this figure that were made together. */
  p_holm: number;
  /** Whether `p_holm` is under 0.05. */
  significativa: boolean;
}

/** Two models paired by question. The difference that it holds itself is the Nota's, in points. */
export interface Comparison extends TestedDifference {
  a: ComparedModel;
  b: ComparedModel;
  modo: Mode;
  perguntas: number;
  /** The difference in the invention rate, which runs from 0 to 1. */
  invencao: TestedDifference;
  /** The difference in each of the Nota's rates. */
  taxas: Record<NotaRate, { diferenca: number; ic95: Interval }>;
}

/** A model that was left out of a comparison, with the counts that say why. */
export interface UncomparedModel extends Completeness {
  id: string;
  rodada: string;
  modo: Mode;
}

/** What could be compared, and who could not. */
export interface Comparisons {
  comparacoes: Comparison[];
  incompletos: UncomparedModel[];
}

/** What to compare. */
export interface CompareOptions extends BootstrapOptions {
  /** Default: `seco`. */
  mode?: Mode;
  /** Model ids to compare, as `[a, b]`. */
  pairs?: readonly (readonly [string, string])[];
  /** A second round on the same bank, to which each `b` belongs. Both get one triage. */
  against?: RoundResults;
}

/**
 * Paired differences between complete models. By default, each against the next in the ranking.
 * With a second round, each id that both have or, if they share none, every model against every one.
 *
 * @throws {InputError} If that leaves nothing to compare.
 */
export function compareModels(results: RoundResults, options: CompareOptions = {}): Comparison[] {
  const { comparacoes, incompletos } = compareComplete(results, options);
  if (comparacoes.length > 0) return comparacoes;
  const names = incompletos.map(({ id, rodada }) => `${id} in ${rodada}`).join(", ");
  throw new InputError(`Nothing to compare, since these are not complete: ${names}`);
}

/** {@linkcode compareModels}' comparisons, with the models that were too incomplete for one. */
export function compareComplete(first: RoundResults, options: CompareOptions = {}): Comparisons {
  const second = options.against;
  const [a, b] = withOneTriage(first, second ?? first);
  const { mode = "seco" } = options;
  const [inA, inB] = [entrantsIn(a, mode), entrantsIn(b, mode)];
  const incomplete = new Map<string, UncomparedModel>();
  const noteIfIncomplete = (entrant: Entrant, results: RoundResults, sample: ItemSample) => {
    const completeness = completenessOf(entrant, sample.group(entrant.outcomes), results);
    const model = { id: entrant.id, rodada: results.round, modo: mode, ...completeness };
    if (!model.completo) incomplete.set(`${model.rodada}/${model.id}`, model);
    return !model.completo;
  };
  const whole = new ItemSample(a.outcomes);
  const isRanked = (entrant: Entrant): boolean =>
    !isBaselineId(entrant.id) && !noteIfIncomplete(entrant, a, whole);
  const pairs = options.pairs ??
    (second
      ? defaultPairs([...inA.keys()], [...inB.keys()])
      : neighbours([...inA.values()].filter(isRanked), whole));
  if (pairs.length === 0 && incomplete.size === 0) {
    throw new InputError(
      `Nothing to compare in mode ${mode}: no two models. Name baselines in --modelos, ` +
        "another round in --com, or another --modo",
    );
  }

  const samples = new Map<string, ItemSample>();
  const compared = pairs.flatMap(([idA, idB]) => {
    const [left, right] = [find(inA, idA, a), find(inB, idB, b)];
    const [ours, theirs] = sharedOutcomes(left, right);
    // Pairs over the same items share their resamples, which are the costly part.
    const items = [...new Set(ours.map(({ item_id }) => item_id))].sort().join();
    const sample = samples.get(items) ?? new ItemSample(ours, options);
    samples.set(items, sample);
    const sides = [[left, ours, a], [right, theirs, b]] as const;
    let lacks = sides.map(([entrant, , results]) => noteIfIncomplete(entrant, results, whole));
    // Two complete models may still share too few questions.
    if (!lacks.includes(true)) {
      lacks = sides.map(([entrant, outcomes, results]) =>
        noteIfIncomplete({ ...entrant, outcomes }, { ...results, plans: [] }, sample)
      );
    }
    if (lacks.includes(true)) return [];
    const { nota, invention, taxas } = differencesOf(
      sample,
      sample.group(ours),
      sample.group(theirs),
    );
    const [modelA, modelB] = sides.map(([{ id }, , { round }], side) => ({
      id,
      rodada: round,
      nota: nota.values[side]!,
      invencao: invention.values[side]!,
    }));
    const pair = { a: modelA!, b: modelB!, modo: mode, perguntas: ours.length };
    return [{ pair, nota, invention, taxas }];
  });

  const ofNota = holm(compared.map(({ nota }) => nota.p));
  const ofInvention = holm(compared.map(({ invention }) => invention.p));
  const comparacoes = compared.map(({ pair, nota, invention, taxas }, index) => {
    const tested = ({ diferenca, ic95, p }: Difference, p_holm = 1): TestedDifference => {
      return { diferenca, ic95, p, p_holm, significativa: p_holm < SIGNIFICANCE };
    };
    const invencao = tested(invention, ofInvention[index]);
    return { ...pair, ...tested(nota, ofNota[index]), invencao, taxas };
  });
  return { comparacoes, incompletos: [...incomplete.values()] };
}

interface Difference extends Pick<TestedDifference, "diferenca" | "ic95" | "p"> {
  values: [a: number, b: number];
}

function differencesOf(
  sample: ItemSample,
  left: GroupedOutcomes,
  right: GroupedOutcomes,
): { nota: Difference; invention: Difference; taxas: Comparison["taxas"] } {
  const differenceIn = (score: Score): Difference => differenceOf(sample, left, right, score);
  const taxas = NOTA_RATES.map((name) => {
    const terms = [{ measure: RATES[name], weight: 1 }];
    const { diferenca, ic95 } = differenceIn({ base: 0, terms, range: [0, 1] });
    return [name, { diferenca, ic95 }];
  });
  return {
    nota: differenceIn(NOTA),
    invention: differenceIn(INVENTION),
    taxas: Object.fromEntries(taxas),
  };
}

function differenceOf(
  sample: ItemSample,
  left: GroupedOutcomes,
  right: GroupedOutcomes,
  score: Score,
): Difference {
  const [a, b] = [resample(sample, left, score), resample(sample, right, score)];
  addScaled(a.replicates, b.replicates, -1);
  const diferenca = Math.abs(a.value - b.value) < 1e-9 ? 0 : a.value - b.value;
  const { p, interval } = pairedTest(diferenca, a.replicates, {
    differing: countDifferingItems(sample, left, right, score),
    most: score.range[1] - score.range[0],
  });
  return { values: [a.value, b.value], diferenca, ic95: interval, p };
}

function countDifferingItems(
  sample: ItemSample,
  left: GroupedOutcomes,
  right: GroupedOutcomes,
  { terms }: Score,
): number {
  return sum(terms.map(({ measure }) => {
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
  assertSettled(entrant, results);
  return entrant;
}

/** A case that waits for a judge has no place in a paired test. */
export function assertSettled({ id, outcomes }: Entrant, { round }: RoundResults): void {
  if (!outcomes.some(pendingCases)) return;
  throw new InputError(
    `${id} in ${round} has cases pending a judge. Use --avaliador ${OUR_EVALUATOR}`,
  );
}

function sharedOutcomes(a: Entrant, b: Entrant): [Outcome[], Outcome[]] {
  const question = ({ item_id, parafrase }: Outcome): string => questionName(item_id, parafrase);
  const shared = new Set(a.outcomes.map(question)).intersection(new Set(b.outcomes.map(question)));
  if (shared.size === 0) throw new InputError(`${a.id} and ${b.id} share no question`);
  const isShared = (outcome: Outcome): boolean => shared.has(question(outcome));
  return [a.outcomes.filter(isShared), b.outcomes.filter(isShared)];
}

function neighbours(entrants: readonly Entrant[], sample: ItemSample): [string, string][] {
  const ids = entrants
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
