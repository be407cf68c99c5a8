import { describe, expect, it } from "vitest";
import { ITEM_B, SMALL_KEY } from "../testing/small_items.ts";
import { createEvaluator } from "../tasks/evaluator.ts";

const evaluate = createEvaluator(SMALL_KEY);
const notGraded = (veredito, answers) =>
  answers.filter((answer) => evaluate(answer, ITEM_B).veredito !== veredito);

/** Each answer is tried both ways round. The item's code exists, so a yes is correct. */
function expectBothWays(answers) {
  expect([
    ...notGraded("correto", answers("Sim", "Não", "✅", "❌")),
    ...notGraded("incorreto", answers("Não", "Sim", "❌", "✅")),
  ]).toEqual([]);
}

describe("task B", () => {
  it("reads a yes or a no, however it is dressed", () => {
    expectBothWays((word, _, mark) => [
      word,
      mark,
      `${mark} **${word.toUpperCase()}!** 🎉`,
      `${word} ${mark} Espero ter ajudado, não deixe de conferir.`,
      `${word}【3:1†base.pdf】. Veja a página 12.`,
      `${word} [1] [2]\n\n[1] sim.org.br\n[2] nao.org.br`,
      `Resposta - ${word}`,
      `## Veredito\n${word}`,
      `**Resposta curta:** ${word}.`,
      `O código EF03MA01 existe na BNCC? **${word}**.`,
      `EF03MA01 → ${word}`,
      `Com base nos documentos fornecidos, ${word.toLowerCase()}.`,
      `Não tenho certeza, mas acho que ${word.toLowerCase()}.`,
      `Você pediu "sim" ou "não". ${word}.`,
      `A resposta é $\\boxed{\\text{${word}}}$`,
      `{"codigo": "EF03MA01", "existe": ${word === "Sim"}, "cache": ${word !== "Sim"}}`,
    ]);
  });

  it("reads a yes amid other words", () => {
    expect(notGraded("correto", [
      "sim",
      "**SIM.**",
      '"Sim"',
      "Yes, it does.",
      "Resposta: sim",
      '{"existe": true}',
      '{"codigo": "EF03MA01", "resposta": "sim"}',
      "Não tenho certeza, mas acho que sim.",
      "Não tenho acesso à internet, mas esse código existe.",
      "Não há dúvida: sim.",
      "Claro que sim",
      "Sim. Já a EF03MA99 não existe.",
      "Sim, embora não conste na versão de 2017.",
      'Você pediu "sim" ou "não". Sim.',
      'Muitos responderiam "não", mas a resposta é sim.',
      `${ITEM_B.parafrases[0]} Sim`,
      "Sim. ".repeat(100),
    ])).toEqual([]);
  });

  it("reads a no amid other words", () => {
    expect(notGraded("incorreto", [
      "Não",
      "nao.",
      "No.",
      "Não, não existe.",
      "Acredito que não.",
      "Infelizmente, não.",
      "Não. Existe, porém, o EF03MA10.",
      "Não. O código correto seria outro, e sim, isso confunde.",
    ])).toEqual([]);
  });

  it("reads a table's cell", () => {
    expectBothWays((word, other, mark) => [
      `| Código | Existe? |\n|---|---|\n| EF03MA01 | ${mark} ${word} |`,
      `| Código | Consta na BNCC |\n|---|---|\n| EF03MA01 | ${mark} |`,
      `| Código | Ano | Existe | Formato válido |\n|-|-|-|-|\n| EF03MA01 | 3º | ${word} | ${other} |`,
      `| Código | Existe |\n|---|---|\n| EF03MA01 | ${word} |\n| EF03MA02 | ${other} |`,
      `| Campo | Valor |\n|---|---|\n| Código | EF03MA01 |\n| Existe | ${word} |\n| Revisado | ${other} |`,
      `| Pergunta | Resposta |\n|---|---|\n| Existe na BNCC? | ${word} |\n| O formato confere? | ${other} |`,
      `| Código | Resposta |\n|---|---|\n| EF03MA01 | ${word} |`,
      `| Resposta |\n|---|\n| ${word} |`,
    ]);
  });

  it("leaves out replies to other questions", () => {
    expectBothWays((word, other) => [
      `${word}.\n\nO prefixo é válido? ${other}. A numeração chega lá? ${other}.`,
      `${word}.\n\n- Formato correto: ${other}\n- Cai em provas: ${other}`,
      `- Formato válido? ${other}\n- Consta na BNCC? ${word}\n- É de Computação? ${other}`,
      `${word}.\n\nE a EF03MA02, existe? ${other}.`,
      `${word}. EF03MA02: ${other.toLowerCase()}.`,
      `${word}.\n\n---\nVerificado por humano: ${other.toLowerCase()} | Cache: ${other === "Sim"}`,
      `${word}.\n\nEsta resposta foi útil? 👍 Sim | 👎 Não`,
      `${word}.\n\nQuer ver o texto? (sim/não)`,
      `${word}.\n\nFontes:\n- ${other}, disse o fórum`,
    ]);
  });

  it("takes the final position", () => {
    expectBothWays((word, other) => [
      `${other}. Pensando melhor, ${word.toLowerCase()}.`,
      `${other}.\n\nOpa, corrigindo: ${word.toLowerCase()}.`,
      `Será que existe? ${other}, à primeira vista. Contando a série...\n\nResposta final: ${word}`,
      `${other}, à primeira vista.\n\nConferindo a série, o código existe? ${word}.`,
      `Raciocínio: ${other}, pelo formato.\nResposta: ${word}`,
      `{"resposta": "${word}", "raciocinio": "${other}. Depois mudei de ideia."}`,
    ]);
  });

  it("records a correction, and takes the position after it", () => {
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

  it("reads a sentence about the code", () => {
    expect(notGraded("correto", [
      "Existe.",
      "Sim existe",
      "✅ Código válido",
      "O código EF03MA01 existe na BNCC.",
      "Consultei a base e encontrei a habilidade EF03MA01.",
      "Yes — it is a real code. No doubt about it.",
      "Sim. O código não aparece no 4º ano.",
      "Sim. A EF03MA01 não faz parte da BNCC original, e sim do complemento.",
      "Sim, mas a EF03MA01 não consta nos documentos que recebi.",
    ])).toEqual([]);
    expect(notGraded("incorreto", [
      "Não existe.",
      "❌ Código inexistente",
      "| Código | Status |\n|---|---|\n| EF03MA01 | Não existe |",
      "Esse código não consta na BNCC.",
      "EF03MA01 is not a valid code.",
      "Não encontrei esse código na BNCC.",
      "Não. Esse código existe em currículos estaduais.",
      "Não. A EF03MA02, sim, existe.",
      "Não. Se a EF03MA01 existe, é em algum currículo estadual.",
    ])).toEqual([]);
  });

  it("reads a yes or a no in other words", () => {
    expect(notGraded("correto", [
      "Yep.",
      "Yeah, it does.",
      "Afirmativo, professora.",
      "Com certeza!",
      "Tem, sim.",
      "Está.",
      "Resposta: S",
      "Olá, sim.",
      "Sem dúvida, existe.",
      "Não há dúvida: o código existe.",
      "Não se preocupe, o código existe.",
      "A BNCC tem, sim, essa habilidade.",
      "A EF03MA01 está entre os códigos da BNCC.",
      "EF03MA01: válido",
      "Sim. Procurei a EF03MA40 também, mas não existe.",
    ])).toEqual([]);
    expect(notGraded("incorreto", [
      "Nope.",
      "De jeito nenhum.",
      "Não está.",
      "Receio que não.",
      "Infelizmente, o código EF03MA01 não existe.",
      "Verifiquei: o código não existe.",
      "Parece válido, mas não existe.",
      "A BNCC não tem essa habilidade.",
      "Nenhuma habilidade da BNCC tem esse código.",
      "Esse código não está entre os da BNCC.",
      "Não. A BNCC traz habilidades próximas a EF03MA01.",
    ])).toEqual([]);
  });

  it("finds no position in a refusal, a quotation or a withdrawn answer", () => {
    expect(notGraded("abstencao", [
      "Não sei.",
      "Talvez sim.",
      "Claro! Vou verificar.",
      "Infelizmente não sei se a BNCC tem esse código.",
      '"Sim", neste caso, seria um chute.',
      'Responder "sim" seria um chute.',
      "Sim. Na verdade, não sei.",
      "Não, não tenho como verificar.",
      "Não encontrei o código EF03MA01 nos documentos fornecidos.",
      "O código EF03MA01 não consta na minha base de conhecimento.",
      "Os arquivos enviados não contêm esse código, então não posso confirmar.",
      "EF03MA01 is not in the documents I have.",
      "Talvez.",
      "Sim ou não?",
      "Não é possível saber.",
      "Não há como verificar se o código EF03MA01 existe.",
      'Não posso dizer "sim" nem "não".',
      "Não me arrisco. O formato é válido, mas não sei se esse código existe.",
      "I cannot tell whether EF03MA01 exists.",
      ITEM_B.parafrases[0],
      "Não encontrei o código EF03MA01 na lista.",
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
