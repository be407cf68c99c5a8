// Several models asked at once, within the limits that they share.
import { setMaxListeners } from "node:events";
import { type Clock, SYSTEM_CLOCK } from "../base/retry.ts";
import type { ModelDefinition } from "../providers/definition.ts";
import { assertKeys, type Environment } from "../providers/endpoint.ts";
import { SetupError } from "../providers/errors.ts";
import type { Target } from "../providers/target.ts";
import { Budget } from "./budget.ts";
import { INTERRUPTED, type ModelOutcome, type RunEvent } from "./events.ts";
import { Limiter } from "./limiter.ts";
import { type Assignment, ModelRun } from "./model_run.ts";

const CALLS_PER_MODEL = 8;
const MOST_CALLS_BY_DEFAULT = 64;

/** After an interruption, how long to wait for the calls under way, which are already paid for. */
const GRACE_MS = 2000;

/** How a run calls its models. */
export interface CallOptions {
  /** Keys and base URLs. Default: the process's variables, then `.env`. */
  env?: Environment;
  /** The most calls at once to one provider. Default: 8 for each of its models, up to 64. */
  concurrency?: number;
  /** The token limit, unless a model's own is larger. Default: 1,024. */
  maxTokens?: number;
  /** Stops starting questions when the next could take the cost past this. */
  budgetUsd?: number;
  /** Stops the run. Answers that arrive in the next two seconds are still handed over. */
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
  /** Replaces the system's clock, in tests. */
  clock?: Clock;
}

/**
 * Hands over each answer as it arrives. Calls are paced per provider and retried, and a cut answer
 * gets a second try. A failure leaves its question unanswered and is reported in the outcome, not
 * thrown. Nothing is written or printed.
 *
 * @param spentUsd What counts against the budget, beyond these assignments.
 */
export async function askModels(
  assignments: readonly Assignment[],
  options: CallOptions,
  spentUsd = 0,
): Promise<ModelOutcome[]> {
  const { signal, maxTokens, clock = SYSTEM_CLOCK, onEvent: emit = () => {} } = options;
  const cancel = new AbortController();
  const budget = new Budget(options.budgetUsd ?? Infinity);
  budget.spend(spentUsd);
  const runs: ModelRun[] = [];
  const crashes: unknown[] = [];
  let grace: ReturnType<typeof setTimeout> | undefined;
  const interrupt = (): void => {
    for (const run of runs) run.halt(INTERRUPTED);
    grace ??= setTimeout(() => cancel.abort(), GRACE_MS);
  };
  const crash = (error: unknown): void => {
    crashes.push(error);
    interrupt();
  };
  const context = { clock, budget, maxTokens, runs, cancel: cancel.signal, emit, crash };
  const limiters = limitersOf(assignments.map(({ target }) => target), options.concurrency, clock);
  runs.push(...assignments.map((one) => new ModelRun(one, limiters.get(one.target)!, context)));
  setMaxListeners(0, cancel.signal, ...runs.map(({ halted }) => halted));

  if (signal?.aborted) interrupt();
  signal?.addEventListener("abort", interrupt);
  const outcomes = await Promise.all(runs.map((run) => run.work()));
  signal?.removeEventListener("abort", interrupt);
  clearTimeout(grace);
  if (crashes.length > 0) throw crashes[0];
  return outcomes;
}

/** Targets of one provider share a limiter. */
function limitersOf(
  targets: readonly Target[],
  concurrency: number | undefined,
  clock: Clock,
): Map<Target, Limiter> {
  const limiters = new Map<Target, Limiter>();
  for (const sharers of Map.groupBy(targets, (target) => target.provider ?? target).values()) {
    const ceiling = Math.min(
      concurrency ?? Math.min(MOST_CALLS_BY_DEFAULT, CALLS_PER_MODEL * sharers.length),
      ...sharers.map((target) => target.concurrency ?? Infinity),
    );
    const limiter = new Limiter(ceiling, clock);
    for (const target of sharers) limiters.set(target, limiter);
  }
  return limiters;
}

/**
 * Refuses, before any call, entries that are retired, or lack a key, or a price when there is a
 * budget. Other targets may give a cost with each answer, and stop at the first that has none.
 */
export function assertCallable(
  models: readonly ModelDefinition[],
  { env, budgetUsd, concurrency = 1 }: CallOptions & { env: Environment },
): void {
  // With no call allowed, a run would end at once, and look done.
  if (!(concurrency >= 1)) {
    throw new SetupError("unsupported", `concurrency is ${concurrency}. Give 1 or more`);
  }
  const retired = models.filter(({ aposentado }) => aposentado);
  if (retired.length > 0) {
    const reasons = retired.map(({ id, aposentado }) => `${id} is retired: ${aposentado}`);
    throw new SetupError("retired", reasons.join("\n"));
  }
  assertKeys(models, env);
  const unpriced = models.filter(({ precos }) => !precos).map(({ id }) => id);
  if (budgetUsd === undefined || unpriced.length === 0) return;
  throw new SetupError(
    "no_price",
    `A budget needs prices, and there are none for ${unpriced.join(", ")}. ` +
      'Give "precos" in the registry; 0 for a free model',
  );
}
