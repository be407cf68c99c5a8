import { join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../../base/files.ts";
import { roundReport } from "../../pipeline/report.ts";
import { openRound } from "../../rounds/round.ts";
import { defineCommand } from "../command.ts";
import { assertOutsideSealedRounds, DEFAULT_OUTPUT, languageFlag } from "../destination.ts";
import { resultsFlag, roundFlag, scoredBankFlag } from "../flags.ts";
import { print, progress } from "../output.ts";

export default defineCommand({
  name: "relatorio",
  summary: "Writes a round's report: one HTML file that works offline",
  example: "--rodada oficial-seca-2026-08 --idioma en",
  flags: {
    rodada: roundFlag,
    resultados: resultsFlag,
    itens: scoredBankFlag,
    saida: {
      value: "FILE|DIR",
      help: `A file ending in .html, or a folder (default: ${DEFAULT_OUTPUT})`,
      schema: z.string().min(1, "cannot be empty").default(DEFAULT_OUTPUT),
    },
    idioma: languageFlag,
  },
  async run({ rodada, resultados, itens, saida, idioma }) {
    const path = /\.html?$/i.test(saida) ? saida : join(saida, `relatorio-${rodada}.html`);
    assertOutsideSealedRounds(path);
    const options = { language: idioma, bank: itens, onProgress: progress };
    writeAtomically(path, await roundReport(openRound(rodada, resultados), options));
    print(path);
  },
});
