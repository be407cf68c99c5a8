// Documents on a disk: files, folders, standard input, and the rows of one column.
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { listFolder, readBytes, statOf } from "../base/files.ts";
import { readJsonLines } from "../base/json.ts";
import { LIMITS } from "../base/limits.ts";
import { type DocumentText, UnreadableError } from "./document.ts";
import { readDocumentWith, type Readers } from "./read_document.ts";

const READERS: Readers = { pdfLibrary: () => import("unpdf/pdfjs") };

/**
 * The text of a PDF, an Office or OpenDocument file, or any text file.
 *
 * @throws {UnreadableError} If it is scanned, locked, old, damaged, too large or of another kind.
 */
export function readDocument(bytes: Uint8Array, name: string): Promise<DocumentText> {
  return readDocumentWith(READERS, bytes, name);
}

/** The same for a path, or `-` for standard input. */
export async function readDocumentFile(path: string): Promise<DocumentText> {
  if (path === "-") return await readDocument(await readStandardInput(), path);
  const bytes = await orInaccessible(() => {
    const found = statOf(path);
    if (!found) throw new UnreadableError("nao_encontrado");
    // `filesAt` gives a folder only if it cannot be listed, and that is the error to report.
    if (found.isDirectory) listFolder(path);
    if (found.size > LIMITS.documentBytes) throw new UnreadableError("grande_demais");
    return readBytes(path);
  });
  return await readDocument(bytes, path);
}

/** Makes the system's refusal of a file (no permission, a lock, a loop of links) a readable one. */
async function orInaccessible<T>(read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    const isRefusal = cause instanceof Error && !(cause instanceof InputError) && "code" in cause;
    throw isRefusal ? new UnreadableError("inacessivel", { cause }) : cause;
  }
}

async function readStandardInput(): Promise<Uint8Array> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of Deno.stdin.readable) {
    if ((size += chunk.length) > LIMITS.documentBytes) throw new UnreadableError("grande_demais");
    chunks.push(chunk);
  }
  return await new Blob(chunks).bytes();
}

/** Hidden files, installed packages, and the locks that Office leaves beside an open file. */
const PASSED_OVER = /^(?:\.|~\$|node_modules$)/;

/** The files at some paths, each once. Links to folders inside a folder are not followed. */
export function filesAt(paths: readonly string[]): { path: string; isNamed: boolean }[] {
  function walk(path: string, isNamed: boolean): string[] {
    try {
      const found = statOf(path);
      if (!found?.isDirectory) return isNamed || found?.isFile ? [path] : [];
      if (!isNamed && Deno.lstatSync(path).isSymlink) return [];
      return listFolder(path).filter((name) => !PASSED_OVER.test(name))
        .flatMap((name) => walk(join(path, name), false));
    } catch {
      // Reading it will fail too, and name it without stopping the others.
      return [path];
    }
  }
  const all = paths.flatMap((path) => walk(path, true));
  const named = new Set(paths);
  return Array.from(new Set(all), (path) => ({ path, isNamed: named.has(path) }));
}

/**
 * Each row's cell in one column of a sheet or a JSONL file, under its `file:line`.
 *
 * @throws {InputError} If no row has that column.
 */
export function readColumn(path: string, column: string): Promise<[string, DocumentText][]> {
  return orInaccessible(() => cellsIn(path, column));
}

async function cellsIn(path: string, column: string): Promise<[string, DocumentText][]> {
  if (!/\.(?:jsonl|ndjson)$/i.test(path)) {
    const { plainName, readSheet } = await import("../base/sheet.ts");
    const name = plainName(column);
    const { rows } = await readSheet(path, { columns: [name], required: [[name]] });
    return rows.map(({ place, cells }) => [place, { text: cells[name] ?? "" }]);
  }
  const rows = [...readJsonLines(z.record(z.string(), z.unknown()), path)]
    .filter(({ record }) => Object.hasOwn(record, column));
  if (rows.length === 0) throw new InputError(`${path}: no line has the field ${column}`);
  return rows.map(({ line, record: { [column]: value } }) => [
    `${path}:${line}`,
    { text: typeof value === "string" ? value : JSON.stringify(value) },
  ]);
}
