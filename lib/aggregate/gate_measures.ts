// What the gate watches, and how much each item moved it between two rounds.
import type { Outcome } from "../records/outcome.ts";
import type { ClusterCounts } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import { RATES } from "../tasks/all.ts";
import { citedCodes } from "../tasks/c_list.ts";
import { INVENTION, type Measure, NOTA, OUTSIDE_RATES, type Score } from "./measures.ts";
import type { ItemSample } from "./sample.ts";
import { splitBy } from "./side_by_side.ts";

/** The mean of some rates, from 0 to 100. */
const inPoints = (...measures: Measure[]): Omit<Score, "range"> => (
  { base: 0, terms: measures.map((measure) => ({ measure, weight: 100 / measures.length })) }
);

/** The last three catch a product that errs less by no longer answering a task. */
const WATCHED = {
  nota: NOTA,
  invencao: inPoints(...INVENTION.terms.map(({ measure }) => measure)),
  nega_reais: inPoints(RATES.nega_reais),
  premissa_inventada: inPoints(RATES.premissa_inventada),
  par_aceito: inPoints(RATES.par_aceito),
  plano_com_erro: inPoints(RATES.plano_com_erro),
  premissa_negada: inPoints(RATES.premissa_negada),
  par_ok: inPoints(RATES.par_ok),
  plano_sem_codigo: inPoints({ group: "plano", hits: (one) => Number(citedCodes(one) === 0) }),
} as const;

/** The name of something that the gate watches. */
export type WatchedName = keyof typeof WATCHED | "invalidas";

export const isBestWhenHigh = (name: WatchedName): boolean =>
  ["nota", "premissa_negada", "par_ok"].includes(name);

/** So few items can show nothing: chance turns all four once in 16. */
export const TOO_FEW = 4;

/** One figure in two rounds, in points. It is `null` in a round that lacks too many of its items. */
export interface Movement {
  before: number | null;
  after: number | null;
  /** How many of its items both rounds were set, and how many both answered. */
  asked: number;
  items: number;
  /** What each item adds to `after` minus `before`. Exchanging its answers changes only the sign. */
  shifts: number[];
  /** The points that one item is worth. */
  step: number;
}

/** One model in one round. */
export interface Side {
  outcomes: readonly Outcome[];
  /** How many questions it was set and has no answer to. */
  unanswered: number;
}

/** So that a question is counted whatever became of its answer. */
const asValid = (outcome: Outcome): Outcome => ({ ...outcome, veredito: "abstencao" });

/** The same side, had it declined every question. */
export function silenced(side: Side): Side {
  return {
    ...side,
    outcomes: side.outcomes.map((one) => ({ ...asValid(one), codigos_citados: [] })),
  };
}

/** How each figure that either round asked about moved, on the questions that both were set. */
export function movementsOf(
  sample: ItemSample,
  before: Side,
  after: Side,
): { questions: number; movements: Map<WatchedName, Movement> } {
  const old = splitBy(before.outcomes, after.outcomes);
  const now = splitBy(after.outcomes, before.outcomes);
  // A round records how many of its questions went unanswered. Only the other round can name them.
  const lostBefore = now.alone.slice(0, before.unanswered);
  const lostAfter = old.alone.slice(0, after.unanswered);
  const [was, is] = [sample.of(old.shared), sample.of(now.shared)];
  const both = sample.of([...old.shared, ...lostAfter, ...lostBefore].map(asValid));
  const either = sample.of([...before.outcomes, ...after.outcomes].map(asValid));
  // Questions that neither round answered may be a whole task, of the three that come together.
  const unseen = Math.min(
    before.unanswered - lostBefore.length,
    after.unanswered - lostAfter.length,
  );
  const mayLackTask = unseen > 0 && OUTSIDE_RATES.some((name) => either.under(RATES[name])[0]);
  const movements = new Map<WatchedName, Movement>();
  for (const [name, { base, terms }] of Object.entries(WATCHED)) {
    if (!mayLackTask && !terms.some(({ measure }) => itemsIn(either.count(measure)))) continue;
    const counted = terms.map(({ measure, weight }) => (
      { weight, before: was.count(measure), after: is.count(measure), asked: both.count(measure) }
    ));
    movements.set(name as WatchedName, movementOf(base, counted));
  }

  // Each unseen question is an item of its own, which both rounds were set and neither answered.
  const validIn = (outcomes: readonly Outcome[]): number[] =>
    Array.from(sample.of(outcomes).count({ hits: () => 1 }).hits);
  const trials = [...validIn(both.outcomes), ...Array<number>(unseen).fill(1)];
  const invalid = (answered: readonly Outcome[]): ClusterCounts => {
    const valid = validIn(answered);
    return { hits: trials.map((asked, at) => asked - (valid[at] ?? 0)), trials };
  };
  movements.set(
    "invalidas",
    movementOf(0, [{
      weight: 100,
      before: invalid([...old.shared, ...lostAfter]),
      after: invalid([...now.shared, ...lostBefore]),
      asked: { hits: trials, trials },
    }]),
  );
  return { questions: sum(trials), movements };
}

function itemsIn({ trials }: ClusterCounts): number {
  let items = 0;
  for (let at = 0; at < trials.length; at++) items += Number(trials[at]! > 0);
  return items;
}

function movementOf(
  base: number,
  terms: readonly ({ weight: number } & Record<"before" | "after" | "asked", ClusterCounts>)[],
): Movement {
  const valueIn = (side: "before" | "after"): number | null => {
    const parts = terms.map((term) => term.weight * sum(term[side].hits) / sum(term[side].trials));
    const isAnswered = terms.every((term) => {
      const asked = itemsIn(term.asked);
      return itemsIn(term[side]) > (asked > TOO_FEW ? asked / 2 : 0);
    });
    return isAnswered ? base + sum(parts) : null;
  };
  const shifts = Array<number>(terms[0]!.before.hits.length).fill(0);
  const sizes = terms.map(({ weight, before, after }) => {
    const trials = sum(before.trials) + sum(after.trials);
    // Set against the two rounds' common rate, an item counts fairly when its trials differ.
    const rate = (sum(before.hits) + sum(after.hits)) / trials;
    const excess = (side: ClusterCounts, at: number): number =>
      side.hits[at]! - rate * side.trials[at]!;
    let items = 0;
    for (let at = 0; trials > 0 && at < shifts.length; at++) {
      shifts[at]! += weight * (excess(after, at) - excess(before, at)) / (trials / 2);
      items += Number(before.trials[at]! > 0 && after.trials[at]! > 0);
    }
    return items;
  });
  // A change is taken to fall on every term alike.
  const step = sum(terms.map(({ weight }, at) => weight ** 2 / sizes[at]!)) / 100;
  return {
    before: valueIn("before"),
    after: valueIn("after"),
    asked: sum(terms.map(({ asked }) => itemsIn(asked))),
    items: sum(sizes),
    shifts,
    step,
  };
}
