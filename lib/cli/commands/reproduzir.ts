import { join } from "node:path";
import { z } from "zod";
import { buildLeaderboard } from "../../aggregate/leaderboard.ts";
import { writeReproduction } from "../../report/round_report.ts";
import { verifyRound } from "../../rounds/verify.ts";
import { noticesOf } from "../../published/notices.ts";
import { loadOfficialRound, type Reproduction, reproductionOf } from "../../published/official.ts";
import { LATER_ROUNDS, type LaterRoundName, OFFICIAL_ROUNDS } from "../../published/rounds.ts";
import { committedRound } from "../../rounds/round_list.ts";
import { defineCommand } from "../command.ts";
import { assertOutsideSealedRounds, DEFAULT_OUTPUT, languageFlag } from "../destination.ts";
import { formatLeaderboard } from "../leaderboard_table.ts";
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
    for (const name of LATER_ROUNDS) print(`\n${await laterRoundText(name)}`);
    const notices = [...OFFICIAL_ROUNDS, ...LATER_ROUNDS].flatMap(noticesOf)
      .filter(({ tipo }) => tipo !== "ressalva");
    print(`\n${[...new Set(notices.map(({ texto }) => texto.en))].join("\n")}`);
    print(`\nFigures are under ${saida}. Open ${join(saida, "relatorio.html")}`);
    if (reproductions.every(({ round }) => round.raw)) return;
    print("The raw answers were not rechecked: they could not be obtained. See `dados`.");
  },
});

/** A later round is scored if `dados --completo` has obtained it. Nothing about it fails the command. */
async function laterRoundText(name: LaterRoundName): Promise<string> {
  const checked = await verifyRound(committedRound(name), { onProgress: progress });
  if (checked.status !== "passed") {
    return `${name}: not recomputed here (${checked.detail}). ` +
      `For bncc.dev's table: agregar --rodada ${name}`;
  }
  return `${name}: ${checked.detail}\n${formatLeaderboard(buildLeaderboard(checked.results))}`;
}
