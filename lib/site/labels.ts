// The site's own words, as [Portuguese, English].
import type { Locale } from "../language/labels.ts";
import type { Dictionary } from "../language/translate.ts";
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
  otherLanguage: ["English", "Português"],

  siteLead: ["Professores colam códigos da BNCC em planos de aula, e os modelos de linguagem os inventam. Aqui, cada resposta é conferida com o texto oficial.", "Teachers paste codes of Brazil's national curriculum into lesson plans, and language models make them up. Here, every answer is checked against the official text."],
  latest: ["Rodada de {month}: {models} modelos, {answers} respostas", "The round of {month}: {models} models, {answers} answers"],
  wholeReport: ["Ver o relatório completo, com cada resposta", "See the whole report, with every answer"],
  checkTitle: ["O seu plano de aula está certo?", "Is your lesson plan right?"],
  checkLead: ["Cole o texto ou solte o arquivo, e veja cada código ao lado do texto oficial. Nada sai do seu navegador.", "Paste the text or drop the file, and see each code beside the official text. Nothing leaves your browser."],
  laterTitle: ["Depois dessa rodada", "Since that round"],
  later: ["Em {month}, o bncc.dev mediu {count} modelos, e a maior Nota foi {nota} ({name}). São números deles, não recalculados aqui nem comparáveis com os desta rodada.", "In {month}, bncc.dev measured {count} models, and the highest Nota was {nota} ({name}). Those figures are theirs: not recomputed here, and not comparable with this round's."],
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
  inventionOf: ["invenção {rate}", "invention {rate}"],
  sameModel: ["O mesmo modelo", "The same model"],
  notComparable: ["Não dá para comparar", "Not comparable"],
  oneRound: ["Só numa rodada", "In one round only"],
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

export type SiteLocale = Locale<keyof typeof SITE_LABELS>;
