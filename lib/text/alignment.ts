// Texts as words, and how many of them two texts share in order.
import { foldText } from "./fold.ts";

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

/** A folded text, its words, and the stems of those that carry content. */
export interface Wording {
  folded: string;
  words: string[];
  stems: string[];
}

const WORD = /[a-z0-9]+/g;
/** Long enough to tell words apart, short enough to join `comparar` and `comparando`. */
const STEM_LETTERS = 5;
const FUNCTION_WORDS = new Set(
  `a o as os um uma uns umas de da do das dos em na no nas nos ao aos por pela pelo pelas pelos
  para com e ou que se como entre dentre sobre seu sua seus suas la lo las los lhe etc meio
  outro outra outros outras esse essa esses essas este esta desse dessa desses dessas`.split(/\s+/),
);

/** Whether a word carries content, unlike an article or a preposition. */
export function isContentWord(word: string): boolean {
  return !FUNCTION_WORDS.has(word);
}

/** Splits folded text into words, blind to punctuation. */
export function wordingOf(folded: string): Wording {
  const words = folded.match(WORD) ?? [];
  // Leaving out every "s" joins short plurals to their singulars.
  const stemOf = (word: string): string => word.slice(0, STEM_LETTERS).replaceAll("s", "");
  return { folded, words, stems: words.filter(isContentWord).map(stemOf) };
}

/** The length of the longest common subsequence. Linear in `offered` for a given `official`. */
export function sharedInOrder(offered: readonly string[], official: readonly string[]): number {
  const row = official.map(() => 0);
  for (const word of offered) {
    for (let j = 0, diagonal = 0, left = 0; j < official.length; j++) {
      const above = row[j]!;
      row[j] = left = word === official[j] ? diagonal + 1 : Math.max(above, left);
      diagonal = above;
    }
  }
  return row.at(-1) ?? 0;
}

/** Twice the words shared in order, over the words of both texts. */
export function similarityOf(offered: readonly string[], official: readonly string[]): number {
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
function writtenWords(text: string): { word: string; text: string }[] {
  const { folded, locate } = foldText(text);
  const words = [...folded.matchAll(WORD)];
  const starts = words.map(({ index }) => locate({ start: index, end: index + 1 }).start);
  return words.map(([word], index) => ({
    word,
    text: text.slice(index === 0 ? 0 : starts[index], starts[index + 1]),
  }));
}
