// Finding a statement that was copied: the same letters, whatever the case, accents, punctuation,
// hyphenation and line breaks.
import type { Page } from "../text/page.ts";
import { isAlphanumeric, isInWord } from "../text/patterns.ts";
import { LONGEST_INTERRUPTION } from "../text/table.ts";
import type { Span } from "../text/traced.ts";
import type { GivenText } from "./judge.ts";
import { endsAtCode, LONGEST_TEXT, REACH, reachOf, type Side, type Site } from "./sites.ts";
import { lettersOf, type Likeness } from "./likeness.ts";
import { DISTANCE, distanceOver } from "./passages.ts";
import { openingVerb } from "./wording.ts";

export interface Copy extends GivenText {
  /** It is as near to the code on its other side. */
  isTied: boolean;
  /** Where it stands from its code. In a table, the cell's place tells. */
  slot?: string;
}

/** The nearest copy of a code's own statement that no other code has a better claim to. */
export function findCopy(site: Site, likeness: Likeness): Copy | undefined {
  if (!site.learning) return undefined;
  const letters = likeness.letters(site.learning);
  return copyBeside(site, letters) ?? copyInCells(site, letters);
}

function copyBeside(site: Site, letters: string): Copy | undefined {
  let best: Copy | undefined;
  for (const side of ["after", "before"] as const) {
    const gap = site.runGaps[side];
    const isShared = gap.start !== site.gaps[side].start || site.isListed;
    const reach = isShared ? LONGEST_TEXT : REACH + (side === "before" ? 2 * letters.length : 0);
    for (const copy of copiesIn(site.page, letters, reachOf(gap, side, reach), site)) {
      const isAround = copy.start < site.start && copy.end > site.end;
      if (copy.end > gap.end && !isAround || isExtended(site.page, copy, gap)) continue;
      const own = isAround ? DISTANCE.attached : distanceOver(site.page, between(gap, copy, side));
      if (own >= (best?.distance ?? DISTANCE.record)) continue;
      const rival = isAround
        ? DISTANCE.attached
        : endsAtCode(site, gap, side)
        ? distanceOver(site.page, between(gap, copy, side === "after" ? "before" : "after"), own)
        : Infinity;
      if (own > rival && (!isShared || rival < DISTANCE.words)) continue;
      if (side === "before" && own >= DISTANCE.line && pointsOn(site)) continue;
      const { start, end } = copy;
      best = { start, end, side, kind: "copy", distance: own, isTied: own === rival && !isShared };
      if (own === DISTANCE.attached) return best;
    }
  }
  return best;
}

function copyInCells(site: Site, letters: string): Copy | undefined {
  for (const partner of site.partners) {
    for (
      const copy of copiesIn(site.page, letters, reachOf(partner, "after", LONGEST_TEXT), site)
    ) {
      if (isExtended(site.page, copy, partner)) continue;
      const [{ slot }, distance] = [partner, DISTANCE.field];
      return { ...copy, side: "after", kind: "copy", distance, isTied: false, slot };
    }
  }
  return undefined;
}

/** What lies in a gap between a text and the code that has the gap on this side. */
function between(gap: Span, text: Span, side: Side): Span {
  return side === "after"
    ? { start: gap.start, end: text.start }
    : { start: text.end, end: gap.end };
}

/** A line that ends in a colon points to what is below it. */
function pointsOn({ page: { folded }, end }: Site): boolean {
  return /^[^\n]*: *\n/.test(folded.slice(end, end + 200));
}

/** Whether a copy is only part of a sentence that says more. */
function isExtended({ text, folded }: Page, copy: Span, gap: Span): boolean {
  if (
    /\p{Lu}/u.test(text[copy.start]!) && !/\bnao $/.test(folded.slice(copy.start - 4, copy.start))
  ) {
    const after = text.slice(copy.end, Math.min(gap.end, copy.end + 40));
    return /^\)?(?:,? |,? ?\n *)(?!e\W*$|\w+:)\p{Ll}/u.test(after) &&
      (after[0] !== ")" || text.slice(copy.start, copy.end).includes("("));
  }
  const before = folded.slice(Math.max(gap.start, copy.start - 80), copy.start);
  const opening = /(?:^|[\n:.|"()-])\s*([a-z][a-z0-9, ]*)$/.exec(before)?.[1] ?? "";
  return openingVerb(opening) !== undefined || opening === "nao ";
}

export function withFullStop({ text }: Page, copy: GivenText): GivenText {
  const closing = /^[)”]{0,2}\./.exec(text.slice(copy.end, copy.end + 3))?.[0] ?? "";
  const opened = text.slice(copy.start, copy.end);
  const isOwn = closing === "." || /[(“][^)”]*$/.test(opened);
  return isOwn ? { ...copy, end: copy.end + closing.length } : copy;
}

/** After an interruption, this many letters must match for the statement to have resumed. */
const RESUMED = 10;

/**
 * Each copy of a statement that starts in a stretch.
 *
 * @param code The code's own place. A narrow column may put it in the middle of its text.
 */
function* copiesIn(page: Page, letters: string, stretch: Span, code: Span): Generator<Span> {
  const part = page.folded.slice(stretch.start, stretch.end);
  const opening = letters.slice(0, 2);
  for (let at = part.indexOf(opening); at >= 0; at = part.indexOf(opening, at + 1)) {
    if (isInWord(part, at - 1)) continue;
    const end = endOfCopy(page, letters, stretch.start + at, code);
    if (end !== undefined) yield { start: stretch.start + at, end };
  }
}

function endOfCopy(page: Page, letters: string, start: number, code: Span): number | undefined {
  const { text, folded } = page;
  let [at, matched] = [start, 0];
  let line = { at, matched };
  while (matched < letters.length) {
    if (at === code.start) at = code.end;
    const unit = folded.charCodeAt(at);
    if (unit === letters.charCodeAt(matched)) matched++;
    else if (unit === 10 || text[at] === "\t") line = { at, matched };
    else if (isAlphanumeric(unit) || at >= folded.length) {
      const resumed = line.matched >= RESUMED
        ? resumption(page, line.at, letters, line.matched)
        : -1;
      if (resumed < 0) return undefined;
      [at, matched, line] = [resumed, line.matched, { at: resumed, matched: 0 }];
      continue;
    }
    at++;
  }
  return isInWord(folded, at) ? undefined : at;
}

/** The start of the line or cell in which a statement goes on after a footer and a header; else -1. */
function resumption(
  { text, folded }: Page,
  from: number,
  letters: string,
  matched: number,
): number {
  const part = text.slice(from, from + LONGEST_INTERRUPTION);
  const wanted = letters.slice(matched, matched + RESUMED);
  for (const { index } of part.matchAll(/[\n\f\t]/g)) {
    const skipped = part.slice(0, index + 1);
    const start = from + index + 1;
    if (!/\S/.test(skipped) || !lettersOf(folded.slice(start, start + 40)).startsWith(wanted)) {
      continue;
    }
    if (skipped.includes("\f")) return start;
    // A table's row may go on after a page break, but a cell does not go on in another.
    if (skipped.startsWith("\t") || skipped.endsWith("\t")) continue;
    // With no page break to show for it, a line that starts in lower case was added to the text.
    return /\n\s*\p{Ll}/u.test(skipped) ? -1 : start;
  }
  return -1;
}
