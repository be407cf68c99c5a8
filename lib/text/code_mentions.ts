import { isWellFormed } from "../curriculum/code.ts";
import { type OfficialCode, officialCodeAt } from "./official_codes.ts";
import { matchAt, textBefore } from "./patterns.ts";
import type { Span } from "./traced.ts";

/** Something shaped like a code, real or not, and where it stands in the text. */
export interface CodeMention extends Span {
  /** As it is spelled. */
  code: string;
  /** The BNCC's code that it is meant as, if it is. */
  official?: OfficialCode;
  /** Has the BNCC's pattern: letters, digits, letters, digits. */
  isFullShape: boolean;
  /** One end of a range, such as "EF01MA01 a EF01MA22". */
  isInRange: boolean;
}

/** Digits are rare: finding one and looking around it is much faster than trying every word. */
const ANCHOR = /[a-z][.-]?\d|\be[fim](?: | - |- ?\n)\d/g;
/** Letters and digits in up to four parts, such as MA0301 or EF09COP-06. */
const ANY_SHAPE =
  /\d{0,2}[a-z]{1,8}[.-]?\d[a-z0-9]{0,12}(?:[.-][a-z]{0,4}\d{1,4}|[.-][a-z]{2,4}(?=[.-]\d)){0,3}(?![a-z0-9])/y;
const ACRONYMS_BEFORE = /(?:^|[^a-z0-9-])((?:[a-z]{2,4}-){1,2})$/;
const FULL_SHAPE = /^[a-z]{2,4}[ .-]?\d{1,2}[ .-]?[a-z]{1,6}[ .-]?\d/;
const NOT_A_CODE = new RegExp(
  [
    /^\D*\d\D*$/, // One digit: H2O, MP3.
    /^e[fim][.-]?\d\d?(?:[.-]?[a-z]+)?$|^[a-z]+\d+[a-z]{2,}$/, // A stage or a series: EI03, EF67LP.
    /xx|\dx$|[a-z]0$/, // A pattern: EF09CO0X, or EF09CO0 and a blank.
    /^(?:covid|pp?|no?|art|utf)[.-]?\d|^[a-z.-]+(?:19|20)\d\d$/, // A name, a page or a year.
  ].map(({ source }) => source).join("|"),
);
/** A looser shape is a code only where one would stand: not in the middle of a sentence. */
const SET_OFF = /(?:^|[\n:|(["'#>.,;)-]|\b(?:codigo|habilidade|e|seria|is)) *$/;
/** A pattern's source. */
export const RANGE_WORD = "\\)?\\s+(?:a|ao|ate(?: [ao])?|to|through)\\s+\\(?| ?\\.{2,3} ?";
const RANGE_LINK = new RegExp(`^(?:${RANGE_WORD}|-)$`);
const OPEN_RANGE = /\)? (?:em diante|(?:a|ate) \d\d\b(?! ?(?:anos|meses)))/y;

/** Finds the codes in a folded text, whatever their shape. `written` is the same with its case. */
export function findMentions(folded: string, written?: string): CodeMention[] {
  const mentions: CodeMention[] = [];
  let previous: CodeMention | undefined;
  const isInWord = (offset: number): boolean => /[a-z0-9]/.test(folded.charAt(offset));
  ANCHOR.lastIndex = 0;
  while (ANCHOR.test(folded)) {
    let wordEnd = ANCHOR.lastIndex;
    while (isInWord(wordEnd)) wordEnd++;
    // The anchor ends in a digit, perhaps after a separator.
    let start = ANCHOR.lastIndex - 2;
    while (!isInWord(start)) start--;
    while (isInWord(start - 1)) start--;
    const mention = mentionAt(folded, start, previous?.end ?? 0, written);
    ANCHOR.lastIndex = Math.max(wordEnd, mention?.end ?? 0);
    if (!mention) continue;
    if (previous && isRange(folded, previous, mention)) {
      previous.isInRange = mention.isInRange = true;
    }
    mentions.push(previous = mention);
  }
  return mentions;
}

function mentionAt(
  folded: string,
  wordStart: number,
  earliest: number,
  written?: string,
): CodeMention | undefined {
  if (wordStart < earliest) return undefined;
  const official = officialCodeAt(folded, wordStart, written);
  let start = official?.start ?? wordStart;
  let token = official && folded.slice(start, official.end);
  if (token === undefined || !written && (official!.isRegional || !isWellFormed(spell(token)))) {
    token = matchAt(ANY_SHAPE, folded, start);
    if (token === undefined || NOT_A_CODE.test(token)) return undefined;
    // "SP-2024-EF05MA01" ends where the code begins.
    token = token.replace(/[.-]e[fim]\d\d$/, "");
    const before = folded.slice(Math.max(earliest, start - 16), start);
    const acronyms = ACRONYMS_BEFORE.exec(before)?.[1] ?? "";
    const isSetOff = SET_OFF.test(before.slice(0, before.length - acronyms.length));
    if (!isSetOff && !FULL_SHAPE.test(token)) return undefined;
    token = acronyms + token;
    start -= acronyms.length;
  }
  const end = start + token.length;
  const isInRange = matchAt(OPEN_RANGE, folded, end) !== undefined;
  return {
    code: spell(token),
    official,
    start,
    end,
    isFullShape: FULL_SHAPE.test(token),
    isInRange,
  };
}

/** Whether two codes are the ends of a range. */
export function isRange(folded: string, first: Span, last: Span): boolean {
  if (last.start - first.end > 12) return false;
  const link = folded.slice(first.end, last.start);
  // Three codes joined by hyphens are a list.
  if (link === "-") return folded[first.start - 1] !== "-" && !folded.startsWith("-e", last.end);
  return RANGE_LINK.test(link) ||
    link === " e " && /entre (?:as? |habilidades? )*$/.test(textBefore(folded, first.start, 24));
}

/** Upper case, and without separators if that makes a well-formed code. */
function spell(token: string): string {
  const code = token.toUpperCase();
  if (!/[ .-]/.test(code)) return code;
  const joined = code.replace(/[ .-]/g, "");
  return isWellFormed(joined) ? joined : code;
}
