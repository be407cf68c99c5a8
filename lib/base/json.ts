import { Buffer } from "node:buffer";
import { z } from "zod";
import { decodeAs } from "./encoding.ts";
import { InputError, messageOf } from "./errors.ts";
import { readBytes, readChunks, writeAtomically } from "./files.ts";
import { LIMITS, mebibytes } from "./limits.ts";
import { rememberingWeakly } from "./text.ts";

const NEWLINE = 0x0a;

/** A schema's faster form, for checking many records. It is made when first needed. */
export const compiled = rememberingWeakly((schema: z.ZodType) => z.compile(schema)) as <T>(
  schema: z.ZodType<T>,
) => z.ZodType<T>;

/** Checks a value against a schema; a failure names `place` and the first bad field. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, place: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issue = result.error.issues[0];
  const field = issue?.path.length ? `${issue.path.map(String).join(".")}: ` : "";
  throw new InputError(`${place}: ${field}${issue?.message}`);
}

/** Parses and checks JSON text; a failure names `place`. */
export function parseJson<T>(schema: z.ZodType<T>, text: string, place: string): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${place}: not valid JSON (${messageOf(error)})`);
  }
  return validate(schema, value, place);
}

/** The parsed value of a JSON text. Any other value is returned unchanged. */
export function parsedIfJson(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** Reads and checks a JSON file that a program wrote. */
export function readJson<T>(schema: z.ZodType<T>, path: string): T {
  return parseJson(schema, decodeAs(readBytes(path), path), path);
}

/** Writes a value as indented JSON, atomically. */
export function writeJson(path: string, value: unknown, options: { mode?: number } = {}): void {
  writeAtomically(path, JSON.stringify(value, null, 2) + "\n", options);
}

/** A record with the line of the file that held it. */
export interface Located<T> {
  record: T;
  line: number;
}

/** Streams a UTF-8 JSONL file, checking each record. Blank lines, CRLF and a BOM are accepted. */
export function* readJsonLines<T>(schema: z.ZodType<T>, path: string): Generator<Located<T>> {
  const fast = compiled(schema);
  for (const { record, line } of readLines(path)) {
    yield { record: parseJson(fast, record, `${path}:${line}`), line };
  }
}

/** Streams the lines of a UTF-8 file that are not blank, trimmed. */
export function* readLines(path: string): Generator<Located<string>> {
  let line = 0;
  for (const block of readWholeLines(path, () => `${path}:${line + 1}`)) {
    const lines = decodeAs(block, path, { encoding: "utf-8", firstLine: line + 1 }).split("\n");
    for (const text of lines) {
      line++;
      // `trim` also drops a byte order mark.
      const record = text.trim();
      if (record !== "") yield { record, line };
    }
  }
}

/** A file in blocks of whole lines, each without its last newline. */
function* readWholeLines(path: string, nextPlace: () => string): Generator<Buffer> {
  let unfinished: Uint8Array[] = [];
  let unfinishedBytes = 0;
  for (const chunk of readChunks(path)) {
    const end = chunk.lastIndexOf(NEWLINE);
    if (end >= 0) {
      yield Buffer.concat([...unfinished, chunk.subarray(0, end)]);
      [unfinished, unfinishedBytes] = [[], 0];
    }
    unfinished.push(chunk.slice(end + 1));
    unfinishedBytes += chunk.length - end - 1;
    if (unfinishedBytes > LIMITS.lineBytes) {
      throw new InputError(`${nextPlace()}: line is over ${mebibytes(LIMITS.lineBytes)}`);
    }
  }
  if (unfinishedBytes > 0) yield Buffer.concat(unfinished);
}
