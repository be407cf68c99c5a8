// What is counted across tasks. Each task has its own rates.
import type { Outcome } from "../records/outcome.ts";
import { PUBLISHED_EVALUATOR, type StoredEvaluator } from "../records/verdict.ts";
import { isFalseKind, isInNota, TASKS } from "../records/vocabulary.ts";
import { HEADINGS, type QuestionGroup, type RateName, RATES, taskOf } from "../tasks/all.ts";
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

export interface GroupMeasure extends Measure {
  group: QuestionGroup;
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

/** The two kinds of `a_abstencao`, which bncc.dev's evaluator does not tell apart. */
const ABSTENTION_RATES = ["a_recusa", "a_eco"];

/** Whether an evaluator's verdicts can give a rate at all. */
export function canMeasure(evaluator: StoredEvaluator, name: string): boolean {
  return !ABSTENTION_RATES.includes(name) || evaluator !== PUBLISHED_EVALUATOR;
}

/** Of the answers in tasks A and D that are not correct, the wrong ones (after AA-Omniscience). */
const ERROR_WITHOUT_KNOWING = {
  groups: ["a", "d"],
  hits: wrongAttempts,
  trials: (outcome) => 1 - correctAttempts(outcome),
  judged: NOT_TALLIED,
} as const satisfies Measure;

/** Every ratio of a leaderboard's row, by its name. */
export const RATIOS: Record<RateName | "erro_sem_saber", Measure> = {
  erro_sem_saber: ERROR_WITHOUT_KNOWING,
  ...RATES,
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
