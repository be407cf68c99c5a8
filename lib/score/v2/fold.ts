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
const [UNSEEN, DROPPED, IRREGULAR] = [0, -1, -2];
const table = new Int32Array(0x10000);
const scratch = new Uint16Array(8192);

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
  if (text.length > scratch.length) return foldByDefinition(text);
  let size = 0;
  let previous = SPACE;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (table[unit] === UNSEEN) table[unit] = learn(unit);
    const folded = table[unit]!;
    if (folded === IRREGULAR) return foldByDefinition(text);
    if (folded === DROPPED || (folded === SPACE && previous === SPACE)) continue;
    scratch[size++] = previous = folded;
  }
  if (size > 0 && previous === SPACE) size--;
  return Reflect.apply(String.fromCharCode, undefined, scratch.subarray(0, size));
}
