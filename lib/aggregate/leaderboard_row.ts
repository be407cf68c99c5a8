import { counted } from "../base/text.ts";
import type { Outcome } from "../records/outcome.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import { isBaselineId, type Mode, type Module, MODULES } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import { type RateName, RATES } from "../tasks/all.ts";
import { citedCodes } from "../tasks/c_list.ts";
import { type Completeness, completenessOf } from "./completeness.ts";
import { canMeasure, INVENTION_RATES, isTakenOver, pendingCases, RATIOS } from "./measures.ts";
import {
  attemptShares,
  type GroupedOutcomes,
  INVENTION,
  NET_NOTA,
  NOTA,
  notaOf,
  notaWithInvalidAsWrong,
  pointNota,
  resample,
  scoreInterval,
} from "./nota.ts";
import type { Entrant, RoundResults } from "./results.ts";
import {
  countsOf,
  intervalOf,
  type ItemSample,
  type RateCounts,
  type RateEstimate,
} from "./sample.ts";
import { type Slices, slicesOf } from "./slices.ts";
import { isSilent } from "./standing.ts";

/** The figures that need every case settled, one by one. */
export interface ItemLevelFigures {
  nota_ic95: Interval | null;
  /** Correct minus wrong, from −100 to 100. */
  nota_liquida: number | null;
  nota_liquida_ic95: Interval | null;
  acertos: number | null;
  erros: number | null;
  abstencoes: number | null;
  /** The Nota with invalid answers counted as wrong. */
  nota_com_cortados: number | null;
  nota_por_parafrase: number[] | null;
  /** The highest paraphrase's Nota minus the lowest's. */
  amplitude_parafrases: number | null;
}

/** The figures that are one count over another. */
export type RatioName = RateName | "erro_sem_saber";

/**
 * One model in one mode. Scores are in points; rates run from 0 to 1. A row that is not `completo`
 * has no Nota, invention rate or rank, and a rate with nothing to count is `null`.
 */
export interface LeaderboardRow
  extends Record<RateName, number | null>, ItemLevelFigures, Completeness {
  id: string;
  modo: Mode;
  nome: string;
  empresa: string | null;
  tier: string | null;
  /** A baseline answers by a fixed rule, and takes no rank. */
  linha_de_base: boolean;
  /** The held-out test flagged it, so it takes no rank. */
  memorizacao: boolean;
  /** It withholds half of the answers or more, so it takes no rank by invention. */
  silencioso: boolean;
  /** Among the models in the same mode. */
  posicao: number | null;
  posicao_ic95: Interval | null;
  nota: number | null;
  /** The mean of the four tasks' rates of invention. Silence gives 0, so show it with the Nota. */
  invencao: number | null;
  /** The same rate on each module's questions; `null` unless all four tasks have one answered. */
  invencao_por_modulo: Record<Module, number | null>;
  /** 1 for the least, among the complete models in the same mode. */
  posicao_invencao: number | null;
  /** In tasks A and D, wrong answers over all that are not correct. */
  erro_sem_saber: number | null;
  /** Each rate's interval. */
  ic95: Record<RatioName | "invencao", Interval | null> & {
    invencao_por_modulo: Record<Module, Interval | null>;
  };
  /** What each rate counts, and out of how many. */
  contagens: Record<RatioName, RateCounts | null>;
  /** All the bank's questions, if known. More than `perguntas` makes this a partial run. */
  perguntas_do_banco: number | null;
  /** Its answers were collected elsewhere. */
  importado: boolean;
  /** It was asked with a system prompt. */
  sistema: boolean;
  respostas: number;
  cortados: number;
  c_citados: number;
  custo_usd: number | null;
  rotas: Record<string, number>;
  max_tokens: number | null;
  recortes: Slices;
  /** The figures that rest on a published judge's totals. */
  contagens_do_juiz: string[];
  /** Why each `null` figure could not be computed. */
  motivos: Record<string, string>;
}

const NO_ITEM_LEVEL_FIGURES: Record<keyof ItemLevelFigures, null> = {
  nota_ic95: null,
  nota_liquida: null,
  nota_liquida_ic95: null,
  acertos: null,
  erros: null,
  abstencoes: null,
  nota_com_cortados: null,
  nota_por_parafrase: null,
  amplitude_parafrases: null,
};

