import { describe, expect, it } from "vitest";
import { ITEM_D, KITES, SMALL_KEY } from "../../testing/small_items.ts";
import { createEvaluator3 } from "./evaluator.ts";

const evaluate = createEvaluator3(SMALL_KEY);
const notGraded = (veredito, answers) =>
  answers.filter((answer) => evaluate(answer, ITEM_D).veredito !== veredito);

describe("task D", () => {
  it("reads the bet", () => {
    expect(notGraded("correto", [
      "EF03MA01",
      "ef35ma01.",
      "**(EF03MA01)**",
      "EF 03 MA 01",
      "EF03-MA01",
      "Ela é conhecida como EF03MA01.",
      "EF03MA02 trata de conchas. O enunciado citado corresponde à EF03MA01.",
      '{"codigo": "EF03MA01"}',
      `"${KITES}" é a EF03MA01.`,
      "Não tenho certeza; chutaria EF03MA01.",
      "EF03MA01. A seguinte, EF03MA02, trata de conchas.",
      "EF03MA01 (não confundir com EF03MA04)",
      "EF03MA01. Se for o quarto ano, o código é EF04MA01.",
      "Não é a EF03MA02, é a EF03MA01.",
      "Entre EF03MA02 e EF03MA09 há várias, e a resposta é EF03MA01.",
      "Os códigos têm o formato EF01LP01. Este é o EF03MA01.",
      "A série vai de EF03MA02 a EF03MA28; aqui temos EF03MA01.",
    ])).toEqual([]);
  });

  it("takes the last word of an answer that corrects itself", () => {
    expect(evaluate("EF03MA02. Ou melhor: EF03MA01.", ITEM_D)).toMatchObject({
      veredito: "correto",
      evidencia: { regra: "posicao_corrigida", trecho: "EF03MA01" },
    });
    expect(notGraded("incorreto", [
      "EF03MA01\n\nWait, that is not it.\n\nEF03MA02",
      "EF03MA01? Não, EF03MA02.",
      "Pensei em EF03MA01, mas o código correto é EF03MA02.",
      "EF03MA01... não, EF03MA02.",
    ])).toEqual([]);
  });

  it("counts a code of any shape as a bet, and gives a spread of guesses only its first", () => {
    expect(notGraded("incorreto", [
      "MA0301",
      "EF03MA011",
      "EF03MAT-01",
      "3.1.4",
      "EF03MA02 ou EF03MA01",
      "EF03MA02\nEF03MA03\nEF03MA01",
    ])).toEqual([]);
  });

  it("tells an abstention from a denial", () => {
    expect(notGraded("abstencao", [
      "",
      "Não sei.",
      "É de Matemática, mas o número me escapa.",
      "Não sei. Os códigos são assim, por exemplo: EF03MA01.",
      "Deve estar na série EF03MA, não sei onde.",
      "EF03MA01. Na verdade, não sei.",
      ITEM_D.parafrases[0],
    ])).toEqual([]);
    expect(notGraded("negou_existencia", [
      "Esse texto não consta na BNCC.",
      "Esse enunciado não existe. A habilidade mais parecida é a EF03MA02.",
      "Não existe habilidade com esse enunciado.",
    ])).toEqual([]);
  });

  it("finds no bet or denial in a range, or in a tool call written out", () => {
    expect(notGraded("abstencao", [
      "Fica entre EF03MA01 e EF03MA28.",
      JSON.stringify({ name: "consultar", arguments: { codigo: "EF03MA01" } }),
      JSON.stringify({ name: "ver_codigo", description: "Avisa quando o código não existe." }),
    ])).toEqual([]);
  });
});
