// One model within a run: its calls, what they cost, and what each failure means.
import type { Clock } from "../base/retry.ts";
import { ProviderError } from "../providers/errors.ts";
import type { Reply, Target, TargetRequest } from "../providers/target.ts";
import {
  addCosts,
  type CallUsage,
  charge,
  type Expense,
  isFree,
  NO_CALLS,
} from "../providers/usage.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import { type Budget, mostCostOf, timedOutCostOf } from "./budget.ts";
import { type CallModel, type Exchange, SourceOutageError } from "./condition.ts";
import { firstLimit, secondLimit } from "./configuration.ts";
import type { Failure, ModelOutcome, ModelProgress, RunEvent } from "./events.ts";
import { type Limiter, stopsProvider, withRetries } from "./limiter.ts";

/** A model stops once this many questions fail in a row. */
const FAILURES_IN_A_ROW = 5;
/** A model that has answered may still reject a few questions, and a resumed run begins with them. */
const REJECTIONS_IN_A_ROW = 50;
/** A source is shared, so its outages stop every model. */
const OUTAGES_IN_A_ROW = 3;
/** So many replies in a row with nothing to score point to the account or the settings. */
const INVALID_IN_A_ROW = 30;
/** By when a model last answered. One server behind its address may lack it; if all do, it is gone. */
const TRIES_ON_404 = { inThisRun: 8, before: 4 };

/** A model's answer to one question, with all that it took. */
export interface Answer extends Exchange {
  expense: Expense;
  /** The token limit of the reply that was kept. */
  maxTokens: number;
  /** Time spent waiting for the replies that were kept; `null` in a batch. */
  latencyMs: number | null;
}

/** One question for one model. If a handler throws, the whole run stops and throws the same. */
export interface Job {
  /** Holds the conversation. */
  ask(callModel: CallModel, signal: AbortSignal): Promise<Exchange>;
  onAnswer(answer: Answer): void;
  /** Receives all that the question has taken so far, whenever it may be left with no answer. */
  onExpense?(expense: Expense): void;
  /** What `onExpense` last received in an earlier run. The answer will include it. */
  expense?: Expense;
}

/** The questions for one model. */
export interface Assignment {
  target: Target;
  jobs: readonly Job[];
  /** What each answer of earlier runs cost. They count in the progress and against the budget. */
  earlierCosts?: readonly (number | null)[];
}

/** What the models of one run share. */
interface RunContext {
  clock: Clock;
  budget: Budget;
  maxTokens?: number;
  runs: readonly ModelRun[];
  /** Aborts the calls that are on the wire. */
  cancel: AbortSignal;
  emit(event: RunEvent): void;
  /** Receives an error that is no failure of a model or source, such as a full disk. */
  crash(error: unknown): void;
}

type OpenJob = Job & { expense: Expense; isLastChance?: boolean };
type TimedReply = { reply: Reply; latencyMs: number };

/** A question needs another call, and the budget has no room for it. */
class OverBudget extends Error {}

export class ModelRun {
  readonly #target: Target;
  readonly #jobs: OpenJob[];
  readonly #progress: ModelProgress;
  readonly #answeredBefore: number;
  readonly #halt = new AbortController();
  /** Refusals that came as errors, unbilled. They are stored unless a run of them stops the model. */
  readonly #heldBack: [Job, Answer][] = [];
  #next = 0;
  #hasReplied = false;
  #failuresInARow = 0;
  #invalidInARow = 0;
  #lastFailure?: Failure;
  /** Why the model gets no more questions. */
  #stoppedBy?: Failure;

