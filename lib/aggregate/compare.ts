// Paired differences between models, or between rounds, in Nota and in invention.
import { InputError } from "../base/errors.ts";
import type { Outcome } from "../records/outcome.ts";
import { OUR_EVALUATOR } from "../records/verdict.ts";
import { isBaselineId, type Mode } from "../records/vocabulary.ts";
import type { BootstrapOptions } from "../stats/bootstrap.ts";
import type { Interval } from "../stats/intervals.ts";
import { holm, pairedTest, SIGNIFICANCE } from "../stats/significance.ts";
import {
  type Completeness,
  completenessOf,
  type Entrant,
  entrantsOf,
  type Plan,
  type RoundResults,
} from "./results.ts";
import { INVENTION, NOTA, type NotaRate, pendingCases, type Score } from "./measures.ts";
import { type Answers, ItemSample } from "./sample.ts";
import { splitBy, withOneTriage } from "./side_by_side.ts";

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
export function compareComplete(results: RoundResults, options: CompareOptions = {}): Comparisons {
  const pairing = new Pairing(results, options);
  const pairs = options.pairs ?? (options.against ? pairing.acrossRounds() : pairing.neighbours());
  if (pairs.length === 0 && pairing.incomplete.size === 0) {
    throw new InputError(
      `Nothing to compare in mode ${pairing.mode}: no two models. Name baselines in --modelos, ` +
        "another round in --com, or another --modo",
    );
  }
  const matches = pairing.match(pairs);
  const [ofNota, ofInvention] = [testAll(matches, NOTA), testAll(matches, INVENTION)];
  const figuresOf = ({ id, rodada, answers }: Side): ComparedModel => (
    { id, rodada, nota: answers.value(NOTA), invencao: answers.value(INVENTION) }
  );
  const comparacoes = matches.map((match, at): Comparison => {
    const taxas = NOTA.terms.map(({ name, measure }) => {
      const rate: Score = { base: 0, terms: [{ measure, weight: 1 }], range: [0, 1] };
      const { diferenca, ic95 } = differenceIn(match, rate);
      return [name, { diferenca, ic95 }];
    });
    return {
      a: figuresOf(match[0]),
      b: figuresOf(match[1]),
      modo: pairing.mode,
      perguntas: match[0].answers.outcomes.length,
      ...ofNota[at]!,
      invencao: ofInvention[at]!,
      taxas: Object.fromEntries(taxas),
    };
  });
  return { comparacoes, incompletos: [...pairing.incomplete.values()] };
}

interface Side {
  id: string;
  rodada: string;
  answers: Answers;
}

/** Two models' answers to the questions that they share. */
export type Match = readonly [a: Side, b: Side];

/** One score's difference in each match, corrected for their being tested together. */
export function testAll(matches: readonly Match[], score: Score): TestedDifference[] {
  const tests = matches.map((match) => differenceIn(match, score));
  return holm(tests.map(({ p }) => p))
    .map((p_holm, at) => ({ ...tests[at]!, p_holm, significativa: p_holm < SIGNIFICANCE }));
}

function differenceIn(
  [{ answers: a }, { answers: b }]: Match,
  score: Score,
): Pick<TestedDifference, "diferenca" | "ic95" | "p"> {
  const gap = a.value(score) - b.value(score);
  const diferenca = Math.abs(gap) < 1e-9 ? 0 : gap;
  const subtracted = b.replicates(score);
  const replicates = a.replicates(score).map((value, at) => value - subtracted[at]!);
  const sides = score.terms.map(({ measure }) => [a.count(measure), b.count(measure)] as const);
  return {
    diferenca,
    ...pairedTest(diferenca, replicates, sides, score.range[1] - score.range[0]),
  };
}

/** A round's models in one mode. */
interface Field extends RoundResults {
  entrants: Map<string, Entrant>;
}

/** Matches the models of one round, or of two. Matches on the same items share their resamples. */
export class Pairing {
  readonly mode: Mode;
  /** The models that were found too incomplete to match. */
  readonly incomplete = new Map<string, UncomparedModel>();
  readonly #fields: [Field, Field];
  readonly #whole: ItemSample;
  readonly #samples = new Map<string, ItemSample>();

