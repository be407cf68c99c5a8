import { basename, join } from "node:path";
import { CheckError } from "../base/errors.ts";
import { exists, listFolder } from "../base/files.ts";
import { sha256OfFile } from "../base/hash.ts";
import { readJson, writeJson } from "../base/json.ts";
import { type Seal, SealSchema } from "../records/seal.ts";
import { assertUnsealed, listRawAnswerFiles, roundFile, type RoundFolder } from "./folder.ts";

/** A round's seal, if it has one. */
export function readSeal(round: RoundFolder): Seal | undefined {
  const path = roundFile(round, "seal");
  return exists(path) ? readJson(SealSchema, path) : undefined;
}

/** Records the hash of every file in a round. From then on, nothing writes to it. */
export function writeSeal(
  round: RoundFolder,
  facts: Pick<Seal, "gabarito_sha256" | "incompletos">,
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
