import type { BatchResult } from "../providers/client.ts";
import type { Connection } from "../providers/connection.ts";
import type { JsonObject } from "../providers/dialect.ts";
import { ProviderError } from "../providers/errors.ts";
import type { Reply } from "../providers/provider.ts";
import { addUsage, BATCH_PRICE_SHARE, NO_USAGE, type Usage } from "../providers/usage.ts";
import type { AnswerSheet } from "./answer_sheet.ts";
import type { BatchedQuestion } from "./batch_state.ts";
import type { Condition } from "./condition.ts";
import { secondLimit } from "./token_limit.ts";

const PASSING_FAILURES = ["transient", "timeout", "throttled"];

/** Both services take up to 64 letters, digits, hyphens and underscores; an item's id may not fit. */
export function requestId(label: string, index: number): string {
  return `${label}-${index}`;
}

/**
 * Stores the answers of a batch that is over. Doing it twice stores nothing twice. Returns the
 * questions to ask again, and the first failure that asking again would not cure.
 */
export function collect(
  batch: { id: string; rotulo: string; pedidos: readonly BatchedQuestion[] },
  results: readonly BatchResult[],
  { connection, sheet, condition }: {
    connection: Connection;
    sheet: AnswerSheet;
    condition: Condition;
  },
): { toRepeat: BatchedQuestion[]; refusal?: ProviderError } {
  const resultsById = new Map(results.map((result) => [result.id, result]));
  const items = new Map(sheet.destination.bank.itens.map((item) => [item.id, item]));
  // Taken first, since a failure below may change the settings of later batches.
  const sent = batch.pedidos.map(({ max_tokens }) => connection.settings(max_tokens));
  const toRepeat: BatchedQuestion[] = [];
  let refusal: ProviderError | undefined;

  for (const [index, before] of batch.pedidos.entries()) {
    const item = items.get(before.item_id);
    const prompt = item?.parafrases[before.parafrase];
    if (!item || prompt === undefined) continue;
    const question = { item, prompt, paraphrase: before.parafrase };
    if (sheet.has(question)) continue;
    const result = resultsById.get(requestId(batch.rotulo, index));
    if (!result) {
      if (before.chamadas > 0) toRepeat.push(before);
      continue;
    }

    const { text = prompt, fields } = condition.message?.(question) ?? {};
    const settings = sent[index] ?? {};
    const outcome = outcomeOf(connection, result, settings, before.max_tokens, text);
    const after = charged(before, outcome instanceof ProviderError ? outcome.usage : outcome);
    const store = (reply: Reply, maxTokens: number): void =>
      sheet.add(question, {
        reply,
        fields: { ...fields, lote: batch.id },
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
      store(connection.read(corpo, connection.settings(max_tokens), max_tokens), max_tokens);
    } else if (isFailure) {
      toRepeat.push(after);
      const isCurable = PASSING_FAILURES.includes(outcome.kind) ||
        connection.adjust(outcome, settings);
      if (!isCurable) refusal ??= outcome;
    } else if (outcome.stop === "max_tokens" && !before.cortada && raised && "body" in result) {
      const cortada = { corpo: result.body, max_tokens: before.max_tokens };
      toRepeat.push({ ...after, max_tokens: raised, cortada });
    } else store(outcome, before.max_tokens);
  }
  return { toRepeat, refusal };
}

function outcomeOf(
  connection: Connection,
  result: BatchResult,
  settings: JsonObject,
  maxTokens: number,
  text: string,
): Reply | ProviderError {
  const orFailure = (read: () => Reply): Reply | ProviderError => {
    try {
      return read();
    } catch (error) {
      if (error instanceof ProviderError) return error;
      throw error;
    }
  };
  const outcome = "body" in result
    ? orFailure(() => connection.read(result.body, settings, maxTokens))
    : result.failure;
  if (!(outcome instanceof ProviderError)) return outcome;
  return orFailure(() => connection.replyDespite(outcome, settings, [{ role: "user", text }]));
}

function charged(
  question: BatchedQuestion,
  { tokens, costUsd }: Usage = NO_USAGE,
): BatchedQuestion {
  const total = addUsage(
    { tokens: question.tokens, costUsd: question.custo_usd },
    { tokens, costUsd: costUsd === null ? null : costUsd * BATCH_PRICE_SHARE },
  );
  const chamadas = question.chamadas + 1;
  return { ...question, chamadas, tokens: total.tokens, custo_usd: total.costUsd };
}
