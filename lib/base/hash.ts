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
