// Finding a statement that was copied: the same letters, whatever the case, accents, punctuation,
// hyphenation and line breaks.
import type { Page } from "../text/page.ts";
import { LONGEST_INTERRUPTION } from "../text/table.ts";
import type { Span } from "../text/traced.ts";

/** After an interruption, this many letters must match for the statement to have resumed. */
const RESUMED = 10;

export function lettersOf(folded: string): string {
  return folded.replace(/[^a-z0-9]+/g, "");
}

const isLetter = (unit: number): boolean => unit >= 97 ? unit <= 122 : unit >= 48 && unit <= 57;

/**
 * Each copy of a statement that starts in a stretch.
 *
 * @param code The code's own place. A narrow column may put it in the middle of its text.
 */
export function* copiesIn(page: Page, letters: string, stretch: Span, code: Span): Generator<Span> {
  const part = page.folded.slice(stretch.start, stretch.end);
  const opening = letters.slice(0, 2);
  for (let at = part.indexOf(opening); at >= 0; at = part.indexOf(opening, at + 1)) {
    if (at > 0 && isLetter(part.charCodeAt(at - 1))) continue;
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
    else if (isLetter(unit) || at >= folded.length) {
      const resumed = line.matched >= RESUMED
        ? resumption(page, line.at, letters, line.matched)
        : -1;
      if (resumed < 0) return undefined;
      [at, matched, line] = [resumed, line.matched, { at: resumed, matched: 0 }];
      continue;
    }
    at++;
  }
  return isLetter(folded.charCodeAt(at)) ? undefined : at;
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
