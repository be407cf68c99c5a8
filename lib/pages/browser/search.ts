// Searching, blind to case, accents and punctuation.
import { fold, foldText } from "../../text/fold.ts";
import type { Span } from "../../text/traced.ts";
import { type Content, markup } from "../template.ts";

const TERM = /"[^"]*"|[^\s"]+/g;
/** Folding blurs other scripts and emoji, so a term with one is looked for as it was typed. */
const BLURRED = /[^\P{L}\p{Script=Latin}]|\p{Extended_Pictographic}/u;
const MOST_HITS = 200;

/** All its words must occur, and so must each "phrase in quotes". */
export interface Search {
  matches(text: string, folded: string): boolean;
  /** Where they occur in a text, in order and with no overlap. */
  hitsIn(text: string): Span[];
}

export function parseSearch(query: string): Search {
  const terms = query.replace(/[“”]/g, '"').match(TERM)?.map((term) => term.replaceAll('"', ""));
  const { literal = [], plain = [] } = Object.groupBy(
    terms ?? [],
    (term) => BLURRED.test(term) ? "literal" : "plain",
  );
  const patterns = plain.flatMap((term) => {
    const words = fold(term).match(/[a-z0-9]+/g);
    return words ? new RegExp(words.join("[^a-z0-9]*"), "g") : [];
  });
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
  let from = 0;
  const parts = search.hitsIn(text).map(({ start, end }) => [
    breakable(text.slice(from, start)),
    markup`<mark class="hit">${breakable(text.slice(start, from = end))}</mark>`,
  ]);
  return [parts, breakable(text.slice(from))];
}

/** Browsers take quadratic time to wrap a run with no space in it, unless it has places to break. */
function breakable(text: string): Content {
  let from = 0;
  const parts = text.matchAll(/[^ \n]{1,200}/gu).filter(([run]) => run.length >= 200)
    .map(({ index, 0: run }) => markup`${text.slice(from, from = index + run.length)}<wbr>`);
  return [...parts, text.slice(from)];
}
