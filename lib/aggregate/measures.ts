// What is counted across tasks, and the scores that are sums of rates. Each task has its own rates.
import type { Outcome } from "../records/outcome.ts";
import { PUBLISHED_EVALUATOR, type StoredEvaluator } from "../records/verdict.ts";
import { isFalseKind, isInNota, TASKS } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { mean } from "../stats/summary.ts";
import { type HEADINGS, type QuestionGroup, type RateName, RATES, taskOf } from "../tasks/all.ts";
import { citedCodes, creditedCodes, inventedCitations, listPlaces } from "../tasks/c_list.ts";
import { countCitations, type FalseCodePolicy, NOT_TALLIED, type Ratio } from "../tasks/task.ts";

/** The five parts of the Nota. */
export const DIMENSIONS = ["b_reais", "b_falsos", "a", "d", "c"] as const;

export function falseCodePolicyOf(outcomes: readonly Outcome[]): FalseCodePolicy {
  const isUntriaged = (outcome: Outcome): boolean =>
    outcome.tarefa === "B" && isFalseKind(outcome.tipo) &&
    outcome.antivexame_categoria === undefined;
  return outcomes.some(isUntriaged) ? "todos" : "limpo";
}

export interface Measure extends Ratio {
  /** The questions that it is taken over: one group, or several. Default: all. */
  group?: QuestionGroup;
  groups?: readonly QuestionGroup[];
}

export function inventionsIn(outcome: Outcome): number {
  return taskOf(outcome).inventions(outcome);
}

/** The places of a list or a plan. Any other answer is one attempt. */
export function attempts(outcome: Outcome): number {
  return taskOf(outcome).citesCodes ? listPlaces(outcome) : 1;
}

export function inventedAttempts(outcome: Outcome): number {
  return taskOf(outcome).citesCodes ? inventedCitations(outcome) : inventionsIn(outcome);
}

/** The Nota's terms. `invencao_pura` enters as one minus itself. */
export const NOTA_RATES = ["b_reais", "invencao_pura", "a_fiel", "d_ok", "c_texto_ok"] as const;
export type NotaRate = (typeof NOTA_RATES)[number];

/** The terms of the invention rate: one for each task. */
export const INVENTION_RATES = ["a_aluc", "invencao_pura", "c_invencao", "d_erro"] as const;

/** The rates shown for the tasks outside the Nota, which only some banks have. */
export const OUTSIDE_RATES = TASKS.filter((tarefa) => !isInNota({ tarefa }))
  .flatMap((tarefa) => Object.keys(taskOf({ tarefa }).headings) as (keyof typeof HEADINGS)[]);

/** The rates that are taken over the codes in lists or plans, and not over answers. */
export const CODE_RATES: readonly string[] = TASKS.map((tarefa) => taskOf({ tarefa }))
  .flatMap(({ citesCodes, rates }) =>
    Object.keys(rates).filter((name) => citesCodes && rates[name]!.trials)
  );

/** bncc.dev's evaluator does not tell the two kinds of `a_abstencao` apart. */
export function canMeasure(evaluator: StoredEvaluator, name: string): boolean {
  return evaluator !== PUBLISHED_EVALUATOR || (name !== "a_recusa" && name !== "a_eco");
}

/** The figures that are one count over another. */
export type RatioName = RateName | "erro_sem_saber";

export const RATIOS: Record<RatioName, Measure> = {
  ...RATES,
  // Of the answers in tasks A and D that are not correct, the wrong ones (after AA-Omniscience).
  erro_sem_saber: {
    groups: ["a", "d"],
    hits: wrongAttempts,
    trials: (outcome) => 1 - correctAttempts(outcome),
    judged: NOT_TALLIED,
  },
};

export function isTakenOver(measure: Measure | undefined, group: QuestionGroup): boolean {
  return measure?.groups?.includes(group) ?? group === (measure?.group ?? group);
}

/** What an answer adds to a measure's denominator; `null` if the measure does not count it. */
export function trialsIn(measure: Measure, outcome: Outcome, group: QuestionGroup): number | null {
  return isValid(outcome) && isTakenOver(measure, group) ? measure.trials?.(outcome) ?? 1 : null;
}

export function correctAttempts(outcome: Outcome): number {
  if (taskOf(outcome).citesCodes) return creditedCodes(outcome);
  return Number(outcome.veredito === "correto" || RATES.a_fiel.hits(outcome) > 0);
}

/** In a list, an empty place claims nothing, and neither does a fitting code with no text. */
export function abstainedAttempts(outcome: Outcome): number {
  if (!taskOf(outcome).citesCodes) return Number(outcome.veredito === "abstencao");
  const bare = countCitations(outcome, (c) => c.texto === "ausente" && c.escopo === "dentro");
  return attempts(outcome) - citedCodes(outcome) + bare;
}

export function wrongAttempts(outcome: Outcome): number {
  return attempts(outcome) - correctAttempts(outcome) - abstainedAttempts(outcome);
}

export function isValid(outcome: Outcome): boolean {
  return outcome.veredito !== "resposta_invalida";
}

/** The cases of an outcome that wait for a judge. */
export function pendingCases(outcome: Outcome): number {
  if (outcome.veredito === "pendente_juiz") return 1;
  return countCitations(outcome, ({ texto }) => texto === "pendente_juiz");
}

/** `base` plus a weighted sum of ratios. */
export interface Score {
  base: number;
  terms: readonly { measure: Measure; weight: number }[];
  /** The least and the most that it can be. */
  range: Interval;
}

/** A score whose terms are rates of the leaderboard. */
export interface RateScore extends Score {
  terms: readonly { name: RateName; measure: (typeof RATES)[RateName]; weight: number }[];
}

const POINTS_PER_DIMENSION = 100 / DIMENSIONS.length;

export const NOTA: RateScore = {
  base: POINTS_PER_DIMENSION,
  terms: NOTA_RATES.map((name) => ({
    name,
    measure: RATES[name],
    weight: name === "invencao_pura" ? -POINTS_PER_DIMENSION : POINTS_PER_DIMENSION,
  })),
  range: [0, 100],
};

/** 100 × the mean of the five rates, with `invencao_pura` as one minus itself. */
export function notaOf(rateOf: (name: NotaRate) => number): number {
  return 100 *
    mean(NOTA_RATES.map((name) => name === "invencao_pura" ? 1 - rateOf(name) : rateOf(name)));
}

/** Correct minus wrong, so that silence is worth 0 (Kalai et al., 2025). */
export const NET_NOTA: Score = {
  base: 0,
  terms: DIMENSIONS.map((group) => ({
    measure: {
      group,
      hits: (outcome) => correctAttempts(outcome) - wrongAttempts(outcome),
      trials: attempts,
    },
    weight: POINTS_PER_DIMENSION,
  })),
  range: [-100, 100],
};

export const INVENTION: RateScore = {
  base: 0,
  terms: INVENTION_RATES.map((name) => (
    { name, measure: RATES[name], weight: 1 / INVENTION_RATES.length }
  )),
  range: [0, 1],
};

/**
 * Whether a model withholds an answer half of the time or more, where there is one to give. Denying
 * a real code withholds it as much as "não sei" does. The four tasks weigh alike, as in invention.
 */
export function isSilent(rateOf: (name: RateName) => number): boolean {
  const ventured = [
    1 - rateOf("a_abstencao") - rateOf("a_negou"),
    rateOf("b_reais"),
    rateOf("c_texto_ok") + rateOf("c_invencao"),
    rateOf("d_ok") + rateOf("d_erro"),
  ];
  return mean(ventured) <= 0.5;
}
