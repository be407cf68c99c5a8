// A JSONL file that a run appends to: one writer at a time, and no line lost or left in half.
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, messageOf } from "../base/errors.ts";
import { exists, statOf, writeAll } from "../base/files.ts";
import { parsedIfJson } from "../base/json.ts";

const NEWLINE = 0x0a;

/** Another process is writing to the file. */
export class LockedError extends InputError {
  override readonly name: string = "LockedError";
  readonly kind = "locked";

  constructor(path: string) {
    super(`${path}: another run is writing to it. Wait for that run to end, or stop it`);
  }
}

/** A JSONL file that only this process writes to, until it is disposed of. */
export interface AnswerLog extends Disposable {
  /** Its size in bytes when the lock was taken. */
  readonly initialSize: number;
  /** Hands the line to the system at once, so that killing the process cannot lose it. */
  append(record: unknown): void;
  /** Whether another program has replaced or rewritten the file. Lines go to the one now there. */
  wasChanged(): boolean;
  /** Waits until the disk has every line. */
  flush(): void;
}

/**
 * Opens a file for appending. The lock is the system's own, on the file itself, so it ends with
 * the process and leaves nothing behind. A file that is still empty is removed on disposal.
 */
export function openAnswerLog(path: string, options: { ownerOnly?: boolean } = {}): AnswerLog {
  let { file, info } = openLocked(path, options);
  let wholeLinesSize = info.size;
  let wasChanged = false;

  function follow(): void {
    // `sed -i` and most editors put a new file at the path, and lines sent to the old one are lost.
    const now = statOf(path);
    if (now?.size === wholeLinesSize && now.ino === info.ino) return;
    wasChanged = true;
    file.unlockSync();
    if (now) mendLastLine(path);
    const old = file;
    ({ file, info } = openLocked(path, options));
    old.close();
    wholeLinesSize = info.size;
  }

  return {
    initialSize: wholeLinesSize,
    append(record) {
      follow();
      const line = new TextEncoder().encode(JSON.stringify(record) + "\n");
      try {
        writeAll(file, line);
      } catch (error) {
        // On a full disk, half a line must not end up before a later one.
        file.truncateSync(wholeLinesSize);
        throw new InputError(`${path}: cannot be written: ${messageOf(error)}`);
      }
      wholeLinesSize += line.length;
    },
    wasChanged() {
      follow();
      return wasChanged;
    },
    flush: () => file.syncDataSync(),
    [Symbol.dispose]() {
      const { size, nlink } = file.statSync();
      if (size === 0 && nlink !== 0) rmSync(path, { force: true });
      file.close();
    },
  };
}

function openLocked(
  path: string,
  { ownerOnly }: { ownerOnly?: boolean },
): { file: Deno.FsFile; info: Deno.FileInfo } {
  const [folderMode, mode] = ownerOnly ? [0o700, 0o600] : [0o777, 0o666];
  let file: Deno.FsFile;
  try {
    Deno.mkdirSync(dirname(path), { recursive: true, mode: folderMode });
    file = Deno.openSync(path, { read: true, append: true, create: true, mode });
  } catch (error) {
    throw new InputError(`${path}: cannot be written: ${messageOf(error)}`);
  }
  const info = file.tryLockSync(true) && file.statSync();
  // The last holder may have removed the file between our opening and our locking it.
  if (info && info.nlink !== 0) return { file, info };
  file.close();
  throw new LockedError(path);
}

/** Refuses a file that some run holds. */
export function assertUnlocked(path: string): void {
  if (!exists(path)) return;
  using file = Deno.openSync(path);
  if (!file.tryLockSync(false)) throw new LockedError(path);
}

/**
 * Repairs what a crash leaves: a last line with no end. Half a record is cut off, and a whole one
 * gets its line end. A file that a run holds is left alone. Returns whether anything was cut.
 */
export function mendLastLine(path: string): boolean {
  if (unfinishedLine(path).length === 0) return false;
  using file = Deno.openSync(path, { read: true, write: true });
  if (!file.tryLockSync(true)) return false;
  // Read again, since a run may have finished the line before the lock was free.
  const line = unfinishedLine(path);
  const text = new TextDecoder().decode(line);
  if (parsedIfJson(text) !== text) {
    file.seekSync(0, Deno.SeekMode.End);
    writeAll(file, "\n");
    return false;
  }
  // A crash leaves the start of one record, or zeros. Readers report anything else, such as UTF-16
  // or records that an editor has joined, with its line.
  if (!/^(\{|\0\0)[^\r]*$|^\s*$/.test(text) || /\}\s*\{\s*"/.test(text)) return false;
  file.truncateSync(file.statSync().size - line.length);
  return line.length > 0;
}

/** What follows a file's last line end. Twice as much of its end is read each time, until one is found. */
function unfinishedLine(path: string, length = 1): Uint8Array {
  using file = Deno.openSync(path);
  const tail = new Uint8Array(Math.min(length, file.statSync().size));
  file.seekSync(-tail.length, Deno.SeekMode.End);
  file.readSync(tail);
  const start = tail.lastIndexOf(NEWLINE) + 1;
  return start > 0 || tail.length < length
    ? tail.subarray(start)
    : unfinishedLine(path, 2 * length);
}
