import { counted } from "../base/text.ts";
import type { Batching, BatchRequest, BatchResult, PreparedCall } from "../providers/api.ts";
import { ProviderError, SetupError } from "../providers/errors.ts";
import type { Reply, Target } from "../providers/target.ts";
import { addUsage, BATCH_PRICE_SHARE, type CallUsage, NO_USAGE } from "../providers/usage.ts";
import { questionName } from "../records/vocabulary.ts";
import type { AnswerSheet } from "./answer_sheet.ts";
import { type CallOptions, INTERRUPTED } from "./ask_models.ts";
import {
  type BatchedQuestion,
  batchFile,
  type BatchState,
  readBatchState,
  saveBatchState,
} from "./batch_state.ts";
import type { Condition, Question } from "./condition.ts";
import type { Failure } from "./events.ts";
import { withRetries } from "./limiter.ts";
import { firstLimit, NO_CALLS, secondLimit, withSystem } from "./model_run.ts";

// Within the limits of both services. What does not fit goes in the next batch.
const MOST_REQUESTS = 50_000;
const MOST_BYTES = 190e6;

const PASSING_FAILURES = ["transient", "timeout", "throttled"];

/** What the steps of one target's batches share. */
interface BatchRun extends CallOptions {
  condition: Condition;
  sheet: AnswerSheet;
  batch: Batching;
  state: BatchState;
}

/** Refuses what the Batch APIs cannot do. */
export function assertBatchable(
  targets: readonly Target[],
  options: {
    condition: Pick<Condition, "mode" | "message">;
    budgetUsd?: number;
    privateSet?: unknown;
  },
): void {
  const refuse = (why: string): never => {
    throw new SetupError("unsupported", `--lote: ${why}`);
  };
  if (!options.condition.message) refuse(`--modo ${options.condition.mode} needs direct calls`);
  if (options.privateSet) {
    refuse("a provider stores a batch, so private items are never sent in one");
  }
  if (options.budgetUsd !== undefined) {
    refuse("a batch cannot stop at a budget. Price it with --estimar, and size it with --limite");
  }
  const without = targets.filter(({ batch }) => !batch);
  if (without.length > 0) {
    const ids = without.map(({ id }) => id).join(", ");
    refuse(`only OpenAI's and Anthropic's Batch APIs are supported. Run ${ids} without it`);
  }
}

/**
 * Takes a model's batches one step on: collects the open one if it is over, then submits whatever
 * is missing. It never waits. Returns why work remains, if any does.
 */
export async function advanceBatch(
  sheet: AnswerSheet,
  batch: Batching,
  options: CallOptions & { condition: Condition },
): Promise<Failure | undefined> {
  const run = { ...options, sheet, batch, state: readBatchState(sheet) };
  for (const adjustment of run.state.ajustes) batch.adjustments.add(adjustment);
  try {
    return await settleOpenBatch(run) ?? await submit(run);
  } catch (error) {
    if (options.signal?.aborted) return INTERRUPTED;
    if (!(error instanceof ProviderError)) throw error;
    const id = run.state.aberto?.id;
    if (id === undefined || error.status !== 404) {
      return { kind: error.kind, message: error.message };
    }
    const message =
      `Batch ${id} or its results were not found (${error.message}). Check that the ` +
      `key is of the account that sent it. If the service has lost it, delete ${batchFile(sheet)}`;
    return { kind: "batch_lost", message };
  }
}

