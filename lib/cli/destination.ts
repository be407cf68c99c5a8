import { dirname, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { type Language, LANGUAGES } from "../report/labels.ts";
import { isSealed } from "../rounds/round.ts";
import type { Flag } from "./command.ts";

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

export const languageFlag: Flag<Language> = {
  value: LANGUAGES.join("|"),
  help: "The language of figures and pages (default: pt)",
  schema: z.enum(LANGUAGES, "expected pt or en").default("pt"),
};
