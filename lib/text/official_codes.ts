// A code that is meant as the BNCC's, in all the forms that people write it.
import { FIELDS, isWellFormed, SUBJECTS } from "../curriculum/code.ts";
import { matchAt } from "./patterns.ts";
import type { Span } from "./traced.ts";

export interface OfficialCode extends Span {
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
const STATE_BEFORE = new RegExp(`(?:^|[^a-z0-9])((?:${STATES})(?:[.-]|\\. ))$`);
const STATE_AFTER = new RegExp(
  `(?:(?:\\.[a-z]{1,2})?(?:\\.[a-z]?\\d{1,2})+|[./-]?[a-z]?(?:${STATES})[a-z]?(?:[.-]?\\d{1,2})?|[.-]?[a-z]{1,4}(?:-?\\d{1,2})?)(?![a-z0-9])`,
  "y",
);
const IS_STATE = new RegExp(`^[./-]?(?:${STATES})(?![a-z])`);
const COMPONENTS = new Set<string>([...SUBJECTS, ...FIELDS]);

/** The code whose first letter is at `start`. Where `written` is given, its case helps to tell. */
export function officialCodeAt(
  folded: string,
  start: number,
  written?: string,
): OfficialCode | undefined {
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
