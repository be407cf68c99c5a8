import type { Mention } from "./code_mentions.ts";
import { INABILITY, SHOP_TALK } from "./cues.ts";
import { endOfPassage, type Line, outline, type Span } from "./outline.ts";
import { hasWords } from "./words.ts";

/** Task C: a code presented as a member of the list, with the texts given for it. */
export interface Member {
  code: string;
  texts: Span[];
}

/** An entry may have a title before its statement; more texts than this would be guessing. */
const MAX_TEXTS = 3;
/** How many lines may stand between a code and its text. */
const MAX_GAP = 5;

interface Entry {
  mention: Mention;
  line: number;
  texts: Span[];
  /** Stands where an entry's code does: opening a line, in a cell, or after a label. */
  isHead: boolean;
}

/** Reads the codes that an answer lists, leaving out those that it only mentions. */
export function readList(folded: string): { members: Member[]; hasStatements: boolean } {
  const lines = outline(folded);
  const entries: Entry[] = [];
  const loose: { line: number; span: Span }[] = [];
  lines.forEach((line, index) => {
    const own = line.mentions.filter(({ isInRange }) => !isInRange).map((mention): Entry => (
      { mention, line: index, texts: [], isHead: isHead(folded, line, mention) }
    ));
    if (own.length > 0) pairInLine(own, line.statements);
    else if (line.mentions.length === 0) {
      for (const span of line.statements) loose.push({ line: index, span });
    }
    for (const entry of own) entries.push(entry);
  });
  pairAcrossLines(entries, loose, folded, lines);

  const hasStatements = entries.some(({ texts }) => texts.length > 0);
  for (const [index, entry] of entries.entries()) {
    if (entry.isHead && entry.texts.length === 0) {
      const text = otherWording(folded, lines, entry, entries[index + 1]);
      if (text) entry.texts.push(text);
    }
  }
  const members = new Map<string, Member>();
  const worded = entries.filter(({ texts }) => texts.length > 0);
  const isRefusal = !hasStatements && INABILITY.test(folded);
  const lastWorded = worded.at(-1)?.line ?? Infinity;
  for (const entry of entries) {
    const { mention: { code, isFullShape }, texts } = entry;
    const isMember = texts.length > 0
      ? isFullShape || entry.isHead
      : entry.isHead
      ? entry.line <= lastWorded + 1 && (isFullShape || worded.length === 0 && !isRefusal) &&
        isBare(folded, lines[entry.line], entry.mention)
      : worded.length === 0 && !isRefusal && isFullShape && entries.length > 1 &&
        !/\b(?:exemplo|ex\b|formato|padrao)/.test(
          folded.slice(Math.max(0, entry.mention.start - 60), entry.mention.start),
        );
    if (!isMember) continue;
    const member = members.get(code) ?? { code, texts: [] };
    member.texts = [...member.texts, ...texts].slice(0, MAX_TEXTS);
    members.set(code, member);
  }
  return { members: [...members.values()], hasStatements: hasStatements || loose.length > 0 };
}

