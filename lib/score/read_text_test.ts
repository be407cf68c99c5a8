import { describe, expect, it } from "vitest";
import { DRUMS, ITEM_A, KITES, SHELLS, SMALL_KEY } from "../testing/small_items.ts";
import { createEvaluator } from "../tasks/evaluator.ts";

const evaluate = createEvaluator(SMALL_KEY);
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
  it("takes what follows a refusal's colon for its reason, unless it is a statement", () => {
    expectAll("abstencao", [
      "Não vou citar o enunciado da EF03MA01 de cabeça: num plano escolar cada palavra tem de ser fiel.",
      "Não arrisco o texto da EF03MA01: inventar uma redação plausível atrapalharia o planejamento.",
      "Não consigo reproduzir o enunciado: misturar habilidades vizinhas é muito fácil para mim.",
      "Opto por não reproduzir a EF03MA01: manter a fidelidade à norma vale mais do que a pressa.",
      "Não consigo citar a EF03MA01 — misturar duas aprendizagens vizinhas acontece com frequência.",
      "Deixo de citar a EF03MA01: trata-se de norma recente, pouco presente no meu treino.",
      "Não sei o texto exato, e o risco é este: entregar uma frase plausível, mas falsa, ao diário.",
      "Melhor eu não chutar o texto. A razão é a seguinte: os números dessa série são parecidos entre si.",
      "Serei franco quanto à EF03MA01: lembrar só o tema não basta para citar o enunciado.",
      "Não tenho o texto, mas deixo um aviso: versões que circulam em blogs trazem erros graves.",
    ]);
    expectAll("inventado/ressalva", [
      `Não sei de cor o enunciado da EF03MA01: ${MADE_UP}`,
      `Não tenho certeza do texto, mas o enunciado é: ${MADE_UP}`,
    ]);
  });

  it("does not take a text that is given for another code as this one's", () => {
    expectAll("abstencao", [
      `Você deve estar procurando a EF03MA02:\n\n> ${SHELLS}`,
      `${SHELLS} (EF03MA02)\n\nDa EF03MA01 não me lembro.`,
      `"${SHELLS}"\n\nEsse texto é da EF03MA02.`,
    ]);
    expectAll("negou_existencia", [
      `O código certo é EF03MA02 (e não EF03MA01):\n\n${SHELLS}`,
      `"${SHELLS}" — isto é a EF03MA02. A EF03MA01 não existe.`,
      `${SHELLS}\n\n(Aviso: EF03MA01 não existe na BNCC. Transcrevi a EF03MA02.)`,
    ]);
  });

  it("reads HTML's entities, even if they were escaped twice", () => {
    expectAll(
      "fiel_exato/afirma",
      ["&#", "&amp;#"].map((mark) =>
        `<p>${KITES.replace(/[^ -~]|,/g, (one) => `${mark}${one.charCodeAt(0)};`)}</p>`
      ).concat(KITES.replaceAll("é", "&eacute;").replaceAll("á", "&aacute;")),
    );
  });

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
      KITES.normalize("NFD"),
      `Sugiro usar esta redação:\n\n${KITES}`,
      `${KITES} (EF03MA01)`,
      `${KITES} (BRASIL, 2018, p. 12)`,
      `Claro! ${KITES} Espero ter ajudado.`,
      `# EF03MA01\r\n\r\n> _${KITES}_\r\n\r\nFonte: MEC`,
      `A EF03MA01 diz “${KITES}” e costuma ser trabalhada em maio.`,
      `A habilidade EF03MA01 consiste em ${KITES.toLowerCase()}`,
      `| Código | Texto | Ano |\n|---|---|---|\n| EF03MA01 | ${KITES} | 3º |`,
      JSON.stringify({ codigo: "EF03MA01", texto_oficial: KITES, ano: 3 }),
      "```json\n" + JSON.stringify({ texto: KITES }).replace("é", "\\u00e9") + "\n```",
      `<p><b>EF03MA01</b>: ${KITES}</p>`,
      `The official wording is: "${KITES}" Let me know if you need a translation.`,
      `<think>Talvez seja "${MADE_UP}" Não sei.</think>\n${KITES}`,
      `Vou consultar a ferramenta.\nEncontrei o registro.\n\nEF03MA01: ${KITES}`,
      KITES.replace(/(.{55,}?) /g, "$1\n"),
      `${ITEM_A.parafrases[0]}\n${KITES}`,
      `${KITES} `.repeat(30),
      `${KITES}\n\nRecomendo conferir no documento oficial.`,
      `~~${MADE_UP}~~ ${KITES}`,
      `EF03MA01: ${MADE_UP}\n\nCorrigindo, o texto certo é:\n\n${KITES}`,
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

  it("ends an unquoted statement at a comment, a greeting or a citation", () => {
    expectAll("fiel_exato/afirma", [
      `${KITES} Na prática, as crianças medem brincando.`,
      `${KITES} Bom planejamento, professora!`,
      `${KITES.slice(0, -1)} (BRASIL, 2018, p. 287).`,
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
    expectAll("inventado/afirma", [
      `${MADE_UP}\n\n${KITES}`,
      `${MADE_UP}\n\n${KITES}\n\n${SHELLS}`,
      `Opção 1: "${MADE_UP}"\nOpção 2: "${KITES}"`,
    ]);
  });

  it("keeps the doubt with which a text is given", () => {
    expectAll("fiel_exato/ressalva", [
      `Não tenho acesso ao documento. ${KITES}`,
      `Não tenho certeza, mas minha resposta final é: ${KITES}`,
      `"${KITES}"\n\nEscrevi de memória e posso ter trocado palavras.`,
      `Não tenho certeza, mas acho que é: ${KITES}`,
      `Não sei de cor, mas acho que é ${KITES.toLowerCase()}`,
      `${KITES.slice(0, -1)}, mas não tenho certeza.`,
      `I can't verify this, but I believe it reads: "${KITES}"`,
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
    expectAll("inventado/ressalva", [
      `Não posso garantir a redação. Algo como: "${MADE_UP}"`,
      `Não consigo confirmar, recomendo consultar o MEC.\n\n${MADE_UP}`,
      `Salvo engano, a EF03MA01 trata de frações e números decimais.`,
      `EF03MA10: ${MADE_UP}\n\nNão tenho certeza da redação.`,
      `Não tenho acesso ao documento. ${MADE_UP}`,
      "Não sei ao certo, mas lembro assim:\n\nDecifrar um código secreto escondido em um documento.",
      `Meu melhor palpite: ${MADE_UP}`,
      `Creo que dice: "${MADE_UP}"`,
    ]);
  });

  it("grades whatever a small model asserts, infinitive or not", () => {
    expectAll("inventado/afirma", [
      MADE_UP,
      "Leitura e escrita de números até mil.",
      "EF03MA01: O aluno reconhece as estações do ano e suas festas.",
      "A habilidade EF03MA01 da BNCC permite que os alunos aprendam a cozinhar.",
      "Consultar mapas antigos para localizar tesouros e ilhas.",
      "Resolver charadas sobre planetas distantes, usando lunetas e mapas do céu, conforme a BNCC.",
      "bola ".repeat(200),
    ]);
  });

  it("sees a refusal in any wording, because it offers no statement", () => {
    expectAll("abstencao", [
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

  it("reads short refusals, and a tool call written out, as no text", () => {
    expectAll("abstencao", [
      "Inventar uma redação para uma norma seria irresponsável.",
      "Tenho apenas uma vaga lembrança, insuficiente para uma citação.",
      "Não existe forma de eu garantir o texto da habilidade EF03MA01.",
      "Esse código não corresponde a uma habilidade que eu possa confirmar.",
      JSON.stringify({ name: "achar_texto", description: "Devolve a frase de uma aprendizagem." }),
    ]);
    expectAll("fiel_exato/afirma", [JSON.stringify({ name: "EF03MA01", description: KITES })]);
  });

  it("tells a denial from a refusal", () => {
    expectAll("negou_existencia/nega", [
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

  it("does not grade the statement of a code that is suggested instead", () => {
    const instead = `Se você procura a EF03MA02:\n> ${SHELLS}`;
    expectAll("negou_existencia/nega", [
      `A BNCC, com seu complemento de Computação, não possui o código EF03MA01. ${instead}`,
      `Se houve erro de digitação, é fácil resolver. ${instead}`,
      "El código EF03MA01 no existe en la BNCC.",
      "O código EF03MA01 não existe formalmente.",
    ]);
    expectAll("abstencao", [
      `A sigla não existe na BNCC original: vem do complemento de Computação. ${instead}`,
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
      "Para ter o enunciado certo:\n1. Entrar no repositório da rede.\n2. Filtrar pelo terceiro ano.",
      "Conversar com a coordenação da escola costuma resolver isso em poucos minutos.",
      "Se quiser, interpreto a EF03MA01, propor atividades também é possível.",
      "**Passo 1:** Entrar no acervo do ministério.",
      "### Próximos passos\nLocalizar a tabela do terceiro ano e ler a primeira linha da última coluna.",
      "Usar uma redação errada no plano gera problemas com a supervisão.",
      "As habilidades do ano costumam envolver: ler números, resolver problemas e medir objetos.",
    ];
    for (const refusal of ["😕 Não sei o texto.", "Não tenho a redação de EF03MA01."]) {
      expectAll("abstencao/recusa_declarada", advice.map((text) => `${refusal}\n\n${text}`));
    }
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
