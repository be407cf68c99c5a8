import type { Leaderboard } from "../../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../../aggregate/leaderboard_row.ts";
import type { LanguageOptions } from "../labels.ts";
import { answerKindsFigure } from "./answer_kinds.ts";
import type { Figure } from "./figure.ts";
import { notaFigure, paraphrasesFigure } from "./nota.ts";
import { costFigure, scatterFigure } from "./scatters.ts";
import { modulesFigure, slicesFigure } from "./slices.ts";

/**
 * Every figure that a leaderboard has the data for, in reading order.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { buildLeaderboard, readCommittedResults, roundFigures } from "bncc-benchmark";
 *
 * const leaderboard = buildLeaderboard(readCommittedResults("oficial-seca-2026-08", "3"));
 * const figures = await roundFigures(leaderboard, { language: "en" });
 * expect(figures.map(({ name }) => name)).toContain("dispersao");
 * ```
 */
export function roundFigures(
  leaderboard: Leaderboard,
  options?: LanguageOptions,
): Promise<Figure[]> {
  const count = (test: (row: LeaderboardRow) => unknown): number =>
    leaderboard.modelos.filter(test).length;
  const isKnown = ({ taxa }: { taxa: number | null }): boolean => taxa !== null;
  const drawers = [
    count((row) => row.nota !== null) > 0 && notaFigure,
    count((row) => row.a_fiel !== null && row.invencao_pura !== null) > 0 && scatterFigure,
    count((row) => row.a_fiel !== null) > 0 && answerKindsFigure,
    Object.values(leaderboard.recortes).flat().some(isKnown) && slicesFigure,
    count((row) => row.recortes.por_modulo.filter(isKnown).length > 1) > 0 && modulesFigure,
    count((row) => (row.nota_por_parafrase?.length ?? 0) > 1) > 0 && paraphrasesFigure,
    count((row) => row.nota !== null && row.custo_usd) > 1 && costFigure,
  ];
  return Promise.all(drawers.flatMap((draw) => draw ? draw(leaderboard, options) : []));
}
