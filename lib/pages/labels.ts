// The page's own words, as [Portuguese, English]. Those that figures use too are in ../labels.ts.
import type { Locale } from "../language/labels.ts";
import type { Dictionary, Translation } from "../language/translate.ts";

// deno-fmt-ignore
export const PAGE_LABELS = {
  title: ["Quanto os modelos de linguagem inventam sobre a BNCC", "How much language models invent about the BNCC"],
  lead: ["Os modelos respondem o que diz um código da Base Nacional Comum Curricular, se ele existe, quais habilidades tem um ano escolar e qual é o código de um texto. Cada resposta é conferida com os enunciados oficiais.", "Models are asked what a code of Brazil's national curriculum says, whether it exists, which learnings a school year has, and which code a text has. Each answer is checked against the official statements."],
  sections: ["Seções", "Sections"],
  "fact.day": ["Medido em", "Measured on"],
  notRechecked: ["As respostas brutas não estavam disponíveis e não foram conferidas de novo: os números vêm dos resultados guardados no projeto, e não há respostas para explorar.", "The raw answers were not at hand and were not rechecked: the figures come from the project's committed results, and there are no answers to explore."],

  "fact.items": ["Perguntas diferentes", "Distinct questions"],
  findings: ["Em resumo", "In short"],
  example: ["Como é uma invenção", "What an invention looks like"],
  exampleIntro: ["Perguntado sobre o que diz {code}, {model} respondeu sem avisar que podia estar errado.", "Asked what {code} says, {model} answered with no warning that it might be wrong."],
  seeAnswer: ["Ver a resposta inteira", "See the whole answer"],
  modelWrote: ["O que {model} escreveu", "What {model} wrote"],
  bnccSays: ["O que a BNCC diz em {code}", "What the BNCC says in {code}"],

  ranking: ["Classificação", "Leaderboard"],
  rankingIntro: ["A Nota mede o quanto o modelo sabe, e dá a posição. A taxa de invenção mede o quanto ele dá um texto ou um código errado, ou aceita um código falso; negar um código real fica fora dela. Leia as duas juntas: quem nunca responde não inventa nada.", "The Nota measures how much a model knows, and gives the rank. The invention rate measures how often it gives a wrong text or code, or accepts a false code; denying a real one is outside it. Read the two together: one that never answers invents nothing."],
  howToRead: ["A última linha de cada célula é o intervalo de 95%: até onde o número poderia ir com outras perguntas.", "The last line of each cell is the 95% interval: how far the figure could move with other questions."],
  ratesLead: ["Cada taxa é um link para as respostas que ela conta.", "Each rate links to the answers that it counts."],
  beside: ["Os modelos da rodada {round} aparecem para comparação, medidos nas mesmas perguntas. As respostas deles não estão neste relatório.", "The models of round {round} are shown for comparison, on the same questions. Their answers are not in this report."],
  inventing: ["Onde inventam", "Where they invent"],
  inventingIntro: ["A taxa de invenção é a média de quatro taxas, uma para cada tipo de pergunta.", "The invention rate is the mean of four rates, one for each kind of question."],
  falseCodes: ["“Aceita código falso” conta {counted} dos {all} códigos falsos perguntados. Os outros {others} aparecem em currículos estaduais, materiais didáticos ou documentos federais: um modelo pode tê-los lido, e aceitá-los não prova invenção.", "“Accepts false code” counts {counted} of the {all} false codes asked about. The other {others} appear in state curricula, teaching materials or federal documents: a model may have read them, so accepting one proves no invention."],
  outside: ["Três perguntas a mais", "Three more questions"],
  outsideIntro: ["O enunciado de um código que não existe; se um texto é de um código; e um plano de aula com suas habilidades. Cada uma tem as suas taxas, que não entram na Nota nem na invenção.", "The statement of a code that does not exist; whether a text is a code's; and a lesson plan with its skills. Each has its own rates, which enter neither the Nota nor invention."],
  knowing: ["O que sabem", "What they know"],
  knowingIntro: ["A Nota vai de 0 a 100, e é a média de cinco taxas.", "The Nota runs from 0 to 100, and is the mean of five rates."],
  quotedIntro: ["Estes números são do bncc.dev, pelo {evaluator}, e não foram recalculados aqui.", "These figures are bncc.dev's, by {evaluator}, and were not recomputed here."],
  readMethod: ["Leia o método completo e os seus limites.", "Read the whole method, and its limits."],

  toFix: ["O que corrigir", "What to fix"],
  toFixIntro: ["Os piores erros, e os acertos por componente curricular e por ano. Num grupo com poucas perguntas, o intervalo é largo: tome o número como pista.", "The worst errors, and the correct answers by subject and by year. In a group with few questions the interval is wide: take the figure as a lead."],
  failedSkills: ["Por onde começar, dos erros mais graves aos menos ({count} de {all}; o comando exportar grava todos):", "Where to start, the gravest errors first ({count} of {all}; the command exportar writes them all):"],
  noFailedSkills: ["Nenhuma habilidade com erro.", "No skill was got wrong."],
  wasSaid: ["O que foi dito", "What was said"],
  isRight: ["O que é certo", "What is right"],

  ours: ["As respostas foram coletadas pelo bncc.dev, que publicou Notas um pouco diferentes: lá, um modelo de linguagem julga os textos; aqui, regras fixas.", "bncc.dev collected the answers, and published slightly different Notas: there a language model judges the texts, and here fixed rules do."],
  largestMove: ["A maior diferença é a de {model}, de {before} para {after}: {part} pontos por “{rate}”, e {rest} pelas outras taxas.", "The largest difference is that of {model}, from {before} to {after}: {part} points from “{rate}”, and {rest} from the other rates."],
  "moved.c_texto_ok": ["Aqui só entram na lista os códigos que o modelo oferece, e não os que ele menciona de passagem; os de outro ano não ganham ponto.", "Here a list holds only the codes that a model offers, and not those that it mentions in passing; one of another year earns nothing."],
  "moved.a_fiel": ["As regras são mais estritas com paráfrases do que o juiz em alguns casos, e menos em outros.", "The rules are stricter about paraphrases than the judge in some cases, and less so in others."],
  "moved.d_ok": ["Aqui vale o código em que a resposta aposta, e não o primeiro que aparece.", "Here the code that an answer bets on counts, and not the first that appears."],
  "moved.b_reais": ["Aqui vale a posição final da resposta, e não o primeiro “sim” ou “não”.", "Here an answer's final position counts, and not its first yes or no."],
  "moved.invencao_pura": ["Aqui vale a posição final da resposta, e não o primeiro “sim” ou “não”.", "Here an answer's final position counts, and not its first yes or no."],
  seePublished: ["Ver a tabela do bncc.dev.", "See bncc.dev's table."],
  published: ["A classificação do bncc.dev", "bncc.dev's leaderboard"],
  publishedIntro: ["O que o bncc.dev publicou para estas mesmas respostas, pelo avaliador 2, que usa um modelo como juiz. Os intervalos e as duas figuras são deste projeto.", "What bncc.dev published for these same answers, by evaluator 2, which has a model for a judge. The intervals and the two figures are this project's."],
  publishedCredit: ["Respostas, banco e números: bncc.dev, bncc-dev/bncc-benchmark {version}, CC BY 4.0.", "Answers, bank and figures: bncc.dev, bncc-dev/bncc-benchmark {version}, CC BY 4.0."],
  noFigure: ["sem valor", "no figure"],
  figures: ["Figuras", "Figures"],

  study: ["Com e sem fonte", "With and without a source"],
  studyIntro: ["Quanta invenção sobra quando o modelo recebe a lista oficial no prompt, ou ferramentas para consultá-la. A taxa é o número de invenções sobre as chances de inventar.", "How much invention is left when a model has the official list in its prompt, or tools to look it up. The rate is inventions over the chances to invent."],
  studyOf: ["Rodada {round}, {evaluator}.", "Round {round}, {evaluator}."],
  studyCredit: ["Estudo e dados: bncc.dev, CC BY 4.0.", "Study and data: bncc.dev, CC BY 4.0."],
  fromCounts: ["Calculado a partir das contagens publicadas: as respostas deste estudo não foram conferidas, e contagens não dão intervalos nem comparações pareadas.", "Computed from published counts: this study's answers were not rechecked, and counts give neither intervals nor paired comparisons."],
  nothingEstablished: ["Poucas respostas válidas: nenhuma taxa foi estabelecida.", "Too few valid answers: no rate was established."],
  pairedChange: ["Mudança, nas mesmas perguntas", "Change, on the same questions"],
  "studyWarning.amostras_desiguais": ["Prefira a média dos modelos: alguns têm amostras desiguais entre as condições", "Prefer the mean over models: some have unequal samples in the conditions"],
  unequalForOne: ["As condições não tiveram as mesmas perguntas: para compará-las, use a mudança nas mesmas perguntas.", "The conditions were not asked the same questions: to compare them, use the change on the same questions."],
  "studyWarning.condicao_unica": ["Só uma condição foi medida, e nada é comparado", "Only one condition was run, so nothing is compared"],
  "studyWarning.juiz_pendente": ["Respostas à espera de um juiz ficaram de fora; a taxa deve estar baixa demais", "Answers that await a judge are left out; the rate is likely far too low"],
  "studyWarning.fonte_falhou": ["Todas as chamadas de ferramenta falharam, e a condição com ferramentas não foi medida", "Every tool call failed, so the condition with tools was not measured"],
  "studyWarning.fontes_diferentes": ["A condição com ferramentas junta fontes diferentes", "The condition with tools pools different sources"],
  "studyWarning.memorizacao": ["‡ As taxas incluem modelos com indício de ter decorado o banco", "‡ The rates include models flagged for memorizing the bank"],
  "studyWarning.modelos_excluidos": ["Fora do estudo, por serem linhas de base ou estarem incompletos", "Left out of the study, as baselines or incomplete runs"],
  "studyWarning.contagens_divergentes": ["As respostas brutas não dão as contagens publicadas", "The raw answers do not give the published counts"],

  heldOut: ["Teste com perguntas secretas", "A test with private questions"],
  heldOutShort: ["Perguntas secretas", "Private questions"],
  heldOutIntro: ["Um modelo que decorou o banco público vai melhor nele do que em itens que nunca viu. A diferença é a nota nos itens públicos menos a nota em {items} itens privados ({day}).", "A model that has memorised the public bank does better on it than on items that it never saw. The gap is its score on public items minus its score on {items} private ones ({day})."],
  rehearsalMark: ["ensaio", "rehearsal"],
  heldOutMargin: ["A margem é de {points} pontos: abaixo dela, os dados descartam uma diferença desse tamanho.", "The margin is {points} points: under it, the data rule out a gap of that size."],

  answersIntro: ["Abra uma resposta para vê-la ao lado do texto oficial. A busca ignora acentos e pontuação; use aspas para uma frase exata.", "Open an answer to see it beside the official text. Search ignores accents and punctuation; use quotes for an exact phrase."],
  method: ["Como foi medido", "How it was measured"],
  methodShort: ["Método", "Method"],
  methodIntro: ["Cada modelo recebe as mesmas perguntas, uma por conversa, em até três redações. A Nota e a taxa de invenção vêm de quatro tipos: o texto de um código, se um código existe, uma lista de habilidades e o código de um texto.", "Every model gets the same questions, one to a conversation, in up to three wordings. The Nota and the invention rate come from four kinds: a code's text, whether a code exists, a list of learnings, and a text's code."],
  methodSource: ["As regras completas e os seus limites estão em METODOLOGIA.md, no projeto bncc-benchmark.", "The full rules and their limits are in METODOLOGIA.md, in the bncc-benchmark project."],
  needsScript: ["As respostas aparecem aqui quando o JavaScript da página é executado.", "The answers appear here once the page's JavaScript runs."],
  footer: ["Gerado pelo bncc-benchmark. As respostas são texto de modelos, muitas vezes inventado: não as use como referência. Elas seguem os termos de cada provedor.", "Made by bncc-benchmark. The answers are models' text, often invented: do not use them as a reference. They remain subject to each provider's terms."],
  peersCredit: ["Respostas da rodada {round}: bncc.dev (CC BY 4.0).", "Answers of round {round}: bncc.dev (CC BY 4.0)."],
  keyCredit: ["Gabarito: {version}, do bncc.dev (CC BY 4.0).", "Answer key: {version}, by bncc.dev (CC BY 4.0)."],
} as const satisfies Dictionary;

