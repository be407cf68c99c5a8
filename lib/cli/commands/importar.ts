import { z } from "zod";
import { counted } from "../../base/text.ts";
import { MODES, NameSchema } from "../../records/vocabulary.ts";
import { importAnswers } from "../../rounds/import.ts";
import { openRound } from "../../rounds/folder.ts";
import { loadAnswerKey } from "../../sources/load_key.ts";
import { defineCommand } from "../command.ts";
import { bankFlag, resultsFlag, roundFlag } from "../round_flags.ts";
import { print, progress } from "../output.ts";
import { printResult } from "../round_result.ts";

export default defineCommand({
  name: "importar",
  summary: "Adds answers collected elsewhere to a round, from CSV, .xlsx or JSONL, and scores it",
  example: "--rodada meu-teste --arquivo respostas.csv --modelo meu-chatbot",
  flags: {
    rodada: roundFlag,
    arquivo: {
      value: "FILE",
      help: "Has item_id (or prompt) and resposta, and may have parafrase and modelo",
      schema: z.string().min(1, "cannot be empty"),
    },
    modelo: {
      value: "ID",
      help: "Whose answers these are (default: each row's modelo)",
      schema: NameSchema.optional(),
    },
    modo: {
      value: MODES.join("|"),
      help: "What the model could consult (default: seco)",
      schema: z.enum(MODES).optional(),
    },
    itens: { ...bankFlag, help: "The bank that was asked (default: the round's, or the file's)" },
    resultados: resultsFlag,
  },
  async run({ rodada, arquivo, modelo, modo, itens, resultados }) {
    const round = openRound(rodada, resultados);
    const sources = { onProgress: progress };
    const options = { ...sources, model: modelo, mode: modo, bank: itens };
    const summary = await importAnswers(round, arquivo, await loadAnswerKey(sources), options);
    for (const { model, mode, added, total } of summary.models) {
      print(
        `${model} (${mode}): ${counted(added, "new answer")}; ${round.folder} has ${total} of ` +
          `bank ${summary.bank}'s ${counted(summary.questions, "question")}`,
      );
    }
    for (const warning of summary.warnings) progress(`warning: ${warning}`);
    if (summary.blank > 0) {
      progress(`Left unanswered (blank, or a failed call): ${counted(summary.blank, "question")}`);
    }
    await printResult(round, resultados);
  },
});
