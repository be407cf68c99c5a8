import type { Outcome } from "../records/outcome.ts";
import type { JudgeTally } from "../records/published.ts";
import { FALSE_KINDS, type Module, type Stage } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { strataOf } from "./counts.ts";
import { inventionsIn, isValid, type Measure } from "./measures.ts";
import { countsOf, intervalOf, type ItemSample } from "./sample.ts";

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

/** The slices of some outcomes. A part of the bank that was not asked about has none. */
export function slicesOf(
  sample: ItemSample,
  outcomes: readonly Outcome[],
  tallies: readonly JudgeTally[],
): Slices {
  const slice = (id: string, rotulo: string, members: Outcome[], measure: Measure): Slice[] => {
    const estimate = sample.estimate(members, measure, tallies);
    if (estimate.kind === "unasked" || estimate.kind === "empty") return [];
    return [{
      id,
      rotulo,
      taxa: estimate.rate,
      ic95: intervalOf(estimate),
      eventos: countsOf(estimate)?.eventos ?? null,
      respostas: members.filter(isValid).length,
    }];
  };
  const statements = outcomes.filter(({ tarefa }) => tarefa === "A");
  const byStratum = (labels: Record<string, string>, field: "modulo" | "etapa"): Slice[] =>
    Object.entries(labels).flatMap(([id, label]) => {
      const members = statements.filter(({ estrato }) => estrato[field] === id);
      const stratum = members[0] ? strataOf(members[0])[field === "modulo" ? 0 : 1] : "";
      return slice(id, label, members, {
        hits: inventionsIn,
        judged: (tally) => tally.a_inventado_por_estrato[stratum] ?? 0,
      });
    });
  return {
    por_etapa: byStratum(STAGE_LABELS, "etapa"),
    por_modulo: byStratum(MODULE_LABELS, "modulo"),
    por_tipo_falso: FALSE_KINDS.flatMap((kind) =>
      slice(kind, kind, outcomes.filter(({ tarefa, tipo }) => tarefa === "B" && tipo === kind), {
        hits: inventionsIn,
      })
    ),
  };
}
