import MiniSearch from "minisearch";
import { remembering } from "../base/text.ts";
import type { AnswerKey, Learning } from "./answer_key.ts";
import { type IsTopic, parseQuery } from "./query.ts";
import { isContentWord, plainWords, stemOf } from "./terms.ts";

/** What a search found. */
export interface Found {
  /** Best first, or by code in a listing. */
  learnings: Learning[];
  /** The series, stage, year or subject that the words named, in Portuguese. */
  filter?: string;
  /** Whether the words named only a filter, so that all of it is given. */
  isListing: boolean;
}

/** Finds learnings by their words. `accept` narrows the candidates. */
export type Search = (text: string, accept?: (learning: Learning) => boolean) => Found;

/** Bounds the work of one query. The longest statement is shorter. */
const MAX_QUERY_LETTERS = 3000;
/** Stems that begin alike count for half, since Snowball parts "africano" from "África". */
const ROOT_LETTERS = 5;
/** Shorter stems are near too many others to be corrected or completed. */
const MIN_LOOSE_LETTERS = 4;
/** Correcting a word takes memory by the square of its length, and no real one is this long. */
const MAX_WORD_LETTERS = 40;
/** What "habilidades de ciências para o 4º ano" asks for is the list. */
const ASKING = /^(habilidades?|objetivos?|codigos?|bncc|aulas?|tod[ao]s)$/;

/**
 * Indexes a key's statements and topics for ranked search (BM25) over Portuguese stems. A series,
 * stage, year or subject among the words is a filter.
 */
export function createSearch(key: AnswerKey): Search {
  const stem = remembering(stemOf);
  const stemsOf = (words: readonly string[]): string[] =>
    words.filter((word) => isContentWord(word) && word.length <= MAX_WORD_LETTERS).map(stem);
  const entries = key.learnings.map((learning, id) => {
    const words = plainWords(learning.statement);
    const topics = plainWords(key.topicsOf?.(learning.code).join(" ") ?? "");
    return {
      id,
      learning,
      bag: bagOf(words),
      statement: ` ${stemsOf(words).join(" ")} `,
      topics: ` ${stemsOf(topics).join(" ")} `,
    };
  });
  const split = (text: string): string[] => text.match(/\S+/g) ?? [];
  const tokenize = (text: string): string[] =>
    split(text).flatMap((term) => [term, `_${term.slice(0, ROOT_LETTERS)}`]);
  const index = new MiniSearch({ fields: ["statement", "topics"], tokenize });
  index.addAll(entries);
  const known = new Set(entries.flatMap(({ statement, topics }) => split(statement + topics)));
  const isUnknown = (term: string): boolean =>
    term.length >= MIN_LOOSE_LETTERS && term[0] !== "_" && !known.has(term);

  // In "história em quadrinhos" no subject is meant: statements of other subjects have that pair.
  const isTopic: IsTopic = ({ before, name, after }, isNamed) => {
    const [left, own, right] = [before.split("|").at(-1)!, name, after.split("|")[0]!]
      .map((text) => stemsOf(plainWords(text)));
    const pairs = [left![0] && [left!.at(-1), ...own!], right![0] && [...own!, right![0]]]
      .flatMap((pair) => pair ? ` ${pair.join(" ")} ` : []);
    return entries.some(({ learning, statement, topics }) =>
      pairs.some((pair) => statement.includes(pair) || topics.includes(pair)) && !isNamed(learning)
    );
  };

  return (whole, accept = () => true) => {
    const text = whole.slice(0, MAX_QUERY_LETTERS).trim();
    const { words, filter, accepts } = parseQuery(text, isTopic);
    if (filter && words.every((word) => !isContentWord(word) || ASKING.test(word))) {
      return { learnings: key.learnings.filter(accepts).filter(accept), filter, isListing: true };
    }
    // BM25 alone can rank a statement below a neighbour that repeats one of its words. Among
    // statements with the very same words, only punctuation is left to decide.
    const bag = bagOf(plainWords(text));
    const isQuoted = ({ statement }: Learning): number => Number(statement.includes(text));
    const same = entries.filter((entry) => entry.bag === bag).map(({ learning }) => learning)
      .sort((a, b) => isQuoted(b) - isQuoted(a));
    const ranked = index.search([...new Set(stemsOf(words))].sort().join(" "), {
      boost: { topics: 0.5 },
      prefix: isUnknown,
      fuzzy: (term) => isUnknown(term) && 0.2,
    }).sort((a, b) => b.score - a.score || a.id - b.id)
      .flatMap(({ id }) => key.learnings[id] ?? []).filter(accepts);
    const learnings = [...new Set([...same, ...ranked])].filter(accept);
    return { learnings, filter, isListing: false };
  };
}

function bagOf(words: readonly string[]): string {
  return words.toSorted().join(" ");
}
