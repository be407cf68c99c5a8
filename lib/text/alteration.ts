// Changes of a word or two, which a similarity misses: whether they alter a statement's meaning.
import { carriesContent } from "./alignment.ts";
import { fold } from "./fold.ts";
import {
  areCognates,
  areSynonyms,
  numberIn,
  operationIn,
  rootOf,
  singularOf,
} from "./vocabulary.ts";

/** How a text that is nearly a statement comes to say something else. */
type Alteration =
  | "verbo_alterado"
  | "numero_alterado"
  | "operacao_alterada"
  | "nome_alterado"
  | "negacao_alterada"
  | "palavra_trocada";

const NEGATIONS = new Set("nao nunca jamais sem nem nenhum nenhuma exceto anti contra".split(" "));

/**
 * The first way in which a text changes what a statement says, if any. Both are as written, since
 * a capital marks a name. It is meant for texts that are nearly the same, and of about one length.
 */
export function findAlteration(text: string, statement: string): Alteration | undefined {
  const [offered, official] = [wordsOf(text), wordsOf(statement)];
  const differIn = (meaningsOf: (words: string[]) => unknown): boolean =>
    String(meaningsOf(offered)) !== String(meaningsOf(official));
  if (differIn(([first = ""]) => rootOf(first))) return "verbo_alterado";
  if (differIn((words) => words.map(numberIn).filter(Boolean))) return "numero_alterado";
  if (differIn((words) => words.map(operationIn).filter(Boolean).sort())) {
    return "operacao_alterada";
  }

  const [added, missing] = unmatched(offered, official, (a, b) => rootOf(a) === rootOf(b));
  if (added.length + missing.length === 0) return undefined;
  const names = new Set([...namesIn(text), ...namesIn(statement)]);
  if ([...added, ...missing].some((word) => names.has(word))) return "nome_alterado";
  if ([...added, ...missing].some((word) => NEGATIONS.has(word))) return "negacao_alterada";
  // Opposites cannot all be listed, so any replacement counts unless it is a known equivalent.
  const [foreign, replaced] = unmatched(added, missing, meanTheSame);
  return foreign.length > 0 && replaced.length > 0 ? "palavra_trocada" : undefined;
}

/** Whether a text is a statement with one content word replaced by a synonym. */
export function differsByOneSynonym(text: string, statement: string): boolean {
  const offered = wordsOf(text).filter(carriesContent);
  const official = wordsOf(statement).filter(carriesContent);
  if (offered.length !== official.length) return false;
  const [change, ...more] = offered.map((word, at) => [word, official[at]!] as const)
    .filter(([a, b]) => a !== b && rootOf(a) !== rootOf(b));
  return change !== undefined && more.length === 0 && areSynonyms(...change);
}

/** Whether two statements differ only in plurals, case, accents or punctuation. */
export function areTwins(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > a.length / 3) return false;
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  return ours.length === theirs.length &&
    ours.every((word, at) => singularOf(word) === singularOf(theirs[at]!));
}

/** Folded words. "1.000" is one. */
function wordsOf(text: string): string[] {
  return fold(text).replace(/(?<=\d)[. ](?=\d{3}\b)/g, "").match(/[a-z0-9]+/g) ?? [];
}

/** The content words of each text that are left once equal ones, and then like ones, are paired. */
function unmatched(
  ours: readonly string[],
  theirs: readonly string[],
  areAlike: (a: string, b: string) => boolean,
): [ours: string[], theirs: string[]] {
  const left = theirs.filter(carriesContent);
  const takes = (isPair: (other: string) => boolean): boolean => {
    const at = left.findIndex(isPair);
    return at >= 0 && left.splice(at, 1).length > 0;
  };
  const unequal = ours.filter((word) => carriesContent(word) && !takes((other) => other === word));
  return [unequal.filter((word) => !takes((other) => areAlike(word, other))), left];
}

function meanTheSame(a: string, b: string): boolean {
  return areCognates(a, b) || areSynonyms(a, b) || (numberIn(a) ?? a) === (numberIn(b) ?? b);
}

/** A capitalised word that opens no sentence. */
const NAME = /\p{Lu}(?<=[\p{L}\d,;)] ?[ (/-]["“‘]?.)[\p{L}\p{M}]+/gu;

function namesIn(text: string): string[] {
  const names = text.match(NAME) ?? [];
  // In a title, or a text all in capitals, they mark nothing.
  return 2 * names.length > text.split(" ").length ? [] : names.map(fold);
}
