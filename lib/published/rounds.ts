// The rounds that bncc.dev published, and where their files are.
import study from "../../resultados/estudo-fonte-2026-08/origem.json" with { type: "json" };
import july from "../../resultados/oficial-seca-2026-07/origem.json" with { type: "json" };
import august from "../../resultados/oficial-seca-2026-08/origem.json" with { type: "json" };
import september from "../../resultados/oficial-seca-2026-09/origem.json" with { type: "json" };
import november from "../../resultados/oficial-seca-2026-11/origem.json" with { type: "json" };
import { type Pin, type PinSet, pinsOf } from "../sources/pins.ts";
import trials from "./trial_pins.json" with { type: "json" };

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

export const PUBLISHED_ROUNDS: readonly PublishedRound[] = [
  { name: "oficial-seca-2026-07", kind: "official", source: july },
  { name: "oficial-seca-2026-08", kind: "official", source: august },
  { name: PUBLISHED_STUDY, kind: "quoted", source: study },
  { name: "oficial-seca-2026-09", kind: "quoted", source: september },
  { name: "oficial-seca-2026-11", kind: "quoted", source: november },
  { name: "seca-piloto", kind: "trial", source: trials["seca-piloto"] },
  { name: "smoke-elenco", kind: "trial", source: trials["smoke-elenco"] },
  { name: "smoke-grounded-2", kind: "trial", source: trials["smoke-grounded-2"] },
];

/** The leaderboards that are reproduced here, oldest first. */
export const OFFICIAL_ROUNDS = ["oficial-seca-2026-07", "oficial-seca-2026-08"] as const;
/** The name of an official round. */
export type OfficialRoundName = (typeof OFFICIAL_ROUNDS)[number];
export const LATEST_OFFICIAL_ROUND: OfficialRoundName = OFFICIAL_ROUNDS.at(-1)!;

/** The leaderboards that bncc.dev scored with its own evaluator 3, oldest first. */
export const QUOTED_ROUNDS = ["oficial-seca-2026-09", "oficial-seca-2026-11"] as const;
/** The name of a quoted leaderboard's round. */
export type QuotedRoundName = (typeof QUOTED_ROUNDS)[number];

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
