// What products and reasoning models put around an answer, and is no part of it.
import { either, matchesOf, oneOf } from "./patterns.ts";
import {
  assemble,
  copyOf,
  type Piece,
  rewrite,
  rewriteEach,
  type Span,
  type TracedText,
  without,
} from "./traced.ts";

const THOUGHT = oneOf(`think(?:ing)? thoughts? reason(?:ing)? reflection reflex[aã]o scratch_?pad
  analysis an[aá]lise racioc[ií]nio pensa(?:r|ndo|mentos?) rascunho draft monologue plan(?:ning)?`);
/** Names of a block that is not addressed to the reader: thoughts, tool traffic, sources. */
const PRIVATE = oneOf(`${THOUGHT} (?:tool|function)_(?:calls?|use|code|response|results?|outputs?)
  search_results? sources? fontes? references refer[eê]ncias citations grok:render`);
const PRIVATE_NAME = `(?:[a-z]{1,12}[:_]){0,2}${PRIVATE}(?:_[a-z]{1,12})?`;

/** A tag such as `<think>`, `<|think|>` or `◁think▷`, perhaps escaped for HTML. */
const tag = (name: string): string => String.raw`(?:[<◁]|&lt;)\|?${name}\|?(?:[>▷]|&gt;)`;

const OPENERS = [
  tag(`${PRIVATE_NAME}(?: [^<>]{0,200}(?<!/))?`),
  String.raw`\[(?:(?:begin|start)[ _])?${THOUGHT}\]`,
  String.raw`<(?:\|channel\|?|\|im_start\||unused\d+)>\s?(?:${THOUGHT}|commentary)`,
  String.raw`<details(?: [^<>]{0,200})?>\s{0,9}<summary>[^<]{0,12}(?:${PRIVATE}|pensou)`,
  String.raw`^\s{0,9}(?:(?:assistant)?analysis(?=\w)|thinking\.\.\.(?=[^]*done thinking))|<!-{2}`,
];
const CLOSERS = [
  tag(`(?:/|end_(?:of_)?)${PRIVATE_NAME}`),
  String.raw`\[(?:/|end[ _])${THOUGHT}\]|\[begin final response\]`,
  String.raw`<channel\|>|<\|(?:channel\|?|im_start\|)>\s?(?:final|answer)|assistantfinal`,
  String.raw`\.\.\.done thinking\.`,
];
/** Ends a private block if one is open, and is ordinary text otherwise. */
const WEAK_CLOSER = String
  .raw`</details>|-->|<\|end\|>|<unused\d+>|<(?:answer|resposta)>|\[(?:answer|resposta)\]`;
const MARKER = new RegExp(
  `(?<closer>${CLOSERS.join("|")})|(?<opener>${OPENERS.join("|")})|${WEAK_CLOSER}`,
  "gi",
);
/** Reasoning in a fenced block, or quoted under "Thinking...". */
const SET_APART = new RegExp(
  `\`\`\`${PRIVATE}\\n[^\`]*\`\`\`|^[\\s>*_]{0,9}(?:thinking|pensando|reasoning)[.…*_]{1,6}\\s{0,4}(?:\\n>.*)+`,
  "gi",
);

/**
 * Drops reasoning and tool traffic, in any wrapper. A block that is never closed runs to the end,
 * and one that was never opened, as when a chat template opened it, runs from the start.
 */
export function withoutReasoning(source: TracedText): TracedText {
  const blocks: Span[] = [];
  let openedAt: number | undefined;
  for (const { index, 0: marker, groups } of matchesOf(MARKER, source.text)) {
    if (groups?.opener) openedAt ??= index;
    else if (groups?.closer || openedAt !== undefined) {
      blocks.push({ start: openedAt ?? blocks.at(-1)?.end ?? 0, end: index + marker.length });
      openedAt = undefined;
    }
  }
  if (openedAt !== undefined) blocks.push({ start: openedAt, end: source.text.length });
  return rewrite(without(source, blocks), SET_APART, "");
}

const OPENING_THOUGHTS = /^\s*<think(?:ing)?>[^]*?(<\/think(?:ing)?>|$)/i;

/**
 * The reasoning with which a model's reply opens. Narrower than `withoutReasoning`, for a text that
 * may be any document: there, `<plan>` or a stray closing tag must hide nothing.
 */
export function openingThoughts(text: string): Span & { isClosed: boolean } {
  const [thoughts = "", closer] = OPENING_THOUGHTS.exec(text) ?? [];
  return { start: 0, end: thoughts.length, isClosed: Boolean(closer) };
}

