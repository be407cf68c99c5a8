// A key's statements as words, and the one that a text is most like.
import { remembering } from "../base/text.ts";
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { similarityOf, type Wording, wordingOf } from "./alignment.ts";
import { fold } from "./fold.ts";

/** Over content words, from 0 to 1. */
export const SIMILARITY = {
  /** Recognisably this learning. */
  own: 0.45,
  /** Another's statement. */
  other: 0.75,
  /** The same, for a text that is recognisably this learning too. */
  sibling: 0.9,
  /** How much closer to that sibling than to its own statement it must then be. */
  margin: 0.05,
} as const;

export interface Statements {
  official(statement: string): Wording & { folded: string };
  /** The learning most like these stems, if any reaches `floor`. The first wins a tie. */
  nearest(stems: readonly number[], floor: number): Learning | undefined;
}

export function statementsOf({ learnings }: AnswerKey): Statements {
  const official = remembering((statement) => {
    const folded = fold(statement);
    return { folded, ...wordingOf(folded) };
  });
  // Most documents have no wrong text, and never pay for the index.
  let index: ReturnType<typeof indexStems> | undefined;
  return {
    official,
    nearest(stems, floor) {
      index ??= indexStems(learnings.map(({ statement }) => official(statement).stems));
      const position = index(stems, floor);
      return position === undefined ? undefined : learnings[position];
    },
  };
}

function indexStems(
  all: number[][],
): (stems: readonly number[], floor: number) => number | undefined {
  const holders = new Map<number, number[]>();
  all.forEach((stems, position) => {
    for (const stem of stems) {
      const positions = holders.get(stem);
      if (!positions) holders.set(stem, [position]);
      else if (positions.at(-1) !== position) positions.push(position);
    }
  });
  const shared = new Int32Array(all.length);

  return (stems, floor) => {
    // The stems shared in any order bound the similarity, so few statements need aligning.
    const needed = Math.max(1, Math.floor(stems.length * floor / (2 - floor)));
    // The commonest stems cost most to count and tell least, so they are taken to be shared.
    const assumed = Math.floor(needed / 2);
    const rarestFirst = stems.map((stem) => holders.get(stem) ?? [])
      .sort((a, b) => a.length - b.length);
    const candidates: number[] = [];
    shared.fill(assumed);
    for (const positions of rarestFirst.slice(0, stems.length - assumed)) {
      for (let at = 0; at < positions.length; at++) {
        if (++shared[positions[at]!]! === needed) candidates.push(positions[at]!);
      }
    }
    const mayReachFloor = (position: number): boolean => {
      const { length } = all[position]!;
      return 2 * Math.min(length, shared[position]!) / (stems.length + length) >= floor;
    };
    let best: { position: number; similarity: number } | undefined;
    for (const position of candidates.filter(mayReachFloor).sort((a, b) => a - b)) {
      const similarity = similarityOf(stems, all[position]!);
      if (best ? similarity > best.similarity : similarity >= floor) {
        best = { position, similarity };
      }
    }
    return best?.position;
  };
}
