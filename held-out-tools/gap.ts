// The statistics of the gap. "The held-out test" in METODOLOGIA.md gives the method and error rates.
import type { BankDesign } from "../lib/items/designs.ts";
import { HELD_OUT_MARGIN, type HeldOutModel } from "../lib/records/held_out.ts";
import type { Outcome } from "../lib/records/outcome.ts";
import type { VerdictName } from "../lib/records/verdict.ts";
import { holm, normalTail, Z_95 } from "../lib/stats/significance.ts";
import { mean, sum, variance } from "../lib/stats/summary.ts";
import { findStratum, type HeldOutStratum } from "./draw.ts";

/** The chance of accusing any clean model of a roster. */
export const ALPHA = 0.05;
/** The standard normal's 95th percentile. */
const Z_ONE_SIDED = 1.6448536269514722;
/** With two models, each one's difference from the other is the other's, negated. */
const FEWEST_TO_COMPARE = 3;
/** Of the 5% chance of a false alarm, a suspect gets 4%, and all the others share 1%. */
const SUSPECT_ODDS = 4;
/** A gap this small is the rounding error of sums. */
const NEGLIGIBLE = 1e-9;

/** Item scores from 0 to 100, as `[model][item]`. */
export type Scores = readonly (readonly number[])[];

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

/** A stratum's items on each side. */
export type StratumSize = readonly [publicItems: number, privateItems: number];

/**
 * The weight of each stratum. They add up to 1. In design v2 the four dimensions weigh the same; in
 * v3 a stratum weighs as the precision of its gap, which its smaller side limits. A set's plan
 * records the result, so a vault never depends on a later change here.
 */
export function weightsOf(
  sizes: ReadonlyMap<HeldOutStratum, StratumSize>,
  design: BankDesign,
): Map<HeldOutStratum, number> {
  const hasEvenDimensions = design === "v2";
  const counts = Array.from(
    sizes,
    ([stratum, [n, m]]) => [stratum, hasEvenDimensions ? n : n * m / (n + m)] as const,
  );
  const dimensions = Map.groupBy(counts, ([{ dimension }]) => hasEvenDimensions && dimension);
  return new Map([...dimensions.values()].flatMap((members) => {
    const total = sum(members.map(([, count]) => count));
    return members.map(([stratum, count]) => [stratum, count / total / dimensions.size] as const);
  }));
}

/** One stratum's scores, with the models in the same order on both sides. */
export interface StratumScores {
  weight: number;
  public: Scores;
  private: Scores;
}

/** One model's result, before rounding. */
export interface Gap {
  gap: number;
  standardError: number;
  /** One-sided, after Holm's correction over the roster. */
  adjustedP: number;
  conclusion: HeldOutModel["conclusao"];
}

/** Whether a roster is large enough to compare each model with the others. */
export function hasPeers(rosterSize: number): boolean {
  return rosterSize >= FEWEST_TO_COMPARE;
}

/**
 * Each model's gap. To be flagged, a model must do better on public items both outright and
 * relative to the others: the second test cancels a private set that is harder for everyone.
 *
 * @param suspect The index of a model that was named before the run.
 */
export function measureGaps(strata: readonly StratumScores[], suspect?: number): Gap[] {
  const rosterSize = strata[0]?.public.length ?? 0;
  const relative = hasPeers(rosterSize)
    ? strata.map((one) => ({
      weight: one.weight,
      public: minusOthers(one.public),
      private: minusOthers(one.private),
    }))
    : undefined;
  const plain = Array.from({ length: rosterSize }, (_, model) => testGap(strata, model));
  const adjusted = holm(
    plain.map(({ p }, model) => relative ? Math.max(p, testGap(relative, model).p) : p),
    plain.map((_, model) => model === suspect ? SUSPECT_ODDS * Math.max(1, rosterSize - 1) : 1),
  );
  return plain.map(({ gap, standardError }, model) => {
    const adjustedP = adjusted[model] ?? 1;
    const isSmall = gap + Z_ONE_SIDED * standardError < HELD_OUT_MARGIN;
    const otherwise = isSmall ? "sem_evidencia" : "inconclusivo";
    const conclusion = adjustedP < ALPHA ? "memorizacao" : otherwise;
    return { gap, standardError, adjustedP, conclusion };
  });
}

/** A result as it may be published: whole points, the interval rounded outward. */
export function rounded({ gap, standardError, conclusion }: Gap): Omit<HeldOutModel, "id"> {
  const reach = Z_95 * standardError - NEGLIGIBLE;
  return {
    gap: wholePoints(gap),
    ic95: [wholePoints(Math.floor(gap - reach)), wholePoints(Math.ceil(gap + reach))],
    conclusao: conclusion,
  };
}

/** The mean of the rounded gaps, so that it reveals nothing more than they do. */
export function meanGap(models: readonly { gap: number }[]): number {
  return wholePoints(mean(models.map(({ gap }) => gap)));
}

/** The nearest possible whole gap. Adding 0 turns -0, which JSON cannot hold, into 0. */
function wholePoints(gap: number): number {
  return Math.max(-100, Math.min(100, Math.round(gap))) + 0;
}

function testGap(
  strata: readonly StratumScores[],
  model: number,
): { gap: number; standardError: number; p: number } {
  let [gap, ownVariance, nullVariance] = [0, 0, 0];
  for (const { weight, ...sides } of strata) {
    const [seen, unseen] = [sides.public[model] ?? [], sides.private[model] ?? []];
    gap += weight * (mean(seen) - mean(unseen));
    ownVariance += weight ** 2 * (variance(seen) / seen.length + variance(unseen) / unseen.length);
    // If nothing was memorized, both sides are one population.
    nullVariance += weight ** 2 * variance(seen.concat(unseen)) *
      (1 / seen.length + 1 / unseen.length);
  }
  const z = Math.abs(gap) < NEGLIGIBLE ? 0 : gap / Math.sqrt(nullVariance);
  return { gap, standardError: Math.sqrt(ownVariance), p: normalTail(z) };
}

/** Each score, less the other models' mean on the same item. */
function minusOthers(scores: Scores): Scores {
  const totals = (scores[0] ?? []).map((_, item) => sum(scores.map((row) => row[item] ?? 0)));
  return scores.map((row) =>
    row.map((score, item) => score - ((totals[item] ?? 0) - score) / (scores.length - 1))
  );
}