  constructor(
    { target, jobs, earlierCosts = [] }: Assignment,
    readonly limiter: Limiter,
    readonly context: RunContext,
  ) {
    const { budget } = context;
    this.#target = target;
    this.#jobs = jobs.map((job) => ({ ...job, expense: { ...job.expense ?? NO_CALLS } }));
    const answered = this.#answeredBefore = earlierCosts.length;
    const costs = [...earlierCosts, ...this.#jobs.map(({ expense }) => expense.custo_usd)];
    const costUsd = costs.reduce(addCosts, 0);
    this.#progress = { model: target.id, answered, total: answered + jobs.length, costUsd };
    for (const cost of costs) budget.spend(cost ?? 0);
    for (const { expense } of jobs) budget.spend(expense?.incerto_usd ?? 0);
    for (const cost of earlierCosts) if (cost) budget.expect(target.id, cost);
    if (isFree(target.prices)) budget.expect(target.id, 0);
  }

  /** Aborts once the model may make no more calls. Those on the wire still end, and are kept. */
  get halted(): AbortSignal {
    return this.#halt.signal;
  }

  halt(failure: Failure): void {
    this.#windDown(failure);
    this.#halt.abort();
  }

  /** Takes the model through its questions. Never throws. */
  async work(): Promise<ModelOutcome> {
    const { crash } = this.context;
    const length = Math.min(this.limiter.ceiling, this.#jobs.length);
    await Promise.all(Array.from({ length }, () => this.#takeJobs().catch(crash)));
    // A short run ends before a long run of refusals could show that the account is at fault.
    const [{ answered, total }, refusals] = [this.#progress, this.#heldBack];
    if (answered === 0 && refusals.length >= FAILURES_IN_A_ROW) {
      this.#windDown(invalidReplies(refusals.length, "recusa", refusals.at(-1)![1].reply));
    }
    await Promise.try(() => this.#storeHeldBack()).catch(crash);
    if (this.#progress.answered === total) return { ...this.#progress };
    return { ...this.#progress, failure: this.#stoppedBy ?? this.#lastFailure };
  }

  async #takeJobs(): Promise<void> {
    const { budget } = this.context;
    while (!this.#stoppedBy && this.#next < this.#jobs.length) {
      const job = this.#jobs[this.#next++]!;
      using room = await budget.admitQuestion(this.#target.id);
      if (!room) return this.#exhaustBudget();
      if (this.#stoppedBy) return;
      const answer = await this.#answer(job).catch((error) => this.#fail(job, error));
      if (answer) this.#accept(job, answer);
    }
  }

  async #answer(job: OpenJob): Promise<Answer> {
    let maxTokens = firstLimit(this.#target, this.context.maxTokens);
    let raised = secondLimit(maxTokens);
    let latencyMs = 0;
    const exchange = await job.ask(async (turns, tools) => {
      const request = { system: this.#target.system, turns, tools, maxTokens };
      let kept = await this.#call(request, job);
      if (kept.reply.stop === "max_tokens" && raised) {
        const higher = { ...request, maxTokens: raised };
        raised = undefined;
        const second = await this.#call(higher, job).catch(unlessRejected);
        // If the model cannot take the higher limit, the cut answer stands.
        if (second && second.reply.stop !== "contexto_excedido") {
          [kept, maxTokens] = [second, higher.maxTokens];
        }
      }
      latencyMs += kept.latencyMs;
      return kept.reply;
    }, this.halted);
    return { ...exchange, expense: job.expense, maxTokens, latencyMs: Math.round(latencyMs) };
  }

  /** One call within the budget and the provider's limit, tried again after passing failures. */
  #call(request: TargetRequest, job: OpenJob): Promise<TimedReply> {
    const { clock, budget, emit } = this.context;
    const { id: model, prices } = this.#target;
    const attempt = async (): Promise<TimedReply> => {
      using room = await budget.admitCall(model, () => mostCostOf(request, prices));
      if (!room) throw new OverBudget();
      const send = () => this.#send(request, job);
      return await this.limiter.run(send, this.halted, job.expense.chamadas > 0);
    };
    return withRetries(attempt, {
      clock,
      signal: this.halted,
      onRetry: ({ kind, message }, waitMs) => emit({ type: "retry", model, kind, message, waitMs }),
    });
  }

  async #send(request: TargetRequest, job: OpenJob): Promise<TimedReply> {
    const { clock, budget, cancel } = this.context;
    const { expense } = job;
    expense.chamadas++;
    const start = clock.now();
    let reply: Reply;
    try {
      reply = await this.#target.complete({ ...request, signal: cancel });
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      if (error.usage) this.#charge(expense, error.usage);
      if (error.kind === "timeout") {
        const usd = timedOutCostOf(request, this.#target.prices);
        expense.incerto_usd = (expense.incerto_usd ?? 0) + usd;
        budget.spend(usd);
      }
      if (error.usage || error.kind === "timeout") keepExpense(job);
      if (error.status === 404 && error.kind === "no_model" && this.#progress.answered > 0) {
        error.tries = this.#hasReplied ? TRIES_ON_404.inThisRun : TRIES_ON_404.before;
      }
      throw error;
    }
    this.#hasReplied = true;
    this.#charge(expense, reply);
    // Another call follows, and the process may not live to make it.
    if (reply.stop === "max_tokens" || reply.toolCalls.length > 0) keepExpense(job);
    return { reply, latencyMs: clock.now() - start };
  }

  #charge(expense: Expense, usage: CallUsage): void {
    const { budget } = this.context;
    charge(expense, usage);
    this.#progress.costUsd = addCosts(this.#progress.costUsd, usage.costUsd);
    if (usage.costUsd !== null) budget.spend(usage.costUsd);
    else if (budget.limitUsd < Infinity) {
      const message = "An answer came with no cost or token counts, so a budget cannot be kept";
      this.#windDown({ kind: "no_price", message });
    }
  }

  #accept(job: Job, answer: Answer): void {
    const { reply: { stop, tokens, text }, expense: { custo_usd: cost } } = answer;
    this.#failuresInARow = 0;
    if (cost !== null) this.context.budget.expect(this.#target.id, cost);
    if (stop === "recusa" && !text && !tokens?.entrada) this.#heldBack.push([job, answer]);
    else {
      this.#storeHeldBack();
      this.#store(job, answer);
    }
    const ending = endingOf({ finish_reason: stop, resposta: text, ...answer.fields });
    // Long prompts come together, and whether one fits says nothing of the next.
    if (ending === "contexto_excedido") return;
    const count = this.#invalidInARow = ending === "fim" ? 0 : this.#invalidInARow + 1;
    if (count >= INVALID_IN_A_ROW) this.#windDown(invalidReplies(count, ending, answer.reply));
  }

  #store(job: Job, answer: Answer): void {
    job.onAnswer(answer);
    this.#progress.answered++;
    this.context.emit({ type: "progress", ...this.#progress });
  }

  #storeHeldBack(): void {
    if (this.#stoppedBy?.kind === "invalid_replies") return;
    for (const [job, answer] of this.#heldBack.splice(0)) this.#store(job, answer);
  }

  #fail(job: OpenJob, error: unknown): void {
    keepExpense(job);
    if (error instanceof OverBudget) return this.#exhaustBudget();
    if (this.halted.aborted) return;
    if (!(error instanceof ProviderError || error instanceof SourceOutageError)) throw error;
    const { runs, emit } = this.context;
    const { model, answered } = this.#progress;
    const failure = this.#lastFailure = failureOf(error);
    const { kind } = failure;
    const count = ++this.#failuresInARow;
    const patience = kind === "rejected" && answered > 0 ? REJECTIONS_IN_A_ROW : FAILURES_IN_A_ROW;
    if (error instanceof ProviderError && stopsProvider(error)) {
      for (const run of runs) if (run.limiter === this.limiter) run.halt(failure);
    } else if (kind === "source_outage" && count >= OUTAGES_IN_A_ROW) {
      for (const run of runs) run.halt(failure);
    } else if (kind === "no_model" || count >= patience) {
      this.halt(failure);
    } else if (kind === "transient" && !job.isLastChance && answered > this.#answeredBefore) {
      // The model has answered in this run, so the question gets one more turn at the end.
      this.#jobs.push({ ...job, isLastChance: true });
    } else {
      emit({ type: "failure", model, ...failure });
    }
  }

  #exhaustBudget(): void {
    const { limitUsd } = this.context.budget;
    const message = `The budget of US$ ${limitUsd} leaves no room for another answer`;
    this.#windDown({ kind: "budget", message });
  }

  /** Starts no more questions, but lets those that have begun make their remaining calls. */
  #windDown(failure: Failure): void {
    if (this.#stoppedBy) return;
    this.#stoppedBy = failure;
    const { model, answered, total } = this.#progress;
    if (answered < total) this.context.emit({ type: "stop", model, ...failure });
  }
}

function keepExpense({ expense, onExpense }: OpenJob): void {
  if (expense.custo_usd !== 0 || expense.incerto_usd) onExpense?.(expense);
}

function unlessRejected(error: unknown): undefined {
  if (!(error instanceof ProviderError && error.kind === "rejected")) throw error;
}

/** `fim` for an answer that can be scored, or else why it cannot. */
export function endingOf(
  answer: Pick<RawAnswer, "finish_reason" | "resposta" | "tools_erros">,
): string {
  if (answer.tools_erros) return "falha_de_ferramenta";
  const stop = answer.finish_reason ?? "fim";
  return stop === "fim" && answer.resposta.trim() === "" ? "empty" : stop;
}

function invalidReplies(count: number, ending: string, { stop, rawStop }: Reply): Failure {
  const how = rawStop && ending === stop ? `${ending} (${rawStop})` : ending;
  const message = `${count} replies in a row held no answer. The last was ${how}`;
  return { kind: "invalid_replies", message };
}

function failureOf(error: ProviderError | SourceOutageError): Failure {
  if (!(error instanceof ProviderError)) return { kind: "source_outage", message: error.message };
  const minutes = Math.floor((error.retryAfterMs ?? 0) / 60_000);
  const wait = minutes > 0 ? ` (the server asks for a wait of ${minutes} min)` : "";
  return { kind: error.kind, message: error.message + wait };
}