/** Collects the open batch, if any. Returns nothing if another may now be submitted. */
async function settleOpenBatch(run: BatchRun): Promise<Failure | undefined> {
  const { sheet, batch, state, signal } = run;
  const open = state.aberto;
  if (!open) return undefined;

  if (open.id === undefined) {
    const intent = {
      label: open.rotulo,
      size: open.pedidos.length,
      since: Date.parse(open.enviado_em),
    };
    const { id, isCertain } = await withRetries(() => batch.find(intent, signal), run);
    if (!isCertain) return pending("A submission was cut short, and a running batch may be it");
    if (id === undefined) return withdraw(run);
    open.id = id;
    save(run);
  }

  const { id } = open;
  const { status, results, neverRan, failure } = await withRetries(
    () => batch.check(id, signal),
    run,
  );
  if (!results) {
    return pending(`Batch ${id} is ${status} (${counted(open.pedidos.length, "request")})`);
  }
  const collected = collect({ ...open, id }, results, run);
  sheet.flush();
  if (neverRan !== undefined && collected.withoutResult > neverRan) {
    const lacking = counted(collected.withoutResult - neverRan, "result");
    const message = `Batch ${id} is ${status}, but its results came back ${lacking} short. They ` +
      "are paid for, so nothing is sent again: the next run fetches them anew. If they never " +
      `come, delete ${batchFile(sheet)}`;
    return { kind: "transient", message };
  }
  state.a_repetir.push(...collected.toRepeat);
  delete state.aberto;
  save(run);
  if (failure && halve(failure, open.pedidos.length, state)) return undefined;
  // Sending the same again would fail the same way; the next run may, once the user has seen this.
  const refusal = failure ?? collected.refusal;
  return refusal && { kind: refusal.kind, message: `Batch ${id}: ${refusal.message}` };
}

async function submit(run: BatchRun): Promise<Failure | undefined> {
  const { batch, state, signal } = run;
  const label = `bncc-${crypto.randomUUID()}`;
  const { questions, requests } = nextRequests(label, run);
  if (requests.length === 0) return undefined;

  const open: BatchState["aberto"] = state.aberto = {
    rotulo: label,
    enviado_em: new Date().toISOString(),
    pedidos: questions,
  };
  const taken = new Set(questions);
  state.a_repetir = state.a_repetir.filter((question) => !taken.has(question));
  save(run);
  try {
    // Never retried: if the reply is lost, the next run looks for the batch before it sends another.
    open.id = await batch.submit(label, requests, signal);
  } catch (error) {
    const wasRefused = error instanceof ProviderError && error.kind !== "transient" &&
      error.kind !== "timeout";
    if (wasRefused) withdraw(run);
    if (wasRefused && halve(error, requests.length, state)) return await submit(run);
    throw error;
  }
  save(run);
  const waiting = run.sheet.openQuestions.length - requests.length;
  const rest = waiting > 0 ? `; ${waiting} more wait, as the service takes no more at once` : "";
  return pending(`Batch ${open.id} was submitted (${counted(requests.length, "request")}${rest})`);
}

/** Makes later batches half the size of one that overfilled the account's queue, if it can. */
function halve(error: ProviderError, size: number, state: BatchState): boolean {
  if (!error.isOverBatchQueue || size < 2) return false;
  state.maximo = Math.ceil(size / 2);
  return true;
}

function nextRequests(
  label: string,
  run: BatchRun,
): { questions: BatchedQuestion[]; requests: BatchRequest[] } {
  const { sheet, state, maxTokens } = run;
  const tried = new Map(
    state.a_repetir.map((one) => [questionName(one.item_id, one.parafrase), one]),
  );
  const questions: BatchedQuestion[] = [];
  const requests: BatchRequest[] = [];
  let bytes = 0;
  for (const open of sheet.openQuestions.slice(0, state.maximo ?? MOST_REQUESTS)) {
    const { calls, usage } = sheet.expenseOf(open) ?? NO_CALLS;
    const question = tried.get(questionName(open.item.id, open.paraphrase)) ?? {
      item_id: open.item.id,
      parafrase: open.paraphrase,
      max_tokens: firstLimit(sheet.target, maxTokens),
      chamadas: calls,
      tokens: usage.tokens,
      custo_usd: usage.costUsd,
    };
    const { body } = prepare(open, question.max_tokens, run);
    const request = { id: requestId(label, requests.length), body };
    bytes += new TextEncoder().encode(JSON.stringify(request)).length;
    if (bytes > MOST_BYTES) break;
    questions.push(question);
    requests.push(request);
  }
  return { questions, requests };
}

function prepare(question: Question, maxTokens: number, run: BatchRun): PreparedCall {
  const { text = question.prompt } = run.condition.message?.(question) ?? {};
  return run.batch.prepare(
    withSystem(run.sheet.target, { turns: [{ role: "user", text }], maxTokens }),
  );
}

