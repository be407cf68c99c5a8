import { join } from "node:path";
import { buildLeaderboard, type Leaderboard } from "../aggregate/leaderboard.ts";
import { writeAtomically } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { EVALUATOR_VERSIONS, type EvaluatorVersion } from "../records/verdict.ts";
import { roundFigures } from "../report/figures/round_figures.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { LATEST_OFFICIAL_ROUND, type OfficialRoundName } from "../sources/pins.ts";
import { loadOfficialRound } from "./official_check.ts";
import type { OfficialRound } from "./official_rounds.ts";
import { assertMatchesPublished } from "./published_match.ts";
import { officialReport, type ReportOptions } from "./report.ts";

/** An official round's leaderboard under each evaluator. */
export interface Reproduction {
  round: OfficialRound;
  leaderboards: Record<EvaluatorVersion, Leaderboard>;
  /** How many of bncc.dev's figures were compared with evaluator 2's. */
  figuresMatched: number;
}

/** @throws {CheckError} If a published or committed figure does not follow from the raw answers. */
export async function reproduceRound(
  name: OfficialRoundName,
  options: SourceOptions = {},
): Promise<Reproduction> {
  const round = await loadOfficialRound(name, options);
  const leaderboards = {
    2: buildLeaderboard(round.results[2]),
    3: buildLeaderboard(round.results[3]),
  };
  const figuresMatched = assertMatchesPublished(leaderboards[2], round.published);
  return { round, leaderboards, figuresMatched };
}

/** Writes each evaluator's leaderboard and figures and, for the latest round, the report. */
export async function writeReproduction(
  { round, leaderboards }: Reproduction,
  folder: string,
  options: ReportOptions = {},
): Promise<void> {
  for (const evaluator of EVALUATOR_VERSIONS) {
    const place = join(folder, round.name, `avaliador-${evaluator}`);
    writeJson(join(place, "placar.json"), leaderboards[evaluator]);
    for (const { name, svg } of await roundFigures(leaderboards[evaluator], options)) {
      writeAtomically(join(place, `${name}.svg`), svg);
    }
  }
  if (round.name !== LATEST_OFFICIAL_ROUND) return;
  writeAtomically(join(folder, "relatorio.html"), await officialReport(round, options));
}
