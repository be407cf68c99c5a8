// Writes a round's seal, and holds its files to that, to the list of rounds, and to their pins.
import { basename, dirname, join } from "node:path";
import type { RoundResults } from "../aggregate/results.ts";
import { CheckError } from "../base/errors.ts";
import { exists, listFolder, statOf } from "../base/files.ts";
import { type Checksums, sha256OfFile } from "../base/hash.ts";
import { readJson, writeJson } from "../base/json.ts";
import {
  isAddendum,
  isCacheFile,
  listedFiles,
  ROUND_LIST,
  shippedFolder,
} from "../published/round_list.ts";
import { roundPins } from "../published/rounds.ts";
import { type HeldOutReport, HeldOutReportSchema } from "../records/held_out.ts";
import { type IncompleteModel, type Seal, SealSchema } from "../records/manifest.ts";
import { entrantName } from "../records/vocabulary.ts";
import {
  assertUnsealed,
  isRawAnswerFile,
  listRawAnswerFiles,
  listRounds,
  originOf,
  readManifest,
  roundFile,
  type RoundFolder,
} from "./folder.ts";

/** A round's seal, if it has one. */
export function readSeal(round: RoundFolder): Seal | undefined {
  const path = roundFile(round, "seal");
  return exists(path) ? readJson(SealSchema, path) : undefined;
}

/** Records the hash of every file in a round. From then on, nothing writes to it. */
export function writeSeal(
  round: RoundFolder,
  facts: Pick<Seal, "gabarito_sha256" | "incompletos" | "sem_held_out">,
): Seal {
  assertUnsealed(round);
  assertHoldsNoVault(round);
  const seal: Seal = {
    formato: 1,
    rodada: round.name,
    selado_em: new Date().toISOString(),
    ...facts,
    sha256: hashSealedFiles(round),
  };
  writeJson(roundFile(round, "seal"), seal);
  return seal;
}

/** The hashes of a round's raw answers, by file name. */
export function hashRawAnswers({ folder }: RoundFolder): Checksums {
  return hashFiles(folder, listFolder(folder).filter(isRawAnswerFile));
}

/** The hash of every file of a round, by its path there. Hidden ones are locks, or a file manager's. */
export function hashRoundFiles({ folder }: RoundFolder): Checksums {
  return hashFiles(folder, filesUnder(folder).filter((path) => !/(^|\/)\./.test(path)));
}

function hashSealedFiles(round: RoundFolder): Checksums {
  const { [basename(roundFile(round, "seal"))]: _, ...hashes } = hashRoundFiles(round);
  return hashes;
}

function hashFiles(folder: string, paths: readonly string[]): Checksums {
  const present = paths.filter((path) => exists(join(folder, path)));
  return Object.fromEntries(present.map((path) => [path, sha256OfFile(join(folder, path))]));
}

function filesUnder(folder: string): string[] {
  return listFolder(folder).flatMap((name) => {
    const path = join(folder, name);
    return statOf(path)?.isDirectory ? filesUnder(path).map((inner) => `${name}/${inner}`) : name;
  });
}

/** Fails on the first name whose hash is not the one recorded `since`. */
export function assertSameFiles(
  round: RoundFolder,
  recorded: Checksums,
  found: Checksums,
  since: string,
): void {
  for (const name of Object.keys({ ...recorded, ...found })) {
    if (recorded[name] === found[name]) continue;
    const change = !found[name] ? "removed" : recorded[name] ? "changed" : "added";
    throw new CheckError(`${join(round.folder, name)}: ${change} since ${since}`);
  }
}

/** A sealed round is made to be shared, so a held-out vault in it must be a rehearsal's. */
export function assertHoldsNoVault({ folder }: RoundFolder): void {
  const secret = filesUnder(folder).map((path) => join(folder, path))
    .filter((path) => ["segredo.json", "conjunto.json"].includes(basename(path)) && exists(path))
    // Matched and not parsed, since a parser's message could quote the secret.
    .find((path) => !/"ensaio":\s*true/.test(Deno.readTextFileSync(path)));
  if (!secret) return;
  const danger = "is a held-out vault, and would be published with the round";
  throw new CheckError(`${dirname(secret)} ${danger}. Move it out first`);
}

