// Which statement a text is, and how faithfully.
import type { AnswerKey } from "../curriculum/answer_key.ts";
import {
  isContentWord,
  sharedInOrder,
  similarityOf,
  type Wording,
  wordingOf,
} from "./alignment.ts";
import { fold } from "./fold.ts";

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

/** Why a text got its verdict. */
export type MatchRule =
  | "mesmas_palavras"
  | "quase_literal"
  | "final_inventado"
  | "negacao_alterada"
  | "mesma_aprendizagem"
  | "outro_enunciado"
  | "texto_sem_par";

/** What an offered text is, next to the statement that it should be. */
export interface StatementMatch {
  verdict: "fiel_exato" | "fiel_parafrase" | "parcial" | "texto_de_outra" | "inventado";
  rule: MatchRule;
  /** With the right statement, over all words. */
  similarity: number;
  otherCode: string | undefined;
  isBorderline: boolean;
}

/** Compares a folded text with an official statement. */
export type Matcher = (folded: string, statement: string) => StatementMatch;

const EXACT: StatementMatch = {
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
    // Most right answers are verbatim, and need no aligning.
    return folded.trimEnd() === official.folded ? EXACT : match(wordingOf(folded), official, index);
  };
}

function match(offered: Wording, official: Wording, index: StatementIndex): StatementMatch {
  const similarity = similarityOf(offered.words, official.words);
  const as = (
    verdict: StatementMatch["verdict"],
    rule: MatchRule,
    isBorderline: boolean,
  ): StatementMatch => (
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

const NEGATIONS = new Set(["nao", "nunca", "sem", "nem"]);
/** How many content words after the last shared one make an invented ending. */
const ENDING_WORDS = 2;

/** A change too small for the similarity to see, and too large to be faithful. */
function flawOf(offered: string[], official: string[]): MatchRule | undefined {
  const negations = (words: string[]): number => words.filter((word) => NEGATIONS.has(word)).length;
  if (negations(offered) !== negations(official)) return "negacao_alterada";
  const content = offered.filter(isContentWord);
  const expected = official.filter(isContentWord);
  const isEndingForeign =
    sharedInOrder(content.slice(0, -ENDING_WORDS), expected) === sharedInOrder(content, expected);
  return isEndingForeign ? "final_inventado" : undefined;
}

/** Another code's statement, and how alike the content words are. */
export interface Neighbour {
  code: string;
  similarity: number;
}

/** The key's statements as words, searchable by what they say. */
export interface StatementIndex {
  lookUp(statement: string): Wording;
  /** The statement most like these stems, if any reaches `floor`. The first code wins a tie. */
  nearest(stems: readonly string[], floor: number): Neighbour | undefined;
}

/** Indexes a key by the stems of its statements. */
export function indexStatements(key: AnswerKey): StatementIndex {
  const wordings = new Map<string, Wording>();
  const lookUp = (statement: string): Wording => {
    let found = wordings.get(statement);
    if (!found) wordings.set(statement, found = wordingOf(fold(statement)));
    return found;
  };
  const stemsAt = key.learnings.map(({ statement }) => lookUp(statement).stems);
  const holders = new Map<string, number[]>();
  stemsAt.forEach((stems, position) => {
    for (const stem of new Set(stems)) {
      if (!holders.get(stem)?.push(position)) holders.set(stem, [position]);
    }
  });

  const shared = new Int32Array(stemsAt.length);

  function nearest(stems: readonly string[], floor: number): Neighbour | undefined {
    // The stems shared in any order bound the similarity, so few statements need aligning.
    const needed = Math.max(1, Math.floor(stems.length * floor / (2 - floor)));
    const candidates: number[] = [];
    shared.fill(0);
    for (const stem of stems) {
      holders.get(stem)?.forEach((position) => {
        if (++shared[position]! === needed) candidates.push(position);
      });
    }
    let best: Neighbour | undefined;
    for (const position of candidates.sort((a, b) => a - b)) {
      const theirs = stemsAt[position]!;
      const most = Math.min(theirs.length, shared[position]!);
      if (2 * most / (stems.length + theirs.length) < floor) continue;
      const similarity = similarityOf(stems, theirs);
      if (best ? similarity > best.similarity : similarity >= floor) {
        best = { code: key.learnings[position]!.code, similarity };
      }
    }
    return best;
  }
  return { lookUp, nearest };
}
