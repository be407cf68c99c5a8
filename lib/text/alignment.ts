// Texts as words, and how many of them two texts share in order.
import { remembering } from "../base/text.ts";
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

/** A word. A lexicon has one object for each, since objects compare much faster than strings. */
export interface Word {
  text: string;
  /** An article or a preposition carries no content, and has none. */
  stem: Stem | undefined;
}

/** What the inflections of a word share. A lexicon has one object for each. */
export interface Stem {
  text: string;
}

/** A folded text, its words, and the stems of those that carry content. */
export interface Wording {
  folded: string;
  words: Word[];
  stems: Stem[];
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

/** Makes a function that splits folded text into words. Only its own wordings can be compared. */
export function createLexicon(): (folded: string) => Wording {
  const stemOf = remembering((text): Stem => ({ text }));
  const wordsOf = createWordSplitter((text): Word => {
    // Leaving out every "s" joins short plurals to their singulars.
    const stem = text.slice(0, STEM_LETTERS).replaceAll("s", "");
    return { text, stem: FUNCTION_WORDS.has(text) ? undefined : stemOf(stem) };
  });
  return (folded) => {
    const wording: Wording = { folded, words: wordsOf(folded), stems: [] };
    for (const { stem } of wording.words) if (stem) wording.stems.push(stem);
    return wording;
  };
}

/** The length of the longest common subsequence. Linear in `offered` for a given `official`. */
export function sharedInOrder<T>(offered: readonly T[], official: readonly T[]): number {
  const row = new Array<number>(official.length).fill(0);
  for (const word of offered) {
    if (!official.includes(word)) continue;
    for (let j = 0, diagonal = 0, left = 0; j < official.length; j++) {
      const above = row[j]!;
      row[j] = left = word === official[j] ? diagonal + 1 : Math.max(above, left);
      diagonal = above;
    }
  }
  return row.at(-1) ?? 0;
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

const ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789";
/** Each ASCII character's place in the alphabet, or -1. */
const PLACES = Int8Array.from(
  { length: 128 },
  (_, unit) => ALPHABET.indexOf(String.fromCharCode(unit)),
);

/**
 * Makes a function that gives the words of a folded text as values, made once for each word.
 * It walks a trie: making a string of every word, to look it up, is the slowest step of scoring.
 */
function createWordSplitter<T>(valueOf: (word: string) => T): (folded: string) => T[] {
  const values: (T | undefined)[] = [undefined];
  let children = new Int32Array(ALPHABET.length);

  function addNode(parent: number, place: number): number {
    const node = values.push(undefined) - 1;
    if (values.length * ALPHABET.length > children.length) {
      const larger = new Int32Array(2 * children.length);
      larger.set(children);
      children = larger;
    }
    return children[parent * ALPHABET.length + place] = node;
  }

  return (folded) => {
    const words: T[] = [];
    for (let at = 0, start = 0, node = 0; at <= folded.length; at++) {
      const place = at < folded.length ? PLACES[folded.charCodeAt(at)] ?? -1 : -1;
      if (place >= 0) {
        node = children[node * ALPHABET.length + place] || addNode(node, place);
        continue;
      }
      if (node > 0) words.push(values[node] ??= valueOf(folded.slice(start, at)));
      start = at + 1;
      node = 0;
    }
    return words;
  };
}
