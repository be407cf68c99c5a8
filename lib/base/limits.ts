const MEBIBYTE = 1024 * 1024;

/** Sizes past which input is refused. Each is far above anything that a real round holds. */
export const LIMITS = {
  /** A file read whole: a bank, a sheet, a registry. */
  wholeFileBytes: 256 * MEBIBYTE,
  wholeFileLines: 2_000_000,
  /** A JSONL file, which is streamed. */
  streamedFileBytes: 4096 * MEBIBYTE,
  lineBytes: 32 * MEBIBYTE,
  answerCharacters: 4 * MEBIBYTE,
} as const;

/** A size as messages show it. */
export function mebibytes(bytes: number): string {
  return `${Math.round(bytes / MEBIBYTE)} MiB`;
}