const INCOMPLETE = "the model is not complete";

/** What a row that is not complete lacks. */
const WITHHELD = [
  ...["nota", "invencao", "erro_sem_saber", "posicao", "posicao_ic95", "posicao_invencao"],
  ...Object.keys(NO_ITEM_LEVEL_FIGURES),
];

const RATE_NAMES = Object.keys(RATES) as RateName[];
const RATIO_NAMES: readonly RatioName[] = [...RATE_NAMES, "erro_sem_saber"];

function perRatio<T>(valueOf: (name: RatioName) => T): Record<RatioName, T> {
  const entries = RATIO_NAMES.map((name) => [name, valueOf(name)]);
  return Object.fromEntries(entries);
}

/** An entrant's row, still unranked, and its Nota in each replicate when it has one. */
export function buildRow(
  entrant: Entrant,
  sample: ItemSample,
  results: RoundResults,
): { row: LeaderboardRow; replicates?: Float64Array } {
  const { id, mode, outcomes } = entrant;
  const grouped = sample.group(outcomes);
  const tally = results.judgeTallies?.get(id);
  const tallies = tally ? [tally] : [];
  const estimates = perRatio((name) => {
    const measure = RATIOS[name];
    const counted = [...grouped.keys()].filter((group) => isTakenOver(measure, group)).sort()
      .flatMap((group) => grouped.get(group)!);
    return sample.estimate(canMeasure(results.evaluator, name) ? counted : [], measure, tallies);
  });
  const pending = sum(outcomes.map(pendingCases));
  const completeness = completenessOf(entrant, grouped, results);
  const { completo } = completeness;
  const settled = completo && pending === 0
    ? itemLevelFigures(entrant, sample, grouped, estimates)
    : undefined;
  const hasInvention = completo &&
    INVENTION_RATES.every((name) => estimates[name].kind === "measured");
  const invention = hasInvention ? resample(sample, grouped, INVENTION) : undefined;
  const [base, computing] = MODULES.map((module) =>
    hasInvention ? inventionIn(module, sample, outcomes) : undefined
  );
  const tallied = RATE_NAMES.filter((name) => estimates[name].kind === "tallied");
  const isOwn = (entry: { id: string; modo: Mode }): boolean =>
    entry.id === id && entry.modo === mode;
  const [usage, plan] = [results.usage?.find(isOwn), results.plans?.find(isOwn)];
  const names = results.names?.get(id);

  const row: LeaderboardRow = {
    id,
    modo: mode,
    nome: names?.nome ?? id,
    empresa: names?.empresa ?? null,
    tier: names?.tier ?? null,
    linha_de_base: isBaselineId(id),
    memorizacao: results.flagged?.includes(id) ?? false,
    silencioso: hasInvention && isSilent((name) => estimates[name].rate ?? 0),
    posicao: null,
    posicao_ic95: null,
    nota: settled || (completo && tally) ? notaOf((name) => estimates[name].rate ?? 0) : null,
    ...(settled?.figures ?? NO_ITEM_LEVEL_FIGURES),
    invencao: invention?.value ?? null,
    invencao_por_modulo: {
      "bncc-2018": base?.value ?? null,
      "computacao-2022": computing?.value ?? null,
    },
    posicao_invencao: null,
    ...perRatio((name) => estimates[name].kind === "empty" ? null : estimates[name].rate),
    ic95: {
      ...perRatio((name) => intervalOf(estimates[name])),
      invencao: invention ? scoreInterval(invention, estimates, INVENTION) : null,
      invencao_por_modulo: {
        "bncc-2018": base?.interval ?? null,
        "computacao-2022": computing?.interval ?? null,
      },
    },
    contagens: perRatio((name) => countsOf(estimates[name])),
    ...completeness,
    perguntas_do_banco: plan?.perguntas_do_banco ?? null,
    importado: plan?.importado ?? false,
    sistema: plan?.sistema ?? false,
    respostas: outcomes.length,
    cortados: outcomes.length - completeness.validas,
    c_citados: sum(outcomes.map(citedCodes)),
    custo_usd: usage?.custo_usd ?? null,
    rotas: usage?.rotas ?? {},
    max_tokens: usage?.max_tokens ?? null,
    recortes: slicesOf(sample, outcomes, tallies),
    contagens_do_juiz: tallied.length > 0 ? ["nota", ...tallied] : [],
    motivos: {},
  };
  if (!completo) row.erro_sem_saber = row.ic95.erro_sem_saber = null;
  row.motivos = explainNulls(row, estimates, pending, results.evaluator);
  return { row, replicates: settled?.replicates };
}

