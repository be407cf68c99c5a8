import { join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../../base/files.ts";
import { originOf } from "../../rounds/round.ts";
import { roundReport } from "../../report/round_report.ts";
import { OUR_EVALUATOR } from "../../records/verdict.ts";
import { NameSchema } from "../../records/vocabulary.ts";
import { isEarlierPage } from "../../report/html/document.ts";
import { openRound } from "../../rounds/folder.ts";
import { defineCommand } from "../command.ts";
import { assertReplaceable, DEFAULT_OUTPUT, languageFlag, overwriteFlag } from "../destination.ts";
import { evaluatorFlag, resultsFlag, roundFlag, scoredBankFlag } from "../flags.ts";
import { print, progress } from "../output.ts";

export default defineCommand({
  name: "relatorio",
  summary: "Writes a round's report: one HTML file that works offline",
  example: "--rodada oficial-seca-2026-08 --idioma en",
  flags: {
    rodada: roundFlag,
    resultados: resultsFlag,
    itens: scoredBankFlag,
    avaliador: {
      ...evaluatorFlag,
      help: `The evaluator (default: the round's own; ${OUR_EVALUATOR} for July and August)`,
    },
    com: {
      value: "NAME",
      help: "Show another round's models too, on the same questions",
      schema: NameSchema.optional(),
    },
    saida: {
      value: "FILE|DIR",
      help: `A file ending in .html, or a folder (default: ${DEFAULT_OUTPUT})`,
      schema: z.string().min(1, "cannot be empty").default(DEFAULT_OUTPUT),
    },
    idioma: languageFlag,
    sobrescrever: overwriteFlag,
  },
  async run({ rodada, resultados, itens, com, avaliador, saida, idioma, sobrescrever }) {
    const path = /\.html?$/i.test(saida) ? saida : join(saida, `relatorio-${rodada}.html`);
    assertReplaceable(path, sobrescrever, isEarlierPage);
    const round = openRound(rodada, resultados);
    const html = await roundReport(round, {
      language: idioma,
      bank: itens,
      evaluator: avaliador ?? (originOf(round) === "official" ? OUR_EVALUATOR : undefined),
      beside: com,
      results: resultados,
      onProgress: progress,
    });
    writeAtomically(path, html);
    print(path);
  },
});