  constructor(results: RoundResults, private readonly options: CompareOptions) {
    this.mode = options.mode ?? "seco";
    const rounds = options.against ? withOneTriage(results, options.against) : [results];
    const [a, b = a] = rounds.map((round): Field => {
      const entrants = entrantsOf(round.outcomes).filter(({ modo }) => modo === this.mode);
      return { ...round, entrants: new Map(entrants.map((entrant) => [entrant.id, entrant])) };
    });
    this.#fields = [a!, b!];
    this.#whole = new ItemSample(a!.outcomes);
  }

  /** Each complete model, and the next in the ranking. */
  neighbours(): [string, string][] {
    const [{ entrants, round, plans }] = this.#fields;
    const ids = [...entrants.values()]
      .filter((one) => !isBaselineId(one.id) && this.#isComplete(one, round, this.#whole, plans))
      .map(({ id, outcomes }) => ({ id, nota: this.#whole.of(outcomes).nota() }))
      .sort((a, b) => b.nota - a.nota)
      .map(({ id }) => id);
    return ids.slice(1).map((id, at) => [ids[at]!, id]);
  }

  /** Each id that both rounds have or, if they share none, every model against every one. */
  acrossRounds(): [string, string][] {
    const [first = [], second = []] = this.#fields.map(({ entrants }) => [...entrants.keys()]);
    const shared = first.filter((id) => second.includes(id));
    if (shared.length > 0) return shared.map((id) => [id, id]);
    return first.flatMap((a) => second.map((b): [string, string] => [a, b]));
  }

  /** The pairs in which both models are complete. */
  match(pairs: readonly (readonly [string, string])[]): Match[] {
    return pairs.flatMap((ids) => {
      const entrants = this.#fields.map((field, side) => entrantIn(field, ids[side]!));
      const shared = sharedOutcomes(entrants[0]!, entrants[1]!);
      const items = [...new Set(shared[0].map(({ item_id }) => item_id))].sort().join();
      const sample = this.#samples.getOrInsertComputed(
        items,
        () => new ItemSample(shared[0], this.options),
      );
      const whole = this.#fields.map(({ round, plans }, side) =>
        this.#isComplete(entrants[side]!, round, this.#whole, plans)
      );
      if (whole.includes(false)) return [];
      // Two complete models may still share too few questions.
      const [a, b] = this.#fields.map(({ round: rodada }, side) => {
        const [entrant, outcomes] = [entrants[side]!, shared[side]!];
        return this.#isComplete({ ...entrant, outcomes }, rodada, sample) &&
          { id: entrant.id, rodada, answers: sample.of(outcomes) };
      });
      return a && b ? [[a, b]] : [];
    });
  }

  #isComplete(
    entrant: Entrant,
    rodada: string,
    sample: ItemSample,
    plans?: readonly Plan[],
  ): boolean {
    const { id, modo } = entrant;
    const model = { id, rodada, modo, ...completenessOf(entrant, sample.policy, plans) };
    if (!model.completo) this.incomplete.set(`${rodada}/${id}`, model);
    return model.completo;
  }
}

function entrantIn({ entrants, round }: Field, id: string): Entrant {
  const entrant = entrants.get(id);
  if (!entrant) {
    const known = [...entrants.keys()].join(", ") || "none";
    throw new InputError(`${round} has no model ${id} in this mode. It has: ${known}`);
  }
  assertSettled(entrant, round);
  return entrant;
}

/** A case that waits for a judge has no place in a paired test. */
export function assertSettled({ id, outcomes }: Entrant, round: string): void {
  if (!outcomes.some(pendingCases)) return;
  throw new InputError(
    `${id} in ${round} has cases pending a judge. Use --avaliador ${OUR_EVALUATOR}`,
  );
}

/** A side that loses no question keeps its array, and so what was worked out from it. */
function sharedOutcomes(a: Entrant, b: Entrant): [Outcome[], Outcome[]] {
  const [ours, theirs] = [splitBy(a.outcomes, b.outcomes), splitBy(b.outcomes, a.outcomes)];
  if (ours.shared.length === 0) throw new InputError(`${a.id} and ${b.id} share no question`);
  return [
    ours.alone.length > 0 ? ours.shared : a.outcomes,
    theirs.alone.length > 0 ? theirs.shared : b.outcomes,
  ];
}
