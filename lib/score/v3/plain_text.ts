import { foldWithoutEmphasis, type Span } from "./fold.ts";

/** An answer made ready for reading. */
export interface PlainText {
  /** What the readers search: lower-case ASCII, without markup. */
  folded: string;
  /** A span of `folded` as the model wrote it, less its emphasis. The whole text by default. */
  quote(span?: Span): string;
}

/** An echo of the question starts within this many characters. */
const ECHO_REACH = 80;

/**
 * Prepares an answer for reading: drops private reasoning, tool calls, struck-out text, markup and
 * any echo of the question, and lays JSON out as lines.
 */
export function plainText(answer: string, questions: readonly string[] = []): PlainText {
  let text = jsonAsLines(answer) ?? answer;
  for (const question of questions) {
    if (text.length < question.length) continue;
    if (text.slice(0, ECHO_REACH + question.length).includes(question)) {
      text = text.replaceAll(question, "");
    }
  }
  let result = foldWithoutEmphasis(text);
  if (result.hasRareMarkup) {
    text = withoutReasoning(text);
    text = withoutRareMarkup(jsonAsLines(text) ?? text);
    result = foldWithoutEmphasis(text);
  }
  const { folded, dropped } = result;
  return {
    folded,
    quote({ start, end } = { start: 0, end: folded.length }) {
      const first = countUpTo(dropped, start);
      const last = Math.max(first, countUpTo(dropped, end - 1));
      let quoted = "";
      let from = start + first;
      for (let index = first; index < last; index++) {
        const gap = (dropped[index] ?? 0) + index;
        quoted += text.slice(from, gap);
        from = gap + 1;
      }
      return quoted + text.slice(from, end + last);
    },
  };
}

/** How many of the sorted numbers are at most `limit`. */
function countUpTo(sorted: readonly number[], limit: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function withoutReasoning(text: string): string {
  const end = text.lastIndexOf("</think>");
  if (end >= 0) return text.slice(end + "</think>".length);
  return text.trimStart().startsWith("<think>") ? "" : text;
}

const RARE_MARKUP: readonly (readonly [RegExp, string])[] = [
  [/~~[^~\n]{1,1500}~~|<(?:del|s)>[^<]{1,1500}<\/(?:del|s)>/gi, ""],
  [/<tool_call>[^<]{0,1500}<\/tool_call>/gi, ""],
  [/<\/?(?:p|li|ul|ol|tr|div|h\d|blockquote)>/gi, "\n"],
  [/<\/?t[dh]>/gi, "|"],
  [/<br ?\/?>|&nbsp;/gi, " "],
  [/<\/?(?:b|i|u|em|strong|code|span|mark)>|\\(?=[^\w\s])/gi, ""],
  [/&quot;/gi, '"'],
];

function withoutRareMarkup(text: string): string {
  return RARE_MARKUP.reduce((rest, [markup, plain]) => rest.replace(markup, plain), text);
}

const JSON_START = /^\s{0,20}(?:```(?:json)?\s{0,20})?(?=[[{])/i;
const MAX_JSON_DEPTH = 8;

function jsonAsLines(text: string): string | undefined {
  const start = JSON_START.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const end = Math.max(text.lastIndexOf("}"), text.lastIndexOf("]")) + 1;
  try {
    return `${layOut(JSON.parse(text.slice(start, end)), 0)}\n${text.slice(end)}`;
  } catch {
    return undefined;
  }
}

/** An array becomes lines, and an object a table row, which keeps a code beside its text. */
function layOut(value: unknown, depth: number): string {
  if (value === null || depth > MAX_JSON_DEPTH) return "";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map((entry) => `\n${layOut(entry, depth + 1)}`).join("");
  if (isToolCall(value)) return "";
  return Object.entries(value)
    .map(([name, field]) => `${name}: ${layOut(field, depth + 1)}`).join(" | ");
}

/** A small model may write out a tool's call, or its description, instead of calling it. */
function isToolCall(value: object): boolean {
  return "name" in value && typeof value.name === "string" &&
    ("arguments" in value || /^[a-z]+(?:_[a-z]+)+$/.test(value.name));
}
