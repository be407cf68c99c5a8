// Writes a round's seal, and holds its files to that, to the list of rounds, and to their pins.
import { basename, join } from "node:path";
import { CheckError } from "../base/errors.ts";
import { exists, listFolder } from "../base/files.ts";
import { type Checksums, sha256OfFile } from "../base/hash.ts";
import type { RoundResults } from "../aggregate/results.ts";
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
import { type Seal, SealSchema } from "../records/manifest.ts";
import {
  assertUnsealed,
  isRawAnswerFile,
  listRawAnswerFiles,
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
  assertHoldsNoVault(round.folder);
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

/** Fails on the first file that was changed, removed or added since the seal. */
export function assertSealIntact(round: RoundFolder, seal: Seal): void {
  assertSameFiles(round, seal.sha256, hashSealedFiles(round), "the round was sealed");
}

/** The hashes of a round's raw answers, by file name. */
export function hashRawAnswers(round: RoundFolder): Record<string, string> {
  const paths = listRawAnswerFiles(round);
  return Object.fromEntries(paths.map((path) => [basename(path), sha256OfFile(path)]));
}

/** Fails on the first name whose hash is not the one recorded `since`. */
export function assertSameFiles(
  round: RoundFolder,
  recorded: Readonly<Record<string, string>>,
  found: Readonly<Record<string, string>>,
  since: string,
): void {
  for (const name of Object.keys({ ...recorded, ...found })) {
    if (recorded[name] === found[name]) continue;
    const change = !found[name] ? "removed" : recorded[name] ? "changed" : "added";
    throw new CheckError(`${join(round.folder, name)}: ${change} since ${since}`);
  }
}

/** The hash of every file in a round's folder, by its path there. */
export function hashRoundFiles(round: RoundFolder, prefix = ""): Record<string, string> {
  const hashes: Record<string, string> = {};
  for (const name of listFolder(join(round.folder, prefix))) {
    const path = join(round.folder, prefix, name);
    // Hidden files are locks, or left by file managers.
    if (name.startsWith(".")) continue;
    if (Deno.statSync(path).isDirectory) {
      Object.assign(hashes, hashRoundFiles(round, `${prefix}${name}/`));
    } else hashes[prefix + name] = sha256OfFile(path);
  }
  return hashes;
}

function hashSealedFiles(round: RoundFolder): Record<string, string> {
  const { [basename(roundFile(round, "seal"))]: _, ...hashes } = hashRoundFiles(round);
  return hashes;
}

const VAULT_FILES = ["segredo.json", "conjunto.json"];

/** A sealed round is made to be shared, so a held-out vault in it must be a rehearsal's. */
export function assertHoldsNoVault(folder: string): void {
  for (const name of listFolder(folder)) {
    const path = join(folder, name);
    if (!exists(path)) continue;
    if (Deno.statSync(path).isDirectory) assertHoldsNoVault(path);
    // Matched and not parsed, since a parser's message could quote the secret.
    else if (VAULT_FILES.includes(name) && !/"ensaio":\s*true/.test(Deno.readTextFileSync(path))) {
      throw new CheckError(
        `${folder} is a held-out vault, and would be published with the round. Move it out first`,
      );
    }
  }
}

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

/** Results that say which models the round's held-out test flagged. */
export function withFlagged(results: RoundResults, round: RoundFolder): RoundResults {
  const flagged = readHeldOut(round)?.modelos.filter(({ conclusao }) =>
    conclusao === "memorizacao"
  );
  return flagged?.length ? { ...results, flagged: flagged.map(({ id }) => id) } : results;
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
