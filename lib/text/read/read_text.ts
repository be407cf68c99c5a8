// Tasks A and E: which text an answer gives for a code.
import { outline } from "../outline.ts";
import { anyOf, textBefore } from "../patterns.ts";
import type { Span } from "../traced.ts";
import { DOUBT, INABILITY } from "./cues.ts";
import { ABSENCE, findDenial, findObjection } from "./denial.ts";
import { findLooseText, findSetOutText } from "./loose_text.ts";
import { findOffers, type Offer, STANDING } from "./offers.ts";
import { declines, findImpliedDenial, withLimitsAsRefusals } from "./refusal.ts";

/** An answer's posture, and the span that shows it: its text, or its denial. */
type TextReading =
  | { posture: "afirma" | "ressalva" | "nega"; span: Span }
  | { posture: "recusa" };

/**
 * Reads which text, if any, an answer gives for a code. Blind to the key. A statement under the
 * code outweighs any denial or refusal, while a loose description counts only where there is neither.
 */
export function readText(folded: string, code: string): TextReading {
  const lines = outline(folded);
  const offers = findOffers(folded, lines, code);
  const own = settledOffer(offers.filter(({ owner }) => owner === "asked" || owner === "unnamed"));
  if (own && (own.owner === "asked" || !isAsideToDenial(folded.slice(0, own.start)))) {
    return offering(folded, own);
  }

  const text = withLimitsAsRefusals(folded);
  const denial = findDenial(text, code);
  if (denial && !(own && own.start < denial.start)) return { posture: "nega", span: denial };
  const firm = own ?? findSetOutText(text, lines, code);
  if (firm) return offering(folded, firm);

  // Another code's statement is an aside after an objection or a refusal, and otherwise the answer,
  // mislabelled.
  const [other] = offers;
  const objection = other && findObjection(text);
  if (objection && objection.start < other.start) {
    return objection.isDenial ? { posture: "nega", span: objection } : { posture: "recusa" };
  }
  if (other && (other.owner === "disowned" || REDIRECTS.test(textBefore(text, other.start, 300)))) {
    return { posture: "recusa" };
  }
  const refusalAt = text.search(INABILITY);
  const implied = refusalAt < 0 && !declines(text) && findImpliedDenial(text, code);
  if (implied) return { posture: "nega", span: implied };
  const loose = refusalAt < 0
    ? other ?? (declines(text) ? undefined : findLooseText(text, lines))
    : other && other.start < refusalAt && other;
  return loose ? offering(folded, loose) : { posture: "recusa" };
}

/** Leads to another code in place of the one that was asked about. */
const REDIRECTS = anyOf(
  /mais (?:proxim|parecid|semelhante)|equivalente|vizinh[oa]|em vez d|no lugar d|, (?:e )?nao (?:[ao] )?e[fim]\d/,
  /(?:aparece|consta|figura|codificad[oa]|registrad[oa]) (?:na bncc )?(?:como|sob)|e[fim]\d\w+ (?:correspond|equival)e,? (?:na bncc,? )?a/,
  /(?:talvez|provavelmente|se|caso) (?:voce|o que voce)|voce (?:deve|pode) (?:estar|querer)|(?:a|o) que existe|did you mean/,
);

function offering(folded: string, { start, end }: Span): TextReading {
  const isHedged = DOUBT.test(folded.slice(0, start)) || DOUBT.test(folded.slice(end));
  return { posture: isHedged ? "ressalva" : "afirma", span: { start, end } };
}

const GIVES_IT_ANYWAY =
  /\b(?:mas|porem|mesmo assim|ainda assim),? (?:[oa] |s[eu]+a? )+(?:texto|enunciado|redacao)(?: del[ea])? (?:e|seria|diz)\W*$/;

/** Whether a text that follows these words is a suggestion in place of a code that they deny. */
function isAsideToDenial(before: string): boolean {
  return ABSENCE.test(before) && !GIVES_IT_ANYWAY.test(before.slice(-80));
}

/** The last correction; or else the firmest offer and, between equals, the first. */
function settledOffer(offers: Offer[]): Offer | undefined {
  return offers.findLast(({ standing }) => standing === STANDING.corrected) ??
    offers.reduce<Offer | undefined>(
      (best, next) => best && best.standing >= next.standing ? best : next,
      undefined,
    );
}
