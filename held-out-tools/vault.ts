// The folder that holds a secret, its set, the ledger and the private answers.
import { dirname, join, resolve, sep } from "node:path";
import { z } from "zod";
import { CheckError, InputError } from "../lib/base/errors.ts";
import { exists, listFolder, realPath, statOf, writeAtomically } from "../lib/base/files.ts";
import { readJson, writeJson } from "../lib/base/json.ts";
import type { AnswerKey } from "../lib/curriculum/answer_key.ts";
import { DEFAULT_BANK, loadBank, serializeBank } from "../lib/items/bank_file.ts";
import { designOf } from "../lib/items/designs.ts";
import { bankDigest } from "../lib/items/identity.ts";
import { SetupError } from "../lib/providers/errors.ts";
import { LockedError } from "../lib/rounds/answer_log.ts";
import { enclosingRound, isSealed, openRound, type RoundFolder } from "../lib/rounds/folder.ts";
import { KEY_DIGEST } from "../lib/sources/load_key.ts";
import type { Bank } from "../lib/tasks/all.ts";
import {
  assertLargeEnough,
  commitmentOf,
  DigestSchema,
  drawSet,
  newSecret,
  privateBank,
  type PrivateSet,
  PrivateSetSchema,
  REHEARSAL_SECRET,
} from "./private_set.ts";

export const VAULT_FILES = {
  secret: "segredo.json",
  set: "conjunto.json",
  ledger: "livro.jsonl",
  /** A copy of the public bank, when it is not one known by name. */
  bank: "banco-publico.json",
  rounds: "rodadas",
} as const;

export const OWNER_ONLY_FILE = 0o600;
const OWNER_ONLY_FOLDER = 0o700;

const SecretSchema = z.strictObject({ ensaio: z.boolean(), segredo: DigestSchema });

/** A vault whose set matches its commitment. The secret is not kept in memory. */
export interface Vault {
  folder: string;
  set: PrivateSet;
}

export function vaultFile(
  { folder }: Pick<Vault, "folder">,
  file: keyof typeof VAULT_FILES,
): string {
  return join(folder, VAULT_FILES[file]);
}

/** Where a round's private answers go. */
export function privateRound(vault: Vault, round: RoundFolder): RoundFolder {
  return openRound(round.name, vaultFile(vault, "rounds"));
}

/** Refuses a place that is taken or, for a real secret, that git or a round could publish. */
function assertFreePlace(folder: string, isRehearsal: boolean): void {
  if (!isRehearsal) assertOutsideGit(folder);
  assertOutsideRounds(folder, isRehearsal, resolve("resultados"));
  const found = statOf(folder);
  if (found && (!found.isDirectory || listFolder(folder).length > 0)) {
    throw new InputError(
      `${folder} already exists, and a vault never overwrites anything. Choose another --cofre`,
    );
  }
}

/** Refuses to write to a vault that a round would publish, or that a seal covers. */
export function assertUsableWith({ folder, set }: Vault, round: RoundFolder): void {
  assertOutsideRounds(folder, set.ensaio, resolve(round.folder));
}

/** @param shared A folder of results, which counts even before it holds a round. */
function assertOutsideRounds(path: string, isRehearsal: boolean, shared: string): void {
  const round = enclosingRound(path);
  if (isRehearsal) {
    if (!round || !isSealed(round)) return;
    throw new InputError(`${path} is inside ${round.folder}, which is sealed. Use another --cofre`);
  }
  if (!round && !`${resolve(path)}${sep}`.startsWith(`${shared}${sep}`)) return;
  throw new InputError(
    `${path} is inside ${round?.folder ?? shared}, and would be published with a round. ` +
      "Keep the vault outside the folder of rounds",
  );
}

