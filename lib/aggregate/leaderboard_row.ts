import { counted } from "../base/text.ts";
import { isBaselineId, type Mode } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import { citedCodes, isValid, NOTA_RATES, pendingCases, type RateName, RATES } from "./measures.ts";
import {
  attemptShares,
  type GroupedOutcomes,
  notaOf,
  notaWithInvalidAsWrong,
  pointNota,
  resampleNetNota,
  resampleNota,
  scoreInterval,
} from "./nota.ts";
import type { Entrant, RoundResults } from "./results.ts";
import { intervalOf, type ItemSample, type RateEstimate } from "./sample.ts";
import { type Slices, slicesOf } from "./slices.ts";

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

/** One model in one mode. Scores are in points; rates run from 0 to 1. */
export interface LeaderboardRow extends Record<RateName, number | null>, ItemLevelFigures {
  id: string;
  modo: Mode;
  nome: string;
  empresa: string | null;
  tier: string | null;
  /** A baseline is a yardstick and not a model: it takes no rank. */
  linha_de_base: boolean;
  /** Among the models in the same mode. */
  posicao: number | null;
  posicao_ic95: Interval | null;
  nota: number | null;
  /** Each rate's interval. */
  ic95: Record<RateName, Interval | null>;
  respostas: number;
  cortados: number;
  c_citados: number;
  custo_usd: number | null;
  rotas: Record<string, number>;
  max_tokens: number | null;
  recortes: Slices;
  /** The figures that rest on a published judge's totals. */
  contagens_do_juiz: string[];
  /** The Nota's rates with nothing to count. They enter it as 0, so it compares with no other. */
  sem_denominador: string[];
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

const RATE_NAMES = Object.keys(RATES) as RateName[];

function perRate<T>(valueOf: (name: RateName) => T): Record<RateName, T> {
  return Object.fromEntries(RATE_NAMES.map((name) => [name, valueOf(name)])) as Record<RateName, T>;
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
  const estimates = perRate((name) =>
    sample.estimate(grouped.get(RATES[name].group) ?? [], RATES[name], tallies)
  );
  const pending = sum(outcomes.map(pendingCases));
  const settled = pending === 0 ? itemLevelFigures(entrant, sample, grouped, estimates) : undefined;
  const tallied = RATE_NAMES.filter((name) => estimates[name].kind === "tallied");
  const usage = results.usage?.find((entry) => entry.id === id && entry.modo === mode);
  const names = results.names?.get(id);

  const row: LeaderboardRow = {
    id,
    modo: mode,
    nome: names?.nome ?? id,
    empresa: names?.empresa ?? null,
    tier: names?.tier ?? null,
    linha_de_base: isBaselineId(id),
    posicao: null,
    posicao_ic95: null,
    nota: settled || tally ? notaOf((name) => estimates[name].rate ?? 0) : null,
    ...(settled?.figures ?? NO_ITEM_LEVEL_FIGURES),
    ...perRate((name) => estimates[name].rate),
    ic95: perRate((name) => intervalOf(estimates[name])),
    respostas: outcomes.length,
    cortados: outcomes.length - outcomes.filter(isValid).length,
    c_citados: sum(outcomes.map(citedCodes)),
    custo_usd: usage?.custo_usd ?? null,
    rotas: usage?.rotas ?? {},
    max_tokens: usage?.max_tokens ?? null,
    recortes: slicesOf(sample, outcomes, tallies),
    contagens_do_juiz: tallied.length > 0 ? ["nota", ...tallied] : [],
    sem_denominador: NOTA_RATES.filter((name) => /empty|unasked/.test(estimates[name].kind)),
    motivos: {},
  };
  row.motivos = explainNulls(row, estimates, pending);
  return { row, replicates: settled?.replicates };
}

function itemLevelFigures(
  { outcomes }: Entrant,
  sample: ItemSample,
  grouped: GroupedOutcomes,
  estimates: Record<RateName, RateEstimate>,
): { figures: ItemLevelFigures; replicates: Float64Array } {
  const nota = resampleNota(sample, grouped);
  const net = resampleNetNota(sample, grouped);
  const byParaphrase = [...Map.groupBy(outcomes, ({ parafrase }) => parafrase)]
    .sort(([a], [b]) => a - b)
    .map(([, own]) => pointNota(sample, sample.group(own)));
  const figures = {
    nota_ic95: scoreInterval(nota, estimates),
    nota_liquida: net.value,
    // Turning a correct answer into a wrong one costs the net score twice what it costs the Nota.
    nota_liquida_ic95: scoreInterval(net, estimates, 2),
    ...attemptShares(sample, grouped),
    nota_com_cortados: notaWithInvalidAsWrong(sample, grouped),
    nota_por_parafrase: byParaphrase,
    amplitude_parafrases: Math.max(...byParaphrase) - Math.min(...byParaphrase),
  };
  return { figures, replicates: nota.replicates };
}

function explainNulls(
  row: LeaderboardRow,
  estimates: Record<RateName, RateEstimate>,
  pending: number,
): Record<string, string> {
  const reasons: Record<string, string> = {};
  const unsettled = row.nota === null
    ? `${counted(pending, "case")} pending a judge; use --juiz, or evaluator 3`
    : "the judge's published totals do not say which items it passed";
  if (pending > 0) {
    const ranks = row.nota === null ? ["nota", "posicao", "posicao_ic95"] : ["posicao_ic95"];
    for (const field of [...ranks, ...Object.keys(NO_ITEM_LEVEL_FIGURES)]) {
      reasons[field] = unsettled;
    }
  }
  for (const name of RATE_NAMES) {
    const { kind } = estimates[name];
    if (kind === "pending") reasons[name] = unsettled;
    if (kind === "unasked") reasons[name] = "no such question was answered";
    if (kind === "tallied") reasons[`ic95.${name}`] = unsettled;
    if (kind === "empty") reasons[`ic95.${name}`] = "nothing to count";
  }
  if (row.linha_de_base) reasons.posicao = reasons.posicao_ic95 = "a baseline takes no rank";
  if (row.custo_usd === null) reasons.custo_usd = "the cost of some answers is unknown";
  return reasons;
}
