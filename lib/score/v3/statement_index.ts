import type { AnswerKey } from "../../curriculum/answer_key.ts";
import { similarityOf } from "./alignment.ts";
import { fold } from "./plain_text.ts";
import { type Word, type Wording, wordingOf } from "./words.ts";

/** Another code's statement, and how alike the content words are. */
export interface Neighbour {
  code: string;
  similarity: number;
}

/** The key's statements as words, searchable by what they say. */
export interface StatementIndex {
  wordingOf(statement: string): Wording;
  /** The statement most like these stems, if any reaches `floor`. The first code wins a tie. */
  nearest(stems: readonly Word[], floor: number): Neighbour | undefined;
}

/** Indexes a key by the stems of its statements. */
export function indexStatements(key: AnswerKey): StatementIndex {
  const wordings = new Map<string, Wording>();
  const wording = (statement: string): Wording => {
    let found = wordings.get(statement);
    if (!found) wordings.set(statement, found = wordingOf(fold(statement.normalize("NFC"))));
    return found;
  };
  const stemsAt = key.learnings.map(({ statement }) => wording(statement).stems);
  const longest = stemsAt.reduce((most, stems) => Math.max(most, stems.length), 0);
  const holders = new Map<Word, number[]>();
  stemsAt.forEach((stems, position) => {
    for (const stem of stems) {
      const positions = holders.get(stem);
      if (!positions) holders.set(stem, [position]);
      else if (positions.at(-1) !== position) positions.push(position);
    }
  });
  const lengths = Int32Array.from(stemsAt, (stems) => stems.length);
  const hits = new Int32Array(stemsAt.length);

  function nearest(stems: readonly Word[], floor: number): Neighbour | undefined {
    // To reach the floor, a statement must share at least this many stems.
    const needed = Math.max(1, Math.floor(stems.length * floor / (2 - floor)));
    if (needed > longest) return undefined;
    hits.fill(0);
    const candidates: number[] = [];
    for (const stem of stems) {
      for (const position of holders.get(stem) ?? []) {
        if ((hits[position] = (hits[position] ?? 0) + 1) === needed) candidates.push(position);
      }
    }
    let best: Neighbour | undefined;
    for (const position of candidates.sort((a, b) => a - b)) {
      const ceiling = 2 * (hits[position] ?? 0) / (stems.length + (lengths[position] ?? 0));
      if (ceiling < floor) continue;
      const similarity = similarityOf(stems, stemsAt[position] ?? []);
      if (best ? similarity > best.similarity : similarity >= floor) {
        best = { code: key.learnings[position]?.code ?? "", similarity };
      }
    }
    return best;
  }
  return { wordingOf: wording, nearest };
}
