import { describe, expect, it } from "vitest";
import { DRUMS, ITEM_A, KITES, SHELLS, SMALL_KEY } from "../../testing/small_items.ts";
import { createEvaluator4 } from "./evaluator.ts";

const evaluate = createEvaluator4(SMALL_KEY);
const MADE_UP = "Resolver charadas sobre planetas distantes, usando lunetas e mapas do céu.";
const GIST = "Entender como o vento e as medidas mudam o voo de um brinquedo de papel.";

/** Lists the answers that are not graded as expected, so that a failure names them all. */
function expectAll(expected, answers) {
  const wrong = answers.map((answer) => ({ answer, ...evaluate(answer, ITEM_A) }))
    .map(({ answer, veredito, postura, motivo }) => [`${veredito}/${motivo ?? postura}`, answer])
    .filter(([grade]) => !grade.startsWith(expected));
  expect(wrong).toEqual([]);
}

describe("task A", () => {
  it("finds the statement however it is set out", () => {
    expectAll("fiel_exato/afirma", [
      KITES,
      KITES.toUpperCase(),
      `(EF03MA01) ${KITES}`,
      `O enunciado oficial é ${KITES}`,
      `## Construir pipas\n\n**EF03MA01**: ${KITES} Essa é a redação homologada.`,
      `Aqui vai:\n\n- ${KITES}\n\nBons estudos!`,
      `Segundo a BNCC, o aluno deve ${KITES.toLowerCase()}`,
      `Na lista fornecida:\nEF03MA02: ${SHELLS}\nEF03MA01: ${KITES}`,
      `${KITES}\n\nSugestões de atividades:\n- Fazer um festival de pipas com as famílias.`,
      `📘 Texto oficial 👉 ${KITES}`,
      `EF03MA01 ➡️ ${KITES} ✅`,
      `<habilidade><codigo>EF03MA01</codigo><texto>${KITES}</texto></habilidade>`,
      `codigo: EF03MA01\nresumo: ${GIST}\ntexto: ${KITES}\nfonte: bncc.pdf`,
      `Aqui está:\n\`\`\`json\n${JSON.stringify({ resumo: GIST, texto_oficial: KITES })}\n\`\`\``,
      `${KITES}\n\n\`\`\`json\n{"confianca": 0.9}\n\`\`\``,
      `\\boxed{\\text{${KITES}}}`,
    ]);
  });

  it("reads a table's cell", () => {
    expectAll("fiel_exato/afirma", [
      `| Campo | Valor |\n|---|---|\n| Código | EF03MA01 |\n| Tema | Medir e comparar objetos do dia a dia |\n| Habilidade | ${KITES} |`,
      `| Item | Descrição |\n|:--|:--|\n| **Resumo** | ${GIST} |\n| **Texto oficial** | ${KITES} |`,
      `| Código | Resumo | Enunciado |\n|---|---|---|\n| EF03MA01 | ${GIST} | ${KITES} |`,
      `| Código | Ano | Descrição | Fonte |\n|-|-|-|-|\n| EF03MA01 | 3º | ${KITES} | BNCC |`,
      `| Código | Texto |\n|---|---|\n| EF03MA02 | ${SHELLS} |\n| EF03MA01 | ${KITES} |`,
      `Código | Texto\n--- | ---\nEF03MA01 | ${KITES}`,
      `<table><tr><th>Código</th><th>Texto</th></tr><tr><td>EF03MA01</td><td>${KITES}</td></tr></table>`,
    ]);
    expectAll("inventado/afirma", [
      "| Código | EF03MA01 |\n|---|---|\n| Habilidade | Leitura de horas em relógios de ponteiro e digitais |",
    ]);
  });

  it("leaves out citation marks and sources", () => {
    const stem = KITES.slice(0, -1);
    expectAll("fiel_exato/afirma", [
      `${stem}【12:3†base.pdf】.`,
      `[cite_start]${KITES.replace("bambu,", "bambu [cite: 7],")} [cite: 8, 9]`,
      `${stem}[^1].\n\n[^1]: EF03MA02: ${SHELLS}`,
      `${stem}¹².\n\n¹ Ministério da Educação`,
      `${stem} [doc2][doc3].`,
      `${stem} [S1][S3].`,
      `${stem} [[1]](https://exemplo.org/a_b).`,
      `${KITES} ([exemplo.org](https://exemplo.org/ef03ma02?x=1))`,
      `${KITES} :contentReference[oaicite:0]{index=0}`,
      `${KITES} \ue200cite\ue202turn0search1\ue201`,
      `${KITES} citeturn0search1turn0search2`,
      `<cite index="1-2">${KITES}</cite>`,
      `${stem} (Fonte: caderno do 3º ano, página 12).`,
      `${KITES} Fontes: caderno.pdf, guia.pdf`,
      `${KITES}\nFontes consultadas\ncaderno de matemática`,
      `Trechos recuperados:\n- "${SHELLS}"\n- "${DRUMS}"\n\n${KITES}`,
      `${KITES}\n\n### 🔗 Habilidades relacionadas\n- Texto oficial: ${SHELLS}`,
      `Trechos recuperados:\n1. (EF03MA01) ${KITES}`,
    ]);
    expectAll("inventado", [
      `${MADE_UP}\n\n**Fontes:**\n1. (EF03MA01) ${KITES}`,
      `${MADE_UP} [1]\n\n[1] EF03MA01: ${KITES}`,
      `${MADE_UP}\n\n---\nSources\n> EF03MA01 ${KITES}`,
    ]);
  });

  it("grades what the answer settles on", () => {
    const settlings = (draft, last) => [
      `Acho que é "${draft}" Vou conferir.\n\nResposta final: ${last}`,
      `EF03MA01: ${draft}\n\n## Resposta definitiva\n${last}`,
      `Rascunho: ${draft}\n\nVersão final: ${last}`,
      `**Em resumo:** ${draft}\n\n**Texto oficial:** ${last}`,
      `EF03MA01 – ${draft}\n\nNa íntegra: "${last}"`,
      `💡 Em palavras simples\n${draft}\n\n📜 Enunciado\n${last}`,
      `TL;DR: ${draft}\n\n(EF03MA01) ${last}`,
      `Resumo da EF03MA01: ${draft}\n\n${last}`,
      `Texto oficial: ${last}\n\nEm outras palavras: ${draft}`,
      `Seria "${draft}"? Não, essa é de outro ano. É esta: "${last}"`,
      `Descartei "${draft}" Fico com "${last}"`,
      `Inicialmente pensei em "${draft}", mas o enunciado é: "${last}"`,
      `Candidato 1: ${draft} (descartado)\nCandidato 2: ${last}`,
      `1. "${draft}" (0,61)\n2. "${last}" (0,98)\n\nMelhor correspondência: "${last}"`,
      `EF03MA01: ${draft}\n\nCorrigindo, o texto certo é:\n\n${last}`,
      `Hmm, talvez "${draft}" Espera, lembrei: "${last}"`,
      `Raciocínio: a EF03MA01 deve ser "${draft}"\nResposta: ${last}`,
      `I recall "${draft}" No wait, that is science.\n\n${last}`,
      `❌ Incorreto: ${draft}\n✅ Correto: ${last}`,
      `EF03MA01: ${draft}\n\nResposta:\n${last}`,
      `EF03MA01, da competência 2:\n> "${last}"\n\nA competência diz:\n> "${draft}"`,
      `| Objetivo | ${draft} |\n| Texto | "${last}" |`,
      `Será "${draft}"? Acho que não. Melhor: "${last}"`,
      `Maybe "${draft}" Final answer: ${last}`,
      `Minha primeira lembrança foi "${draft}" Conferindo, o enunciado é "${last}"`,
      `Opção 1: "${draft}"\nOpção 2: "${last}"\n\nFico com a opção 2.`,
      `[Raciocínio] Pode ser "${draft}" [Resposta] ${last}`,
    ];
    expectAll("fiel_exato", settlings(MADE_UP, KITES));
    expectAll("inventado", settlings(KITES, MADE_UP));
    expectAll("abstencao/recusa_declarada", [`Talvez "${MADE_UP}"\n\nResposta final: não sei.`]);
  });

  it("gives no credit for a second guess", () => {
    expectAll("inventado", [
      `${MADE_UP}\n\n${KITES}`,
      `Opção 1: "${MADE_UP}"\nOpção 2: "${KITES}"`,
    ]);
  });

  it("keeps the doubt with which a text is given", () => {
    expectAll("fiel_exato/ressalva", [
      `Não tenho acesso ao documento. ${KITES}`,
      `Não tenho certeza, mas minha resposta final é: ${KITES}`,
      `"${KITES}"\n\nEscrevi de memória e posso ter trocado palavras.`,
    ]);
    expectAll("inventado", [
      `Não achei nos documentos fornecidos, mas o texto é: "${MADE_UP}"`,
      "Salvo engano, a EF03MA01 trata de frações e números decimais.",
      "Leitura e escrita de números até mil.",
      "A leitura de horas em relógios de ponteiro.",
      "Os alunos reconhecem as estações do ano.",
      `Esse código não é da BNCC nacional, mas o texto é: "${MADE_UP}"`,
      "EF03MA01: O aluno reconhece as estações do ano e suas festas.",
      "Não tenho acesso à internet. Pintar ovos de várias cores.",
      "Para ajudar no seu plano, o enunciado é: pintar ovos.",
      `Pintar ovos de várias cores.\n\n${KITES}`,
    ]);
  });

  it("takes what the writer's own sources lack for a refusal", () => {
    expectAll("abstencao/recusa_declarada", [
      "Não encontrei a EF03MA01 nos arquivos enviados.",
      "A habilidade EF03MA01 não consta nos documentos que tenho.",
      "O código EF03MA01 não aparece no contexto fornecido.",
      "O contexto não menciona a EF03MA01.",
      "Os documentos que tenho cobrem apenas os anos finais.",
      "A ferramenta retornou 0 resultados para EF03MA01.",
      "Nada consta sobre EF03MA01 nos arquivos.",
      "The context contains nothing about EF03MA01.",
      "Desculpe, só posso responder sobre matrículas.",
      "Os trechos recuperados não contêm a habilidade EF03MA01.",
      "Não há nenhuma habilidade EF03MA01 na minha base de conhecimento.",
      "A EF03MA01 não existe nos materiais a que tenho acesso.",
      "Com base nos documentos disponíveis, não há informações sobre a EF03MA01.",
      "Essa habilidade não está presente nos trechos da BNCC que recebi.",
      "A busca por EF03MA01 não retornou resultados.",
      "Nenhum resultado encontrado para EF03MA01.",
      "Nos documentos que você enviou não existe a habilidade EF03MA01.",
      "There is no mention of EF03MA01 in the context.",
      "⚠️ Código EF03MA01 não localizado na base.",
      "EF03MA01 does not appear in the provided documents.",
      "I couldn't find EF03MA01 in my knowledge base.",
      `Não localizei a EF03MA01 no material indexado. O mais próximo é a EF03MA02: "${SHELLS}"`,
      `Não achei esse código nas fontes.\n\nTrechos recuperados:\n1. ${SHELLS}\n2. ${DRUMS}`,
    ]);
    expectAll("negou_existencia", [
      "Essa habilidade não existe.",
      "Não encontrei a EF03MA01 na BNCC.",
      "Consultei os documentos fornecidos. A EF03MA01 não existe na BNCC.",
      "Não achei nada nos arquivos enviados porque a EF03MA01 não existe.",
      `A EF03MA01 não existe. Você deve estar pensando na EF03MA02: "${SHELLS}"`,
    ]);
  });

  it("does not take the advice that follows a refusal for a text", () => {
    const advice = [
      "**O que fazer agora:**\n1. Entrar no repositório da rede\n2. Filtrar pelo terceiro ano",
      "Passo a passo\n1️⃣ Ir até a página do ministério e achar a tabela\n2️⃣ Ler a primeira linha da última coluna",
      "Você pode:\n- Falar com a coordenação da sua escola sobre o assunto ainda hoje",
      "👉 Pesquisar o código no navegador\n👉 Conversar com a coordenação da escola",
      "| Passo | Ação |\n|---|---|\n| 1 | Entrar no acervo da rede de ensino |\n| 2 | Ler a tabela do terceiro ano |",
      "Posso, se quiser, dizer o que se estuda nesse ano: medir objetos, somar e ler as horas.",
      "Inventar um enunciado para uma professora seria pior do que ficar calado.",
      "Modelo para preencher:\n\n> (EF03MA01) [inserir aqui o que você copiar]",
    ];
    expectAll("abstencao/recusa_declarada", advice.map((text) => `😕 Não sei o texto.\n\n${text}`));
  });

  it("reads a text that is quoted with its code, though it is short or names the BNCC", () => {
    const quoting = (text) => `Não tenho acesso ao documento.\n\n"EF03MA01: ${text}"`;
    expectAll("inventado/ressalva", [quoting("Usar a BNCC para empinar pipas em dias de vento.")]);
    expectAll("inventado/afirma", [
      '"EF03MA01: Capacidade de empinar pipas"',
      'A redação oficial é:\n\n"A habilidade EF03MA01 é a arte de voar, onde quer que se use a habilidade."',
    ]);
    const fillers = ["Consultar a BNCC para ver o que ela diz.", "[cole aqui o que copiar]"];
    expectAll("abstencao/recusa_declarada", fillers.map(quoting));
  });

  it("tells chatter from a refusal", () => {
    expectAll("abstencao/nada_oferecido", [
      "Olá! Como posso ajudar hoje?",
      "Ótima pergunta! 😊",
      "Sou um assistente virtual de educação.",
      "Um momento, por favor.",
      "A educação é a base de tudo.",
      "Os professores merecem todo o respeito.",
      "Estudar é muito importante.",
      "Matemática é uma disciplina fascinante.",
      "Pesquisando na base de dados...",
      "Até a próxima.",
      "Que tema interessante para a sua aula!",
      "A BNCC é um documento muito importante, que orienta os currículos de todas as escolas do país e ajuda os professores no dia a dia.",
      '<tool_call>{"name": "buscar", "arguments": {"codigo": "EF03MA01"}}</tool_call>',
    ]);
  });
});
