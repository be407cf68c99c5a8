import type { Module, Stage } from "../records/vocabulary.ts";

export const AGE_GROUPS = ["01", "02", "03"] as const;
export const FIELDS = ["EO", "CG", "TS", "EF", "ET", "CO"] as const;
export const YEARS = ["01", "02", "03", "04", "05", "06", "07", "08", "09"] as const;
export const YEAR_SPANS = ["12", "15", "35", "67", "69", "89"] as const;
export const SUBJECTS = ["AR", "CI", "EF", "ER", "GE", "HI", "LI", "LP", "MA", "CO"] as const;
export const AREAS = ["LGG", "MAT", "CNT", "CHS"] as const;

/** What can be read off a code, whether or not it exists. */
export interface ParsedCode {
  code: string;
  stage: Stage;
  module: Module;
  /** The subject, field of experience or area; `CO` for Computing. */
  component: string;
  /** The school years covered. Empty outside EF. */
  years: number[];
  /** EI only: 1 to 3. */
  ageGroup?: number;
  /** EM areas only: the specific competence. */
  competence?: number;
  /** All that comes before the number; codes that share it form a series. */
  prefix: string;
  number: number;
}

const anyOf = (choices: readonly string[]): string => `(${choices.join("|")})`;
const EI = new RegExp(`^EI${anyOf(AGE_GROUPS)}${anyOf(FIELDS)}\\d\\d$`);
const EF = new RegExp(`^EF${anyOf([...YEARS, ...YEAR_SPANS])}${anyOf(SUBJECTS)}\\d\\d$`);
const EM = new RegExp(`^EM13(?:${anyOf(AREAS)}(\\d)|(LP|CO))\\d\\d$`);

/**
 * Reads a code by the strict grammar; `null` if it does not fit.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { parseCode } from "bncc-benchmark";
 *
 * expect(parseCode("EF67LP08")?.years).toEqual([6, 7]);
 * expect(parseCode("EF05CO011")).toBeNull();
 * ```
 */
export function parseCode(code: string): ParsedCode | null {
  const parsed = (stage: Stage, component: string, years: number[] = []): ParsedCode => ({
    code,
    stage,
    module: component === "CO" ? "computacao-2022" : "bncc-2018",
    component,
    years,
    prefix: code.slice(0, -2),
    number: Number(code.slice(-2)),
  });
  const [, digits, subject] = EF.exec(code) ?? [];
  if (digits && subject) return parsed("EF", subject, yearsOf(digits));
  const [, group, field] = EI.exec(code) ?? [];
  if (field) return { ...parsed("EI", field), ageGroup: Number(group) };
  const [, area, competence, component] = EM.exec(code) ?? [];
  if (area) return { ...parsed("EM", area), competence: Number(competence) };
  return component ? parsed("EM", component) : null;
}

/** Whether the strict grammar accepts a code. */
export function isWellFormed(code: string): boolean {
  return EF.test(code) || EI.test(code) || EM.test(code);
}

/** The code with this number in a series. */
export function codeInSeries(prefix: string, number: number): string {
  return prefix + String(number).padStart(2, "0");
}

function yearsOf(digits: string): number[] {
  const last = Number(digits[1]);
  const first = Number(digits[0]) || last;
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}
