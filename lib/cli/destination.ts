import { dirname, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { isSealed } from "../rounds/round.ts";

/** Where commands write when `--saida` is not given. Git ignores it. */
export const DEFAULT_OUTPUT = "saida";

/** Refuses a file anywhere inside a sealed round, even one reached through a link. */
export function assertOutsideSealedRounds(path: string): void {
  let folder = dirname(resolve(path));
  while (!exists(folder)) folder = dirname(folder);
  for (folder = Deno.realPathSync(folder); folder !== dirname(folder); folder = dirname(folder)) {
    if (!isSealed({ name: "", folder })) continue;
    throw new InputError(`${folder} is sealed, and never changes. Choose another --saida`);
  }
}
