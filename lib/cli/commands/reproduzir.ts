import { join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../../base/files.ts";
import { writeJson } from "../../base/json.ts";
import { roundFigures } from "../../figures/round_figures.ts";
import type { LanguageOptions } from "../../language/translate.ts";
import { roundReport } from "../../pages/round_report.ts";
import { readQuotedFigures } from "../../published/quoted.ts";
import { listedRounds, shippedFolder } from "../../published/round_list.ts";
import {
  findPublishedRound,
  isOfficialRound,
  LATEST_OFFICIAL_ROUND,
  OFFICIAL_ROUNDS,
  PUBLISHED_STUDY,
  QUOTED_ROUNDS,
} from "../../published/rounds.ts";
import { EVALUATOR_VERSIONS } from "../../records/verdict.ts";
import { loadRound, type Round } from "../../rounds/round.ts";
import { reproduce, verifyRound } from "../../rounds/verify.ts";
import { defineCommand } from "../command.ts";
import { assertOutsideSealedRounds, DEFAULT_OUTPUT } from "../destination.ts";
import { languageFlag } from "../flags.ts";
import { basisOf, formatNewest, formatReproduction } from "../leaderboard_table.ts";
import { print, progress } from "../output.ts";
import { wrap } from "../../tables/terminal.ts";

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
    // Why a download failed would not fit the screen, and `dados` tells it.
    const onProgress = (text: string): void => progress(wrap(text.split(". ")[0]!));
    const options = { language: idioma, onProgress };
    const report = join(saida, "relatorio.html");
    const others: string[] = [];
    let allRechecked = true;
    const newest = QUOTED_ROUNDS.at(-1)!;
    print(`${formatNewest(readQuotedFigures(newest))}\n`);
    for (const name of listedRounds()) {
      if (!isOfficialRound(name)) {
        others.push(`${name}: ${await otherRoundText(name)}`);
        continue;
      }
      const round = await loadRound({ name, folder: shippedFolder(name) }, options);
      const matches = await reproduce(round, options);
      await writeTables(round, saida, options);
      allRechecked &&= round.hasAnswers;
      if (name === LATEST_OFFICIAL_ROUND) {
        print(formatReproduction(round, matches));
        writeAtomically(report, await roundReport(round, options));
      } else others.push(`${name}: ${basisOf(round)}. ${matches}`);
    }
    print(`\n${others.map(wrap).join("\n")}\n`);
    if (!allRechecked) print("The raw answers could not be obtained. See: dados");
    print(`The report: ${report}`);
  },
});

/** Each evaluator's leaderboard, and its figures. */
async function writeTables(round: Round, folder: string, options: LanguageOptions): Promise<void> {
  for (const evaluator of EVALUATOR_VERSIONS) {
    const place = join(folder, round.name, `avaliador-${evaluator}`);
    const leaderboard = round.leaderboard(evaluator);
    writeJson(join(place, "placar.json"), leaderboard);
    for (const { name, svg } of await roundFigures(leaderboard, options)) {
      writeAtomically(join(place, `${name}.svg`), svg);
    }
  }
}

/** A quoted round is checked if `dados --completo` has obtained it. Nothing about it fails the command. */
async function otherRoundText(name: string): Promise<string> {
  if (!findPublishedRound(name)) return "sealed by this project. To check it: verificar";
  if (name === PUBLISHED_STUDY) return "bncc.dev's study of sources, quoted. See: estudo";
  const { status, detail } = await verifyRound({ name, folder: shippedFolder(name) });
  const state = status === "unchecked" ? "quoted, not recomputed" : `${status} (${detail})`;
  return `${state}. See: agregar --rodada ${name}`;
}
