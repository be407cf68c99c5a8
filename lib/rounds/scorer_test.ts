import { describe, expect, it } from "vitest";
import { ITEM_A, ITEM_C, KITES, SHELLS, SMALL_KEY as key } from "../testing/small_items.ts";
import { createEvidenceLocator, scoreAnswers } from "./scorer.ts";

const bank = { versao: "exemplo", dataset_versao: key.version, itens: [ITEM_A, ITEM_C] };
const locate = createEvidenceLocator(key);

function verdictOf(item, resposta, evaluator) {
  const answer = { item_id: item.id, modelo: "m", modo: "seco", parafrase: 0, resposta };
  return scoreAnswers([answer], { key, bank, evaluator })[0];
}

describe("scoring", () => {
  it("refuses an evaluator that it does not know, and names those that it does", () => {
    expect(() => verdictOf(ITEM_A, KITES, "99")).toThrow(
      'Unknown evaluator "99". Choose: "2", "3"',
    );
    expect(() => verdictOf(ITEM_A, KITES, 3)).toThrow("Unknown evaluator 3.");
  });
});

describe("locating a stored verdict's evidence", () => {
  const written = KITES.replace("papel", "**papel**");

  it("gives the span as written, keeps a judge's ruling, and leaves the verdict alone", () => {
    const answer = `Diz: ${written}`;
    const stored = { ...verdictOf(ITEM_A, answer), veredito: "parcial" };
    const { veredito, evidencia } = locate(stored, answer, ITEM_A);
    expect([veredito, answer.slice(evidencia.inicio, evidencia.fim)]).toEqual(["parcial", written]);
    expect(stored.evidencia).not.toHaveProperty("inicio");
  });

  it("gives each code of a list its own copy of a repeated text, under either evaluator", () => {
    const answer = `EF03MA01 ${SHELLS}\nEF03MA02 ${SHELLS}`;
    for (const evaluator of ["2", "3"]) {
      const { codigos_citados } = locate(verdictOf(ITEM_C, answer, evaluator), answer, ITEM_C);
      expect(codigos_citados.map((cited) => (cited.evidencia ?? cited).inicio))
        .toEqual([answer.indexOf(SHELLS), answer.lastIndexOf(SHELLS)]);
    }
  });

  it("gives no offsets in an answer other than the one that was scored", () => {
    expect(locate(verdictOf(ITEM_A, KITES), SHELLS, ITEM_A).evidencia.inicio).toBeUndefined();
  });
});
