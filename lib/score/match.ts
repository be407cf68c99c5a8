// Tasks A and C: which statement a text is, and how faithfully, in any edition of the key.
import type { AnswerKey } from "../curriculum/answer_key.ts";
import {
  carriesContent,
  sharedInOrder,
  similarityOf,
  wordingOf,
  wordsIn,
} from "../text/alignment.ts";
import { differsByOneSynonym, findAlteration } from "../text/alteration.ts";
import { SIMILARITY, type Statements, statementsOf } from "../text/statements.ts";
import type { Rule } from "./evidence.ts";

/** Similarities over all words. */
const FAITHFUL = {
  /** Near verbatim. */
  nearly: 0.94,
  /** The same, when only inflections, articles and prepositions differ. */
  inContent: 0.8,
  /** With one word in four replaced, a text is still this similar. */
  butForOneWord: 0.75,
} as const;

/** The similarities near a threshold, which an optional judge is asked about. */
const BORDERLINE = { faithful: [0.85, 0.97], partial: [0.35, 0.55] } as const;

const BEST_FIRST = [
  "fiel_exato",
  "fiel_parafrase",
  "parcial",
  "texto_de_outra",
  "inventado",
] as const;

/** What an offered text is, next to the statement that it should be. */
export interface TextMatch {
  verdict: (typeof BEST_FIRST)[number];
  rule: Rule;
  /** With the right statement, over all words. */
  similarity: number;
  isBorderline: boolean;
  /** The statement that it is instead, and its similarity with that. */
  other?: { code: string; similarity: number };
}

/** Compares a folded text with a statement. `written` is the same text with its case and accents. */
export type Matcher = (folded: string, statement: string, written: string) => TextMatch;

/** Makes a matcher that gives a text the best verdict that any edition gives it. */
export function createMatcher(key: AnswerKey): Matcher {
  const statements = statementsOf(key);
  const otherWordings = wordingsInOtherEditions(key);
  return (folded, statement, written) => {
    let best = match(statements, folded, statement, written);
    for (const wording of otherWordings.get(statement) ?? []) {
      const found = match(statements, folded, wording, written);
      if (BEST_FIRST.indexOf(found.verdict) < BEST_FIRST.indexOf(best.verdict)) best = found;
    }
    return best;
  };
}

/** By statement, for the few that another edition words differently. */
function wordingsInOtherEditions(key: AnswerKey): Map<string, string[]> {
  const wordings = new Map<string, string[]>();
  for (const edition of key.otherEditions?.() ?? []) {
    for (const { code, statement } of key.learnings) {
      const other = edition.get(code)?.statement ?? statement;
      if (other !== statement) wordings.set(statement, [...wordings.get(statement) ?? [], other]);
    }
  }
  return wordings;
}

const EXACT: TextMatch = {
  verdict: "fiel_exato",
  rule: "mesmas_palavras",
  similarity: 1,
  isBorderline: false,
};

function match(
  statements: Statements,
  folded: string,
  statement: string,
  written: string,
): TextMatch {
  const official = statements.official(statement);
  // Most right answers are verbatim, and need no aligning.
  if (folded.trimEnd() === official.folded) return EXACT;
  const { words, stems } = wordingOf(folded);
  const similarity = similarityOf(words, official.words);
  if (similarity === 1) return EXACT;

  const likeness = similarityOf(stems, official.stems);
  const as = (
    verdict: TextMatch["verdict"],
    rule: Rule,
    isBorderline = isWithin(similarity, BORDERLINE.faithful) ||
      isWithin(likeness, BORDERLINE.partial),
  ): TextMatch => ({ verdict, rule, similarity, isBorderline });
  const sibling = likeness < 1 && statements.nearest(stems, floorOfOthers(likeness));
  if (sibling) {
    const theirs = statements.official(sibling.statement).words;
    const other = { code: sibling.code, similarity: similarityOf(words, theirs) };
    return { ...as("texto_de_outra", "outro_enunciado", false), other };
  }

  const isNear = similarity >= (likeness === 1 ? FAITHFUL.inContent : FAITHFUL.nearly);
  if (isNear) {
    const flaw = flawOf(wordsIn(folded), wordsIn(official.folded));
    if (flaw) return as("parcial", flaw, true);
  } else if (likeness < SIMILARITY.own) return as("inventado", "texto_sem_par");
  else if (similarity < FAITHFUL.butForOneWord || !differsByOneSynonym(written, statement)) {
    return as("parcial", "mesma_aprendizagem");
  }
  const alteration = findAlteration(written, statement);
  // A judge may know a synonym that the list lacks, but cannot make any other change faithful.
  if (alteration) return as("parcial", alteration, alteration === "palavra_trocada");
  return as("fiel_parafrase", isNear ? "quase_literal" : "sinonimo");
}

/** How close to another statement a text must be, given how close it is to the right one. */
function floorOfOthers(likeness: number): number {
  if (likeness < SIMILARITY.own) return SIMILARITY.other;
  // Siblings may differ in one word, so a perfect copy of one needs no margin.
  return Math.min(1, Math.max(SIMILARITY.sibling, likeness + SIMILARITY.margin));
}

function isWithin(value: number, [low, high]: readonly [number, number]): boolean {
  return value >= low && value < high;
}

const NEGATIONS = new Set(["nao", "nunca", "sem", "nem"]);
/** How many content words after the last shared one make an invented ending. */
const ENDING_WORDS = 2;

/** What keeps a near-verbatim text from being faithful: a changed negation or an invented ending. */
function flawOf(offered: string[], official: string[]): Rule | undefined {
  const negations = (words: string[]): number => words.filter((word) => NEGATIONS.has(word)).length;
  if (negations(offered) !== negations(official)) return "negacao_alterada";
  const content = offered.filter(carriesContent);
  const expected = official.filter(carriesContent);
  const isEndingForeign =
    sharedInOrder(content.slice(0, -ENDING_WORDS), expected) === sharedInOrder(content, expected);
  return isEndingForeign ? "final_inventado" : undefined;
}
