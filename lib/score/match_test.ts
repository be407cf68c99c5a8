import { describe, expect, it } from "vitest";
import { createAnswerKey } from "../curriculum/answer_key.ts";
import { DRUMS, ITEM_A, ITEM_C, KITES, SHELLS, SMALL_KEY } from "../testing/small_items.ts";
import { createEvaluator } from "../tasks/evaluator.ts";

const evaluate = createEvaluator(SMALL_KEY);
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

  it("accepts one word left out of a long statement", () => {
    expect(evaluate(KITES.replace("cada modelo", "cada"), ITEM_A)).toMatchObject({
      veredito: "fiel_parafrase",
      evidencia: { regra: "quase_literal", similaridade: 0.986 },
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

  it("does not call an altered text faithful, or leave it to a judge", () => {
    const grade = evaluate(KITES.replace("Construir", "Destruir"), ITEM_A);
    expect(grade).toMatchObject({ veredito: "parcial", evidencia: { regra: "verbo_alterado" } });
    expect(grade.evidencia.limitrofe).toBeUndefined();
    expect(evaluate(`EF03MA01: ${KITES.replace("fraco", "forte")}`, ITEM_C).codigos_citados)
      .toMatchObject([{ texto: "parcial", evidencia: { regra: "palavra_trocada" } }]);
  });

  it("credits one synonym in a short statement", () => {
    const texts = ["quantidades", "tabelas"].map((old, at) =>
      SHELLS.replace(old, ["girafas", "quadros"][at])
    );
    expect(texts.map((text) => evaluate(`EF03MA02: ${text}`, ITEM_C).codigos_citados[0].texto))
      .toEqual(["parcial", "ok"]);
  });

  it("states the similarity to the code that it names", () => {
    expect(evaluate(DRUMS, ITEM_A).evidencia).toMatchObject({
      outro_codigo: "EF03MA03",
      similaridade: 1,
    });
  });

  it("credits the text of another edition of the key", () => {
    const texto = `${
      KITES.slice(0, -1)
    }, contando depois aos colegas o que mudou de um dia para o outro.`;
    const edition = createAnswerKey("revista", [{ codigo: "EF03MA01", texto }]);
    const evaluateBoth = createEvaluator({ ...SMALL_KEY, otherEditions: () => [edition] });
    expect([evaluate(texto, ITEM_A), evaluateBoth(texto, ITEM_A), evaluateBoth(KITES, ITEM_A)])
      .toMatchObject([{ veredito: "parcial" }, { veredito: "fiel_exato" }, {
        veredito: "fiel_exato",
      }]);
  });
});
