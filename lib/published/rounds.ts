// The rounds that bncc.dev published, and where their files are.
import { basename, dirname, join } from "node:path";
import study from "../../resultados/estudo-fonte-2026-08/origem.json" with { type: "json" };
import july from "../../resultados/oficial-seca-2026-07/origem.json" with { type: "json" };
import august from "../../resultados/oficial-seca-2026-08/origem.json" with { type: "json" };
import september from "../../resultados/oficial-seca-2026-09/origem.json" with { type: "json" };
import november from "../../resultados/oficial-seca-2026-11/origem.json" with { type: "json" };
import { CheckError } from "../base/errors.ts";
import { exists, listFolder } from "../base/files.ts";
import { sha256OfFile } from "../base/hash.ts";
import { isRawAnswerFile, type RoundFolder } from "../rounds/folder.ts";
import { committedRound, isProjectResults, listedFiles } from "../rounds/round_list.ts";
import { type Pin, type PinSet, pinsOf } from "../sources/pins.ts";
import trials from "./trial_pins.json" with { type: "json" };

/** A round of bncc.dev's. */
interface PublishedRound {
  name: string;
  /**
   * - `official`: scored here from its pinned answers, with the results committed.
   * - `quoted`: only bncc.dev's own figures are committed, with credit.
   * - `trial`: nothing is committed. A copy of its folder is read as a local round.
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

/** The rounds behind bncc.dev's leaderboards, oldest first. */
export const OFFICIAL_ROUNDS = ["oficial-seca-2026-07", "oficial-seca-2026-08"] as const;
/** The name of an official round. */
export type OfficialRoundName = (typeof OFFICIAL_ROUNDS)[number];
export const LATEST_OFFICIAL_ROUND: OfficialRoundName = OFFICIAL_ROUNDS.at(-1)!;

/** The rounds that bncc.dev scored with its own evaluator 3, oldest first. They are quoted. */
export const LATER_ROUNDS = ["oficial-seca-2026-09", "oficial-seca-2026-11"] as const;
/** The name of a later round. */
export type LaterRoundName = (typeof LATER_ROUNDS)[number];

export function isLaterRound(name: string): name is LaterRoundName {
  return LATER_ROUNDS.some((later) => later === name);
}

/**
 * - `local`: its answers and verdicts are in its folder.
 * - `official`: bncc.dev's answers, scored by this project, whose results are committed.
 * - `quoted`: bncc.dev's own figures, restated with credit and not recomputed.
 */
export type RoundOrigin = "local" | "official" | "quoted";

/**
 * A round with a published round's name has that round's origin, unless it is a user's own copy of
 * the raw answers: a folder outside the project's, with none of the committed files in it or listed.
 */
export function originOf(round: RoundFolder): RoundOrigin {
  const kind = findPublishedRound(round.name)?.kind;
  if (kind === undefined || kind === "trial") return "local";
  if (isProjectResults(dirname(round.folder))) return kind;
  const committed = listedFiles(committedRound(round.name)) ?? {};
  const files = listFolder(round.folder);
  const isCommitted = "origem.json" in (listedFiles(round) ?? {}) ||
    files.some((file) => file in committed);
  return files.some(isRawAnswerFile) && !isCommitted ? "local" : kind;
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

/**
 * A copy of a round of bncc.dev's records no hashes of its own, so its answers are held to their
 * pins. Returns whether all of its files are the pinned ones; aggregates may have been made anew.
 */
export function matchesPins(round: RoundFolder): boolean {
  const pins = roundPins(round.name);
  const changed = pins.flatMap(({ path, sha256 }) => {
    const file = join(round.folder, basename(path));
    return sha256 && exists(file) && sha256OfFile(file) !== sha256 ? [file] : [];
  });
  const answers = changed.find((file) => isRawAnswerFile(basename(file)));
  if (answers) throw new CheckError(`${answers}: is not the file that bncc.dev published`);
  return pins.length > 0 && changed.length === 0;
}
