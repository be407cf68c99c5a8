import { fold, isWordUnit } from "./fold.ts";

/** A word as a 30-bit hash of its folded letters: comparing texts is then comparing integers. */
export type Word = number;

/** A folded text, its words, and the stems of those that carry content. */
export interface Wording {
  folded: string;
  words: Word[];
  stems: Word[];
}

/** Long enough to tell words apart, short enough to join `comparar` and `comparando`. */
const STEM_LETTERS = 5;
const SEED = 0x811c9dc5 | 0;
const PRIME = 0x01000193;
const LETTER_S = 0x73;

function split(folded: string, skipped: ReadonlySet<Word>): Wording {
  const words: Word[] = [];
  const stems: Word[] = [];
  let hash = SEED;
  let stem = SEED;
  let letters = 0;
  const { length } = folded;
  for (let index = 0; index <= length; index++) {
    const unit = index < length ? folded.charCodeAt(index) : 0;
    if (isWordUnit(unit)) {
      hash = Math.imul(hash ^ unit, PRIME);
      // Leaving out every "s" joins short plurals to their singulars.
      if (++letters <= STEM_LETTERS && unit !== LETTER_S) stem = Math.imul(stem ^ unit, PRIME);
    } else if (letters > 0) {
      words.push(hash >>> 2);
      if (!skipped.has(hash >>> 2)) stems.push(stem >>> 2);
      hash = stem = SEED;
      letters = 0;
    }
  }
  return { folded, words, stems };
}

/** The words of a space-separated list. */
export function wordSet(list: string): ReadonlySet<Word> {
  return new Set(split(fold(list), new Set()).words);
}

const FUNCTION_WORDS = wordSet(
  `a o as os um uma uns umas de da do das dos em na no nas nos ao aos por pela pelo pelas pelos
  para com e ou que se como entre dentre sobre seu sua seus suas la lo las los lhe etc meio
  outro outra outros outras esse essa esses essas este esta desse dessa desses dessas`,
);

/** Splits folded text into words, blind to punctuation. */
export function wordingOf(folded: string): Wording {
  return split(folded, FUNCTION_WORDS);
}

/** Whether a word carries content, unlike an article or a preposition. */
export function isContentWord(word: Word): boolean {
  return !FUNCTION_WORDS.has(word);
}

const WORD = /[a-z]+/g;

/** Whether folded text has at least this many words. Stops counting there. */
export function hasWords(folded: string, count: number): boolean {
  WORD.lastIndex = 0;
  for (let found = 0; found < count; found++) if (!WORD.test(folded)) return false;
  return true;
}
