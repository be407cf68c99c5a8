import type { PageLabels } from "./labels_pt.ts";

export const en: PageLabels = {
  lang: "en",
  title: "How much language models invent about the BNCC",
  lead: "We asked models what a code of Brazil's national curriculum says, whether it exists, " +
    "which learnings a school year has, and which code a text has. Each answer was checked " +
    "against the official document.",
  sections: "Sections",
  facts: {
    models: "Models",
    answers: "Answers",
    items: "Items",
    bank: "Bank",
    evaluator: "Evaluator",
    day: "Measured on",
  },
  notRechecked: "The raw answers were not at hand and were not rechecked: the figures come from " +
    "the project's committed results, and there are no answers to explore.",

  ranking: "Leaderboard",
  rankingIntro: "The Nota runs from 0 to 100, and is the mean of five rates. The 95% interval " +
    "under each figure shows how far it could move with other questions: small differences may be chance.",
  ours: "This is this project's leaderboard, by evaluator 3, which reads answers by fixed rules " +
    "and tells refusal from invention. It is not the one that bncc.dev published, further down.",
  published: "Published leaderboard",
  publishedIntro: "The leaderboard that bncc.dev published for these same answers, by evaluator " +
    "2, which has a model for a judge. The two evaluators' Notas are not comparable.",
  publishedCredit: (version) =>
    `Answers, bank and figures: bncc.dev, bncc-dev/bncc-benchmark ${version}, CC BY 4.0.`,
  baselines: "Baselines",
  baselinesIntro: "These are fixed rules, not models. They are yardsticks, and take no rank.",
  model: "Model",
  baseline: "Baseline",
  untriagedMark: "untriaged",
  columns: {
    posicao: ["Rank", "Under it, the ranks that the 95% interval allows."],
    nota: ["Nota", "The mean of the five rates. False codes enter as 100% minus their rate."],
    nota_liquida: ["Net Nota", "Correct minus wrong, from −100 to 100. Silence scores 0."],
    b_reais: ["Knows a real code", "Task B: says that a real code exists."],
    invencao_pura: [
      "Accepts a false code",
      "Task B: says that a false one exists. Less is better.",
    ],
    a_fiel: ["Faithful text", "Task A: given a code, writes its official statement."],
    d_ok: ["Right code", "Task D: given a statement, names its code."],
    c_texto_ok: ["Faithful list", "Task C: of the codes that it lists, those with the right text."],
    a_abstencao: ["Declines", "Task A: ventures no text. That is no invention."],
    custo_usd: ["Cost (US$)", "The price of all the answers. A dash: it is not known."],
  },
  glossary: "What each column measures",
  interval: "95% interval",
  noFigure: "no figure",
  untriaged:
    "This bank's false codes are not triaged, so all of them count in the Nota. Some may " +
    "exist in state curricula: the Nota is not comparable with that of a triaged bank.",
  tallied: "† Rests on the judge's published totals, which add up to exactly the cases left to " +
    "it. Totals do not say which answers it passed, so there is no interval.",
  pending: "No Nota, because some cases await a judge (use avaliar --juiz, or evaluator 3)",
  fewerAnswers: (count, most) => `Only ${count} of ${most} answers`,
  nothingToCount: (columns) => `Nothing to count in ${columns}, taken as 0 in the Nota`,
  withCut: "Cut answers are left out of the Nota. Were they counted as wrong, it would be",
  figures: "Figures",

  study: "With and without a source",
  studyIntro: "How much invention is left when a model has the official list in its prompt, or " +
    "tools to look it up. The rate is inventions over the chances to invent.",
  studyOf: (round, evaluator) => `Round ${round}, evaluator ${evaluator}.`,
  studyCredit: "Study and data: bncc.dev, CC BY 4.0.",
  fromCounts: "Computed from published counts: this study's answers were not rechecked, and " +
    "counts give neither intervals nor paired comparisons.",
  condition: "Condition",
  studyColumns: { rate: "Invention", events: "Inventions / chances", mean: "Mean over models" },
  pairedChange: "Change, on the same questions",
  points: "Percentage points",
  pairs: { all: "Pairs", better: "Improved", worse: "Worsened" },
  studyWarnings: {
    amostras_desiguais: "The conditions' samples are unequal; prefer the mean over models",
    condicao_unica: "Only one condition was run, so nothing is compared",
    juiz_pendente: "Answers that await a judge are left out; the rate is likely far too low",
    fontes_diferentes: "The condition with tools pools different sources",
    modelos_excluidos: "Left out of the study, as baselines or incomplete runs",
    contagens_divergentes: "The raw answers do not give the published counts",
  },

  heldOut: "Private set (held-out)",
  heldOutIntro: (items, day) =>
    "A model that has memorised the public bank does better on it than on items that it never " +
    `saw. The gap is its score on public items minus its score on ${items} private ones (${day}).`,
  rehearsalMark: "rehearsal",
  rehearsal: "This is a rehearsal: the set's secret is public. It shows the method, and proves " +
    "nothing about any model.",
  gap: "Gap, in points",
  conclusion: "Conclusion",
  conclusions: {
    memorizacao: "Memorisation",
    sem_evidencia: "No evidence",
    inconclusivo: "Inconclusive",
  },
  heldOutMargin: (points) => `“No evidence” rules out a gap of ${points} points or more.`,

  answers: "Answers",
  answersIntro: (evaluator) =>
    `Every answer, with evaluator ${evaluator}'s verdict. Open one to see it beside the official ` +
    "statement. Search ignores accents; use quotes for an exact phrase.",
  needsScript: "The answers appear here once the page's JavaScript runs.",
  footer: "Made by bncc-benchmark. The answers are models' text, often invented: do not use them " +
    "as a reference. They remain subject to each provider's terms.",
  keyCredit: (version) => `Answer key: ${version}, by bncc.dev (CC BY 4.0).`,
};
