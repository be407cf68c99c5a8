import type { AnswerKey } from "../../curriculum/answer_key.ts";
import { similarityOf } from "./alignment.ts";
import { fold } from "./fold.ts";
import { type Word, type Wording, wordingOf } from "./words.ts";

/** Another code's statement, and how alike the content words are. */
export interface Neighbour {
  code: string;
  similarity: number;
}

/** The key's statements as words, searchable by what they say. */
export interface StatementIndex {
  lookUp(statement: string): Wording;
  /** The statement most like these stems, if any reaches `floor`. The first code wins a tie. */
  nearest(stems: readonly Word[], floor: number): Neighbour | undefined;
}

/** A stem is common when more statements than this hold it. */
const COMMON = 80;
/** How many of the stems that a candidate needs are always looked up. */
const MIN_LOOKED_UP = 4;

/** Indexes a key by the stems of its statements. */
export function indexStatements(key: AnswerKey): StatementIndex {
  const wordings = new Map<string, Wording>();
  const lookUp = (statement: string): Wording => {
    let found = wordings.get(statement);
    if (!found) wordings.set(statement, found = wordingOf(fold(statement)));
    return found;
  };
  const stemsAt = key.learnings.map(({ statement }) => lookUp(statement).stems);
  const longest = stemsAt.reduce((most, stems) => Math.max(most, stems.length), 0);
  const holders = new Map<Word, number[]>();
  stemsAt.forEach((stems, position) => {
    for (const stem of stems) {
      const positions = holders.get(stem);
      if (!positions) holders.set(stem, [position]);
      else if (positions.at(-1) !== position) positions.push(position);
    }
  });
  const hits = new Int32Array(stemsAt.length);

  function nearest(stems: readonly Word[], floor: number): Neighbour | undefined {
    // To reach the floor, a statement must share at least this many stems.
    const needed = Math.max(1, Math.floor(stems.length * floor / (2 - floor)));
    if (needed > longest) return undefined;
    // The commonest stems are the dearest to look up, so a few are just assumed to be shared.
    const lists: (readonly number[])[] = [];
    let assumed = 0;
    for (const stem of stems) {
      const positions = holders.get(stem) ?? NOBODY;
      if (positions.length > COMMON && assumed < needed - MIN_LOOKED_UP) assumed++;
      else lists.push(positions);
    }
    const candidates = holdersOfMany(lists, needed - assumed, hits);
    let best: Neighbour | undefined;
    for (const position of candidates) {
      const theirs = stemsAt[position] ?? NOBODY;
      const most = Math.min(theirs.length, assumed + (hits[position] ?? 0));
      if (2 * most / (stems.length + theirs.length) < floor) continue;
      const similarity = similarityOf(stems, theirs);
      if (best ? similarity > best.similarity : similarity >= floor) {
        best = { code: key.learnings[position]?.code ?? "", similarity };
      }
    }
    return best;
  }
  return { lookUp, nearest };
}

const NOBODY: readonly number[] = [];

/** The positions that occur in at least `count` lists, in order. Leaves every tally in `hits`. */
function holdersOfMany(lists: (readonly number[])[], count: number, hits: Int32Array): number[] {
  const found: number[] = [];
  hits.fill(0);
  for (const positions of lists) {
    for (let index = 0; index < positions.length; index++) {
      const position = positions[index] ?? 0;
      if ((hits[position] = (hits[position] ?? 0) + 1) === count) found.push(position);
    }
  }
  return found.sort((a, b) => a - b);
}
