// The passages that may be a code's statement, and how much their place says that they are. A
// lesson's own objective or question near a code is not one.
import type { Page } from "../text/page.ts";
import { lastSentence, textBefore } from "../text/patterns.ts";
import { isRefusing } from "../text/read/offers.ts";
import type { Span } from "../text/traced.ts";
import type { Candidate } from "./judge.ts";
import {
  endsAtCode,
  LONGEST_TEXT,
  REACH,
  reachOf,
  type Side,
  type Site,
  slotOf,
  type Standing,
} from "./sites.ts";
import { DISTANCE, type Passage, passagesIn } from "./passages.ts";
import { isBareDescription, roleOf, type Section } from "./sections.ts";
import { DAY, isTopic, openingVerb, SUBJECT_NAME, wordCount } from "./wording.ts";

/** What the rest of a document shows of where a code's statement would be. */
export interface Precedents {
  sectionAt(at: number): Section;
  /** The side on which its statements stand most often. */
  usualSide(): Side;
  /** Where the last statement that was copied on each side of a code starts; or -1. */
  lastCopyStart: Readonly<Record<Side, number>>;
  /** The slots in which this code's neighbours have their statements, from an offset on. */
  slotsSince(start: number): string[];
  /** The slot in which this code's statement was quoted earlier, if it was. */
  quotedIn: string | undefined;
}

const MOST_PASSAGES = 16;
const MOST_TOPICS = 3;

/** Those beside a code, the nearest first, and then those in other cells of its table. */
export function candidatesFor(site: Site, precedents: Precedents): Candidate[] {
  const isOnUsualSide = ({ side }: Candidate): number => Number(side === precedents.usualSide());
  return [
    ...candidatesOn("before", site, precedents),
    ...candidatesOn("after", site, precedents),
  ]
    .sort((a, b) => a.distance - b.distance || isOnUsualSide(b) - isOnUsualSide(a))
    .concat(candidatesInCells(site, precedents));
}

/** Whether a text close to a code reads as a statement. */
export function hasStatementOn(side: Side, site: Site): boolean {
  return passagesOn(side, site).slice(0, 4)
    .some(({ words, distance }) => distance <= DISTANCE.item && openingVerb(words));
}

/** A passage, as it stands to one code. */
interface Near extends Passage {
  side: Side;
  distance: number;
  /** It is as near to the code on its other side. */
  isTied: boolean;
  /** No other passage stands between it and the code. */
  isNearest: boolean;
  /** Only the code's topics do. */
  isUnderTopic: boolean;
}

/** The passages on one side of a code that are no nearer to another code, the nearest first. */
function passagesOn(side: Side, site: Site): Near[] {
  const gap = site.gaps[side];
  // A code in the middle of a sentence has no text beyond its own words.
  const isInSentence = /^,? \p{Ll}/u.test(site.page.text.slice(site.end, site.end + 3)) &&
    !startsLine(site);
  if (isInSentence && side === "before") return [];
  const length = isInSentence ? REACH / 2 : REACH + (site.learning?.statement.length ?? REACH);
  const stretch = reachOf(gap, side, length);
  const hasRival = stretch.end - stretch.start < length && endsAtCode(site, gap, side);
  const passages = passagesIn(site.page, stretch);
  if (side === "before") passages.reverse();

  const near: Near[] = [];
  for (const passage of passages.slice(0, MOST_PASSAGES)) {
    const { fromStart, fromEnd } = passage;
    const [distance, rival] = side === "after" ? [fromStart, fromEnd] : [fromEnd, fromStart];
    if (hasRival && distance > rival || distance >= DISTANCE.record) continue;
    const isNearest = near.length === 0;
    const isUnderTopic = side === "after" && !isNearest && near.length <= MOST_TOPICS &&
      near.every(isCodesTopic);
    const isTied = hasRival && distance === rival;
    near.push(Object.assign(passage, { side, distance, isTied, isNearest, isUnderTopic }));
  }
  return near;
}

const TOPIC_FIELD = /^(?:unidade|eixo|tema|objetos?|conteudo|campo|pratica|componente|area|ano)/;

/** A topic is on its code's line, or has a label. Alone on a line, it heads something else. */
function isCodesTopic({ words, label, distance }: Near): boolean {
  if (!isTopic(words)) return false;
  return label ? TOPIC_FIELD.test(label) : distance < DISTANCE.line && !roleOf(words);
}

function candidatesInCells(site: Site, precedents: Precedents): Candidate[] {
  return site.partners.flatMap((partner) => {
    const passages = passagesIn(site.page, reachOf(partner, "after", LONGEST_TEXT));
    const isUsual = partner.standing !== "possible" &&
      precedents.slotsSince(0).includes(partner.slot);
    return passages.slice(0, MOST_TOPICS).map(({ start, end, label }, at): Candidate => {
      const role = roleOf(label);
      const own = role ? role === "statement" ? "declared" : "named" : partner.standing;
      const isAside = at > 0 && !role || own !== "declared" && endsSentence(site);
      const standing = isAside && own !== "named" ? "possible" : isUsual ? "declared" : own;
      return { start, end, side: "after", distance: DISTANCE.field, standing };
    });
  });
}

