import { byText } from "../base/text.ts";
import type { BankIdentity } from "../records/bank.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import { isBaselineId, MODES } from "../records/vocabulary.ts";
import { EVALUATORS } from "../score/evaluators.ts";
import { type BootstrapOptions, DEFAULT_BOOTSTRAP, rankIntervals } from "../stats/bootstrap.ts";
import { sum } from "../stats/summary.ts";
import { hasEnoughAnswers, unansweredPlans } from "./completeness.ts";
import {
  buildRow,
  INCOMPLETE,
  type LeaderboardRow,
  NO_ITEM_LEVEL_FIGURES,
  RATIO_NAMES,
} from "./leaderboard_row.ts";
import { type FalseCodePolicy, pendingCases } from "./measures.ts";
import type { Plan } from "./plans.ts";
import { entrantsOf, type RoundResults } from "./results.ts";
import { ItemSample } from "./sample.ts";
import { type Slices, slicesOf } from "./slices.ts";

/** A round's figures, in the published leaderboard's shape with more fields. */
export interface Leaderboard {
  meta: {
    rodada: string;
    itens_versao: string;
    dataset_versao: string;
    /** Absent for rounds scored before it was recorded. */
    banco?: BankIdentity;
    avaliador_versao: EvaluatorVersion;
    total_itens: number;
    total_respostas: number;
    /** Baselines aside. */
    total_modelos: number;
    abstencoes_a: number;
    medido_em: string | null;
    custo_total_usd: number | null;
    codigos_falsos: FalseCodePolicy;
    replicas: number;
    semente: number;
    /** The round whose models are shown beside this one's. */
    ao_lado_de?: string;
    /** The models that were run and gave no answer at all, and so have no row. */
    sem_respostas?: Pick<Plan, "id" | "modo" | "perguntas">[];
  };
  /** By mode; within it, models by Nota, then baselines. */
  modelos: LeaderboardRow[];
  /** Pooled over the models of the first mode, baselines aside. */
  recortes: Slices;
}

const TIE = 1e-9;

/** The Nota, the invention rate, their parts and companions for every model, each with a 95% interval. */
export function buildLeaderboard(
  results: RoundResults,
  options: BootstrapOptions = {},
): Leaderboard {
  const { outcomes, usage = [] } = results;
  const sample = new ItemSample(outcomes, options);
  const entrants = entrantsOf(outcomes);
  const built = entrants.map((entrant) => buildRow(entrant, sample, results));
  for (const mode of MODES) {
    rank(built.filter(({ row }) => row.modo === mode && !row.linha_de_base));
  }
  const rows = built.map(({ row }) => row).sort(inTableOrder);

  const models = entrants.filter(({ id }) => !isBaselineId(id));
  const pooled = models.filter(({ mode }) => mode === models[0]?.mode);
  // A judge's totals complete a pooled rate only if they cover every model with pending cases.
  const isCovered = pooled.every(({ id, outcomes }) =>
    results.judgeTallies?.has(id) || !outcomes.some(pendingCases)
  );
  const costs = rows.map((row) => row.custo_usd ?? NaN);
  const unanswered = unansweredPlans(results);
  const leaderboard: Leaderboard = {
    meta: {
      rodada: results.round,
      itens_versao: results.bankVersion,
      dataset_versao: results.keyVersion,
      ...(results.bankIdentity && { banco: results.bankIdentity }),
      avaliador_versao: results.evaluator,
      total_itens: sample.size,
      total_respostas: outcomes.length,
      total_modelos: new Set(models.map(({ id }) => id)).size,
      abstencoes_a: outcomes.filter((o) => o.tarefa === "A" && o.veredito === "abstencao").length,
      medido_em: usage.flatMap(({ medido_em }) => medido_em ?? []).sort().at(-1) ?? null,
      custo_total_usd: costs.includes(NaN) ? null : Math.round(sum(costs) * 100) / 100,
      codigos_falsos: sample.policy,
      replicas: options.replicates ?? DEFAULT_BOOTSTRAP.replicates,
      semente: options.seed ?? DEFAULT_BOOTSTRAP.seed,
      ...(unanswered.length > 0 && {
        sem_respostas: unanswered.map(({ id, modo, perguntas }) => ({ id, modo, perguntas })),
      }),
    },
    modelos: rows,
    recortes: slicesOf(
      sample,
      pooled.flatMap((entrant) => entrant.outcomes),
      isCovered ? pooled.flatMap(({ id }) => results.judgeTallies?.get(id) ?? []) : [],
    ),
  };
  const { withholdsIncompleteNota } = EVALUATORS[results.evaluator];
  return withholdsIncompleteNota ? shownLeaderboard(leaderboard) : leaderboard;
}

