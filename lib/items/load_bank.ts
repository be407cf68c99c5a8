import { InputError } from "../base/errors.ts";
import { exists, projectPath } from "../base/files.ts";
import { readUserText } from "../base/user_text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { Bank } from "../records/bank.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { obtain } from "../sources/obtain.ts";
import { BANK_PINS, pinNamed } from "../sources/pins.ts";
import { parseBank } from "./stored_bank.ts";

/** The bank of new rounds. */
export const DEFAULT_BANK = "v2";

/** Where that bank is, from the project's root. */
export const DEFAULT_BANK_FILE = "itens/itens-v2.json";

/** The banks that are known by name; anything else is a path. */
export const NAMED_BANKS: readonly string[] = ["v1", "v1-rc", "v2"];

/**
 * Loads a bank by name (`v1`, `v2`) or path, with its statements in place.
 *
 * @throws {InputError} If it was drawn from another key, repeats an id or contradicts the key.
 */
export async function loadBank(
  reference: string,
  key: AnswerKey,
  options: SourceOptions = {},
): Promise<Bank> {
  const path = await bankPath(reference, options);
  return parseBank(readUserText(path), key, path);
}

async function bankPath(reference: string, options: SourceOptions): Promise<string> {
  if (reference === DEFAULT_BANK) return projectPath(DEFAULT_BANK_FILE);
  if (NAMED_BANKS.includes(reference)) {
    return await obtain(pinNamed(BANK_PINS, `itens-${reference}.json`), options);
  }
  if (exists(reference)) return reference;
  throw new InputError(`${reference}: no such file. A bank is ${NAMED_BANKS.join(", ")} or a file`);
}
