// Readers search a text that has been cleaned in several steps. Each step records where its
// characters came from, so that whatever is found can be marked in the text as it was written.
import { firstIndex, matchesOf } from "./patterns.ts";

/** A stretch of a text, by its UTF-16 offsets, as `slice` takes them. */
export interface Span {
  start: number;
  end: number;
}

/** A text derived from an original. */
export interface TracedText {
  text: string;
  /** The stretch of the original that a span of `text` came from. */
  locate(span: Span): Span;
}

/** Part of a derived text, and the span of its source that it stands for. */
export interface Piece extends Span {
  text: string;
}

/** An original text, as the start of a chain of steps. */
export function original(text: string): TracedText {
  return {
    text,
    locate({ start, end }) {
      // An accent written as a separate character belongs to the letter before it.
      while (/[\u0300-\u036f]/.test(text.charAt(end))) end++;
      return { start, end };
    },
  };
}

/** Joins pieces of a source. A piece as long as its span is traced character by character. */
export function assemble(source: TracedText, all: readonly Piece[]): TracedText {
  const pieces: (Piece & { offset: number })[] = [];
  let text = "";
  for (const { text: part, start, end } of all) {
    if (part !== "") pieces.push({ text: part, start, end, offset: text.length });
    text += part;
  }

  const pieceAt = (offset: number): number =>
    Math.max(0, firstIndex(pieces.length, (at) => pieces[at]!.offset > offset) - 1);

  function locate(span: Span): Span {
    let [start, end] = [pieces.length > 0 ? Infinity : 0, 0];
    const last = pieceAt(Math.max(span.start, span.end - 1));
    for (const piece of pieces.slice(pieceAt(span.start), last + 1)) {
      const isCopy = piece.text.length === piece.end - piece.start;
      const shift = piece.start - piece.offset;
      start = Math.min(start, isCopy ? Math.max(piece.start, span.start + shift) : piece.start);
      end = Math.max(end, isCopy ? Math.min(piece.end, span.end + shift) : piece.end);
    }
    return source.locate({ start, end });
  }
  return { text, locate };
}

/** A span of a source, unchanged. It runs to the end by default. */
export function copyOf({ text }: TracedText, start: number, end: number = text.length): Piece {
  return { text: text.slice(start, end), start, end };
}

/** Replaces each match of a global pattern. A replacement is literal. */
export function rewrite(source: TracedText, pattern: RegExp, replacement: string): TracedText {
  const text = source.text.replace(pattern, replacement.replaceAll("$", "$$$$"));
  if (text === source.text) return source;
  // Tracing costs more than replacing, and most texts are never asked for an offset.
  let traced: TracedText | undefined;
  const trace = (): TracedText => traced ??= rewriteEach(source, pattern, () => replacement);
  return { text, locate: (span) => trace().locate(span) };
}

/** The same, with a replacement made for each match, in order. */
export function rewriteEach(
  source: TracedText,
  pattern: RegExp,
  replace: (match: RegExpExecArray) => string,
): TracedText {
  const pieces: Piece[] = [];
  let from = 0;
  for (const match of matchesOf(pattern, source.text)) {
    const [text, start] = [replace(match), match.index];
    if (text === match[0]) continue;
    pieces.push(copyOf(source, from, start), { text, start, end: from = start + match[0].length });
  }
  return pieces.length === 0 ? source : assemble(source, [...pieces, copyOf(source, from)]);
}

/** A source with some spans cut out. They are in order, and may overlap. */
export function without(source: TracedText, spans: readonly Span[]): TracedText {
  if (spans.every(({ start, end }) => start === end)) return source;
  const pieces: Piece[] = [];
  let from = 0;
  for (const { start, end } of spans) {
    if (start > from) pieces.push(copyOf(source, from, start));
    from = Math.max(from, end);
  }
  return assemble(source, [...pieces, copyOf(source, from)]);
}
