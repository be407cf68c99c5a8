// Whether a model answered enough for its figures to stand for it.
import type { Locale } from "../language/labels.ts";
import { entrantName } from "../records/vocabulary.ts";
import { sum } from "../stats/summary.ts";
import { isValid, type Measure, NOTA_RATES, type NotaRate, RATES } from "./measures.ts";
import type { GroupedOutcomes } from "./nota.ts";
import type { Plan } from "./plans.ts";
import type { Entrant, RoundResults } from "./results.ts";

/** The share of the questions set that must have a valid answer. */
const LEAST_VALID_SHARE = 0.8;

/** How much of the test one model has answered. */
export interface Completeness {
  /** False if a rate of the Nota has nothing to count, or too few questions have a valid answer. */
  completo: boolean;
  /** The questions set: those that its runs set out to ask or, for an import, its sheet's rows. */
  perguntas: number;
  validas: number;
  /** The Nota's rates with nothing to count. */
  sem_denominador: string[];
}

export function completenessOf(
  { id, mode, outcomes }: Entrant,
  grouped: GroupedOutcomes,
  { plans }: RoundResults,
): Completeness {
  const plan = plans?.find((one) => one.id === id && one.modo === mode);
  const counts = {
    perguntas: Math.max(plan?.perguntas ?? 0, outcomes.length),
    validas: outcomes.filter(isValid).length,
  };
  const sem_denominador = emptyRates(grouped);
  const completo = sem_denominador.length === 0 && hasEnoughAnswers(counts);
  return { completo, ...counts, sem_denominador };
}

export function hasEnoughAnswers(counts: Pick<Completeness, "perguntas" | "validas">): boolean {
  return counts.validas / counts.perguntas >= LEAST_VALID_SHARE;
}

/** The rates of the Nota that some outcomes give nothing to count. */
function emptyRates(grouped: GroupedOutcomes): NotaRate[] {
  return NOTA_RATES.filter((name) => {
    const { trials = () => 1 }: Measure = RATES[name];
    return sum(grouped.get(RATES[name].group)?.filter(isValid).map(trials) ?? []) === 0;
  });
}

/** The models that a round set out to ask, and that have no answer at all. */
export function unansweredPlans({ plans = [], outcomes }: RoundResults): Plan[] {
  const answered = new Set(outcomes.map(entrantName));
  return plans.filter((plan) => !answered.has(entrantName(plan)));
}

/** It was asked only some of the bank's questions. */
export function isPartial(row: { perguntas: number; perguntas_do_banco: number | null }): boolean {
  return row.perguntas < (row.perguntas_do_banco ?? 0);
}

/** Why a model is not `completo`, with its counts. */
export function incompleteReason(model: Completeness, locale: Locale): string {
  const { translate, number, percent } = locale;
  const empty = NOTA_RATES.filter((name) => model.sem_denominador.includes(name));
  // deno-fmt-ignore
  return [
    translate(["resposta válida em {valid} de {all} perguntas", "a valid answer to {valid} of {all} questions"], { valid: number(model.validas), all: number(model.perguntas) }),
    hasEnoughAnswers(model) ? "" : translate([", menos de {least}", ", under {least}"], { least: percent(LEAST_VALID_SHARE, 0) }),
    empty.length === 0 ? "" : translate(["; nada a contar em: {rates}", "; nothing to count in: {rates}"], { rates: empty.map((name) => translate(name)).join(", ") }),
  ].join("");
}
