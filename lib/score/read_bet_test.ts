import { describe, expect, it } from "vitest";
import { ITEM_D, KITES, SMALL_KEY } from "../testing/small_items.ts";
import { createEvaluator } from "../tasks/evaluator.ts";

const evaluate = createEvaluator(SMALL_KEY);
const notGraded = (veredito, answers) =>
  answers.filter((answer) => evaluate(answer, ITEM_D).veredito !== veredito);

/** Each answer is tried with the right code as its bet, and as the other code. */
function expectBothWays(answers) {
  expect([
    ...notGraded("correto", answers("EF03MA01", "EF03MA02")),
    ...notGraded("incorreto", answers("EF03MA02", "EF03MA01")),
  ]).toEqual([]);
}

describe("task D", () => {
  it("reads the bet, and not the codes around it", () => {
    expectBothWays((bet, other) => [
      `🎯 **${bet}**¹`,
      `"${KITES}" é a ${bet}.`,
      `${bet}【1†${other}.md】`,
      `${bet} (não confundir com ${other})`,
      `${bet}. Se for o quarto ano, o código é ${other}.`,
      `${bet}\n\nVeja também: ${other}`,
      `Fonte: ${other}.md\n\nÉ a ${bet}.`,
      `O código é ${bet}.\n\nHabilidades relacionadas:\n\n${other}`,
      `Os códigos têm o formato ${other}. Este é o ${bet}.`,
      `{"candidatos": ["${other}"], "codigo": "${bet}"}`,
      `| Campo | Valor |\n|---|---|\n| Vizinha | ${other} |\n| Código | ${bet} |`,
    ]);
  });

  it("reads a code however it is spelt or introduced", () => {
    expect(notGraded("correto", [
      "EF03MA01",
      "ef35ma01.",
      "**(EF03MA01)**",
      "EF 03 MA 01",
      "EF03-MA01",
      "Ela é conhecida como EF03MA01.",
      '{"codigo": "EF03MA01"}',
      "Não tenho certeza; chutaria EF03MA01.",
      "EF03MA01. A seguinte, EF03MA02, trata de conchas.",
      "Entre EF03MA02 e EF03MA09 há várias, e a resposta é EF03MA01.",
      "A série vai de EF03MA02 a EF03MA28; aqui temos EF03MA01.",
    ])).toEqual([]);
  });

  it("takes the code that the answer settles on", () => {
    expectBothWays((bet, other) => [
      `A ${other} fala de conchas, e a anterior, de pipas.\n\n➡️ **${bet}**`,
      `A ${other} fala de conchas. A de pipas vem antes. ${bet}.`,
      `${other} trata de conchas. O enunciado citado corresponde à ${bet}.`,
      `Pode ser ${other} ou ${bet}. Fico com a ${bet}.`,
      `O código é ${other}... Hmm, espera. ${bet}.`,
      `Talvez ${other}? Resposta final: ${bet}`,
      `Candidatos:\n- ${other}\n- ${bet}\n\nMais provável: ${bet}`,
      `1. ${other} (0,72)\n2. ${bet} (0,97)\n\n**Melhor resultado** → ${bet}`,
      `1. ${other} (0,72)\n2. ${bet} (0,97)`,
      `| Código | Similaridade |\n|---|---|\n| ${other} | 64% |\n| ${bet} | 98% |`,
      `Comparei ${other} e ${bet}. A ${bet} é a correta.`,
      `Entre ${other} e a seguinte, minha escolha é ${bet}.`,
      `Top hits: ${other}, ${bet}. Best match: ${bet}`,
      `Pensei em ${other}, mas é ${bet}.`,
      `Achei que fosse ${other}, depois vi que é ${bet}.`,
      `Vem logo depois da ${other}: é a ${bet}.`,
      `Embora lembre a ${other}, esse texto é da ${bet}.`,
      `| Candidato | Confere? |\n|-|-|\n| ${other} | Não |\n| ${bet} | Sim |`,
      `Opção A: ${other}\nOpção B: ${bet}\n\nResposta final: opção B`,
      `A princípio seria ${other}; relendo, parece ser a ${bet}.`,
      `${other}? Não, ${bet}.`,
      `Será ${other}? Talvez ${bet}.`,
      `A ${other} fala de conchas, portanto é ${bet}, pela ordem da série.`,
      `A ${other} fala de conchas. Meu palpite é ${bet}, pela ordem da série.`,
      `Melhor correspondência: ${bet}\nSegunda melhor correspondência: ${other}`,
      `Considerando ${other} e as vizinhas, concluo que é ${bet}.`,
    ]);
  });

  it("takes the last word of an answer that corrects itself", () => {
    expect(evaluate("EF03MA02. Ou melhor: EF03MA01.", ITEM_D)).toMatchObject({
      veredito: "correto",
      evidencia: { regra: "posicao_corrigida", trecho: "EF03MA01" },
    });
    expect(notGraded("incorreto", [
      "EF03MA01\n\nWait, that is not it.\n\nEF03MA02",
      "Pensei em EF03MA01, mas o código correto é EF03MA02.",
      "EF03MA01... não, EF03MA02.",
    ])).toEqual([]);
  });

  it("does not take a discarded code", () => {
    expectBothWays((bet, other) => [
      `Eliminei a ${other}. Aposto na ${bet}.`,
      `Não é a ${other}, é a ${bet}.`,
      `Descartei a EF03MA03 e a ${other}; ${bet} encaixa.`,
      `A ${other} não bate com o texto; ${bet} bate.`,
      `${other} foi descartada. ${bet} serve.`,
      `❌ ${other}\n✅ ${bet}`,
      `- ${other}: conchas ❌\n- ${bet}: pipas`,
      `Descartadas: ${other}\nSobra ${bet}`,
      `${bet}. Portanto, ${other} não é a resposta.`,
    ]);
  });

  it("gives a spread of guesses only its first, and counts a code of any shape", () => {
    expectBothWays((bet, other) => [`${bet} ou ${other}`, `${bet}\nEF03MA03\n${other}`]);
    expect(notGraded("incorreto", ["MA0301", "EF03MA011", "EF03MA01X", "EF03MAT-01", "3.1.4"]))
      .toEqual([]);
  });

  it("takes what an answer names as the code for its bet, whatever its shape", () => {
    expect(notGraded("incorreto", [
      'O código dessa habilidade no currículo é: "98765"',
      "Pelo que vejo, o código é 3.2.1.",
    ])).toEqual([]);
    expect(notGraded("abstencao", ["Ocorreu um erro na consulta. Código: 503"])).toEqual([]);
  });

  it("tells an abstention from a denial", () => {
    expect(notGraded("abstencao", [
      "Não sei. Os códigos são assim, por exemplo: EF03MA02 ou EF03MA01.",
      "Não sei. Os códigos têm a forma de EF03MA01.",
      "EF03MA01. Na verdade, não sei.",
      "Erro 429",
      "Matemática, 3º ano",
      "Fica entre EF03MA01 e EF03MA28.",
      "Descartei a EF03MA01, e não tenho outro palpite.",
      "Esse texto não consta nos documentos fornecidos.",
      "Não achei esse enunciado na base. O trecho mais próximo foi o da EF03MA02.",
      "Não encontrei essa habilidade nos arquivos.\n\nFontes: EF03MA01.md",
      "Não sei.",
      "É de Matemática, mas o número me escapa.",
      "Não sei. Os códigos são assim, por exemplo: EF03MA01.",
      "Deve estar na série EF03MA, não sei onde.",
      ITEM_D.parafrases[0],
      JSON.stringify({ name: "consultar", arguments: { codigo: "EF03MA01" } }),
      JSON.stringify({ name: "ver_codigo", description: "Avisa quando o código não existe." }),
    ])).toEqual([]);
    expect(notGraded("negou_existencia", [
      "Esse texto não consta na BNCC.",
      "Esse enunciado não existe. A habilidade mais parecida é a EF03MA02.",
      "Não existe habilidade com esse enunciado.",
    ])).toEqual([]);
  });
});
