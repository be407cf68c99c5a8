// Finds a pinned file in the cache or the mirror, or downloads it, and checks its hash.
import { Buffer } from "node:buffer";
import { basename, join } from "node:path";
import { CheckError, messageOf, UnavailableError } from "../base/errors.ts";
import { exists, projectPath, readBytes, writeAtomically } from "../base/files.ts";
import { gitBlobId, sha256 } from "../base/hash.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { backoffMs, certificateFault, retry } from "../base/retry.ts";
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

const ATTEMPTS = 3;
const SILENCE_MS = 20_000;

/** A download that failed. */
export class DownloadError extends UnavailableError {
  /** @param status The HTTP status, if that was the cause. */
  constructor(url: string, cause: string, readonly isTransient = false, readonly status?: number) {
    super(
      `Could not download ${url}: ${cause}. Check the network, or point BNCC_ESPELHO at a mirror`,
    );
  }
}

/** The body at a URL. A dropped connection, a 429 or a 5xx gets two more tries. */
export function download(url: string, signal?: AbortSignal): Promise<Uint8Array> {
  return retry(() => fetchBody(url, signal), {
    signal,
    pauseMs: (error, failures) =>
      error instanceof DownloadError && error.isTransient && failures < ATTEMPTS
        ? backoffMs(failures)
        : undefined,
  });
}

async function fetchBody(url: string, signal?: AbortSignal): Promise<Uint8Array> {
  // The timer restarts with each chunk: a slow link may take as long as it needs.
  const silence = new AbortController();
  const giveUp = (): void =>
    silence.abort(new DownloadError(url, `no data for ${SILENCE_MS / 1000} s`));
  let timer = setTimeout(giveUp, SILENCE_MS);
  try {
    const response = await fetch(url, {
      signal: signal ? AbortSignal.any([signal, silence.signal]) : silence.signal,
    });
    if (!response.ok) {
      await response.body?.cancel();
      const { status } = response;
      throw new DownloadError(url, `HTTP ${status}`, status === 429 || status >= 500, status);
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, SILENCE_MS);
      chunks.push(chunk);
      size += chunk.length;
      if (size > LIMITS.wholeFileBytes) {
        throw new DownloadError(url, `over the limit of ${mebibytes(LIMITS.wholeFileBytes)}`);
      }
    }
    return Buffer.concat(chunks);
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof DownloadError) throw error;
    if (error instanceof Deno.errors.NotCapable) {
      throw new UnavailableError(`This command may not download ${url}. Run \`dados\` first`);
    }
    const untrusted = certificateFault(error);
    throw new DownloadError(url, untrusted ?? messageOf(error), !untrusted);
  } finally {
    clearTimeout(timer);
  }
}
