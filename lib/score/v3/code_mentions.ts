import { isWellFormed } from "../../curriculum/code.ts";

/** Something shaped like a code, real or not, and where it stands in the text. */
export interface Mention {
  code: string;
  start: number;
  end: number;
  /** Has the BNCC's pattern of letters, digits, letters and digits. */
  isFullShape: boolean;
  /** One end of a range, such as "EF01MA01 a EF01MA22". */
  isInRange: boolean;
}

const SPACED = /e[fim][ .-]?\d\d[ .-]?[a-z]{2,3}[ .-]?\d{2,3}(?![a-z0-9]|[.-]\d)/;
const ANY_SHAPE =
  /(?:[a-z]{1,8}[.-]){0,2}(?:\d{1,2}[.-]?)?[a-z]{1,8}[.-]?\d[a-z0-9]{0,12}(?:[.-][a-z]{0,4}\d{1,4}|[.-][a-z]{2,4}(?=[.-]\d)){0,3}(?![a-z0-9])/;
const CODE = new RegExp(`${SPACED.source}|${ANY_SHAPE.source}`, "y");
const FULL_SHAPE = /^[a-z]{2,4}[ .-]?\d{1,2}[ .-]?[a-z]{1,6}[ .-]?\d/;
/** The start of a code (a stage and year, a series, a pattern), or a word that has digits. */
const NOT_A_CODE =
  /^(?:e[fim]-?\d\d?[a-z]*|[a-z]+\d+[a-z]{2,}|.*xx.*|\d+[a-z]-?\d+|(?:covid|html|mp|pp?|n|no|art|web|utf|ipv|pos|co|h)[.-]?\d\d?o?|[a-z.-]+[.-](?:19|20)\d\d|pp?\.[\d-]+)$/;
const RANGE_LINK = /^\)? ?(?:a|ao|ate(?: [ao])?|to|through|\.{1,3}|-) ?\(?$/;
const OPEN_RANGE = /\)? ?(?:em diante|(?:a|ate) \d\d\b(?! ?(?:anos|meses)))/y;

/** Finds the codes in folded text, whatever their shape. */
export function findMentions(folded: string): Mention[] {
  const mentions: Mention[] = [];
  // Digits are rare, so it is much faster to find one and look around it than to try every word.
  const anchor = /[a-z][.-]?\d|\be[fim] \d/g;
  for (let hit; (hit = anchor.exec(folded));) {
    let start = hit.index;
    while (start > 0 && /[a-z0-9]/.test(folded.charAt(start - 1))) start--;
    if (folded[start - 1] === "-") {
      const prefix = /(?:^|[^a-z0-9-])((?:[a-z]{2,4}-){1,2})$/
        .exec(folded.slice(Math.max(0, start - 11), start))?.[1];
      if (prefix && start - prefix.length >= (mentions.at(-1)?.end ?? 0)) start -= prefix.length;
    }
    CODE.lastIndex = start;
    const token = withoutSecondCode(CODE.exec(folded)?.[0] ?? "");
    if (
      token.length < 3 || NOT_A_CODE.test(token) ||
      folded[start - 1] === "/" && !FULL_SHAPE.test(token)
    ) {
      const rest = /[a-z0-9]*/y;
      rest.lastIndex = anchor.lastIndex;
      rest.test(folded);
      anchor.lastIndex = rest.lastIndex;
      continue;
    }
    const end = anchor.lastIndex = Math.max(anchor.lastIndex, start + token.length);
    const previous = mentions.at(-1);
    const closesRange = previous !== undefined && start - previous.end < 10 &&
      RANGE_LINK.test(folded.slice(previous.end, start));
    if (closesRange) previous.isInRange = true;
    OPEN_RANGE.lastIndex = end;
    const isInRange = closesRange || OPEN_RANGE.test(folded);
    mentions.push({
      code: spell(token),
      start,
      end,
      isFullShape: FULL_SHAPE.test(token),
      isInRange,
    });
  }
  return mentions;
}

function withoutSecondCode(token: string): string {
  return token.length > 10 ? token.replace(/(?<=\d)[.-]e[fim]\d\d$/, "") : token;
}

/** Upper case, and without separators if that makes a well-formed code. */
function spell(token: string): string {
  const code = token.toUpperCase();
  if (!/[ .-]/.test(code)) return code;
  const joined = code.replace(/[ .-]/g, "");
  return isWellFormed(joined) ? joined : code;
}