const SEALED = "the round was sealed";
const LISTED = `the round entered ${ROUND_LIST}`;

/** Fails on any file that was changed, removed or added since the round was sealed or listed. */
export function assertFilesIntact(round: RoundFolder): void {
  const seal = originOf(round) === "local" && readSeal(round);
  if (seal) assertSameFiles(round, seal.sha256, hashSealedFiles(round), SEALED);
  for (const [place, listed] of listingsOf(round)) {
    assertSameFiles(place, listed, hashRoundFiles(place), LISTED);
  }
}

/** As {@linkcode assertFilesIntact}, but a stray file, which changes no figure, is let be. */
export function assertFiguresIntact(round: RoundFolder): void {
  const isLocal = originOf(round) === "local";
  const parts = (["bank", "verdicts", "trail", "manifest"] as const)
    .map((file) => roundFile(round, file));
  const read = [
    roundFile(round, "heldOut"),
    ...isLocal ? [...listRawAnswerFiles(round), ...parts] : [],
  ];
  const check = (place: RoundFolder, recorded: Checksums, since: string): void => {
    const paths = new Set([...Object.keys(recorded), ...read.map((path) => basename(path))]);
    assertSameFiles(place, recorded, hashFiles(place.folder, [...paths]), since);
  };
  const seal = isLocal && readSeal(round);
  if (seal) check(round, seal.sha256, SEALED);
  for (const [place, listed] of listingsOf(round)) check(place, listed, LISTED);
}

/** Each folder that a round is read from, with the files that a list gives it. */
function listingsOf(round: RoundFolder): [RoundFolder, Checksums][] {
  const own = listedFiles(round.folder);
  if (originOf(round) === "local") return own ? [[round, own]] : [];
  const shipped = { name: round.name, folder: shippedFolder(round.name) };
  const listed = listedFiles(shipped.folder);
  if (!listed) throw new CheckError(`${round.name} is missing from ${ROUND_LIST}`);
  if (!own && listFolder(round.folder).length === 0) return [[shipped, listed]];
  // A copy from an earlier release may lack addenda, and has its own caches, which no figure reads.
  const ofCopy = Object.entries(listed).filter(([file]) =>
    !isCacheFile(file) && (!isAddendum(file) || exists(join(round.folder, file)))
  );
  const caches = Object.entries(own ?? hashRoundFiles(round)).filter(([file]) => isCacheFile(file));
  return [[round, Object.fromEntries([...ofCopy, ...caches])], [shipped, listed]];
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

/** Results as they are shown: without the models that a seal leaves out, and with the flagged named. */
export function asShown(
  round: RoundFolder,
  results: RoundResults,
  leftOut: readonly IncompleteModel[],
): RoundResults {
  const flagged = readHeldOut(round)?.modelos
    .flatMap(({ id, conclusao }) => conclusao === "memorizacao" ? id : []);
  const counts = isNotAmong(leftOut);
  return {
    ...results,
    outcomes: results.outcomes.filter(counts),
    usage: results.usage?.filter(counts),
    plans: results.plans?.filter(counts),
    ...flagged?.length && { flagged },
  };
}

/** Makes a test of whether a record is of none of these models. */
export function isNotAmong(
  models: readonly IncompleteModel[],
): (one: Parameters<typeof entrantName>[0]) => boolean {
  const names = new Set(models.map(entrantName));
  return (one) => names.size === 0 || !names.has(entrantName(one));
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

/** Every `held-out.json` under a folder of rounds, by the round's name. */
export function listHeldOutReports(results?: string): HeldOutReport[] {
  return listRounds(results).filter((round) => exists(roundFile(round, "heldOut")))
    .flatMap((round) => {
      assertFiguresIntact(round);
      return readHeldOut(round) ?? [];
    });
}
