// Finds a pinned file in the cache or the mirror, or downloads it, and checks its hash.
import { basename, join } from "node:path";
import { CheckError } from "../base/errors.ts";
import { exists, projectPath, readBytes, writeAtomically } from "../base/files.ts";
import { gitBlobId, sha256 } from "../base/hash.ts";
import { download } from "./download.ts";
import type { Pin } from "./pins.ts";

/** Where outside data is looked for. Each default comes from the environment. */
export interface SourceOptions {
  /** Where downloads are kept. Default: `BNCC_CACHE`, else the user's cache folder. */
  cache?: string;
  /** A folder laid out as `<repository>/<path>`. Default: `BNCC_ESPELHO`. */
  mirror?: string;
  /** The download host. Default: `BNCC_URL_BASE`, else GitHub's raw files. */
  baseUrl?: string;
  /** Told of downloads and fallbacks, one line at a time. */
  onProgress?: (message: string) => void;
  signal?: AbortSignal;
}

/** The folder that keeps downloads and other things that can be made again. */
export function cacheFolder(options: SourceOptions = {}): string {
  const chosen = options.cache ?? Deno.env.get("BNCC_CACHE");
  if (chosen) return chosen;
  const userCache = Deno.env.get("XDG_CACHE_HOME") || Deno.env.get("LOCALAPPDATA") ||
    join(Deno.env.get("HOME") ?? ".", ".cache");
  return join(userCache, "bncc-benchmark");
}

export function cachePath(pin: Pin, options: SourceOptions): string {
  return join(cacheFolder(options), basename(pin.repository), pin.commit, pin.path);
}

/** `undefined` when the mirror is turned off with an empty setting. */
export function mirrorPath(pin: Pin, options: SourceOptions): string | undefined {
  const mirror = options.mirror ?? Deno.env.get("BNCC_ESPELHO") ?? projectPath("../shared/espelho");
  return mirror ? join(mirror, pin.mirrorFolder ?? basename(pin.repository), pin.path) : undefined;
}

export function downloadUrl(pin: Pin, options: SourceOptions): string {
  const base = options.baseUrl || Deno.env.get("BNCC_URL_BASE") ||
    "https://raw.githubusercontent.com";
  return `${base.replace(/\/+$/, "")}/${pin.repository}/${pin.commit}/${pin.path}`;
}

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
