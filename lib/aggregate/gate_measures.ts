// What the gate watches, and how much each item moved it between two rounds.
import type { Outcome } from "../records/outcome.ts";
import { questionName } from "../records/vocabulary.ts";
import type { ClusterCounts } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import { RATES } from "../tasks/all.ts";
import { citedCodes } from "../tasks/c_list.ts";
import { OUTSIDE_RATES } from "./measures.ts";
import { type GroupedOutcomes, INVENTION, NOTA, type Score } from "./nota.ts";
import type { ItemSample } from "./sample.ts";

type Terms = Score["terms"];

const inPoints = (measure: Terms[number]["measure"]): Pick<Score, "base" | "terms"> => (
  { base: 0, terms: [{ measure, weight: 100 }] }
);

/** Each in points. The last three catch a product that errs less by no longer answering a task. */
const WATCHED = {
  nota: NOTA,
  invencao: {
    base: 0,
    terms: INVENTION.terms.map(({ measure, weight }) => ({ measure, weight: 100 * weight })),
  },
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

/** The same side, had it declined every question. */
export function silenced({ outcomes, unanswered }: Side): Side {
  return {
    outcomes: outcomes.map((one) => ({ ...asValid(one), codigos_citados: [] })),
    unanswered,
  };
}

const questionOf = ({ item_id, parafrase }: Outcome): string => questionName(item_id, parafrase);

/** The outcomes on questions that the other side also has, and the rest. */
function split(own: Side, other: Side): { shared: Outcome[]; alone: Outcome[] } {
  const asked = new Set(other.outcomes.map(questionOf));
  const { shared = [], alone = [] } = Object.groupBy(
    own.outcomes,
    (outcome) => asked.has(questionOf(outcome)) ? "shared" : "alone",
  );
  return { shared, alone };
}

/** How each figure that either round asked about moved, on the questions that both were set. */
export function movementsOf(
  sample: ItemSample,
  before: Side,
  after: Side,
): { questions: number; movements: Map<WatchedName, Movement> } {
  const [old, now] = [split(before, after), split(after, before)];
  // A round records how many of its questions went unanswered. Only the other round can name them.
  const lost = (side: Side, theirs: Outcome[]): Outcome[] => theirs.slice(0, side.unanswered);
  const [lostBefore, lostAfter] = [lost(before, now.alone), lost(after, old.alone)];
  const set = [...old.shared, ...lostAfter, ...lostBefore].map(asValid);
  const [was, is, both] = [sample.group(old.shared), sample.group(now.shared), sample.group(set)];
  const either = sample.group([...before.outcomes, ...after.outcomes].map(asValid));
  // Questions that neither round answered may be a whole task, of the three that come together.
  const unseen = Math.min(
    before.unanswered - lostBefore.length,
    after.unanswered - lostAfter.length,
  );
  const mayLackTask = unseen > 0 && OUTSIDE_RATES.some((name) => either.has(RATES[name].group));
  const movements = new Map<WatchedName, Movement>();
  for (const [name, { base, terms }] of Object.entries(WATCHED)) {
    const isSet = terms.some(({ measure }) =>
      itemsIn(sample.count(either.get(measure.group) ?? [], measure)) > 0
    );
    if (!isSet && !mayLackTask) continue;
    const counted = terms.map(({ measure, weight }) => {
      const count = (outcomes: GroupedOutcomes): ClusterCounts =>
        sample.count(outcomes.get(measure.group) ?? [], measure);
      return { weight, before: count(was), after: count(is), asked: count(both) };
    });
    movements.set(name as WatchedName, movementOf(base, counted));
  }

  const perItem = (outcomes: readonly Outcome[], more: number): number[] => [
    ...Array.from(sample.count(outcomes, { hits: () => 0 }).trials),
    ...Array<number>(unseen).fill(more),
  ];
  const trials = perItem(set, 1);
  const asked = { hits: trials, trials };
  const invalid = (answered: readonly Outcome[]): ClusterCounts => (
    { hits: perItem(answered, 0).map((valid, at) => trials[at]! - valid), trials }
  );
  const counts = {
    before: invalid([...old.shared, ...lostAfter]),
    after: invalid([...now.shared, ...lostBefore]),
  };
  movements.set("invalidas", movementOf(0, [{ weight: 100, asked, ...counts }]));
  return { questions: sum(trials), movements };
}

/** So that a question is counted whatever became of its answer. */
const asValid = (outcome: Outcome): Outcome => ({ ...outcome, veredito: "abstencao" });

const itemsIn = ({ trials }: ClusterCounts): number => Array.from(trials).filter(Boolean).length;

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
  const shifts = Array.from(terms[0]!.before.hits, () => 0);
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
