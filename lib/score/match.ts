// Tasks A and C: how faithful a text is, in any edition of the key, and wary of small changes.
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { differsByOneSynonym, findAlteration } from "../text/alteration.ts";
import { createFoldedMatcher, type StatementMatch } from "../text/matching.ts";
import type { Rule } from "./evidence.ts";

/** What a text is, and by which rule. */
export type TextMatch = Omit<StatementMatch, "rule"> & { rule: Rule };

/** Compares a folded text with a statement. `written` is the same text with its case and accents. */
export type SpanMatcher = (folded: string, statement: string, written: string) => TextMatch;

const BEST_FIRST = ["fiel_exato", "fiel_parafrase", "parcial", "texto_de_outra", "inventado"];
/** With one word in four replaced, a text is still this similar. */
const ONE_WORD_AWAY = 0.75;

/** Makes a matcher that gives a text the best verdict that any edition gives it. */
export function createEditionsMatcher(key: AnswerKey): SpanMatcher {
  const match = createFoldedMatcher(key);
  const otherWordings = wordingsInOtherEditions(key);

  const matchOne: SpanMatcher = (folded, statement, written) => {
    const found: TextMatch = match(folded, statement);
    const isSynonym = found.rule === "mesma_aprendizagem" && found.similarity >= ONE_WORD_AWAY &&
      differsByOneSynonym(written, statement);
    if (found.verdict !== "fiel_parafrase" && !isSynonym) return found;
    // A judge may know a synonym that the list lacks, but cannot make any other change faithful.
    const rule = findAlteration(written, statement);
    if (rule) {
      return { ...found, verdict: "parcial", rule, isBorderline: rule === "palavra_trocada" };
    }
    return isSynonym ? { ...found, verdict: "fiel_parafrase", rule: "sinonimo" } : found;
  };

  return (folded, statement, written) => {
    let best = matchOne(folded, statement, written);
    for (const wording of otherWordings.get(statement) ?? []) {
      const found = matchOne(folded, wording, written);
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
