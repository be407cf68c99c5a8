import { Buffer } from "node:buffer";

/** A text without its markup, beside a copy for patterns to search. Offsets agree between them. */
export interface PlainText {
  text: string;
  /** Lower-case ASCII, with one kind of quote, dash and space. */
  folded: string;
}

const EQUIVALENTS: Readonly<Record<string, string>> = {
  '"': "“”„«»",
  "'": "‘’",
  "-": "‐‑‒–—―−•·→",
  ".": "…",
  "\n": "\u2028\u2029",
  " ": "_\t\r",
};

/** Each UTF-16 unit's folded form, filled in as units are met. */
const foldedUnits = new Uint8Array(0x10000);
for (const [plain, forms] of Object.entries(EQUIVALENTS)) {
  for (const form of forms) foldedUnits[form.charCodeAt(0)] = plain.charCodeAt(0);
}

function foldUnit(unit: number): number {
  const character = String.fromCharCode(unit);
  const base = character.normalize("NFKD").toLowerCase().charAt(0);
  // A letter of another script stays a letter, so that text in it is not taken for silence.
  const folded = /[\n -~]/.test(base) ? base : /\p{L}/u.test(character) ? "x" : " ";
  return foldedUnits[unit] = folded.charCodeAt(0);
}

const scratch = Buffer.alloc(1 << 14);

/** Drops case and accents, and keeps the length. */
export function fold(text: string): string {
  const { length } = text;
  const bytes = length <= scratch.length ? scratch : Buffer.alloc(length);
  for (let index = 0; index < length; index++) {
    const unit = text.charCodeAt(index);
    bytes[index] = foldedUnits[unit] || foldUnit(unit);
  }
  return bytes.toString("latin1", 0, length);
}

const EMPHASIS = /[*`\u00ad\u200b-\u200d\ufeff]+/g;
const NEEDS_CARE = /[<~\\\u0300-\u036f]|&\w{2,4};/;
const STAR_BULLET = /^( {0,12})\* /gm;
const LINE_TAG = /<\/?(?:p|li|ul|ol|tr|div|h\d|blockquote)>/gi;
const INLINE_TAG = /<\/?(?:b|i|u|em|strong|code|span|mark)>|\\(?=[^\w\s])/gi;

/**
 * Prepares an answer for reading: drops private reasoning, struck-out text, emphasis and any echo
 * of the question, and lays JSON out as lines.
 */
export function plainText(answer: string, questions: readonly string[] = []): PlainText {
  let text = answer.includes("think>") ? withoutReasoning(answer) : answer;
  text = jsonAsLines(text) ?? text;
  for (const question of questions) {
    if (text.length >= question.length) text = text.replaceAll(question, "");
  }
  if (NEEDS_CARE.test(text)) text = withoutRareMarkup(text);
  text = text.replace(STAR_BULLET, "$1- ").replace(EMPHASIS, "");
  return { text, folded: fold(text) };
}

function withoutReasoning(answer: string): string {
  const end = answer.lastIndexOf("</think>");
  if (end >= 0) return answer.slice(end + "</think>".length);
  return answer.trimStart().startsWith("<think>") ? "" : answer;
}

function withoutRareMarkup(text: string): string {
  return text.replace(/[\u0300-\u036f]{3,}/g, "").normalize("NFC").replace(/[\u0300-\u036f]/g, "")
    .replace(/~~[^~\n]{1,1500}~~/g, "")
    .replace(LINE_TAG, "\n").replace(/<\/?t[dh]>/gi, "|").replace(/<br ?\/?>|&nbsp;/gi, " ")
    .replace(INLINE_TAG, "").replaceAll("&quot;", '"');
}

const JSON_START = /^\s*(?:```(?:json)?\s*)?(?=[[{])/i;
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
  return Object.entries(value)
    .map(([name, field]) => `${name}: ${layOut(field, depth + 1)}`).join(" | ");
}
