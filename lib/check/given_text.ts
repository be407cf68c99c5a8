// Which text, if any, a document gives as a code's statement. A lesson's own objective or question
// near a code is not one, so a text unlike any statement counts only where the layout presents it
// as one.
import type { Learning } from "../curriculum/answer_key.ts";
import type { Page } from "../text/page.ts";
import { lastSentence, textBefore } from "../text/patterns.ts";
import { isRefusing } from "../text/read/offers.ts";
import type { Span } from "../text/traced.ts";
import type { Partner } from "./cells.ts";
import { copiesIn } from "./copies.ts";
import { type Candidate, type GivenText, judge, type Side, type Standing } from "./judge.ts";
import type { Likeness } from "./likeness.ts";
import { DISTANCE, distanceOver, type Passage, passagesIn } from "./passages.ts";
import { isBareDescription, roleOf, type Section } from "./sections.ts";
import { DAY, isTopic, openingVerb, SUBJECT_NAME, wordCount } from "./wording.ts";

/** A code among its neighbours. */
export interface Site extends Span {
  /** None for a code that does not exist. */
  learning?: Learning;
  /** Its cell, or else the whole page. No gap goes beyond it. */
  bounds: Span;
  /** In a table, the other cells that may hold its text, or its own part of each. */
  partners: Partner[];
  /** The text up to the next code, and back to the previous one. */
  gaps: Record<Side, Span>;
  /** The same, around the whole run of codes with no words between them. */
  runGaps: Record<Side, Span>;
  /** One of several codes on a line, which have one text among them if any. */
  isListed: boolean;
  /** One of a column of codes. A text beside or below the column is not any one's. */
  isStacked: boolean;
}

/** What is known of the rest of the document. */
export interface Habits {
  sectionAt(at: number): Section;
  /** The side on which its statements stand most often. */
  side(): Side;
  /** Whether a statement was copied on this side of a code, since this offset. */
  hasCopySince(start: number, side: Side): boolean;
  /** Whether a neighbouring code has its statement in this slot, since this offset. */
  isUsualSlot(slot: string, since: number): boolean;
  /** The slot in which this learning's statement was quoted earlier, if it was. */
  slotQuotedIn(learning?: Learning): string | undefined;
}

/** How many characters from its code a text may begin or end. */
const REACH = 700;
const LONGEST_TEXT = 2500;
const MOST_PASSAGES = 16;
const MOST_TOPICS = 3;

const OWN_CODE = /\b(?:codigo|descritor)\W*: *(?!e[fim]\d\d)[a-z.-]{0,6}\d/;
/** Under these, what follows a code is an exercise or a criterion. */
const TASKS_HEADING = /avaliac|criterio|rubrica|como |exercicio|questoes/;
const TOPIC_FIELD = /^(?:unidade|eixo|tema|objetos?|conteudo|campo|pratica|componente|area|ano)/;
/** A quotation of some length that ends a passage. */
const CLOSING_QUOTATION = /"[a-z][^"]{40,}"\W*$/;
/** A field of a lesson's or a question's record, which a skill's has not. */
const OTHERS_FIELD =
  /^(?:titulo|title|name|alternativ|opcoes|options|resposta|answer|gabarito|corre[tc])/;

function reachOf({ start, end }: Span, side: Side, length: number): Span {
  return side === "after"
    ? { start, end: Math.min(end, start + length) }
    : { start: Math.max(start, end - length), end };
}

/** How far a text is from its code, and from the code on its other side. */
function distances(page: Page, site: Site, text: Span, side: Side): { own: number; rival: number } {
  const gap = site.runGaps[side];
  const [left, right] = [{ start: gap.start, end: text.start }, { start: text.end, end: gap.end }];
  const [near, far] = side === "after" ? [left, right] : [right, left];
  const rival = endsAtCode(site, gap, side) ? distanceOver(page, far) : Infinity;
  return { own: distanceOver(page, near), rival };
}

function endsAtCode({ bounds }: Site, gap: Span, side: Side): boolean {
  return side === "after" ? gap.end < bounds.end : gap.start > bounds.start;
}

