// What bncc.dev says of its own rounds, restated: errata, and which rounds may be compared.
import { OFFICIAL_ROUNDS, PUBLISHED_STUDY, QUOTED_ROUNDS } from "./rounds.ts";

/** One text in both languages. */
export interface Bilingual {
  pt: string;
  en: string;
}

/** Something that a reader of a round's published figures must be told. */
export interface Notice {
  tipo: "errata" | "comparabilidade" | "ressalva";
  texto: Bilingual;
}

const [JULY, AUGUST] = OFFICIAL_ROUNDS;
const [SEPTEMBER, NOVEMBER] = QUOTED_ROUNDS;

/** The models that both September and November measured. */
const REMEASURED = [
  "muse-spark-13",
  "deepseek-pro",
  "sonnet-bedrock",
  "haiku-bedrock",
  "qwen-38-flash",
];

const BREAK_IN_SEPTEMBER: Bilingual = {
  pt: "O bncc.dev avisa que setembro não é comparável com agosto: mudaram os modelos, as rotas " +
    "de acesso e a rubrica do juiz.",
  en: "bncc.dev warns that September is not comparable with August: the models, the routes to " +
    "them and the judge's rubric all changed.",
};

const SAME_MODEL_ONLY: Bilingual = {
  pt: "Segundo o bncc.dev, novembro só é comparável com setembro nos modelos medidos nas duas " +
    "rodadas: Muse Spark 1.3, DeepSeek V4 Pro (em outro provedor), Claude Sonnet 4.6, Claude " +
    "Haiku 4.5 e Qwen 3.8 Flash.",
  en: "By bncc.dev's account, November is comparable with September only for the models measured " +
    "in both: Muse Spark 1.3, DeepSeek V4 Pro (on a new host), Claude Sonnet 4.6, Claude Haiku " +
    "4.5 and Qwen 3.8 Flash.",
};

const NOTICES: (Notice & { rounds: string[] })[] = [
  {
    rounds: [JULY, AUGUST, PUBLISHED_STUDY, SEPTEMBER, NOVEMBER],
    tipo: "errata",
    texto: {
      pt: "Errata do bncc.dev: nos números que publicou para julho, agosto e o estudo com fonte " +
        "(avaliador 2), muitas recusas contam como invenção. Essas taxas de invenção, inclusive " +
        "os 31,9% do estudo, estão altas demais, e o bncc.dev não vai recalculá-las.",
      en: "bncc.dev's erratum: the figures that it published for July, August and the grounding " +
        "study (evaluator 2) count many refusals as invention. Those rates of invention, the " +
        "study's 31.9% among them, are too high, and bncc.dev will not score them again.",
    },
  },
  { rounds: [SEPTEMBER, NOVEMBER], tipo: "comparabilidade", texto: BREAK_IN_SEPTEMBER },
  { rounds: [NOVEMBER], tipo: "comparabilidade", texto: SAME_MODEL_ONLY },
  {
    rounds: [NOVEMBER],
    tipo: "ressalva",
    texto: {
      pt: "Para o bncc.dev, os dois primeiros estão empatados. A Nota do Muse Ember 1.0 vem de " +
        "795 das 900 respostas.",
      en: "bncc.dev takes the first two to be tied. Muse Ember 1.0's Nota rests on 795 of its " +
        "900 answers.",
    },
  },
];

/** Of a round that was sealed with `--sem-held-out`. */
export const UNSCORED_HELD_OUT: Notice = {
  tipo: "ressalva",
  texto: {
    pt: "As perguntas secretas desta rodada foram feitas, mas ela foi selada sem o resultado " +
      "delas: não se sabe se algum modelo decorou o banco.",
    en: "This round's private questions were asked, but it was sealed without their result: " +
      "whether a model memorized the bank is not known.",
  },
};

/** The errata and warnings on one of bncc.dev's rounds; none for any other name. */
export function noticesOf(round: string): Notice[] {
  return NOTICES.filter(({ rounds }) => rounds.includes(round))
    .map(({ tipo, texto }) => ({ tipo, texto }));
}

/** bncc.dev's warning against comparing these models across two rounds, if it gave one. */
export function comparabilityWarning(
  a: string,
  b: string,
  ids: readonly string[] = [],
): Bilingual | undefined {
  const among = (rounds: readonly string[]): number =>
    rounds.filter((name) => name === a || name === b).length;
  if (among(OFFICIAL_ROUNDS) === 1 && among(QUOTED_ROUNDS) === 1) return BREAK_IN_SEPTEMBER;
  const isRemeasured = ids.length > 0 && ids.every((id) => REMEASURED.includes(id));
  return among([SEPTEMBER, NOVEMBER]) === 2 && !isRemeasured ? SAME_MODEL_ONLY : undefined;
}
