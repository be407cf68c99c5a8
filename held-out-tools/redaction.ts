// The library's errors quote the faulty input. For private data, only the file and line are shown.
import { InputError } from "../lib/base/errors.ts";
import { SetupError } from "../lib/providers/errors.ts";
import { LockedError } from "../lib/rounds/answer_log.ts";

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
 * The error to throw in place of one that may quote an item or an answer.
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
