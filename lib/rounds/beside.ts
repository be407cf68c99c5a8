// A round among other models: the published ones, or those of a round that the user names.
import { buildLeaderboard, type Leaderboard } from "../aggregate/leaderboard.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { placeBeside, triageNote } from "../aggregate/side_by_side.ts";
import { readCommittedResults } from "../published/cached_verdicts.ts";
import { readPublishedFigures } from "../published/figures.ts";
import { findPublishedRound, LATEST_OFFICIAL_ROUND, PUBLISHED_BANK } from "../published/rounds.ts";
import { type EvaluatorVersion, OUR_EVALUATOR } from "../records/verdict.ts";
import { loadRound, type Round } from "./round.ts";
import type { LoadRoundOptions } from "./sources.ts";

/** What {@linkcode placeRound} takes. */
export interface PlaceOptions extends Omit<LoadRoundOptions, "bank"> {
  /**
   * The round whose models are shown too, or `false` for none. Default: the latest official round,
   * if this one is not bncc.dev's, and has a complete model that answered its bank with no source.
   */
  beside?: string | false;
  /** Default: the round's own. */
  evaluator?: EvaluatorVersion;
}

/** A round's models and, if there are any, those that it is shown beside. */
export interface Placement {
  /** Both rounds' outcomes. The other's are cut down to the questions that this one answered. */
  results: RoundResults;
  leaderboard: Leaderboard;
  /** The other round's name. */
  beside?: string;
  /** What a reader must be told of the placement, in English. */
  notes: string[];
}

/**
 * Places a scored round among the published models, or among those of another round.
 *
 * @throws {InputError} If the round named has another bank, or shares no question.
 */
export async function placeRound(
  round: Round,
  options: PlaceOptions = {},
): Promise<Placement> {
  const [results, own] = [round.results(options.evaluator), round.leaderboard(options.evaluator)];
  const other = await roundBeside(results, own, options);
  if (!other) return { results, leaderboard: own, notes: [] };
  const together = placeBeside(results, other);
  const leaderboard = buildLeaderboard(together);
  const note = triageNote(results, other);
  return {
    results: together,
    leaderboard: { ...leaderboard, meta: { ...leaderboard.meta, ao_lado_de: other.round } },
    beside: other.round,
    notes: [
      `Shown beside the models of ${other.round}, on the same questions`,
      ...note ? [note] : [],
    ],
  };
}

async function roundBeside(
  results: RoundResults,
  own: Leaderboard,
  { beside, ...options }: PlaceOptions,
): Promise<RoundResults | undefined> {
  if (beside) {
    const other = await loadRound(beside, { ...options, bank: undefined });
    return other.results(results.evaluator);
  }
  const hasNota = own.modelos.some(({ completo, modo }) => completo && modo === "seco");
  return beside === undefined && hasNota ? publishedPeers(results) : undefined;
}

/** The latest official results, if these are someone else's, of its bank with no source. */
export function publishedPeers(results: RoundResults): RoundResults | undefined {
  const { bankVersion, evaluator, revision, outcomes } = results;
  // The published judge's totals do not hold for a part of the questions.
  if (bankVersion !== PUBLISHED_BANK || evaluator !== OUR_EVALUATOR) return undefined;
  if (findPublishedRound(results.round) || !outcomes.some(({ modo }) => modo === "seco")) {
    return undefined;
  }
  // With every published model in it, a round is a copy or a rerun, and needs no peers.
  const ids = new Set(outcomes.map(({ modelo }) => modelo));
  const { modelos } = readPublishedFigures(LATEST_OFFICIAL_ROUND);
  if (modelos.every(({ id }) => ids.has(id))) return undefined;
  const peers = readCommittedResults(LATEST_OFFICIAL_ROUND);
  return peers.revision === revision ? peers : undefined;
}