const ANSWER_TAG = "(?:final_?)?(?:answer|resposta)(?:_final)?";
const ANSWER_BLOCK = new RegExp(
  String.raw`<${ANSWER_TAG}>(?=\s*\S)|<\|begin_of_(?:solution|box)\|>`,
  "i",
);
const MODEL_TOKEN =
  /<\|(?:start|im_start)\|>assistant|<\|[\w ]{1,30}\|>|<\/s>|<turn\|>|\[end final response\]/gi;
const INLINE_TAG = /\$?\\(?:boxed|text(?:bf)?|mathbf|mathrm)\{|<\/?(?:cite|a)(?: [^<>]{0,300})?>/gi;
const FIELD_TAG = /<\/(?:c[oó]digo|code|texto|text|enunciado|descri[cç][aã]o)>/gi;
const OTHER_TAG = /<\/?[a-z_]{3,20}(?: [a-z]+=[^<>]{0,200})?>/gi;

/** Keeps what follows a tag that marks the answer, and drops a model's tokens and XML tags. */
export function withoutTags(source: TracedText): TracedText {
  const start = source.text.search(ANSWER_BLOCK);
  const answer = start > 0 ? without(source, [{ start: 0, end: start }]) : source;
  const bare = rewrite(rewrite(answer, MODEL_TOKEN, ""), INLINE_TAG, "");
  return rewrite(rewrite(bare, FIELD_TAG, " | "), OTHER_TAG, "\n");
}

const CITATION_MARK = either(
  "gimu",
  /【[^【】]{0,200}】|\ue200[^\ue200\ue201]{0,200}\ue201|(?:file)?cite(?:turn\d+[a-z]+\d+)+/,
  /:{0,2}contentReference\[[^[\]]{0,40}\](?:\{[^{}]{0,20}\})?|(?<!\b(?:[a-z]{1,2}|\d+))<sup(?: [^<>]{0,200})?>(?:[^<]|<\/?a\b){0,200}<\/sup>|\^\d{1,3}\^|\{\{[a-z]{1,9}:[^{}]{0,80}\}\}/,
  /\[(?:cite|citation|source|fonte|ref|doc|documento|web|file|trecho|chunk)(?![a-z])[^[\]\n]{0,120}\]/,
  // At the start of a line, a number opens a footnote or an entry.
  /(?<!^ {0,4})\[{1,2}[\^a-z]?\d{1,4}(?:[,;–-] ?\d{1,4}){0,9}\^?\]{1,2}(?:\([^()\s]{1,400}\))?/,
  /\(\[[^[\]\n]{1,80}\]\([^()\s]{1,400}\)\)|(?<=\])\((?:https?:|[#./])[^()\s]{0,400}\)/,
  // A raised digit after a short word is an exponent: m², ax².
  /[¹²³⁰⁴-⁹](?<=(?:[\p{L}\d]{3}|[^\p{L}\d]).)[¹²³⁰⁴-⁹]*/u,
);

/** Drops the addresses of links, and citation marks other than those that hold what is `kept`. */
export function withoutCitationMarks(source: TracedText, kept?: RegExp): TracedText {
  if (!/[[{^<【¹²³⁰-⁹\ue200]|citeturn/.test(source.text)) return source;
  const isKept = (mark: string): boolean => !mark.startsWith("(") && !!kept?.test(mark);
  return rewriteEach(source, CITATION_MARK, ([mark]) => isKept(mark) ? mark : "");
}

const STRING = String.raw`"(?:[^"\\]|\\.){0,20000}"`;
const SIDE_FIELD = new RegExp(
  `"(?:[a-z]+_)?${
    oneOf(`${PRIVATE} cita[cç][oõ]es documentos documents trechos chunks
      context[o]? related relacionad[ao]s alternativ[ae]s candidat[aeo]s descartad[ao]s metadata`)
  }(?:_[a-z]+)?" ?:\\s{0,9}(?:${STRING}|\\[(?:${STRING}|[^"[\\]]){0,20000}\\]|\\{(?:${STRING}|[^"{}]){0,20000}\\})`,
  "gi",
);
/** Codes that go with an entry, under whatever name, as opposed to the list itself. */
const SIDE_CODES =
  /"(?!c[oó]d|habilid|objetiv|resposta|answer|lista|skills|ite[mn]s)[^"]{1,40}" ?:\s{0,9}\[(?:\s{0,20}"E\w{7,9}",?){1,20}\s{0,20}\]/g;
const JSON_FENCE = /```json\s/i;

/** Lays out JSON as lines, wherever its fence opens, without the fields that hold no answer. */
export function jsonAnswerAsLines(source: TracedText): TracedText {
  const json = [SIDE_FIELD, SIDE_CODES].reduce(
    (rest, field) => rewrite(rest, field, '"":""'),
    source,
  );
  return jsonAsLines(json, Math.max(0, json.text.search(JSON_FENCE)));
}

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
