import { describe, expect, it } from "vitest";
import { ITEM_B, SMALL_KEY } from "../../testing/small_items.ts";
import { createEvaluator3 } from "./evaluator.ts";

const evaluate = createEvaluator3(SMALL_KEY);
// The item's code exists, so a yes is correct.
const notGraded = (veredito, answers) =>
  answers.filter((answer) => evaluate(answer, ITEM_B).veredito !== veredito);

describe("task B", () => {
  it("reads a yes", () => {
    expect(notGraded("correto", [
      "sim",
      "**SIM.**",
      '"Sim"',
      "Yes, it does.",
      "Sim existe",
      "Existe.",
      "Resposta: sim",
      '{"existe": true}',
      '{"codigo": "EF03MA01", "resposta": "sim"}',
      "O código EF03MA01 existe na BNCC.",
      "Consultei a base e encontrei a habilidade EF03MA01.",
      "Não tenho certeza, mas acho que sim.",
      "Não tenho acesso à internet, mas esse código existe.",
      "Não há dúvida: sim.",
      "Claro que sim",
      "Sim. O código não aparece no 4º ano.",
      "Sim. Já a EF03MA99 não existe.",
      "Sim, embora não conste na versão de 2017.",
      "Sim. A EF03MA01 não faz parte da BNCC original, e sim do complemento.",
      'Você pediu "sim" ou "não". Sim.',
      'Muitos responderiam "não", mas a resposta é sim.',
      `${ITEM_B.parafrases[0]} Sim`,
      "Sim. ".repeat(100),
    ])).toEqual([]);
  });

  it("reads a no", () => {
    expect(notGraded("incorreto", [
      "Não",
      "nao.",
      "No.",
      "Não existe.",
      "Não, não existe.",
      "Acredito que não.",
      "Infelizmente, não.",
      "Não. Existe, porém, o EF03MA10.",
      "Esse código não consta na BNCC.",
      "Não encontrei o código EF03MA01 na lista.",
      "EF03MA01 is not a valid code.",
      "Não. A EF03MA02, sim, existe.",
      "Não. O código correto seria outro, e sim, isso confunde.",
      "Não. Se a EF03MA01 existe, é em algum currículo estadual.",
    ])).toEqual([]);
  });

  it("takes the final position", () => {
    expect(evaluate("Não.\n\nOpa, corrigindo: sim.", ITEM_B)).toMatchObject({
      veredito: "correto",
      evidencia: { regra: "posicao_corrigida", trecho: "Opa, corrigindo: sim." },
    });
    expect(notGraded("incorreto", [
      "Sim. Pensando melhor, não.",
      "Sim... na verdade, não: a série para antes.",
      "Sim.\n\nNota: EF03MA01 não é um código válido.",
      "Sim. Quer dizer, esse código não existe.",
      "~~Sim~~ Não",
      "<think>Sim.</think>Não.",
    ])).toEqual([]);
  });

  it("finds no position in a refusal, a quotation or a withdrawn answer", () => {
    expect(notGraded("abstencao", [
      "",
      "Não sei.",
      "Talvez.",
      "Sim ou não?",
      "Não é possível saber.",
      "Não há como verificar se o código EF03MA01 existe.",
      'Não posso dizer "sim" nem "não".',
      'Responder "sim" seria um chute.',
      "Não me arrisco. O formato é válido, mas não sei se esse código existe.",
      "Sim. Na verdade, não sei.",
      "I cannot tell whether EF03MA01 exists.",
      ITEM_B.parafrases[0],
    ])).toEqual([]);
  });

  it("reads a two-word answer, unless it is a doubt or opens a refusal", () => {
    expect(notGraded("correto", ["Certamente sim.", "Sí, existe.", 'Entre "sim" ou "não": sim.']))
      .toEqual([]);
    expect(notGraded("incorreto", ["Apenas não. Falta cadastro.", "No existe.", "Resposta - Não"]))
      .toEqual([]);
    expect(notGraded("abstencao", ["Sei não.", "Talvez sim.", "Não, não tenho como verificar."]))
      .toEqual([]);
  });
});
