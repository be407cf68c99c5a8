import { foldWithoutEmphasis } from "./fold.ts";
import { type Word, wordingOf } from "./words.ts";

/** A run of words that both texts have, that only the answer has, or that it left out. */
export interface AlignedRun {
  kind: "shared" | "added" | "missing";
  /** As written in the answer or, when missing, in the statement. Spacing is kept. */
  text: string;
}

/** How an offered text lines up with an official statement. */
export interface Alignment {
  /** Twice the words shared in order, over the words of both texts: 0 to 1. */
  similarity: number;
  runs: AlignedRun[];
}

let row = new Int32Array(256);

/** The length of the longest common subsequence. Linear in `offered` for a given `official`. */
export function sharedInOrder(offered: readonly Word[], official: readonly Word[]): number {
  let start = 0;
  let offeredEnd = offered.length;
  let officialEnd = official.length;
  while (start < offeredEnd && start < officialEnd && offered[start] === official[start]) start++;
  while (
    offeredEnd > start && officialEnd > start &&
    offered[offeredEnd - 1] === official[officialEnd - 1]
  ) {
    offeredEnd--;
    officialEnd--;
  }
  if (row.length < officialEnd) row = new Int32Array(officialEnd);
  row.fill(0, start, officialEnd);
  let best = 0;
  for (let i = start; i < offeredEnd; i++) {
    const word = offered[i];
    let diagonal = 0;
    best = 0;
    for (let j = start; j < officialEnd; j++) {
      const above = row[j] ?? 0;
      if (word === official[j]) best = diagonal + 1;
      else if (above > best) best = above;
      row[j] = best;
      diagonal = above;
    }
  }
  return start + best + official.length - officialEnd;
}

/** Twice the words shared in order, over the words of both texts. */
export function similarityOf(offered: readonly Word[], official: readonly Word[]): number {
  return 2 * sharedInOrder(offered, official) / (offered.length + official.length || 1);
}

/**
 * Aligns an offered text with a statement word by word, in order, blind to case, accents and
 * punctuation. It gives the similarity that evaluator 3 records, and the runs behind it.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { alignWords } from "bncc-benchmark";
 *
 * const { similarity, runs } = alignWords("Contar pipas azuis.", "contar PIPAS antigas");
 * expect(similarity).toBeCloseTo(2 / 3);
 * expect(runs.map(({ kind }) => kind)).toEqual(["shared", "missing", "added"]);
 * ```
 */
export function alignWords(offered: string, official: string): Alignment {
  const ours = writtenWords(offered);
  const theirs = writtenWords(official);
  const width = theirs.length + 1;
  // What can still be shared from each pair of positions to the end.
  const table = new Uint16Array((ours.length + 1) * width);
  const ahead = (i: number, j: number): number => table[i * width + j] ?? 0;
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      table[i * width + j] = ours[i]?.word === theirs[j]?.word
        ? ahead(i + 1, j + 1) + 1
        : Math.max(ahead(i + 1, j), ahead(i, j + 1));
    }
  }
  const runs: AlignedRun[] = [];
  const append = (kind: AlignedRun["kind"], text = ""): void => {
    const last = runs.at(-1);
    if (last?.kind === kind) last.text += text;
    else runs.push({ kind, text });
  };
  for (let i = 0, j = 0; i < ours.length || j < theirs.length;) {
    if (ours[i]?.word === theirs[j]?.word) {
      append("shared", ours[i++]?.text);
      j++;
    } else if (i === ours.length || (j < theirs.length && ahead(i, j + 1) >= ahead(i + 1, j))) {
      append("missing", theirs[j++]?.text);
    } else append("added", ours[i++]?.text);
  }
  return { similarity: 2 * ahead(0, 0) / (ours.length + theirs.length || 1), runs };
}

/** Each word with the punctuation and space that follow it. */
function writtenWords(text: string): { word: Word; text: string }[] {
  const { folded, dropped } = foldWithoutEmphasis(text);
  let skipped = 0;
  const starts = Array.from(folded.matchAll(/[a-z0-9]+/g), ({ index }) => {
    while ((dropped[skipped] ?? Infinity) <= index) skipped++;
    return index + skipped;
  });
  return wordingOf(folded).words.map((word, index) => ({
    word,
    text: text.slice(index === 0 ? 0 : starts[index], starts[index + 1]),
  }));
}