/** Creates a vault in a free place. `bankCopy` is the public bank, unless it is one known by name. */
export function createVault(
  folder: string,
  contents: { secret: string; set: PrivateSet; bankCopy?: Bank },
): Vault {
  const { secret, set, bankCopy } = contents;
  const vault = { folder: resolve(folder), set };
  Deno.mkdirSync(dirname(vault.folder), { recursive: true });
  Deno.mkdirSync(vault.folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
  // The folder may have been there, empty.
  if (Deno.build.os !== "windows") Deno.chmodSync(vault.folder, OWNER_ONLY_FOLDER);
  // Of two commands that race for one folder, this stops the second.
  Deno.writeTextFileSync(
    vaultFile(vault, "secret"),
    JSON.stringify({ ensaio: set.ensaio, segredo: secret }, null, 2) + "\n",
    { createNew: true, mode: OWNER_ONLY_FILE },
  );
  if (bankCopy) {
    writeAtomically(vaultFile(vault, "bank"), serializeBank(bankCopy), { mode: OWNER_ONLY_FILE });
  }
  writeJson(vaultFile(vault, "set"), set, { mode: OWNER_ONLY_FILE });
  return vault;
}

/**
 * Opens a vault, and writes nothing.
 *
 * @throws {InputError} If it is damaged or, unless it is a rehearsal, exposed.
 * @throws {CheckError} If its set does not match its commitment.
 */
export function openVault(path: string): Vault {
  const place = { folder: resolve(path) };
  if (!exists(vaultFile(place, "secret")) && !exists(vaultFile(place, "set"))) {
    throw new InputError(`${path}: no vault here. Check --cofre, or create one: held-out iniciar`);
  }
  const { ensaio, segredo, set } = readRedacted(place.folder, () => ({
    ...readJson(SecretSchema, vaultFile(place, "secret")),
    set: readJson(PrivateSetSchema, vaultFile(place, "set")),
  }));
  const isRehearsal = segredo === REHEARSAL_SECRET;
  const isHonestlyMarked = ensaio === isRehearsal && set.ensaio === isRehearsal;
  if (!isHonestlyMarked || commitmentOf(segredo, set) !== set.compromisso) {
    throw new CheckError(
      `${vaultFile(place, "set")} does not match its commitment: the set, its plan or the ` +
        "secret has changed. Restore the vault from a backup",
    );
  }
  if (!isRehearsal) {
    assertOutsideGit(path);
    assertOwnerOnly(path);
  }
  return { ...place, set };
}

/** The name or path that loads the public bank of a vault. */
export function publicBankReference(vault: Vault): string {
  const copy = vaultFile(vault, "bank");
  return exists(copy) ? copy : vault.set.plano.banco_publico.versao;
}

function assertOutsideGit(path: string): void {
  let folder = realPath(path);
  for (; !exists(join(folder, ".git")); folder = dirname(folder)) {
    if (dirname(folder) === folder) return;
  }
  throw new InputError(
    `${path} is inside the git work tree ${folder}, one commit away from being public. ` +
      "Keep the vault outside any repository",
  );
}

function assertOwnerOnly(path: string): void {
  const mode = Deno.statSync(path).mode ?? 0;
  if (Deno.build.os === "windows" || (mode & 0o077) === 0) return;
  throw new InputError(`${path} is open to other users. Close it: chmod -R go= ${path}`);
}

/** Refusals that speak of models and settings, never of items. */
const HARMLESS_REFUSALS = [
  "missing_key",
  "no_price",
  "open_batch",
  "other_bank",
  "other_settings",
  "unsupported",
];

/**
 * The error to throw in place of one that may quote an item or an answer: only its file and line.
 *
 * @param folders Where the files that were being read are.
 */
export function redacted(error: unknown, folders: readonly string[]): unknown {
  if (!(error instanceof InputError) || error instanceof LockedError) return error;
  if (error instanceof SetupError && HARMLESS_REFUSALS.includes(error.kind)) return error;
  const folder = folders.find((one) => error.message.startsWith(one));
  const rest = error.message.slice(folder?.length ?? 0);
  const [file = ""] = /^[\w./\\-]*(:\d+)?/.exec(rest) ?? [];
  const place = folder === undefined ? "A file of the vault or the round" : folder + file;
  const [systemCode] = /\(os error \d+\)$/.exec(rest) ?? [];
  if (systemCode) return new InputError(`${place}: cannot be written ${systemCode}`);
  return new InputError(
    `${place}: missing, damaged or out of place (its contents are withheld). ` +
      "Restore the file from a backup",
  );
}

/** Reads from a folder that may hold private data. */
export function readRedacted<T>(folder: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw redacted(error, [folder]);
  }
}

/** The banks that anyone can read. They are drawn from the pinned key's editions. */
const PUBLISHED_BANKS = ["v1", "v2", "v3"];

export interface StartOptions {
  folder: string;
  key: AnswerKey;
  /** The public bank to mirror: a name or a file. Default: v3. */
  bank?: string;
  /** Bank files and earlier vaults whose codes to avoid, besides the published banks'. */
  avoid?: readonly string[];
  isRehearsal?: boolean;
}

/** Draws a private set from a new secret, or from the rehearsal's, and keeps both in a new vault. */
export async function startVault(options: StartOptions): Promise<Vault> {
  const { folder, key, bank = DEFAULT_BANK, avoid = [], isRehearsal = false } = options;
  assertFreePlace(folder, isRehearsal);
  const mirrored = await loadBank(bank, key);
  const others = [
    ...await publishedBanksBesides(mirrored, key, isRehearsal),
    ...await Array.fromAsync(avoid, (reference) => bankToAvoid(reference, key, isRehearsal)),
  ];
  const secret = isRehearsal ? REHEARSAL_SECRET : newSecret();
  const set = drawSet(secret, key, mirrored, others);
  assertLargeEnough(set);
  const bankCopy = PUBLISHED_BANKS.includes(bank) ? undefined : mirrored;
  return createVault(folder, { secret, set, bankCopy });
}

/**
 * The published banks of a key, other than the one that a set mirrors. A rehearsal is proved by
 * drawing it again, so banks later than its own design do not count for it.
 */
export async function publishedBanksBesides(
  mirrored: Bank,
  key: AnswerKey,
  isRehearsal: boolean,
): Promise<Bank[]> {
  if (key.digest !== KEY_DIGEST) return [];
  const names = PUBLISHED_BANKS.filter((name) => !isRehearsal || name <= designOf(mirrored));
  const banks = await Array.fromAsync(names, (name) => loadBank(name, key));
  return banks.filter((bank) => bankDigest(bank) !== bankDigest(mirrored));
}

async function bankToAvoid(reference: string, key: AnswerKey, isRehearsal: boolean): Promise<Bank> {
  const isVault = !PUBLISHED_BANKS.includes(reference) && statOf(reference)?.isDirectory;
  if (!isVault) return await loadBank(reference, key);
  const vault = openVault(reference);
  if (isRehearsal && !vault.set.ensaio) {
    throw new InputError(
      `A rehearsal that avoided ${reference} would show, by what it skips, what that vault holds`,
    );
  }
  return privateBank(vault.set, key, await loadBank(publicBankReference(vault), key));
}
