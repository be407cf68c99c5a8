import { join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../../base/files.ts";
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
import { verifyRound } from "../../rounds/verify.ts";
import { wrap } from "../../tables/terminal.ts";
import { defineCommand } from "../command.ts";
import { assertOutsideSealedRounds, DEFAULT_OUTPUT } from "../destination.ts";
import { languageFlag } from "../flags.ts";
import { formatNewest, formatReproduction } from "../leaderboard_table.ts";
import { print } from "../output.ts";
import { loadShippedRound, reproduceInThread, reproduceRound } from "../reproduce_round.ts";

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
    const output = { folder: saida, language: idioma };
    const report = join(saida, "relatorio.html");
    print(`${formatNewest(readQuotedFigures(QUOTED_ROUNDS.at(-1)!))}\n`);
    // Loaded first, so that no two threads download the key and the bank.
    const latest = await loadShippedRound(LATEST_OFFICIAL_ROUND);
    let allRechecked = latest.hasAnswers;

    async function lineOn(name: string): Promise<string> {
      if (!isOfficialRound(name)) return `${name}: ${await otherRoundText(name)}`;
      const { line, hasAnswers } = await reproduceInThread(name, output);
      allRechecked &&= hasAnswers;
      return `${name}: ${line}`;
    }
    async function showLatest(): Promise<void> {
      print(formatReproduction(latest, await reproduceRound(latest, output)));
      writeAtomically(report, await roundReport(latest, output));
    }
    const others = listedRounds().filter((name) => name !== latest.name);
    const [lines] = await Promise.all([Promise.all(others.map(lineOn)), showLatest()]);
    print(`\n${lines.map(wrap).join("\n")}\n`);
    if (!allRechecked) print("The raw answers could not be obtained. See: dados");
    print(`The report: ${report}`);
  },
});

/** A quoted round is checked if `dados --completo` has obtained it. Nothing about it fails the command. */
async function otherRoundText(name: string): Promise<string> {
  if (!findPublishedRound(name)) return "sealed by this project. To check it: verificar";
  if (name === PUBLISHED_STUDY) return "bncc.dev's study of sources, quoted. See: estudo";
  const { status, detail } = await verifyRound({ name, folder: shippedFolder(name) });
  const state = status === "unchecked" ? "quoted, not recomputed" : `${status} (${detail})`;
  return `${state}. See: agregar --rodada ${name}`;
}
