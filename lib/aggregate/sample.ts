// A round's items as a statistical sample, and what some answers to them measure.
import { byText, rememberingWeakly } from "../base/text.ts";
import type { Outcome } from "../records/outcome.ts";
import type { JudgeTally } from "../records/published.ts";
import {
  type Bootstrap,
  type BootstrapOptions,
  createBootstrap,
  percentileInterval,
} from "../stats/bootstrap.ts";
import { type ClusterCounts, clusteredRate, type Interval } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import { type QuestionGroup, questionGroupOf, RATES } from "../tasks/all.ts";
import type { FalseCodePolicy } from "../tasks/task.ts";
import {
  DIMENSIONS,
  falseCodePolicyOf,
  isValid,
  type Measure,
  notaOf,
  pendingCases,
  type RateScore,
  type Score,
} from "./measures.ts";

/** Each item is a cluster of its wordings. Items were drawn by group and module: the strata. */
export class ItemSample {
  readonly policy: FalseCodePolicy;
  /** Each item's place in the counts. */
  readonly places: ReadonlyMap<string, number>;
  readonly #strata = new Map<QuestionGroup, number[][]>();
  #bootstrap?: Bootstrap;

  constructor(outcomes: readonly Outcome[], private readonly options: BootstrapOptions = {}) {
    this.policy = falseCodePolicyOf(outcomes);
    const byId = new Map<string, Outcome>();
    for (const outcome of outcomes) byId.set(outcome.item_id, outcome);
    const items = [...byId.values()].sort((a, b) => byText(a.item_id, b.item_id));
    this.places = new Map(items.map(({ item_id }, at) => [item_id, at]));
    const groups = Map.groupBy(items.keys(), (at) => questionGroupOf(items[at]!, this.policy));
    for (const [group, members] of groups) {
      const byModule = [...Map.groupBy(members, (at) => items[at]!.estrato.modulo).values()];
      // A stratum of one item shows no variance, so its group is resampled whole.
      this.#strata.set(group, byModule.every(({ length }) => length > 1) ? byModule : [members]);
    }
  }

  strataOf(groups: readonly QuestionGroup[]): number[][] {
    return groups.flatMap((group) => this.#strata.get(group) ?? []);
  }

  /** Resamples of the Nota's items, shared by every model. */
  get bootstrap(): Bootstrap {
    return this.#bootstrap ??= createBootstrap(this.strataOf(DIMENSIONS), this.options);
  }

  /** Some answers to these items, such as one model's. */
  readonly of = rememberingWeakly((outcomes: readonly Outcome[]): Answers =>
    new Answers(this, outcomes)
  );
}

/** A rate is `eventos` over `n`. */
export interface RateCounts {
  eventos: number;
  n: number;
}

/** A rate, or why there is none. */
export interface RateEstimate {
  /**
   * `tallied`: completed with a judge's published totals, which say nothing of single items.
   * `empty`: asked, with nothing to count, as when every answer was invalid or no code was cited.
   */
  kind: "measured" | "tallied" | "pending" | "empty" | "unasked";
  rate?: number;
  counts?: RateCounts;
  interval?: Interval;
  isCollapsed?: boolean;
}

/** Answers to a sample's items. Each measure is counted once, and each score resampled once. */
export class Answers {
  #byGroup?: Map<QuestionGroup, Outcome[]>;

  /** @param tallies The totals that a judge published of the cases that these leave pending. */
  constructor(
    readonly sample: ItemSample,
    readonly outcomes: readonly Outcome[],
    private readonly tallies: readonly JudgeTally[] = [],
  ) {}

  /** Those that a measure is taken over, valid or not. */
  under({ group, groups = group && [group] }: Measure): readonly Outcome[] {
    if (!groups) return this.outcomes;
    const { policy } = this.sample;
    this.#byGroup ??= Map.groupBy(this.outcomes, (outcome) => questionGroupOf(outcome, policy));
    return ([] as Outcome[]).concat(...groups.map((one) => this.#byGroup!.get(one) ?? []));
  }

  /** A measure's counts in each item, over the valid answers. */
  readonly count = rememberingWeakly((measure: Measure): ClusterCounts => {
    const { places } = this.sample;
    const [hits, trials] = [new Float64Array(places.size), new Float64Array(places.size)];
    for (const outcome of this.under(measure)) {
      if (!isValid(outcome)) continue;
      const at = places.get(outcome.item_id)!;
      hits[at]! += measure.hits(outcome);
      trials[at]! += measure.trials?.(outcome) ?? 1;
    }
    return { hits, trials };
  });

  /** With nothing to count, it is 0. */
  ratio(measure: Measure): number {
    const { hits, trials } = this.count(measure);
    return sum(hits) / sum(trials) || 0;
  }

  /** A measure with its interval, which takes the strata into account if it names its groups. */
  readonly estimate = rememberingWeakly((measure: Measure): RateEstimate => {
    const outcomes = this.under(measure);
    if (outcomes.length === 0) return { kind: "unasked" };
    const perItem = this.count(measure);
    const counts = { eventos: sum(perItem.hits), n: sum(perItem.trials) };
    if (counts.n === 0) return { kind: "empty" };
    if (!measure.judged || !outcomes.some(pendingCases)) {
      const groups = measure.group ? [measure.group] : measure.groups;
      const strata = groups && this.sample.strataOf(groups);
      return { kind: "measured", counts, ...clusteredRate(perItem, strata) };
    }
    const judged = this.tallies.flatMap((tally) => measure.judged?.(tally) ?? []);
    if (judged.length === 0) return { kind: "pending" };
    counts.eventos += sum(judged);
    return { kind: "tallied", rate: counts.eventos / counts.n, counts };
  });

  /** This and the scores below are for answers with no case pending. */
  nota(): number {
    return notaOf((name) => this.ratio(RATES[name]));
  }

  value({ base, terms }: Score): number {
    return terms.reduce((total, { measure, weight }) => total + weight * this.ratio(measure), base);
  }

  readonly replicates = rememberingWeakly(({ base, terms }: Score): Float64Array => {
    const ratios = terms.map(({ measure, weight }) => ({ ...this.count(measure), weight }));
    return this.sample.bootstrap(ratios, base);
  });

  /**
   * The bootstrap's interval, widened for the rates that show it no variance: their Wilson margins
   * are added in quadrature (the MOVER method of Zou and Donner, 2008).
   *
   * @param like The score whose rates give the margins, which are stretched to `score`'s range.
   */
  interval(score: Score, like: RateScore): Interval {
    const [value, [low, high]] = [this.value(score), percentileInterval(this.replicates(score))];
    const [least, most] = score.range;
    const stretch = (most - least) / (like.range[1] - like.range[0]);
    const shifts = like.terms.flatMap(({ measure, weight }) => {
      const { rate, interval, isCollapsed } = this.estimate(measure);
      return isCollapsed ? interval!.map((end) => stretch * weight * (end - rate!)) : [];
    });
    return [
      Math.max(
        least,
        value - Math.hypot(Math.max(0, value - low), ...shifts.filter((by) => by < 0)),
      ),
      Math.min(
        most,
        value + Math.hypot(Math.max(0, high - value), ...shifts.filter((by) => by >= 0)),
      ),
    ];
  }
}
