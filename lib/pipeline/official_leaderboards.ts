import { buildLeaderboard, type Leaderboard } from "../aggregate/leaderboard.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import type { OfficialRound } from "./official_rounds.ts";
import { assertMatchesPublished } from "./published_match.ts";

/** An official round's leaderboard under each evaluator. */
export interface Reproduction {
  round: OfficialRound;
  leaderboards: Record<EvaluatorVersion, Leaderboard>;
  /** How many of bncc.dev's figures were compared with evaluator 2's. */
  figuresMatched: number;
}

/** @throws {CheckError} If evaluator 2 does not give the published leaderboard. */
export function reproductionOf(round: OfficialRound): Reproduction {
  const leaderboards = {
    2: buildLeaderboard(round.results[2]),
    3: buildLeaderboard(round.results[3]),
  };
  const figuresMatched = assertMatchesPublished(leaderboards[2], round.published);
  return { round, leaderboards, figuresMatched };
}
