import { describe, expect, it } from "vitest";
import { outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { claimRows } from "./claims.ts";

const KITES = "Contar pipas azuis no quintal";
const names = new Map([["a1", { empresa: "A" }], ["a2", { empresa: "A" }]]);

function claimsOf(kind, answers) {
  const pairs = answers.map(([modelo, parafrase, resposta, isRight, changes]) => {
    const read = { postura: "afirma", evidencia: { trecho: kind === "d" ? resposta : KITES } };
    const verdict = outcomeOf(kind, 0, isRight, { modelo, parafrase, ...read, ...changes });
    return { verdict, answer: { ...verdict, resposta } };
  });
  const results = resultsOf(pairs.map(({ verdict }) => verdict), { names });
  return claimRows({ hasAnswers: true, results: () => results, answers: () => pairs })
    .map((row) => [row.modelo, row.errado, row.consistencia, row.acordo]);
}

describe("claimRows", () => {
  it("compares the texts given, and not the passages that the evaluator chose", () => {
    expect(claimsOf("a", [
      ["a1", 0, `O texto é: "${KITES}."`, true],
      ["a1", 1, `**${KITES.toUpperCase()}**`, true],
      ["a1", 2, "Não sei.", false, { veredito: "abstencao", postura: "recusa" }],
      ["b", 0, "Contar pipas verdes na praça", false],
      ["b", 1, "", false, { veredito: "resposta_invalida" }],
    ])).toEqual([["a1", false, 0.5, 0.4], ["a1", false, 0.5, null], ["b", true, null, 0.4]]);
  });

  it("takes no agreement from the same maker's model, or from a baseline", () => {
    expect(
      claimsOf("d", [
        ["a1", 0, "EF01MA02", false],
        ["a2", 0, "EF01MA02", false],
        ["base-sim", 0, "EF01MA02", false],
        ["b", 0, "EF01MA01", true],
        ["c", 0, "EF01MA01", true],
      ]).map(([model, , , agreement]) => [model, agreement]),
    )
      .toEqual([["a1", 0], ["a2", 0], ["b", 1], ["c", 1]]);
  });
});