/**
 * A leaderboard as readers should see it: a row that is not `completo` has no Nota, invention rate
 * or rank, and a rate with nothing to count is `null`. Evaluators 2 and 3 store figures for both,
 * which sealed rounds must keep. Every table and figure applies this itself.
 */
export function shownLeaderboard(leaderboard: Leaderboard): Leaderboard {
  return { ...leaderboard, modelos: leaderboard.modelos.map(shownRow).sort(inTableOrder) };
}

/** One row of {@linkcode shownLeaderboard}. */
export function shownRow({ entre_completos, ...stored }: LeaderboardRow): LeaderboardRow {
  const row = { ...stored, ...entre_completos, motivos: { ...stored.motivos } };
  // A leaderboard that release 0.1.0 stored lacks these.
  row.perguntas ??= row.respostas;
  row.validas ??= row.respostas - row.cortados;
  row.completo ??= !row.sem_denominador?.length && (!row.cortados || hasEnoughAnswers(row));
  for (const name of RATIO_NAMES) {
    if (row[name] !== 0 || row.ic95[name] || row.contagens_do_juiz.includes(name)) continue;
    row[name] = null;
    row.motivos[name] = "nothing to count";
  }
  if (row.completo) return row;
  const ranks = { posicao: null, posicao_ic95: null, posicao_invencao: null };
  const withheld = {
    nota: null,
    invencao: null,
    erro_sem_saber: null,
    ...ranks,
    ...NO_ITEM_LEVEL_FIGURES,
  };
  for (const field of Object.keys(withheld)) row.motivos[field] = INCOMPLETE;
  return { ...row, ...withheld, ic95: { ...row.ic95, invencao: null, erro_sem_saber: null } };
}

type BuiltRow = ReturnType<typeof buildRow>;

function rank(rivals: readonly BuiltRow[]): void {
  const complete = rivals.filter(({ row }) => row.completo);
  for (const [row, ranks] of ranksByNota(rivals)) {
    Object.assign(row, ranks);
    if (row.nota_ic95 && !ranks.posicao_ic95) {
      row.motivos.posicao_ic95 = "some models have a Nota with no interval";
    }
  }
  if (complete.length < rivals.length) {
    for (const [row, ranks] of ranksByNota(complete)) row.entre_completos = ranks;
  }
  const rates = complete.flatMap(({ row }) => row.invencao ?? []);
  for (const { row } of complete) {
    const { invencao } = row;
    if (invencao === null) continue;
    row.posicao_invencao = 1 + rates.filter((other) => other < invencao - TIE).length;
  }
}

function ranksByNota(
  rivals: readonly BuiltRow[],
): [LeaderboardRow, Pick<LeaderboardRow, "posicao" | "posicao_ic95">][] {
  const scored = rivals.filter(({ row }) => row.nota !== null);
  const resampled = scored.flatMap(({ replicates }) => replicates ?? []);
  // A rank among only some of the rivals would not match `posicao`.
  const intervals = resampled.length === scored.length ? rankIntervals(resampled) : [];
  return scored.map(({ row }, index) => [row, {
    posicao: 1 + scored.filter((other) => other.row.nota! > row.nota! + TIE).length,
    posicao_ic95: intervals[index] ?? null,
  }]);
}

function inTableOrder(a: LeaderboardRow, b: LeaderboardRow): number {
  return MODES.indexOf(a.modo) - MODES.indexOf(b.modo) ||
    Number(a.linha_de_base) - Number(b.linha_de_base) ||
    (b.nota ?? -1) - (a.nota ?? -1) ||
    byText(a.id, b.id);
}
