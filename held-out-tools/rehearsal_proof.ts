// A vault may be committed only if it is a rehearsal that anyone can draw again.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CheckError, UnavailableError } from "../lib/base/errors.ts";
import type { AnswerKey } from "../lib/curriculum/answer_key.ts";
import { loadBank } from "../lib/items/bank_file.ts";
import type { Bank } from "../lib/records/bank.ts";
import { isRawAnswerFile } from "../lib/rounds/folder.ts";
import { streamRawAnswers } from "../lib/rounds/raw_answers.ts";
import { loadAnswerKey } from "../lib/sources/load_key.ts";
import { readRedacted } from "./redaction.ts";
import { readLedger } from "./ledger.ts";
import { drawSet, markOf, privateBank } from "./private_set.ts";
import { REHEARSAL_SECRET } from "./secret.ts";
import { publishedBanksBesides } from "./start.ts";
import { openVault, publicBankReference, type Vault, VAULT_FILES } from "./vault.ts";

const { rounds: ROUNDS, ...FIXED_FILES } = VAULT_FILES;

/**
 * Refuses a folder unless it is a rehearsal and nothing more: the public secret, the set that this
 * secret draws, a ledger of that set, and answers to its prompts.
 *
 * @param files The folder's tracked files, relative to it.
 * @param key Default: the one in use.
 * @throws {UnavailableError} If all holds that can be checked without the pinned data.
 */
export async function assertRehearsal(
  folder: string,
  files: readonly string[],
  key?: AnswerKey,
): Promise<void> {
  const stray = files.find((file) =>
    !isAnswerFile(file) && !Object.values<string>(FIXED_FILES).includes(file)
  );
  if (stray) throw new CheckError(`${stray} is no part of a rehearsal`);
  const untracked = [VAULT_FILES.secret, VAULT_FILES.set].find((file) => !files.includes(file));
  if (untracked) throw new CheckError(`nothing proves it a rehearsal without its ${untracked}`);
  // A real vault does not open inside a work tree.
  const vault = openVault(folder);
  if (!vault.set.ensaio) throw new CheckError("its secret is not the rehearsal's");
  readLedger(vault);

  const paths = files.filter(isAnswerFile).map((file) => join(vault.folder, file));
  const answers = readRedacted(vault.folder, () => [...streamRawAnswers(paths)]);
  const ids = new Set(vault.set.itens.map(({ id }) => id));
  const foreign = answers.find(({ answer }) =>
    !ids.has(answer.item_id) || answer.itens_versao !== markOf(true)
  );
  if (foreign) throw new CheckError(`${foreign.place} is not about the rehearsal's set`);

  const { itens } = await drawAgain(vault, key).catch((error: unknown) => {
    // The guard runs with no permission to download what the cache lacks.
    throw error instanceof Deno.errors.NotCapable ? new UnavailableError(error.message) : error;
  });
  const prompts = new Map(itens.map(({ id, parafrases }) => [id, parafrases]));
  const reworded = answers.find(({ answer }) =>
    prompts.get(answer.item_id)?.[answer.parafrase] !== answer.prompt
  );
  if (reworded) throw new CheckError(`${reworded.place} is not one of the rehearsal's prompts`);
}

async function drawAgain(vault: Vault, key?: AnswerKey): Promise<Bank> {
  key ??= await loadAnswerKey();
  const mirrored = await loadBank(publicBankReference(vault), key);
  const drawn = drawSet(
    REHEARSAL_SECRET,
    key,
    mirrored,
    await publishedBanksBesides(mirrored, key, true),
  );
  // The evaluator has no part in the draw. Opening the vault has checked its commitment.
  const { itens, plano } = vault.set;
  const isSame = isDeepStrictEqual(drawn.itens, itens) &&
    isDeepStrictEqual({ ...drawn.plano, avaliador_versao: plano.avaliador_versao }, plano);
  if (isSame) return privateBank(drawn, key, mirrored);
  throw new CheckError("its set is not the one that the public secret draws");
}

function isAnswerFile(file: string): boolean {
  const [first, , name = "", ...deeper] = file.split("/");
  return first === ROUNDS && isRawAnswerFile(name) && deeper.length === 0;
}
