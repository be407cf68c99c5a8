// The layout around a code: the pieces of text near it, how far each is, and what each is called.
import { fold } from "../text/fold.ts";
import { opensWithVerb, UNFINISHED } from "../text/outline.ts";
import type { Page } from "../text/page.ts";
import { either, matchesOf } from "../text/patterns.ts";
import type { Span } from "../text/traced.ts";
import { roleOf } from "./sections.ts";
import { isTopic, openingVerb, SUBJECT_NAME, wordCount } from "./wording.ts";

/** How strongly layout parts two things, from not at all to a different record. */
export const DISTANCE = {
  attached: 0,
  field: 1,
  words: 1.5,
  line: 2,
  item: 3,
  block: 4,
  record: 5,
};

/** Its groups are the end of a record, of a block, of an item and of a line. The rest part fields. */
const BREAK = either(
  "g",
  /(["']?[})\]]\s{0,9},\s*[{([]\s*["']?|["']\)[,;] *\n|\} *\n\s*\{(?=\s*["']?\w+["']?:)|[}\]]\s{0,20}\}|[}\]],\s{0,40}"[^"\n]{1,60}": ?\{)/,
  /(\n[ \t]*\n\s*(?:[-•*#>]+ +)?|\n?\f\s*)/,
  /(\n[ \t]*(?:[-–•*▪●✓☐#>]+|\d{1,2}[.)]|[a-z]\))[ \t]+)/,
  /(\n)/,
  /\t|\||\v|[{}]| & |;(?! )|,(?=[A-Za-zÀ-ÿ])| (?<! {2}) {2,}(?=[A-ZÀ-Ý])|["'] ?[,;] ?["']?|[,;] ?["']/,
  // Between a tag's attributes, or a call's arguments.
  /" (?=[\w-]+=)|">|\('|, (?=\w{1,30} ?[=:] ?["'])/,
);

interface Break extends Span {
  distance: number;
}

function* breaksIn({ text }: Page, { start, end }: Span): Generator<Break> {
  const part = text.slice(start, end);
  for (let from = 0; from < part.length;) {
    BREAK.lastIndex = from;
    const match = BREAK.exec(part);
    if (!match) return;
    const { 1: record, 2: block, 3: item, 4: line, index } = match;
    from = BREAK.lastIndex;
    const kind = record ? "record" : block ? "block" : item ? "item" : line ? "line" : "field";
    yield { start: start + index, end: start + from, distance: DISTANCE[kind] };
  }
}

/** Further than this, two things are as far apart as they can be. */
const FAR = 3000;

/** How far apart the things on either side of a stretch are. Past `enough`, it reads no further. */
export function distanceOver(page: Page, span: Span, enough: number = DISTANCE.block): number {
  if (span.end - span.start > FAR) return DISTANCE.record;
  const hasWords = /[a-z] [a-z]+ [a-z]+ [a-z]/.test(page.folded.slice(span.start, span.end));
  let furthest = hasWords ? DISTANCE.words : DISTANCE.attached;
  for (const { distance } of breaksIn(page, span)) {
    furthest = Math.max(furthest, distance);
    if (furthest > enough) break;
  }
  return furthest;
}

/** A cell, a field, a list item or a paragraph, without its label and the marks around it. */
export interface Passage extends Span {
  /** Its folded text. */
  words: string;
  /** The name before its colon, folded; or empty. */
  label: string;
  /** The marks between the label, or whatever came before, and its first word. */
  opening: string;
  /** Whether a topic stands before it on its line, as in "Números – Comparar…". */
  followsTopic: boolean;
  /** How far it is from the start of its stretch, and from the end. */
  fromStart: number;
  fromEnd: number;
}

const OPENING = /^[^a-z0-9]*(?:([a-z][a-z0-9 ()/-]{0,40}?)["']? ?[:=](?!\d|\/)[^a-z0-9]*)?/;
/** The subject and year that often stand between a code and its text. */
const SUBJECT_TAG = new RegExp(
  `^(?:[^a-z0-9]{0,6}(?:\\d\\W?o? ano|${SUBJECT_NAME})){1,3}(?= ?[):\\]]| - )`,
);
/** Some words that a bracket or a dash parts from a text in upper case. */
const TAG =
  /^[^\p{L}\d]{0,6}(\p{L}[^()[\].:]{2,60}?)(?=(?:[)\]]| [–—-] )[^\p{L}\d]{0,6}(\p{Lu}\p{L}+))/u;
const MOST_LABEL_WORDS = 5;

/** The passages of a stretch, in order. A text that wraps over lines is one passage. */
export function passagesIn(page: Page, stretch: Span): Passage[] {
  const { text, folded } = page;
  const passages: Passage[] = [];
  let [from, label, fromStart] = [stretch.start, "", DISTANCE.attached];
  // Each passage's distance from the next, or from the end.
  const steps: number[] = [];
  const last = { start: stretch.end, end: stretch.end, distance: DISTANCE.attached };
  for (const cut of [...breaksIn(page, stretch), last]) {
    if (cut.start > from && cut.end < stretch.end && isWrap(page, from, cut)) continue;
    const isFirstCell = cut.distance === DISTANCE.field && (from === 0 || text[from - 1] === "\n");
    const subject = SUBJECT_TAG.exec(folded.slice(from, cut.start))?.[0].length ?? 0;
    const topic = from === stretch.start && !subject ? topicLength(page, from, cut.start) : 0;
    from += subject + topic;
    const [opening = "", own] = OPENING.exec(folded.slice(from, cut.start)) ?? [];
    const isLabel = own !== undefined && isName(own);
    const start = from + (isLabel ? opening : /^[^a-z0-9]*/.exec(opening)![0]).length;
    if (isLabel) label = own;
    // A label that ends its line, or is a form's first cell, names the next passage.
    const cell = isFirstCell ? folded.slice(start, cut.start).trim() : "";
    if (/^\D{1,30}$/.test(cell) && roleOf(cell)) label = cell;
    else if (start < cut.start) {
      const opening = text.slice(Math.max(from, start - 6), start);
      passages.push({
        start,
        end: cut.start,
        words: folded.slice(start, cut.start),
        label,
        opening,
        followsTopic: topic > 0,
        fromStart,
        fromEnd: 0,
      });
      steps.push(DISTANCE.attached);
      label = "";
    }
    fromStart = Math.max(fromStart, cut.distance);
    if (steps.length > 0) steps.push(Math.max(steps.pop()!, cut.distance));
    from = cut.end;
  }
  passages.reduceRight((rest, passage, at) => passage.fromEnd = Math.max(rest, steps[at]!), 0);
  return passages;
}

/** Parts a passage at each sentence that opens as a statement does. */
export function statementsIn({ text, folded }: Page, { start, end }: Span): Span[] {
  const starts = matchesOf(/[.;] +(?=\p{Lu})/gu, text.slice(start, end))
    .map(({ index, 0: stop }) => start + index + stop.length)
    .filter((at) => opensWithVerb(folded, at));
  return [start, ...starts].map((from, at) => ({ start: from, end: starts[at] ?? end }));
}

/** A statement may have a colon too, after its verb and a few more words. */
function isName(words: string): boolean {
  return wordCount(words) <= (openingVerb(words) ? 2 : MOST_LABEL_WORDS);
}

/** How much of a piece's start is a topic that a sentence follows. */
function topicLength({ text, folded }: Page, start: number, end: number): number {
  const [tag, words = "", next = ""] = TAG.exec(text.slice(start, Math.min(end, start + 100))) ??
    [];
  if (!tag) return 0;
  const topic = folded.slice(start + tag.length - words.length, start + tag.length);
  return isTopic(topic) && !roleOf(topic) && openingVerb(fold(next)) ? tag.length : 0;
}

function isWrap({ text }: Page, from: number, cut: Break): boolean {
  const kind = text.slice(cut.start, cut.end);
  // Each line of a quotation or a comment repeats its mark.
  if (!/^\s*[\n\v\f]\s*(?:[>#] )?$/.test(kind) || kind.includes("\t")) return false;
  const before = text.slice(Math.max(from, cut.start - 30), cut.start).trimEnd();
  const after = text.slice(cut.end, cut.end + 40).replace(/^\s*(?:\/\/ )?/, "");
  if (!/[\p{L}\d,/)%”°-]$/u.test(before) || /^[\p{L}_"' ]{1,25}:/u.test(after)) return false;
  if (/^\(?\p{Ll}/u.test(after)) return true;
  if (cut.distance > DISTANCE.line) return false;
  const isShouted = before.length > 15 && !/\p{Ll}/u.test(before + after.slice(0, 10));
  return isShouted || /[/-]$/.test(before) || UNFINISHED.test(fold(before));
}
