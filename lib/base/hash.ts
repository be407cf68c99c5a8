import { createHash, hash } from "node:crypto";
import { readChunks } from "./files.ts";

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

/** 32-bit FNV-1a over UTF-16 units, in hexadecimal: a quick checksum, with no strength at all. */
export function fnv1a(text: string): string {
  let state = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) {
    state = Math.imul(state ^ text.charCodeAt(at), 0x01000193);
  }
  return (state >>> 0).toString(16).padStart(8, "0");
}
