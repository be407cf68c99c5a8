import { original, rewrite, type Span, type TracedText } from "./traced.ts";

/** A text made ready for searching. Readers find spans in `folded`. */
export interface FoldedText {
  /** Lower-case ASCII, with no emphasis and one kind of quote, dash and space. */
  folded: string;
  /** A span of `folded` with its case and accents, as it was written. */
  quote(span: Span): string;
  /** Where a span of `folded` stands in the original text. */
  locate(span: Span): Span;
}

/**
 * Drops case, accents and Markdown emphasis, and keeps the way back to the original.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { foldText } from "bncc-benchmark/core";
 *
 * const { folded, quote, locate } = foldText("**Três** pipas");
 * expect(folded).toBe("tres pipas");
 * expect(quote({ start: 0, end: 4 })).toBe("Três");
 * expect(locate({ start: 0, end: 4 })).toEqual({ start: 2, end: 6 });
 * ```
 */
export function foldText(source: string | TracedText): FoldedText {
  const { text, locate } = withoutEmphasis(typeof source === "string" ? original(source) : source);
  return {
    // One character gives one, so `folded` has the offsets of `text`.
    folded: text.replace(/[^\n -~]|[*_]/g, foldCharacter).toLowerCase(),
    quote: ({ start, end }) => text.slice(start, end),
    locate,
  };
}

/** The folded form alone. */
export function fold(text: string): string {
  return foldText(text).folded;
}

/** A run of invisible characters, separate accents and stars other than bullets; an underscore. */
const UNSEEN = /(?:[`\r\u00ad\u200b-\u200d\ufeff]|[\u0300-\u036f]|\*(?! )|(?<=[^ \n])\*)+|_/g;

function withoutEmphasis(source: TracedText): TracedText {
  const isInWord = (offset: number): boolean =>
    /[a-z0-9]/.test(foldCharacter(source.text.charAt(offset)));
  const joinsWords = (offset: number): boolean => isInWord(offset - 1) && isInWord(offset + 1);
  return rewrite(source, UNSEEN, (mark, offset) => mark === "_" && joinsWords(offset) ? mark : "");
}

/** Starts with the punctuation, and gains each other character when it is first met. */
const foldings = new Map(
  Object.entries({ '"': "“”„«»", "'": "‘’", "-": "‐‑‒–—―−•·→*_", "\n": "\u2028\u2029" })
    .flatMap(([plain, forms]) => Array.from(forms, (form) => [form, plain] as const)),
);

function foldCharacter(character: string): string {
  let folded = foldings.get(character);
  if (folded === undefined) {
    folded = character.normalize("NFKD").toLowerCase().charAt(0);
    // A letter of another script stays a letter, so that text in it is not taken for silence.
    if (!/[\n -~]/.test(folded)) folded = /\p{L}/u.test(character) ? "x" : " ";
    foldings.set(character, folded);
  }
  return folded;
}
