import { join } from "node:path";
import { writeAtomically } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { EVALUATOR_VERSIONS } from "../records/verdict.ts";
import { roundFigures } from "../report/figures/round_figures.ts";
import { LATEST_OFFICIAL_ROUND } from "../sources/pins.ts";
import type { Reproduction } from "./official_leaderboards.ts";
import { type ReportOptions, reproductionReport } from "./report.ts";

/** Writes each evaluator's leaderboard and figures and, for the latest round, the report. */
export async function writeReproduction(
  reproduction: Reproduction,
  folder: string,
  options: ReportOptions = {},
): Promise<void> {
  const { round, leaderboards } = reproduction;
  for (const evaluator of EVALUATOR_VERSIONS) {
    const place = join(folder, round.name, `avaliador-${evaluator}`);
    writeJson(join(place, "placar.json"), leaderboards[evaluator]);
    for (const { name, svg } of await roundFigures(leaderboards[evaluator], options)) {
      writeAtomically(join(place, `${name}.svg`), svg);
    }
  }
  if (round.name !== LATEST_OFFICIAL_ROUND) return;
  writeAtomically(join(folder, "relatorio.html"), await reproductionReport(reproduction, options));
}
