// The gate: whether a product got worse from one round to the next.
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { validate } from "../base/json.ts";
import { counted } from "../base/text.ts";
import type { Mode } from "../records/vocabulary.ts";
import { levelBeside, normalTail, signFlipTest } from "../stats/significance.ts";
import { sum } from "../stats/summary.ts";
import { assertSettled } from "./compare.ts";
import { completenessOf, hasEnoughAnswers, unansweredPlans } from "./completeness.ts";
import { isBestWhenHigh, type Movement, movementsOf, type WatchedName } from "./gate_measures.ts";
import { type Entrant, entrantsOf, modelsOrBaselines, type RoundResults } from "./results.ts";
import { ItemSample } from "./sample.ts";
import { withOneTriage } from "./side_by_side.ts";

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
  /** Only `passou` passes. `poucos_itens`: not even a total failure would show. */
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

const LimitSchema = z.number().min(0).lt(100);

/**
 * Fails a model that got worse by more than `limit` points, and beyond chance, in its Nota, its
 * inventions, its lesson plans or its invalid answers. It also fails one for which that cannot be
 * told. An unchanged model passes at least 95% of the time.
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
  const silent = unansweredPlans(later).map(({ id, modo }) => ({ id, mode: modo, outcomes: [] }));
  const chosen = modelsOrBaselines(
    [...entrantsOf(later.outcomes), ...silent]
      .filter((one) => one.mode === (mode ?? one.mode) && one.id === (pair?.[0] ?? one.id)),
  );
  if (chosen.length === 0) {
    const missing = `${pair ? `model ${pair[0]}` : "answer"}${mode ? ` in mode ${mode}` : ""}`;
    throw new InputError(`${later.round} has no ${missing}. Check --modelos and --modo`);
  }
  const candidates = entrantsOf(earlier.outcomes);
  const falhas: string[] = [];
  const modelos = chosen.flatMap((now): GatedModel[] => {
    const contra = pair?.[1] ?? now.id;
    const old = candidates.find(({ id, mode }) => id === contra && mode === now.mode);
    const fail = (reason: string): void => void falhas.push(`${now.id} (${now.mode}) ${reason}`);
    if (now.outcomes.length === 0) fail("has no answer");
    else if (!old) {
      fail(
        `has nothing to be compared with: ${earlier.round} has no ${contra} in that mode ` +
          "(to pair two ids, pass --modelos NEW,OLD)",
      );
    }
    if (!old || now.outcomes.length === 0) return [];
    const sample = new ItemSample([...old.outcomes, ...now.outcomes]);
    const sideOf = (entrant: Entrant, round: RoundResults) => {
      assertSettled(entrant, round);
      const { outcomes } = entrant;
      const counts = completenessOf(entrant, sample.group(outcomes), round);
      if (!hasEnoughAnswers(counts)) {
        fail(
          `cannot pass: ${entrant.id} is not complete in ${round.round}, with valid answers to ` +
            `${counts.validas} of ${counted(counts.perguntas, "question")}`,
        );
      }
      return { outcomes, unanswered: counts.perguntas - outcomes.length };
    };
    const { questions, movements } = movementsOf(sample, sideOf(old, earlier), sideOf(now, later));
    const medidas = judge(movements, limit);
    reasonsIn(medidas).forEach(fail);
    return [{ id: now.id, contra, modo: now.mode, perguntas: questions, medidas }];
  });
  return { passou: falhas.length === 0, queda_maxima: limit, falhas, modelos };
}

function judge(movements: ReadonlyMap<WatchedName, Movement>, limit: number): GateMeasure[] {
  const tested = Array.from(movements, ([medida, movement]) => {
    const sign = isBestWhenHigh(medida) ? -1 : 1;
    return { medida, movement, sign, ...signFlipTest(movement.shifts.map((one) => sign * one)) };
  });
  return tested.map(({ medida, movement, sign, p }) => {
    const { before: antes, after: depois, items: itens } = movement;
    const nivel = levelBeside(tested.filter((other) => other.medida !== medida), FALSE_ALARMS);
    const piora = antes === null || depois === null ? null : sign * (depois - antes) + 0;
    const situacao = piora === null ? "sem_dados" : piora > limit + 1e-9 && p <= nivel
      ? "piorou"
      // Even if every item turned, chance would do that once in 2^items.
      : 2 ** -movement.asked > nivel || 2 ** -itens > FALSE_ALARMS
      ? "poucos_itens"
      : "passou";
    const piora_detectavel = detectable(movement, limit, nivel);
    return { medida, situacao, antes, depois, piora, itens, p, nivel, piora_detectavel };
  });
}

/** The standard normal's 80th percentile. */
const Z_80 = 0.8416;

/** The least worsening, in whole points, that would both pass the limit and show 4 times in 5. */
function detectable({ shifts, step }: Movement, limit: number, level: number): number {
  const noise = sum(shifts.map((shift) => shift ** 2));
  for (let change = 1; change < 100; change++) {
    // The items that turn add to the noise that was seen.
    const error = Math.sqrt(noise + change * step);
    const unlucky = change - Z_80 * error;
    if (unlucky > limit && normalTail(unlucky / error) <= level) return change;
  }
  return 100;
}

function reasonsIn(measures: readonly GateMeasure[]): string[] {
  const { piorou = [], sem_dados, poucos_itens } = Object.groupBy(measures, (one) => one.situacao);
  const reasons = piorou.map(({ medida, piora, antes, depois }) => {
    const [by, from, to] = [piora, antes, depois].map((value) => value!.toFixed(1));
    const change = isBestWhenHigh(medida) ? `lost ${by} points of` : `rose by ${by} points in`;
    return `${change} ${medida}, from ${from} to ${to}`;
  });
  if (sem_dados) {
    const names = sem_dados.map(({ medida }) => medida).join(", ");
    reasons.push(`has too few valid answers, in one round or both, to give ${names}`);
  }
  if (poucos_itens) {
    const names = poucos_itens.map(({ medida, itens }) => `${medida} (${itens})`).join(", ");
    reasons.push(
      `has too few items to show even a total failure in ${names}. ` +
        "Use a larger bank: 8 items for each are enough",
    );
  }
  return reasons;
}
