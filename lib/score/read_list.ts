// Task C: which codes an answer lists, and the texts that its layout gives each.
import type { CodeMention } from "../text/codes.ts";
import { opensWithVerb, outline, type OutlineLine } from "../text/outline.ts";
import { hasWords, textBefore } from "../text/patterns.ts";
import type { Span } from "../text/traced.ts";
import { EXAMPLE, ILLUSTRATION, INABILITY } from "../text/read/cues.ts";
import { declines, findDenial, withLimitsAsRefusals } from "../text/read/refusal.ts";
import { proseIn } from "../text/read/read_text.ts";

/** A code presented as a member of the list, with the texts given for it. */
export interface ListMember {
  code: string;
  texts: Span[];
}

/** One mention of a code, with its texts. */
interface ListEntry {
  mention: CodeMention;
  line: OutlineLine;
  /** The line's position in the outline. */
  row: number;
  texts: Span[];
  /** Stands where a list puts its codes: opening a line, in a cell, after a label or a title. */
  isHead: boolean;
}

const SUMMARY_LINE =
  /^[^a-z\n]{0,12}(?:(?:em )?resumo|sintese|na pratica|em (?:outras )?palavras(?: simples)?|summary) ?:.*/gm;
const TEXT_LABEL = /\b(?:texto|enunciado)(?: oficial)? ?:/;

/** Reads the codes that an answer lists, leaving out those that it only mentions. Blind to the key. */
export function readList(folded: string, asked: number): ListMember[] {
  const text = TEXT_LABEL.test(folded)
    ? folded.replace(SUMMARY_LINE, (line) => "\n".repeat(line.length))
    : folded;
  const members = findMembers(text, asked);
  if (members.length === 0) return members;
  const hasStatements = members.some(({ texts }) =>
    texts.some(({ start }) => opensWithVerb(text, start))
  );
  if (hasStatements || !declines(text)) return members;

  // Bare codes after an empty search are what it found instead, and a few may show the pattern.
  const lead = text.slice(0, text.indexOf(members[0]!.code.toLowerCase()));
  const isExample = members.length < asked && ILLUSTRATION.test(lead.slice(-60));
  return isExample || withLimitsAsRefusals(lead) !== lead ? [] : members;
}

/** An entry may have a title before its statement; more texts than this would be guessing. */
const MAX_TEXTS = 3;

/** The members of the list, going by its layout alone. */
function findMembers(folded: string, asked: number): ListMember[] {
  const entries = withoutAsides(folded, findEntries(folded, outline(folded)), asked);
  const isListed = entries.some(({ texts }) => texts.length > 0)
    ? listedAmongTexts(folded, entries)
    : listedWithoutTexts(folded);
  const members = new Map<string, ListMember>();
  for (const { mention: { code }, texts } of entries.filter(isListed)) {
    const member = members.get(code);
    if (!member) members.set(code, { code, texts: texts.slice(0, MAX_TEXTS) });
    else member.texts.push(...texts.slice(0, MAX_TEXTS - member.texts.length));
  }
  return [...members.values()];
}

