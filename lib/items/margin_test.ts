import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { readCommittedResults } from "../published/cached_verdicts.ts";
import { notaMargin } from "./margin.ts";

describe("notaMargin", () => {
  const results = readCommittedResults("oficial-seca-2026-08");
  const items = [...new Map(results.outcomes.map((o) => [o.item_id, o])).values()]
    .map((o) => ({ ...o, verificacao_antivexame: { categoria: o.antivexame_categoria } }));

  for (const [step, wordings] of [[1, 3], [1, 1], [3, 1]]) {
    it(`foretells August's intervals on 1 item in ${step}, in ${wordings} of 3 wordings`, () => {
      const some = items.filter((_, index) => index % step === 0);
      const ids = new Set(some.map(({ item_id }) => item_id));
      const outcomes = results.outcomes.filter((o) => ids.has(o.item_id) && o.parafrase < wordings);
      const margins = buildLeaderboard({ ...results, outcomes, plans: [] }, { replicates: 400 })
        .modelos.map(({ nota_ic95: [low, high] }) => (high - low) / 2).sort((a, b) => a - b);
      const { typical, largest } = notaMargin(some, wordings);
      expect(Math.abs(margins[9] / typical - 1)).toBeLessThan(0.2);
      // A rate with no variance widens an interval a little past the normal approximation.
      expect(margins.at(-1)).toBeLessThan(1.05 * largest);
    });
  }
});
