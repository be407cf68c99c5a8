import { setMaxListeners } from "node:events";
import { type Clock, SYSTEM_CLOCK } from "../base/retry.ts";
import { isModel, type Respondent } from "../providers/baselines.ts";
import type { ModelDefinition } from "../providers/definition.ts";
import { assertKeys, type Environment, readEnvironment } from "../providers/endpoint.ts";
import { entryTarget } from "../providers/entry_target.ts";
import { SetupError } from "../providers/errors.ts";
import type { Target } from "../providers/target.ts";
import { addCosts } from "../providers/usage.ts";
import { Budget } from "./budget.ts";
import { askAlone, type CallModel, type Exchange } from "./condition.ts";
import type { Failure, ModelOutcome, RunEvent } from "./events.ts";
import { Limiter } from "./limiter.ts";
import { type Answer, type Expense, firstLimit, ModelRun, type RunContext } from "./model_run.ts";
import { workThrough } from "./work_through.ts";

const CALLS_PER_MODEL = 8;
const MOST_CALLS_BY_DEFAULT = 64;

/** After an interruption, how long to wait for the calls under way, which are already paid for. */
const GRACE_MS = 2000;

export const INTERRUPTED: Failure = { kind: "interrupted", message: "Interrupted" };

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

/** The questions for one model. */
export interface Assignment<Q, Model = ModelDefinition> {
  /** An entry of the registry, or a target. */
  model: Model;
  questions: readonly Q[];
  /** What each answer of earlier runs cost. They count in the progress and against the budget. */
  earlierCosts?: readonly (number | null)[];
}

/** What {@linkcode askModels} takes. */
export interface AskOptions<Q, Model = ModelDefinition> extends CallOptions {
  assignments: readonly Assignment<Q, Model>[];
  /** What was spent outside these assignments, and counts against the budget. */
  spentUsd?: number;
  /** Holds the conversation for one question. Default: its `prompt`, alone. */
  ask?(question: Q, callModel: CallModel, signal: AbortSignal): Promise<Exchange>;
  /** Receives each answer as it arrives. If it throws, the run stops and throws the same. */
  onAnswer(answer: Answer, question: Q, model: Model): void;
  /** Receives all that a question has taken so far, whenever it may be left with no answer. */
  onExpense?(expense: Expense, question: Q, model: Model): void;
  /** What `onExpense` last received for a question in an earlier run. Its answer will include it. */
  expenseOf?(question: Q, model: Model): Expense | undefined;
}

/**
 * Asks several models their questions, all at once, and hands over each answer as it arrives.
 * Calls are paced per provider and retried, and a cut answer gets a second try. A failure leaves
 * its question unanswered and is reported in the outcome, not thrown. Nothing is written or printed.
 *
 * @throws {SetupError} Before any call, if keys are missing or a budget cannot be kept.
 */
export async function askModels<
  Q extends { prompt: string },
  Model extends ModelDefinition | Target = ModelDefinition,