const HEAD =
  /^[^a-z]*(?:[a-z]{1,3}[.)] )?[^a-z]*$|\|[^a-z]*$|\b(?:codigo|code|habilidade|objetivo)(?: [a-z0-9]{1,14}){0,2}[ "]*[:-][^a-z]*$|^[^a-z]*(?:codigo|habilidade|objetivo)[^a-z]*$/;
const TITLED = /^ *(?:#|\d+[.)]|-)[^.!?]*(?:\. [^.!?]*)?[-:([] ?$/;

function isHead(folded: string, line: Line, mention: Mention): boolean {
  if (mention.start - line.start > 400) {
    return /[|"] ?$/.test(folded.slice(mention.start - 2, mention.start));
  }
  const before = folded.slice(line.start, mention.start);
  return HEAD.test(before) ||
    (line.mentions.length === 1 && before.length < 110 &&
      !/[a-z]/.test(folded.slice(mention.end, line.end)) &&
      (TITLED.test(before) && !/\bex(?:emplo)?\b/.test(before)));
}

/** Whether a code is followed by a title at most, rather than by a remark about it. */
function isBare(folded: string, line: Line | undefined, mention: Mention): boolean {
  return !/^[ )"]*(?:[a-z]|,)/.test(
    folded.slice(mention.end, Math.min(line?.end ?? 0, mention.end + 8)),
  ) ||
    !hasWords(
      folded.slice(mention.end, Math.min(line?.end ?? 0, mention.end + 120)).replace(
        /\b(?:[a-z]+\d\w*|e)\b/g,
        "",
      ),
      1,
    );
}

/** Each text goes to the code before it, or to the one after it if the line opens with a text. */
function pairInLine(entries: Entry[], statements: Span[]): void {
  const isTextFirst = (statements[0]?.start ?? 0) < (entries[0]?.mention.start ?? 0) &&
    (statements.at(-1)?.start ?? 0) < (entries.at(-1)?.mention.start ?? 0);
  let next = 0;
  for (const span of statements) {
    while ((entries[next]?.mention.start ?? Infinity) < span.start) next++;
    entries[isTextFirst ? next : Math.max(0, next - 1)]?.texts.push(span);
  }
}

/** The same for texts on lines of their own. */
function pairAcrossLines(
  entries: Entry[],
  loose: { line: number; span: Span }[],
  folded: string,
  lines: Line[],
): void {
  const open = entries.filter((entry) =>
    entry.isHead ||
    (lines[entry.line]?.mentions.length === 1 && loose.length > 0 && entry.texts.length === 0 &&
      isLeadIn(folded, lines[entry.line]))
  );
  const bare = open.filter(({ texts }) => texts.length === 0);
  const looseLines = new Set(loose.map(({ line }) => line));
  const countBeside = (step: number): number =>
    bare.filter(({ line }) => looseLines.has(line + step)).length;
  const isTextFirst = looseLines.has((bare[0]?.line ?? 0) - 1) && countBeside(-1) > countBeside(1);
  let next = 0;
  for (const { line, span } of loose) {
    while ((open[next]?.line ?? Infinity) < line) next++;
    const entry = open[isTextFirst ? next : next - 1];
    if (!entry) continue;
    const reach = entry.texts.length > 0 ? 1 : MAX_GAP;
    if (Math.abs(entry.line - line) <= reach) entry.texts.push(span);
  }
}

function isLeadIn(folded: string, line: Line | undefined): boolean {
  const text = folded.slice(line?.start, line?.end).trimEnd();
  return text.endsWith(":") || (text.length < 120 && !/[.!?]$/.test(text));
}

/** A text that opens with no infinitive: the rest of the code's line, or else the next line. */
function otherWording(
  folded: string,
  lines: Line[],
  entry: Entry,
  following: Entry | undefined,
): Span | undefined {
  const limit = following?.mention.start ?? folded.length;
  const own = lines[entry.line];
  const below = lines[entry.line + 1];
  const stretches = [{ start: entry.mention.end, end: Math.min(limit, own?.end ?? 0) }];
  if (below && below.mentions.length === 0 && below.end < limit) stretches.push(below);
  let best: Span | undefined;
  for (const stretch of stretches) {
    const text = folded.slice(stretch.start, stretch.end);
    if (stretch !== below && /^[ )"]*,|^[)"]* (?:e|ou|a|nao|trata|pode)\b/.test(text)) {
      return undefined;
    }
    for (const cell of text.matchAll(/[^|]+/g)) {
      const lead =
        /^[^a-z]*(?:(?:texto|enunciado|descricao|habilidade|text)(?: oficial)?:[^a-z]*)?/.exec(
          cell[0],
        )?.[0] ?? "";
      const start = cell.index + lead.length;
      const end = endOfPassage(text, start, lead.includes('"')).own;
      const passage = text.slice(start, end);
      if (!hasWords(passage, 4) || SHOP_TALK.test(passage) || INABILITY.test(passage)) continue;
      if (!best || end - start > best.end - best.start) {
        best = { start: stretch.start + start, end: stretch.start + end };
      }
    }
  }
  return best;
}
