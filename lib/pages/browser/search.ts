// Searching, blind to case, accents and punctuation.
import { fold, foldText } from "../../text/fold.ts";
import type { Span } from "../../text/traced.ts";
import { type Content, markup } from "../template.ts";

const TERM = /"[^"]*"|[^\s"]+/g;
/** Folding blurs other scripts and emoji, so a term with one is looked for as it was typed. */
const BLURRED = /[^\P{L}\p{Script=Latin}]|\p{Extended_Pictographic}/u;
const MOST_HITS = 200;

/** Each of its words must begin a word of the text. A "phrase in quotes" must occur whole. */
export interface Search {
  matches(text: string, folded: string): boolean;
  /** Where they occur in a text, in order and with no overlap. */
  hitsIn(text: string): Span[];
}

export function parseSearch(query: string): Search {
  const literal: string[] = [];
  const patterns: RegExp[] = [];
  const hasWords = /[\p{L}\p{N}]/u.test(query);
  for (const term of query.replace(/[“”]/g, '"').match(TERM) ?? []) {
    const [text, isPhrase] = [term.replaceAll('"', ""), term.startsWith('"')];
    const words = fold(text).match(/[a-z0-9]+/g);
    if (words && !BLURRED.test(text)) {
      const pattern = isPhrase
        ? `${words.join("[^a-z0-9]+")}(?![a-z0-9])`
        : words.join("[^a-z0-9]*");
      patterns.push(new RegExp(`(?<![a-z0-9])${pattern}`, "g"));
    } else if (text && (isPhrase || !hasWords || BLURRED.test(text))) {
      // Punctuation counts only where nothing else can be meant.
      literal.push(text);
    }
  }
  return {
    matches: (text, folded) =>
      literal.every((term) => text.includes(term)) &&
      patterns.every((pattern) => folded.search(pattern) >= 0),
    hitsIn(text) {
      const { folded, locate } = foldText(patterns.length > 0 ? text : "");
      const hits = [
        ...patterns.flatMap((pattern) =>
          [...folded.matchAll(pattern)].slice(0, MOST_HITS)
            .map(({ index, 0: hit }) => locate({ start: index, end: index + hit.length }))
        ),
        ...literal.map((term) => ({ start: text.indexOf(term), length: term.length }))
          .flatMap(({ start, length }) => start < 0 ? [] : { start, end: start + length }),
      ].sort((a, b) => a.start - b.start);
      let reached = 0;
      return hits.filter(({ start, end }) => start >= reached && (reached = end));
    },
  };
}

/** A text as written, with the search's hits marked. */
export function markHits(text: string, search: Search): Content {
  return markerOf(text, search)(text.length);
}

/** Marks a text piece by piece: each call gives the next so many characters. A hit may span pieces. */
export function markerOf(text: string, search: Search): (length: number) => Content {
  const hits = search.hitsIn(text);
  let from = 0;
  const upTo = (place: number): Content =>
    breakable(text.slice(from, from = Math.max(from, place)));
  return (length) => {
    const stop = from + length;
    const parts = hits.filter(({ start, end }) => end > from && start < stop).map((
      { start, end },
    ) => [
      upTo(start),
      markup`<mark class="hit">${upTo(Math.min(end, stop))}</mark>`,
    ]);
    return [parts, upTo(stop)];
  };
}

/** Browsers take quadratic time to wrap a run with no space in it, unless it has places to break. */
function breakable(text: string): Content {
  let from = 0;
  const parts = text.matchAll(/[^ \n]{1,200}/gu).filter(([run]) => run.length >= 200)
    .map(({ index, 0: run }) => markup`${text.slice(from, from = index + run.length)}<wbr>`);
  return [...parts, text.slice(from)];
}
