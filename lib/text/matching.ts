// Which statement a text is, and how faithfully.
import { remembering } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import {
  createLexicon,
  sharedInOrder,
  similarityOf,
  type Stem,
  type Word,
  type Wording,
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

/** The similarities near a threshold, which an optional judge is asked about. */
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
  /** With the statement of `otherCode`. */
  otherSimilarity?: number;
  isBorderline: boolean;
}

/** Compares a text with an official statement. */
export type Matcher = (text: string, statement: string) => StatementMatch;

const EXACT: StatementMatch = {
  verdict: "fiel_exato",
  rule: "mesmas_palavras",
  similarity: 1,
  isBorderline: false,
  otherCode: undefined,
};

/** Makes a matcher of folded texts that knows every statement of a key. */
export function createFoldedMatcher(key: AnswerKey): Matcher {
  const wordingOf = createLexicon();
  const lookUp = remembering((statement) => wordingOf(fold(statement)));
  const nearest = indexStatements(
    key.learnings.map(({ code, statement }) => ({ code, stems: lookUp(statement).stems })),
  );
  return (folded, statement) => {
    const official = lookUp(statement);
    // Most right answers are verbatim, and need no aligning.
    if (folded.trimEnd() === official.folded) return { ...EXACT };
    const offered = wordingOf(folded);
    const found = match(offered, official, nearest);
    const other = found.otherCode && key.get(found.otherCode);
    if (other) found.otherSimilarity = similarityOf(offered.words, lookUp(other.statement).words);
    return found;
  };
}

function match(offered: Wording, official: Wording, nearest: Nearest): StatementMatch {
  const similarity = similarityOf(offered.words, official.words);
  const as = (
    verdict: StatementMatch["verdict"],
    rule: MatchRule,
    isBorderline: boolean,
  ): StatementMatch => (
    { verdict, rule, similarity, isBorderline, otherCode: undefined }
  );
  if (similarity === 1) return { ...EXACT };

  const likeness = similarityOf(offered.stems, official.stems);
  const otherCode = likeness < 1 ? nearest(offered.stems, floorOfOthers(likeness)) : undefined;
  if (otherCode) return { ...as("texto_de_outra", "outro_enunciado", false), otherCode };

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

/** What keeps a near-verbatim text from being faithful: a changed negation or an invented ending. */
function flawOf(offered: Word[], official: Word[]): MatchRule | undefined {
  const negations = (words: Word[]): number =>
    words.filter(({ text }) => NEGATIONS.has(text)).length;
  if (negations(offered) !== negations(official)) return "negacao_alterada";
  const content = offered.filter(({ stem }) => stem);
  const expected = official.filter(({ stem }) => stem);
  const isEndingForeign =
    sharedInOrder(content.slice(0, -ENDING_WORDS), expected) === sharedInOrder(content, expected);
  return isEndingForeign ? "final_inventado" : undefined;
}

/** The code whose statement is most like these stems, if any reaches `floor`. The first wins a tie. */
type Nearest = (stems: readonly Stem[], floor: number) => string | undefined;

/** Indexes statements by their stems. */
export function indexStatements(statements: readonly { code: string; stems: Stem[] }[]): Nearest {
  const holders = new Map<Stem, number[]>();
  statements.forEach(({ stems }, position) => {
    for (const stem of new Set(stems)) {
      if (!holders.get(stem)?.push(position)) holders.set(stem, [position]);
    }
  });
  const shared = new Int32Array(statements.length);

  return (stems, floor) => {
    // The stems shared in any order bound the similarity, so few statements need aligning.
    const needed = Math.max(1, Math.floor(stems.length * floor / (2 - floor)));
    // The commonest stems cost most to count and tell least, so they are taken to be shared.
    const assumed = Math.floor(needed / 2);
    const rarestFirst = stems.map((stem) => holders.get(stem) ?? [])
      .sort((a, b) => a.length - b.length);
    const candidates: number[] = [];
    shared.fill(assumed);
    for (const positions of rarestFirst.slice(0, stems.length - assumed)) {
      for (const position of positions) {
        if (++shared[position]! === needed) candidates.push(position);
      }
    }
    const mayReachFloor = (position: number): boolean => {
      const { length } = statements[position]!.stems;
      return 2 * Math.min(length, shared[position]!) / (stems.length + length) >= floor;
    };
    let best: { code: string; similarity: number } | undefined;
    for (const position of candidates.filter(mayReachFloor).sort((a, b) => a - b)) {
      const { code, stems: theirs } = statements[position]!;
      const similarity = similarityOf(stems, theirs);
      if (best ? similarity > best.similarity : similarity >= floor) best = { code, similarity };
    }
    return best?.code;
  };
}
