// The codes in a text: anything shaped like one, the BNCC's in all the forms that people write them,
// and those that ranges and shorthand imply.
import { OversizeError } from "../base/errors.ts";
import { counted } from "../base/text.ts";
import { codeInSeries, FIELDS, isWellFormed, parseCode, SUBJECTS } from "../curriculum/code.ts";
import { either, endOfNext, isInWord, matchAt, textBefore } from "./patterns.ts";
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
const ANCHOR = /\d(?<=[a-z][.-]?\d|\be[fim](?: | - |- ?\n)\d)/g;
/** Letters and digits in up to four parts, such as MA0301 or EF09COP-06. */
const ANY_SHAPE =
  /\d{0,2}[a-z]{1,8}[.-]?\d[a-z0-9]{0,12}(?:[.-][a-z]{0,4}\d{1,4}|[.-][a-z]{2,4}(?=[.-]\d)){0,3}(?![a-z0-9])/y;
const ACRONYMS_BEFORE = /(?:^|[^a-z0-9-])((?:[a-z]{2,4}-){1,2})$/;
const FULL_SHAPE = /^[a-z]{2,4}[ .-]?\d{1,2}[ .-]?[a-z]{1,6}[ .-]?\d/;
const NOT_A_CODE = either(
  "",
  /^\D*\d\D*$/, // One digit: H2O, MP3.
  /^e[fim][.-]?\d\d?(?:[.-]?[a-z]+)?$|^[a-z]+\d+[a-z]{2,}$/, // A stage or a series: EI03, EF67LP.
  /xx|\dx$|[a-z]0$/, // A pattern: EF09CO0X, or EF09CO0 and a blank.
  /^(?:covid|pp?|no?|art|utf)[.-]?\d|^[a-z.-]+(?:19|20)\d\d$/, // A name, a page or a year.
);
/** A looser shape is a code only where one would stand: not in the middle of a sentence. */
const SET_OFF = /(?:^|[\n:|(["'#>.,;)-]|\b(?:codigo|habilidade|e|seria|is)) *$/;
/** A pattern's source. */
const RANGE_WORD = "\\)?\\s+(?:a|ao|ate(?: [ao])?|to|through)\\s+\\(?| ?\\.{2,3} ?";
const RANGE_LINK = new RegExp(`^(?:${RANGE_WORD}|-)$`);
const OPEN_RANGE = /\)? (?:em diante|(?:a|ate) \d\d\b(?! ?(?:anos|meses)))/y;

/** Finds the codes in a folded text, whatever their shape. `written` is the same with its case. */
export function findMentions(folded: string, written?: string): CodeMention[] {
  const mentions: CodeMention[] = [];
  let previous: CodeMention | undefined;
  for (let from = 0, anchor; (anchor = endOfNext(ANCHOR, folded, from)) < Infinity;) {
    // The digit may follow a separator.
    let start = anchor - 2;
    while (!isInWord(folded, start)) start--;
    const isOfLastWord = start < from;
    from = anchor;
    if (isOfLastWord) continue;
    while (isInWord(folded, start - 1)) start--;
    while (isInWord(folded, from)) from++;
    const mention = mentionAt(folded, start, previous?.end ?? 0, written);
    if (!mention) continue;
    from = Math.max(from, mention.end);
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
function isRange(folded: string, first: Span, last: Span): boolean {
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

interface OfficialCode extends Span {
  /** In upper case, with no separators, and without a state's affixes. It may not exist. */
  code: string;
  isRegional: boolean;
}

const STATES = "ac|al|ap|am|ba|ce|df|es|go|ma|mt|ms|mg|pa|pb|pr|pe|pi|rj|rn|rs|ro|rr|sc|sp|se|to";
const GAP = "(?:[ .-]|- ?\\n| - )?";
const CODE = new RegExp(
  `(?:e[fim]${GAP}[0-9ol]{1,3}${GAP}[a-z][a-z01]{1,3}?${GAP}[0-9o][0-9ol]{0,3}(?<=\\d[ol]?)(?!\\d)` +
    // Goiás's form, the drafts' for early childhood, and the first draft's for every stage.
    "|em(?:(?:lgg|chs|cnt|mat)\\d{3}|lp\\d\\d)|ei(?:be|bp|cp)[a-z]{2}\\d\\d|(?:[a-z]{4}\\d[fm]|ei[a-z]{3})oa\\d{3})",
  "y",
);
/** The same, where the letters end at the first digit: it wins when it gives a well-formed code. */
const EXACT_LENGTH = new RegExp(
  `e[fim]${GAP}[0-9ol]{2}${GAP}(?:[a-z]{3}${GAP}[0-9ol]{3}|[a-z][a-z01]${GAP}[0-9ol]{2})(?!\\d)`,
  "y",
);
/** Nearly every code: it has no separator, and no room for an affix on either side. */
const PLAIN_CODE =
  /(?<![a-z][.-]|[a-z]\. )e[fim]\d\d(?:[a-z]{2}\d\d|[a-z]{3}\d{3})(?![./-]?[a-z\d])/y;
const STATE_BEFORE = new RegExp(`(?:^|[^a-z0-9])((?:${STATES})(?:[.-]|\\. ))$`);
const STATE_AFTER = new RegExp(
  `(?:(?:\\.[a-z]{1,2})?(?:\\.[a-z]?\\d{1,2})+|[./-]?[a-z]?(?:${STATES})[a-z]?(?:[.-]?\\d{1,2})?|[.-]?[a-z]{1,4}(?:-?\\d{1,2})?)(?![a-z0-9])`,
  "y",
);
const IS_STATE = new RegExp(`^[./-]?(?:${STATES})(?![a-z])`);
const COMPONENTS = new Set<string>([...SUBJECTS, ...FIELDS]);

/** The code whose first letter is at `start`. Where `written` is given, its case helps to tell. */
function officialCodeAt(
  folded: string,
  start: number,
  written?: string,
): OfficialCode | undefined {
  const plain = matchAt(PLAIN_CODE, folded, start)?.toUpperCase();
  if (plain && isWellFormed(plain)) {
    return { code: plain, start, end: start + plain.length, isRegional: false };
  }
  const loose = matchAt(CODE, folded, start);
  if (!loose) return undefined;
  const isUpper = (from: number, to: number): boolean =>
    !/\p{Ll}/u.test(written?.slice(from, to) ?? "");
  const exact = matchAt(EXACT_LENGTH, folded, start);
  const regular = exact && withRightCharacters(exact);
  const token = regular ? exact : loose;
  let code = regular || token.replace(/[^a-z0-9]/g, "").toUpperCase();
  const end = start + token.length;
  if (!regular && !isCodeLike(code, token, isUpper(start, end), folded.charAt(end))) return;

  let state = STATE_BEFORE.exec(folded.slice(Math.max(0, start - 5), start))?.[1] ?? "";
  if (!written || !isUpper(start - state.length, start) && isUpper(start, start + 1)) state = "";
  if (state) code = code.replace(/^EM(?=LGG|CHS|CNT|MAT|LP)/, "EM13");
  let suffix = matchAt(STATE_AFTER, folded, end) ?? "";
  const isShouted = written !== undefined && isUpper(end, end + suffix.length);
  if (!state && !isAffix(suffix, isShouted, folded.slice(end, end + 4))) suffix = "";
  const isRegional = state + suffix !== "";
  return { code, start: start - state.length, end: end + suffix.length, isRegional };
}

/** The well-formed code that a token is, once each O or l stands where it belongs. */
function withRightCharacters(token: string): string | undefined {
  const compact = token.replace(/[^a-z0-9]/g, "");
  const lettersEnd = compact.length === 10 ? 7 : 6;
  const digits = (part: string): string => part.replaceAll("o", "0").replaceAll("l", "1");
  const letters = compact.slice(4, lettersEnd).replaceAll("0", "o").replaceAll("1", "i");
  const code = [
    compact.slice(0, 2),
    digits(compact.slice(2, 4)),
    letters,
    digits(compact.slice(lettersEnd)),
  ]
    .join("").toUpperCase();
  return /\d/.test(compact) && isWellFormed(code) ? code : undefined;
}

/** Keeps out ordinary words ("em 12 de 2020"), hexadecimal numbers and patterns (EF05MA0X). */
function isCodeLike(code: string, token: string, isUpper: boolean, next: string): boolean {
  const [, stage, component] = /^(E[FIM])[\dO]*\d[\dO]*([A-Z]{2,4}?)[\dOL]+$/.exec(code) ?? [];
  if (!component) return /OA\d{3}$|^EI[BC]|^EM[A-Z]{2}/.test(code);
  // EM13CNT3 names a competence, whose skills have two more digits.
  if (/[a-z]/.test(next) && /\D\d$/.test(code) || /^EM13[A-Z]{3}\d$/.test(code)) return false;
  const isKnown = COMPONENTS.has(component) && stage !== "EM" ||
    /^EM13(?:LP|CO|[A-Z]{3})/.test(code);
  if (/\s/.test(token) || /^[\dA-F]+$/.test(code)) return isKnown && isUpper;
  return isKnown || !/[.-]/.test(token) || isUpper;
}

/** Whether a state or a city added this to a code, as against a word that was run into it. */
function isAffix(suffix: string, isUpper: boolean, next: string): boolean {
  if (/^(?:\.[a-z]{1,2})?\.[a-z]?\d/.test(suffix)) return true;
  if (/^[./-]/.test(suffix)) {
    return isUpper && (IS_STATE.test(suffix) || suffix.length === 2 && !/^.[aeo] [a-z]/.test(next));
  }
  return isUpper && !/[aei]r$/.test(suffix) || suffix.length === 1 || IS_STATE.test(suffix);
}

/** One code, where it is written or where a range implies it. */
export interface Mention extends OfficialCode {
  /** For a code between the ends of a range: the whole range. */
  range?: Span;
}

/** "EF01-EF09" names years, and no code. */
const YEARS = /^ef0\d ?- ?ef0\d$/;

/** Every code that is meant as the BNCC's, in order. It refuses more than `most`. */
export function findOfficialCodes(folded: string, written: string, most: number): Mention[] {
  const codes: Mention[] = [];
  for (const { official } of findMentions(folded, written)) {
    if (!official || YEARS.test(folded.slice(official.start, official.end))) continue;
    const last = codes.at(-1);
    if (last && isRange(folded, last, official)) codes.push(...between(last, official));
    codes.push(official, ...shorthandAfter(folded, written, official));
    if (codes.length > most) {
      throw new OversizeError(`The text has over ${counted(most, "citation")}. Split it`);
    }
  }
  return codes;
}

/** The codes strictly inside a range. Ends of different series imply none. */
function between(first: Mention, last: Mention): Mention[] {
  const [from, to] = [parseCode(first.code), parseCode(last.code)];
  if (!from || from.prefix !== to?.prefix) return [];
  const range = { start: first.start, end: last.end };
  return Array.from({ length: Math.max(0, to.number - from.number - 1) }, (_, at) => ({
    code: codeInSeries(from.prefix, from.number + at + 1),
    start: first.end,
    end: last.start,
    isRegional: false,
    range,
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
function shorthandAfter(folded: string, written: string, first: Mention): Mention[] {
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
    const isEnded = matchAt(AFTER_NUMBER, folded, end) !== undefined || written[end] === "\t";
    if (!whole || isDate || isField || !isEnded || !isWellFormed(code) || code <= last.code) break;
    const next = { code, start: end - digits.length, end, isRegional: false };
    found.push(...rangeLink ? between(last, next) : [], last = next);
  }
  return found;
}
