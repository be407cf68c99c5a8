import type { Clock } from "../base/retry.ts";
import { ProviderError } from "../providers/errors.ts";
import type { Reply, Target, TargetRequest } from "../providers/target.ts";
import { addCosts, addUsage, type CallUsage, NO_USAGE, priceOf } from "../providers/usage.ts";
import type { Budget } from "./budget.ts";
import type { CallModel, Exchange } from "./condition.ts";
import type { Failure, ModelProgress, RunEvent } from "./events.ts";
import { type Limiter, withRetries } from "./limiter.ts";

export const DEFAULT_MAX_TOKENS = 1024;
const SECOND_TRY_CEILING = 16_384;

/** Token limits do not bound a bill: a model with a limit of 1,024 has been billed for 13,256. */
const MOST_BILLED_OUTPUT = 16_384;
const FEWEST_CHARACTERS_PER_TOKEN = 2;

/** By when a model last answered. One server behind its address may lack it; if all do, it is gone. */
const TRIES_ON_404 = { inThisRun: 8, before: 4 };

/** The larger of the run's limit and the target's; `Infinity` if the target takes none. */
export function firstLimit(target: Target, maxTokens = DEFAULT_MAX_TOKENS): number {
  return Math.max(maxTokens, target.maxTokens ?? Infinity);
}

/** The limit for a cut answer's one more try; `undefined` if it cannot be raised. */
export function secondLimit(first: number): number | undefined {
  return first < SECOND_TRY_CEILING ? Math.min(2 * first, SECOND_TRY_CEILING) : undefined;
}

/** A request with the target's own system prompt, ahead of any other. */
export function withSystem({ system }: Target, request: TargetRequest): TargetRequest {
  if (!system) return request;
  return { ...request, system: request.system ? `${system}\n\n${request.system}` : system };
}

/** What a question has consumed, failed and discarded calls included. */
export interface Expense {
  usage: CallUsage;
  calls: number;
  /** What calls that timed out may have been billed. It counts against a budget alone. */
  uncertainUsd?: number;
}

/** A question's expense, which grows with every call, and how to keep it in case no answer comes. */
interface Account {
  expense: Expense;
  keep(): void;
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

/** A question needs another call, and the budget has no room for it. */
export class OverBudget extends Error {}

/** One model within a run: it makes the model's calls, counts their cost, and can be stopped. */
export class ModelRun {
  /** Why the model gets no more questions. */
  stoppedBy?: Failure;
  readonly #halt = new AbortController();
  #hasReplied = false;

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

  /** Winds down for want of money. */
  exhaustBudget(): void {
    const { limitUsd } = this.context.budget;
    const message = `The budget of US$ ${limitUsd} leaves no room for another answer`;
    this.windDown({ kind: "budget", message });
  }

  /** Puts one question. */
  async answer(
    ask: (callModel: CallModel) => Promise<Exchange>,
    account: Account,
  ): Promise<Answer> {
    let maxTokens = this.maxTokens;
    let mayRaiseLimit = true;
    let latencyMs = 0;
    const exchange = await ask(async (turns, tools, more) => {
      const request = withSystem(this.target, { ...more, turns, tools, maxTokens });
      let kept = await this.#call(request, account);
      const raised = secondLimit(maxTokens);
      if (kept.reply.stop === "max_tokens" && mayRaiseLimit && raised) {
        mayRaiseLimit = false;
        const second = await this.#call({ ...request, maxTokens: raised }, account)
          .catch(unlessRejected);
        // If the model cannot take the higher limit, the cut answer stands.
        if (second && second.reply.stop !== "contexto_excedido") {
          [kept, maxTokens] = [second, raised];
        }
      }
      latencyMs += kept.latencyMs;
      return kept.reply;
    });
    return { ...exchange, ...account.expense, maxTokens, latencyMs: Math.round(latencyMs) };
  }

  #call(request: TargetRequest, account: Account): Promise<{ reply: Reply; latencyMs: number }> {
    const { clock, budget, emit } = this.context;
    const { model } = this.progress;
    const attempt = async (): Promise<{ reply: Reply; latencyMs: number }> => {
      const mostUsd = budget.limitUsd < Infinity ? mostCostOf(request, this.target) : 0;
      const release = await budget.admitCall(model, mostUsd);
      if (!release) {
        this.exhaustBudget();
        throw new OverBudget();
      }
      const send = () => this.#send(request, account);
      return await this.limiter.run(send, this.halted, account.expense.calls > 0).finally(release);
    };
    return withRetries(attempt, {
      clock,
      signal: this.halted,
      onRetry: ({ kind, message }, waitMs) => emit({ type: "retry", model, kind, message, waitMs }),
    });
  }

  async #send(
    request: TargetRequest,
    { expense, keep }: Account,
  ): Promise<{ reply: Reply; latencyMs: number }> {
    const { clock, budget, cancel } = this.context;
    expense.calls++;
    const start = clock.now();
    let reply: Reply;
    try {
      reply = await this.target.complete({ ...request, signal: cancel });
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      if (error.usage) this.#charge(error.usage, expense);
      if (error.kind === "timeout") {
        const tokens = { entrada: inputTokensOf(request), saida: request.maxTokens };
        const usd = request.maxTokens < Infinity ? priceOf(tokens, this.target.prices) ?? 0 : 0;
        expense.uncertainUsd = (expense.uncertainUsd ?? 0) + usd;
        budget.spend(usd);
      }
      if (error.usage || error.kind === "timeout") keep();
      if (error.status === 404 && error.kind === "no_model" && this.progress.answered > 0) {
        error.tries = this.#hasReplied ? TRIES_ON_404.inThisRun : TRIES_ON_404.before;
      }
      throw error;
    }
    this.#hasReplied = true;
    this.#charge(reply, expense);
    // Another call follows, and the process may not live to make it.
    if (reply.stop === "max_tokens" || reply.toolCalls.length > 0) keep();
    return { reply, latencyMs: clock.now() - start };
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

/** More than a call can be expected to cost; `Infinity` for a target with no price or token limit. */
function mostCostOf(request: TargetRequest, { prices }: Target): number {
  if (prices?.entrada === 0 && prices.saida === 0) return 0;
  if (request.maxTokens === Infinity) return Infinity;
  const saida = Math.max(request.maxTokens, MOST_BILLED_OUTPUT);
  return priceOf({ entrada: inputTokensOf(request), saida }, prices) ?? Infinity;
}

function inputTokensOf({ system, turns, tools }: TargetRequest): number {
  return Math.ceil(JSON.stringify([system, turns, tools]).length / FEWEST_CHARACTERS_PER_TOKEN);
}

function unlessRejected(error: unknown): undefined {
  if (!(error instanceof ProviderError && error.kind === "rejected")) throw error;
}
