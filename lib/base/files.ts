import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError, messageOf } from "./errors.ts";
import { LIMITS, mebibytes } from "./limits.ts";

const CHUNK_BYTES = 1 << 16;

/** The path of a file that ships with the project, wherever it is installed. */
export function projectPath(relative: string): string {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url));
}

/** What is at a path, if anything. */
export function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) {
      return undefined;
    }
    throw error;
  }
}

/** Whether a file or folder is there. */
export function exists(path: string): boolean {
  return statOf(path) !== undefined;
}

/** A path with its links followed, as far as it exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (exists(absolute)) return Deno.realPathSync(absolute);
  const parent = dirname(absolute);
  return parent === absolute ? absolute : join(realPath(parent), basename(absolute));
}

/** The names in a folder, sorted; none if the folder is missing. */
export function listFolder(path: string): string[] {
  const found = statOf(path);
  if (!found) return [];
  if (!found.isDirectory) {
    throw new InputError(`${path}: is a file, where a folder was expected`);
  }
  return Array.from(Deno.readDirSync(path), (entry) => entry.name).sort();
}

/** Refuses a path that is missing, is a folder, or holds more than `maxBytes`. */
function assertReadable(path: string, maxBytes: number): void {
  const found = statOf(path);
  if (!found) throw new InputError(`${path}: no such file`);
  const { isDirectory, size } = found;
  if (isDirectory) throw new InputError(`${path}: is a folder, where a file was expected`);
  if (size > maxBytes) {
    throw new InputError(`${path}: ${mebibytes(size)} is over the limit of ${mebibytes(maxBytes)}`);
  }
}

/** A whole file, within the size limit. */
export function readBytes(path: string, maxBytes: number = LIMITS.wholeFileBytes): Uint8Array {
  assertReadable(path, maxBytes);
  return Deno.readFileSync(path);
}

/** A file in pieces. Each piece is valid only until the next is asked for. */
export function* readChunks(path: string): Generator<Uint8Array> {
  assertReadable(path, LIMITS.streamedFileBytes);
  const file = Deno.openSync(path);
  try {
    const buffer = new Uint8Array(CHUNK_BYTES);
    for (let size = file.readSync(buffer); size !== null; size = file.readSync(buffer)) {
      yield buffer.subarray(0, size);
    }
  } finally {
    file.close();
  }
}

/** Writes all of `data`, however little each system call takes. */
export function writeAll(file: Deno.FsFile, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
}

/**
 * Replaces a file in one step, creating its folder: a reader, or a crash, sees the old contents or
 * the new ones. If producing the pieces throws, the old contents stay.
 */
export function writeAtomically(
  path: string,
  data: string | Uint8Array | Iterable<string | Uint8Array>,
  options: { mode?: number } = {},
): void {
  const draft = `${path}.${Deno.pid}.tmp`;
  let file: Deno.FsFile;
  try {
    if (statOf(path)?.isDirectory) throw new Error("it is a folder");
    Deno.mkdirSync(dirname(path), { recursive: true });
    file = Deno.openSync(draft, { write: true, create: true, truncate: true, ...options });
  } catch (error) {
    throw new InputError(`${path}: cannot be written: ${messageOf(error)}`);
  }
  try {
    try {
      const pieces = typeof data === "string" || data instanceof Uint8Array
        ? [data]
        : inChunks(data);
      for (const piece of pieces) writeAll(file, piece);
    } finally {
      file.close();
    }
    Deno.renameSync(draft, path);
  } catch (error) {
    Deno.removeSync(draft);
    throw error;
  }
}

/** Joins short texts, so that each line does not cost a system call. */
function* inChunks(pieces: Iterable<string | Uint8Array>): Generator<string | Uint8Array> {
  let chunk = "";
  for (const piece of pieces) {
    const isText = typeof piece === "string";
    if (isText) chunk += piece;
    if (isText && chunk.length < CHUNK_BYTES) continue;
    yield chunk;
    chunk = "";
    if (!isText) yield piece;
  }
  yield chunk;
}

/** A path with its leading `~` expanded, which a shell leaves alone after `=`, `,` or a quote. */
export function expandHome(path: string): string {
  if (!/^~([\\/]|$)/.test(path)) return path;
  const home = Deno.env.get("HOME") || Deno.env.get("USERPROFILE");
  if (home) return join(home, path.slice(1));
  throw new InputError(`${path}: HOME is not set, so ~ names no folder. Give the full path`);
}
