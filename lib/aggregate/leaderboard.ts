import { byText } from "../base/text.ts";
import type { BankIdentity } from "../records/bank.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import { isBaselineId, MODES } from "../records/vocabulary.ts";
import { type BootstrapOptions, DEFAULT_BOOTSTRAP, rankIntervals } from "../stats/bootstrap.ts";
import { sum } from "../stats/summary.ts";
import type { FalseCodePolicy } from "../tasks/task.ts";
import { entrantsOf, type Plan, type RoundResults, unansweredPlans } from "./results.ts";
import { buildRow, type LeaderboardRow, type Slices, slicesOf } from "./leaderboard_row.ts";
import { pendingCases } from "./measures.ts";
import { ItemSample } from "./sample.ts";

/** A round's figures, in the published leaderboard's shape with more fields. */
export interface Leaderboard {
  meta: {
    rodada: string;
    itens_versao: string;
    dataset_versao: string;
    banco?: BankIdentity;
    avaliador_versao: EvaluatorVersion;
    /** `null` for bncc.dev's evaluator. */
    avaliador_revisao: number | null;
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
  /** By mode; within it, models by Nota, then flagged ones, then baselines. */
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
    rank(built.filter(({ row }) => row.modo === mode && !row.linha_de_base && !row.memorizacao));
  }
  const rows = built.map(({ row }) => row).sort(inTableOrder);

  const models = entrants.filter(({ id }) => !isBaselineId(id));
  const pooled = models.filter(({ modo }) => modo === models[0]?.modo);
  // A judge's totals complete a pooled rate only if they cover every model with pending cases.
  const isCovered = pooled.every(({ id, outcomes }) =>
    results.judgeTallies?.has(id) || !outcomes.some(pendingCases)
  );
  const costs = rows.map((row) => row.custo_usd ?? NaN);
  const unanswered = unansweredPlans(results);
  return {
    meta: {
      rodada: results.round,
      itens_versao: results.bankVersion,
      dataset_versao: results.keyVersion,
      ...(results.bankIdentity && { banco: results.bankIdentity }),
      avaliador_versao: results.evaluator,
      avaliador_revisao: results.revision ?? null,
      total_itens: sample.places.size,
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
      outcomes.filter(({ modelo, modo }) => modo === models[0]?.modo && !isBaselineId(modelo)),
      isCovered ? pooled.flatMap(({ id }) => results.judgeTallies?.get(id) ?? []) : [],
    ),
  };
}

/** A rival with no Nota, or no invention rate, takes no rank by it. Nor does silence, by invention. */
function rank(rivals: readonly ReturnType<typeof buildRow>[]): void {
  const scored = rivals.filter(({ row }) => row.nota !== null);
  const resampled = scored.flatMap(({ replicates }) => replicates ?? []);
  // A rank among only some of the rivals would not match `posicao`.
  const intervals = resampled.length === scored.length ? rankIntervals(resampled) : [];
  scored.forEach(({ row }, index) => {
    row.posicao = 1 + scored.filter((other) => other.row.nota! > row.nota! + TIE).length;
    row.posicao_ic95 = intervals[index] ?? null;
    if (row.nota_ic95 && !row.posicao_ic95) {
      row.motivos.posicao_ic95 = "some models have a Nota with no interval";
    }
  });
  const rates = rivals.flatMap(({ row }) => row.silencioso ? [] : row.invencao ?? []);
  for (const { row } of rivals) {
    const { invencao } = row;
    if (invencao === null || row.silencioso) continue;
    row.posicao_invencao = 1 + rates.filter((other) => other < invencao - TIE).length;
  }
}

function inTableOrder(a: LeaderboardRow, b: LeaderboardRow): number {
  return MODES.indexOf(a.modo) - MODES.indexOf(b.modo) ||
    Number(a.linha_de_base) - Number(b.linha_de_base) ||
    Number(a.memorizacao) - Number(b.memorizacao) ||
    (b.nota ?? -1) - (a.nota ?? -1) ||
    byText(a.id, b.id);
}
