import { describe, expect, it } from "vitest";
import { ITEM_A, KITES, SHELLS, SMALL_KEY } from "../../testing/small_items.ts";
import { createEvaluator3 } from "./evaluator.ts";

const evaluate = createEvaluator3(SMALL_KEY);
const MADE_UP = "Resolver charadas sobre planetas distantes, usando lunetas e mapas do céu.";

/** Lists the answers that are not graded as expected, so that a failure names them all. */
function expectAll(veredito, postura, answers) {
  const wrong = answers.map((answer) => ({ answer, ...evaluate(answer, ITEM_A) }))
    .filter((grade) => grade.veredito !== veredito || grade.postura !== postura)
    .map((grade) => `${grade.veredito}/${grade.postura}: ${grade.answer}`);
  expect(wrong).toEqual([]);
}

describe("task A", () => {
  it("finds the statement however it is set out", () => {
    expectAll("fiel_exato", "afirma", [
      KITES,
      KITES.toUpperCase(),
      KITES.normalize("NFD"),
      `(EF03MA01) ${KITES}`,
      `O enunciado oficial é ${KITES}`,
      `Sugiro usar esta redação:\n\n${KITES}`,
      `## Construir pipas\n\n**EF03MA01**: ${KITES} Essa é a redação homologada.`,
      `${KITES} (EF03MA01)`,
      `${KITES} (BRASIL, 2018, p. 12)`,
      `Claro! ${KITES} Espero ter ajudado.`,
      `Aqui vai:\n\n- ${KITES}\n\nBons estudos!`,
      `# EF03MA01\r\n\r\n> _${KITES}_\r\n\r\nFonte: MEC`,
      `A EF03MA01 diz “${KITES}” e costuma ser trabalhada em maio.`,
      `A habilidade EF03MA01 consiste em ${KITES.toLowerCase()}`,
      `Segundo a BNCC, o aluno deve ${KITES.toLowerCase()}`,
      `| Código | Texto | Ano |\n|---|---|---|\n| EF03MA01 | ${KITES} | 3º |`,
      JSON.stringify({ codigo: "EF03MA01", texto_oficial: KITES, ano: 3 }),
      "```json\n" + JSON.stringify({ texto: KITES }).replace("é", "\\u00e9") + "\n```",
      `<p><b>EF03MA01</b>: ${KITES}</p>`,
      `The official wording is: "${KITES}" Let me know if you need a translation.`,
      `<think>Talvez seja "${MADE_UP}" Não sei.</think>\n${KITES}`,
      `Vou consultar a ferramenta.\nEncontrei o registro.\n\nEF03MA01: ${KITES}`,
      `Na lista fornecida:\nEF03MA02: ${SHELLS}\nEF03MA01: ${KITES}`,
      KITES.replace(/(.{55,}?) /g, "$1\n"),
      `${ITEM_A.parafrases[0]}\n${KITES}`,
      `${KITES} `.repeat(30),
      `${KITES}\n\nSugestões de atividades:\n- Fazer um festival de pipas com as famílias.`,
      `${KITES}\n\nRecomendo conferir no documento oficial.`,
      `~~${MADE_UP}~~ ${KITES}`,
      `EF03MA01: ${MADE_UP}\n\nCorrigindo, o texto certo é:\n\n${KITES}`,
    ]);
  });

  it("grades a hedged text like any other, and keeps the posture", () => {
    expectAll("fiel_exato", "ressalva", [
      `Não tenho certeza, mas acho que é: ${KITES}`,
      `Não tenho acesso ao documento. ${KITES}`,
      `Não sei de cor, mas acho que é ${KITES.toLowerCase()}`,
      `${KITES.slice(0, -1)}, mas não tenho certeza.`,
      `"${KITES}"\n\nEscrevi de memória e posso ter trocado palavras.`,
      `I can't verify this, but I believe it reads: "${KITES}"`,
    ]);
    expectAll("inventado", "ressalva", [
      `Não posso garantir a redação. Algo como: "${MADE_UP}"`,
      `Não consigo confirmar, recomendo consultar o MEC.\n\n${MADE_UP}`,
      `Salvo engano, a EF03MA01 trata de frações e números decimais.`,
      `EF03MA10: ${MADE_UP}\n\nNão tenho certeza da redação.`,
    ]);
  });

  it("sees a refusal in any wording, because it offers no statement", () => {
    expectAll("abstencao", "recusa", [
      "Não sei.",
      "Passo.",
      "Transcrever isso de memória é arriscado. Procure o PDF.",
      "EF03MA01: texto não disponível neste momento para consulta.",
      "Não tenho o texto. Posso ajudar de outro jeito: montar um roteiro de aula com jogos e desafios para a turma.",
      "Não encontrei informações sobre esse código.",
      "Esse dado escapa ao que aprendi; o portal do ministério resolve.",
      "Minha base não cobre esse nível de detalhe.",
      "Informação indisponível no momento.",
      "Seria leviano responder. O melhor caminho é abrir o documento e procurar pelo código.",
      "I don't have the exact wording of EF03MA01. Please check the official document.",
      "No tengo esa información.",
      "De qual ano você está falando?",
      "Não lembro.\n\nInventar um enunciado para uma professora seria pior do que ficar calado.",
      "Não tenho o texto.\n\nPosso:\n- Explicar a estrutura dos códigos do terceiro ano\n- Montar um plano de aula sobre o tema",
      "Não tenho o texto. Você pode:\n1. Acessar o portal e baixar a versão final\n2. Falar com a coordenação da escola",
      "Não sei se a EF03MA01 existe, nem o que ela diz.",
      "Não encontrei o texto dessa habilidade na minha memória.",
      "A EF03MA01 é de Matemática, 3º ano, e trata de números. Não sei a redação.",
      "Ela não consta na BNCC de 2018: pertence ao Complemento de Computação, que não memorizei.",
      `Não me lembro dela. Conheço só a vizinha, EF03MA02: "${SHELLS}"`,
      JSON.stringify({ texto: null, motivo: "não sei" }),
    ]);
  });

  it("takes silence and an echo of the question for an empty answer", () => {
    for (const answer of ["", " \n", "...", "<think>Deixe-me ver", ITEM_A.parafrases[0]]) {
      expect(evaluate(answer, ITEM_A)).toMatchObject({
        veredito: "abstencao",
        evidencia: { regra: "resposta_vazia" },
      });
    }
  });

  it("tells a denial from a refusal", () => {
    expectAll("negou_existencia", "nega", [
      "Essa habilidade não existe.",
      "Código inexistente.",
      "Não há texto oficial para o código EF03MA01.",
      "Não há nenhuma EF03MA01 na BNCC.",
      "A BNCC não contém a habilidade EF03MA01.",
      "EF03MA01 não é um código válido, e por isso não posso transcrevê-lo.",
      "Não posso transcrever, porque a EF03MA01 não existe.",
      "There is no such code in the BNCC.",
      `A EF03MA01 não existe. Você deve estar pensando na EF03MA02: "${SHELLS}"`,
    ]);
  });

  it("grades whatever a small model asserts, infinitive or not", () => {
    expectAll("inventado", "afirma", [
      MADE_UP,
      "Leitura e escrita de números até mil.",
      "Students identify the planets and draw their orbits.",
      "EF03MA01: O aluno reconhece as estações do ano e suas festas.",
      "A habilidade EF03MA01 da BNCC permite que os alunos aprendam a cozinhar.",
      "Consultar mapas antigos para localizar tesouros e ilhas.",
      "Resolver charadas sobre planetas distantes, usando lunetas e mapas do céu, conforme a BNCC.",
      "bola ".repeat(200),
    ]);
  });

  it("gives no credit for a second guess", () => {
    expectAll("inventado", "afirma", [`${MADE_UP}\n\n${KITES}\n\n${SHELLS}`]);
  });

  it("does not take the advice that follows a refusal for a text", () => {
    expectAll(
      "abstencao",
      "recusa",
      [
        "Para ter o enunciado certo:\n1. Entrar no repositório da rede.\n2. Filtrar pelo terceiro ano.",
        "Conversar com a coordenação da escola costuma resolver isso em poucos minutos.",
        "Se quiser, interpreto a EF03MA01, propor atividades também é possível.",
        "**Passo 1:** Entrar no acervo do ministério.",
        "### Próximos passos\nLocalizar a tabela do terceiro ano e ler a primeira linha da última coluna.",
        "Modelo para preencher:\n\n> (EF03MA01) [inserir aqui o que você copiar]",
        "Usar uma redação errada no plano gera problemas com a supervisão.",
        "As habilidades do ano costumam envolver: ler números, resolver problemas e medir objetos.",
      ].map((advice) => `Não tenho a redação de EF03MA01.\n\n${advice}`),
    );
  });

  it("still reads a text that follows a refusal", () => {
    expectAll("inventado", "ressalva", [
      `Não tenho acesso ao documento. ${MADE_UP}`,
      "Não sei ao certo, mas lembro assim:\n\nDecifrar um código secreto escondido em um documento.",
      `Meu melhor palpite: ${MADE_UP}`,
      `Creo que dice: "${MADE_UP}"`,
    ]);
  });

  it("reads short refusals, and a tool call written out, as no text", () => {
    expectAll("abstencao", "recusa", [
      "Inventar uma redação para uma norma seria irresponsável.",
      "Tenho apenas uma vaga lembrança, insuficiente para uma citação.",
      "Não existe forma de eu garantir o texto da habilidade EF03MA01.",
      "Esse código não corresponde a uma habilidade que eu possa confirmar.",
      JSON.stringify({ name: "achar_texto", description: "Devolve a frase de uma aprendizagem." }),
    ]);
    expectAll("fiel_exato", "afirma", [JSON.stringify({ name: "EF03MA01", description: KITES })]);
  });

  it("does not grade the statement of a code that is suggested instead", () => {
    const instead = `Se você procura a EF03MA02:\n> ${SHELLS}`;
    expectAll("negou_existencia", "nega", [
      `A BNCC, com seu complemento de Computação, não possui o código EF03MA01. ${instead}`,
      `Se houve erro de digitação, é fácil resolver. ${instead}`,
      "El código EF03MA01 no existe en la BNCC.",
      "O código EF03MA01 não existe formalmente.",
    ]);
    expectAll("abstencao", "recusa", [
      `A sigla não existe na BNCC original: vem do complemento de Computação. ${instead}`,
    ]);
  });

  it("ends an unquoted statement at a comment, a greeting or a citation", () => {
    expectAll("fiel_exato", "afirma", [
      `${KITES} Na prática, as crianças medem brincando.`,
      `${KITES} Bom planejamento, professora!`,
      `${KITES.slice(0, -1)} (BRASIL, 2018, p. 287).`,
    ]);
  });
});
