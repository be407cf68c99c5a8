// A code as it is typed into a tool: `(EF05MA04)`, `ef 05 ma 04`, `habilidade EF05-MA04:`.
import { fold } from "../text/fold.ts";

/** What follows the number stays in the code, so that EF05MA041 is never read as EF05MA04. */
const WRITTEN =
  /(?<![a-z\d])(e[fim])[\W_]{0,3}([\do]\d)[\W_]{0,3}([a-z]{2,3}?)[\W_]{0,3}(o\d(?!\d)|\d+)([a-z\d]*)/g;

function spelled([, stage, years, subject, number, rest]: readonly string[]): string {
  // People type the letter O for a zero.
  const digits = (part = ""): string => part.replace("o", "0");
  return [stage, digits(years), subject, digits(number), rest].join("").toUpperCase();
}

/** The distinct codes in a short text, real or not, as the key spells them. */
export function writtenCodes(text: string): string[] {
  return [...new Set(Array.from(fold(text).matchAll(WRITTEN), spelled))];
}
