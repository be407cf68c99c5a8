// Texts as words, and how many of them two texts share in order.
import { foldText } from "./fold.ts";
import { isAlphanumeric } from "./patterns.ts";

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

const WORD = /[a-z0-9]+/g;
/** Long enough to tell words apart, short enough to join `comparar` and `comparando`. */
const STEM_LETTERS = 5;
const FUNCTION_WORDS = new Set(
  `a o as os um uma uns umas de da do das dos em na no nas nos ao aos por pela pelo pelas pelos
  para com e ou que se como entre dentre sobre seu sua seus suas la lo las los lhe etc meio
  outro outra outros outras esse essa esses essas este esta desse dessa desses dessas`.split(/\s+/),
);

/** Whether a folded word is more than an article or a preposition. */
export function carriesContent(word: string): boolean {
  return !FUNCTION_WORDS.has(word);
}

/** The words of a folded text. */
export function wordsIn(folded: string): string[] {
  return folded.match(WORD) ?? [];
}

/**
 * A text's words as numbers, since making a string of each, to compare or look up, would be the
 * slowest step of grading.
 */
export interface Wording {
  words: number[];
  /** For each content word, what its inflections share. */
  stems: number[];
}

/** A word's letters are the digits of its number, in this base and with no zero. */
const BASE = 37;
/** Keeps that number exact. Two words of ten letters or more have one chance in this of a tie. */
const PRIME = 2 ** 47 - 115;
const digitOf = (unit: number): number => unit >= 97 ? unit - 86 : unit - 47;
const LETTER_S = digitOf("s".charCodeAt(0));
const FUNCTION_NUMBERS = new Set(Array.from(
  FUNCTION_WORDS,
  (word) => [...word].reduce((number, letter) => number * BASE + digitOf(letter.charCodeAt(0)), 0),
));
const LAST_FUNCTION_NUMBER = Math.max(...FUNCTION_NUMBERS);

export function wordingOf(folded: string): Wording {
  const wording: Wording = { words: [], stems: [] };
  let word = 0, stem = 0, letters = 0;
  for (let at = 0, { length } = folded; at <= length; at++) {
    const unit = at < length ? folded.charCodeAt(at) : 0;
    if (isAlphanumeric(unit)) {
      const digit = digitOf(unit);
      word = word * BASE + digit;
      if (word >= PRIME) word -= Math.floor(word / PRIME) * PRIME;
      // Leaving out every "s" joins short plurals to their singulars.
      if (++letters <= STEM_LETTERS && digit !== LETTER_S) stem = stem * BASE + digit;
    } else if (letters > 0) {
      wording.words.push(word);
      if (word > LAST_FUNCTION_NUMBER || !FUNCTION_NUMBERS.has(word)) wording.stems.push(stem);
      word = stem = letters = 0;
    }
  }
  return wording;
}

/** The length of the longest common subsequence. Linear in `offered` for a given `official`. */
export function sharedInOrder<T>(offered: readonly T[], official: readonly T[]): number {
  // For each length, the earliest place in `official` at which a subsequence so long can end.
  const ends: number[] = [];
  for (let at = 0; at < offered.length; at++) {
    // From the right, so that one word never counts twice.
    for (let place = official.length - 1, length = ends.length; place >= 0; place--) {
      if (official[place] !== offered[at]) continue;
      while (length > 0 && ends[length - 1]! >= place) length--;
      ends[length] = place;
    }
  }
  return ends.length;
}

/** Twice the words shared in order, over the words of both texts. */
export function similarityOf<T>(offered: readonly T[], official: readonly T[]): number {
  return 2 * sharedInOrder(offered, official) / (offered.length + official.length || 1);
}

/**
 * Aligns an offered text with a statement word by word, in order, blind to case, accents and
 * punctuation. It gives the similarity that the evaluator records, and the runs behind it.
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
