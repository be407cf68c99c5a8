import { Buffer, isUtf8 } from "node:buffer";
import { InputError } from "./errors.ts";
import { readBytes } from "./files.ts";
import { LIMITS, mebibytes } from "./limits.ts";
import { counted } from "./text.ts";

const SAMPLE_BYTES = 4096;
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
  const head = Buffer.from(bytes.subarray(0, SAMPLE_BYTES)).toString("latin1");
  const format = BINARY_FORMATS.find(([signature]) => head.startsWith(signature));
  if (format) throw new InputError(`${path}: is ${format[1]}, not text. ${SAVE_AS_UTF8}`);
  const text = normalizeText(decode(bytes, head, path));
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

function decode(bytes: Uint8Array, head: string, path: string): string {
  const utf16 = utf16Encoding(head);
  if (utf16) {
    try {
      return new TextDecoder(utf16, { fatal: true }).decode(bytes);
    } catch {
      throw new InputError(`${path}: is binary, or UTF-16 that was cut short. ${SAVE_AS_UTF8}`);
    }
  }
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  const text = new TextDecoder("windows-1252").decode(bytes);
  const isMisread = head.startsWith("\xef\xbb\xbf") || OTHER_ENCODING.test(text);
  if (!isMisread || text.includes("\0")) return text;
  const line = Buffer.from(bytes).toString("latin1").split(/\r\n?|\n/)
    .findIndex((raw) => !isUtf8(Buffer.from(raw, "latin1"))) + 1;
  throw new InputError(
    `${path}:${line}: neither UTF-8 nor Windows-1252 throughout. ${SAVE_AS_UTF8}`,
  );
}

/** Without a mark, UTF-16 shows in the zero byte that every Latin letter has on one side. */
function utf16Encoding(head: string): string | undefined {
  if (head.startsWith("\xff\xfe")) return "utf-16le";
  if (head.startsWith("\xfe\xff")) return "utf-16be";
  const isMostlyZero = (side: number): boolean =>
    head.split("").filter((byte, index) => index % 2 === side && byte === "\0").length >
      head.length / 4;
  if (isMostlyZero(1)) return "utf-16le";
  return isMostlyZero(0) ? "utf-16be" : undefined;
}
