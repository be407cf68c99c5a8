import MiniSearch from "minisearch";
import { remembering } from "../base/text.ts";
import type { AnswerKey, Learning } from "./answer_key.ts";
import { type IsTopic, parseQuery } from "./query.ts";
import { isContentWord, officialWordsFor, plainWords, stemOf } from "./terms.ts";
import { COMPONENT_NAMES } from "./scope.ts";

/** What a search found. */
export interface Found {
  /** Best first, or by code in a listing. */
  learnings: Learning[];
  /** The series, stage, year or subject that the words named, in Portuguese. */
  filter?: string;
  /** The filter as it was named, if it left nothing and a wider one was used. */
  emptyFilter?: string;
  /** Whether the words named only a filter, so that all of it is given. */
  isListing: boolean;
}

/** Finds learnings by their words. `accept` narrows the candidates. */
export type Search = (text: string, accept?: (learning: Learning) => boolean) => Found;

/** Bounds the work of one query. The longest statement is shorter. */
const MAX_QUERY_LETTERS = 3000;
/** Stems that begin alike count too, since Snowball parts "africano" from "África". */
const ROOT_LETTERS = 5;
/** Shorter stems are near too many others to be corrected or completed. */
const MIN_LOOSE_LETTERS = 4;
const LOOSELY = { prefix: true, fuzzy: 0.2 };
/** Correcting a word takes memory by the square of its length, and no real one is this long. */
const MAX_WORD_LETTERS = 40;
/** What "habilidades de ciências para o 4º ano" asks for is the list. */
const ASKING = /^(habilidades?|objetivos?|codigos?|bncc|aulas?|tod[ao]s)$/;
/** Against a stem that was typed, found in a statement. */
const WEIGHTS = { topics: 0.5, root: 2, official: 0.8 };

/**
 * Indexes a key's statements and topics for ranked search (BM25) over Portuguese stems. A series,
 * stage, year or subject among the words is a filter, unless it leaves nothing.
 */
