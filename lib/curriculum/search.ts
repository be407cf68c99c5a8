import MiniSearch from "minisearch";
import { withoutAccents } from "../base/text.ts";
import type { AnswerKey, Learning } from "./answer_key.ts";

/** Finds learnings by their words, best first. `accept` narrows the candidates. */
export type Search = (text: string, accept?: (learning: Learning) => boolean) => Learning[];

/** Bounds the work of one query. The longest statement has fewer distinct words. */
const MAX_QUERY_WORDS = 200;
/** A word in more statements than this, such as "de", costs much time and tells little. */
const COMMON_WORD = 250;
/** Shorter words are near too many others to be corrected or completed. */
const MIN_LOOSE_LETTERS = 4;
/** Correcting a word takes memory by the square of its length, and no real one is this long. */
const MAX_WORD_LETTERS = 40;

/** The words of a text, without accents, case or punctuation. */
export function plainWords(text: string): string[] {
  return withoutAccents(text.normalize("NFKD")).toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Indexes a key for ranked search (BM25) that ignores accents, punctuation and word order. */
export function createSearch(key: AnswerKey): Search {
  const words = key.learnings.map(({ statement }) => plainWords(statement));
  const occurrences = Map.groupBy(words.flatMap((own) => [...new Set(own)]), (word) => word);
  const bags = words.map(bagOf);
  const index = new MiniSearch<{ id: number; text: string }>({
    fields: ["text"],
    tokenize: (text) => text.split(" "),
  });
  index.addAll(bags.map((text, id) => ({ id, text })));
  const isUnknown = (word: string): boolean =>
    word.length >= MIN_LOOSE_LETTERS && !occurrences.has(word);
  const isTelling = (word: string): boolean => (occurrences.get(word)?.length ?? 0) <= COMMON_WORD;

  return (text, accept = () => true) => {
    const asked = plainWords(text).filter((word) => word.length <= MAX_WORD_LETTERS);
    const bag = bagOf(asked);
    const distinct = [...new Set(asked)].slice(0, MAX_QUERY_WORDS).sort();
    const query = (distinct.some(isTelling) ? distinct.filter(isTelling) : distinct).join(" ");
    // BM25 alone can rank a statement below a neighbour that repeats one of its words. Among
    // statements with the very same words, only punctuation is left to decide.
    const exactness = (id: number): number => {
      if (bags[id] !== bag) return 0;
      return key.learnings[id]?.statement.includes(text.trim()) ? 2 : 1;
    };
    return index.search(query, { prefix: isUnknown, fuzzy: (word) => isUnknown(word) && 0.2 })
      .sort((a, b) => exactness(b.id) - exactness(a.id) || b.score - a.score || a.id - b.id)
      .flatMap(({ id }) => key.learnings[id] ?? [])
      .filter(accept);
  };
}

function bagOf(words: readonly string[]): string {
  return words.toSorted().join(" ");
}
