// What a text near a code is: its own statement, another's, an invention, or none of these.
import type { Learning } from "../curriculum/answer_key.ts";
import { SHOP_TALK } from "../text/outline.ts";
import type { Page } from "../text/page.ts";
import type { Span } from "../text/traced.ts";
import { lettersOf, type Likeness } from "./likeness.ts";
import { SIMILARITY } from "../text/statements.ts";
import type { Side, Site, Standing } from "./sites.ts";
import { DISTANCE } from "./passages.ts";
import {
  isPlacing,
  isQuestion,
  isTeachersNote,
  openingVerb,
  opensWithAction,
  speaksOfClassroom,
  wordCount,
} from "./wording.ts";

interface Near extends Span {
  side: Side;
  distance: number;
}

/** A passage near a code. */
export interface Candidate extends Near {
  standing: Standing;
}

export interface GivenText extends Near {
  kind: "copy" | "own" | "other" | "unlike" | "doubt";
  other?: Learning;
}

/** How like its own statement, and like another, a text must be where nothing gives it as one. */
const HIGHER_FLOORS: Partial<Record<Standing, { own: number; other: number }>> = {
  possible: { own: 0.6, other: SIMILARITY.sibling },
  named: { own: 0.85, other: 0.95 },
};

/** From here a rewording is its own statement, if it is more like that one than like any other. */
const REWORDED = 0.4;

export function judge(candidate: Candidate, site: Site, likeness: Likeness): GivenText | undefined {
  const { side, distance } = candidate;
  const { page, learning } = site;
  const readings = readingsOf(page, candidate).map(({ start, end }) => {
    const folded = page.folded.slice(start, end);
    return { start, end, folded, own: learning ? likeness.toOwn(folded, learning) : 0 };
  });
  const as = (kind: GivenText["kind"], { start, end }: Span, other?: Learning): GivenText => (
    { start, end, side, distance, kind, other }
  );
  const first = readings[0]!;
  const best = readings.reduce((one, next) => next.own > one.own ? next : one);
  const verb = openingVerb(first.folded);
  // A question shares words with the skill that it tests.
  const isAsking = !verb && isQuestion(page.folded.slice(candidate.start, candidate.end));
  const higher = HIGHER_FLOORS[isAsking ? "named" : candidate.standing];
  const [isGiven, floors] = [!higher, higher ?? SIMILARITY];
  const isOwn = best.own >= floors.own;

  const mayBeAnothers = isGiven || !site.isListed && (isOwn || verb);
  for (const reading of mayBeAnothers ? readings.toReversed() : []) {
    const { learning: other, similarity = 0 } = likeness.nearest(reading.folded, floors.other) ??
      {};
    if (!other || other.statement === learning?.statement) continue;
    // Siblings may differ in one word, so a whole copy of one needs no margin.
    const isCopy = lettersOf(reading.folded) === likeness.letters(other);
    const isCloser = similarity >= Math.max(SIMILARITY.sibling, best.own + SIMILARITY.margin);
    if (!isOwn || isCopy || isCloser) return as("other", reading, other);
  }
  if (isOwn) {
    // Cut from a sibling, a text has words that tell the two apart.
    const isForeign = isGiven && likeness.overlap(best.folded, learning!).lacks >= 2;
    const other = isForeign && likeness.holding(best.folded);
    return other ? as("other", best, other) : as("own", best);
  }
  if (!isGiven) return undefined;
  const isReworded = best.own >= REWORDED &&
    likeness.nearest(best.folded, REWORDED)?.learning.statement === learning?.statement;
  if (isReworded) return as("own", best);

  const kind = kindOfUnlike(page, { ...candidate, start: first.start, end: first.end }, likeness);
  const { has = 0, lacks = 0 } = learning ? likeness.overlap(first.folded, learning) : {};
  // A summary in the statement's own words, but for one or two, is no invention.
  if (kind === "unlike" && has >= 3 && has >= 3 * lacks) return as("own", first);
  // A few words that the statement has too are its topic.
  const isItsTopic = kind === "doubt" && !verb && has >= lacks;
  return kind && !isItsTopic ? as(kind, first) : undefined;
}

/**
 * Statements open with a verb in the infinitive. Topics, notes and questions do not. Where the
 * layout declares a statement, a whole sentence may also open as "Análise…" or "Analisa…" does,
 * and a quotation as it likes.
 */
function kindOfUnlike(
  { text, folded }: Page,
  { start, end, standing, distance }: Candidate,
  likeness: Likeness,
): "unlike" | "doubt" | undefined {
  const said = folded.slice(start, end);
  const [words, verb] = [wordCount(said), openingVerb(said)];
  const isQuoted = /(?:“|\n> |(?<!["']): "|\n")$/.test(text.slice(Math.max(0, start - 4), start));
  if (isTeachersNote(said) && !isQuoted) return standing === "declared" ? "doubt" : undefined;
  const isSentence = /\p{Lu}/u.test(text[start]!) && said.endsWith(".");
  const isLessons = speaksOfClassroom(said) && !isQuoted;
  if (standing === "doubtful" || standing === "likely") {
    const isWorded = words >= 8 && likeness.isCurriculumVerb(verb ?? "") && !isLessons;
    return standing === "likely" && isWorded ? "unlike" : verb && words >= 4 ? "doubt" : undefined;
  }
  const isStatement = verb
    ? words >= (isSentence ? 3 : 4) && (standing === "declared" || !isLessons)
    : isQuoted && words >= 6 || standing === "declared" && isSentence && words >= 8 && !isLessons &&
        (opensWithAction(said) || likeness.isCurriculumVerb(`${said.split(/\W/, 1)}r`));
  if (isStatement) return "unlike";
  // A sentence of another kind, further off, is the document going on.
  const isBeside = verb || distance < DISTANCE.line || standing === "declared";
  return isBeside && /[a-z]{4}/.test(said) && (verb || !isPlacing(said)) ? "doubt" : undefined;
}

const SENTENCE_END = /(?<=[.!?…])\s+(?=[\p{Lu}(\[])|\s[–—-]\s(?=\p{Lu}|\d)|\s[•✔✓▪●➢]\s/gu;
const MOST_SENTENCES = 4;

/** A passage's sentence next to the code, then with each further one, since notes may follow. */
function readingsOf({ text, folded }: Page, candidate: Candidate): Span[] {
  const { start, side, distance } = candidate;
  // A closing remark to the reader, in brackets, is no part of the text.
  const remark = / \([^()]{1,200}\)\W{0,3}$/.exec(folded.slice(start, candidate.end));
  const end = remark && SHOP_TALK.test(remark[0]) ? start + remark.index : candidate.end;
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
