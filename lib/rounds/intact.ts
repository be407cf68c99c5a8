// Holds a round's files to its seal, and to the list of committed rounds.
import { basename, join } from "node:path";
import type { Checksums } from "../base/checksums.ts";
import { CheckError } from "../base/errors.ts";
import { exists, listFolder } from "../base/files.ts";
import { sha256OfFile } from "../base/hash.ts";
import { readJson } from "../base/json.ts";
import { originOf } from "../published/rounds.ts";
import { type HeldOutReport, HeldOutReportSchema } from "../records/held_out.ts";
import { listRawAnswerFiles, readManifest, roundFile, type RoundFolder } from "./folder.ts";
import { committedRound, isLaterFile, listedFiles, ROUND_LIST } from "./round_list.ts";
import { assertSameFiles, hashRoundFiles, readSeal } from "./seal.ts";

const LISTED = `the round entered ${ROUND_LIST}`;

/**
 * Fails if a file that a figure rests on has changed. A stray file, such as someone's notes,
 * changes no figure, so only `verificar` minds it.
 */
export function assertFiguresIntact(round: RoundFolder): void {
  const isLocal = originOf(round) === "local";
  const sealed = isLocal ? readSeal(round)?.sha256 : undefined;
  const parts = (["bank", "verdicts", "trail", "manifest", "heldOut"] as const).map((file) =>
    roundFile(round, file)
  );
  const read = isLocal ? [...listRawAnswerFiles(round), ...parts] : [roundFile(round, "heldOut")];
  const check = ({ name, folder }: RoundFolder, recorded: Checksums, since: string): void => {
    const found = [...new Set([...Object.keys(recorded), ...read.map((path) => basename(path))])]
      .filter((file) => exists(join(folder, file)))
      .map((file) => [file, sha256OfFile(join(folder, file))]);
    assertSameFiles({ name, folder }, recorded, Object.fromEntries(found), since);
  };
  if (sealed) check(round, sealed, "the round was sealed");
  for (const [place, listed] of listingsOf(round)) check(place, listed, LISTED);
}

/** Fails on any file of a listed round that was changed, removed or added, its seal included. */
export function assertAsListed(round: RoundFolder): void {
  for (const [place, listed] of listingsOf(round)) {
    assertSameFiles(place, listed, hashRoundFiles(place), LISTED);
  }
}

/** Each folder that a round is read from, with the files that a list gives it. */
function listingsOf(round: RoundFolder): [RoundFolder, Checksums][] {
  const own = listedFiles(round);
  if (originOf(round) === "local") return own ? [[round, own]] : [];
  const committed = committedRound(round.name);
  const listed = listedFiles(committed);
  if (!listed) throw new CheckError(`${round.name} is missing from ${ROUND_LIST}`);
  if (!own && listFolder(round.folder).length === 0) return [[committed, listed]];
  // A copy that was taken from an earlier release lacks the later files.
  const ofCopy = Object.entries(listed)
    .filter(([file]) => !isLaterFile(file) || exists(join(round.folder, file)));
  return [[round, Object.fromEntries(ofCopy)], [committed, listed]];
}

/** A round's `held-out.json`, if it has one. A field outside the allowlist is an error. */
export function readHeldOut(round: RoundFolder): HeldOutReport | undefined {
  const path = roundFile(round, "heldOut");
  if (!exists(path)) return undefined;
  const report = readJson(HeldOutReportSchema, path);
  // A copy of a round under another name is the same round.
  if ([round.name, readManifest(round).rodada].includes(report.rodada)) return report;
  throw new CheckError(`${path}: is the result of round ${report.rodada}, not of ${round.name}`);
}