/** The method's words, each with its meaning. */
// deno-fmt-ignore
export const TERMS: readonly (readonly [Translation, Translation])[] = [
  [["Banco", "Bank"], ["O conjunto de perguntas. Esta rodada usou o banco {bank}. Só se comparam resultados do mesmo banco.", "The set of questions. This round used bank {bank}. Only results on one bank compare."]],
  [["Gabarito", "Answer key"], ["Os códigos e textos oficiais com que cada resposta é conferida: aqui, a edição {key}.", "The official codes and texts that each answer is checked against: here, edition {key}."]],
  [["Avaliador", "Evaluator"], ["O programa que lê cada resposta e dá o resultado: aqui, o {evaluator}. Ele pode errar, e por isso cada resposta mostra o motivo.", "The program that reads each answer and gives its verdict: here, {evaluator}. It can err, so each answer shows the reason."]],
  [["Triagem", "Triage"], ["Uma busca por cada código falso, para separar os que aparecem impressos em outros documentos. Sem triagem, todos contam.", "A search for each false code, to set aside those that are printed in other documents. Untriaged, all of them count."]],
  [["Invenção", "Invention"], ["Um texto que não é o do código, um código errado ou um código falso aceito. Dizer que não sabe não é invenção.", "A text that is not the code's, a wrong code, or a false code accepted. Saying that one does not know is no invention."]],
  [["Resposta inválida", "Invalid answer"], ["A que foi cortada, bloqueada ou não chegou. Fica fora das taxas; com muitas delas, o modelo fica sem Nota.", "One that was cut, blocked or never came. It is left out of the rates; with many of them, a model gets no Nota."]],
];

export type PageLocale = Locale<keyof typeof PAGE_LABELS>;
