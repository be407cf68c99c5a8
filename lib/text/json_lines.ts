// Turns JSON into plain lines, before folding.
import { assemble, copyOf, type Piece, type TracedText } from "./traced.ts";

const JSON_START = /^\s{0,20}(?:```(?:json)?\s{0,20})?(?=[[{])/i;
const SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|[^\s,:[\]{}]+/g;
const ESCAPE_OR_RUN = /\\u....|\\.|[^\\]+/g;
const MAX_DEPTH = 8;

/** JSON in which each name and scalar has been replaced by its position in a list of them. */
type Skeleton = string | Skeleton[] | { [name: string]: Skeleton };

/**
 * Lays out a text that opens with JSON: an array becomes lines, and an object a table row, which
 * keeps a code beside its text. Any other text is returned as it is, and so is all before `from`.
 */
export function jsonAsLines(source: TracedText, from: number): TracedText {
  const opening = JSON_START.exec(source.text.slice(from))?.[0];
  if (opening === undefined) return source;
  const start = from + opening.length;
  const end = Math.max(source.text.lastIndexOf("}"), source.text.lastIndexOf("]")) + 1;
  const json = source.text.slice(start, end);
  if (!isJson(json)) return source;

  // JSON.parse gives no offsets, so it is used for the nesting, and the scalars are read here.
  const scalars: Piece[] = [];
  const skeleton: Skeleton = JSON.parse(json.replace(SCALAR, (text, offset) => {
    const at = start + offset;
    return `"${scalars.push({ text, start: at, end: at + text.length }) - 1}"`;
  }));
  const valueOf = (node?: Skeleton): unknown =>
    typeof node === "string" ? JSON.parse(scalars[Number(node)]!.text) : node;
  const pieces: Piece[] = [];
  const separate = (text: string): void => {
    const at = pieces.at(-1)?.end ?? start;
    pieces.push({ text, start: at, end: at });
  };

  function layOut(node: Skeleton, depth: number): void {
    if (depth > MAX_DEPTH) return;
    if (typeof node === "string") {
      for (const piece of scalarPieces(scalars[Number(node)]!)) pieces.push(piece);
    } else if (Array.isArray(node)) {
      for (const entry of node) {
        separate("\n");
        layOut(entry, depth + 1);
      }
    } else {
      // Keyed by the real names, so that fields repeat and sort as they do in JSON.parse.
      const fields = Object.fromEntries(
        Object.entries(node).map(([name, value]) => [String(valueOf(name)), { name, value }]),
      );
      if (isToolCall(valueOf(fields.name?.value), "arguments" in fields)) return;
      Object.values(fields).forEach(({ name, value }, index) => {
        if (index > 0) separate(" | ");
        layOut(name, depth);
        separate(": ");
        layOut(value, depth + 1);
      });
    }
  }
  layOut(skeleton, 0);
  separate("\n");
  return assemble(source, [copyOf(source, 0, from), ...pieces, copyOf(source, end)]);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** A scalar as plain text. Each escape in a string is a piece of its own. */
function scalarPieces({ text, start, end }: Piece): Piece[] {
  if (!text.startsWith('"')) return [{ text: String(JSON.parse(text) ?? ""), start, end }];
  return Array.from(text.slice(1, -1).matchAll(ESCAPE_OR_RUN), ({ 0: raw, index }) => ({
    text: JSON.parse(`"${raw}"`),
    start: start + 1 + index,
    end: start + 1 + index + raw.length,
  }));
}

/** A small model may write out a tool's call, or its description, instead of calling it. */
function isToolCall(name: unknown, hasArguments: boolean): boolean {
  return typeof name === "string" && (hasArguments || /^[a-z]+(?:_[a-z]+)+$/.test(name));
}
