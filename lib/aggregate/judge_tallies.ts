import { describeDifference } from "../base/difference.ts";
import { CheckError } from "../base/errors.ts";
import type { Counts, CountsByModel, ModeCounts } from "../records/manifest.ts";
import type { Outcome } from "../records/outcome.ts";
import type { JudgeTally } from "../records/published.ts";
import { sum } from "../stats/summary.ts";
import { countOutcomes, firstCountDifference, strataOf } from "./counts.ts";

/** For each count of pending cases, the counts among which a judge shares them out. */
const SETTLEMENTS = [
  {
    task: "A",
    pending: "veredito:pendente_juiz",
    settled: ["fiel_parafrase", "parcial", "inventado", "indeterminado"].map((v) =>
      `veredito:${v}`
    ),
  },
  {
    task: "C",
    pending: "texto:pendente_juiz",
    settled: ["ok", "divergente", "indeterminado"].map((text) => `texto:${text}`),
  },
] as const;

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
  const fail = (message: string): never => {
    throw new CheckError(`${place}: ${message}`);
  };
  const computed = countOutcomes(outcomes);
  const difference = firstCountDifference(withoutJudged(published), withoutJudged(computed));
  if (difference) fail(describeDifference(difference));

  const tallies = new Map<string, JudgeTally>();
  for (const [id, { modo }] of Object.entries(computed)) {
    for (const [mode, ours] of Object.entries(modo)) {
      const own = outcomes.filter((outcome) => outcome.modelo === id && outcome.modo === mode);
      const theirs = published[id]?.modo[mode] ?? ours;
      tallies.set(id, tallyOf(own, ours, theirs, (message) => fail(`${id}/${mode}: ${message}`)));
    }
  }
  return tallies;
}

function tallyOf(
  outcomes: readonly Outcome[],
  ours: ModeCounts,
  theirs: ModeCounts,
  fail: (message: string) => never,
): JudgeTally {
  const gain = (part: "tarefas" | "estratos", group: string, name: string): number =>
    (theirs[part][group]?.[name] ?? 0) - (ours[part][group]?.[name] ?? 0);

  for (const { task, pending, settled } of SETTLEMENTS) {
    const gains = settled.map((name) => gain("tarefas", task, name));
    const left = -gain("tarefas", task, pending);
    if (sum(gains) === left && Math.min(...gains) >= 0) continue;
    fail(
      `the judge's task ${task} tallies, ${gains.join(" + ")}, are not the ${left} cases pending`,
    );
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
    fail(
      `alucinacoes by ${isStage ? "stage" : "module"} do not fit the ${invented} judged invented`,
    );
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
  const drop = (counts: Counts | undefined, names: readonly string[]): void =>
    names.forEach((name) => delete counts?.[name]);
  for (const { tarefas, estratos } of Object.values(copy).flatMap((m) => Object.values(m.modo))) {
    for (const { task, pending, settled } of SETTLEMENTS) {
      drop(tarefas[task], [pending, ...settled]);
    }
    for (const counts of Object.values(estratos)) drop(counts, ["alucinacoes"]);
  }
  return copy;
}
