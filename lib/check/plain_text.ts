// A document without its markup: HTML, XML, LaTeX, Markdown links and the escapes of strings.
import { decodeHTMLStrict } from "entities/decode";
import { assemble, copyOf, original, type Piece, type TracedText } from "../text/traced.ts";

const MARKUP = new RegExp(
  [
    /<\/?(?<tag>[a-z][\w:-]{0,30})(?<attributes>\s[^<>]{0,600})?\/?>/,
    /&#?\w{1,10};/,
    /(?<=\])(?<target>\((?:https?:|[#./])[^()\s]{0,300}\))/,
    /\\u(?<unit>[\da-f]{4})/,
    /\\(?<accent>['`^~]|c(?=[ {]))[ {]?\\?(?<letter>[aeiouc])(?:(?<=\{\\?.)\})?/,
    /\\(?<command>(?:begin|end)\{[\w*]{1,30}\}|text\w{2,8}|emph|underline|item|hline|newline)/,
    /\\(?<escaped>[\\nrt"'/_*#&%()[\].|-])/,
  ].map(({ source }) => source).join("|"),
  "gi",
);

const ACCENTS: Record<string, string> = {
  "'": "\u0301",
  "`": "\u0300",
  "^": "\u0302",
  "~": "\u0303",
  c: "\u0327",
};
/** A quote inside a string becomes a curly one, which ends no field. */
const ESCAPES: Record<string, string> = { n: "\v", r: "", t: " ", '"': "”", "'": "’", "\\": "\n" };

const INLINE_TAG = /^(?:a|b|i|u|em|strong|code|span|mark|font|small|su[bp]|abbr|q|cite|wbr)$/;
const BLOCK_TAG =
  /^(?:p|div|h\d|[oud]l|d[td]|section|article|blockquote|table|body|title|summary)$/;
const SILENT_TAG = /^(?:t(?:head|body|foot)|html|head|main|details|label|img|hr|colgroup|col)$/;

/** Cells are parted by tabs, rows and paragraphs by line breaks. Any other text is left as it is. */
export function plainText(document: string): TracedText {
  const source = original(document);
  const pieces: Piece[] = [];
  let [from, isInCell] = [0, false];
  for (const { 0: markup, index: start, groups = {} } of document.matchAll(MARKUP)) {
    const tag = groups.tag?.toLowerCase();
    // An attribute can hold a citation. A link's or an anchor's only points to one.
    if (tag !== "a" && /\be[fim]\d\d/i.test(groups.attributes ?? "")) continue;
    const closes = markup.startsWith("</");
    if (tag === "td" || tag === "th" || tag === "tr") isInCell = !closes && tag !== "tr";
    const text = tag ? tagText(tag, closes, isInCell) : decoded(markup, groups);
    const between = copyOf(source, from, start);
    // Indentation between two tags is not layout.
    const isIndent = tag && document[from - 1] === ">" && /^\s*\n\s*$/.test(between.text);
    pieces.push(isIndent ? { ...between, text: " " } : between);
    pieces.push({ text, start, end: from = start + markup.length });
  }
  return from === 0 ? source : assemble(source, [...pieces, copyOf(source, from)]);
}

function tagText(tag: string, closes: boolean, isInCell: boolean): string {
  if (INLINE_TAG.test(tag) || SILENT_TAG.test(tag)) return "";
  if (tag === "td" || tag === "th") return closes ? "\t" : "";
  if (tag === "tr") return closes ? "\n" : "";
  if (tag === "br") return isInCell ? "\v" : "\n";
  if (tag === "li") return closes ? "" : isInCell ? "\v" : "\n- ";
  if (BLOCK_TAG.test(tag)) return isInCell ? "\v" : "\n";
  // Any other is an XML element, which names a field.
  return closes ? "\t" : `\t${tag}: `;
}

function decoded(markup: string, groups: Partial<Record<string, string>>): string {
  const { unit, accent, letter, command, escaped, target } = groups;
  if (target) return "";
  if (unit) return String.fromCharCode(parseInt(unit, 16));
  if (accent) return (letter + ACCENTS[accent.toLowerCase()]!).normalize();
  if (command) return command === "item" ? "- " : "";
  if (escaped) return ESCAPES[escaped] ?? escaped;
  return decodeHTMLStrict(markup).replace('"', "”");
}
