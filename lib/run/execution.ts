import { basename } from "node:path";
import { sha256 } from "../base/hash.ts";
import { KEY_SHAPE, REDACTED } from "../providers/secrets.ts";
import type { JsonObject } from "../providers/target.ts";
import { addCosts } from "../providers/usage.ts";
import type { Execution } from "../records/manifest.ts";
import { updateManifest } from "../rounds/folder.ts";
import type { ChosenBank } from "../rounds/round_bank.ts";
import type { AnswerSheet } from "./answer_sheet.ts";
import type { Condition } from "./condition.ts";
import type { ModelOutcome } from "./events.ts";
import { DEFAULT_MAX_TOKENS } from "./model_run.ts";
import { selectQuestions } from "../items/select.ts";
import type { RoundOptions } from "./run_round.ts";

/**
 * Adds a run to the round's manifest before its first call, so that even a crash leaves a record.
 * Returns the function that adds the results.
 */
export function recordExecution(
  options: RoundOptions<unknown> & { condition: Condition },
  { bank, reference }: ChosenBank,
  sheets: readonly AnswerSheet[],
): (outcomes: readonly ModelOutcome[]) => void {
  const { round, condition, slice } = options;
  const wordings = Math.max(...new Set(bank.itens.map(({ parafrases }) => parafrases.length)));
  const answeredBefore = sheets.map(({ answers }) => answers.length);
  const perguntas = selectQuestions(bank, { ...options, slice: undefined }).length;
  const execution: Execution = {
    id: crypto.randomUUID(),
    executado_em: new Date().toISOString(),
    modo: condition.mode,
    ...(condition.mechanism && { mecanismo_grounding: condition.mechanism }),
    flags: {
      itens: basename(reference),
      limite: options.limit ?? null,
      parafrases: Math.min(options.paraphrases ?? bank.parafrases_padrao ?? wordings, wordings),
      concorrencia: options.concurrency ?? null,
      max_tokens_flag: options.maxTokens ?? DEFAULT_MAX_TOKENS,
      orcamento: options.budgetUsd ?? null,
      lote: options.batch ?? false,
      fatia: slice ? `${slice.index}/${slice.count}` : null,
    },
    dataset_versao: bank.dataset_versao,
    itens_versao: bank.versao,
    conjunto_privado: options.privateSet !== undefined,
    perguntas_do_banco: selectQuestions(bank, {}).length,
    modelos: sheets.map(({ target: { id, definition } }) => ({
      id,
      def: { id, ...definition },
      perguntas,
    })),
  };
  updateManifest(round, (manifest) => {
    manifest.execucoes.push(execution);
    // Answers and runs name a system prompt by its digest, so that its text is stored once.
    for (const { target: { system } } of sheets) {
      if (system) {
        manifest.sistemas = {
          ...Object(manifest.sistemas),
          [sha256(system)]: system.replace(KEY_SHAPE, REDACTED),
        };
      }
    }
  });

  return (outcomes) =>
    updateManifest(round, ({ execucoes }) => {
      const entry = execucoes.find(({ id }) => id === execution.id);
      entry?.modelos.forEach((model, index) => {
        const sheet = sheets[index]!;
        const { failure, costUsd } = outcomes.find((one) => one.model === model.id) ?? {};
        // Billed calls whose questions stay open. With a private set, this would hold its cost too.
        const wasted = options.privateSet ? 0 : addCosts(costUsd ?? 0, -(sheet.costUsd ?? 0)) ?? 0;
        model.resultado = {
          ...resultOf(sheet, answeredBefore[index] ?? 0),
          ...(failure && wasted > 0 && { custo_sem_resposta_usd: wasted }),
          ...(failure && { parada: failure.kind }),
        };
      });
    });
}

function resultOf(sheet: AnswerSheet, answeredBefore: number): JsonObject {
  const { answers, target } = sheet;
  const result = {
    registros: answers.length,
    chamadas_novas: answers.length - answeredBefore,
    faltam: sheet.openQuestions.length,
    custo_usd: sheet.costUsd,
    incompletas: answers.filter(({ finish_reason }) => finish_reason !== "fim").length,
  };
  // Only a target that reports its settings can say whether a temperature was among them.
  if (answers.every(({ parametros = {} }) => Object.keys(parametros).length === 0)) return result;
  const wasSent = answers.some(({ parametros }) => parametros?.temperature !== undefined);
  const ifSent = target.definition?.temperatura === "ignorada" ? "ignorada" : "enviada";
  return { ...result, temperatura: wasSent ? ifSent : "omitida" };
}
