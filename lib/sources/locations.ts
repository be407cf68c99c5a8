import { basename, join } from "node:path";
import { projectPath } from "../base/files.ts";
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
