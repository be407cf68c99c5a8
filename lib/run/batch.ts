// Asking through a Batch API, and what a round remembers of its batches between runs.
import { Buffer } from "node:buffer";
import { rmSync } from "node:fs";
import { z } from "zod";
import { exists } from "../base/files.ts";
import { readJson, writeJson } from "../base/json.ts";
import { counted } from "../base/text.ts";
import {
  ADJUSTMENTS,
  type Batching,
  type BatchRequest,
  type BatchResult,
  type PreparedCall,
} from "../providers/api.ts";
import { ProviderError, SetupError } from "../providers/errors.ts";
import type { Reply, Target } from "../providers/target.ts";
import { BATCH_PRICE_SHARE, charge, NO_CALLS } from "../providers/usage.ts";
import {
  type AnswerSheet,
  companionOf,
  ExpenseLineSchema,
  idsOf,
  nameOf,
  overlapping,
} from "./answer_sheet.ts";
import type { CallOptions } from "./ask_models.ts";
import type { Condition, Question } from "./condition.ts";
import { firstLimit, secondLimit } from "./configuration.ts";
import { type Failure, INTERRUPTED } from "./events.ts";
import { withRetries } from "./limiter.ts";

// Within the limits of both services. What does not fit goes in the next batch.
const MOST_REQUESTS = 50_000;
const MOST_BYTES = 190e6;

/** How far back to search for a batch, since our clock and the service's may differ. */
const CLOCK_SKEW_MS = 24 * 3600_000;

const PASSING_FAILURES = ["transient", "timeout", "throttled"];

/** One question's way through the batches, with what its earlier tries took. */
const RequestSchema = ExpenseLineSchema.extend({
  max_tokens: z.int(),
  /** The body of its first reply, if that was cut. It stands if a higher limit is refused. */
  cortada: z.object({ corpo: z.unknown(), max_tokens: z.int() }).optional(),
});
type BatchedQuestion = z.infer<typeof RequestSchema>;

/** `lote-<modelo>-<modo>.json`: what a run must remember until its batches are over. */
const BatchStateSchema = z.object({
  configuracao: z.record(z.string(), z.unknown()),
  ajustes: z.array(z.enum(ADJUSTMENTS)),
  /** Questions that have been tried, and wait for the next batch. */
  a_repetir: z.array(RequestSchema),
  /** The most requests in a batch, once the service has refused one as too large. */
  maximo: z.int().positive().optional(),
  /** Written before the batch is sent; `id` is added once the service has named it. */
  aberto: z.object({
    rotulo: z.string(),
    enviado_em: z.iso.datetime(),
    id: z.string().optional(),
    pedidos: z.array(RequestSchema),
  }).optional(),
});
type BatchState = z.infer<typeof BatchStateSchema>;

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
 * Refuses any run that could pay again for questions that an open batch holds. Before direct calls,
 * it moves what closed batches cost to the open expenses, and removes their file.
 */
export function assertNoOpenBatch(sheet: AnswerSheet, options: { batch?: boolean }): void {
  const own = companionOf(sheet.path, "lote");
  for (const path of overlapping(own)) {
    const { aberto, configuracao, a_repetir } = readJson(BatchStateSchema, path);
    if (path === own && options.batch) {
      if (aberto) sheet.configuration.assertSameAs(configuracao, path);
    } else if (aberto) {
      throw new SetupError(
        "open_batch",
        `${path}: a batch is still open, and asking again would pay twice. ` +
          "Collect it with the --lote command that sent it",
      );
    } else if (path === own) {
      for (const question of a_repetir) sheet.recordExpense(question);
      Deno.removeSync(path);
    }
  }
}

/** Whether a batch has been sent and not yet collected. */
export function hasOpenBatch(sheet: AnswerSheet): boolean {
  return readState(sheet).aberto !== undefined;
}

/** The saved state, unless the settings have changed, which no open batch allows. */
function readState(sheet: AnswerSheet): BatchState {
  const [path, { configuration }] = [companionOf(sheet.path, "lote"), sheet];
  const saved = exists(path) && readJson(BatchStateSchema, path);
  if (saved && (saved.aberto || configuration.changedSince(saved.configuracao).length === 0)) {
    return saved;
  }
  return { configuracao: configuration.settings, ajustes: [], a_repetir: [] };
}

/** One model's batches. */
export class Batches {
  readonly #state: BatchState;
  readonly #path: string;

