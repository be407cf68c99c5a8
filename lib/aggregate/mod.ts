export { compareModels, type CompareOptions, compareRounds, type Comparison } from "./compare.ts";
export { countOutcomes } from "./counts.ts";
export { buildLeaderboard, type Leaderboard } from "./leaderboard.ts";
export type { LeaderboardRow } from "./leaderboard_row.ts";
export { NOTA_RATES, type NotaRate, type RateName } from "./measures.ts";
export type { RoundResults } from "./results.ts";
export { placeBeside } from "./side_by_side.ts";
export type { Slice, Slices } from "./slices.ts";
