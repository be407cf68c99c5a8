import { ProviderError } from "../providers/errors.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import { type CallModel, type Exchange, SourceOutageError } from "./condition.ts";
import type { Failure, ModelOutcome } from "./events.ts";
import { stopsProvider } from "./limiter.ts";
import { type Answer, type Expense, type ModelRun, NO_CALLS, OverBudget } from "./model_run.ts";

/** A model stops once this many questions fail in a row. */
const FAILURES_IN_A_ROW = 5;
/** A model that has answered may still reject a few questions, and a resumed run begins with them. */
const REJECTIONS_IN_A_ROW = 50;
/** A source is shared, so its outages stop every model. */
const OUTAGES_IN_A_ROW = 3;
/** So many replies in a row with nothing to score point to the account or the settings. */
const INVALID_IN_A_ROW = 30;

interface Handlers<Q> {
  expenseOf?(question: Q): Expense | undefined;
  onExpense?(expense: Expense, question: Q): void;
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
    { question, expense: { ...handlers.expenseOf?.(question) ?? NO_CALLS }, isLastChance: false }
  ));
  const answeredBefore = progress.answered;
  let next = 0;
  let failuresInARow = 0;
  let invalidInARow = 0;
  /** Refusals that came as errors, unbilled. They are stored unless a run of them stops the model. */
  const heldBack: [Answer, Q][] = [];
  let lastFailure: Failure | undefined;

  async function work(): Promise<void> {
    while (!run.stoppedBy && next < jobs.length) {
      const job = jobs[next++]!;
      const release = await budget.admitQuestion(progress.model);
      if (!release) return run.exhaustBudget();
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
    const { question, expense } = job;
    const keep = (): void => {
      if (expense.usage.costUsd !== 0 || expense.uncertainUsd) {
        handlers.onExpense?.(expense, question);
      }
    };
    let answer: Answer;
    try {
      answer = await run.answer((callModel) => handlers.ask(question, callModel), {
        expense,
        keep,
      });
    } catch (error) {
      keep();
      if (!run.halted.aborted && !(error instanceof OverBudget)) fail(job, error);
      return undefined;
    }
    failuresInARow = 0;
    const { stop, tokens, text } = answer.reply;
    if (stop === "recusa" && !text && !tokens?.entrada) heldBack.push([answer, question]);
    else {
      storeHeldBack();
      store(answer, question);
    }
    watchForInvalidRun(answer);
    return answer.usage.costUsd ?? undefined;
  }

  function store(answer: Answer, question: Q): void {
    handlers.onAnswer(answer, question);
    progress.answered++;
    emit({ type: "progress", ...progress });
  }

  function storeHeldBack(): void {
    if (run.stoppedBy?.kind === "invalid_replies") return;
    for (const [answer, question] of heldBack.splice(0)) store(answer, question);
  }

  function watchForInvalidRun(answer: Answer): void {
    const stop = stopOf(answer);
    // Long prompts come together, and whether one fits says nothing of the next.
    if (stop === "contexto_excedido" || isBaselineId(progress.model)) return;
    invalidInARow = stop === "fim" && answer.reply.text.trim() !== "" ? 0 : invalidInARow + 1;
    if (invalidInARow >= INVALID_IN_A_ROW) stopForInvalid(invalidInARow, answer);
  }

  function stopForInvalid(count: number, last: Answer): void {
    const [stop, { rawStop }] = [stopOf(last), last.reply];
    const how = stop === "fim"
      ? "empty"
      : `${stop}${rawStop && stop === last.reply.stop ? ` (${rawStop})` : ""}`;
    const message = `${count} replies in a row held no answer. The last was ${how}`;
    run.windDown({ kind: "invalid_replies", message });
  }

  function fail(job: Job<Q>, error: unknown): void {
    if (!(error instanceof ProviderError || error instanceof SourceOutageError)) throw error;
    const failure = lastFailure = failureOf(error);
    const { kind } = failure;
    const halt = (runs: readonly ModelRun[]): void => runs.forEach((one) => one.halt(failure));
    failuresInARow++;
    const mayBeTheQuestion = kind === "rejected" && progress.answered > 0;
    const patience = mayBeTheQuestion ? REJECTIONS_IN_A_ROW : FAILURES_IN_A_ROW;
    if (error instanceof ProviderError && stopsProvider(error)) {
      halt(allRuns.filter(({ limiter }) => limiter === run.limiter));
    } else if (kind === "source_outage" && failuresInARow >= OUTAGES_IN_A_ROW) {
      halt(allRuns);
    } else if (kind === "no_model" || failuresInARow >= patience) {
      halt([run]);
    } else if (kind === "transient" && !job.isLastChance && progress.answered > answeredBefore) {
      // The model has answered in this run, so the question gets one more turn at the end.
      jobs.push({ ...job, isLastChance: true });
    } else {
      emit({ type: "failure", model: progress.model, ...failure });
    }
  }

  const workers = Math.min(run.limiter.ceiling, jobs.length);
  await Promise.all(Array.from({ length: workers }, () => work().catch(handlers.onCrash)));
  // A short run ends before a long run of refusals could show that the account is at fault.
  const [last] = heldBack.at(-1) ?? [];
  if (last && progress.answered === 0 && heldBack.length >= FAILURES_IN_A_ROW) {
    stopForInvalid(heldBack.length, last);
  }
  await Promise.try(storeHeldBack).catch(handlers.onCrash);
  const isComplete = progress.answered === progress.total;
  return isComplete ? { ...progress } : { ...progress, failure: run.stoppedBy ?? lastFailure };
}

/** The `finish_reason` that an answer is stored with, unless it rests on a tool's failure. */
function stopOf({ reply, fields }: Answer): string {
  return fields?.tools_erros ? "falha_de_ferramenta" : String(fields?.finish_reason ?? reply.stop);
}

function failureOf(error: ProviderError | SourceOutageError): Failure {
  if (!(error instanceof ProviderError)) return { kind: "source_outage", message: error.message };
  const minutes = Math.floor((error.retryAfterMs ?? 0) / 60_000);
  const wait = minutes > 0 ? ` (the server asks for a wait of ${minutes} min)` : "";
  return { kind: error.kind, message: error.message + wait };
}
