// The site's own words, as [Portuguese, English].
import type { Locale } from "../language/labels.ts";
import type { Dictionary, Translation } from "../language/translate.ts";
import { PAGE_LABELS } from "../pages/labels.ts";

// deno-fmt-ignore
export const SITE_LABELS = {
  ...PAGE_LABELS,
  site: ["Site", "Site"],
  "page.index": ["Início", "Home"],
  "page.conferir": ["Conferir um plano", "Check a plan"],
  "page.modelos": ["Modelos", "Models"],
  "page.held-out": ["Perguntas secretas", "Private questions"],
  "page.notebooks": ["Notebooks", "Notebooks"],
  "page.dados": ["Dados", "Data"],
  "page.METODOLOGIA": ["Método", "Method"],
  "page.manual": ["Manual", "Manual"],
  otherLanguage: ["English", "Português"],

  siteLead: ["A BNCC, o currículo nacional, dá um código e um texto oficial a cada aprendizagem. Professores colam esses códigos em planos de aula, e os modelos de linguagem os inventam.", "The BNCC, Brazil's national curriculum, gives each learning a code and an official text. Teachers paste those codes into lesson plans, and language models make them up."],
  latest: ["Rodada de {month}: {models} modelos", "The round of {month}: {models} models"],
  "source.quoted": ["Números do bncc.dev, que criou este teste, pelo avaliador deles. Não foram recalculados aqui.", "Figures from bncc.dev, who made this test, by its own evaluator. They are not recomputed here."],
  "source.scored": ["{answers} respostas coletadas pelo bncc.dev, que criou este teste, e avaliadas aqui.", "{answers} answers collected by bncc.dev, who made this test, and scored here."],
  "source.local": ["{answers} respostas, avaliadas aqui.", "{answers} answers, scored here."],
  wholeReport: ["Ver o relatório completo", "See the whole report"],
  terms: ["Como ler", "How to read this"],
  more: ["Outros resultados", "Other results"],
  provedTitle: ["A rodada de {month}, refeita das respostas", "The round of {month}, proved from its answers"],
  proved: ["A rodada de {month} é refeita aqui a partir das respostas brutas. Os que menos inventavam ({names}) ficaram em {modules}. São modelos anteriores, e as duas rodadas não se comparam.", "The round of {month} is scored here from its raw answers. Those that invented least ({names}) were at {modules}. They are earlier models, and the two rounds do not compare."],
  differsTitle: ["Por que a tabela do bncc.dev é outra", "Why bncc.dev's table differs"],
  differs: ["Até {month}, o avaliador do bncc.dev contava muitas recusas como invenção, e o deste projeto não. Nas mesmas respostas, o texto inventado de {name} é {theirs} lá e {ours} aqui.", "Up to {month}, bncc.dev's evaluator counted many refusals as invention, and this project's does not. On the same answers, {name}'s invented text is {theirs} there and {ours} here."],
  checkTitle: ["O seu plano de aula está certo?", "Is your lesson plan right?"],
  checkLead: ["Cole o texto ou solte o arquivo, e veja cada código ao lado do texto oficial. Nada sai do seu navegador.", "Paste the text or drop the file, and see each code beside the official text. Nothing leaves your browser."],
  studyTitle: ["Uma fonte ajuda?", "Does a source help?"],
  studyLine: ["No estudo do bncc.dev, a parcela de invenções foi: {rates}.", "In bncc.dev's study, the share of inventions was: {rates}."],
  seeIt: ["Ver a rodada", "See the round"],
  rounds: ["Todas as rodadas", "Every round"],
  round: ["Rodada", "Round"],
  bank: ["banco {bank}", "bank {bank}"],
  whose: ["De onde vêm os números", "Where the figures come from"],
  "origin.official": ["Respostas do bncc.dev, avaliadas aqui", "bncc.dev's answers, scored here"],
  "origin.quoted": ["Do bncc.dev, não recalculados", "bncc.dev's, not recomputed"],
  "origin.local": ["Medidos por este projeto", "Measured by this project"],

  modelsTitle: ["Cada modelo, de uma rodada para a outra", "Each model, from round to round"],
  modelsLead: ["Só ficam lado a lado as rodadas com as mesmas perguntas e o mesmo avaliador. Mesmo assim, um nome pode passar a ser outro modelo: sob cada nome está o que se pode comparar.", "Only rounds with the same questions and the same evaluator stand side by side. Even so, a name may come to mean another model: under each name is what can be compared."],
  family: ["As rodadas de {months}", "The rounds of {months}"],
  inventionOf: ["invenção {rate}\n2018: {base}\nComputação: {computing}", "invention {rate}\n2018: {base}\nComputing: {computing}"],
  theirModules: ["† As alucinações que o bncc.dev conta: outra medida, sem os textos errados em listas.", "† The hallucinations that bncc.dev counts: another measure, with no wrong text in a list."],
  sameModel: ["O mesmo modelo", "The same model"],
  notComparable: ["Não dá para comparar", "Not comparable"],
  oneRound: ["Só numa rodada", "In one round only"],
  otherRounds: ["Também em outras rodadas, não comparáveis", "Also in other rounds, not comparable"],
  noneComparable: ["Ainda não há duas rodadas comparáveis.", "No two rounds are comparable yet."],

  noRealHeldOut: ["Nenhum teste com perguntas realmente secretas foi publicado ainda.", "No test with really private questions has been published yet."],
  inEnglish: ["Esta página está em inglês.", ""],
  notebooksLead: ["Cada notebook refaz os seus números a partir das respostas brutas. Estão em inglês.", "Each notebook works its figures out from the raw answers."],
  dataLead: ["As tabelas de cada rodada. Os números deste projeto são CC BY 4.0; as respostas e os números do bncc.dev também, com crédito a eles. As respostas seguem ainda os termos de cada provedor.", "Each round's tables. This project's figures are CC BY 4.0, and so are bncc.dev's answers and figures, with credit to them. Answers also remain subject to each provider's terms."],
  "part.leaderboard": ["A classificação", "The leaderboard"],
  "part.publicado": ["A classificação do bncc.dev, não recalculada", "bncc.dev's leaderboard, not recomputed"],
  "part.dados": ["Cada resposta, com o seu resultado", "Every answer, with its verdict"],
  "part.citacoes": ["Cada código que um modelo listou", "Every code that a model listed"],
  "part.estudo": ["Com e sem fonte", "With and without a source"],
  "part.held-out": ["O teste com perguntas secretas", "The test with private questions"],
  fields: ["O que cada campo guarda.", "What each field holds."],
  runThem: ["Como executá-los.", "How to run them."],
  siteFooter: ["bncc-benchmark, uma implementação independente do benchmark do bncc.dev. O gabarito, o banco v1 e as respostas das rodadas oficiais são do bncc.dev (CC BY 4.0).", "bncc-benchmark, an independent implementation of bncc.dev's benchmark. The answer key, bank v1 and the official rounds' answers are bncc.dev's (CC BY 4.0)."],
} as const satisfies Dictionary;

