import { counted } from "../base/text.ts";
import type { BatchRequest } from "../providers/client.ts";
import { connect, type Connection } from "../providers/connection.ts";
import type { ModelDefinition } from "../providers/definition.ts";
import { endpointOf } from "../providers/endpoint.ts";
import type { Environment } from "../providers/environment.ts";
import { ProviderError, SetupError } from "../providers/errors.ts";
import { NO_USAGE } from "../providers/usage.ts";
import { questionName } from "../records/vocabulary.ts";
import type { AnswerSheet } from "./answer_sheet.ts";
import { type CallOptions, INTERRUPTED } from "./ask_models.ts";
import { collect, requestId } from "./batch_results.ts";
import {
  type BatchedQuestion,
  type BatchState,
  readBatchState,
  saveBatchState,
} from "./batch_state.ts";
import { SYSTEM_CLOCK } from "./clock.ts";
import type { Condition } from "./condition.ts";
import type { Failure } from "./events.ts";
import { withRetries } from "./retry.ts";
import { firstLimit } from "./token_limit.ts";

// Within the limits of both services. What does not fit goes in the next batch.
const MOST_REQUESTS = 50_000;
const MOST_BYTES = 190e6;

const HOSTS_WITHOUT_BATCHES = ["openrouter.ai", "chat.maritaca.ai", "api.deepseek.com"];

type BatchOptions = CallOptions & { condition: Condition; env: Environment };

/** Refuses what the Batch APIs cannot do. */
export function assertBatchable(
  models: readonly ModelDefinition[],
  options: Pick<BatchOptions, "env" | "budgetUsd"> & {
    condition: Pick<Condition, "mode" | "message">;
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
  const without = models.filter((model) =>
    model.provedor === "bedrock" ||
    HOSTS_WITHOUT_BATCHES.includes(new URL(endpointOf(model, options.env).url).host)
  );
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
  model: ModelDefinition,
  sheet: AnswerSheet,
  options: BatchOptions,
): Promise<Failure | undefined> {
  const connection = await connect(model, options.env);
  const state = readBatchState(sheet);
  for (const adjustment of state.ajustes) connection.adjustments.add(adjustment);
  try {
    return await settleOpenBatch(connection, sheet, state, options) ??
      await submit(connection, sheet, state, options);
  } catch (error) {
    if (options.signal?.aborted) return INTERRUPTED;
    if (!(error instanceof ProviderError)) throw error;
    return { kind: error.kind, message: error.message };
  }
}

/** Returns nothing once the way is clear for another batch. */
async function settleOpenBatch(
  connection: Connection,
  sheet: AnswerSheet,
  state: BatchState,
  { condition, signal, clock = SYSTEM_CLOCK }: BatchOptions,
): Promise<Failure | undefined> {
  const open = state.aberto;
  if (!open) return undefined;
  const query: Connection["withBatches"] = (call) =>
    withRetries(() => connection.withBatches(call, signal), { clock, signal });

  if (open.id === undefined) {
    const intent = {
      label: open.rotulo,
      size: open.pedidos.length,
      since: Date.parse(open.enviado_em),
    };
    const { id, isCertain } = await query((api, signal) => api.find(intent, signal));
    if (!isCertain) return pending("A submission was cut short, and a running batch may be it");
    if (id === undefined) return withdraw(sheet, state);
    open.id = id;
    saveBatchState(sheet, state);
  }

  const { id } = open;
  const { status, results, failure } = await query((api, signal) => api.check(id, signal));
  if (!results) {
    return pending(`Batch ${id} is ${status} (${counted(open.pedidos.length, "request")})`);
  }
  const collected = collect({ ...open, id }, results, { connection, sheet, condition });
  sheet.flush();
  state.a_repetir.push(...collected.toRepeat);
  state.ajustes = [...connection.adjustments];
  delete state.aberto;
  saveBatchState(sheet, state);
  // Sending the same again would fail the same way; the next run may, once the user has seen this.
  const refusal = failure ?? collected.refusal;
  return refusal && { kind: refusal.kind, message: `Batch ${id}: ${refusal.message}` };
}

async function submit(
  connection: Connection,
  sheet: AnswerSheet,
  state: BatchState,
  options: BatchOptions,
): Promise<Failure | undefined> {
  const label = `bncc-${crypto.randomUUID()}`;
  const { questions, requests } = nextRequests(connection, sheet, state, label, options);
  if (requests.length === 0) return undefined;

  const open: BatchState["aberto"] = state.aberto = {
    rotulo: label,
    enviado_em: new Date().toISOString(),
    pedidos: questions,
  };
  const taken = new Set(questions);
  state.a_repetir = state.a_repetir.filter((question) => !taken.has(question));
  state.ajustes = [...connection.adjustments];
  saveBatchState(sheet, state);
  try {
    // Never retried: if the reply is lost, the next run looks for the batch before it sends another.
    open.id = await connection.withBatches(
      (api, signal) => api.submit(label, requests, signal),
      options.signal,
    );
  } catch (error) {
    const wasRefused = error instanceof ProviderError && error.kind !== "transient" &&
      error.kind !== "timeout";
    if (wasRefused) withdraw(sheet, state);
    throw error;
  }
  saveBatchState(sheet, state);
  return pending(`Batch ${open.id} was submitted (${counted(requests.length, "request")})`);
}

function nextRequests(
  connection: Connection,
  sheet: AnswerSheet,
  state: BatchState,
  label: string,
  { condition, maxTokens }: BatchOptions,
): { questions: BatchedQuestion[]; requests: BatchRequest[] } {
  const tried = new Map(
    state.a_repetir.map((one) => [questionName(one.item_id, one.parafrase), one]),
  );
  const questions: BatchedQuestion[] = [];
  const requests: BatchRequest[] = [];
  let bytes = 0;
  for (const open of sheet.openQuestions.slice(0, MOST_REQUESTS)) {
    const question = tried.get(questionName(open.item.id, open.paraphrase)) ?? {
      item_id: open.item.id,
      parafrase: open.paraphrase,
      max_tokens: firstLimit(connection.model, maxTokens),
      chamadas: 0,
      tokens: NO_USAGE.tokens,
      custo_usd: 0,
    };
    const turns = [{ role: "user", text: condition.message?.(open).text ?? "" } as const];
    const request = {
      id: requestId(label, requests.length),
      body: connection.body(connection.settings(question.max_tokens), { turns }),
    };
    bytes += new TextEncoder().encode(JSON.stringify(request)).length;
    if (bytes > MOST_BYTES) break;
    questions.push(question);
    requests.push(request);
  }
  return { questions, requests };
}

/** Forgets a batch that the service never took, but not what its questions had already cost. */
function withdraw(sheet: AnswerSheet, state: BatchState): undefined {
  state.a_repetir.push(...state.aberto?.pedidos.filter(({ chamadas }) => chamadas > 0) ?? []);
  delete state.aberto;
  saveBatchState(sheet, state);
}

function pending(message: string): Failure {
  return { kind: "batch_pending", message };
}
