// Which text, if any, a document gives as a code's statement. A lesson's own objective or question
// near a code is not one, so the less a text is like a statement, the more its place must say so.
import type { Learning } from "../curriculum/answer_key.ts";
import type { Span } from "../text/traced.ts";
import { copiesIn, lettersOf } from "./copies.ts";
import { type Likeness, SIMILARITY } from "./likeness.ts";
import {
  type Context,
  DISTANCE,
  distanceOver,
  type Page,
  type Passage,
  passagesIn,
  roleOf,
} from "./passages.ts";

export type Side = "after" | "before";

/** A code among its neighbours. */
export interface Site extends Span {
  /** None for a code that does not exist. */
  learning?: Learning;
  /** The text up to the next code, and back to the previous one. */
  gaps: Record<Side, Span>;
  /** The same, around the whole run of codes with no words between them. */
  runGaps: Record<Side, Span>;
  /** One of several codes on a line, which have one text among them if any. */
  isListed: boolean;
}

export interface GivenText extends Span {
  side: Side;
  kind: "copy" | "own" | "other" | "unlike";
  other?: Learning;
}

/** What is known of the rest of the document. */
export interface Habits {
  contextOf(at: number): Context;
  /** The side on which its statements stand most often. */
  side(): Side;
  /** Whether a statement was copied on this side of a code, since this offset. */
  hasCopySince(start: number, side: Side): boolean;
}

/** How many characters from its code a text may begin or end. */
const REACH = 700;
const LONGEST_TEXT = 2500;
const MOST_PASSAGES = 8;

const VERB =
  /^(?:(?:os?|as?) (?:alun|estudante|crianca)\w* (?:dever?a?o?m?|sera|serao)(?: ser)?(?: capaz(?:es)? de)? |nao )?(?!(?:por|par|lugar|qualquer|mulher|mar|celular|escolar|familiar|interdisciplinar|complementar|apesar|ver (?:p|tambem|anexo|o anexo))\b)(?:[a-z]{1,20}[aei]r|[a-z]*por)\b/;
