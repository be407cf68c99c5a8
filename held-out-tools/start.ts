import { InputError } from "../lib/base/errors.ts";
import { statOf } from "../lib/base/files.ts";
import type { AnswerKey } from "../lib/curriculum/answer_key.ts";
import { DEFAULT_BANK, loadBank } from "../lib/items/bank_file.ts";
import { designOf } from "../lib/items/designs.ts";
import { bankDigest } from "../lib/items/identity.ts";
import type { Bank } from "../lib/records/bank.ts";
import { KEY_DIGEST } from "../lib/sources/load_key.ts";
import { drawSet, privateBank } from "./private_set.ts";
import { newSecret, REHEARSAL_SECRET } from "./draw.ts";
import {
  assertFreePlace,
  createVault,
  openVault,
  publicBankReference,
  type Vault,
} from "./vault.ts";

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
  if (set.itens.length === 0) {
    throw new InputError(
      `Bank ${mirrored.versao} leaves no code to hold out. Mirror a smaller one`,
    );
  }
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
