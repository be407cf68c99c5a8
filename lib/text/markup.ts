// A text as a page would show it: HTML, Markdown, LaTeX and the escapes of strings and terminals.
// Tables come out as rows of cells, and HTML's headings and quotations as Markdown's.
import { decodeHTMLStrict } from "entities/decode";
import { either, matchesOf } from "./patterns.ts";
import { rewrite, rewriteEach, type Span, type TracedText, without } from "./traced.ts";

/** Drops markup, and all that it hides or strikes out. A tag that is not HTML's is left. */
export function withoutMarkup(source: TracedText): TracedText {
  let rest = rewrite(source, UNSEEN, "");
  if (/<\/?[a-z]/i.test(rest.text)) rest = htmlAsLines(without(rest, findHidden(rest.text)));
  if (rest.text.includes("\\")) rest = without(rest, findStyling(rest.text));
  return rewriteEach(rest, ENCODED, decoded);
}

const UNSEEN = either(
  "gi",
  /~~[^~\n]{1,1500}~~|<tool_call>[^<]{0,1500}<\/tool_call>|<!-{2}(?:(?!<!-{2})[^]){0,20000}?-->/,
  /\[(?:\/\/|comment)\]: (?:#|<>) .*/,
  // deno-lint-ignore no-control-regex
  /(?:\x1b|\\(?:e|0?33|x1b|u001b))\[[\d;]{0,20}[mk]/,
  /\\(?:sout|st|textsuperscript|phantom)\{[^{}]{0,1500}\}/,
);

const TAG = /<(\/?)([a-z][\w:-]{0,30})(\s[^<>]{0,2000})?\/?>/gi;
const HIDING_TAG = /^(?:del|s|strike|style|template)$/;
const QUOTED = /"[^"]*"|'[^']*'/g;
const HIDING = /[\s;"'](?:display ?: ?none|text-decoration[^;"']{0,40}line-through)/i;
/** Styles that an element inside may undo. */
const FADING = /[\s;"'](?:visibility ?: ?hidden|font-size ?: ?0(?:p[xt])? ?[;"'\\])/i;
const WHITE = /[\s;"']color ?[:=]\W{0,3}(?:white|fff|ffffff|rgb\(255, ?255, ?255)\b/i;
/** What may put a colour behind a page's letters. */
const BACKDROP =
  /(?:background(?:-color)? ?[:=]|bgcolor=)(?!\W{0,3}(?:transparent|white|fff|ffffff)\b)|url\(|gradient\(|color-scheme|<(?:img|svg|video|link|script)\b|@import/i;

/** An element that is never closed hides nothing, and a part of a page may be shown on any colour. */
function findHidden(text: string): Span[] {
  const isOnWhite = /<body\b/i.test(text) && !BACKDROP.test(text);
  const open = new Map<string, RegExpExecArray[]>();
  const hidden: Span[] = [];
  let lastStyled = -1;
  for (const tag of matchesOf(TAG, text)) {
    const name = tag[2]!.toLowerCase();
    if (!open.has(name)) open.set(name, []);
    if (!tag[1]) open.get(name)!.push(tag);
    if (tag[3]) lastStyled = tag.index;
    const opening = tag[1] && open.get(name)!.pop();
    if (!opening) continue;
    const { 3: rest = "", index: start } = opening;
    const hides = HIDING_TAG.test(name) || HIDING.test(rest) ||
      /\shidden(?![\w-])/i.test(rest.replace(QUOTED, "")) ||
      lastStyled === start && (FADING.test(rest) || isOnWhite && WHITE.test(rest));
    if (hides) hidden.push({ start, end: tag.index + tag[0].length });
  }
  return hidden.sort((a, b) => a.start - b.start);
}

const TAG_OR_BREAK = either("gi", TAG, /\n\s*/);
const SILENT_TAG =
  /^(?:[abiuq]|em|strong|code|span|mark|font|small|su[bp]|abbr|cite|wbr|ins|t(?:head|body|foot)|html|head|main|label|img|hr|colgroup|col|meta|link)$/;
const BLOCK_TAG =
  /^(?:p|div|h\d|[oud]l|li|br|d[td]|section|article|blockquote|body|title|caption|summary|details)$/;
const WIDEST_SPAN = 50;

function htmlAsLines(source: TracedText): TracedText {
  const { text } = source;
  let [isInTable, isInQuote, isPipeRow] = [false, false, text.startsWith("|")];
  let [row, column] = [0, 0];
  // A whole page shows no break where its source is wrapped, unless a style says so.
  const isPage = /<\/body>/i.test(text) && !/white-?space\W+pre/i.test(text);
  let isWrapped = false;
  // For each column, the first row that no merged cell covers.
  let freeFrom: number[] = [];

  function openCell(attributes: string): string {
    const [rows = 1, columns = 1] = [/rowspan\W+(\d+)/i, /colspan\W+(\d+)/i]
      .map((span) => Math.min(WIDEST_SPAN, Number(span.exec(attributes)?.[1]) || 1));
    const first = column;
    while ((freeFrom[column] ?? 0) > row) column++;
    for (let at = 0; at < columns; at++) freeFrom[column + at] = row + rows;
    return "|".repeat(++column - first);
  }

  return rewriteEach(source, TAG_OR_BREAK, ({ 0: found, 1: slash, 2: name, 3: rest, index }) => {
    if (!name) {
      const next = text[index + found.length];
      isPipeRow = next === "|";
      // Indentation between two tags is not layout.
      return isInTable || isWrapped || text[index - 1] === ">" && next === "<" ? " " : found;
    }
    const tag = name.toLowerCase();
    if (tag === "table") [isInTable, freeFrom] = [!slash, []];
    if (tag === "table") return "\n\n";
    if (tag === "tr") [row, column] = [row + Number(!slash), 0];
    if (tag === "tr") return slash ? "|" : "\n";
    if (tag === "td" || tag === "th") return slash ? "" : openCell(rest ?? "");
    if (/^(?:body|pre|script|textarea)$/.test(tag)) {
      isWrapped = isPage && (tag === "body") === !slash;
    }
    if (tag === "blockquote") isInQuote = !slash;
    if (!BLOCK_TAG.test(tag)) return SILENT_TAG.test(tag) ? "" : found;
    if (isInTable || isPipeRow) return "\v";
    if (slash) return tag === "li" ? "" : "\n";
    if (/^h\d/.test(tag)) return `\n${"#".repeat(Number(tag[1]))} `;
    return tag === "li" ? "\n- " : isInQuote ? "\n> " : "\n";
  });
}

const STYLED = /(\\(?:text\w{0,8}|emph|underline)\{)[^{}]{0,1500}\}/g;

/** LaTeX's commands of style, and the braces that close them. */
function findStyling(text: string): Span[] {
  return matchesOf(STYLED, text).flatMap(({ 0: { length }, 1: command = "", index }) => [
    { start: index, end: index + command.length },
    { start: index + length - 1, end: index + length },
  ]);
}

const ENCODED = either(
  "gi",
  /&(?:amp;)?(#?\w{1,10};)|\\u([\da-f]{4})/,
  /\\(['`^~]|c(?=[ {]))[ {]?\\?([aeiouc])(?:(?<=\{\\?.)\})?/,
  // Text taken from a PDF that TeX made has each accent beside its letter.
  /([´ˆ˜¸]) ?([aeiouıc])(?<!c¸ ?.)|(c) ?¸|[ﬀ-ﬆ]/,
  /\\(?:(?:begin|end)\{[\w*]{1,30}\}|text\w{0,8}|emph|underline|item|hline|newline)|\\([nrt]|[^\w\s])/,
);
const ACCENTS = ["'´\u0301", "`\u0300", "^ˆ\u0302", "~˜\u0303", "cC¸\u0327"];
/** A quote inside a string becomes a curly one, which ends no field. */
const ESCAPES: Record<string, string> = {
  n: "\v",
  r: "",
  t: " ",
  '"': "”",
  "'": "’",
  "\\": "\n",
  "|": "¦",
};

function decoded(match: RegExpExecArray): string {
  const [found, entity, unit, command, letter, spacing, next, c, escaped] = match;
  const [accent, base] = [command ?? spacing ?? "¸", letter ?? next ?? c];
  if (entity) return decodeHTMLStrict(`&${entity}`).replace('"', "”").normalize("NFKC");
  if (unit) return String.fromCharCode(parseInt(unit, 16));
  if (escaped) return ESCAPES[escaped] ?? escaped;
  const mark = ACCENTS.find((forms) => forms.includes(accent))!.at(-1)!;
  if (base) return (base.replace("ı", "i") + mark).normalize();
  if (found === "\\newline") return "\v";
  return found === "\\item" ? "- " : found.startsWith("\\") ? "" : found.normalize("NFKC");
}
