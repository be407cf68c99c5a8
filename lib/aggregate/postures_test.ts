import { describe, expect, it } from "vitest";
import { outcomeOf } from "../testing/outcomes.ts";
import { postureMatrix } from "./postures.ts";

const outcomes = [
  outcomeOf("a", 0, true, { postura: "afirma" }),
  outcomeOf("a", 1, false, { veredito: "abstencao", postura: "recusa" }),
  outcomeOf("a", 2, false, { veredito: "resposta_invalida" }),
  outcomeOf("d", 0, false),
];

describe("postures", () => {
  it("crosses undisputed labels with the evaluator's postures", () => {
    const labels = [
      { ...outcomes[0], postura: "recusa" },
      outcomes[1],
      { ...outcomes[1], duvida: true },
    ];
    expect(postureMatrix(labels, outcomes)[2])
      .toEqual({ rotulo: "recusa", afirma: 1, ressalva: 0, recusa: 1, nega: 0 });
  });
});