export function createSearch(key: AnswerKey): Search {
  const stem = remembering(stemOf);
  const stemsOf = (words: readonly string[]): string[] =>
    words.filter((word) => isContentWord(word) && word.length <= MAX_WORD_LETTERS).map(stem);
  const entries = key.learnings.map((learning, id) => {
    const words = plainWords(learning.statement);
    // Early childhood has no thematic units, but fields of experience.
    const field = learning.stage === "EI" ? COMPONENT_NAMES.EI[learning.component] : "";
    const topics = plainWords([field, ...key.topicsOf?.(learning.code) ?? []].join(" "));
    return {
      id,
      learning,
      bag: bagOf(words),
      statement: ` ${stemsOf(words).join(" ")} `,
      topics: ` ${stemsOf(topics).join(" ")} `,
    };
  });
  const split = (text: string): string[] => text.match(/\S+/g) ?? [];
  const tokenize = (text: string): string[] => termsOf(split(text)).map(([term]) => term);
  const index = new MiniSearch({ fields: ["statement", "topics"], tokenize });
  index.addAll(entries);
  const known = new Set(entries.flatMap(({ statement, topics }) => tokenize(statement + topics)));
  const hitsOf = (term: string, loosely = {}): { id: number; score: number }[] =>
    index.search(term, { tokenize: split, boost: { topics: WEIGHTS.topics }, ...loosely })
      .map(({ id, score }) => ({ id, score }));
  const hitsOfKnown = remembering(hitsOf);
  const hitsOfUnknown = (term: string): ReturnType<typeof hitsOf> =>
    term.length >= MIN_LOOSE_LETTERS && term[0] !== "_" ? hitsOf(term, LOOSELY) : [];

  // No subject is meant in "história em quadrinhos", a pair that other subjects' statements have.
  // Nor in "história da dança moderna", where the subject lacks the next word and another has
  // both, or in "Império português", where it lacks every word.
  const isTopic: IsTopic = ({ before, name, after }, isInside, isOutside) => {
    const [left, own, right] = [before.split("|").at(-1)!, name, after.split("|")[0]!]
      .map((text) => stemsOf(telling(text)));
    const [last, next, named] = [left!.at(-1), right![0], own!.join(" ")];
    const holding = (...phrases: string[]): Learning[] =>
      entries.filter(({ statement, topics }) =>
        phrases.every((one) => statement.includes(` ${one} `) || topics.includes(` ${one} `))
      ).map(({ learning }) => learning);
    const isLacking = (stem: string): boolean => !holding(stem).some(isInside);
    const others = telling(`${before} ${after}`);
    const lacksAll = stemsOf([...others, ...officialWordsFor(others).flatMap(plainWords)])
      .every(isLacking);
    return [[last, `${last} ${named}`], [next, `${named} ${next}`]].some(([word, pair]) =>
      word && (holding(pair!).some(isOutside) ||
        isLacking(word) && (lacksAll ? holding(word) : holding(word, named)).some(isOutside))
    );
  };

  function rank(words: readonly string[]): Learning[] {
    const weights = new Map<string, number>();
    for (const official of officialWordsFor(words)) {
      const stems = stemsOf(plainWords(official));
      for (const [term, weight] of termsOf(stems)) {
        weights.set(term, weight * WEIGHTS.official / Math.sqrt(stems.length));
      }
    }
    for (const [term, weight] of termsOf(stemsOf(words))) weights.set(term, weight);
    // Given all at once, MiniSearch multiplies by the terms found: common words outvote a telling one.
    const scores = new Float64Array(entries.length);
    for (const term of [...weights.keys()].sort()) {
      const weight = weights.get(term)!;
      const hits = known.has(term) ? hitsOfKnown(term) : hitsOfUnknown(term);
      for (const { id, score } of hits) scores[id]! += weight * score;
    }
    return entries.filter(({ id }) => scores[id]).sort((a, b) => scores[b.id]! - scores[a.id]!)
      .map(({ learning }) => learning);
  }

  return (whole, accept = () => true) => {
    const text = whole.slice(0, MAX_QUERY_LETTERS).trim();
    const named = parseQuery(text, isTopic);
    if (named.filter && named.words.every((word) => !isContentWord(word) || ASKING.test(word))) {
      const learnings = key.learnings.filter(named.accepts).filter(accept);
      return { learnings, filter: named.filter, isListing: true };
    }
    const ranked = rank([...named.words.filter((word) => !ASKING.test(word)), ...named.branches])
      .filter(accept);
    // A filter that leaves nothing loses its subject, and then the rest.
    const used = ranked.length === 0 || ranked.some(named.accepts)
      ? named
      : [parseQuery(text, () => true)].find(({ accepts }) => ranked.some(accepts));
    // BM25 alone can rank a statement below a neighbour that repeats one of its words. Among
    // statements with the very same words, only punctuation is left to decide.
    const bag = bagOf(plainWords(text));
    const isQuoted = ({ statement }: Learning): number => Number(statement.includes(text));
    const same = entries.filter((entry) => entry.bag === bag).map(({ learning }) => learning)
      .sort((a, b) => isQuoted(b) - isQuoted(a));
    return {
      learnings: [
        ...new Set([...same.filter(accept), ...used ? ranked.filter(used.accepts) : ranked]),
      ],
      filter: used?.filter,
      emptyFilter: used === named ? undefined : named.filter,
      isListing: false,
    };
  };
}

/** Each stem and its root, with their weights. */
function termsOf(stems: readonly string[]): [string, number][] {
  return stems.flatMap((stem): [string, number][] => [
    [stem, 1],
    [`_${stem.slice(0, ROOT_LETTERS)}`, WEIGHTS.root],
  ]);
}

function telling(text: string): string[] {
  return plainWords(text).filter((word) => !ASKING.test(word));
}

function bagOf(words: readonly string[]): string {
  return words.toSorted().join(" ");
}
