import { type Difference, firstDifference } from "../base/difference.ts";
import type { Counts, CountsByModel, ModeCounts } from "../records/manifest.ts";
import type { Outcome } from "../records/outcome.ts";
import { taskOf } from "../tasks/all.ts";
import { inventionsIn } from "./measures.ts";
import { entrantsOf } from "./results.ts";

/** The counts of `agregados.json`, under their published names. */
export function countOutcomes(outcomes: readonly Outcome[]): CountsByModel {
  const byModel = new Map<string, CountsByModel[string]>();
  for (const { id, mode, outcomes: own } of entrantsOf(outcomes)) {
    const counts: ModeCounts = { tarefas: {}, estratos: {}, total_julgamentos: own.length };
    for (const outcome of own) {
      countTask(counts.tarefas[outcome.tarefa] ??= {}, outcome);
      for (const stratum of strataOf(outcome)) {
        countStratum(counts.estratos[stratum] ??= {}, outcome);
      }
    }
    byModel.set(id, { modo: { ...byModel.get(id)?.modo, [mode]: counts } });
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
export function strataOf({ estrato }: Outcome): [module: string, stage: string] {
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
