// What the grounding study counts. docs/grounding.md states the same in words.
import type { Outcome } from "../records/outcome.ts";
import type { StudyCount } from "../records/study.ts";
import { isFalseKind, TASKS } from "../records/vocabulary.ts";
import type { ClusterCounts } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import { inventionsIn } from "./counts.ts";
import { citedCodes, isValid } from "./measures.ts";
import { entrantsOf } from "./results.ts";

/** Whether an answer's verdict waits for a judge, or the judge could not tell. */
export function isUnjudged({ veredito }: Outcome): boolean {
  return veredito === "pendente_juiz" || veredito === "indeterminado";
}

/** Whether an answer enters the rates. In task B only a false code can be an invention. */
export function isCounted(outcome: Outcome): boolean {
  const canInvent = outcome.tarefa !== "B" || isFalseKind(outcome.tipo);
  return canInvent && isValid(outcome) && !isUnjudged(outcome);
}

/** Whether an answer says that a real code, or a real statement, is not in the curriculum. */
export function isDenial({ tarefa, tipo, veredito }: Outcome): boolean {
  if (tarefa === "B") return tipo === "real" && veredito === "incorreto";
  return veredito === "negou_existencia";
}

/** One chance to invent per answer; in a list, one per code cited. */
function chancesIn(outcome: Outcome): number {
  return outcome.tarefa === "C" ? citedCodes(outcome) : 1;
}

/** Inventions and chances in each cluster of counted answers. */
export function countClusters(clusters: readonly (readonly Outcome[])[]): ClusterCounts {
  return {
    hits: clusters.map((outcomes) => sum(outcomes.map(inventionsIn))),
    trials: clusters.map((outcomes) => sum(outcomes.map(chancesIn))),
  };
}

/** The indices of some items, by task. A bank fixes each task's size, so the tasks are strata. */
export function taskStrata(items: readonly (readonly Outcome[])[]): number[][] {
  return [...Map.groupBy(items.keys(), (index) => items[index]?.[0]?.tarefa).values()];
}

/** The counts per model, condition and task, in the form in which they were published. */
export function studyCounts(outcomes: readonly Outcome[]): StudyCount[] {
  return entrantsOf(outcomes).flatMap(({ id, mode, outcomes: own }) => {
    const parafrases = new Set(own.map(({ parafrase }) => parafrase)).size;
    return TASKS.map((tarefa) => {
      const counted = own.filter((outcome) => outcome.tarefa === tarefa && isCounted(outcome));
      const [eventos, n] = [sum(counted.map(inventionsIn)), sum(counted.map(chancesIn))];
      return { modelo: id, modo: mode, parafrases, tarefa, eventos, n };
    });
  });
}
