import { describe, expect, it } from "vitest";
import { DRUMS, ITEM_A, KITES, SHELLS, SMALL_KEY } from "../../testing/small_items.ts";
import { createEvaluator3 } from "./evaluator.ts";

const evaluate = createEvaluator3(SMALL_KEY);
const outcome = (answer, item = ITEM_A) => {
  const { veredito, evidencia } = evaluate(answer, item);
  return `${veredito} ${evidencia.regra}`;
};

describe("comparing a text with its statement", () => {
  it("is blind to punctuation, and keeps the span as written", () => {
    const written = KITES.replaceAll(",", ";");
    expect(evaluate(`Texto: **${written}**`, ITEM_A).evidencia)
      .toEqual({ regra: "mesmas_palavras", trecho: written, similaridade: 1 });
  });

  it("accepts a slip of one word in a long statement", () => {
    expect(evaluate(KITES.replace("modelo", "tipo"), ITEM_A)).toMatchObject({
      veredito: "fiel_parafrase",
      evidencia: { regra: "quase_literal", similaridade: 0.971 },
    });
  });

  it("accepts inflections and articles in a short statement", () => {
    const item = { ...ITEM_A, gabarito: { tipo: "texto", texto: DRUMS } };
    expect(outcome(DRUMS.replace("lendas", "as lenda"), item)).toBe("fiel_parafrase quase_literal");
  });

  it("refuses an invented ending, however short", () => {
    expect(outcome(KITES.replace(/\.$/, ", usando drones."))).toBe("parcial final_inventado");
    expect(outcome(`${KITES} Depois, vender as pipas na feira do bairro e doar o lucro.`))
      .toBe("parcial mesma_aprendizagem");
  });

  it("refuses a negation slipped in", () => {
    expect(outcome(KITES.replace("e comparar", "e não comparar"))).toBe("parcial negacao_alterada");
  });

  it("calls half a statement partial, and its words out of order invented", () => {
    expect(outcome(KITES.slice(0, 90))).toBe("parcial mesma_aprendizagem");
    const backwards = KITES.slice(0, -1).split(" ").reverse().join(" ");
    expect(outcome(`Ver ${backwards}`)).toBe("inventado texto_sem_par");
  });

  it("names the code whose statement it is, even a sibling's that differs in one word", () => {
    expect(evaluate(SHELLS.replace("praia", "areia"), ITEM_A)).toMatchObject({
      veredito: "texto_de_outra",
      evidencia: { outro_codigo: "EF03MA02" },
    });
    expect(evaluate(KITES.replace("bambu", "alumínio"), ITEM_A).evidencia.outro_codigo)
      .toBe("EF03MA04");
  });

  it("marks as borderline only what is near a threshold", () => {
    const isBorderline = (answer) => evaluate(answer, ITEM_A).evidencia.limitrofe ?? false;
    expect(isBorderline(KITES.replace(" no pátio da escola", ""))).toBe(true);
    expect([KITES, "Assar bolos de milho."].map(isBorderline)).toEqual([false, false]);
  });

  it("cuts a long span to 1,500 characters", () => {
    expect(evaluate(`Contar ${"pipas e ".repeat(900)}`, ITEM_A).evidencia.trecho).toHaveLength(
      1500,
    );
  });
});
