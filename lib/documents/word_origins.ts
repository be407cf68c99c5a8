// Where in a Word file's XML each letter of its text stands.
import { bisector } from "d3-array";
import type { Archive, Xml } from "../base/office_archive.ts";
import type { Run } from "../base/sheet_xlsx_reader.ts";
import type { Span } from "../text/traced.ts";
import { readWord } from "./word.ts";

/** A stretch of the text inside an element. */
export interface Origin extends Span {
  element: Xml;
}

/** Spaces, marks and accents change on their way into the text. Letters and digits do not. */
const LETTER = /[\p{L}\p{N}]/gu;

/**
 * A Word file's text, and the origins of the first and last letters of any span of it. For a span
 * with no letter, they are those on either side.
 */
export function traceWord(
  archive: Archive,
  main: string,
): { text: string; originsOf(span: Span): [Origin, Origin] | undefined } {
  const paragraphs: (Span & { runs: readonly Run[]; letters?: Letter[] })[] = [];
  const { text } = readWord(archive, main, (span, runs) => paragraphs.push({ ...span, runs }));
  const originsOf = ({ start, end }: Span): [Origin, Origin] | undefined => {
    const [first, last] = [start, end - 1].map((at) => {
      const paragraph = paragraphs[bisector((one: Span) => one.end).right(paragraphs, at)];
      return paragraph ? paragraph.letters ??= lettersOf(text, paragraph, paragraph.runs) : [];
    }) as [Letter[], Letter[]];
    const { left } = bisector((letter: Letter) => letter.at);
    const from = first[left(first, start)] ?? first.at(-1);
    const to = last[left(last, end) - 1] ?? from;
    return from && to && (from.at <= to.at ? [from, to] : [to, from]);
  };
  return { text, originsOf };
}

type Letter = Origin & { at: number };

function lettersOf(text: string, { start, end }: Span, runs: readonly Run[]): Letter[] {
  const shown = [...text.slice(start, end).matchAll(LETTER)];
  const base = (letter = ""): string | undefined => letter.normalize("NFD")[0];
  const letters: Letter[] = [];
  for (const { text, origin, isHidden, isStruck } of runs) {
    if (isHidden || isStruck || !origin) continue;
    for (const { 0: letter, index } of text.matchAll(LETTER)) {
      const next = shown[letters.length];
      // What differs is a footnote's mark, which the text leaves out.
      if (!next || base(next[0]) !== base(letter)) continue;
      letters.push({
        at: start + next.index,
        element: origin,
        start: index,
        end: index + letter.length,
      });
    }
  }
  return letters;
}
