import { dirname } from "node:path";
import { exists } from "../base/files.ts";
import { PUBLISHED_ROUNDS, roundPins } from "../published/rounds.ts";
import type { RoundFolder } from "../rounds/folder.ts";
import { cachePath, findLocal, mirrorPath } from "../sources/obtain.ts";
import { BANK_PINS, KEY_PINS } from "../sources/pins.ts";

/** Makes a missing prerequisite a failure where `BNCC_EXIGIR_DADOS` is set, as it is in CI. */
export function skipUnless(isPresent: boolean, what: string): boolean {
  if (!isPresent && Deno.env.get("BNCC_EXIGIR_DADOS")) {
    throw new Error(`BNCC_EXIGIR_DADOS is set, but ${what} is missing`);
  }
  return !isPresent;
}

/** For `describe.skipIf`: whether the pinned data is in neither the cache nor the mirror. */
export const lacksRealData: boolean = skipUnless(
  [...KEY_PINS, ...BANK_PINS, ...PUBLISHED_ROUNDS.flatMap(({ name }) => roundPins(name))]
    .filter((pin) => pin.sha256)
    .every((pin) => exists(cachePath(pin, {})) || exists(mirrorPath(pin, {}) ?? "")),
  "the pinned data",
);

/** A published round where it lies, in the cache or the mirror. Only read it. */
export function publishedRound(name: string): RoundFolder {
  const [path] = roundPins(name).slice(0, 1).map((pin) => findLocal(pin));
  if (!path) throw new Error(`${name} is in neither the cache nor the mirror`);
  return { name, folder: dirname(path) };
}