function inventionIn(
  module: Module,
  sample: ItemSample,
  outcomes: readonly Outcome[],
): { value: number; interval: Interval } | undefined {
  const grouped = sample.group(outcomes.filter(({ estrato }) => estrato.modulo === module));
  const estimates = INVENTION.terms.map(({ name, measure }) =>
    [name, sample.estimate(grouped.get(measure.group) ?? [], measure)] as const
  );
  if (estimates.some(([, { kind }]) => kind !== "measured")) return undefined;
  const resampled = resample(sample, grouped, INVENTION);
  const interval = scoreInterval(resampled, Object.fromEntries(estimates), INVENTION);
  return { value: resampled.value, interval };
}

function itemLevelFigures(
  { outcomes }: Entrant,
  sample: ItemSample,
  grouped: GroupedOutcomes,
  estimates: Record<RateName, RateEstimate>,
): { figures: ItemLevelFigures; replicates: Float64Array } {
  const nota = resample(sample, grouped, NOTA);
  const net = resample(sample, grouped, NET_NOTA);
  const byParaphrase = [...Map.groupBy(outcomes, ({ redacao, parafrase }) => redacao ?? parafrase)]
    .sort(([a], [b]) => a - b)
    .map(([, own]) => pointNota(sample, sample.group(own)));
  const figures = {
    nota_ic95: scoreInterval(nota, estimates, NOTA),
    nota_liquida: net.value,
    // Turning a correct answer into a wrong one costs the net score twice what it costs the Nota.
    nota_liquida_ic95: scoreInterval(net, estimates, NOTA, 2),
    ...attemptShares(sample, grouped),
    nota_com_cortados: notaWithInvalidAsWrong(sample, grouped),
    nota_por_parafrase: byParaphrase,
    amplitude_parafrases: Math.max(...byParaphrase) - Math.min(...byParaphrase),
  };
  return { figures, replicates: nota.replicates };
}

function explainNulls(
  row: LeaderboardRow,
  estimates: Record<RatioName, RateEstimate>,
  pending: number,
  evaluator: EvaluatorVersion,
): Record<string, string> {
  const reasons: Record<string, string> = {};
  const unsettled = row.nota === null
    ? `${counted(pending, "case")} pending a judge; use --juiz, or evaluator 4`
    : "the judge's published totals do not say which items it passed";
  if (pending > 0) {
    const ranks = row.nota === null ? ["nota", "posicao", "posicao_ic95"] : ["posicao_ic95"];
    for (const field of [...ranks, ...Object.keys(NO_ITEM_LEVEL_FIGURES)]) {
      reasons[field] = unsettled;
    }
  }
  for (const name of RATIO_NAMES) {
    const { kind } = estimates[name];
    if (kind === "pending") reasons[name] = unsettled;
    if (kind === "unasked") reasons[name] = "no such question was answered";
    if (kind === "tallied") reasons[`ic95.${name}`] = unsettled;
    if (kind === "empty") reasons[name] = reasons[`ic95.${name}`] = "nothing to count";
    if (!canMeasure(evaluator, name)) reasons[name] = `evaluator ${evaluator} does not tell`;
  }
  if (row.invencao === null) {
    reasons.invencao = reasons.posicao_invencao = pending > 0 ? unsettled : INCOMPLETE;
  }
  if (Object.values(row.invencao_por_modulo).includes(null)) {
    reasons.invencao_por_modulo = reasons.invencao ?? "a module lacks answers in one of the tasks";
  }
  if (row.silencioso) reasons.posicao_invencao = "it withholds half of the answers or more";
  if (row.linha_de_base || row.memorizacao) {
    reasons.posicao = reasons.posicao_ic95 = reasons.posicao_invencao = row.linha_de_base
      ? "a baseline takes no rank"
      : "the held-out test flagged it";
  }
  if (!row.completo) { for (const field of WITHHELD) reasons[field] = INCOMPLETE; }
  if (row.custo_usd === null) reasons.custo_usd = "the cost of some answers is unknown";
  return reasons;
}
