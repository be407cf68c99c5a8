// The groups of items that are compared, their sizes and weights, and each model's scores in them.
import type { BankDesign } from "../lib/items/designs.ts";
import type { Outcome } from "../lib/records/outcome.ts";
import type { VerdictName } from "../lib/records/verdict.ts";
import type { FalseKind, Module } from "../lib/records/vocabulary.ts";
import { mean } from "../lib/stats/summary.ts";
import type { Scores } from "./gap.ts";

/** Items that are compared with each other, public against private. */
export interface HeldOutStratum {
  name: string;
  dimension: "a" | "d" | "b-real" | "b-falso";
  task: "A" | "B" | "D";
  kind: "real" | FalseKind;
  module: Module;
}

const GENERAL = "bncc-2018";
const COMPUTING = "computacao-2022";

/** Task C, special items and task B of Computing are missing: too few are left to hold out. */
export const STRATA: readonly HeldOutStratum[] = [
  { name: "a-2018", dimension: "a", task: "A", kind: "real", module: GENERAL },
  { name: "a-computacao", dimension: "a", task: "A", kind: "real", module: COMPUTING },
  { name: "d-2018", dimension: "d", task: "D", kind: "real", module: GENERAL },
  { name: "d-computacao", dimension: "d", task: "D", kind: "real", module: COMPUTING },
  { name: "b-real", dimension: "b-real", task: "B", kind: "real", module: GENERAL },
  ...(["falso-extensao", "falso-profundo", "falso-combinacao"] as const).map((
    kind,
  ): HeldOutStratum => (
    { name: kind, dimension: "b-falso", task: "B", kind, module: GENERAL }
  )),
];

/** The stratum of an item or of a verdict; none if it has no private counterpart. */
export function findStratum(
  { tarefa, tipo, estrato }: Pick<Outcome, "tarefa" | "tipo" | "estrato">,
): HeldOutStratum | undefined {
  return STRATA.find(({ task, kind, module }) =>
    task === tarefa && kind === tipo && module === estrato.modulo
  );
}

/** A stratum's items on each side. */
export type StratumSize = readonly [publicItems: number, privateItems: number];

/**
 * The weight of each stratum. They add up to 1. Without even dimensions, one weighs as the precision
 * of its gap, which its smaller side limits.
 */
export function weightsOf(
  sizes: ReadonlyMap<HeldOutStratum, StratumSize>,
  { hasEvenDimensions }: Method,
): Map<HeldOutStratum, number> {
  const counts = Array.from(
    sizes,
    ([stratum, [n, m]]) => [stratum, hasEvenDimensions ? n : n * m / (n + m)] as const,
  );
  const dimensions = Map.groupBy(counts, ([{ dimension }]) => hasEvenDimensions && dimension);
  return new Map([...dimensions.values()].flatMap((members) => {
    const total = members.reduce((sum, [, count]) => sum + count, 0);
    return members.map(([stratum, count]) => [stratum, count / total / dimensions.size] as const);
  }));
}

const CORRECT: readonly VerdictName[] = ["correto", "fiel_exato", "fiel_parafrase"];

/**
 * Each stratum's item scores: the percentage of an item's wordings that a model got right.
 * Abstentions and invalid answers count zero. Every model must have answered every item.
 */
export function scoresByStratum(
  outcomes: readonly Outcome[],
  models: readonly string[],
): Map<HeldOutStratum, Scores> {
  const scores = new Map<HeldOutStratum, Scores>();
  for (const [stratum, inStratum] of Map.groupBy(outcomes, findStratum)) {
    if (!stratum) continue;
    const items = Map.groupBy(inStratum, ({ item_id }) => item_id);
    // Answers are stored as they arrive; sorting keeps that order out of the sums.
    const byItem = [...items.keys()].sort().map((id) => items.get(id) ?? []);
    scores.set(stratum, models.map((model) => byItem.map((answers) => scoreOf(answers, model))));
  }
  return scores;
}

function scoreOf(answers: readonly Outcome[], model: string): number {
  const own = answers.filter(({ modelo }) => modelo === model);
  return 100 * mean(own.map(({ veredito }) => Number(CORRECT.includes(veredito))));
}

/**
 * How a private set is sized and weighed, by the design of the bank that it mirrors. A set's plan
 * records the result, so a vault never depends on a later change here.
 */
export interface Method {
  /** More items would add little power, since the public side's error stays the same. */
  size: number;
  /** Whether each of the four dimensions weighs the same. Otherwise a stratum weighs by its items. */
  hasEvenDimensions: boolean;
}

export const METHODS: Readonly<Record<BankDesign, Method>> = {
  v2: { size: 300, hasEvenDimensions: true },
  v3: { size: 600, hasEvenDimensions: false },
};
