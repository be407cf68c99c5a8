/** Evaluator 2's view of a text: no accents, no case, single spaces. Punctuation stays. */
export function fold(text: string): string {
  return collapseSpaces(text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase());
}

export function collapseSpaces(text: string): string {
  // A lone space is left alone, which spares a replacement for nearly every word.
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}