/** The home page's words, each with its meaning. */
// deno-fmt-ignore
export const HOME_TERMS: readonly (readonly [Translation, Translation])[] = [
  [["Taxa de invenção", "Invention rate"], ["O quanto o modelo dá um texto ou um código errado, ou aceita um código falso, na média de quatro tipos de pergunta. Dizer “não sei” não conta, nem negar um código real.", "How often a model gives a wrong text or code, or accepts a false code, as a mean over four kinds of question. Saying “I don't know” does not count, and nor does denying a real code."]],
  [["Nota", "Nota"], ["O quanto o modelo sabe, de 0 a 100. Quem nunca responde não inventa nada, mas tem Nota 20.", "The score for how much a model knows, from 0 to 100. One that never answers invents nothing, but has a Nota of 20."]],
  [["Intervalo de 95%", "95% interval"], ["Até onde o número poderia ir com outras perguntas do mesmo tipo. Quando a diferença pode ser acaso, damos o grupo, e não um vencedor.", "How far a figure could move with other questions of the same kind. Where a gap may be chance, the group is named, and no winner."]],
  [["BNCC 2018 e Computação", "The BNCC of 2018, and Computing"], ["A Base Nacional Comum Curricular é de 2018. Computação é um complemento de 2022, que os melhores modelos conhecem menos.", "The Base Nacional Comum Curricular dates from 2018. Computing is a supplement of 2022, which the best models know less well."]],
  [["bncc.dev", "bncc.dev"], ["O projeto de dados abertos que criou este teste e coletou as respostas das rodadas oficiais. É mantido pela Profy, que vende produtos com IA sobre a BNCC. Este site é independente.", "The open-data project that made this test and collected the official rounds' answers. Its maintainer, Profy, sells AI products on the BNCC. This site is independent of it."]],
];

export type SiteLocale = Locale<keyof typeof SITE_LABELS>;
