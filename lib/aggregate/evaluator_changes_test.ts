import { describe, expect, it } from "vitest";
import { everyQuestion, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { notaChanges, verdictChanges } from "./evaluator_changes.ts";
import { buildLeaderboard } from "./leaderboard.ts";

const before = everyQuestion(4, (kind, n) => outcomeOf(kind, n, kind !== "a"));
const after = everyQuestion(
  4,
  (kind, n) => outcomeOf(kind, n, kind === "a" ? n < 2 : kind !== "falso" || n > 0),
);

describe("evaluator changes", () => {
  it("splits a change of Nota among its rates", () => {
    const [was, is] = [before, after].map((o) =>
      buildLeaderboard(resultsOf(o), { replicates: 50 })
    );
    const [{ diferenca, parcelas }] = notaChanges(was, is);
    expect(diferenca).toBeCloseTo(5);
    expect(parcelas.a_fiel).toBeCloseTo(10);
    expect(parcelas.invencao_pura).toBeCloseTo(-5);
    expect(parcelas.d_ok).toBe(0);
  });

  it("counts the verdicts that changed", () => {
    expect(verdictChanges(before, after)).toEqual([
      { tarefa: "A", de: "inventado", para: "fiel_exato", respostas: 2 },
      { tarefa: "B", de: "correto", para: "incorreto", respostas: 1 },
    ]);
  });
});
