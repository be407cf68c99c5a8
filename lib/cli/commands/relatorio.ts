import { join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../../base/files.ts";
import { loadRound } from "../../rounds/round.ts";
import { roundReport } from "../../pages/round_report.ts";
import { NameSchema } from "../../records/vocabulary.ts";
import { isEarlierPage } from "../../pages/document.ts";
import { defineCommand } from "../command.ts";
import { assertReplaceable, DEFAULT_OUTPUT } from "../destination.ts";
import { languageFlag, overwriteFlag } from "../flags.ts";
import { evaluatorFlag, resultsFlag, roundFlag, scoredBankFlag } from "../round_flags.ts";
import { print, progress } from "../output.ts";

export default defineCommand({
  name: "relatorio",
  summary: "Writes a round's report: one HTML file that works offline",
  example: "--rodada oficial-seca-2026-08 --idioma en",
  flags: {
    rodada: roundFlag,
    resultados: resultsFlag,
    itens: scoredBankFlag,
    avaliador: evaluatorFlag,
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
    const options = { results: resultados, onProgress: progress };
    const round = await loadRound(rodada, { ...options, bank: itens });
    const shown = { ...options, language: idioma, evaluator: avaliador, beside: com };
    writeAtomically(path, await roundReport(round, shown));
    print(path);
  },
});
