import { z } from "zod";
import { EVALUATOR_VERSIONS, type EvaluatorVersion, unknownEvaluator } from "../records/verdict.ts";
import { NameSchema } from "../records/vocabulary.ts";
import { DEFAULT_RESULTS } from "../rounds/folder.ts";
import type { Flag } from "./command.ts";

/** A flag that is on or off. */
export function switchFlag(help: string): Flag<boolean> {
  return { help, schema: z.boolean().default(false) };
}

/** An optional flag that takes any text, such as a path. */
export function textFlag(value: string, help: string): Flag<string | undefined> {
  return { value, help, schema: z.string().min(1, "cannot be empty").optional() };
}

/** A whole number of at least `minimum`, as typed on a command line. */
export function wholeNumber(minimum: number): z.ZodType<number, string> {
  const expectation = `expected a whole number, ${minimum} or more`;
  return z.string().regex(/^\d+$/, expectation).transform(Number)
    .pipe(z.int(expectation).min(minimum, expectation));
}

/** A number that is not negative, with a decimal point or comma. */
export const decimalNumber: z.ZodType<number, string> = z.string()
  .regex(/^\d+(\.\d+|,\d{1,2})?$/, "expected a number, such as 12.5")
  .transform((text) => Number(text.replace(",", ".")));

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

export const jsonFlag: Flag<boolean> = switchFlag("Print JSON alone");

export const evaluatorFlag: Flag<EvaluatorVersion | undefined> = {
  value: EVALUATOR_VERSIONS.join("|"),
  help: "bncc.dev's evaluator, or this project's (default: 4, unless you scored the round with 2)",
  schema: z.enum(EVALUATOR_VERSIONS, { error: ({ input }) => unknownEvaluator(input) }).optional(),
};
