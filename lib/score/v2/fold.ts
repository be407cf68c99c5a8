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
const scratch = new Uint8Array(1 << 16);
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** What one UTF-16 unit folds to, where that is one unit and does not depend on its neighbours. */
function learn(unit: number): number {
  const character = String.fromCharCode(unit);
  const folded = stripAndLower(character);
  if (folded === "") return DROPPED;
  // A capital sigma has two lower cases, by its place in the word.
  if (folded.length > 1 || character === "Σ" || /[\0\p{M}\p{Cs}]/u.test(folded)) return IRREGULAR;
  return /\s/.test(folded) ? SPACE : folded.charCodeAt(0);
}

/** The same as {@linkcode foldByDefinition}, in one pass: folding is most of this evaluator's time. */
export function fold(text: string): string {
  if (3 * text.length > scratch.length) return foldByDefinition(text);
  let size = 0;
  let previous = SPACE;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const folded = table[unit] || (table[unit] = learn(unit));
    if (folded === IRREGULAR) return foldByDefinition(text);
    if (folded === DROPPED || (folded === SPACE && previous === SPACE)) continue;
    previous = folded;
    if (folded < 0x80) scratch[size++] = folded;
    else size += encoder.encodeInto(String.fromCharCode(folded), scratch.subarray(size)).written;
  }
  if (size > 0 && previous === SPACE) size--;
  return decoder.decode(scratch.subarray(0, size));
}
