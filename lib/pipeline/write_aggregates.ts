import { countOutcomes } from "../aggregate/counts.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { RoundResults } from "../aggregate/results.ts";
import { writeJson } from "../base/json.ts";
import type { Aggregates } from "../records/aggregates.ts";
import { assertUnsealed, type Round, roundFile } from "../rounds/round.ts";

/** Writes `agregados.json`: the published counts, and the leaderboard built from the same results. */
export function writeAggregates(
  round: Round,
  results: RoundResults,
  leaderboard: Leaderboard,
): void {
  assertUnsealed(round);
  const aggregates: Aggregates = {
    rodada: round.name,
    gerado_em: new Date().toISOString(),
    dataset_versao: results.keyVersion,
    itens_versao: results.bankVersion,
    por_modelo: countOutcomes(results.outcomes),
    placar: { ...leaderboard },
  };
  writeJson(roundFile(round, "aggregates"), aggregates);
}
