import { readJson } from "../base/json.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { type Bank, BankSchema } from "../records/bank.ts";
import type { SourceOptions } from "../sources/locations.ts";
import { obtain } from "../sources/obtain.ts";
import { BANK_PINS, pinNamed } from "../sources/pins.ts";

/** The bank of new rounds. */
export const DEFAULT_BANK = "v2";

/** The banks that are known by name; anything else is a path. */
export const NAMED_BANKS: readonly string[] = ["v1", "v1-rc", "v2"];

/** Loads a bank by name (`v1`, `v2`) or path, with its statements in place. */
export async function loadBank(
  reference: string,
  _key: AnswerKey,
  options: SourceOptions = {},
): Promise<Bank> {
  const path = NAMED_BANKS.includes(reference)
    ? await obtain(pinNamed(BANK_PINS, `itens-${reference}.json`), options)
    : reference;
  return readJson(BankSchema, path);
}
