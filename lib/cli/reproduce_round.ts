// `reproduzir`'s work on one official round. It takes seconds, so each earlier round gets a thread.
import { once } from "node:events";
import { join } from "node:path";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { BenchmarkError, CheckError, InputError } from "../base/errors.ts";
import { writeAtomically } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { roundFigures } from "../figures/round_figures.ts";
import type { Language } from "../language/translate.ts";
import { shippedFolder } from "../published/round_list.ts";
import { EVALUATOR_VERSIONS } from "../records/verdict.ts";
import { loadRound, type Round } from "../rounds/round.ts";
import { reproduce } from "../rounds/verify.ts";
import { wrap } from "../tables/terminal.ts";
import { basisOf } from "./leaderboard_table.ts";
import { progress } from "./output.ts";

/** Where the tables go, and in which language. */
interface Output {
  folder: string;
  language?: Language;
}

export function loadShippedRound(name: string): Promise<Round> {
  // Why a download failed would not fit the screen, and `dados` tells it.
  const onProgress = (text: string): void => progress(wrap(text.split(". ")[0]!));
  return loadRound({ name, folder: shippedFolder(name) }, { onProgress });
}

/** Holds a round to its published figures, says how they match, and writes each evaluator's own. */
export async function reproduceRound(round: Round, { folder, language }: Output): Promise<string> {
  const matches = await reproduce(round);
  for (const evaluator of EVALUATOR_VERSIONS) {
    const place = join(folder, round.name, `avaliador-${evaluator}`);
    const leaderboard = round.leaderboard(evaluator);
    writeJson(join(place, "placar.json"), leaderboard);
    for (const { name, svg } of await roundFigures(leaderboard, { language })) {
      writeAtomically(join(place, `${name}.svg`), svg);
    }
  }
  return matches;
}

/** {@linkcode reproduceRound} on another core. Gives one line about the round. */
export async function reproduceInThread(
  name: string,
  output: Output,
): Promise<{ line: string; hasAnswers: boolean }> {
  const thread = new Worker(new URL(import.meta.url), { workerData: { name, output } });
  const [{ fault, ...result }] = await once(thread, "message");
  if (fault) throw new (fault.isInput ? InputError : CheckError)(fault.message);
  return result;
}

if (parentPort) {
  try {
    const round = await loadShippedRound(workerData.name);
    const matches = await reproduceRound(round, workerData.output);
    parentPort.postMessage({ line: `${basisOf(round)}. ${matches}`, hasAnswers: round.hasAnswers });
  } catch (error) {
    // An error loses its class on its way out of a thread.
    if (!(error instanceof BenchmarkError)) throw error;
    const fault = { message: error.message, isInput: error instanceof InputError };
    parentPort.postMessage({ fault });
  }
}
