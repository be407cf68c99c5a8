import { EXAMPLE, INABILITY } from "./cues.ts";
import type { Span } from "./fold.ts";
import { type Entry, findEntries } from "./list_entries.ts";
import { outline } from "./outline.ts";
import { opensWithVerb } from "./passage.ts";
import { textBefore } from "./patterns.ts";
import { hasWords } from "./words.ts";

/** Task C: a code presented as a member of the list, with the texts given for it. */
export interface Member {
  code: string;
  texts: Span[];
}

/** An entry may have a title before its statement; more texts than this would be guessing. */
const MAX_TEXTS = 3;

/** Reads the codes that an answer lists, leaving out those that it only mentions. Blind to the key. */
export function readList(folded: string, asked: number): Member[] {
  const entries = withoutAsides(folded, findEntries(folded, outline(folded)), asked);
  const isListed = entries.some(({ texts }) => texts.length > 0)
    ? listedAmongTexts(folded, entries)
    : listedWithoutTexts(folded);
  const members = new Map<string, Member>();
  for (const { mention: { code }, texts } of entries.filter(isListed)) {
    const member = members.get(code);
    if (!member) members.set(code, { code, texts: texts.slice(0, MAX_TEXTS) });
    else member.texts.push(...texts.slice(0, MAX_TEXTS - member.texts.length));
  }
  return [...members.values()];
}

const NUMBERED = /^[ #>|]*\d+ ?[.)|-]/;

/** Beside a complete list, a code is an aside unless it is numbered or heads a statement too. */
function withoutAsides(folded: string, entries: Entry[], asked: number): Entry[] {
  if (entries.length <= asked) return entries;
  const stated = new Set<string>();
  for (const { mention, line, texts, isHead } of entries) {
    const isStatement = ({ start }: Span): boolean =>
      (isHead || start > line.end) && !isGloss(folded, start) && opensWithVerb(folded, start);
    if (texts.some(isStatement)) stated.add(mention.code);
  }
  if (stated.size < asked) return entries;
  return entries.filter(({ mention, line }) =>
    stated.has(mention.code) || NUMBERED.test(folded.slice(line.start, line.start + 12))
  );
}

/** Whether a text is a note in brackets. */
function isGloss(folded: string, start: number): boolean {
  return folded[start - 1] === "(" && !folded.startsWith("re)", start);
}

/** With this many entries laid out as a list, a code in running prose is an aside. */
const CLEAR_LIST = 3;

/** Where codes come with texts, a bare code is a member only in the body of the list. */
function listedAmongTexts(folded: string, entries: Entry[]): (entry: Entry) => boolean {
  const worded = entries.filter(({ texts }) => texts.length > 0);
  const heads = worded.filter(({ isHead }) => isHead);
  const headCodes = new Set(heads.map(({ mention }) => mention.code));
  let lastRow = worded.at(-1)?.row ?? 0;
  return (entry) => {
    const { mention, texts, isHead, row } = entry;
    if (texts.length > 0) {
      if (isHead || headCodes.has(mention.code)) return true;
      if (!mention.isFullShape) return (texts[0]?.start ?? 0) < mention.start;
      return headCodes.size < CLEAR_LIST || !isInProse(folded, entry);
    }
    if (entry.line.statements.length > 0) return false;
    if (!isHead || !mention.isFullShape || row > lastRow + 1 || !isBare(folded, entry)) {
      return false;
    }
    lastRow = Math.max(lastRow, row);
    return true;
  };
}

/** Where no code has a text, they are all members, unless they illustrate a refusal. */
function listedWithoutTexts(folded: string): (entry: Entry) => boolean {
  const isRefusal = INABILITY.test(folded);
  let isExample = false;
  let previousEnd = 0;
  return (entry) => {
    const { mention, line, isHead } = entry;
    const lead = textBefore(folded, mention.start, 60, previousEnd);
    previousEnd = mention.end;
    isExample = EXAMPLE.test(lead) || (isExample && !hasWords(lead, 2));
    if (isHead) return isBare(folded, entry) && (mention.isFullShape || !isRefusal);
    return !isExample && !isRefusal && mention.isFullShape && line.mentions.length > 1;
  };
}

/** Whether a code comes after a sentence's worth of words that are not its text. */
function isInProse(folded: string, { mention, line, texts }: Entry): boolean {
  const start = Math.min(mention.start, texts[0]?.start ?? Infinity);
  return hasWords(textBefore(folded, start, 200, line.start), 9);
}

/** Whether a code is set out as an entry is, rather than opening a sentence or a remark on it. */
function isBare(folded: string, { mention, line }: Entry): boolean {
  const rest = folded.slice(mention.end, Math.min(line.end, mention.end + 120));
  if (/^[ )"]*(?:\([^)]*\) ?)?[-:|]/.test(rest)) return true;
  const words = rest.replace(/\b(?:[a-z]+\d\w*|e)\b|\w+$/g, "");
  return !hasWords(words, /^[ )"]*[a-z,]/.test(rest) ? 1 : 10);
}