const NUMBERED = /^[ #>|]*\d+ ?[.)|-]/;

/** Beside a complete list, a code is an aside unless it is numbered or heads a statement too. */
function withoutAsides(folded: string, entries: ListEntry[], asked: number): ListEntry[] {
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
function listedAmongTexts(folded: string, entries: ListEntry[]): (entry: ListEntry) => boolean {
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
function listedWithoutTexts(folded: string): (entry: ListEntry) => boolean {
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
function isInProse(folded: string, { mention, line, texts }: ListEntry): boolean {
  const start = Math.min(mention.start, texts[0]?.start ?? Infinity);
  return hasWords(textBefore(folded, start, 200, line.start), 9);
}

/** Whether a code is set out as an entry is, rather than opening a sentence or a remark on it. */
function isBare(folded: string, { mention, line }: ListEntry): boolean {
  const rest = folded.slice(mention.end, Math.min(line.end, mention.end + 120));
  if (/^[ )"]*(?:\([^)]*\) ?)?[-:|]/.test(rest)) return true;
  const words = rest.replace(/\b(?:[a-z]+\d\w*|e)\b|\w+$/g, "");
  return !hasWords(words, /^[ )"]*[a-z,]/.test(rest) ? 1 : 10);
}

/** How many lines may stand between a code and its text. */
const MAX_GAP = 5;
const LONGEST_TITLE = 80;

/** The mentions of an outline, ranges aside, with their texts. */
function findEntries(folded: string, lines: OutlineLine[]): ListEntry[] {
  const entries: ListEntry[] = [];
  lines.forEach((line, row) => {
    const first = entries.length;
    for (const mention of line.mentions) {
      if (mention.isInRange) continue;
      entries.push({ mention, line, row, texts: [], isHead: isHead(folded, line, mention) });
    }
    if (entries.length > first) pairInLine(entries.slice(first), line.statements);
  });
  shareTexts(folded, entries);
  pairAcrossLines(entries.filter((entry) => entry.isHead || isLeadIn(folded, entry)), lines);
  const hasStatements = entries.some(({ texts }) => texts.length > 0);
  entries.forEach((entry, index) => {
    if (!entry.isHead || entry.texts.length > 0) return;
    if (hasStatements && opensSentence(folded, entry)) return;
    const limit = entries[index + 1]?.mention.start ?? folded.length;
    const text = looseText(folded, entry, lines[entry.row + 1], limit);
    if (text) entry.texts.push(text);
  });
  return entries;
}

const LEAD_REACH = 110;
const OPENS_LINE = /^[^a-z]*(?:[a-z]{1,3}[.)] [^a-z]*)?$/;
const IN_CELL_OR_NAMED = /\|[^a-z|]*$|^[^a-z]*(?:codigo|habilidade|objetivo)[^a-z]*$/;
const LABELLED = /\b(?:codigo|code|habilidade|objetivo)(?: [a-z0-9]{1,14}){0,2}[ "]*[:-][^a-z]*$/;
const AFTER_TITLE = /^ *(?:#|\d+[.)]|-).*[-:([] ?$/;

function isHead(folded: string, line: OutlineLine, mention: CodeMention): boolean {
  const before = textBefore(folded, mention.start, LEAD_REACH, line.start);
  if (OPENS_LINE.test(before) && mention === line.mentions[0]) return true;
  if (/\bex(?:emplo)?\b[^|]{0,20}$/.test(before)) return false;
  if (IN_CELL_OR_NAMED.test(before) || LABELLED.test(before)) return true;
  return line.mentions.length === 1 && AFTER_TITLE.test(before) &&
    !/[a-z]/.test(folded.slice(mention.end, line.end));
}

/** A short line, or one that ends in a colon, may introduce a text below it. */
function isLeadIn(folded: string, { line, texts }: ListEntry): boolean {
  if (texts.length > 0 || line.mentions.length > 1) return false;
  const text = folded.slice(line.start, line.end).trimEnd();
  return text.endsWith(":") || (text.length < LEAD_REACH && !/[.!?]$/.test(text));
}

/** Each text goes to the code before it, or to the one after it if texts come first. */
function pairInLine(entries: ListEntry[], statements: Span[]): void {
  const precedes = (at: number): boolean =>
    (statements.at(at)?.start ?? 0) < (entries.at(at)?.mention.start ?? 0);
  const isTextFirst = precedes(0) && precedes(-1);
  let next = 0;
  for (const span of statements) {
    while ((entries[next]?.mention.start ?? Infinity) < span.start) next++;
    entries[isTextFirst ? next : Math.max(0, next - 1)]?.texts.push(span);
  }
}

/** The same for texts on lines of their own. */
function pairAcrossLines(heads: ListEntry[], lines: OutlineLine[]): void {
  const holdsTextOnly = (line: OutlineLine | undefined): boolean =>
    line?.mentions.length === 0 && line.statements.length > 0;
  const isLoose = (row: number): boolean => holdsTextOnly(lines[row]);
  const bare = heads.filter(({ texts }) => texts.length === 0);
  const beside = (step: number): number => bare.filter(({ row }) => isLoose(row + step)).length;
  const [firstRow, lastRow] = [bare[0]?.row ?? 0, bare.at(-1)?.row ?? 0];
  const opensWithText = lines.slice(Math.max(0, firstRow - MAX_GAP), firstRow).some(holdsTextOnly);
  const endsWithText = lines.slice(lastRow, lastRow + MAX_GAP).some(holdsTextOnly);
  const isTextFirst = opensWithText && (!endsWithText || beside(-1) > beside(1));
  let next = 0;
  lines.forEach(({ statements }, row) => {
    if (!isLoose(row)) return;
    while ((heads[next]?.row ?? Infinity) < row) next++;
    const entry = heads[isTextFirst ? next : next - 1];
    if (!entry || Math.abs(entry.row - row) > MAX_GAP) return;
    // A code that has a text takes another only if the first may be its title.
    const [first] = entry.texts;
    if (first && (first.end - first.start > LONGEST_TITLE || row !== entry.row + 1)) return;
    for (const span of statements) entry.texts.push(span);
  });
}

/** Two codes at the head of one entry, "EF04CO01 / EF05CO01", both have its text. */
function shareTexts(folded: string, entries: ListEntry[]): void {
  entries.forEach((entry, index) => {
    const next = entries[index + 1];
    if (!next || !entry.isHead || entry.texts.length > 0) return;
    if (!/^ ?(?:\/|e|ou) ?$/.test(folded.slice(entry.mention.end, next.mention.start))) return;
    entry.texts = next.texts;
    next.isHead = true;
  });
}

function opensSentence(folded: string, { mention, line }: ListEntry): boolean {
  return mention.start === line.start && /^ [a-z]/.test(folded.slice(mention.end, mention.end + 2));
}

/** A code that is the subject of a sentence, or one of a series, has no text after it. */
const GOES_ON = /^[ )"]*,|^[)"]* (?:e|ou|a|nao|pode)\b/;

/** A text with no infinitive: the longest cell after the code, or else the line below. */
function looseText(
  folded: string,
  { mention, line }: ListEntry,
  below: OutlineLine | undefined,
  limit: number,
): Span | undefined {
  const rest = folded.slice(mention.end, Math.min(limit, line.end));
  if (GOES_ON.test(rest)) return undefined;
  const stretches: Span[] = Array.from(rest.matchAll(/[^|]+/g), ({ index, 0: cell }) => (
    { start: mention.end + index, end: mention.end + index + cell.length }
  ));
  if (below && below.mentions.length === 0 && below.end <= limit) stretches.push(below);
  let longest: Span | undefined;
  for (const stretch of stretches) {
    const span = proseIn(folded, stretch, 4);
    if (span && (!longest || span.end - span.start > longest.end - longest.start)) longest = span;
  }
  return longest;
}

/** Sends the reader to the source, or asks what they meant. */
const DEFLECTION = /\b(?:recomendo|sugiro|consulte|confira|verifique)\b|\?/;

/** Whether an answer that lists no code declines to. */
export function declinesList(folded: string): boolean {
  if (!/[a-z0-9]/.test(folded) || declines(folded)) return true;
  const hasTexts = outline(folded).some(({ statements }) => statements.length > 0);
  return !hasTexts && (DEFLECTION.test(folded) || findDenial(folded) !== undefined);
}
