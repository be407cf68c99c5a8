// A scored round as values: its entrants, what each was set, and whether it answered enough.
import { z } from "zod";
import { byText } from "../base/text.ts";
import type { Locale } from "../language/labels.ts";
import type { BankIdentity } from "../records/bank.ts";
import type { Execution, Manifest } from "../records/manifest.ts";
import type { Outcome, Usage } from "../records/outcome.ts";
import type { JudgeTally } from "../records/published.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import { entrantName, isBaselineId, type Mode, MODES } from "../records/vocabulary.ts";
import { questionGroupOf, RATES } from "../tasks/all.ts";
import type { FalseCodePolicy } from "../tasks/task.ts";
import { isValid, NOTA_RATES, trialsIn } from "./measures.ts";

/** A scored round, as values: what every aggregate is computed from. */
export interface RoundResults {
  round: string;
  bankVersion: string;
  keyVersion: string;
  /** Without it, rounds are told apart by `bankVersion` and by what their outcomes say. */
  bankIdentity?: BankIdentity;
  evaluator: EvaluatorVersion;
  /** Of this project's evaluator. */
  revision?: number;
  outcomes: readonly Outcome[];
  usage?: readonly Usage[];
  /** Without a plan, a model is taken to have been set just the questions that it answered. */
  plans?: readonly Plan[];
  /** How to show each model id. */
  names?: ReadonlyMap<string, { nome: string; empresa?: string; tier?: string }>;
  /** The ids of the models that the held-out test flagged. */
  flagged?: readonly string[];
  /** Published totals that stand in for a missing judge trail, by model id. */
  judgeTallies?: ReadonlyMap<string, JudgeTally>;
}

/** One model in one mode: a row of a leaderboard. */
export interface Entrant {
  id: string;
  modo: Mode;
  outcomes: Outcome[];
}

/** The entrants of some outcomes, by mode and then by id. */
export function entrantsOf(outcomes: readonly Outcome[]): Entrant[] {
  const byMode = Map.groupBy(outcomes, ({ modo }) => modo);
  return MODES.flatMap((modo) =>
    [...Map.groupBy(byMode.get(modo) ?? [], ({ modelo }) => modelo)]
      .sort(([a], [b]) => byText(a, b))
      .map(([id, outcomes]) => ({ id, modo, outcomes }))
  );
}

/** The rows that a gate applies to: the models or, if there are none, the baselines. */
export function modelsOrBaselines<Row extends { id: string }>(entrants: readonly Row[]): Row[] {
  const models = entrants.filter(({ id }) => !isBaselineId(id));
  return models.length > 0 ? models : [...entrants];
}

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
  { id, modo, outcomes }: Entrant,
  policy: FalseCodePolicy,
  plans: readonly Plan[] = [],
): Completeness {
  const plan = plans.find((one) => one.id === id && one.modo === modo);
  const counts = {
    perguntas: Math.max(plan?.perguntas ?? 0, outcomes.length),
    validas: outcomes.filter(isValid).length,
  };
  const sem_denominador = NOTA_RATES.filter((name) =>
    !outcomes.some((outcome) => trialsIn(RATES[name], outcome, questionGroupOf(outcome, policy)))
  );
  const completo = sem_denominador.length === 0 && hasEnoughAnswers(counts);
  return { completo, ...counts, sem_denominador };
}

export function hasEnoughAnswers(counts: Pick<Completeness, "perguntas" | "validas">): boolean {
  return counts.validas / counts.perguntas >= LEAST_VALID_SHARE;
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

/** What a round's manifest says of one model in one mode. */
export interface Plan {
  id: string;
  modo: Mode;
  /** The questions set: those that its runs set out to ask or, for an import, its sheet's rows. */
  perguntas: number;
  /** The questions that the bank asks by default. `null` if the manifest does not say. */
  perguntas_do_banco: number | null;
  /** Its answers were collected elsewhere. */
  importado: boolean;
  /** It was asked with a system prompt. */
  sistema: boolean;
}

/** Manifests of release 0.1.0 do not record their bank's size. That of its two banks is known. */
const FIRST_BANKS = { name: /^v[12](-rc\d*)?$/, items: 300, wordings: 3 };

const CountSchema = z.int().nonnegative().optional().catch(undefined);
const countOf = (value: unknown): number | undefined => CountSchema.parse(value);

/** The plan of each model that a round ran or imported. Of several runs, the largest counts. */
export function plansIn({ execucoes }: Manifest): Plan[] {
  const runs = execucoes.flatMap((run) => run.modelos.map((model) => planOf(run, model)));
  return Array.from(Map.groupBy(runs, entrantName).values(), (own) => ({
    ...own.at(-1)!,
    perguntas: Math.max(...own.map(({ perguntas }) => perguntas)),
  }));
}

function planOf(run: Execution, model: Execution["modelos"][number]): Plan {
  const { id, def, resultado } = model;
  const bank = FIRST_BANKS.name.test(run.itens_versao ?? "") ? FIRST_BANKS : undefined;
  const { limite, parafrases = bank?.wordings ?? 1, fatia } = run.flags ?? {};
  const items = Math.min(limite ?? bank?.items ?? 0, bank?.items ?? Infinity);
  const open = fatia ? undefined : countOf(resultado?.faltam);
  return {
    id,
    modo: run.modo,
    perguntas: countOf(model.perguntas) ??
      (open === undefined ? items * parafrases : open + (countOf(resultado?.registros) ?? 0)),
    perguntas_do_banco: countOf(run.perguntas_do_banco) ??
      (bank ? bank.items * bank.wordings : null),
    importado: run.importacao !== undefined,
    sistema: def?.sistema_sha256 !== undefined,
  };
}
