// Bytes as text. It uses no Deno or Node API, so pages run it too.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "./errors.ts";

export const SAVE_AS_UTF8 = 'Save it as UTF-8 text (in Excel, "CSV UTF-8")';

/** Read as Windows-1252: a UTF-8 accented letter, or a Mac or DOS "ç" or "ã". */
const OTHER_ENCODING = /Ã[¡-£§©ª\u00ad³-µº]|[\u0080-\u009f]|[a-z][‹‡Æ][a-z‹Æ]/;

/**
 * The text of a file's bytes, without its byte order mark.
 *
 * @param options.firstLine The number of the first line, when the bytes are part of a file.
 * @throws {InputError} If they are not in one known encoding throughout.
 */
export function decodeText(
  bytes: Uint8Array,
  path: string,
  { encoding = getBOMEncoding(bytes) ?? unmarkedEncoding(bytes), firstLine = 1 }: {
    encoding?: string;
    firstLine?: number;
  } = {},
): string {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    const isMisread = encoding === "windows-1252" && OTHER_ENCODING.test(text);
    // A zero byte means a binary file, which the caller reports as such.
    if (!isMisread || text.includes("\0")) return text;
  } catch {
    if (encoding.startsWith("utf-16")) {
      throw new InputError(`${path}: is binary, or UTF-16 that was cut short. ${SAVE_AS_UTF8}`);
    }
  }
  const line = firstLine +
    new TextDecoder().decode(bytes).split(/\r\n?|\n/).findIndex((raw) => raw.includes("\ufffd"));
  const fault = encoding === "utf-8" ? "not UTF-8" : "neither UTF-8 nor Windows-1252";
  throw new InputError(`${path}:${line}: ${fault} throughout. ${SAVE_AS_UTF8}`);
}

/**
 * Not left to a detector, since chardet and jschardet each misread some short or mostly ASCII
 * sheets. In UTF-16, every Latin letter has a zero byte on one side.
 */
function unmarkedEncoding(bytes: Uint8Array): string {
  const head = bytes.subarray(0, 4096);
  const isMostlyZero = (side: number): boolean =>
    head.includes(0) &&
    head.filter((byte, index) => index % 2 === side && byte === 0).length > head.length / 4;
  if (isMostlyZero(1)) return "utf-16le";
  if (isMostlyZero(0)) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
