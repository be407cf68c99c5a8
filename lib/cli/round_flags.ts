// The flags about rounds. They are apart, so that other commands load no round's schema.
import { z } from "zod";
import { EVALUATOR_VERSIONS, type EvaluatorVersion, unknownEvaluator } from "../records/verdict.ts";
import { NameSchema } from "../records/vocabulary.ts";
import { DEFAULT_RESULTS } from "../rounds/folder.ts";
import type { Flag } from "./command.ts";
import { textFlag } from "./flags.ts";

/** Names separated by commas. */
export const nameList: z.ZodType<string[], string> = z.string()
  .transform((text) => [...new Set(text.split(",").map((name) => name.trim()))])
  .pipe(z.array(NameSchema));

export const roundFlag: Flag<string> = {
  value: "NAME",
  help: "The round",
  schema: NameSchema,
};

export const resultsFlag: Flag<string> = {
  value: "DIR",
  help: `The folder of rounds (default: ${DEFAULT_RESULTS})`,
  schema: z.string().min(1, "cannot be empty").default(DEFAULT_RESULTS),
};

export const bankFlag: Flag<string | undefined> = textFlag(
  "v1|v2|v3|FILE",
  "The bank (default: the round's own; v3 for a new round)",
);

export const scoredBankFlag: Flag<string | undefined> = {
  ...bankFlag,
  help: "The bank that the round was scored with (default: its own)",
};

export const evaluatorFlag: Flag<EvaluatorVersion | undefined> = {
  value: EVALUATOR_VERSIONS.join("|"),
  help: "bncc.dev's evaluator, or this project's (default: 4, unless you scored the round with 2)",
  schema: z.enum(EVALUATOR_VERSIONS, { error: ({ input }) => unknownEvaluator(input) }).optional(),
};

/** A command with its flags, to be typed as it is. The default `--resultados` is left out. */
export function commandLine(name: string, flags: Record<string, string>): string {
  const words = Object.entries(flags)
    .filter(([flag, value]) => flag !== "resultados" || value !== DEFAULT_RESULTS)
    .map(([flag, value]) => `--${flag} ${quoted(value)}`);
  return [name, ...words].join(" ");
}

function quoted(value: string): string {
  if (/^[\w./~-]+$/.test(value)) return value;
  // Every shell knows double quotes, but expands these inside them.
  return /[$`!]/.test(value) ? `'${value.replaceAll("'", "'\\''")}'` : JSON.stringify(value);
}
