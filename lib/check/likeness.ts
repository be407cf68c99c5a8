// Whether a text that is no copy is still a learning's statement, or is another's.
import { remembering } from "../base/text.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { sharedInOrder, wordingOf } from "../text/alignment.ts";
import { fold } from "../text/fold.ts";
import { SIMILARITY, statementsOf } from "../text/statements.ts";
import { openingVerb } from "./wording.ts";

/** A piece of a statement counts as that statement from this many content words. */
const FEWEST_IN_PIECE = { own: 3, other: 5 };
/** A statement's first words count as it from this many letters. */
const SHORTEST_OPENING = 16;

export function lettersOf(folded: string): string {
  return folded.replace(/[^a-z0-9]+/g, "");
}

export interface Likeness {
  /** The letters of a statement, by which a copy of it is known. */
  letters(learning: Learning): string;
  /** How like a learning's statement a folded text is. A piece of it is at least `SIMILARITY.own`. */
  toOwn(folded: string, learning: Learning): number;
  /** The learning whose statement a folded text is most like, if any reaches `floor`. */
  nearest(folded: string, floor: number): { learning: Learning; similarity: number } | undefined;
  /** How many of a folded text's content words a learning's statement lacks, and has. */
  overlap(folded: string, learning: Learning): { lacks: number; has: number };
  /** A learning whose statement has all the content words of a folded text, in their order. */
  holding(folded: string): Learning | undefined;
  /** Whether some statement opens with this folded infinitive. */
  isCurriculumVerb(verb: string): boolean;
}

export function createLikeness(key: AnswerKey): Likeness {
  const statements = statementsOf(key);
  const stemsOf = (folded: string): number[] =>
    wordingOf(folded.replace(/(?<=[a-z])- *\n\s*/g, "")).stems;
  const official = (statement: string): number[] => statements.official(statement).stems;
  const letters = remembering((statement) => lettersOf(statements.official(statement).folded));
  let verbs: Set<string | undefined> | undefined;

  return {
    isCurriculumVerb(verb) {
      verbs ??= new Set(
        key.learnings.map(({ statement }) => openingVerb(fold(statement.slice(0, 30)))),
      );
      return verbs.has(verb);
    },
    letters: ({ statement }) => letters(statement),
    holding(folded) {
      const ours = stemsOf(folded);
      if (ours.length < FEWEST_IN_PIECE.other) return undefined;
      return key.learnings.find(({ statement }) => {
        let at = 0;
        return ours.every((stem) => at = official(statement).indexOf(stem, at) + 1);
      });
    },
    overlap(folded, { statement }) {
      const ours = stemsOf(folded);
      const has = ours.filter((stem) => official(statement).includes(stem)).length;
      return { has, lacks: ours.length - has };
    },
    toOwn(folded, { statement }) {
      const [ours, theirs] = [stemsOf(folded), official(statement)];
      const inOrder = sharedInOrder(ours, theirs);
      const opening = lettersOf(folded);
      const isOpening = opening.length >= SHORTEST_OPENING &&
        letters(statement).startsWith(opening);
      // One word in common says nothing, however short the statement is.
      if (inOrder < 2 && !isOpening) return 0;
      const similarity = 2 * inOrder / (ours.length + theirs.length || 1);
      const distinct = new Set(ours);
      const inAnyOrder = [...distinct].filter((stem) => theirs.includes(stem)).length;
      const isPiece = isOpening || inOrder >= FEWEST_IN_PIECE.own && inOrder >= 0.8 * ours.length ||
        inAnyOrder > FEWEST_IN_PIECE.own && inAnyOrder >= 0.55 * distinct.size;
      return isPiece ? Math.max(similarity, SIMILARITY.own) : similarity;
    },
    nearest(folded, floor) {
      const ours = stemsOf(folded);
      if (ours.length === 0) return undefined;
      const mayBePiece = ours.length >= FEWEST_IN_PIECE.other && floor <= SIMILARITY.other;
      const learning = statements.nearest(
        ours,
        mayBePiece ? Math.min(floor, SIMILARITY.own) : floor,
      );
      if (!learning) return undefined;
      const theirs = official(learning.statement);
      const shared = sharedInOrder(ours, theirs);
      const similarity = 2 * shared / (ours.length + theirs.length);
      const isPiece = mayBePiece && shared >= 0.9 * ours.length;
      return similarity >= floor || isPiece ? { learning, similarity } : undefined;
    },
  };
}
