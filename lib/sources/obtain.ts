import { CheckError } from "../base/errors.ts";
import { exists, readBytes, writeAtomically } from "../base/files.ts";
import { gitBlobId, sha256 } from "../base/hash.ts";
import { download } from "./download.ts";
import { cachePath, downloadUrl, mirrorPath, type SourceOptions } from "./locations.ts";
import type { Pin } from "./pins.ts";

/** The path of a checked copy in the cache or the mirror, if there is one. Never downloads. */
export function findLocal(pin: Pin, options: SourceOptions = {}): string | undefined {
  const path = [cachePath(pin, options), mirrorPath(pin, options)]
    .find((candidate) => candidate !== undefined && exists(candidate));
  if (path) assertMatchesPin(pin, readBytes(path), path, "Restore that file, or delete it");
  return path;
}

/**
 * The path of a checked copy of a pinned file: from the cache, else the mirror, else downloaded.
 *
 * @throws {CheckError} If the copy found does not have the pinned hash.
 * @throws {UnavailableError} If there is no copy and the download fails.
 */
export async function obtain(pin: Pin, options: SourceOptions = {}): Promise<string> {
  const local = findLocal(pin, options);
  if (local) return local;
  const url = downloadUrl(pin, options);
  const bytes = await download(url, options.signal);
  options.onProgress?.(`Downloaded ${pin.path} (${Math.ceil(bytes.length / 1024)} KiB)`);
  return storeInCache(pin, bytes, url, options);
}

/** Keeps a pinned file that came from `origin`, if it has the pinned hash. */
export function storeInCache(
  pin: Pin,
  bytes: Uint8Array,
  origin: string,
  options: SourceOptions,
): string {
  assertMatchesPin(pin, bytes, origin, "Nothing was stored");
  const path = cachePath(pin, options);
  writeAtomically(path, bytes);
  return path;
}

function assertMatchesPin(pin: Pin, bytes: Uint8Array, origin: string, remedy: string): void {
  const pinned = pin.sha256 ?? pin.gitBlob;
  if (pinned === undefined) return;
  const found = pin.sha256 ? sha256(bytes) : gitBlobId(bytes);
  if (found === pinned) return;
  throw new CheckError(
    `${origin}: wrong hash for ${pin.path}: pinned ${pinned}, found ${found}. ${remedy}`,
  );
}
