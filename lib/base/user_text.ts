import { decodeText, SAVE_AS_UTF8 } from "./decode.ts";
import { InputError } from "./errors.ts";
import { readBytes } from "./files.ts";
import { LIMITS, mebibytes } from "./limits.ts";
import { counted, normalizeText } from "./text.ts";

/** What people hand over in place of text, by its first bytes. */
const BINARY_FORMATS: readonly (readonly [signature: string, name: string])[] = [
  ["PK\x03\x04", "a workbook (.xlsx, .ods) or another zip archive"],
  ["\xd0\xcf\x11\xe0", "an Excel 97 workbook (.xls) or another Office document"],
  ["%PDF-", "a PDF document"],
  ["\x1f\x8b", "a gzip archive"],
];

/**
 * Reads a text file as people save it: UTF-8 or UTF-16, with or without a byte order mark, or
 * Windows-1252. Line ends become LF and accents are composed (NFC).
 *
 * @throws {InputError} If the file is missing, too large, binary, or in no single known encoding.
 */
export function readUserText(path: string): string {
  const bytes = readBytes(path);
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  const format = BINARY_FORMATS.find(([signature]) => head.startsWith(signature));
  if (format) throw new InputError(`${path}: is ${format[1]}, not text. ${SAVE_AS_UTF8}`);
  const text = normalizeText(decodeText(bytes, path));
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
      throw refusal(`holds a zero byte, so it is not text. ${SAVE_AS_UTF8}`);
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
