import { ProviderError } from "../providers/errors.ts";
import { type CallModel, type Exchange, SourceOutageError } from "./condition.ts";
import type { Failure, ModelOutcome } from "./events.ts";
import { stopsProvider } from "./limiter.ts";
import { type Answer, type Expense, type ModelRun, NO_CALLS } from "./model_run.ts";

/** This many questions failing in a row are no accident, and stop their model. */
const FAILURES_IN_A_ROW = 5;
/** A model that has answered may still reject a few questions, and a resumed run begins with them. */
const REJECTIONS_IN_A_ROW = 50;
/** A source is shared, so its outages stop every model. */
const OUTAGES_IN_A_ROW = 3;

interface Handlers<Q> {
  ask(question: Q, callModel: CallModel): Promise<Exchange>;
  onAnswer(answer: Answer, question: Q): void;
  /** Receives an error that is no failure of a model or source, such as a full disk. */
  onCrash(error: unknown): void;
}

interface Job<Q> {
  question: Q;
  expense: Expense;
  isLastChance: boolean;
}

/** Takes one model through its questions, and decides what each failure means. Never throws. */
export async function workThrough<Q>(
  questions: readonly Q[],
  run: ModelRun,
  allRuns: readonly ModelRun[],
  handlers: Handlers<Q>,
): Promise<ModelOutcome> {
  const { progress, context: { budget, emit } } = run;
  const jobs = questions.map((question): Job<Q> => (
    { question, expense: { ...NO_CALLS }, isLastChance: false }
  ));
  const answeredBefore = progress.answered;
  let next = 0;
  let failuresInARow = 0;
  let lastFailure: Failure | undefined;

  async function work(): Promise<void> {
    while (!run.stoppedBy && next < jobs.length) {
      const job = jobs[next++]!;
      const release = await budget.admit(progress.model);
      if (!release) {
        const message = `The budget of US$ ${budget.limitUsd} leaves no room for another answer`;
        return run.windDown({ kind: "budget", message });
      }
      let costUsd: number | undefined;
      try {
        if (!run.stoppedBy) costUsd = await attempt(job);
      } finally {
        release(costUsd);
      }
    }
  }

  /** Returns the answer's cost, if there is an answer and its cost is known. */
  async function attempt(job: Job<Q>): Promise<number | undefined> {
    let answer: Answer;
    try {
      answer = await run.answer((callModel) => handlers.ask(job.question, callModel), job.expense);
    } catch (error) {
      if (!run.halted.aborted) fail(job, error);
      return undefined;
    }
    handlers.onAnswer(answer, job.question);
    failuresInARow = 0;
    progress.answered++;
    emit({ type: "progress", ...progress });
    return answer.usage.costUsd ?? undefined;
  }

  function fail(job: Job<Q>, error: unknown): void {
    if (!(error instanceof ProviderError || error instanceof SourceOutageError)) throw error;
    const failure = lastFailure = failureOf(error);
    const { kind } = failure;
    const halt = (runs: readonly ModelRun[]): void => runs.forEach((one) => one.halt(failure));
    failuresInARow++;
    const isChoosy = kind === "rejected" && progress.answered > 0;
    const patience = isChoosy ? REJECTIONS_IN_A_ROW : FAILURES_IN_A_ROW;
    if (error instanceof ProviderError && stopsProvider(error)) {
      halt(allRuns.filter(({ limiter }) => limiter === run.limiter));
    } else if (kind === "source_outage" && failuresInARow >= OUTAGES_IN_A_ROW) {
      halt(allRuns);
    } else if (kind === "no_model" || failuresInARow >= patience) {
      halt([run]);
    } else if (kind === "transient" && !job.isLastChance && progress.answered > answeredBefore) {
      // The model does answer, so this was bad luck.
      jobs.push({ ...job, isLastChance: true });
    } else {
      emit({ type: "failure", model: progress.model, ...failure });
    }
  }

  const workers = Math.min(run.limiter.ceiling, jobs.length);
  await Promise.all(Array.from({ length: workers }, () => work().catch(handlers.onCrash)));
  const isComplete = progress.answered === progress.total;
  return isComplete ? { ...progress } : { ...progress, failure: run.stoppedBy ?? lastFailure };
}

function failureOf(error: ProviderError | SourceOutageError): Failure {
  if (!(error instanceof ProviderError)) return { kind: "source_outage", message: error.message };
  const minutes = Math.floor((error.retryAfterMs ?? 0) / 60_000);
  const wait = minutes > 0 ? ` (the server asks for a wait of ${minutes} min)` : "";
  return { kind: error.kind, message: error.message + wait };
}
