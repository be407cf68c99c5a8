// Folding touches every character of every answer, so it is one table-driven pass.

/** A stretch of folded text, by its offsets. */
export interface Span {
  start: number;
  end: number;
}

/** Folded text, and what it takes to find a span of it in the original. */
export interface Folding {
  /** Lower-case ASCII, with one kind of quote, dash and space. */
  folded: string;
  /** For each character left out, the offset in `folded` where it would have been. */
  dropped: number[];
  /** There may be HTML, an escape or struck-out text. */
  hasRareMarkup: boolean;
}

const unitOf = (character: string): number => character.charCodeAt(0);
const NEWLINE = unitOf("\n");
const SPACE = unitOf(" ");
const DASH = unitOf("-");

// Below the newline, a table entry is a class of characters rather than a folded one.
const [UNSEEN, INVISIBLE, STAR, UNDERSCORE, RARE_MARKUP] = [0, 1, 2, 3, 4];

/** What each UTF-16 unit folds to. Letters are filled in as they are met. */
const table = new Uint8Array(0x10000);
for (
  const [forms, entry] of [
    ["“”„«»", unitOf('"')],
    ["‘’", unitOf("'")],
    ["‐‑‒–—―−•·→", DASH],
    ["\u2028\u2029", NEWLINE],
    ["`\r\u00ad\u200b\u200c\u200d\ufeff", INVISIBLE],
    ["*", STAR],
    ["_", UNDERSCORE],
    ["<~\\&", RARE_MARKUP],
  ] as const
) for (const form of forms) table[unitOf(form)] = entry;
table.fill(INVISIBLE, 0x300, 0x370); // Combining accents.

function entryOf(unit: number): number {
  const known = table[unit] ?? UNSEEN;
  if (known !== UNSEEN) return known;
  const character = String.fromCharCode(unit);
  const base = character.normalize("NFKD").toLowerCase().charAt(0);
  // A letter of another script stays a letter, so that text in it is not taken for silence.
  const isLetter = /\p{L}/u.test(character);
  return table[unit] = /[\n -~]/.test(base) ? unitOf(base) : isLetter ? unitOf("x") : SPACE;
}

/** Whether a folded unit is a letter or a digit. */
export function isWordUnit(unit: number): boolean {
  return (unit >= 0x61 && unit <= 0x7a) || (unit >= 0x30 && unit <= 0x39);
}

function unitAt(text: string, index: number): number {
  return index >= 0 && index < text.length ? text.charCodeAt(index) : NEWLINE;
}

const decoder = new TextDecoder();
const scratch = new Uint8Array(1 << 15);

/** Drops case, accents and Markdown emphasis. Each UTF-16 unit gives one character, or none. */
export function foldWithoutEmphasis(text: string): Folding {
  const { length } = text;
  const bytes = length <= scratch.length ? scratch : new Uint8Array(length);
  const dropped: number[] = [];
  let hasRareMarkup = false;
  let size = 0;
  for (let index = 0; index < length; index++) {
    const unit = text.charCodeAt(index);
    const entry = table[unit] || entryOf(unit);
    if (entry >= NEWLINE) bytes[size++] = entry;
    else if (entry === RARE_MARKUP) {
      hasRareMarkup = true;
      bytes[size++] = unit;
    } else if (isDash(entry, unitAt(text, index - 1), unitAt(text, index + 1))) {
      bytes[size++] = DASH;
    } else dropped.push(size);
  }
  return { folded: textOf(bytes, size), dropped, hasRareMarkup };
}

/** Most answers are one word, for which a call to the decoder costs more than the work. */
function textOf(bytes: Uint8Array, size: number): string {
  if (size > 12) return decoder.decode(bytes.subarray(0, size));
  let text = "";
  for (let index = 0; index < size; index++) text += String.fromCharCode(bytes[index] ?? 0);
  return text;
}

/** A star that is a bullet, or an underscore that joins two words, is no emphasis. */
function isDash(entry: number, before: number, after: number): boolean {
  if (entry === STAR) return after === SPACE && (before === SPACE || before === NEWLINE);
  return entry === UNDERSCORE && isWordUnit(entryOf(before)) && isWordUnit(entryOf(after));
}

/** The folded form alone. */
export function fold(text: string): string {
  return foldWithoutEmphasis(text).folded;
}
