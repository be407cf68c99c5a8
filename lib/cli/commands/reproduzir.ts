import { join } from "node:path";
import { z } from "zod";
import { writeReproduction } from "../../pipeline/report.ts";
import { loadOfficialRound, type Reproduction, reproductionOf } from "../../published/official.ts";
import { OFFICIAL_ROUNDS } from "../../published/rounds.ts";
import { defineCommand } from "../command.ts";
import { assertOutsideSealedRounds, DEFAULT_OUTPUT, languageFlag } from "../destination.ts";
import { print, progress } from "../output.ts";
import { formatLegend, formatReproduction } from "../reproduction_text.ts";

export default defineCommand({
  name: "reproduzir",
  summary: "Scores the official rounds from their raw answers: leaderboards, figures and report",
  example: "--saida saida --idioma en",
  flags: {
    saida: {
      value: "DIR",
      help: "Where the figures and the report go (default: saida)",
      schema: z.string().min(1, "cannot be empty").default(DEFAULT_OUTPUT),
    },
    idioma: languageFlag,
  },
  async run({ saida, idioma }) {
    for (const name of OFFICIAL_ROUNDS) assertOutsideSealedRounds(join(saida, name, "placar.json"));
    const options = { language: idioma, onProgress: progress };
    const reproductions: Reproduction[] = [];
    for (const name of OFFICIAL_ROUNDS) {
      progress(`Reproducing ${name}`);
      const reproduction = reproductionOf(await loadOfficialRound(name, options));
      print(`${formatReproduction(reproduction)}\n`);
      await writeReproduction(reproduction, saida, options);
      reproductions.push(reproduction);
    }
    print(formatLegend(reproductions));
    print(`\nFigures are under ${saida}. Open ${join(saida, "relatorio.html")}`);
    if (reproductions.every(({ round }) => round.raw)) return;
    print("The raw answers were not rechecked: they could not be obtained. See `dados`.");
  },
});
