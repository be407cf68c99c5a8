// `rodadas.sha256`: the rounds that are kept in git, with each file's hash. A seal is in the round's
// own folder, where it could be deleted or made again. This list's git history would show that.
import { basename, dirname, join, resolve } from "node:path";
import { CheckError } from "../base/errors.ts";
import { exists, projectPath } from "../base/files.ts";
import { type Checksums, readChecksums, sha256OfFile, writeChecksums } from "../base/hash.ts";

export const ROUND_LIST = "rodadas.sha256";

/** The folder of the rounds that ship with the project. */
const PROJECT_RESULTS = projectPath("resultados");

/** The folder of the round of this name that ships with the project. */
export function shippedFolder(name: string): string {
  return join(PROJECT_RESULTS, name);
}

/** The path of a file that ships with the project. Fails unless it has its listed hash. */
export function shippedFile(name: string, file: string): string {
  const path = join(shippedFolder(name), file);
  if (exists(path) && sha256OfFile(path) === listedFiles(shippedFolder(name))?.[file]) return path;
  throw new CheckError(
    `${path}: changed since the round entered ${ROUND_LIST}. Restore it from the repository`,
  );
}

/** Whether a folder of rounds is the project's own, by any path. */
export function isProjectResults(results: string): boolean {
  return exists(results) && Deno.realPathSync(results) === Deno.realPathSync(PROJECT_RESULTS);
}

/** The names in the list of a folder of rounds, sorted. Default: the project's. */
export function listedRounds(results: string = PROJECT_RESULTS): string[] {
  return [...new Set(Object.keys(readList(results)).map(roundOf))].sort();
}

/** What the list beside a round holds for it; `undefined` if it is not listed. */
export function listedFiles(folder: string): Checksums | undefined {
  const prefix = `${basename(resolve(folder))}/`;
  const own = Object.entries(readList(dirname(resolve(folder))))
    .filter(([path]) => path.startsWith(prefix))
    .map(([path, hash]) => [path.slice(prefix.length), hash]);
  return own.length > 0 ? Object.fromEntries(own) : undefined;
}

/** Puts files of a round in the list beside it. */
export function listFiles(folder: string, files: Checksums): void {
  const path = join(dirname(folder), ROUND_LIST);
  const entries = Object.entries(files).map((
    [file, hash],
  ) => [`${basename(folder)}/${file}`, hash]);
  writeChecksums(path, { ...readChecksums(path), ...Object.fromEntries(entries) });
}

/** An official round's verdicts under this project's evaluator: a cache, and no record. */
export function isCacheFile(file: string): boolean {
  return /^vereditos-avaliador-[34]\.json$/.test(file);
}

export const COUNTS_FILE = "contagens.json";

/** Labels and restated counts, which a round of bncc.dev's may gain once it is listed. */
export function isAddendum(file: string): boolean {
  return file === COUNTS_FILE || /^rotulos[\w-]*\.jsonl$/.test(file);
}

/** What a new version of the list does that it may not, one line each. */
export function forbiddenChanges(before: Checksums, after: Checksums): string[] {
  const listed = new Set(Object.keys(before).map(roundOf));
  return Object.keys({ ...before, ...after }).flatMap((path) => {
    const round = roundOf(path);
    const file = path.slice(round.length + 1);
    const isOfficial = `${round}/vereditos-avaliador-2.json` in before;
    if (before[path] === after[path] || (isOfficial && isCacheFile(file))) return [];
    if (before[path]) return [`${path}: its entry was ${after[path] ? "changed" : "removed"}`];
    const takesAddenda = file === COUNTS_FILE ? `${round}/publicado.json` in before : isOfficial;
    const mayJoin = !listed.has(round) || (takesAddenda && isAddendum(file));
    return mayJoin ? [] : [`${path}: was added to a round that is already listed`];
  });
}

function roundOf(path: string): string {
  return path.split("/")[0]!;
}

function readList(results: string): Checksums {
  const path = join(results, ROUND_LIST);
  const list = readChecksums(path);
  if (list || !isProjectResults(results)) return list ?? {};
  throw new CheckError(`${path}: is missing. Restore it from the repository`);
}
