// The gate: whether a product got worse from one round to the next.
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { validate } from "../base/json.ts";
import { counted } from "../base/text.ts";
import type { Outcome } from "../records/outcome.ts";
import type { Mode } from "../records/vocabulary.ts";
import type { ClusterCounts } from "../stats/intervals.ts";
import { levelBeside, normalTail, type SignFlipTest, signFlipTest } from "../stats/significance.ts";
import { sum } from "../stats/summary.ts";
import { RATES } from "../tasks/all.ts";
import { citedCodes } from "../tasks/c_list.ts";
import { assertSettled } from "./compare.ts";
import { INVENTION, type Measure, NOTA, OUTSIDE_RATES, type Score } from "./measures.ts";
import {
  completenessOf,
  type Entrant,
  entrantsOf,
  hasEnoughAnswers,
  modelsOrBaselines,
  type RoundResults,
  unansweredPlans,
} from "./results.ts";
import { ItemSample } from "./sample.ts";
import { splitBy, withOneTriage } from "./side_by_side.ts";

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

const isBestWhenHigh = (name: WatchedName): boolean =>
  ["nota", "premissa_negada", "par_ok"].includes(name);

/** So few items can show nothing: chance turns all four once in 16. */
const TOO_FEW = 4;

/** What {@linkcode checkGate} takes. */
export interface GateOptions {
  /** The earlier round, on the same bank. */
  against: RoundResults;
  /** The points by which a measure may get worse. */
  limit: number;
  /** Default: every mode of the later round. */
  mode?: Mode;
  /** One model of each round. Default: each model of the later round, against the same id. */
  pair?: readonly [later: string, earlier: string];
}

/** One measure of one model in two rounds. Figures are in points, from 0 to 100. */
export interface GateMeasure {
  medida: WatchedName;
  /** `poucos_itens`: it was not watched, as not even a total failure in it would show. */
  situacao: "passou" | "piorou" | "sem_dados" | "poucos_itens";
  antes: number | null;
  depois: number | null;
  /** How much worse it got. Under 0, it got better. */
  piora: number | null;
  /** The items with a valid answer in both rounds. */
  itens: number;
  /** One-sided. It is beyond chance if it is at most `nivel`, its part of the false alarms. */
  p: number;
  nivel: number;
  /** A smaller worsening could be missed; this one fails about 4 times in 5. At most 100. */
  piora_detectavel: number;
}

/** One model in one mode, and the earlier model that it was set `contra`. */
export interface GatedModel {
  id: string;
  contra: string;
  modo: Mode;
  /** The questions that both were set. */
  perguntas: number;
  medidas: GateMeasure[];
}

/** A gate's verdict, and its grounds. */
export interface Gate {
  passou: boolean;
  queda_maxima: number;
  /** Why it did not pass, in words. */
  falhas: string[];
  modelos: GatedModel[];
}

/** Of the 5% allowed, the rest is for a run that by chance lacks too many answers. */
const FALSE_ALARMS = 0.04;

/** With too few items for one of these, the gate cannot pass. */
const MAIN: readonly WatchedName[] = ["nota", "invencao", "invalidas"];

/** A product whose Nota is within so many points of silence's has little to lose, on any bank. */
const NEAR_SILENCE = 15;

/** Items that show a measure's total failure whatever the others do, for one model. */
const ENOUGH = 8;

const LimitSchema = z.number().min(0).lt(100);

/**
 * Fails a model that got worse by more than `limit` points, and beyond chance, in its Nota, its
 * inventions, its lesson plans or its invalid answers. It also fails one for which that cannot be
 * told. Unchanged models pass at least 95% of the time, all of them together.
 *
 * @throws {InputError} If the rounds' banks differ, or there is nothing that could fail.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { checkGate, readCommittedResults } from "bncc-benchmark";
 *
 * const august = readCommittedResults("oficial-seca-2026-08");
 * const gate = checkGate(august, { against: august, limit: 5, pair: ["qwen-flash", "opus-5"] });
 * expect(gate.passou).toBe(false);
 * ```
 */