  constructor(readonly sheet: AnswerSheet, readonly api: Batching, readonly options: CallOptions) {
    this.#state = readState(sheet);
    this.#path = companionOf(sheet.path, "lote");
    for (const adjustment of this.#state.ajustes) api.adjustments.add(adjustment);
  }

  /**
   * Collects the open batch if it is over, then submits whatever is missing. It never waits.
   * Returns why work remains, if any does.
   */
  async advance(): Promise<Failure | undefined> {
    try {
      return await this.#settle() ?? await this.#submit();
    } catch (error) {
      if (this.options.signal?.aborted) return INTERRUPTED;
      if (!(error instanceof ProviderError)) throw error;
      const [{ kind, message, status }, id] = [error, this.#state.aberto?.id];
      if (id === undefined || status !== 404) return { kind, message };
      return {
        kind: "batch_lost",
        message: `Batch ${id} or its results were not found (${message}). Check that the key is ` +
          `of the account that sent it. If the service has lost it, delete ${this.#path}`,
      };
    }
  }

  /** Collects the open batch, if any. Returns nothing if another may now be submitted. */
  async #settle(): Promise<Failure | undefined> {
    const { api, options, options: { signal } } = this;
    const open = this.#state.aberto;
    if (!open) return undefined;
    const { rotulo: label, pedidos: { length: size } } = open;

    if (open.id === undefined) {
      const notBefore = Date.parse(open.enviado_em) - CLOCK_SKEW_MS;
      const found = await withRetries(() => api.find({ label, size, notBefore }, signal), options);
      if (!found.isCertain) {
        return pending("A submission was cut short, and a running batch may be it");
      }
      if (found.id === undefined) return this.#withdraw();
      open.id = found.id;
      this.#save();
    }

    const { id } = open;
    const check = () => api.check(id, signal);
    const { status, results, neverRan = Infinity, failure } = await withRetries(check, options);
    if (!results) return pending(`Batch ${id} is ${status} (${counted(size, "request")})`);
    const collected = this.#collect(open, results);
    this.sheet.save();
    if (collected.withoutResult > neverRan) {
      const lacking = counted(collected.withoutResult - neverRan, "result");
      const message = `Batch ${id} is ${status}, but its results came back ${lacking} short. ` +
        "They are paid for, so nothing is sent again: the next run fetches them anew. If they " +
        `never come, delete ${this.#path}`;
      return { kind: "transient", message };
    }
    this.#close(collected.toRepeat);
    if (failure && this.#halve(failure, size)) return undefined;
    // Sending the same again would fail the same way; the next run may, once the user has seen this.
    const refusal = failure ?? collected.refusal;
    return refusal && { kind: refusal.kind, message: `Batch ${id}: ${refusal.message}` };
  }

  async #submit(): Promise<Failure | undefined> {
    const state = this.#state;
    const label = `bncc-${crypto.randomUUID()}`;
    const { questions, requests } = this.#nextRequests(label);
    if (requests.length === 0) return undefined;

    const open: BatchState["aberto"] = state.aberto = {
      rotulo: label,
      enviado_em: new Date().toISOString(),
      pedidos: questions,
    };
    const taken = new Set(questions);
    state.a_repetir = state.a_repetir.filter((question) => !taken.has(question));
    this.#save();
    try {
      // Never retried: if the reply is lost, the next run looks for the batch before it sends another.
      open.id = await this.api.submit(label, requests, this.options.signal);
    } catch (error) {
      const wasRefused = error instanceof ProviderError && error.kind !== "transient" &&
        error.kind !== "timeout";
      if (wasRefused) this.#withdraw();
      if (wasRefused && this.#halve(error, requests.length)) return await this.#submit();
      throw error;
    }
    this.#save();
    const waiting = this.sheet.openQuestions.length - requests.length;
    const rest = waiting > 0 ? `; ${waiting} more wait, as the service takes no more at once` : "";
    return pending(
      `Batch ${open.id} was submitted (${counted(requests.length, "request")}${rest})`,
    );
  }

  #nextRequests(label: string): { questions: BatchedQuestion[]; requests: BatchRequest[] } {
    const { sheet, options } = this;
    const tried = new Map(this.#state.a_repetir.map((one) => [nameOf(one), one]));
    const questions: BatchedQuestion[] = [];
    const requests: BatchRequest[] = [];
    let bytes = 0;
    for (const open of sheet.openQuestions.slice(0, this.#state.maximo ?? MOST_REQUESTS)) {
      const question = tried.get(nameOf(open)) ?? {
        ...idsOf(open),
        max_tokens: firstLimit(sheet.configuration.target, options.maxTokens),
        ...sheet.expenseOf(open) ?? NO_CALLS,
      };
      const { body } = this.#prepare(open, question.max_tokens);
      const request = { id: requestId(label, requests.length), body };
      bytes += Buffer.byteLength(JSON.stringify(request));
      if (bytes > MOST_BYTES) break;
      questions.push(question);
      requests.push(request);
    }
    return { questions, requests };
  }

  #prepare(question: Question, maxTokens: number): PreparedCall {
    const { condition, target: { system } } = this.sheet.configuration;
    const { text } = condition.message!(question);
    return this.api.prepare({ system, turns: [{ role: "user", text }], maxTokens });
  }

  /**
   * Stores the answers of a batch that is over. Doing it twice stores nothing twice. Returns the
   * questions to ask again, how many had no result, and the first failure that asking again would
   * not cure.
   */
  #collect(
    { id, rotulo, pedidos }: NonNullable<BatchState["aberto"]>,
    results: readonly BatchResult[],
  ): { toRepeat: BatchedQuestion[]; withoutResult: number; refusal?: ProviderError } {
    const { sheet } = this;
    const resultsById = new Map(results.map((result) => [result.id, result]));
    const items = new Map(sheet.destination.bank.itens.map((item) => [item.id, item]));
    // All are prepared first, since a failure below may change the settings of later batches.
    const sent = pedidos.flatMap((before, index) => {
      const item = items.get(before.item_id);
      const prompt = item?.parafrases[before.parafrase];
      if (!item || prompt === undefined) return [];
      const question = { item, prompt, paraphrase: before.parafrase };
      const call = this.#prepare(question, before.max_tokens);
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
      const isFailure = outcome instanceof ProviderError;
      const after = { ...before, chamadas: before.chamadas + 1 };
      const usage = isFailure ? outcome.usage : outcome;
      if (usage) {
        charge(after, { ...usage, costUsd: usage.costUsd && usage.costUsd * BATCH_PRICE_SHARE });
      }
      const store = (reply: Reply, maxTokens: number): void => {
        const fields = { ...sheet.configuration.condition.message!(question).fields, lote: id };
        sheet.add(question, { reply, fields, expense: after, maxTokens, latencyMs: null });
      };

      const raised = secondLimit(before.max_tokens);
      const isBeyondModel = isFailure
        ? outcome.kind === "rejected"
        : outcome.stop === "contexto_excedido";
      if (before.cortada && isBeyondModel) {
        const { corpo, max_tokens } = before.cortada;
        const cut = this.#prepare(question, max_tokens).read({ body: corpo });
        if (cut instanceof ProviderError) throw cut;
        store(cut, max_tokens);
      } else if (isFailure) {
        toRepeat.push(after);
        const isCurable = PASSING_FAILURES.includes(outcome.kind) || call.adjust(outcome);
        if (!isCurable) refusal ??= outcome;
      } else if (outcome.stop === "max_tokens" && !before.cortada && raised && "body" in result) {
        const cortada = { corpo: result.body, max_tokens: before.max_tokens };
        toRepeat.push({ ...after, max_tokens: raised, cortada });
      } else store(outcome, before.max_tokens);
    }
    return { toRepeat, withoutResult, refusal };
  }

  /** Makes later batches half the size of one that overfilled the account's queue, if it can. */
  #halve(error: ProviderError, size: number): boolean {
    if (!error.isOverBatchQueue || size < 2) return false;
    this.#state.maximo = Math.ceil(size / 2);
    return true;
  }

  /** Forgets a batch that the service never took, but not what its questions had already cost. */
  #withdraw(): undefined {
    this.#close(this.#state.aberto?.pedidos.filter(({ chamadas }) => chamadas > 0) ?? []);
  }

  #close(toRepeat: readonly BatchedQuestion[]): void {
    this.#state.a_repetir = this.#state.a_repetir.concat(toRepeat);
    delete this.#state.aberto;
    this.#save();
  }

  /** Removes the file when there is nothing to remember. */
  #save(): void {
    const state = { ...this.#state, ajustes: [...this.api.adjustments] };
    if (state.aberto || state.a_repetir.length > 0) writeJson(this.#path, state);
    else rmSync(this.#path, { force: true });
  }
}

/** Both services take up to 64 letters, digits, hyphens and underscores; an item's id may not fit. */
function requestId(label: string, index: number): string {
  return `${label}-${index}`;
}

function pending(message: string): Failure {
  return { kind: "batch_pending", message };
}
