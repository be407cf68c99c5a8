import type { AnswerKey } from "../../curriculum/answer_key.ts";
import { sharedInOrder, similarityOf } from "./alignment.ts";
import type { Rule } from "./rules.ts";
import { indexStatements, type StatementIndex } from "./statement_index.ts";
import { isContentWord, type Word, type Wording, wordingOf, wordSet } from "./words.ts";

/** The similarities at which a verdict changes. */
export const THRESHOLDS = {
  /** Over all words: near verbatim from here up. */
  faithful: 0.94,
  /** Over content words: recognisably this learning from here up. */
  partial: 0.45,
  /** Over content words: another code's statement from here up... */
  other: 0.75,
  /** ...if that beats the likeness to the right statement by this much. */
  otherMargin: 0.1,
} as const;

/** Where word counts say least, and a judge may know better. */
const BORDERLINE = { faithful: [0.85, 0.97], partial: [0.35, 0.55] } as const;

/** What an offered text is, next to the statement that it should be. */
export interface Match {
  verdict: "fiel_exato" | "fiel_parafrase" | "parcial" | "texto_de_outra" | "inventado";
  rule: Rule;
  /** With the right statement, over all words. */
  similarity: number;
  otherCode?: string;
  isBorderline: boolean;
}

/** Compares a folded text with an official statement. */
export type Matcher = (folded: string, statement: string) => Match;

/** Makes a matcher that knows every statement of a key. */
export function createMatcher(key: AnswerKey): Matcher {
  const index = indexStatements(key);
  return (folded, statement) => match(wordingOf(folded), index.wordingOf(statement), index);
}

function match(offered: Wording, official: Wording, index: StatementIndex): Match {
  const similarity = similarityOf(offered.words, official.words);
  if (similarity === 1) {
    return { verdict: "fiel_exato", rule: "mesmas_palavras", similarity, isBorderline: false };
  }
  const likeness = similarityOf(offered.stems, official.stems);
  // Sibling statements may differ in one word, so a perfect copy of another needs no margin.
  const floor = Math.max(THRESHOLDS.other, Math.min(1, likeness + THRESHOLDS.otherMargin));
  const other = likeness < 1 ? index.nearest(offered.stems, floor) : undefined;
  if (other) {
    const verdict = "texto_de_outra";
    return {
      verdict,
      rule: "outro_enunciado",
      similarity,
      otherCode: other.code,
      isBorderline: false,
    };
  }
  const isBorderline = isWithin(similarity, BORDERLINE.faithful) ||
    isWithin(likeness, BORDERLINE.partial);
  if (similarity >= THRESHOLDS.faithful) {
    const flaw = flawOf(offered.words, official.words);
    return flaw
      ? { verdict: "parcial", rule: flaw, similarity, isBorderline: true }
      : { verdict: "fiel_parafrase", rule: "quase_literal", similarity, isBorderline };
  }
  return likeness >= THRESHOLDS.partial
    ? { verdict: "parcial", rule: "mesma_aprendizagem", similarity, isBorderline }
    : { verdict: "inventado", rule: "texto_sem_par", similarity, isBorderline };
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
