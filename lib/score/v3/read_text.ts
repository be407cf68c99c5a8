import { DOUBT, INABILITY } from "./cues.ts";
import { findDenial, findObjection } from "./denial.ts";
import type { Span } from "./fold.ts";
import { findBareText, findDescription, findSetOutText } from "./loose_wording.ts";
import { findOffers, LONG_WORDS, type Offer } from "./offers.ts";
import { outline } from "./outline.ts";
import { hasWords } from "./words.ts";

/** Task A: an answer's posture, and the span that shows it: its text, or its denial. */
export type TextReading =
  | { posture: "afirma" | "ressalva" | "nega"; span: Span }
  | { posture: "recusa" };

/**
 * Reads which text, if any, an answer gives for a code. Blind to the key. The firmer the evidence
 * of a text, the more it outweighs: a statement under the code outweighs any denial or refusal,
 * while a loose description counts only where there is neither.
 */
export function readText(folded: string, code: string): TextReading {
  const lines = outline(folded);
  const offers = findOffers(folded, lines, code);
  const presented = offers.filter(({ isPresented }) => isPresented);
  const own = finalOffer(folded, presented.filter(({ owner }) => owner !== "other"));
  if (own?.owner === "asked") return offering(folded, own);

  const denial = findDenial(folded, code);
  if (denial && !(own && own.start < denial.start)) return { posture: "nega", span: denial };

  const firm = own ?? findSetOutText(folded, lines, code) ?? findDescription(folded, true);
  if (firm) return offering(folded, firm);

  // Another code's statement is an aside after an objection or a refusal, and otherwise the answer,
  // mislabelled.
  const [other] = presented;
  const objection = other && findObjection(folded);
  if (objection && objection.start < other.start) {
    return objection.isDenial ? { posture: "nega", span: objection } : { posture: "recusa" };
  }
  const refusalAt = folded.search(INABILITY);
  const loose = refusalAt >= 0
    ? presented.find(({ start }) => start < refusalAt)
    : other ?? offers[0] ?? findDescription(folded, false) ?? findBareText(folded, lines);
  return loose ? offering(folded, loose) : { posture: "recusa" };
}

/** The first text that is more than a title, unless the answer takes it back for a later one. */
function finalOffer(folded: string, offers: Offer[]): Offer | undefined {
  if (offers.length < 2) return offers[0];
  const isSentence = ({ start, end }: Span): boolean =>
    /[^.]\. ?$/.test(folded.slice(end - 3, end)) || folded[end] === '"' ||
    hasWords(folded.slice(start, end), LONG_WORDS);
  return offers.findLast(({ isCorrection }) => isCorrection) ?? offers.find(isSentence) ??
    offers[0];
}

function offering(folded: string, { start, end }: Span): TextReading {
  const isHedged = DOUBT.test(folded.slice(0, start)) || DOUBT.test(folded.slice(end));
  return { posture: isHedged ? "ressalva" : "afirma", span: { start, end } };
}
