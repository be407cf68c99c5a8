import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "../base/errors.ts";
import { exists, readBytes, writeAtomically } from "../base/files.ts";
import { sha256 } from "../base/hash.ts";
import type { Bank } from "../records/bank.ts";
import { cacheFolder, mirrorPath, type SourceOptions } from "../sources/locations.ts";
import { BANK_PINS, KEY_PINS } from "../sources/pins.ts";
import { serializeBank } from "./stored_bank.ts";

export interface SaveOptions extends SourceOptions {
  /** Replaces a file with other contents. Default: refuses. */
  overwrite?: boolean;
}

/**
 * Writes a bank, and says whether the file changed.
 *
 * @throws {InputError} If the file holds something else and `overwrite` is not set, or if it is
 * among the pinned data, which is only ever read.
 */
export function saveBank(
  path: string,
  bank: Bank,
  options: SaveOptions = {},
): boolean {
  return saveWork(path, serializeBank(bank), options);
}

/** Writes a file that someone may since have worked on, with the same care as a bank. */
export function saveWork(path: string, text: string, options: SaveOptions = {}): boolean {
  assertNotPinnedData(path, options);
  if (exists(path)) {
    if (sha256(readBytes(path)) === sha256(text)) return false;
    if (!options.overwrite) {
      throw new InputError(
        `${path} holds something else, perhaps someone's triage. ` +
          "Choose another --saida, or replace it with --sobrescrever",
      );
    }
  }
  writeAtomically(path, text);
  return true;
}

/** Refuses to write where the cache or the mirror keeps a pinned repository. */
function assertNotPinnedData(path: string, options: SourceOptions): void {
  const folders = [...BANK_PINS, ...KEY_PINS].flatMap((pin) => [
    join(cacheFolder(options), basename(pin.repository), pin.commit),
    mirrorPath({ ...pin, path: "" }, options) ?? [],
  ]).flat();
  if (!folders.some((folder) => isInside(realPath(path), realPath(folder)))) return;
  throw new InputError(`${path} is among the pinned data, which never changes. Pass --saida FILE`);
}

function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** A path with its links followed, as far as it exists. */
function realPath(path: string): string {
  const absolute = resolve(path);
  if (exists(absolute)) return Deno.realPathSync(absolute);
  const parent = dirname(absolute);
  return parent === absolute ? absolute : join(realPath(parent), basename(absolute));
}
