import { z } from "zod";
import { type Language, LANGUAGES } from "../language/translate.ts";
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

/** An optional flag that takes a whole number of at least `minimum`. */
export function numberFlag(help: string, minimum = 1): Flag<number | undefined> {
  return { value: "N", help, schema: wholeNumber(minimum).optional() };
}

/** A number that is not negative, with a decimal point or comma. */
export const decimalNumber: z.ZodType<number, string> = z.string()
  .regex(/^\d+(\.\d+|,\d{1,2})?$/, "expected a number, such as 12.5")
  .transform((text) => Number(text.replace(",", ".")));

export const jsonFlag: Flag<boolean> = switchFlag("Print JSON alone");

export const overwriteFlag: Flag<boolean> = switchFlag(
  "Replace a file at --saida that this command did not write",
);

export const languageFlag: Flag<Language> = {
  value: LANGUAGES.join("|"),
  help: "The language of figures and pages (default: pt)",
  schema: z.enum(LANGUAGES, "expected pt or en").default("pt"),
};
