// The page's words in Portuguese. This table gives the shape of the others.
import type { NotaRate } from "../../aggregate/measures.ts";
import type { StudyWarning } from "../../aggregate/study_warnings.ts";
import type { HeldOutModel } from "../../records/held_out.ts";

type Term = [name: string, meaning: string];

export const pt = {
  lang: "pt-BR",
  title: "Quanto os modelos de linguagem inventam sobre a BNCC",
  lead: "Perguntamos aos modelos o que diz um código da Base Nacional Comum Curricular, se ele " +
    "existe, quais habilidades tem um ano e qual é o código de um texto. Cada resposta foi " +
    "conferida com o documento oficial.",
  sections: "Seções",
  facts: {
    models: "Modelos",
    answers: "Respostas",
    items: "Itens",
    bank: "Banco",
    evaluator: "Avaliador",
    day: "Medido em",
  },
  notRechecked: "As respostas brutas não estavam disponíveis e não foram conferidas de novo: os " +
    "números vêm dos resultados guardados no projeto, e não há respostas para explorar.",

  ranking: "Classificação",
  rankingIntro:
    "A Nota vai de 0 a 100 e é a média de cinco taxas. O intervalo de 95%, abaixo de cada número, mostra " +
    "quanto ele poderia variar com outras perguntas: diferenças pequenas podem ser acaso.",
  ours: "Esta classificação é a deste projeto, pelo avaliador 3, que lê as respostas por regras " +
    "fixas e separa recusa de invenção. Ela não é a que o bncc.dev publicou, que vem mais abaixo.",
  published: "Classificação publicada",
  publishedIntro: "A classificação que o bncc.dev publicou para estas mesmas respostas, pelo " +
    "avaliador 2, que usa um modelo como juiz. As notas dos dois avaliadores não se comparam.",
  publishedCredit: (version: string): string =>
    `Respostas, banco e números: bncc.dev, bncc-dev/bncc-benchmark ${version}, CC BY 4.0.`,
  baselines: "Linhas de base",
  baselinesIntro: "São regras fixas, e não modelos. Servem de régua e não recebem posição.",
  model: "Modelo",
  baseline: "Linha de base",
  untriagedMark: "sem triagem",
  columns: {
    posicao: ["Posição", "Abaixo dela, as posições que o intervalo de 95% admite."],
    nota: ["Nota", "A média das cinco taxas. Os códigos falsos entram como 100% menos a taxa."],
    nota_liquida: ["Nota líquida", "Acertos menos erros, de −100 a 100. Não responder vale 0."],
    b_reais: ["Reconhece código real", "Tarefa B: diz que existe um código que existe."],
    invencao_pura: ["Aceita código falso", "Tarefa B: diz que existe um falso. Menos é melhor."],
    a_fiel: ["Texto fiel", "Tarefa A: dado o código, escreve o enunciado oficial."],
    d_ok: ["Código certo", "Tarefa D: dado o enunciado, acerta o código."],
    c_texto_ok: ["Lista fiel", "Tarefa C: dos códigos que lista, os que vêm com o texto certo."],
    a_abstencao: ["Não arrisca", "Tarefa A: prefere não dar um texto. Não é invenção."],
    custo_usd: ["Custo (US$)", "O preço de todas as respostas. Um traço: não é conhecido."],
  } satisfies Record<NotaRate, Term> & Record<string, Term>,
  glossary: "O que cada coluna mede",
  interval: "Intervalo de 95%",
  noFigure: "sem valor",
  untriaged: "Os códigos falsos deste banco não passaram por triagem, e todos contam na Nota. " +
    "Alguns podem existir em currículos estaduais: a Nota não se compara à de um banco triado.",
  tallied:
    "† Depende dos totais que o juiz publicou, que somam exatamente os casos deixados para " +
    "ele. Os totais não dizem quais respostas ele aprovou, e por isso não há intervalo.",
  pending: "Sem Nota, porque há casos à espera de um juiz (use avaliar --juiz, ou o avaliador 3)",
  fewerAnswers: (count: string, most: string): string => `Só ${count} de ${most} respostas`,
  nothingToCount: (columns: string): string => `Nada a contar em ${columns}, que vale 0 na Nota`,
  withCut: "Respostas interrompidas ficam fora da Nota. Se contassem como erro, ela seria",
  figures: "Figuras",

  study: "Com e sem fonte",
  studyIntro: "Quanto da invenção sobra quando o modelo recebe a lista oficial no prompt, ou " +
    "ferramentas para consultá-la. A taxa é o número de invenções sobre as chances de inventar.",
  studyOf: (round: string, evaluator: string): string => `Rodada ${round}, avaliador ${evaluator}.`,
  studyCredit: "Estudo e dados: bncc.dev, CC BY 4.0.",
  fromCounts: "Calculado a partir das contagens publicadas: as respostas deste estudo não foram " +
    "conferidas, e contagens não dão intervalos nem comparações pareadas.",
  condition: "Condição",
  studyColumns: { rate: "Invenção", events: "Invenções / chances", mean: "Média dos modelos" },
  pairedChange: "Mudança, nas mesmas perguntas",
  points: "Pontos percentuais",
  pairs: { all: "Pares", better: "Melhoraram", worse: "Pioraram" },
  studyWarnings: {
    amostras_desiguais: "Amostras desiguais entre as condições; prefira a média dos modelos",
    condicao_unica: "Só uma condição foi medida, e nada é comparado",
    juiz_pendente: "Respostas à espera de um juiz ficaram de fora; a taxa deve estar baixa demais",
    fontes_diferentes: "A condição com ferramentas junta fontes diferentes",
    modelos_excluidos: "Fora do estudo, por serem linhas de base ou estarem incompletos",
    contagens_divergentes: "As respostas brutas não dão as contagens publicadas",
  } satisfies Record<StudyWarning["tipo"], string>,

  heldOut: "Conjunto privado (held-out)",
  heldOutIntro: (items: string, day: string): string =>
    "Um modelo que decorou o banco público vai melhor nele do que em itens que nunca viu. A " +
    `diferença é a nota nos itens públicos menos a nota em ${items} itens privados (${day}).`,
  rehearsalMark: "ensaio",
  rehearsal: "Este é um ensaio: o segredo do conjunto é público. Ele mostra o método, e não " +
    "prova nada sobre nenhum modelo.",
  gap: "Diferença, em pontos",
  conclusion: "Conclusão",
  conclusions: {
    memorizacao: "Memorização",
    sem_evidencia: "Sem evidência",
    inconclusivo: "Inconclusivo",
  } satisfies Record<HeldOutModel["conclusao"], string>,
  heldOutMargin: (points: number): string =>
    `“Sem evidência” descarta uma diferença de ${points} pontos ou mais.`,

  answers: "Respostas",
  answersIntro: (evaluator: string): string =>
    `Todas as respostas, com o veredito do avaliador ${evaluator}. Abra uma para vê-la ao lado ` +
    "do enunciado oficial. A busca ignora acentos; use aspas para uma frase exata.",
  needsScript: "As respostas aparecem aqui quando o JavaScript da página é executado.",
  footer:
    "Gerado pelo bncc-benchmark. As respostas são texto de modelos, muitas vezes inventado: " +
    "não as use como referência. Elas seguem os termos de cada provedor.",
  keyCredit: (version: string): string => `Gabarito: ${version}, do bncc.dev (CC BY 4.0).`,
};

export type PageLabels = typeof pt;