export function checkGate(results: RoundResults, options: GateOptions): Gate {
  const { against, mode, pair } = options;
  const limit = validate(LimitSchema, options.limit, "The gate's limit");
  if (results === against && pair?.[0] === pair?.[1]) {
    throw new InputError(
      "The gate would compare each model with itself, and could not fail. " +
        "Name another round in --com, or two ids in --modelos NEW,OLD",
    );
  }
  const [later, earlier] = withOneTriage(results, against);
  const silent = unansweredPlans(later).map(({ id, modo }) => ({ id, modo, outcomes: [] }));
  const chosen = modelsOrBaselines(
    [...entrantsOf(later.outcomes), ...silent]
      .filter((one) => one.modo === (mode ?? one.modo) && one.id === (pair?.[0] ?? one.id)),
  );
  if (chosen.length === 0) {
    const missing = `${pair ? `model ${pair[0]}` : "answer"}${mode ? ` in mode ${mode}` : ""}`;
    throw new InputError(`${later.round} has no ${missing}. Check --modelos and --modo`);
  }
  const candidates = entrantsOf(earlier.outcomes);
  const alarms = FALSE_ALARMS / chosen.length;
  const falhas: string[] = [];
  const modelos = chosen.flatMap((now): GatedModel[] => {
    const contra = pair?.[1] ?? now.id;
    const old = candidates.find(({ id, modo }) => id === contra && modo === now.modo);
    const fail = (reason: string): [] => {
      falhas.push(`${now.id} (${now.modo}) ${reason}`);
      return [];
    };
    if (now.outcomes.length === 0) return fail("has no answer");
    if (!old) {
      return fail(
        `has nothing to be compared with: ${earlier.round} has no ${contra} in that mode ` +
          "(to pair two ids, pass --modelos NEW,OLD)",
      );
    }
    const sample = new ItemSample([...old.outcomes, ...now.outcomes]);
    const sideOf = (entrant: Entrant, { round, plans }: RoundResults): Side => {
      assertSettled(entrant, round);
      const counts = completenessOf(entrant, sample.policy, plans);
      if (!hasEnoughAnswers(counts)) {
        fail(
          `cannot pass: ${entrant.id} is not complete in ${round}, with valid answers to ` +
            `${counts.validas} of ${counted(counts.perguntas, "question")}`,
        );
      }
      return { outcomes: entrant.outcomes, unanswered: counts.perguntas - entrant.outcomes.length };
    };
    const [before, after] = [sideOf(old, earlier), sideOf(now, later)];
    const { questions, movements } = movementsOf(sample, before, after);
    const medidas = testMovements(movements, limit, alarms);
    const reasons = reasonsIn(medidas);
    reasons.forEach(fail);
    const ifSilent = (): GateMeasure[] =>
      testMovements(movementsOf(sample, before, silenced(after)).movements, 0, alarms);
    if (reasons.length === 0 && isTooSmall(medidas, ifSilent, limit)) {
      fail(
        `has too few items to show even a total failure, in ${counted(questions, "question")}. ` +
          "Use a larger bank",
      );
    }
    return [{ id: now.id, contra, modo: now.modo, perguntas: questions, medidas }];
  });
  return { passou: falhas.length === 0, queda_maxima: limit, falhas, modelos };
}

export function isOverLimit({ piora }: Pick<GateMeasure, "piora">, limit: number): boolean {
  return piora !== null && piora > limit + 1e-9;
}