>(
  options: AskOptions<Q, Model>,
): Promise<ModelOutcome[]> {
  const { assignments, signal, clock = SYSTEM_CLOCK, env = readEnvironment() } = options;
  const models = assignments.map(({ model }): ModelDefinition | Target => model);
  const command = models.filter(isModel).find(({ provedor }) => provedor === "comando");
  if (command) {
    throw new SetupError(
      "unsupported",
      `${command.id} is a command, which only executar may start`,
    );
  }
  assertCallable(models, { ...options, env });
  const cancel = new AbortController();
  const budget = new Budget(options.budgetUsd ?? Infinity);
  budget.spend(options.spentUsd ?? 0);
  const emit = options.onEvent ?? (() => {});
  const context: RunContext = { clock, budget, cancel: cancel.signal, emit };
  const lanes = await openLanes({ ...options, env }, context);
  setMaxListeners(0, cancel.signal, ...lanes.map(({ run }) => run.halted));

  let grace: ReturnType<typeof setTimeout> | undefined;
  const interrupt = (): void => {
    for (const { run } of lanes) run.halt(INTERRUPTED);
    grace ??= setTimeout(() => cancel.abort(), GRACE_MS);
  };
  if (signal?.aborted) interrupt();
  signal?.addEventListener("abort", interrupt);

  const crashes: unknown[] = [];
  const runs = lanes.map(({ run }) => run);
  const outcomes = await Promise.all(
    lanes.map(({ run, model, questions }) =>
      workThrough(questions, run, runs, {
        ask: (question, callModel) => (options.ask ?? askAlone)(question, callModel, run.halted),
        onAnswer: (answer, question) => options.onAnswer(answer, question, model),
        onExpense: (expense, question) => options.onExpense?.(expense, question, model),
        expenseOf: (question) => options.expenseOf?.(question, model),
        onCrash(error) {
          crashes.push(error);
          interrupt();
        },
      })
    ),
  );
  signal?.removeEventListener("abort", interrupt);
  clearTimeout(grace);
  if (crashes.length > 0) throw crashes[0];
  return outcomes;
}

/**
 * Refuses, before any call, entries that are retired, or lack a key, or a price when there is a
 * budget. Other targets may give a cost with each answer, and stop at the first that has none.
 */
export function assertCallable(
  respondents: readonly (Respondent | Target)[],
  { env, budgetUsd, concurrency = 1 }: CallOptions & { env: Environment },
): void {
  // With no call allowed, a run would end at once, and look done.
  if (!(concurrency >= 1)) {
    throw new SetupError("unsupported", `concurrency is ${concurrency}. Give 1 or more`);
  }
  const models = respondents.filter(isModel);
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

/** One run for each assignment. Targets of one provider share a limiter. */
async function openLanes<Q, Model extends ModelDefinition | Target>(
  options: AskOptions<Q, Model> & { env: Environment },
  context: RunContext,
): Promise<(Assignment<Q, Model> & { run: ModelRun })[]> {
  const connected = await Promise.all(options.assignments.map(async (assignment) => {
    const model: ModelDefinition | Target = assignment.model;
    const target = isModel(model) ? await entryTarget(model, options.env) : model;
    return { assignment, target, provider: target.provider ?? target };
  }));
  const limiters = new Map<string | Target, Limiter>();
  return connected.map(({ assignment, target, provider }) => {
    const { questions, earlierCosts = [] } = assignment;
    const { id, prices } = target;
    const sharers = connected.filter((other) => other.provider === provider);
    const ceiling = Math.min(
      options.concurrency ?? Math.min(MOST_CALLS_BY_DEFAULT, CALLS_PER_MODEL * sharers.length),
      ...sharers.map((other) => other.target.concurrency ?? Infinity),
    );
    const limiter = limiters.get(provider) ?? new Limiter(ceiling, context.clock);
    limiters.set(provider, limiter);

    if (prices?.entrada === 0 && prices.saida === 0) context.budget.expect(id, 0);
    for (const cost of earlierCosts) {
      context.budget.spend(cost ?? 0);
      if (cost) context.budget.expect(id, cost);
    }
    const unanswered = questions.flatMap((one) => options.expenseOf?.(one, assignment.model) ?? []);
    for (const { usage, uncertainUsd = 0 } of unanswered) {
      context.budget.spend((usage.costUsd ?? 0) + uncertainUsd);
    }
    const progress = {
      model: id,
      answered: earlierCosts.length,
      total: earlierCosts.length + questions.length,
      costUsd: [...earlierCosts, ...unanswered.map(({ usage }) => usage.costUsd)].reduce(
        addCosts,
        0,
      ),
    };
    const maxTokens = firstLimit(target, options.maxTokens);
    return { ...assignment, run: new ModelRun(target, limiter, maxTokens, progress, context) };
  });
}
