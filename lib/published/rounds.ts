// The rounds that bncc.dev published: where their files are, and what it says of them.
import study from "../../resultados/estudo-fonte-2026-08/origem.json" with { type: "json" };
import july from "../../resultados/oficial-seca-2026-07/origem.json" with { type: "json" };
import august from "../../resultados/oficial-seca-2026-08/origem.json" with { type: "json" };
import september from "../../resultados/oficial-seca-2026-09/origem.json" with { type: "json" };
import november from "../../resultados/oficial-seca-2026-11/origem.json" with { type: "json" };
import trials from "./trial_pins.json" with { type: "json" };
import { type Pin, type PinSet, pinsOf } from "../sources/pins.ts";

/** A round of bncc.dev's. */
interface PublishedRound {
  name: string;
  /**
   * - `official`: its answers are pinned by hash, and its published figures are reproduced.
   * - `quoted`: no hash is known, so bncc.dev's own figures ship with the project, with credit.
   * - `trial`: nothing ships. A copy of its folder is read as a local round.
   */
  kind: "official" | "quoted" | "trial";
  source: PinSet;
}

/** The round of bncc.dev's grounding study. */
export const PUBLISHED_STUDY = "estudo-fonte-2026-08";

/** The bank that they were all scored with. */
export const PUBLISHED_BANK = "v1";

/** The leaderboards that are reproduced here, oldest first. */
export const OFFICIAL_ROUNDS = ["oficial-seca-2026-07", "oficial-seca-2026-08"] as const;
/** The name of an official round. */
export type OfficialRoundName = (typeof OFFICIAL_ROUNDS)[number];
export const LATEST_OFFICIAL_ROUND: OfficialRoundName = OFFICIAL_ROUNDS.at(-1)!;

/** The leaderboards that bncc.dev scored with its own evaluator 3, oldest first. */
export const QUOTED_ROUNDS = ["oficial-seca-2026-09", "oficial-seca-2026-11"] as const;
/** The name of a quoted leaderboard's round. */
export type QuotedRoundName = (typeof QUOTED_ROUNDS)[number];

const [JULY, AUGUST] = OFFICIAL_ROUNDS;
const [SEPTEMBER, NOVEMBER] = QUOTED_ROUNDS;

export const PUBLISHED_ROUNDS: readonly PublishedRound[] = [
  { name: JULY, kind: "official", source: july },
  { name: AUGUST, kind: "official", source: august },
  { name: PUBLISHED_STUDY, kind: "quoted", source: study },
  { name: SEPTEMBER, kind: "quoted", source: september },
  { name: NOVEMBER, kind: "quoted", source: november },
  ...Object.entries(trials).map(([name, source]) => ({ name, kind: "trial" as const, source })),
];

export function isQuotedRound(name: string): name is QuotedRoundName {
  return QUOTED_ROUNDS.some((quoted) => quoted === name);
}

export function findPublishedRound(name: string): PublishedRound | undefined {
  return PUBLISHED_ROUNDS.find((round) => round.name === name);
}

/** A file with no known hash, at a published round's commit. Default folder: the round's own. */
export function commitPin(name: string, file: string, folder = name): Pin {
  const { repositorio: repository, commit } = findPublishedRound(name)!.source;
  return { repository, commit, path: `resultados/${folder}/${file}` };
}

/** The files of a published round that have a known hash; none for any other name. */
export function roundPins(name: string): Pin[] {
  const round = findPublishedRound(name);
  return round ? pinsOf(round.source) : [];
}

export function isOfficialRound(name: string): name is OfficialRoundName {
  return findPublishedRound(name)?.kind === "official";
}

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
        "a do estudo, estão altas demais, e o bncc.dev não vai recalculá-las.",
      en: "bncc.dev's erratum: the figures that it published for July, August and the grounding " +
        "study (evaluator 2) count many refusals as invention. Those rates of invention, the " +
        "study's among them, are too high, and bncc.dev will not score them again.",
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
