import { original, rewrite, type Span, type TracedText, without } from "./traced.ts";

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
 */
export function foldText(source: string | TracedText): FoldedText {
  const { text, locate } = withoutEmphasis(typeof source === "string" ? original(source) : source);
  return {
    // One character gives one, so `folded` has the offsets of `text`.
    folded: foldCharacters(text),
    quote: ({ start, end }) => text.slice(start, end),
    locate,
  };
}

/** A folded text with some spans cut out, which still knows the way back to the original. */
export function cut(text: FoldedText, spans: readonly Span[]): FoldedText {
  if (spans.length === 0) return text;
  const written = text.quote({ start: 0, end: text.folded.length });
  return foldText(without({ text: written, locate: text.locate }, spans));
}

/** The folded form alone. */
export function fold(text: string): string {
  return foldText(text).folded;
}

/** Invisible characters, separate accents, and stars other than bullets. */
const UNSEEN = /[`\r\u00ad\u200b-\u200d\ufeff]|[\u0300-\u036f]|\*(?:(?! )|(?<=[^ \n]\*))/g;

function withoutEmphasis(source: TracedText): TracedText {
  const isInWord = (offset: number): boolean =>
    /[a-z0-9]/.test(foldCharacter(source.text.charAt(offset)));
  // An underscore is emphasis unless it joins two words. A backtick in its place is dropped below.
  const text = source.text.replaceAll(
    "_",
    (mark, offset) => isInWord(offset - 1) && isInWord(offset + 1) ? mark : "`",
  );
  return rewrite({ text, locate: source.locate }, UNSEEN, "");
}

/** What each UTF-16 unit folds to, filled in when it is first met. */
const foldings = new Uint8Array(0x10000);
const decoder = new TextDecoder();
/** Shared by all but the longest texts, since allocating costs as much as folding. */
const buffer = new Uint8Array(1 << 15);

function foldCharacters(text: string): string {
  const { length } = text;
  const ascii = length <= buffer.length ? buffer : new Uint8Array(length);
  for (let at = 0; at < length; at++) {
    ascii[at] = foldings[text.charCodeAt(at)] ||= foldCharacter(text.charAt(at)).charCodeAt(0);
  }
  return decoder.decode(ascii.subarray(0, length));
}

const PUNCTUATION = new Map(
  Object.entries({ '"': "“”„«»", "'": "‘’", "-": "‐‑‒–—―−•·→*_", "\n": "\u2028\u2029" })
    .flatMap(([plain, forms]) => Array.from(forms, (form) => [form, plain] as const)),
);

function foldCharacter(character: string): string {
  const folded = PUNCTUATION.get(character) ?? character.normalize("NFKD").toLowerCase().charAt(0);
  if (/[\n -~]/.test(folded)) return folded;
  // A letter of another script stays a letter, so that text in it is not taken for silence.
  return /\p{L}/u.test(character) ? "x" : " ";
}
