import { Buffer, isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "./errors.ts";
import { readBytes } from "./files.ts";
import { LIMITS, mebibytes } from "./limits.ts";
import { counted } from "./text.ts";

const SAVE_AS_UTF8 = 'Save it as UTF-8 text (in Excel, "CSV UTF-8")';

/** What people hand over in place of text, by its first bytes. */
const BINARY_FORMATS: readonly (readonly [signature: string, name: string])[] = [
  ["PK\x03\x04", "a workbook (.xlsx, .ods) or another zip archive"],
  ["\xd0\xcf\x11\xe0", "an Excel 97 workbook (.xls) or another Office document"],
  ["%PDF-", "a PDF document"],
  ["\x1f\x8b", "a gzip archive"],
];

/** Read as Windows-1252: a UTF-8 accented letter, or a Mac or DOS "ç" or "ã". */
const OTHER_ENCODING = /Ã[¡-£§©ª\u00ad³-µº]|[\u0080-\u009f]|[a-z][‹‡Æ][a-z‹Æ]/;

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

/** Text with LF line ends and composed accents, as {@linkcode readUserText} gives it. */
export function normalizeText(text: string): string {
  return text.replace(/\r\n?/g, "\n").normalize("NFC");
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
  const line = firstLine + Buffer.from(bytes).toString("latin1").split(/\r\n?|\n/)
    .findIndex((raw) => !isUtf8(Buffer.from(raw, "latin1")));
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
    head.filter((byte, index) => index % 2 === side && byte === 0).length > head.length / 4;
  if (isMostlyZero(1)) return "utf-16le";
  if (isMostlyZero(0)) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}