/** Both services take up to 64 letters, digits, hyphens and underscores; an item's id may not fit. */
function requestId(label: string, index: number): string {
  return `${label}-${index}`;
}

/**
 * Stores the answers of a batch that is over. Doing it twice stores nothing twice. Returns the
 * questions to ask again, how many had no result, and the first failure that asking again would
 * not cure.
 */
function collect(
  { id, rotulo, pedidos }: { id: string; rotulo: string; pedidos: readonly BatchedQuestion[] },
  results: readonly BatchResult[],
  run: BatchRun,
): { toRepeat: BatchedQuestion[]; withoutResult: number; refusal?: ProviderError } {
  const { sheet, condition } = run;
  const resultsById = new Map(results.map((result) => [result.id, result]));
  const items = new Map(sheet.destination.bank.itens.map((item) => [item.id, item]));
  // All are prepared first, since a failure below may change the settings of later batches.
  const sent = pedidos.flatMap((before, index) => {
    const item = items.get(before.item_id);
    const prompt = item?.parafrases[before.parafrase];
    if (!item || prompt === undefined) return [];
    const question = { item, prompt, paraphrase: before.parafrase };
    const call = prepare(question, before.max_tokens, run);
    return [{ before, question, call, result: resultsById.get(requestId(rotulo, index)) }];
  });
  const toRepeat: BatchedQuestion[] = [];
  let withoutResult = 0;
  let refusal: ProviderError | undefined;

  for (const { before, question, call, result } of sent) {
    if (sheet.has(question)) continue;
    if (!result) {
      withoutResult++;
      if (before.chamadas > 0) toRepeat.push(before);
      continue;
    }

    const outcome = call.read(result);
    const after = charged(before, outcome instanceof ProviderError ? outcome.usage : outcome);
    const store = (reply: Reply, maxTokens: number): void =>
      sheet.add(question, {
        reply,
        fields: { ...condition.message?.(question).fields, lote: id },
        usage: { tokens: after.tokens, costUsd: after.custo_usd },
        calls: after.chamadas,
        maxTokens,
        latencyMs: null,
      });

    const raised = secondLimit(before.max_tokens);
    const isFailure = outcome instanceof ProviderError;
    const isBeyondModel = isFailure
      ? outcome.kind === "rejected"
      : outcome.stop === "contexto_excedido";
    if (before.cortada && isBeyondModel) {
      const { corpo, max_tokens } = before.cortada;
      const cut = prepare(question, max_tokens, run).read({ body: corpo });
      if (cut instanceof ProviderError) throw cut;
      store(cut, max_tokens);
    } else if (isFailure) {
      toRepeat.push(after);
      const isCurable = PASSING_FAILURES.includes(outcome.kind) ||
        call.adjust(outcome);
      if (!isCurable) refusal ??= outcome;
    } else if (outcome.stop === "max_tokens" && !before.cortada && raised && "body" in result) {
      const cortada = { corpo: result.body, max_tokens: before.max_tokens };
      toRepeat.push({ ...after, max_tokens: raised, cortada });
    } else store(outcome, before.max_tokens);
  }
  return { toRepeat, withoutResult, refusal };
}

function charged(
  question: BatchedQuestion,
  { tokens, costUsd }: CallUsage = NO_USAGE,
): BatchedQuestion {
  const total = addUsage(
    { tokens: question.tokens, costUsd: question.custo_usd },
    { tokens, costUsd: costUsd === null ? null : costUsd * BATCH_PRICE_SHARE },
  );
  const chamadas = question.chamadas + 1;
  return { ...question, chamadas, tokens: total.tokens, custo_usd: total.costUsd };
}

/** Forgets a batch that the service never took, but not what its questions had already cost. */
function withdraw(run: BatchRun): undefined {
  const { state } = run;
  state.a_repetir.push(...state.aberto?.pedidos.filter(({ chamadas }) => chamadas > 0) ?? []);
  delete state.aberto;
  save(run);
}

function pending(message: string): Failure {
  return { kind: "batch_pending", message };
}

function save({ sheet, batch, state }: BatchRun): void {
  state.ajustes = [...batch.adjustments];
  saveBatchState(sheet, state);
}
