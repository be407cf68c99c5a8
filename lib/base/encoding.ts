// Bytes in a known encoding as text. Pages run it too.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "./errors.ts";

/** What to do with a file that could not be read as text. */
export const saveAsUtf8 = (path: string): string =>
  `Save it as UTF-8 text${/\.(csv|tsv)$/i.test(path) ? ' (in Excel, "CSV UTF-8")' : ""}`;

/**
 * The text of bytes in a known encoding, without a byte order mark.
 *
 * @param options.encoding Default: the one that a byte order mark names, or else UTF-8.
 * @param options.firstLine The number of the first line, when the bytes are part of a file.
 * @throws {InputError} At the first line that breaks the encoding's rules.
 */
export function decodeAs(
  bytes: Uint8Array,
  path: string,
  { encoding = getBOMEncoding(bytes) ?? "utf-8", firstLine = 1 }: {
    encoding?: string;
    firstLine?: number;
  } = {},
): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const lines = new TextDecoder(encoding).decode(bytes).split(/\r\n?|\n/);
    const line = firstLine + lines.findIndex((text) => text.includes("\ufffd"));
    throw new InputError(
      `${path}:${line}: not ${encoding.toUpperCase()} text. ${saveAsUtf8(path)}`,
    );
  }
}