/** Tests each movement. Together, they raise a false alarm at most `alarms` of the time. */
function testMovements(
  movements: ReadonlyMap<WatchedName, Movement>,
  limit: number,
  alarms: number,
): GateMeasure[] {
  const measures = Array.from(movements, ([medida, movement]) => {
    const sign = isBestWhenHigh(medida) ? -1 : 1;
    const harms = movement.shifts.map((one) => sign * one);
    return { medida, movement, sign, harms, test: signFlipTest(harms) };
  });
  // Measures with few items can show together what none of them can alone. Each item has one vote.
  const thin = measures.filter(({ medida, movement }) =>
    !MAIN.includes(medida) && movement.asked < ENOUGH
  );
  const joint = signFlipTest(
    thin[0]?.harms.map((_, at) => sum(thin.map(({ harms }) => Math.sign(harms[at]!))))
      .map(Math.sign) ?? [],
  );
  const tests = [joint, ...measures.map(({ test }) => test)];
  const verdictOf = (test: SignFlipTest) => (
    { p: test.p, nivel: levelBeside(tests.filter((other) => other !== test), alarms) }
  );
  const together = verdictOf(joint);
  return measures.map((measure) => {
    const { medida, movement, sign, test } = measure;
    const { before: antes, after: depois, items: itens, asked } = movement;
    const piora = antes === null || depois === null ? null : sign * (depois - antes) + 0;
    const isOver = isOverLimit({ piora }, limit);
    const isJoint = isOver && thin.includes(measure) && together.p <= together.nivel;
    const { p, nivel } = isJoint ? together : verdictOf(test);
    // One invalid answer may be all of a measure that has so few items.
    const isExcused = !MAIN.includes(medida) && asked > 0 && asked <= TOO_FEW;
    let situacao: GateMeasure["situacao"] = "passou";
    if (piora === null && !isExcused) situacao = "sem_dados";
    else if (isOver && p <= nivel) situacao = "piorou";
    // Even if every item turned, chance would do that once in 2^items.
    else if (2 ** -itens > nivel) situacao = "poucos_itens";
    const piora_detectavel = situacao === "poucos_itens" ? 100 : detectable(movement, limit, nivel);
    return { medida, situacao, antes, depois, piora, itens, p, nivel, piora_detectavel };
  });
}

/** Whether a total failure could pass. The hardest to see is silence, which invents nothing. */
function isTooSmall(
  measures: GateMeasure[],
  ifSilent: () => GateMeasure[],
  limit: number,
): boolean {
  const notaIn = (all: GateMeasure[]) => all.find(({ medida }) => medida === "nota");
  const unwatched = measures.filter(({ situacao }) => situacao === "poucos_itens");
  const seen = notaIn(measures)?.piora_detectavel ?? 100;
  const isThin = unwatched.length > 0;
  if (unwatched.some(({ medida }) => MAIN.includes(medida)) || (isThin && seen === 100)) {
    return true;
  }
  // A drop that small shows already, so silence need not be tried.
  if (!isThin && seen <= NEAR_SILENCE) return false;
  const silent = ifSilent();
  if (reasonsIn(silent).length > 0) return false;
  return isThin || (notaIn(silent)?.piora ?? 0) > Math.max(limit, NEAR_SILENCE);
}

/** The least worsening, in whole points, that would both pass the limit and show 4 times in 5. */
function detectable({ shifts, step }: Movement, limit: number, level: number): number {
  const noise = sum(shifts.map((shift) => shift ** 2));
  for (let change = 1; change < 100; change++) {
    // The items that turn add to the noise that was seen.
    const error = Math.sqrt(noise + change * step);
    // Four draws in five fall less than 0.8416 standard errors short.
    const unlucky = change - 0.8416 * error;
    if (unlucky > limit && normalTail(unlucky / error) <= level) return change;
  }
  return 100;
}

function reasonsIn(measures: readonly GateMeasure[]): string[] {
  const { piorou = [], sem_dados } = Object.groupBy(measures, (one) => one.situacao);
  const reasons = piorou.map(({ medida, piora, antes, depois }) => {
    const [by, from, to] = [piora, antes, depois].map((value) => value!.toFixed(1));
    const change = isBestWhenHigh(medida) ? `lost ${by} points of` : `rose by ${by} points in`;
    return `${change} ${medida}, from ${from} to ${to}`;
  });
  if (sem_dados) {
    const names = sem_dados.map(({ medida }) => medida).join(", ");
    reasons.push(`has too few valid answers, in one round or both, to give ${names}`);
  }
  return reasons;
}

/** One figure in two rounds, in points. It is `null` in a round that lacks too many of its items. */
interface Movement {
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
interface Side {
  outcomes: readonly Outcome[];
  /** How many questions it was set and has no answer to. */
  unanswered: number;
}

/** So that a question is counted whatever became of its answer. */
const asValid = (outcome: Outcome): Outcome => ({ ...outcome, veredito: "abstencao" });

/** The same side, had it declined every question. */
function silenced(side: Side): Side {
  return {
    ...side,
    outcomes: side.outcomes.map((one) => ({ ...asValid(one), codigos_citados: [] })),
  };
}

/** How each figure that either round asked about moved, on the questions that both were set. */
function movementsOf(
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
