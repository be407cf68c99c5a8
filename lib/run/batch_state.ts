// What a round remembers of its batches between runs, and what an open one forbids.
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { exists, listFolder } from "../base/files.ts";
import { readJson, writeJson } from "../base/json.ts";
import { SetupError } from "../providers/errors.ts";
import { isBatchFile } from "../rounds/folder.ts";
import { slicesOf, unsliced } from "./answer_files.ts";
import type { AnswerSheet } from "./answer_sheet.ts";
import { assertSameConfiguration, changedSettings } from "./configuration.ts";
import { ExpenseLineSchema } from "./open_expenses.ts";

/** One question's way through the batches, with what its earlier tries took. */
const RequestSchema = ExpenseLineSchema.extend({
  max_tokens: z.int(),
  /** The body of its first reply, if that was cut. It stands if a higher limit is refused. */
  cortada: z.object({ corpo: z.unknown(), max_tokens: z.int() }).optional(),
});
export type BatchedQuestion = z.infer<typeof RequestSchema>;

const BatchStateSchema = z.object({
  configuracao: z.record(z.string(), z.unknown()),
  ajustes: z.array(z.enum(["sem_temperatura", "max_completion_tokens"])),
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

/** `lote-<modelo>-<modo>.json`: what a run must remember until its batches are over. */
export type BatchState = z.infer<typeof BatchStateSchema>;

export function batchFile({ files }: AnswerSheet): string {
  const name = basename(files.path).replace(/^brutos-(.*)\.jsonl$/, "lote-$1.json");
  return join(dirname(files.path), name);
}

/** The saved state, unless the settings have changed, which no open batch allows. */
export function readBatchState(sheet: AnswerSheet): BatchState {
  const path = batchFile(sheet);
  const fresh = { configuracao: sheet.configuration, ajustes: [], a_repetir: [] };
  const state: BatchState = exists(path) ? readJson(BatchStateSchema, path) : fresh;
  return state.aberto || changedSettings(state.configuracao, sheet).length === 0 ? state : fresh;
}

/** Saves the state, or removes its file when there is nothing to remember. */
export function saveBatchState(sheet: AnswerSheet, state: BatchState): void {
  const path = batchFile(sheet);
  if (state.aberto || state.a_repetir.length > 0) writeJson(path, state);
  else if (exists(path)) Deno.removeSync(path);
}

/**
 * Refuses any run that could pay again for questions that an open batch holds. Before direct calls,
 * it moves what closed batches cost to the open expenses, and removes their file.
 */
export function assertNoOpenBatch(sheet: AnswerSheet, options: { batch?: boolean }): void {
  const own = batchFile(sheet);
  const paths = listFolder(dirname(own)).filter(isBatchFile)
    .map((name) => join(dirname(own), name))
    .filter((path) => unsliced(path) === unsliced(own));
  for (const path of paths) {
    // Another slice of the same split holds other questions.
    if (path !== own && slicesOf(path) === slicesOf(own)) continue;
    const { aberto, configuracao, a_repetir } = readJson(BatchStateSchema, path);
    if (path === own && options.batch) {
      if (aberto) assertSameConfiguration(configuracao, sheet, path);
    } else if (aberto) {
      throw new SetupError(
        "open_batch",
        `${path}: a batch is still open, and asking again would pay twice. ` +
          "Collect it with the --lote command that sent it",
      );
    } else if (path === own) {
      for (const { item_id, parafrase, chamadas: calls, tokens, custo_usd: costUsd } of a_repetir) {
        sheet.recordExpense(item_id, parafrase, { calls, usage: { tokens, costUsd } });
      }
      Deno.removeSync(path);
    }
  }
}

/** Whether a batch has been sent and not yet collected. */
export function hasOpenBatch(sheet: AnswerSheet): boolean {
  return readBatchState(sheet).aberto !== undefined;
}
