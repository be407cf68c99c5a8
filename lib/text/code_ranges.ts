// The BNCC's codes in a page, with those that ranges and shorthand imply.
import { codeInSeries, isWellFormed, parseCode } from "../curriculum/code.ts";
import { findMentions, isRange, RANGE_WORD } from "./code_mentions.ts";
import type { OfficialCode } from "./official_codes.ts";
import type { Page } from "./page.ts";
import { matchAt } from "./patterns.ts";
import type { Span } from "./traced.ts";

/** One code, where it is written or where a range implies it. */
export interface Mention extends OfficialCode {
  /** For a code between the ends of a range: the whole range. */
  range?: Span;
}

/** "EF01-EF09" names years, and no code. */
const YEARS = /^ef0\d ?- ?ef0\d$/;

/** Every code in a page, in order. */
export function findOfficialCodes(page: Page): Mention[] {
  const codes: Mention[] = [];
  for (const { official } of findMentions(page.folded, page.text)) {
    if (!official || YEARS.test(page.folded.slice(official.start, official.end))) continue;
    const last = codes.at(-1);
    if (last && isRange(page.folded, last, official)) codes.push(...between(last, official));
    codes.push(official, ...shorthandAfter(page, official));
  }
  return codes;
}

/** The codes strictly inside a range. Ends of different series imply none. */
function between(first: Mention, last: Mention): Mention[] {
  const [from, to] = [parseCode(first.code), parseCode(last.code)];
  if (!from || from.prefix !== to?.prefix) return [];
  return Array.from({ length: Math.max(0, to.number - from.number - 1) }, (_, at) => ({
    code: codeInSeries(from.prefix, from.number + at + 1),
    start: first.end,
    end: last.start,
    isRegional: false,
    range: { start: first.start, end: last.end },
  }));
}

const SHORTHAND = new RegExp(
  `(?:(${RANGE_WORD}|-)|,? e |, ?| ?/ ?)(\\d{2,3})(?![\\da-z%]|[.,:]\\d(?!\\d))`,
  "y",
);
/** What may follow a number that is a code's. A plural or a unit makes it a count, a date or a time. */
const AFTER_NUMBER =
  / *(?:$|[\n.,;:)\]("|-]|\/ ?\d\d(?![\d/])|(?:[dn][ao]s|mas|[a-z]+adas) )| {2}| (?!(?:[a-z]+s|de|h|min|[ck]?m|ano|aula|bimestre|por)\b)[a-z]/y;

/** Further numbers of the same series: "EF07MA01, 02 e 04", "EF06MA01 a 03", "EF01MA21-22". */
function shorthandAfter({ folded, text }: Page, first: Mention): Mention[] {
  const found: Mention[] = [];
  for (let last = first; isWellFormed(last.code);) {
    SHORTHAND.lastIndex = last.end;
    const [whole = "", rangeLink, digits = ""] = SHORTHAND.exec(folded) ?? [];
    const end = last.end + whole.length;
    const code = last.code.slice(0, -digits.length) + digits;
    const isDate = folded[end] === "/" && !whole.includes("/");
    // With no space after it, a comma parts a row's fields.
    const isField = last === first &&
      (folded[first.start - 1] === "," ? /^,\d/ : /^,[1-9]/).test(whole);
    const isEnded = matchAt(AFTER_NUMBER, folded, end) !== undefined || text[end] === "\t";
    if (!whole || isDate || isField || !isEnded || !isWellFormed(code) || code <= last.code) break;
    const next = { code, start: end - digits.length, end, isRegional: false };
    found.push(...rangeLink ? between(last, next) : [], last = next);
  }
  return found;
}
