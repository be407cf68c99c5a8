import { inLanguage, type Language, languageTag } from "./translate.ts";

/** Numbers as one language writes them. A missing one is a dash. */
export interface NumberFormats {
  /** Default: no decimals. */
  number(value: number | null | undefined, digits?: number): string;
  /** A score, with one decimal. */
  points(value: number | null | undefined): string;
  /** A difference, with its sign. Default: one decimal. */
  signed(value: number | null | undefined, digits?: number): string;
  /** A rate from 0 to 1. Default: one decimal. */
  percent(rate: number | null | undefined, digits?: number): string;
  /** A p-value, which is never written as zero. */
  probability(p: number): string;
  /** An interval, each end written by `format` (default: `points`). */
  range(
    interval: readonly [number, number] | null | undefined,
    format?: (end: number) => string,
  ): string;
  /** The least and the most of some figures, or one if they read the same. */
  span(values: readonly (number | null | undefined)[], format: (end: number) => string): string;
}

const MISSING = "—";

/**
 * The number formats of a language: Portuguese has a decimal comma.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { numberFormats } from "bncc-benchmark";
 *
 * expect(numberFormats("pt").percent(0.319)).toBe("31,9%");
 * expect(numberFormats("en").signed(-2.04)).toBe("−2.0");
 * ```
 */
export function numberFormats(language: Language): NumberFormats {
  // Making a format takes far longer than using it.
  const formats = new Map<string, Intl.NumberFormat>();
  const write = (value: number | null | undefined, options: Intl.NumberFormatOptions): string => {
    if (typeof value !== "number") return MISSING;
    const key = JSON.stringify(options);
    const format = formats.get(key) ??
      new Intl.NumberFormat(languageTag(language), { signDisplay: "negative", ...options });
    formats.set(key, format);
    return format.format(value).replace("-", "−");
  };
  const fixed = (digits: number): Intl.NumberFormatOptions => ({
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  const points: NumberFormats["points"] = (value) => write(value, fixed(1));
  return {
    points,
    number: (value, digits = 0) => write(value, fixed(digits)),
    signed: (value, digits = 1) => write(value, { ...fixed(digits), signDisplay: "exceptZero" }),
    percent: (rate, digits = 1) => write(rate, { ...fixed(digits), style: "percent" }),
    probability: (p) => (p >= 0.001 ? "" : "< ") + write(Math.max(p, 0.001), fixed(3)),
    range(interval, format = points) {
      if (!interval) return MISSING;
      const [low, high] = [format(interval[0]), format(interval[1])];
      // A dash between signed numbers would read as one more sign.
      const isSigned = [low, high].some((end) => /^[-−+]/.test(end));
      const between = !isSigned ? "–" : inLanguage([" a ", " to "], language);
      return low === high ? low : low + between + high;
    },
    span(values, format) {
      const known = values.filter((value) => typeof value === "number");
      if (known.length === 0) return MISSING;
      const ends = new Set([format(Math.min(...known)), format(Math.max(...known))]);
      return [...ends].join(inLanguage([" a ", " to "], language));
    },
  };
}
