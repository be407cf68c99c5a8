// The page's own words, as [Portuguese, English]. Those that figures use too are in ../labels.ts.
import type { Dictionary, Locale } from "../labels.ts";

// deno-fmt-ignore
export const PAGE_LABELS = {
  title: ["Quanto os modelos de linguagem inventam sobre a BNCC", "How much language models invent about the BNCC"],
  lead: ["Os modelos respondem o que diz um código da Base Nacional Comum Curricular, se ele existe, quais habilidades tem um ano escolar e qual é o código de um texto. Cada resposta é conferida com os enunciados oficiais.", "Models are asked what a code of Brazil's national curriculum says, whether it exists, which learnings a school year has, and which code a text has. Each answer is checked against the official statements."],
  sections: ["Seções", "Sections"],
  swipe: ["Tabelas e figuras continuam para o lado: deslize para ver mais.", "Tables and figures go on sideways: swipe to see more."],
  "fact.items": ["Itens", "Items"],
  "fact.bank": ["Banco", "Bank"],
  "fact.evaluator": ["Avaliador", "Evaluator"],
  "fact.day": ["Medido em", "Measured on"],
  notRechecked: ["As respostas brutas não estavam disponíveis e não foram conferidas de novo: os números vêm dos resultados guardados no projeto, e não há respostas para explorar.", "The raw answers were not at hand and were not rechecked: the figures come from the project's committed results, and there are no answers to explore."],

  ranking: ["Classificação", "Leaderboard"],
  rankingIntro: ["A Nota vai de 0 a 100 e é a média de cinco taxas. O intervalo de 95%, abaixo de cada número, mostra quanto ele poderia variar com outras perguntas: diferenças pequenas podem ser acaso.", "The Nota runs from 0 to 100, and is the mean of five rates. The 95% interval under each figure shows how far it could move with other questions: small differences may be chance."],
  ours: ["O bncc.dev coletou as respostas. Esta classificação é deste projeto, pelo avaliador 3, que as lê por regras fixas e separa recusa de invenção. A do bncc.dev vem mais abaixo.", "bncc.dev collected the answers. This leaderboard is this project's, by evaluator 3, which reads them by fixed rules and tells refusal from invention. Theirs is further down."],
  published: ["Classificação publicada", "Published leaderboard"],
  publishedIntro: ["A classificação que o bncc.dev publicou para estas mesmas respostas, pelo avaliador 2, que usa um modelo como juiz. Os intervalos, e a comparação com o avaliador 3, são deste projeto.", "The leaderboard that bncc.dev published for these same answers, by evaluator 2, which has a model for a judge. The intervals, and the comparison with evaluator 3, are this project's."],
  publishedCredit: ["Respostas, banco e números: bncc.dev, bncc-dev/bncc-benchmark {version}, CC BY 4.0.", "Answers, bank and figures: bncc.dev, bncc-dev/bncc-benchmark {version}, CC BY 4.0."],
  untriagedMark: ["sem triagem", "untriaged"],
  glossary: ["O que cada coluna mede", "What each column measures"],
  noFigure: ["sem valor", "no figure"],
  figures: ["Figuras", "Figures"],

  study: ["Com e sem fonte", "With and without a source"],
  studyIntro: ["Quanta invenção sobra quando o modelo recebe a lista oficial no prompt, ou ferramentas para consultá-la. A taxa é o número de invenções sobre as chances de inventar.", "How much invention is left when a model has the official list in its prompt, or tools to look it up. The rate is inventions over the chances to invent."],
  studyOf: ["Rodada {round}, avaliador {evaluator}.", "Round {round}, evaluator {evaluator}."],
  studyCredit: ["Estudo e dados: bncc.dev, CC BY 4.0.", "Study and data: bncc.dev, CC BY 4.0."],
  fromCounts: ["Calculado a partir das contagens publicadas: as respostas deste estudo não foram conferidas, e contagens não dão intervalos nem comparações pareadas.", "Computed from published counts: this study's answers were not rechecked, and counts give neither intervals nor paired comparisons."],
  condition: ["Condição", "Condition"],
  "studyColumn.rate": ["Invenção", "Invention"],
  "studyColumn.events": ["Invenções / chances", "Inventions / chances"],
  pairedChange: ["Mudança, nas mesmas perguntas", "Change, on the same questions"],
  points: ["Pontos percentuais", "Percentage points"],
  "pair.all": ["Pares", "Pairs"],
  "pair.better": ["Melhoraram", "Improved"],
  "pair.worse": ["Pioraram", "Worsened"],
  "studyWarning.amostras_desiguais": ["Prefira a média dos modelos: alguns têm amostras desiguais entre as condições", "Prefer the mean over models: some have unequal samples in the conditions"],
  "studyWarning.condicao_unica": ["Só uma condição foi medida, e nada é comparado", "Only one condition was run, so nothing is compared"],
  "studyWarning.juiz_pendente": ["Respostas à espera de um juiz ficaram de fora; a taxa deve estar baixa demais", "Answers that await a judge are left out; the rate is likely far too low"],
  "studyWarning.fontes_diferentes": ["A condição com ferramentas junta fontes diferentes", "The condition with tools pools different sources"],
  "studyWarning.modelos_excluidos": ["Fora do estudo, por serem linhas de base ou estarem incompletos", "Left out of the study, as baselines or incomplete runs"],
  "studyWarning.contagens_divergentes": ["As respostas brutas não dão as contagens publicadas", "The raw answers do not give the published counts"],

  heldOut: ["Conjunto privado (held-out)", "Private set (held-out)"],
  heldOutIntro: ["Um modelo que decorou o banco público vai melhor nele do que em itens que nunca viu. A diferença é a nota nos itens públicos menos a nota em {items} itens privados ({day}).", "A model that has memorised the public bank does better on it than on items that it never saw. The gap is its score on public items minus its score on {items} private ones ({day})."],
  rehearsalMark: ["ensaio", "rehearsal"],
  heldOutMargin: ["A margem é de {points} pontos: abaixo dela, os dados descartam uma diferença desse tamanho.", "The margin is {points} points: under it, the data rule out a gap of that size."],

  answersIntro: ["Todas as respostas, com o veredito do avaliador {evaluator}. Abra uma para vê-la ao lado do enunciado oficial. A busca ignora acentos; use aspas para uma frase exata.", "Every answer, with evaluator {evaluator}'s verdict. Open one to see it beside the official statement. Search ignores accents; use quotes for an exact phrase."],
  needsScript: ["As respostas aparecem aqui quando o JavaScript da página é executado.", "The answers appear here once the page's JavaScript runs."],
  footer: ["Gerado pelo bncc-benchmark. As respostas são texto de modelos, muitas vezes inventado: não as use como referência. Elas seguem os termos de cada provedor.", "Made by bncc-benchmark. The answers are models' text, often invented: do not use them as a reference. They remain subject to each provider's terms."],
  keyCredit: ["Gabarito: {version}, do bncc.dev (CC BY 4.0).", "Answer key: {version}, by bncc.dev (CC BY 4.0)."],
} as const satisfies Dictionary;

export type PageLocale = Locale<keyof typeof PAGE_LABELS>;
