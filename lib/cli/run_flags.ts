import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { validate } from "../base/json.ts";
import { readUserText } from "../base/user_text.ts";
import { NameSchema } from "../records/vocabulary.ts";
import type { Flag } from "./command.ts";
import { nameList } from "./round_flags.ts";

/** `--modelos`: ids separated by commas, or a roster's file after an `@`. */
export const modelsFlag: Flag<string[]> = {
  value: "A,B|@FILE",
  help: "Models and baselines (see `modelos`), or a file of their ids",
  schema: z.string().transform((text) => text.startsWith("@") ? readRoster(text.slice(1)) : text)
    .pipe(nameList),
};

/** Ids on lines of their own or between commas, as one list. A `#` starts a comment. */
function readRoster(path: string): string {
  const ids = readUserText(path).split("\n").flatMap((line, index) =>
    (line.replace(/#.*/, "").match(/[^\s,;"]+/g) ?? [])
      .map((id) => validate(NameSchema, id, `${path}:${index + 1}`))
  );
  if (ids.length === 0) throw new InputError(`${path}: names no model. Write one id on each line`);
  return ids.join();
}