/** The nearest copy of a code's own statement that no other code has a better claim to. */
export function findCopy(
  page: Page,
  site: Site,
  likeness: Likeness,
): GivenText & { isTied: boolean; slot?: string } | undefined {
  if (!site.learning) return undefined;
  const letters = likeness.letters(site.learning);
  let best: ReturnType<typeof findCopy>;
  // A line that ends in a colon points to what is below it.
  const pointsOn = /^[^\n]*: *\n/.test(page.folded.slice(site.end, site.end + 200));
  for (const side of ["after", "before"] as const) {
    const gap = site.runGaps[side];
    const isShared = gap.start !== site.gaps[side].start || site.isListed;
    const reach = isShared ? LONGEST_TEXT : REACH + (side === "before" ? 2 * letters.length : 0);
    for (const copy of copiesIn(page, letters, reachOf(gap, side, reach), site)) {
      const isAround = copy.start < site.start && copy.end > site.end;
      if (copy.end > gap.end && !isAround || isExtended(page, copy, gap)) continue;
      const { own, rival } = isAround ? { own: 0, rival: 0 } : distances(page, site, copy, side);
      if (
        own > rival && (!isShared || rival < DISTANCE.words) ||
        own >= (best?.distance ?? DISTANCE.record)
      ) {
        continue;
      }
      if (side === "before" && pointsOn && own >= DISTANCE.line) continue;
      best = { ...copy, side, kind: "copy", distance: own, isTied: own === rival && !isShared };
      if (own === DISTANCE.attached) return best;
    }
  }
  for (const partner of best ? [] : site.partners) {
    for (const copy of copiesIn(page, letters, reachOf(partner, "after", LONGEST_TEXT), site)) {
      if (isExtended(page, copy, partner)) continue;
      const { slot } = partner;
      return {
        ...copy,
        side: "after",
        kind: "copy",
        distance: DISTANCE.field,
        isTied: false,
        slot,
      };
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
  return openingVerb(opening) !== undefined || opening === "nao ";
}

/** Where a text stands from its code: the field's name, or else the marks between the two. */
export function slotOf(page: Page, code: Span, text: Span): string {
  const isAfter = text.start >= code.end;
  const [from, to] = isAfter ? [code.end, text.start] : [text.end, code.start];
  const before = page.folded.slice(Math.max(isAfter ? from : 0, text.start - 40), text.start);
  const field = /(\w+)["']? ?[:=][^a-z0-9]*$/.exec(before)?.[1];
  const marks = page.text.slice(from, to).replace(/, |[\p{L}\d .º]/gu, "").replace(/[–—]/g, "-");
  return `${isAfter} ${field ?? marks}`;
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
  const hasRival = stretch.end - stretch.start < length && endsAtCode(site, gap, side);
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
      own <= DISTANCE.item && openingVerb(page.folded.slice(start, end))
    );
}

/** The text that stands for a code's statement without being a copy of it. */
export function findOtherText(
  page: Page,
  site: Site,
  likeness: Likeness,
  habits: Habits,
): GivenText | undefined {
  const candidates = (["before", "after"] as const)
    .flatMap((side) => candidatesOn(side, page, site, habits))
    .sort((a, b) =>
      a.distance - b.distance || Number(b.side === habits.side()) - Number(a.side === habits.side())
    );
  const read = [...candidates, ...candidatesInCells(page, site, habits)]
    .flatMap((candidate) => judge(page, candidate, site, likeness) ?? []);
  // In one row, a statement counts for more than another cell that starts with a verb.
  const reach = Math.max(read[0]?.distance ?? 0, DISTANCE.words);
  return read.find(({ kind, distance }) => /own|other/.test(kind) && distance <= reach) ??
    read.find(({ kind }) => kind !== "doubt") ?? read[0];
}

function candidatesInCells(page: Page, site: Site, habits: Habits): Candidate[] {
  return site.partners.flatMap((partner) => {
    const passages = passagesIn(page, reachOf(partner, "after", LONGEST_TEXT));
    const isUsual = partner.standing !== "possible" && habits.isUsualSlot(partner.slot, 0);
    return passages.slice(0, MOST_TOPICS).map(({ start, end, label }, at): Candidate => {
      const role = roleOf(label);
      const own = role ? role === "statement" ? "declared" : "named" : partner.standing;
      const isAside = at > 0 && !role || own !== "declared" && endsSentence(page, site);
      const standing = isAside && own !== "named" ? "possible" : isUsual ? "declared" : own;
      return { start, end, side: "after", distance: DISTANCE.field, standing };
    });
  });
}

function candidatesOn(side: Side, page: Page, site: Site, habits: Habits): Candidate[] {
  const near = passagesOn(side, page, site);
  const wordsOf = ({ start, end }: Span): string => page.folded.slice(start, end);
  const sentences = near.filter((passage) =>
    wordCount(wordsOf(passage)) >= (openingVerb(wordsOf(passage)) ? 2 : 3)
  );
  const quotedIn = sentences.length > 0 ? habits.slotQuotedIn(site.learning) : undefined;
  return sentences.flatMap((passage, at): Candidate | [] => {
    const { start, end, own: distance, rival, label } = passage;
    if (distance === rival && side !== habits.side()) return [];
    const section = habits.sectionAt(start);
    const slot = (): string => slotOf(page, site, passage);
    const isField = startsField(page, site) && !(side === "after" && endsSentence(page, site));
    if (!site.isListed && isField && habits.isUsualSlot(slot(), section.start)) {
      return { start, end, side, distance, standing: "declared" };
    }
    const isLabelled = roleOf(label) === "statement";
    const between = near.slice(0, near.indexOf(passage));
    // A code that ends a sentence of its own does not tag the one above.
    if (side === "before" && between[0]?.own === DISTANCE.attached && isLabelled && at > 0) {
      return [];
    }
    const isUnderTopic = side === "after" && between.length > 0 && between.length <= MOST_TOPICS &&
      between.every((one) => isCodesTopic(wordsOf(one), one));
    if (distance >= DISTANCE.line && at > 0 && !isLabelled && !isUnderTopic) return [];
    const place = { side, distance, isNearest: between.length === 0, isUnderTopic };
    const one = placed(page, passage, place, site, habits);
    if (!one || one.standing === "named" || one.standing === "possible") return one ?? [];
    if (isBareDescription(label) && isOthersRecord(page, site, near)) {
      return { ...one, standing: "possible" };
    }
    // A plan that has quoted a skill goes on to say, in another layout, what it does with it.
    if (quotedIn === undefined || isLabelled) return one;
    if (section.role === "other") return { ...one, standing: "possible" };
    return quotedIn === slot() ? one : { ...one, standing: "likely" };
  });
}

/** A topic is on its code's line, or has a label. Alone on a line, it heads something else. */
function isCodesTopic(words: string, { label, own }: NearPassage): boolean {
  if (!isTopic(words)) return false;
  return label ? TOPIC_FIELD.test(label) : own < DISTANCE.line && !roleOf(words);
}

/** Whether a code only tags a record, which is a question's or has a title of its own. */
function isOthersRecord(page: Page, site: Site, near: readonly Passage[]): boolean {
  const line = lineBefore(page, site);
  return /^\W*(?:questao|exercicio|atividade)/.test(line) ||
    /(?:bncc|habilidades?|skill|tags)\W*$/.test(line) &&
      [...passagesOn("before", page, site), ...near].some(({ label }) => OTHERS_FIELD.test(label));
}

interface Placement {
  side: Side;
  distance: number;
  /** No other passage stands between it and the code. */
  isNearest: boolean;
  /** Only the code's topics do. */
  isUnderTopic: boolean;
}

function placed(
  page: Page,
  passage: Passage,
  place: Placement,
  site: Site,
  habits: Habits,
): Candidate | undefined {
  const { text, folded } = page;
  const { side, distance } = place;
  const section = habits.sectionAt(passage.start);
  const as = (standing: Standing, start = passage.start): Candidate => (
    { start, end: passage.end, side, distance, standing }
  );
  const isAttached = distance === DISTANCE.attached;
  const name = passage.label;
  const role = roleOf(name);
  const isShared = site.isListed || site.isStacked && !isAttached && !passage.label;
  // A record with a code of its own, which the BNCC's only tags, has its own text.
  const isTag = /^\W*bncc\W*$/.test(lineBefore(page, site)) &&
    OWN_CODE.test(textBefore(folded, site.start, REACH));
  if (role === "statement") return as(isShared ? "possible" : isTag ? "doubtful" : "declared");
  if (role) return as("named");
  if (isShared) return as("possible");
  if (name) {
    // A label that is none of a plan's usual ones may be the skill's topic.
    const mayBeTopic = isAttached && side === "after" && startsLine(page, site);
    return as(mayBeTopic && section.role !== "other" ? "likely" : "possible");
  }
  if (isApart(page, passage, place, site)) return as("possible");

  if (isAttached && side === "after" && !name && /^\p{Ll}/u.test(text[passage.start]!)) {
    // The code is a word of a sentence, which may well speak of the skill in the skill's words.
    const isSetOff = /[:("“–—…-]|\.{3}/.test(passage.opening) ||
      startsLine(page, site) && openingVerb(folded.slice(passage.start, passage.end));
    const isReason = isRefusing(lastSentence(textBefore(folded, site.start, REACH / 4)));
    if (!isSetOff || isReason) return as("named");
  }
  if (isAttached && side === "before") {
    if (!/[(\[–—:.-]\s*$/.test(text.slice(site.start - 3, site.start))) return undefined;
    const quotation = CLOSING_QUOTATION.exec(folded.slice(passage.start, passage.end));
    if (quotation && section.role !== "other") {
      return as("given", passage.start + quotation.index + 1);
    }
  }
  // Under "Objetivos", a text followed by a code is as a rule the lesson's own objective.
  const isLessons = (section.role === "other" || section.role === "day") &&
      (side === "before" || distance >= DISTANCE.line || !startsLine(page, site) ||
        passage.followsTopic || TASKS_HEADING.test(section.name)) ||
    section.role === "objective" && side === "before";
  const isUsual = habits.hasCopySince(section.start, side);
  if (isLessons && !isUsual) return as("possible");
  if (!isUsual && (section.role === "other" || side === "before" && section.role !== "statement")) {
    return as("doubtful");
  }

  const isAmongSkills = section.role === "statement";
  const isLoose = distance >= DISTANCE.line && place.isUnderTopic ||
    distance > DISTANCE.line && !lineBefore(page, passage).includes(">") &&
      /:/.test(lineBefore(page, site));
  if (isLoose) return as(isAmongSkills || /["“]/.test(passage.opening) ? "given" : "likely");
  const isEntry = isAttached && side === "after" && startsLine(page, site);
  return as(isEntry && isAmongSkills ? "declared" : "given");
}

/** Whether the layout shows that a text with no name is not a code's own, though it is near. */
function isApart(page: Page, passage: Passage, place: Placement, site: Site): boolean {
  const { side, distance, isNearest, isUnderTopic } = place;
  const line = lineBefore(page, site);
  if (side === "after" && endsSentence(page, site)) return true;
  if (distance === DISTANCE.attached) {
    // "Atividade 2 (EF05MA01): …" tags a name, while "Aula 2: (EF05MA01) …" opens an entry.
    const role = /^\W*aula\b.*[:-] \(?$|:.*[a-z]/.test(line) ? undefined : roleOf(line);
    return side === "after" &&
      (role === "other" || role === "objective" && / da aula \($/.test(line));
  }
  if (distance < DISTANCE.line) return false;
  if (distance === DISTANCE.item && isSibling(line, lineBefore(page, passage))) return true;
  if (side === "before" && /[a-z].*:/.test(line)) return true;
  return isUnderTopic ? !LINE_OPENING.test(line) : !(isNearest && standsAlone(page, site));
}

/** Whether an item is the next of a code's own list, or an exercise, and not an item under it. */
function isSibling(codeLine: string, itemLine: string): boolean {
  const [ours, theirs] = [codeLine, itemLine].map((line) => /^\s*(?=- )/.exec(line)?.[0].length);
  return /^\s*\w{1,2}[.)] /.test(itemLine) ||
    ours !== undefined && theirs !== undefined && theirs <= ours;
}

/** Whether a code is the last word of a sentence, as in "Tem relação com (EF05MA01)." */
function endsSentence(page: Page, site: Span): boolean {
  return /^\)?\./.test(page.text.slice(site.end, site.end + 2)) && !startsLine(page, site);
}

/** Whether a code is more than a word of a sentence. */
function startsField({ text }: Page, { start }: Span): boolean {
  return !/\p{Ll} $/u.test(text.slice(Math.max(0, start - 2), start));
}

/** What comes before a code on its line, or the end of that. */
function lineBefore({ folded, grid }: Page, { start }: Span): string {
  const from = Math.max(grid.cellAt(start)?.start ?? 0, start - 60);
  return folded.slice(from, start).split("\n").at(-1)!;
}

const LINE_OPENING = new RegExp(
  `^[^a-z]*(?:(?:(?:habilidade|codigo|bncc|objetivo)[a-z ]{0,40}|${SUBJECT_NAME}|${DAY})[^a-z]*){0,2}$`,
);

/** Whether only a label or a subject's name comes before a code on its line, or in its cell. */
function startsLine(page: Page, site: Span): boolean {
  const line = lineBefore(page, site);
  const cell = page.text.slice(site.start - line.length, site.start).split(/[\t\v|]/).at(-1)!;
  return LINE_OPENING.test(line.slice(line.length - cell.length));
}

/** Whether a code has its line to itself, but for a label. */
function standsAlone(page: Page, site: Span): boolean {
  return LINE_OPENING.test(lineBefore(page, site)) &&
    /^[^a-z0-9\n|]*(?:\n|$)/.test(page.folded.slice(site.end, site.end + 20));
}
