// `rodadas.sha256`: the committed rounds, with each file's hash. A seal is in the round's own
// folder, where it could be deleted or made again. This list's git history would show that.
import { basename, dirname, join, resolve } from "node:path";
import { type Checksums, readChecksums, writeChecksums } from "../base/checksums.ts";
import { CheckError } from "../base/errors.ts";
import { exists, projectPath } from "../base/files.ts";
import type { RoundFolder } from "./folder.ts";

export const ROUND_LIST = "rodadas.sha256";

/** The folder of the rounds that ship with the project. */
const PROJECT_RESULTS = projectPath("resultados");

/** The round of this name that ships with the project. */
export function committedRound(name: string): RoundFolder {
  return { name, folder: join(PROJECT_RESULTS, name) };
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
export function listedFiles({ folder }: Pick<RoundFolder, "folder">): Checksums | undefined {
  const prefix = `${basename(resolve(folder))}/`;
  const own = Object.entries(readList(dirname(resolve(folder))))
    .filter(([path]) => path.startsWith(prefix))
    .map(([path, hash]) => [path.slice(prefix.length), hash]);
  return own.length > 0 ? Object.fromEntries(own) : undefined;
}

/** Puts files of a round in the list beside it. */
export function listFiles({ name, folder }: RoundFolder, files: Checksums): void {
  const path = join(dirname(folder), ROUND_LIST);
  const entries = Object.entries(files).map(([file, hash]) => [`${name}/${file}`, hash]);
  writeChecksums(path, { ...readChecksums(path), ...Object.fromEntries(entries) });
}

/** What an official round may gain once it is listed: a new evaluator's verdicts, and labels. */
export function isLaterFile(file: string): boolean {
  return /^(vereditos-avaliador-\d+\.json|rotulos[\w-]*\.jsonl)$/.test(file);
}

/** What a new version of the list does that it may not, one line each. */
export function forbiddenChanges(before: Checksums, after: Checksums): string[] {
  const listed = new Set(Object.keys(before).map(roundOf));
  return Object.keys({ ...before, ...after }).flatMap((path) => {
    if (before[path] === after[path]) return [];
    if (before[path]) return [`${path}: its entry was ${after[path] ? "changed" : "removed"}`];
    const round = roundOf(path);
    const isOfficial = `${round}/vereditos-avaliador-2.json` in before;
    const mayJoin = !listed.has(round) || (isOfficial && isLaterFile(path.slice(round.length + 1)));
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
