/** Evaluator 2's view of a text: no accents, no case, single spaces. Punctuation stays. */
export function foldByDefinition(text: string): string {
  return collapseSpaces(stripAndLower(text));
}

export function collapseSpaces(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function stripAndLower(text: string): string {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

const SPACE = 0x20;
const DROPPED = -1;
const IRREGULAR = -2;
const table = new Int32Array(0x10000);
const bytes = new Uint8Array(1 << 16);
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** What a character folds to, where that is ASCII or itself and does not depend on its neighbours. */
function learn(unit: number): number {
  const character = String.fromCharCode(unit);
  const folded = stripAndLower(character);
  if (folded === "") return DROPPED;
  if (/^\s$/.test(folded)) return SPACE;
  // Marks may be reordered, and U+FFFD may stand for a lone surrogate.
  if (/[\0\p{M}\ufffd]/u.test(folded)) return IRREGULAR;
  return folded === character || /^[!-~]$/.test(folded) ? folded.charCodeAt(0) : IRREGULAR;
}

/** The same as {@linkcode foldByDefinition}, in one pass over UTF-8, which is far quicker to index. */
export function fold(text: string): string {
  if (/^[ -~]{0,16}$/.test(text)) return collapseSpaces(text.toLowerCase());
  const { read, written } = encoder.encodeInto(text, bytes);
  if (read < text.length) return foldByDefinition(text);
  let size = 0;
  let previous = SPACE;
  for (let at = 0; at < written;) {
    const start = at;
    let unit = bytes[at++]!;
    if (unit >= 0xf0) return foldByDefinition(text);
    if (unit >= 0xe0) unit = (unit & 0xf) << 12 | (bytes[at++]! & 0x3f) << 6 | bytes[at++]! & 0x3f;
    else if (unit >= 0x80) unit = (unit & 0x1f) << 6 | bytes[at++]! & 0x3f;
    const folded = table[unit] || (table[unit] = learn(unit));
    if (folded === IRREGULAR) return foldByDefinition(text);
    if (folded === DROPPED || (folded === SPACE && previous === SPACE)) continue;
    previous = folded;
    // In place: what is written is never longer than what was read.
    if (folded < 0x80) bytes[size++] = folded;
    else for (let from = start; from < at;) bytes[size++] = bytes[from++]!;
  }
  if (size > 0 && previous === SPACE) size--;
  return decoder.decode(bytes.subarray(0, size));
}
