// How a command that adds answers ends: with the round's result, and what to run next.
import { attempt } from "../base/errors.ts";
import { placeRound } from "../rounds/beside.ts";
import { updateVerdicts, writeAggregates } from "../rounds/evaluate.ts";
import { assertNothingUnderWay, hasRawAnswers, type RoundFolder } from "../rounds/folder.ts";
import { loadRound } from "../rounds/round.ts";
import { formatLeaderboard } from "./leaderboard_table.ts";
import { print, progress } from "./output.ts";
import { commandLine } from "./round_flags.ts";

/** Scores a round, stores that, and prints it. While answers are still arriving, it only says so. */
export async function printResult(place: RoundFolder, results: string): Promise<void> {
  if (!hasRawAnswers(place)) return;
  const next = (name: string): string =>
    commandLine(name, { rodada: place.name, resultados: results });
  const options = { results, onProgress: progress };
  if ((await attempt(() => assertNothingUnderWay(place))).status !== "passed") {
    progress(`Answers are still on their way. For the result so far: ${next("agregar")}`);
    return;
  }
  // Verdicts that cannot be replaced stay, and the figures do not depend on them.
  const { status, detail } = await attempt(() => updateVerdicts(place, options));
  const round = await loadRound(place, options);
  const { leaderboard, notes } = await placeRound(round, options);
  if (status !== "passed") progress(`warning: this result was not stored. ${detail}`);
  else writeAggregates(round, round.results(), round.leaderboard());
  print(`\n${formatLeaderboard(leaderboard)}\n`);
  notes.forEach((note) => progress(note));
  for (const { id, rotas } of round.results().usage ?? []) {
    const routes = Object.entries(rotas).map(([route, answers]) => `${route} (${answers})`);
    if (routes.length < 2) continue;
    progress(`warning: ${id}'s answers name several versions or hosts: ${routes.join(", ")}`);
  }
  progress(`Next: ${next("relatorio")}, for each answer and what to fix`);
  progress(`      ${next("agregar")} --completo, for every rate`);
}
