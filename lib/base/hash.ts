// Hashes, and lists of them as `sha256sum` writes and checks them.
import { createHash, hash } from "node:crypto";
import { CheckError } from "./errors.ts";
import { exists, readChunks, writeAtomically } from "./files.ts";

/** SHA-256 in hexadecimal; text is hashed as UTF-8. */
export function sha256(data: string | Uint8Array): string {
  return hash("sha256", data);
}

/** SHA-256 of a file of any size. */
export function sha256OfFile(path: string): string {
  const digest = createHash("sha256");
  for (const chunk of readChunks(path)) digest.update(chunk);
  return digest.digest("hex");
}

/** The id that git gives to a file with these contents. */
export function gitBlobId(bytes: Uint8Array): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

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
