// Lists of files with their SHA-256, as `sha256sum` writes and checks them.
import { CheckError } from "./errors.ts";
import { exists, writeAtomically } from "./files.ts";

/** Hashes by relative path. */
export type Checksums = Record<string, string>;

export function parseChecksums(text: string, place: string): Checksums {
  const entries = text.split(/\r?\n/).flatMap((line, index) => {
    if (line === "") return [];
    const [, hash, path] = /^([0-9a-f]{64}) {2}(.+)$/.exec(line) ?? [];
    if (hash && path) return [[path, hash]];
    throw new CheckError(`${place}:${index + 1}: is not a SHA-256, two spaces and a path`);
  });
  const checksums = Object.fromEntries(entries);
  if (Object.keys(checksums).length === entries.length) return checksums;
  throw new CheckError(`${place}: lists a file twice`);
}

/** `undefined` if there is no such file. */
export function readChecksums(path: string): Checksums | undefined {
  return exists(path) ? parseChecksums(Deno.readTextFileSync(path), path) : undefined;
}

export function writeChecksums(path: string, checksums: Checksums): void {
  const names = Object.keys(checksums).sort();
  writeAtomically(path, names.map((name) => `${checksums[name]}  ${name}\n`));
}
