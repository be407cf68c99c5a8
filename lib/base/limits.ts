const MEBIBYTE = 1024 * 1024;

/** Sizes past which input is refused. Each is far above anything that a real round or document holds. */
export const LIMITS = {
  /** A file read whole: a bank, a sheet, a registry. */
  wholeFileBytes: 256 * MEBIBYTE,
  wholeFileLines: 2_000_000,
  /** A JSONL file, which is streamed. */
  streamedFileBytes: 4096 * MEBIBYTE,
  lineBytes: 32 * MEBIBYTE,
  answerCharacters: 4 * MEBIBYTE,
  /** What a workbook, a Word file or a PDF holds once it is decompressed, pictures aside. */
  unpackedBytes: 256 * MEBIBYTE,
  /** The elements of one part of an office file that are held at once. */
  xmlElements: 2_000_000,
  /** A document to check: its file, and the text in it. */
  documentBytes: 128 * MEBIBYTE,
  documentCharacters: 16 * MEBIBYTE,
  /** With those that its ranges imply. */
  documentCitations: 200_000,
} as const;

/** A size as messages show it. */
export function mebibytes(bytes: number): string {
  return `${Math.round(bytes / MEBIBYTE)} MiB`;
}
