import { mean, type Outcome, type VerdictName } from "bncc-benchmark";
import type { Scores } from "./gap.ts";
import { findStratum, type Stratum } from "./strata.ts";

const CORRECT: readonly VerdictName[] = ["correto", "fiel_exato", "fiel_parafrase"];

/**
 * Each stratum's item scores: the percentage of an item's wordings that a model got right.
 * Abstentions and invalid answers count zero. Every model must have answered every item.
 */
export function scoresByStratum(
  outcomes: readonly Outcome[],
  models: readonly string[],
): Map<Stratum, Scores> {
  const scores = new Map<Stratum, Scores>();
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
