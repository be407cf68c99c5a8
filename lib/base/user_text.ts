import { decodeText } from "./decode.ts";
import { saveAsUtf8 } from "./encoding.ts";
import { InputError } from "./errors.ts";
import { readBytes } from "./files.ts";
import { LIMITS, mebibytes } from "./limits.ts";
import { counted, normalizeText } from "./text.ts";

/**
 * Reads a text file as people save it: UTF-8 or UTF-16, with or without a byte order mark, or
 * Windows-1252. Line ends become LF and accents are composed (NFC).
 *
 * @throws {InputError} If the file is missing, too large, or not text.
 */
export function readUserText(path: string): string {
  const text = normalizeText(decodeText(readBytes(path), path));
  checkLines(text, path);
  return text;
}

/** One quick pass, so that no parser is handed more than it can hold. */
function checkLines(text: string, path: string): void {
  const zero = text.indexOf("\0");
  for (let line = 1, start = 0; start < text.length; line++) {
    const refusal = (reason: string): InputError => new InputError(`${path}:${line}: ${reason}`);
    const end = text.indexOf("\n", start) + 1 || text.length;
    if (zero >= 0 && zero < end) {
      throw refusal(`holds a zero byte, so it is not text. ${saveAsUtf8(path)}`);
    }
    if (end - start > LIMITS.lineBytes) {
      throw refusal(`line is over ${mebibytes(LIMITS.lineBytes)}`);
    }
    if (line > LIMITS.wholeFileLines) {
      throw refusal(`over the limit of ${counted(LIMITS.wholeFileLines, "line")}. Split the file`);
    }
    start = end;
  }
}
