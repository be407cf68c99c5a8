// Every pattern of a reader takes folded text, and either bounds its gaps or is given a window
// of bounded size. That keeps reading linear in the length of a text.
import type { Span } from "./traced.ts";

/** One pattern that matches any of these, from the start of a word. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(`\\b(?:${patterns.map(({ source }) => source).join("|")})`);
}

/** One pattern, with these flags, that matches any of these. */
export function either(flags: string, ...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
}

/** The first index below `length` from which a test holds, by halving; else `length`. */
export function firstIndex(length: number, holds: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** One pattern that matches these one after another. */
export function inTurn(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => `(?:${source})`).join(""));
}

/** The source of a pattern that matches any word of a space-separated list. */
export function oneOf(list: string): string {
  return `(?:${list.trim().split(/\s+/).join("|")})`;
}

/** What a sticky pattern matches at an offset. */
export function matchAt(sticky: RegExp, text: string, offset: number): string | undefined {
  sticky.lastIndex = offset;
  return sticky.test(text) ? text.slice(offset, sticky.lastIndex) : undefined;
}

/** Where the next match of a global pattern ends; `Infinity` if there is none. */
export function endOfNext(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : Infinity;
}

/** Up to `reach` characters before an offset, going no further back than `floor`. */
export function textBefore(text: string, offset: number, reach: number, floor = 0): string {
  return text.slice(Math.max(floor, offset - reach), offset);
}

/** A match, with the rest of its sentence on each side. */
export interface Sentence extends Span {
  before: string;
  found: string;
  after: string;
}

/** How far a sentence is followed, each way. */
const SENTENCE_REACH = 200;
const UP_TO_LAST_STOP = /^[^]*(?:[.!?](?= )|\n)/;

/** What follows the last full stop or line break. */
export function lastSentence(text: string): string {
  return text.slice(UP_TO_LAST_STOP.exec(text)?.[0].length);
}

/** Every match of a global pattern that is never empty. `matchAll` is slower: it copies the pattern. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}

/** Each match of a global pattern, in its sentence. */
export function* sentencesWith(folded: string, pattern: RegExp): Generator<Sentence> {
  for (const { index, 0: found } of matchesOf(pattern, folded)) {
    const before = lastSentence(textBefore(folded, index, SENTENCE_REACH));
    const next = index + found.length;
    const after = /^[^.!?\n]*[.!?]?/.exec(folded.slice(next, next + SENTENCE_REACH))?.[0] ?? "";
    yield { start: index - before.length, end: next + after.length, before, found, after };
  }
}

/** Whether a unit of folded text is a letter or a digit. */
export function isAlphanumeric(unit: number): boolean {
  return unit >= 97 ? unit <= 122 : unit >= 48 && unit <= 57;
}

/** The same at an offset, which may be outside the text. */
export function isInWord(folded: string, offset: number): boolean {
  return offset >= 0 && offset < folded.length && isAlphanumeric(folded.charCodeAt(offset));
}

const WORD = /[a-z]+/g;

/** Whether folded text has at least this many words. Stops counting there. */
export function hasWords(folded: string, count: number): boolean {
  WORD.lastIndex = 0;
  for (let found = 0; found < count; found++) if (!WORD.test(folded)) return false;
  return true;
}
