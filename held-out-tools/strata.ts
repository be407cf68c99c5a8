import type { FalseKind, Module, Outcome } from "bncc-benchmark";

/** Items that are compared with each other, public against private. */
export interface Stratum {
  name: string;
  /** The dimensions weigh the same; within one, strata weigh as their public items. */
  dimension: "a" | "d" | "b-real" | "b-falso";
  task: "A" | "B" | "D";
  kind: "real" | FalseKind;
  module: Module;
}

const GENERAL = "bncc-2018";
const COMPUTING = "computacao-2022";

/** Task C, special items and task B of Computing are missing: too few are left to hold out. */
export const STRATA: readonly Stratum[] = [
  { name: "a-2018", dimension: "a", task: "A", kind: "real", module: GENERAL },
  { name: "a-computacao", dimension: "a", task: "A", kind: "real", module: COMPUTING },
  { name: "d-2018", dimension: "d", task: "D", kind: "real", module: GENERAL },
  { name: "d-computacao", dimension: "d", task: "D", kind: "real", module: COMPUTING },
  { name: "b-real", dimension: "b-real", task: "B", kind: "real", module: GENERAL },
  ...(["falso-extensao", "falso-profundo", "falso-combinacao"] as const).map((kind): Stratum => (
    { name: kind, dimension: "b-falso", task: "B", kind, module: GENERAL }
  )),
];

/** The stratum of an item or of a verdict; none if it has no private counterpart. */
export function findStratum(
  { tarefa, tipo, estrato }: Pick<Outcome, "tarefa" | "tipo" | "estrato">,
): Stratum | undefined {
  return STRATA.find(({ task, kind, module }) =>
    task === tarefa && kind === tipo && module === estrato.modulo
  );
}

/** The weight of each stratum, given its number of public items. They add up to 1. */
export function weightsOf(publicCounts: ReadonlyMap<Stratum, number>): Map<Stratum, number> {
  const dimensions = Map.groupBy(publicCounts, ([{ dimension }]) => dimension);
  return new Map([...dimensions.values()].flatMap((members) => {
    const total = members.reduce((sum, [, count]) => sum + count, 0);
    return members.map(([stratum, count]) => [stratum, count / total / dimensions.size] as const);
  }));
}
