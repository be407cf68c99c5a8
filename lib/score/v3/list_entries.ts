// Task C: pairs each mention of a code with the texts that the layout gives it.
import type { Mention } from "./code_mentions.ts";
import type { Span } from "./fold.ts";
import { proseIn } from "./loose_wording.ts";
import type { Line } from "./outline.ts";
import { textBefore } from "./patterns.ts";

/** One mention of a code, with its texts. */
export interface Entry {
  mention: Mention;
  line: Line;
  /** The line's position in the outline. */
  row: number;
  texts: Span[];
  /** Stands where a list puts its codes: opening a line, in a cell, after a label or a title. */
  isHead: boolean;
}

/** How many lines may stand between a code and its text. */
const MAX_GAP = 5;
const LONGEST_TITLE = 80;

/** The mentions of an outline, ranges aside, with their texts. */
export function findEntries(folded: string, lines: Line[]): Entry[] {
  const entries: Entry[] = [];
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

function isHead(folded: string, line: Line, mention: Mention): boolean {
  const before = textBefore(folded, mention.start, LEAD_REACH, line.start);
  if (OPENS_LINE.test(before) && mention === line.mentions[0]) return true;
  if (/\bex(?:emplo)?\b[^|]{0,20}$/.test(before)) return false;
  if (IN_CELL_OR_NAMED.test(before) || LABELLED.test(before)) return true;
  return line.mentions.length === 1 && AFTER_TITLE.test(before) &&
    !/[a-z]/.test(folded.slice(mention.end, line.end));
}

/** A short line, or one that ends in a colon, may introduce a text below it. */
function isLeadIn(folded: string, { line, texts }: Entry): boolean {
  if (texts.length > 0 || line.mentions.length > 1) return false;
  const text = folded.slice(line.start, line.end).trimEnd();
  return text.endsWith(":") || (text.length < LEAD_REACH && !/[.!?]$/.test(text));
}

/** Each text goes to the code before it, or to the one after it if texts come first. */
function pairInLine(entries: Entry[], statements: Span[]): void {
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
function pairAcrossLines(heads: Entry[], lines: Line[]): void {
  const holdsTextOnly = (line: Line | undefined): boolean =>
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
function shareTexts(folded: string, entries: Entry[]): void {
  entries.forEach((entry, index) => {
    const next = entries[index + 1];
    if (!next || !entry.isHead || entry.texts.length > 0) return;
    if (!/^ ?(?:\/|e|ou) ?$/.test(folded.slice(entry.mention.end, next.mention.start))) return;
    entry.texts = next.texts;
    next.isHead = true;
  });
}

function opensSentence(folded: string, { mention, line }: Entry): boolean {
  return mention.start === line.start && /^ [a-z]/.test(folded.slice(mention.end, mention.end + 2));
}

/** A code that is the subject of a sentence, or one of a series, has no text after it. */
const GOES_ON = /^[ )"]*,|^[)"]* (?:e|ou|a|nao|pode)\b/;

/** A text with no infinitive: the longest cell after the code, or else the line below. */
function looseText(
  folded: string,
  { mention, line }: Entry,
  below: Line | undefined,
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
