// There is no browser to ask how wide a text is, so it is worked out from the font's metrics.
import { withoutAccents } from "../base/text.ts";

/** Helvetica's advance widths, in thousandths of an em, rounded up within each group. */
const WIDTHS: readonly (readonly [characters: string, width: number])[] = [
  ["ijl'|", 230],
  [" ftI.,:;!/\\[]·", 280],
  ['r-()"*`{}', 350],
  ["cksvxyzJ", 500],
  ["abdeghnopquL0123456789_$#?–", 556],
  ["FTZ+−=<>~", 611],
  ["ABEKPSVXY&", 667],
  ["CDHNRUw", 722],
  ["GOQ", 778],
  ["mM%", 889],
];
const WIDTH_OF = new Map(WIDTHS.flatMap(([group, width]) => [...group].map((c) => [c, width])));
const WIDEST = 1015;
const BOLD_FACTOR = 1.09;

/** A text's width in pixels. */
export function textWidth(text: string, size: number, isBold = false): number {
  let width = 0;
  for (const character of withoutAccents(text)) {
    width += WIDTH_OF.get(character) ?? WIDEST;
  }
  return width * size * (isBold ? BOLD_FACTOR : 1) / 1000;
}

/** A text on one line, cut with an ellipsis if it is wider than `width`. */
export function fitText(text: string, size: number, width: number): string {
  const line = text.replace(/\s+/g, " ");
  if (textWidth(line, size) <= width) return line;
  const characters = [...line].slice(0, width);
  while (characters.length > 0 && textWidth(`${characters.join("")}…`, size) > width) {
    characters.pop();
  }
  return `${characters.join("")}…`;
}

/** A text in lines of at most `width`, broken between words. */
export function wrapText(text: string, size: number, width: number, isBold = false): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    const fits = lines.length > 0 && textWidth(longer, size, isBold) <= width;
    if (fits) lines[lines.length - 1] = longer;
    else lines.push(fitText(word, size, width));
  }
  return lines;
}