const NOUN_OF_VERB = /^[a-z]{3,}(?:cao|sao|mento|tura|lise) /;
/** Words by which a sentence goes from a code to what it says. */
const LEAD_IN =
  /^(?:d[ao] bncc,? ?)?(?:que |a qual |cuj[ao] \w+ )?(?:diz(?: o seguinte)?|estabelece|propoe|preve|define|determina|afirma|descreve|orienta|consiste em|e)?(?: que)?:? ?(")?/;

function reachOf({ start, end }: Span, side: Side, length: number): Span {
  return side === "after"
    ? { start, end: Math.min(end, start + length) }
    : { start: Math.max(start, end - length), end };
}

/** How far a text is from its code, and from the code on its other side. */
function distances(page: Page, gap: Span, text: Span, side: Side): { own: number; rival: number } {
  const [left, right] = [{ start: gap.start, end: text.start }, { start: text.end, end: gap.end }];
  const [near, far] = side === "after" ? [left, right] : [right, left];
  const hasRival = side === "after" ? gap.end < page.text.length : gap.start > 0;
  return { own: distanceOver(page, near), rival: hasRival ? distanceOver(page, far) : Infinity };
}

/** The nearest copy of a code's own statement that no other code has a better claim to. */
export function findCopy(
  page: Page,
  site: Site,
  likeness: Likeness,
): GivenText & { distance: number; isTied: boolean } | undefined {
  if (!site.learning) return undefined;
  const letters = likeness.letters(site.learning);
  let best: ReturnType<typeof findCopy>;
  for (const side of ["after", "before"] as const) {
    const gap = site.runGaps[side];
    const isShared = gap.start !== site.gaps[side].start || site.isListed;
    const reach = isShared ? LONGEST_TEXT : REACH + (side === "before" ? 2 * letters.length : 0);
    for (const copy of copiesIn(page, letters, reachOf(gap, side, reach), site)) {
      const isAround = copy.start < site.start && copy.end > site.end;
      if (copy.end > gap.end && !isAround || isExtended(page, copy, gap)) continue;
      const { own, rival } = isAround ? { own: 0, rival: 0 } : distances(page, gap, copy, side);
      if (
        own > rival && (!isShared || rival < DISTANCE.words) ||
        own >= (best?.distance ?? DISTANCE.record)
      ) {
        continue;
      }
      best = { ...copy, side, kind: "copy", distance: own, isTied: own === rival && !isShared };
      if (own === DISTANCE.attached) return best;
    }
  }
  return best;
}

/** Whether a copy is only part of a sentence that says more. */
function isExtended({ text, folded }: Page, copy: Span, gap: Span): boolean {
  if (
    /\p{Lu}/u.test(text[copy.start]!) && !/\bnao $/.test(folded.slice(copy.start - 4, copy.start))
  ) {
    const after = text.slice(copy.end, Math.min(gap.end, copy.end + 40));
    return /^\)?(?:,? |,? ?\n *)(?!e\W*$|\w+:)\p{Ll}/u.test(after) &&
      (after[0] !== ")" || text.slice(copy.start, copy.end).includes("("));
  }
  const before = folded.slice(Math.max(gap.start, copy.start - 80), copy.start);
  const opening = /(?:^|[\n:.|"()-])\s*([a-z][a-z0-9, ]*)$/.exec(before)?.[1] ?? "";
  return VERB.test(opening) || opening === "nao ";
}

/** A passage near a code, and how much its place says that it is the code's statement. */
interface Candidate extends Span {
  side: Side;
  distance: number;
  /** `given` as the statement; `possible`, if it is much like one; or `named` as something else. */
  standing: "given" | "possible" | "named";
}

type NearPassage = Passage & { own: number; rival: number };

/** The passages on one side of a code that are no nearer to another code, the nearest first. */
function passagesOn(side: Side, page: Page, site: Site): NearPassage[] {
  const gap = site.gaps[side];
  // A code in the middle of a sentence has no text beyond its own words.
  const isInSentence = /^,? \p{Ll}/u.test(page.text.slice(site.end, site.end + 3)) &&
    !startsLine(page, site);
  if (isInSentence && side === "before") return [];
  const length = isInSentence ? REACH / 2 : REACH + (site.learning?.statement.length ?? REACH);
  const stretch = reachOf(gap, side, length);
  const hasRival = stretch.end - stretch.start < length &&
    (side === "after" ? gap.end < page.text.length : gap.start > 0);
  const passages = passagesIn(page, stretch);
  return (side === "after" ? passages : passages.reverse()).slice(0, MOST_PASSAGES).map(
    (passage) => {
      const { fromStart, fromEnd } = passage;
      const [own, rival] = side === "after" ? [fromStart, fromEnd] : [fromEnd, fromStart];
      return { ...passage, own, rival: hasRival ? rival : Infinity };
    },
  ).filter(({ own, rival }) => own <= rival && own < DISTANCE.record);
}

/** Whether a text close to a code reads as a statement. */
export function hasStatementOn(side: Side, page: Page, site: Site): boolean {
  return passagesOn(side, page, site).slice(0, 4)
    .some(({ start, end, own }) =>
      own <= DISTANCE.item && VERB.test(page.folded.slice(start, end))
    );
}

/** The text that stands for a code's statement without being a copy of it. */
export function findOtherText(
  page: Page,
  site: Site,
  likeness: Likeness,
  habits: Habits,
): GivenText & { distance: number } | undefined {
  const candidates = (["before", "after"] as const)
    .flatMap((side) => candidatesOn(side, page, site, habits))
    .sort((a, b) =>
      a.distance - b.distance || Number(b.side === habits.side()) - Number(a.side === habits.side())
    );
  const read = candidates.flatMap((candidate) => {
    const text = judge(page, candidate, site, likeness);
    return text ? { ...text, distance: candidate.distance } : [];
  });
  // In one row, a statement counts for more than another cell that starts with a verb.
  const [first] = read;
  return read.find(({ kind, distance }) =>
    kind !== "unlike" && distance <= Math.max(first!.distance, DISTANCE.words)
  ) ?? first;
}

function candidatesOn(side: Side, page: Page, site: Site, habits: Habits): Candidate[] {
  const near = passagesOn(side, page, site);
  const sentences = near.filter(({ start, end }) => / \S+ \S/.test(page.folded.slice(start, end)));
  return sentences.flatMap((passage, at) => {
    const { own: distance, rival, label } = passage;
    if (distance === rival && side !== habits.side()) return [];
    if (distance >= DISTANCE.line && at > 0 && roleOf(label) !== "statement") return [];
    return placed(
      page,
      passage,
      { side, distance, isNearest: passage === near[0] },
      site,
      habits,
    ) ?? [];
  });
}

function placed(
  page: Page,
  passage: Passage,
  { side, distance, isNearest }: { side: Side; distance: number; isNearest: boolean },
  site: Site,
  habits: Habits,
): Candidate | undefined {
  const { text, folded } = page;
  const as = (standing: Candidate["standing"], start = passage.start): Candidate => (
    { start, end: passage.end, side, distance, standing }
  );
  const { section, header } = habits.contextOf(passage.start);
  const isAttached = distance === DISTANCE.attached;
  const name = passage.label || (isAttached ? "" : header?.trim() ?? "");
  const isLeadIn = isAttached && side === "after" && LEAD_IN.exec(name)?.[0] === name;
  const role = roleOf(name);
  if (role === "statement") return as(site.isListed ? "possible" : "given");
  if (role) return as("named");
  if (name && !isLeadIn || site.isListed) return as("possible");

  const line = lineBefore(page, site);
  // The code ends a sentence, or tags an activity.
  const isAside = /^\)?\./.test(passage.opening) && !startsLine(page, site) ||
    line.endsWith("(") && roleOf(line) === "other";
  const isNextItem = distance === DISTANCE.item && /^\s*(?:-|\d+[.)]) /.test(line);
  if (side === "after" && (isAttached ? isAside : isNextItem)) return as("possible");
  if (isAttached && side === "after" && !name && /^\p{Ll}/u.test(text[passage.start]!)) {
    const [leadIn = "", quote] = LEAD_IN.exec(folded.slice(passage.start, passage.end)) ?? [];
    if (leadIn.length > 2) return as(quote ? "given" : "possible", passage.start + leadIn.length);
    // The code is a word of the sentence.
    if (!/[:("“–—-]/.test(passage.opening)) return as("possible");
  }
  if (
    isAttached && side === "before" &&
    !/[(\[–—:.-]\s*$/.test(text.slice(site.start - 3, site.start))
  ) {
    return undefined;
  }
  if (distance >= DISTANCE.line && !(isNearest && standsAlone(page, site))) return as("possible");
  // Under "Objetivos", a text followed by a code is as a rule the lesson's own objective.
  const isLessons = section.role === "other" &&
      (side === "before" || distance >= DISTANCE.line || !startsLine(page, site)) ||
    section.role === "objective" && side === "before";
  return as(isLessons && !habits.hasCopySince(section.start, side) ? "possible" : "given");
}

/** What comes before a code on its line, or the end of that. */
function lineBefore({ folded }: Page, { start }: Span): string {
  return folded.slice(Math.max(0, start - 60), start).split("\n").at(-1)!;
}

function startsLine(page: Page, site: Span): boolean {
  return /^[^a-z]*(?:(?:habilidade|codigo|bncc|objetivo)[a-z ]*[^a-z]*)?$/.test(
    lineBefore(page, site),
  );
}

/** Whether a code has its line to itself, but for a label. */
function standsAlone(page: Page, site: Span): boolean {
  return startsLine(page, site) &&
    /^[^a-z0-9\n|]*(?:\n|$)/.test(page.folded.slice(site.end, site.end + 20));
}

/** How like its own statement, and like another, a text must be in each standing. */
const FLOORS = {
  given: { own: SIMILARITY.own, other: SIMILARITY.other },
  possible: { own: 0.6, other: SIMILARITY.sibling },
  named: { own: 0.85, other: 0.95 },
};

function judge(
  page: Page,
  candidate: Candidate,
  site: Site,
  likeness: Likeness,
): GivenText | undefined {
  const { side, standing } = candidate;
  const floors = FLOORS[standing];
  const readings = readingsOf(page, candidate).map((span) => {
    const folded = page.folded.slice(span.start, span.end);
    return { span, folded, own: site.learning ? likeness.toOwn(folded, site.learning) : 0 };
  });
  const [first] = readings;
  const best = readings.reduce((one, next) => next.own > one.own ? next : one);
  const isOwn = best.own >= floors.own;
  const isWorthSearching = isOwn || VERB.test(first!.folded) || standing === "given";
  if (isWorthSearching && !site.isListed) {
    const floor = isOwn ? Math.max(floors.other, SIMILARITY.sibling) : floors.other;
    for (const { span, folded } of readings.toReversed()) {
      const { learning: other, similarity = 0 } = likeness.nearest(folded, floor) ?? {};
      if (!other || other.statement === site.learning?.statement) continue;
      // Siblings may differ in one word, so a whole copy of one needs no margin.
      const isCopy = lettersOf(folded) === likeness.letters(other);
      if (!isOwn || isCopy || similarity >= best.own + 0.05) {
        return { ...span, side, kind: "other", other };
      }
    }
  }
  if (isOwn) return { ...best.span, side, kind: "own" };
  return standing === "given" && readsAsStatement(first!.folded)
    ? { ...first!.span, side, kind: "unlike" }
    : undefined;
}

/** Statements open with a verb in the infinitive. Topics, notes and questions do not. */
function readsAsStatement(folded: string): boolean {
  const words = folded.split(/\s+/).length;
  return !folded.includes("?") &&
    (VERB.test(folded) ? words >= 4 : words >= 8 && NOUN_OF_VERB.test(folded));
}

const SENTENCE_END = /(?<=[.!?…])\s+(?=[\p{Lu}(\[])|\s[–—-]\s(?=\p{Lu}|\d)/gu;
const MOST_SENTENCES = 4;

/** A passage's sentence next to the code, then with each further one, since notes may follow. */
function readingsOf({ text }: Page, { start, end, side, distance }: Candidate): Span[] {
  const cuts = [...text.slice(start, end).matchAll(SENTENCE_END)]
    .filter(({ index, 0: cut }) => /\p{L}/u.test(text.slice(start + index + cut.length, end)));
  const spans = side === "before" && distance === DISTANCE.attached
    ? cuts.slice(-MOST_SENTENCES).reverse().map((cut) => ({
      start: start + cut.index + cut[0].length,
      end,
    }))
    : cuts.slice(0, MOST_SENTENCES).map((cut) => ({ start, end: start + cut.index }));
  return [...spans, { start, end }].map((span) => trimmed(text, span));
}

/** Up to the bracket or quote that closes around a text, and without the marks after its last word. */
function trimmed(text: string, { start, end }: Span): Span {
  const part = text.slice(start, end);
  let [depth, length] = [0, part.length];
  for (const { 0: mark, index } of part.matchAll(/[()“”]/g)) {
    depth += "(“".includes(mark) ? 1 : -1;
    if (depth >= 0) continue;
    length = index;
    break;
  }
  const quote = /["']/.exec(text.charAt(start - 1))?.[0];
  if (quote && part.includes(quote)) length = Math.min(length, part.lastIndexOf(quote));
  while (length > 0 && !/[\p{L}\d.)”?!…]/u.test(part[length - 1]!)) length--;
  return { start, end: start + length };
}
