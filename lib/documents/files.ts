// Documents on a disk: files, folders and standard input.
import { join, sep } from "node:path";
import { listFolder, readBytes, realPath, statOf } from "../base/files.ts";
import { LIMITS } from "../base/limits.ts";
import { type DocumentText, UnreadableError } from "./document.ts";
import { isLitter, isSetting, readDocument } from "./read_document.ts";

/** The text of the document at a path, or of standard input for `-`. */
export async function readDocumentFile(path: string): Promise<DocumentText> {
  if (path === "-") return await readDocument(await readStandardInput(), path);
  if (sizeOf(path) > LIMITS.documentBytes) throw new UnreadableError("grande_demais");
  return await readDocument(orInaccessible(() => readBytes(path)), path);
}

/** @throws {UnreadableError} If no file is there. */
export function sizeOf(path: string): number {
  const found = orInaccessible(() => statOf(path));
  if (!found) throw new UnreadableError("nao_encontrado");
  if (!found.isDirectory) return found.size;
  // `filesAt` gives a folder only if it cannot be listed, or is a link.
  orInaccessible(() => listFolder(path));
  throw new UnreadableError("pasta_ligada");
}

/** Makes the system's refusal of a file (no permission, a lock, a loop of links) a readable one. */
export function orInaccessible<T>(open: () => T): T {
  try {
    return open();
  } catch (cause) {
    throw new UnreadableError("inacessivel", { cause });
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

/**
 * The files at some paths, each once, with all that could hold a plan and cannot be read: reading
 * it says why. A link to a folder is not followed, and is given unless it leads into those paths.
 */
export function filesAt(paths: readonly string[]): string[] {
  const isCovered = (link: string): boolean =>
    paths.some((path) => join(realPath(link), sep).startsWith(join(realPath(path), sep)));
  function walk(path: string, isNamed: boolean, isHidden: boolean): string[] {
    try {
      const found = statOf(path);
      if (found?.isDirectory && (isNamed || !Deno.lstatSync(path).isSymlink)) {
        return listFolder(path)
          .filter((name) => !isLitter(name))
          .flatMap((name) => walk(join(path, name), false, isHidden || name.startsWith(".")));
      }
      if (isNamed) return [path];
      if ((isHidden || found?.isFile && found.size === 0) && isSetting(path)) return [];
      return !found || found.isFile || found.isDirectory && !isCovered(path) ? [path] : [];
    } catch {
      // Reading it will fail too, and name it without stopping the others.
      return [path];
    }
  }
  return [...new Set(paths.flatMap((path) => walk(path, true, false)))];
}
