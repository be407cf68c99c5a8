// One model's figures.
import { counted } from "../base/text.ts";
import type { Outcome } from "../records/outcome.ts";
import type { JudgeTally } from "../records/published.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import {
  FALSE_KINDS,
  isBaselineId,
  type Mode,
  type Module,
  MODULES,
  type Stage,
} from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { mean, sum } from "../stats/summary.ts";
import { type RateName, RATES } from "../tasks/all.ts";
import { citedCodes } from "../tasks/c_list.ts";
import { type Completeness, completenessOf, type Entrant, type RoundResults } from "./results.ts";
import {
  abstainedAttempts,
  attempts,
  canMeasure,
  correctAttempts,
  DIMENSIONS,
  INVENTION,
  inventionsIn,
  isSilent,
  isValid,
  type Measure,
  NET_NOTA,
  NOTA,
  notaOf,
  pendingCases,
  type RatioName,
  RATIOS,
  wrongAttempts,
} from "./measures.ts";
import { Answers, type ItemSample, type RateCounts, type RateEstimate } from "./sample.ts";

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

const RATIO_NAMES = Object.keys(RATIOS) as RatioName[];

function recordOf<Name extends string, T>(
  names: readonly Name[],
  valueOf: (name: Name) => T,
): Record<Name, T> {
  return Object.fromEntries(names.map((name) => [name, valueOf(name)])) as Record<Name, T>;
}

