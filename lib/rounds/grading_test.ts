import { describe, expect, it } from "vitest";
import { ITEM_A, ITEM_C, KITES, SHELLS, SMALL_KEY as key } from "../testing/small_items.ts";
import { createScorer } from "./grading.ts";

const IDENTITY = { modelo: "m", modo: "seco", parafrase: 0 };
const verdictOf = (item, resposta, options) =>
  createScorer(key, options)({ ...IDENTITY, item_id: item.id, resposta }, item);

describe("scoring", () => {
  it("refuses an evaluator that it does not know, and names those that it does", () => {
    const under = (evaluator) => () => verdictOf(ITEM_A, KITES, { evaluator });
    expect(under("99")).toThrow(/no evaluator is "99".*"4".*"2"/);
    expect(under(4)).toThrow("no evaluator is 4.");
    expect(under("3")).toThrow(/evaluator 3 is gone.*"4".*"2"/);
  });
});

describe("locating a verdict's evidence", () => {
  it("gives the span as written, and only on request", () => {
    const written = KITES.replace("papel", "**papel**");
    const answer = `Diz: ${written}`;
    const { inicio, fim } = verdictOf(ITEM_A, answer, { offsets: true }).evidencia;
    expect(answer.slice(inicio, fim)).toBe(written);
    expect(verdictOf(ITEM_A, answer).evidencia).not.toHaveProperty("inicio");
  });

  it("keeps a judge's ruling", () => {
    const trail = [{ ...IDENTITY, item_id: ITEM_A.id, veredito: "parcial", juiz_modelo: "j" }];
    expect(
      verdictOf(ITEM_A, KITES.replace("pipas", "barcos"), { evaluator: "2", trail, offsets: true }),
    )
      .toMatchObject({ veredito: "parcial", juiz: { modelo: "j" } });
  });

  it("gives each code of a list its own copy of a repeated text, under either evaluator", () => {
    const answer = `EF03MA01 ${SHELLS}\nEF03MA02 ${SHELLS}`;
    for (const evaluator of ["2", "4"]) {
      const { codigos_citados } = verdictOf(ITEM_C, answer, { evaluator, offsets: true });
      expect(codigos_citados.map((cited) => (cited.evidencia ?? cited).inicio))
        .toEqual([answer.indexOf(SHELLS), answer.lastIndexOf(SHELLS)]);
    }
  });
});
