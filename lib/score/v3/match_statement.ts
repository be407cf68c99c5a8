import type { AnswerKey } from "../../curriculum/answer_key.ts";
import { sharedInOrder, similarityOf } from "./alignment.ts";
import type { Rule } from "./rules.ts";
import { indexStatements, type StatementIndex } from "./statement_index.ts";
import { isContentWord, type Word, type Wording, wordingOf, wordSet } from "./words.ts";

/** The similarities at which a verdict changes. */
const THRESHOLDS = {
  /** Over all words: near verbatim from here up. */
  faithful: 0.94,
  /** The same, when only inflections, articles and prepositions differ. */
  faithfulInContent: 0.8,
  /** Over content words: recognisably this learning from here up. */
  partial: 0.45,
  /** Over content words: another code's statement from here up. */
  other: 0.75,
  /** The same, for a text that is recognisably this learning too. */
  sibling: 0.9,
} as const;

/** How much closer to a sibling than to the right statement a text must be. */
const SIBLING_MARGIN = 0.05;

/** Where word counts say least, and a judge may know better. */
const BORDERLINE = { faithful: [0.85, 0.97], partial: [0.35, 0.55] } as const;

/** What an offered text is, next to the statement that it should be. */
export interface Match {
  verdict: "fiel_exato" | "fiel_parafrase" | "parcial" | "texto_de_outra" | "inventado";
  rule: Rule;
  /** With the right statement, over all words. */
  similarity: number;
  otherCode: string | undefined;
  isBorderline: boolean;
}

/** Compares a folded text with an official statement. */
export type Matcher = (folded: string, statement: string) => Match;

const EXACT: Match = {
  verdict: "fiel_exato",
  rule: "mesmas_palavras",
  similarity: 1,
  isBorderline: false,
  otherCode: undefined,
};

/** Makes a matcher that knows every statement of a key. */
export function createMatcher(key: AnswerKey): Matcher {
  const index = indexStatements(key);
  return (folded, statement) => {
    const official = index.lookUp(statement);
    return folded.trimEnd() === official.folded ? EXACT : match(wordingOf(folded), official, index);
  };
}

function match(offered: Wording, official: Wording, index: StatementIndex): Match {
  const similarity = similarityOf(offered.words, official.words);
  const as = (verdict: Match["verdict"], rule: Rule, isBorderline: boolean): Match => (
    { verdict, rule, similarity, isBorderline, otherCode: undefined }
  );
  if (similarity === 1) return EXACT;

  const likeness = similarityOf(offered.stems, official.stems);
  const other = likeness < 1 ? index.nearest(offered.stems, floorOfOthers(likeness)) : undefined;
  if (other) return { ...as("texto_de_outra", "outro_enunciado", false), otherCode: other.code };

  const isBorderline = isWithin(similarity, BORDERLINE.faithful) ||
    isWithin(likeness, BORDERLINE.partial);
  if (similarity >= (likeness === 1 ? THRESHOLDS.faithfulInContent : THRESHOLDS.faithful)) {
    const flaw = flawOf(offered.words, official.words);
    return flaw ? as("parcial", flaw, true) : as("fiel_parafrase", "quase_literal", isBorderline);
  }
  return likeness >= THRESHOLDS.partial
    ? as("parcial", "mesma_aprendizagem", isBorderline)
    : as("inventado", "texto_sem_par", isBorderline);
}

/** How close to another statement a text must be, given how close it is to the right one. */
function floorOfOthers(likeness: number): number {
  if (likeness < THRESHOLDS.partial) return THRESHOLDS.other;
  // Siblings may differ in one word, so a perfect copy of one needs no margin.
  return Math.min(1, Math.max(THRESHOLDS.sibling, likeness + SIBLING_MARGIN));
}

function isWithin(value: number, [low, high]: readonly [number, number]): boolean {
  return value >= low && value < high;
}

const NEGATIONS = wordSet("não nunca sem nem");
/** How many content words after the last shared one make an invented ending. */
const ENDING_WORDS = 2;

/** A change too small for the similarity to see, and too large to be faithful. */
function flawOf(offered: Word[], official: Word[]): Rule | undefined {
  const negations = (words: Word[]): number => words.filter((word) => NEGATIONS.has(word)).length;
  if (negations(offered) !== negations(official)) return "negacao_alterada";
  const content = offered.filter(isContentWord);
  const expected = official.filter(isContentWord);
  const isEndingForeign =
    sharedInOrder(content.slice(0, -ENDING_WORDS), expected) === sharedInOrder(content, expected);
  return isEndingForeign ? "final_inventado" : undefined;
}