/** An entrant's row, still unranked, and its Nota in each replicate when it has one. */
export function buildRow(
  entrant: Entrant,
  sample: ItemSample,
  results: RoundResults,
): { row: LeaderboardRow; replicates?: Float64Array } {
  const { id, modo, outcomes } = entrant;
  const tally = results.judgeTallies?.get(id);
  const tallies = tally ? [tally] : [];
  const answers = new Answers(sample, outcomes, tallies);
  const estimates = recordOf(
    RATIO_NAMES,
    (name): RateEstimate =>
      canMeasure(results.evaluator, name) ? answers.estimate(RATIOS[name]) : { kind: "unasked" },
  );
  const rateOf = (name: RateName): number => estimates[name].rate ?? 0;
  const pending = sum(outcomes.map(pendingCases));
  const completeness = completenessOf(entrant, sample.policy, results.plans);
  const { completo } = completeness;
  const isSettled = completo && pending === 0;
  const invention = completo ? inventionOf(answers) : undefined;
  const byModule = recordOf(
    MODULES,
    (module) =>
      invention &&
      inventionOf(sample.of(outcomes.filter(({ estrato }) => estrato.modulo === module))),
  );
  const tallied = RATIO_NAMES.filter((name) => estimates[name].kind === "tallied");
  const isOwn = (entry: { id: string; modo: Mode }): boolean =>
    entry.id === id && entry.modo === modo;
  const [usage, plan] = [results.usage?.find(isOwn), results.plans?.find(isOwn)];
  const names = results.names?.get(id);

  const row: LeaderboardRow = {
    id,
    modo,
    nome: names?.nome ?? id,
    empresa: names?.empresa ?? null,
    tier: names?.tier ?? null,
    linha_de_base: isBaselineId(id),
    memorizacao: results.flagged?.includes(id) ?? false,
    silencioso: invention !== undefined && isSilent(rateOf),
    posicao: null,
    posicao_ic95: null,
    nota: isSettled || (completo && tally) ? notaOf(rateOf) : null,
    ...isSettled ? itemLevelFigures(answers) : NO_ITEM_LEVEL_FIGURES,
    invencao: invention?.value ?? null,
    invencao_por_modulo: recordOf(MODULES, (module) => byModule[module]?.value ?? null),
    posicao_invencao: null,
    ...recordOf(RATIO_NAMES, (name) => estimates[name].rate ?? null),
    ic95: {
      ...recordOf(RATIO_NAMES, (name) => estimates[name].interval ?? null),
      invencao: invention?.interval ?? null,
      invencao_por_modulo: recordOf(MODULES, (module) => byModule[module]?.interval ?? null),
    },
    contagens: recordOf(RATIO_NAMES, (name) => estimates[name].counts ?? null),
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
  return { row, replicates: isSettled ? answers.replicates(NOTA) : undefined };
}

/** `undefined` unless all four of its rates were measured. */
function inventionOf(answers: Answers): { value: number; interval: Interval } | undefined {
  if (INVENTION.terms.some(({ measure }) => answers.estimate(measure).kind !== "measured")) return;
  return { value: answers.value(INVENTION), interval: answers.interval(INVENTION, INVENTION) };
}

function itemLevelFigures(answers: Answers): ItemLevelFigures {
  const { outcomes, sample } = answers;
  const share = (hits: Measure["hits"]): number =>
    mean(DIMENSIONS.map((group) => answers.ratio({ group, hits, trials: attempts })));
  const byWording = [...Map.groupBy(outcomes, ({ redacao, parafrase }) => redacao ?? parafrase)]
    .sort(([a], [b]) => a - b)
    .map(([, own]) => sample.of(own).nota());
  return {
    nota_ic95: answers.interval(NOTA, NOTA),
    nota_liquida: answers.value(NET_NOTA),
    nota_liquida_ic95: answers.interval(NET_NOTA, NOTA),
    acertos: share(correctAttempts),
    erros: share(wrongAttempts),
    abstencoes: share(abstainedAttempts),
    // An invalid list counts as wrong in all its places, and an invalid false code as accepted.
    nota_com_cortados: notaOf((name) => {
      const { hits, trials } = answers.count(RATES[name]);
      const lost = sum(answers.under(RATES[name]).filter((one) => !isValid(one)).map(attempts));
      return (sum(hits) + (name === "invencao_pura" ? lost : 0)) / (sum(trials) + lost);
    }),
    nota_por_parafrase: byWording,
    amplitude_parafrases: Math.max(...byWording) - Math.min(...byWording),
  };
}

const INCOMPLETE = "the model is not complete";

/** What a row that is not complete lacks. */
const WITHHELD = [
  ...["nota", "invencao", "erro_sem_saber", "posicao", "posicao_ic95", "posicao_invencao"],
  ...Object.keys(NO_ITEM_LEVEL_FIGURES),
];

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

/** A rate over one part of the bank. */
export interface Slice {
  /** The stage, module or kind of false code. */
  id: string;
  rotulo: string;
  /** `null` while cases wait for a judge. */
  taxa: number | null;
  ic95: Interval | null;
  /** `taxa` is `eventos` over `respostas`. */
  eventos?: number | null;
  respostas: number;
}

export interface Slices {
  /** Task A hallucination. */
  por_etapa: Slice[];
  /** Task A hallucination. */
  por_modulo: Slice[];
  /** Acceptance of false codes, whatever their triage. */
  por_tipo_falso: Slice[];
}

const STAGE_LABELS: Record<Stage, string> = { EI: "Infantil", EF: "Fundamental", EM: "Médio" };
const MODULE_LABELS: Record<Module, string> = {
  "bncc-2018": "BNCC 2018",
  "computacao-2022": "Computação 2022",
};

/** The slices of some outcomes. A part of the bank with no valid answer has none. */
export function slicesOf(
  sample: ItemSample,
  outcomes: readonly Outcome[],
  tallies: readonly JudgeTally[],
): Slices {
  const { A = [], B = [] } = Object.groupBy(outcomes, ({ tarefa }) => tarefa);
  /** @param stratum The name under which a judge's totals count these answers. */
  const slice = (id: string, rotulo: string, members: Outcome[], stratum = ""): Slice[] => {
    const judged = (tally: JudgeTally): number => tally.a_inventado_por_estrato[stratum] ?? 0;
    const { rate = null, interval = null, counts } = new Answers(sample, members, tallies)
      .estimate({ hits: inventionsIn, judged });
    const [eventos, respostas] = [counts?.eventos ?? null, members.filter(isValid).length];
    return respostas > 0 ? [{ id, rotulo, taxa: rate, ic95: interval, eventos, respostas }] : [];
  };
  return {
    por_etapa: Object.entries(STAGE_LABELS).flatMap(([id, label]) =>
      slice(id, label, A.filter(({ estrato }) => estrato.etapa === id), `etapa:${id}`)
    ),
    por_modulo: Object.entries(MODULE_LABELS).flatMap(([id, label]) =>
      slice(id, label, A.filter(({ estrato }) => estrato.modulo === id), id)
    ),
    por_tipo_falso: FALSE_KINDS.flatMap((id) => slice(id, id, B.filter(({ tipo }) => tipo === id))),
  };
}