function candidatesOn(side: Side, site: Site, precedents: Precedents): Candidate[] {
  const near = passagesOn(side, site);
  const sentences = near.filter(({ words }) => wordCount(words) >= (openingVerb(words) ? 2 : 3));
  // Only a code that is a field of its own, and no word of a sentence, has a slot as others do.
  const isField = !site.isListed && startsField(site) &&
    !(side === "after" && endsSentence(site));

  function read(passage: Near, isFirst: boolean): Placed | undefined {
    const { start, distance, label, isUnderTopic } = passage;
    if (passage.isTied && side !== precedents.usualSide()) return undefined;
    const usual = isField ? precedents.slotsSince(precedents.sectionAt(start).start) : [];
    if (usual.length > 0 && usual.includes(slotOf(site, passage))) {
      return { standing: "declared" };
    }
    const isLabelled = roleOf(label) === "statement";
    if (!isFirst) {
      // A code that ends a sentence of its own does not tag the one above.
      if (isLabelled && side === "before" && near[0]!.distance === DISTANCE.attached) {
        return undefined;
      }
      if (!isLabelled && distance >= DISTANCE.line && !isUnderTopic) return undefined;
    }
    const placed = placing(site, passage, precedents);
    if (!placed || placed.standing === "named" || placed.standing === "possible") return placed;
    if (isBareDescription(label) && isOthersRecord(site, near)) {
      return { ...placed, standing: "possible" };
    }
    // A plan that has quoted a skill goes on to say, in another layout, what it does with it.
    if (precedents.quotedIn === undefined || isLabelled) return placed;
    if (precedents.sectionAt(start).role === "other") return { ...placed, standing: "possible" };
    return precedents.quotedIn === slotOf(site, passage)
      ? placed
      : { ...placed, standing: "likely" };
  }

  return sentences.flatMap((passage, at) => {
    const { start, end, distance } = passage;
    const placed = read(passage, at === 0);
    return placed ? { start, end, side, distance, ...placed } : [];
  });
}

/** A field of a lesson's or a question's record, which a skill's has not. */
const OTHERS_FIELD =
  /^(?:titulo|title|name|alternativ|opcoes|options|resposta|answer|gabarito|corre[tc])/;

/** Whether a code only tags a record, which is a question's or has a title of its own. */
function isOthersRecord(site: Site, near: readonly Passage[]): boolean {
  const line = lineBefore(site.page, site);
  return /^\W*(?:questao|exercicio|atividade)/.test(line) ||
    /(?:bncc|habilidades?|skill|tags)\W*$/.test(line) &&
      [...passagesOn("before", site), ...near].some(({ label }) => OTHERS_FIELD.test(label));
}

/** A passage's standing, and its start if only a quotation at its end is meant. */
interface Placed {
  standing: Standing;
  start?: number;
}

/** A quotation of some length that ends a passage. */
const CLOSING_QUOTATION = /"[a-z][^"]{40,}"\W*$/;

