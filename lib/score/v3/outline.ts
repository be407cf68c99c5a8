import { findMentions, type Mention } from "./code_mentions.ts";
import { SOURCE_TALK } from "./cues.ts";
import type { Span } from "./fold.ts";
import { enclosureOf, endOfPassage, opensWithVerb } from "./passage.ts";
import { endOfNext, matchAt, textBefore } from "./patterns.ts";
import { hasWords } from "./words.ts";

/** A line that has words, with the codes and the statements on it. */
export interface Line extends Span {
  mentions: Mention[];
  /** Passages worded as a learning is: set off by punctuation, and opening with an infinitive. */
  statements: Span[];
}

const LETTER = /[a-z]/g;

/** Splits folded text into lines, and finds the codes and statements on each. */
export function outline(folded: string): Line[] {
  const mentions = findMentions(folded);
  const lines: Line[] = [];
  let next = 0;
  for (let letter = endOfNext(LETTER, folded, 0); letter <= folded.length;) {
    let start = letter - 1;
    while (start > 0 && folded[start - 1] !== "\n") start--;
    const line: Line = { start, end: endOfLine(folded, start), mentions: [], statements: [] };
    let from = start;
    for (let mention; (mention = mentions[next]) && mention.start < line.end; next++) {
      line.mentions.push(mention);
      findStatements(folded, from, mention.start, line);
      from = mention.end;
    }
    findStatements(folded, from, line.end, line);
    lines.push(line);
    letter = endOfNext(LETTER, folded, line.end);
  }
  return lines;
}

/** The start of a line that is not a label, a code or a lettered entry. */
const CONTINUATION = /\n[ >]{0,8}(?![a-z ]{1,24}:|[a-z]{1,8}\d|[a-z]\))(?=[a-z])/y;
const UNFINISHED = /(?:,|\b(?:de|d[ao]s?|e|em|ou|com|para|por|que|n[ao]s?|[ao]s?|um|uma)) ?$/;
/** Text wrapped at a fixed width has lines of about this length. */
const WRAP_WIDTH = { min: 40, max: 125 };

/** The end of a line, reading on where a sentence was wrapped. */
function endOfLine(folded: string, start: number): number {
  for (let from = start;;) {
    const end = folded.indexOf("\n", from);
    if (end < 0) return folded.length;
    const indent = matchAt(CONTINUATION, folded, end);
    if (indent === undefined) return end;
    const tail = textBefore(folded, end, 8, from);
    const isWrapped = end - from >= WRAP_WIDTH.min && end - from <= WRAP_WIDTH.max &&
      /[a-z] ?$/.test(tail) &&
      !opensWithVerb(folded, end + indent.length);
    if (!isWrapped && !UNFINISHED.test(tail)) return end;
    from = end + 1;
  }
}

/** Punctuation after which a passage may begin. */
const BOUNDARY = /[:|"'([=>)\]]|[.!?] | - /g;
/** What may join a code to its statement in a sentence. */
const LINKING_VERB = /\)? (?:e|propoe|preve|pede|visa a?|consiste em|trata de|diz para) /y;
const QUOTED_CODE = /"[([]?[a-z0-9]+$/;
const MIN_LENGTH = 12;
const MIN_WORDS = 2;
/** Advice gives itself away this early; further on, talk of the BNCC is part of the text. */
const OPENING_LENGTH = 70;

/** Walks a stretch between codes from boundary to boundary, and adds its statements to the line. */
function findStatements(folded: string, from: number, to: number, line: Line): void {
  if (to - from < MIN_LENGTH) return;
  const text = folded.slice(from, to);
  const link = from > line.start ? matchAt(LINKING_VERB, text, 0) : undefined;
  for (let boundary = link?.length ?? 0; boundary < text.length;) {
    const start = endOfNext(LETTER, text, boundary) - 1;
    if (start > text.length) return;
    let resume = start;
    if (opensWithVerb(text, start)) {
      // A quote that opens before the code also encloses the text after it.
      const isInQuote = boundary === 0 && !text.startsWith('"') &&
        QUOTED_CODE.test(textBefore(folded, from, 16, line.start));
      const opening = text.startsWith("re)", start)
        ? ""
        : text.slice(Math.max(0, boundary - 1), start);
      const end = endOfPassage(text, start, isInQuote ? "quote" : enclosureOf(opening));
      const head = text.slice(start, Math.min(end, start + OPENING_LENGTH));
      if (head.length >= MIN_LENGTH && hasWords(head, MIN_WORDS) && !SOURCE_TALK.test(head)) {
        line.statements.push({ start: from + start, end: from + end });
      }
      resume = Math.max(start, end - 1);
    }
    boundary = endOfNext(BOUNDARY, text, resume);
  }
}
