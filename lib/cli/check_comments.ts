// Where `conferir --comentar` puts its copies, and what it never replaces.
import { Buffer } from "node:buffer";
import { dirname, join, relative, resolve, sep } from "node:path";
import { InputError } from "../base/errors.ts";
import { readBytes, realPath, statOf, writeAtomically } from "../base/files.ts";
import { commentedCopy } from "../check/commented_copy.ts";
import { needsAttention } from "../check/scope.ts";
import type { CheckedDocument } from "../check/verdict.ts";
import type { Words } from "../check/words.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { UnreadableError } from "../documents/document.ts";
import { hasOwnComments } from "../documents/word_comments.ts";
import type { CheckOutput } from "./check_text.ts";
import { assertOutsideSealedRounds } from "./destination.ts";
import { progress } from "./output.ts";

interface CopyOptions {
  folder: string;
  /** As they were typed. A copy keeps the folders that its plan has under them. */
  paths: readonly string[];
  /** The files found there. */
  files: readonly string[];
  overwrite: boolean;
}

/**
 * Writes a commented copy of each faulty Word file, or none if one would replace someone's file.
 * Its `plans` are the files without the copies that an earlier run left among them.
 */
export function commentsOutput(
  { folder, paths, files, overwrite }: CopyOptions,
  key: AnswerKey,
  words: Words,
): CheckOutput & { plans: string[] } {
  if (statOf(folder)?.isDirectory === false) {
    throw new InputError(`--comentar: ${folder} is a file. Give a folder`);
  }
  const top = commonFolder(paths);
  const copyOf = (name: string): string => join(folder, relative(top, resolve(name)));
  const named = files.filter((name) => name !== "-" && isFile(name));
  const sources = new Map(named.map((name) => [realPath(copyOf(name)), realPath(name)]));
  const [earlier, typed] = [new Set<string>(), new Set(paths)];
  for (const name of named) {
    const source = sources.get(realPath(name));
    if (source === undefined) continue;
    if (source === realPath(name) || typed.has(name) || !hasOwnComments(readBytes(name))) {
      throw new InputError(
        `--comentar: a copy would replace ${name}, which is being checked. Choose another folder`,
      );
    }
    earlier.add(name);
  }

  const faulty: CheckedDocument[] = [];
  return {
    plans: files.filter((name) => !earlier.has(name)),
    add: (one) => void (one.citations.some(needsAttention) && faulty.push(one)),
    async end() {
      const copies = new Map<string, Uint8Array>();
      for (const checked of faulty) {
        const { name } = checked;
        let why = words("notWord");
        const bytes = name !== "-" && isFile(name) &&
          await commentedCopy(readBytes(name), checked, key, words).catch((error: unknown) => {
            if (!(error instanceof UnreadableError)) throw error;
            why = error.messageIn(words.language);
          });
        if (bytes) copies.set(copyOf(name), bytes);
        else progress(`${name}: ${words("noCopy")}. ${why}`);
      }
      for (const [path, bytes] of copies) {
        assertOutsideSealedRounds(path);
        const found = statOf(path);
        const isSame = found?.size === bytes.length && Buffer.compare(readBytes(path), bytes) === 0;
        if (!found || isSame || overwrite) continue;
        throw new InputError(
          `${path} exists, and may hold someone's work, so no copy was written. ` +
            "Choose another --comentar, or replace it with --sobrescrever",
        );
      }
      for (const [path, bytes] of copies) writeAtomically(path, bytes);
      progress(words("commented", { count: copies.size, folder }));
    },
  };
}

/** A file that the system refuses is named by the check, and stops nothing here. */
function isFile(path: string): boolean {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    return false;
  }
}

/** The deepest folder that holds all of some files and folders. */
function commonFolder(paths: readonly string[]): string {
  const folders = paths.filter((path) => path !== "-")
    .map((path) => statOf(path)?.isDirectory ? resolve(path) : dirname(resolve(path)));
  let top = folders[0] ?? "";
  const holds = (one: string): boolean => join(one, sep).startsWith(join(top, sep));
  while (!folders.every(holds) && top !== dirname(top)) top = dirname(top);
  return top;
}
