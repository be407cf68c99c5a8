import type { Clock } from "../base/retry.ts";
import { ProviderError } from "../providers/errors.ts";
import type { Reply, Target, TargetRequest } from "../providers/target.ts";
import { addCosts, addUsage, type CallUsage, NO_USAGE } from "../providers/usage.ts";
import type { Budget } from "./budget.ts";
import type { CallModel, Exchange } from "./condition.ts";
import type { Failure, ModelProgress, RunEvent } from "./events.ts";
import { type Limiter, withRetries } from "./limiter.ts";

export const DEFAULT_MAX_TOKENS = 1024;
const SECOND_TRY_CEILING = 16_384;

/** The larger of the run's limit and the target's; `Infinity` if the target takes none. */
export function firstLimit(target: Target, maxTokens = DEFAULT_MAX_TOKENS): number {
  return Math.max(maxTokens, target.maxTokens ?? Infinity);
}

/** The limit for a cut answer's one more try; `undefined` if it cannot be raised. */
export function secondLimit(first: number): number | undefined {
  return first < SECOND_TRY_CEILING ? Math.min(2 * first, SECOND_TRY_CEILING) : undefined;
}

/** What a question has consumed, failed and discarded calls included. */
export interface Expense {
  usage: CallUsage;
  calls: number;
}

/** A model's answer to one question, with all that it took. */
export interface Answer extends Exchange, Expense {
  /** The token limit of the reply that was kept. */
  maxTokens: number;
  /** Time spent waiting for the replies that were kept; `null` in a batch. */
  latencyMs: number | null;
}

export const NO_CALLS: Expense = { usage: NO_USAGE, calls: 0 };

/** What the models of one run share. */
export interface RunContext {
  clock: Clock;
  budget: Budget;
  /** Aborts the calls that are on the wire. */
  cancel: AbortSignal;
  emit(event: RunEvent): void;
}

/** One model within a run: it makes the model's calls, counts their cost, and can be stopped. */
export class ModelRun {
  /** Why the model gets no more questions. */
  stoppedBy?: Failure;
  readonly #halt = new AbortController();

  constructor(
    readonly target: Target,
    readonly limiter: Limiter,
    readonly maxTokens: number,
    readonly progress: ModelProgress,
    readonly context: RunContext,
  ) {}

  /** Aborts once the model may make no more calls. Those on the wire still end, and are kept. */
  get halted(): AbortSignal {
    return this.#halt.signal;
  }

  /** Starts no more questions, but lets those that have begun make their remaining calls. */
  windDown(failure: Failure): void {
    if (this.stoppedBy) return;
    this.stoppedBy = failure;
    const { model, answered, total } = this.progress;
    if (answered < total) this.context.emit({ type: "stop", model, ...failure });
  }

  halt(failure: Failure): void {
    this.windDown(failure);
    this.#halt.abort();
  }

  /** Puts one question. `expense` grows with every call, whether or not an answer comes. */
  async answer(
    ask: (callModel: CallModel) => Promise<Exchange>,
    expense: Expense,
  ): Promise<Answer> {
    let maxTokens = this.maxTokens;
    let mayRaiseLimit = true;
    let latencyMs = 0;
    const exchange = await ask(async (turns, tools, more) => {
      let kept = await this.#call({ ...more, turns, tools, maxTokens }, expense);
      const raised = secondLimit(maxTokens);
      if (kept.reply.stop === "max_tokens" && mayRaiseLimit && raised) {
        mayRaiseLimit = false;
        const second = await this.#call({ ...more, turns, tools, maxTokens: raised }, expense)
          .catch(unlessRejected);
        // If the model cannot take the higher limit, the cut answer stands.
        if (second && second.reply.stop !== "contexto_excedido") {
          [kept, maxTokens] = [second, raised];
        }
      }
      latencyMs += kept.latencyMs;
      return kept.reply;
    });
    return { ...exchange, ...expense, maxTokens, latencyMs: Math.round(latencyMs) };
  }

  #call(request: TargetRequest, expense: Expense): Promise<{ reply: Reply; latencyMs: number }> {
    const { clock, cancel, emit } = this.context;
    const send = async (): Promise<{ reply: Reply; latencyMs: number }> => {
      expense.calls++;
      const start = clock.now();
      try {
        const reply = await this.target.complete({ ...request, signal: cancel });
        this.#charge(reply, expense);
        return { reply, latencyMs: clock.now() - start };
      } catch (error) {
        if (error instanceof ProviderError && error.usage) this.#charge(error.usage, expense);
        throw error;
      }
    };
    return withRetries(() => this.limiter.run(send, this.halted, expense.calls > 0), {
      clock,
      signal: this.halted,
      onRetry: ({ kind, message }, waitMs) =>
        emit({ type: "retry", model: this.progress.model, kind, message, waitMs }),
    });
  }

  #charge(usage: CallUsage, expense: Expense): void {
    const { budget } = this.context;
    expense.usage = addUsage(expense.usage, usage);
    this.progress.costUsd = addCosts(this.progress.costUsd, usage.costUsd);
    if (usage.costUsd !== null) budget.spend(usage.costUsd);
    else if (budget.limitUsd < Infinity) {
      const message = "An answer came with no cost or token counts, so a budget cannot be kept";
      this.windDown({ kind: "no_price", message });
    }
  }
}

function unlessRejected(error: unknown): undefined {
  if (!(error instanceof ProviderError && error.kind === "rejected")) throw error;
}