function placing(
  site: Site,
  passage: Near,
  precedents: Precedents,
): Placed | undefined {
  const { side, distance, label, words } = passage;
  const isAttached = distance === DISTANCE.attached;
  const isShared = site.isListed || site.isStacked && !isAttached && !label;
  const isInLesson = (): boolean => precedents.sectionAt(passage.start).role === "other";
  const role = roleOf(label);
  if (role && role !== "statement") return { standing: "named" };
  if (isShared) return { standing: "possible" };
  if (role) return { standing: tagsRecordWithCode(site) ? "doubtful" : "declared" };
  if (label) {
    // A label that is none of a plan's usual ones may be the skill's topic.
    const mayBeTopic = isEntry(site, passage) && !isInLesson();
    return { standing: mayBeTopic ? "likely" : "possible" };
  }
  if (isApart(site, passage)) return { standing: "possible" };
  if (isAttached && side === "after" && goesOnWithSentence(site, passage)) {
    return { standing: "named" };
  }
  if (isAttached && side === "before") {
    if (!/[(\[–—:.-]\s*$/.test(site.page.text.slice(site.start - 3, site.start))) return undefined;
    const quotation = !isInLesson() && CLOSING_QUOTATION.exec(words);
    if (quotation) return { standing: "given", start: passage.start + quotation.index + 1 };
  }
  return { standing: standingInSection(site, passage, precedents) };
}

/** Under these, what follows a code is an exercise or a criterion. */
const TASKS_HEADING = /avaliac|criterio|rubrica|como |exercicio|questoes/;

/** For a text with no label, which only the heading above can tell from the lesson's own. */
function standingInSection(
  site: Site,
  passage: Near,
  precedents: Precedents,
): Standing {
  const { side, distance } = passage;
  const { role, name, start } = precedents.sectionAt(passage.start);
  // A statement copied in this section, and on this side, outweighs the heading.
  if (precedents.lastCopyStart[side] < start) {
    // Under "Objetivos", a text followed by a code is as a rule the lesson's own objective.
    if (role === "objective" && side === "before") return "possible";
    const isLessons = (role === "other" || role === "day") &&
      (side === "before" || distance >= DISTANCE.line || !startsLine(site) ||
        passage.followsTopic || TASKS_HEADING.test(name));
    if (isLessons) return "possible";
    if (role === "other" || side === "before" && role !== "statement") return "doubtful";
  }
  const isLoose = distance >= DISTANCE.line && passage.isUnderTopic ||
    distance > DISTANCE.line && !lineBefore(site.page, passage).includes(">") &&
      lineBefore(site.page, site).includes(":");
  if (isLoose) return role === "statement" || /["“]/.test(passage.opening) ? "given" : "likely";
  return role === "statement" && isEntry(site, passage) ? "declared" : "given";
}

/** Whether a line is a code and then this passage. */
function isEntry(site: Site, { side, distance }: Near): boolean {
  return distance === DISTANCE.attached && side === "after" && startsLine(site);
}

const OWN_CODE = /\b(?:codigo|descritor)\W*: *(?!e[fim]\d\d)[a-z.-]{0,6}\d/;

/** A record with a code of its own, which the BNCC's only tags, has its own text. */
function tagsRecordWithCode(site: Site): boolean {
  return /^\W*bncc\W*$/.test(lineBefore(site.page, site)) &&
    OWN_CODE.test(textBefore(site.page.folded, site.start, REACH));
}

/** A sentence of which the code is a word may well speak of the skill in the skill's words. */
function goesOnWithSentence(site: Site, { start, opening, words }: Near): boolean {
  if (!/^\p{Ll}/u.test(site.page.text[start]!)) return false;
  const isSetOff = /[:("“–—…-]|\.{3}/.test(opening) || startsLine(site) && openingVerb(words);
  // After a refusal, what is set off is the reason for it.
  return !isSetOff || isRefusing(lastSentence(textBefore(site.page.folded, site.start, REACH / 4)));
}

/** Whether the layout shows that a text with no name is not a code's own, though it is near. */
function isApart(site: Site, passage: Near): boolean {
  const { side, distance, isNearest, isUnderTopic } = passage;
  const line = lineBefore(site.page, site);
  if (side === "after" && endsSentence(site)) return true;
  if (distance === DISTANCE.attached) {
    // "Atividade 2 (EF05MA01): …" tags a name, while "Aula 2: (EF05MA01) …" opens an entry.
    const role = /^\W*aula\b.*[:-] \(?$|:.*[a-z]/.test(line) ? undefined : roleOf(line);
    return side === "after" &&
      (role === "other" || role === "objective" && / da aula \($/.test(line));
  }
  if (distance < DISTANCE.line) return false;
  if (distance === DISTANCE.item && isSibling(line, lineBefore(site.page, passage))) return true;
  if (side === "before" && /[a-z].*:/.test(line)) return true;
  return isUnderTopic ? !LINE_OPENING.test(line) : !(isNearest && standsAlone(site));
}

/** Whether an item is the next of a code's own list, or an exercise, and not an item under it. */
function isSibling(codeLine: string, itemLine: string): boolean {
  const [ours, theirs] = [codeLine, itemLine].map((line) => /^\s*(?=- )/.exec(line)?.[0].length);
  return /^\s*\w{1,2}[.)] /.test(itemLine) ||
    ours !== undefined && theirs !== undefined && theirs <= ours;
}

/** Whether a code is the last word of a sentence, as in "Tem relação com (EF05MA01)." */
function endsSentence(site: Site): boolean {
  return /^\)?\./.test(site.page.text.slice(site.end, site.end + 2)) && !startsLine(site);
}

/** Whether a code is more than a word of a sentence. */
function startsField({ page: { text }, start }: Site): boolean {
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
function startsLine(site: Site): boolean {
  const line = lineBefore(site.page, site);
  const cell = site.page.text.slice(site.start - line.length, site.start).split(/[\t\v|]/).at(-1)!;
  return LINE_OPENING.test(line.slice(line.length - cell.length));
}

/** Whether a code has its line to itself, but for a label. */
function standsAlone(site: Site): boolean {
  return LINE_OPENING.test(lineBefore(site.page, site)) &&
    /^[^a-z0-9\n|]*(?:\n|$)/.test(site.page.folded.slice(site.end, site.end + 20));
}
