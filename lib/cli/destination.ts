import { dirname } from "node:path";
import { InputError } from "../base/errors.ts";
import { realPath, statOf } from "../base/files.ts";
import { isRoundFile, isSealed } from "../rounds/folder.ts";

/** Where commands write when `--saida` is not given. Git ignores it. */
export const DEFAULT_OUTPUT = "saida";

/** Refuses a file anywhere inside a sealed round, even one reached through a link. */
export function assertOutsideSealedRounds(path: string): void {
  for (let folder = realPath(dirname(path)); folder !== dirname(folder); folder = dirname(folder)) {
    if (!isSealed({ name: "", folder })) continue;
    throw new InputError(`${folder} is sealed, and never changes. Choose another --saida`);
  }
}

/** Refuses what no flag may replace: anything in a sealed round, and any round's own file. */
export function assertSparesRounds(path: string): void {
  assertOutsideSealedRounds(path);
  if (!isRoundFile(path)) return;
  throw new InputError(`${path} is one of a round's own files. Choose another --saida`);
}

/**
 * As {@linkcode assertSparesRounds}. Without `overwrite`, also refuses what may be someone's work.
 *
 * @param isEarlierOutput Whether a file is one that the command wrote, and can write again.
 */
export function assertReplaceable(
  path: string,
  overwrite: boolean,
  isEarlierOutput: (path: string) => boolean,
): void {
  assertSparesRounds(path);
  if (overwrite) return;
  const found = statOf(path);
  if (!found || found.isDirectory || found.size === 0 || isEarlierOutput(path)) return;
  throw new InputError(
    `${path} exists, and may hold answers or other work. ` +
      "Choose another --saida, or replace it with --sobrescrever",
  );
}
