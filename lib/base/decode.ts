// Bytes in no stated encoding as text. The detector takes some 0.1 s to start, so what this project
// wrote or pinned, which is UTF-8, does not come here. Pages run it too.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";
import { decodeAs } from "./encoding.ts";

/** Offered more than these, the detector misreads short Portuguese sheets. */
const ENCODINGS = ["ascii", "utf-8", "cp1252", "utf-16-le", "utf-16-be"];

/**
 * The text of bytes in UTF-8, UTF-16 or Windows-1252.
 *
 * @throws {InputError} If they are binary, or break the rules of their encoding.
 */
export function decodeText(bytes: Uint8Array, path: string): string {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: ENCODINGS,
    // Bytes that fit none of them, as a Mac file's "ç" does not, are then refused as bad UTF-8.
    noMatchEncoding: "utf-8",
    // With any less, UTF-8 whose first accent comes later is taken for ASCII, and misread.
    maxBytes: Number.MAX_SAFE_INTEGER,
  });
  // The detector tells no mark's byte order, and says "utf-16-le" for `TextDecoder`'s "utf-16le".
  return decodeAs(bytes, path, {
    encoding: getBOMEncoding(bytes) ?? encoding?.replace("16-", "16"),
  });
}
