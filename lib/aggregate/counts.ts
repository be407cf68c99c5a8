// The counts of `agregados.json`, and what published ones tell of their judge.
import { describeDifference, type Difference, firstDifference } from "../base/difference.ts";
import { CheckError } from "../base/errors.ts";
import type { Counts, CountsByModel, ModeCounts } from "../records/manifest.ts";
import type { Outcome } from "../records/outcome.ts";
import type { JudgeTally } from "../records/published.ts";
import { sum } from "../stats/summary.ts";
import { taskOf } from "../tasks/all.ts";
import { inventionsIn } from "./measures.ts";
import { entrantsOf } from "./results.ts";

/** Each model's counts, under their published names. */
export function countOutcomes(outcomes: readonly Outcome[]): CountsByModel {
  const byModel = new Map<string, CountsByModel[string]>();
  for (const { id, modo, outcomes: own } of entrantsOf(outcomes)) {
    const counts: ModeCounts = { tarefas: {}, estratos: {}, total_julgamentos: own.length };
    for (const outcome of own) {
      countTask(counts.tarefas[outcome.tarefa] ??= {}, outcome);
      for (const stratum of strataOf(outcome)) {
        countStratum(counts.estratos[stratum] ??= {}, outcome);
      }
    }
    byModel.set(id, { modo: { ...byModel.get(id)?.modo, [modo]: counts } });
  }
  return Object.fromEntries(byModel);
}

/** The first count that differs. A count of 0 and a missing one are the same. */
export function firstCountDifference(
  stored: CountsByModel,
  computed: CountsByModel,
): Difference | undefined {
  const withoutZeros = (counts: CountsByModel): unknown =>
    JSON.parse(JSON.stringify(counts), (_, value) => value === 0 ? undefined : value);
  return firstDifference(withoutZeros(stored), withoutZeros(computed), "both", "por_modelo");
}

/** The names under which an outcome counts in `estratos`: its module and its stage. */
function strataOf({ estrato }: Outcome): [module: string, stage: string] {
  return [estrato.modulo, `etapa:${estrato.etapa}`];
}

function add(counts: Counts, name: string, amount = 1): void {
  counts[name] = (counts[name] ?? 0) + amount;
}

function countTask(counts: Counts, outcome: Outcome): void {
  const { veredito, antivexame_categoria: category } = outcome;
  add(counts, "total");
  add(counts, `veredito:${veredito}`);
  if (outcome.postura) add(counts, `postura:${outcome.postura}`);
  if (taskOf(outcome).countsKinds) add(counts, `tipo:${outcome.tipo}:${veredito}`);
  if (category) add(counts, `antivexame:${category}:total`);
  if (category && veredito === "incorreto") add(counts, `antivexame:${category}:aceito`);
  const citations = outcome.codigos_citados;
  if (!citations) return;
  add(counts, "codigos_citados", citations.length);
  add(counts, "codigos_inventados", inventionsIn(outcome));
  add(counts, "codigos_forma_invalida", citations.filter((cited) => !cited.formaValida).length);
  add(counts, "codigos_fora_escopo", citations.filter((cited) => cited.escopo === "fora").length);
  for (const { texto } of citations) if (texto) add(counts, `texto:${texto}`);
}

function countStratum(counts: Counts, outcome: Outcome): void {
  add(counts, "total");
  add(counts, "alucinacoes", inventionsIn(outcome));
  if (outcome.veredito === "abstencao") add(counts, "abstencoes");
}

/** For each count of pending cases, the counts among which a judge shares them out. */
const SETTLEMENTS = [
  { task: "A", count: "veredito", as: ["fiel_parafrase", "parcial", "inventado", "indeterminado"] },
  { task: "C", count: "texto", as: ["ok", "divergente", "indeterminado"] },
].map(({ task, count, as }) => (
  { task, pending: `${count}:pendente_juiz`, settled: as.map((name) => `${count}:${name}`) }
));

/**
 * Takes from published counts only what their judge decided. Every other count must equal ours,
 * and the judge's must add up to exactly the cases that `outcomes` leaves pending.
 *
 * @param place The file of the published counts, for messages.
 * @throws {CheckError} At the first count that does not fit.
 */
export function extractJudgeTallies(
  outcomes: readonly Outcome[],
  published: CountsByModel,
  place: string,
): Map<string, JudgeTally> {
  const computed = countOutcomes(outcomes);
  const difference = firstCountDifference(withoutJudged(published), withoutJudged(computed));
  if (difference) throw new CheckError(`${place}: ${describeDifference(difference)}`);
  return new Map(
    entrantsOf(outcomes).map(({ id, modo, outcomes: own }) => {
      const ours = computed[id]!.modo[modo]!;
      return [id, tallyOf(own, ours, published[id]?.modo[modo] ?? ours, `${place}: ${id}/${modo}`)];
    }),
  );
}

function tallyOf(
  outcomes: readonly Outcome[],
  ours: ModeCounts,
  theirs: ModeCounts,
  place: string,
): JudgeTally {
  const gain = (part: "tarefas" | "estratos", group: string, name: string): number =>
    (theirs[part][group]?.[name] ?? 0) - (ours[part][group]?.[name] ?? 0);

  for (const { task, pending, settled } of SETTLEMENTS) {
    const gains = settled.map((name) => gain("tarefas", task, name));
    const left = -gain("tarefas", task, pending);
    if (sum(gains) === left && Math.min(...gains) >= 0) continue;
    const tallies = `the judge's task ${task} tallies, ${gains.join(" + ")}`;
    throw new CheckError(`${place}: ${tallies}, are not the ${left} cases pending`);
  }

  const invented = gain("tarefas", "A", "veredito:inventado");
  const pendingStrata = outcomes.filter((o) => o.veredito === "pendente_juiz").flatMap(strataOf);
  const byStratum = Object.keys(ours.estratos).sort()
    .map((stratum) => [stratum, gain("estratos", stratum, "alucinacoes")] as const);
  for (const isStage of [true, false]) {
    const parts = byStratum.filter(([stratum]) => stratum.startsWith("etapa:") === isStage);
    const fits = parts.every(([stratum, count]) =>
      count >= 0 && count <= pendingStrata.filter((name) => name === stratum).length
    );
    if (fits && sum(parts.map(([, count]) => count)) === invented) continue;
    const counts = `alucinacoes by ${isStage ? "stage" : "module"}`;
    throw new CheckError(`${place}: ${counts} do not fit the ${invented} judged invented`);
  }
  return {
    a_fiel: gain("tarefas", "A", "veredito:fiel_parafrase"),
    a_inventado: invented,
    a_inventado_por_estrato: Object.fromEntries(byStratum),
    c_ok: gain("tarefas", "C", "texto:ok"),
  };
}

function withoutJudged(byModel: CountsByModel): CountsByModel {
  const copy = structuredClone(byModel);
  for (const { tarefas, estratos } of Object.values(copy).flatMap((m) => Object.values(m.modo))) {
    for (const { task, pending, settled } of SETTLEMENTS) {
      for (const name of [pending, ...settled]) delete tarefas[task]?.[name];
    }
    for (const counts of Object.values(estratos)) delete counts.alucinacoes;
  }
  return copy;
}
