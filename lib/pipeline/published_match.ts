import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { describeDifference, firstDifference } from "../base/difference.ts";
import { CheckError } from "../base/errors.ts";
import type { PublishedFigures } from "../records/published.ts";

/**
 * Holds an evaluator 2 leaderboard to the one that bncc.dev published: every model's rank, Nota,
 * rates and cost, and the slices by stage and module.
 *
 * @returns How many figures were compared.
 * @throws {CheckError} At the first that differs.
 */
export function assertMatchesPublished(ours: Leaderboard, published: PublishedFigures): number {
  const { total_respostas, abstencoes_a } = published.meta;
  const theirs = {
    meta: { total_respostas, abstencoes_a },
    // Our costs are kept to a millionth of a dollar.
    modelos: published.modelos.map((model) => ({
      ...model,
      custo_usd: Math.round(model.custo_usd * 1e6) / 1e6,
    })),
    recortes: published.recortes,
  };
  const difference = firstDifference(theirs, ours, "stored");
  if (!difference) return countNumbers(theirs);
  throw new CheckError(`${ours.meta.rodada}: the published ${describeDifference(difference)}`);
}

function countNumbers(value: unknown): number {
  if (typeof value !== "object" || value === null) return Number(typeof value === "number");
  return Object.values(value).reduce((count: number, inner) => count + countNumbers(inner), 0);
}
