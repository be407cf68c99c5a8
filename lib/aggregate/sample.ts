import { byText } from "../base/text.ts";
import type { Outcome } from "../records/outcome.ts";
import type { JudgeTally } from "../records/published.ts";
import { type Bootstrap, type BootstrapOptions, createBootstrap } from "../stats/bootstrap.ts";
import { type ClusterCounts, clusteredRate, type Interval } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import { type QuestionGroup, questionGroupOf } from "../tasks/all.ts";
import type { FalseCodePolicy } from "../tasks/task.ts";
import { DIMENSIONS, falseCodePolicyOf, isValid, type Measure, pendingCases } from "./measures.ts";

/** A rate is `eventos` over `n`. */
export interface RateCounts {
  eventos: number;
  n: number;
}

/** A rate, or why there is none. */
export type RateEstimate =
  | { kind: "measured"; rate: number; counts: RateCounts; interval: Interval; isCollapsed: boolean }
  /** Asked, with nothing to count: every answer was invalid, or no code was cited. */
  | { kind: "empty"; rate: 0 }
  /** Completed with a judge's published totals, which say nothing of single items. */
  | { kind: "tallied"; rate: number; counts: RateCounts }
  | { kind: "pending"; rate: null }
  | { kind: "unasked"; rate: null };

export function intervalOf(estimate: RateEstimate): Interval | null {
  return estimate.kind === "measured" ? estimate.interval : null;
}

export function countsOf(estimate: RateEstimate): RateCounts | null {
  return "counts" in estimate ? estimate.counts : null;
}

/** The items of a round as a statistical sample: each is a cluster of its paraphrases. */
export class ItemSample {
  readonly policy: FalseCodePolicy;
  readonly #indexOf: Map<string, number>;
  readonly #strata = new Map<QuestionGroup, number[][]>();
  readonly #options: BootstrapOptions;
  #bootstrap?: Bootstrap;

  constructor(outcomes: readonly Outcome[], options: BootstrapOptions = {}) {
    this.#options = options;
    this.policy = falseCodePolicyOf(outcomes);
    const byId = new Map(outcomes.map((outcome) => [outcome.item_id, outcome]));
    const items = [...byId.values()].sort((a, b) => byText(a.item_id, b.item_id));
    this.#indexOf = new Map(items.map(({ item_id }, index) => [item_id, index]));
    for (const [group, members] of this.group(items)) {
      const byModule = [...Map.groupBy(members, ({ estrato }) => estrato.modulo).values()];
      // A stratum of one item shows no variance, so its group is resampled whole.
      const strata = byModule.every(({ length }) => length > 1) ? byModule : [members];
      this.#strata.set(group, strata.map((stratum) => stratum.map((item) => this.#index(item))));
    }
  }

  get size(): number {
    return this.#indexOf.size;
  }

  /** Resamples of the Nota's items, shared by every model. */
  get bootstrap(): Bootstrap {
    const strata = DIMENSIONS.flatMap((dimension) => this.#strata.get(dimension) ?? []);
    return this.#bootstrap ??= createBootstrap(strata, this.#options);
  }

  group(outcomes: readonly Outcome[]): Map<QuestionGroup, Outcome[]> {
    return Map.groupBy(outcomes, (outcome) => questionGroupOf(outcome, this.policy));
  }

  /** A measure's counts per item, over the valid answers. */
  count(outcomes: readonly Outcome[], measure: Measure): ClusterCounts {
    const hits = new Float64Array(this.size);
    const trials = new Float64Array(this.size);
    for (const outcome of outcomes) {
      if (!isValid(outcome)) continue;
      const index = this.#index(outcome);
      hits[index]! += measure.hits(outcome);
      trials[index]! += measure.trials?.(outcome) ?? 1;
    }
    return { hits, trials };
  }

  /** A measure over some outcomes. If it names its groups, the interval takes their strata into account. */
  estimate(
    outcomes: readonly Outcome[],
    measure: Measure,
    tallies: readonly JudgeTally[] = [],
  ): RateEstimate {
    if (outcomes.length === 0) return { kind: "unasked", rate: null };
    const counts = this.count(outcomes, measure);
    const trials = sum(counts.trials);
    if (trials === 0) return { kind: "empty", rate: 0 };
    const cases = measure.judged ? sum(outcomes.map(pendingCases)) : 0;
    if (cases === 0) {
      const groups = measure.group ? [measure.group] : measure.groups;
      const strata = groups?.flatMap((group) => this.#strata.get(group) ?? []);
      const totals = { eventos: sum(counts.hits), n: trials };
      return { kind: "measured", counts: totals, ...clusteredRate(counts, strata) };
    }
    const judged = tallies.flatMap((tally) => measure.judged?.(tally) ?? []);
    if (judged.length === 0) return { kind: "pending", rate: null };
    const eventos = sum(counts.hits) + sum(judged);
    return { kind: "tallied", rate: eventos / trials, counts: { eventos, n: trials } };
  }

  #index({ item_id }: Outcome): number {
    return this.#indexOf.get(item_id)!;
  }
}
