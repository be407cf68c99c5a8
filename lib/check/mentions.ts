// The codes in a document, in all the forms that people write them.
import { codeInSeries, FIELDS, isWellFormed, parseCode, SUBJECTS } from "../curriculum/code.ts";
import { matchAt } from "../text/patterns.ts";
import type { Span } from "../text/traced.ts";
import type { Page } from "./passages.ts";

/** One code, where it is written or where a range implies it. */
export interface Mention extends Span {
  /** In upper case, with no separators, and without a state's affixes. */
  code: string;
  isRegional: boolean;
  /** For a code between the ends of a range: the whole range. */
  range?: Span;
}

const STATES = "ac|al|ap|am|ba|ce|df|es|go|ma|mt|ms|mg|pa|pb|pr|pe|pi|rj|rn|rs|ro|rr|sc|sp|se|to";
const GAP = "(?:[ .-]|- ?\\n| - )?";
const CODE = new RegExp(
  `(?<![a-z0-9])(?:e[fim]${GAP}[0-9ol]{1,3}${GAP}[a-z][a-z01]{1,3}?${GAP}[0-9o][0-9ol]{0,3}(?<=\\d[ol]?)(?!\\d)` +
    // The drafts' codes for early childhood, and the first draft's for every stage.
    "|ei(?:be|bp|cp)[a-z]{2}\\d\\d|(?:[a-z]{4}\\d[fm]|ei[a-z]{3})oa\\d{3})",
  "g",
);
/** The same, where the letters end at the first digit: it wins when it gives a well-formed code. */
const EXACT_LENGTH = new RegExp(
  `e[fim]${GAP}[0-9ol]{2}${GAP}(?:[a-z]{3}${GAP}[0-9ol]{3}|[a-z][a-z01]${GAP}[0-9ol]{2})(?!\\d)`,
  "y",
);
const STATE_BEFORE = new RegExp(`(?:^|[^a-z0-9])((?:${STATES})(?:[.-]|\\. ))$`);
const STATE_AFTER = new RegExp(
  `(?:(?:\\.[a-z]{1,2})?(?:\\.\\d{1,2})+|[./-]?[a-z]?(?:${STATES})[a-z]?(?:[.-]?\\d{1,2})?|[.-]?[a-z]{1,4}(?:-?\\d{1,2})?)(?![a-z0-9])`,
  "y",
);
const IS_STATE = new RegExp(`^[./-]?(?:${STATES})(?![a-z])`);
const COMPONENTS = new Set<string>([...SUBJECTS, ...FIELDS]);

/** Every code in a page, in order, with ranges and shorthand expanded. */
export function findMentions(page: Page): Mention[] {
  const mentions: Mention[] = [];
  const { folded } = page;
  CODE.lastIndex = 0;
  for (let match; (match = CODE.exec(folded));) {
    const mention = mentionAt(page, match.index, match[0]);
    if (!mention) {
      CODE.lastIndex = match.index + 2;
      continue;
    }
    const previous = mentions.at(-1);
    if (previous && isRange(folded, previous, mention)) {
      mentions.push(...between(previous, mention));
    }
    mentions.push(mention, ...shorthandAfter(page, mention));
    CODE.lastIndex = mentions.at(-1)!.end;
  }
  return mentions;
}

function mentionAt(page: Page, start: number, loose: string): Mention | undefined {
  const { folded, text } = page;
  const exact = matchAt(EXACT_LENGTH, folded, start);
  const regular = exact && withRightCharacters(exact);
  const token = regular ? exact : loose;
  const code = regular || token.replace(/[^a-z0-9]/g, "").toUpperCase();
  let end = start + token.length;
  if (!regular && !isCodeLike(code, text.slice(start, end), folded.charAt(end))) return undefined;

  const before = folded.slice(Math.max(0, start - 5), start);
  let state = STATE_BEFORE.exec(before)?.[1] ?? "";
  const writtenState = text.slice(start - state.length, start);
  if (writtenState !== writtenState.toUpperCase() && /^[A-Z]/.test(text[start]!)) state = "";
  const suffix = suffixAt(page, end, state !== "");
  end += suffix.length;
  return { code, start: start - state.length, end, isRegional: state + suffix !== "" };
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
function isCodeLike(code: string, written: string, next: string): boolean {
  const [, stage, component] = /^(E[FIM])[\dO]*\d[\dO]*([A-Z]{2,4}?)[\dOL]+$/.exec(code) ?? [];
  if (!component) return /OA\d{3}$|^EI[BC]/.test(code);
  if (/[a-z]/.test(next) && /\D\d$/.test(code)) return false;
  const isKnown = COMPONENTS.has(component) && stage !== "EM" ||
    /^EM13(?:LP|CO|[A-Z]{3})/.test(code);
  if (/\s/.test(written)) return isKnown && written === written.toUpperCase();
  if (/^[\dA-F]+$/.test(code)) return isKnown && written === code;
  return isKnown || !/[.-]/.test(written) || written === written.toUpperCase();
}

/** What a state or a city added to a code, as against a word that was run into it. */
function suffixAt({ folded, text }: Page, at: number, hasPrefix: boolean): string {
  const suffix = matchAt(STATE_AFTER, folded, at) ?? "";
  const written = text.slice(at, at + suffix.length);
  const isUpperCase = written === written.toUpperCase();
  if (hasPrefix || /^(?:\.[a-z]{1,2})?\.\d/.test(suffix)) return suffix;
  if (/^[./-]/.test(suffix)) {
    const startsSentence = /^.[aeo] [a-z]/.test(folded.slice(at, at + 4));
    return isUpperCase && (IS_STATE.test(suffix) || suffix.length === 2 && !startsSentence)
      ? suffix
      : "";
  }
  return isUpperCase && !/[aei]r$/.test(suffix) || suffix.length === 1 || IS_STATE.test(suffix)
    ? suffix
    : "";
}

const RANGE_WORD = "\\)?\\s+(?:a|ao|ate(?: [ao])?)\\s+\\(?| ?\\.{2,3} ?";
const RANGE_LINK = new RegExp(`^(?:${RANGE_WORD}|-)$`);

function isRange(folded: string, first: Mention, last: Mention): boolean {
  if (last.start - first.end > 12) return false;
  const link = folded.slice(first.end, last.start);
  // Three codes joined by hyphens are a list.
  const isChain = folded[first.start - 1] === "-" || folded.startsWith("-e", last.end);
  if (link === "-" && isChain) return false;
  return RANGE_LINK.test(link) || link === " e " && /entre (?:as? |habilidades? )*$/.test(
        folded.slice(Math.max(0, first.start - 24), first.start),
      );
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
