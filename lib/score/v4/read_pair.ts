// Task F: whether an answer finally says that a statement is the code's.
import { anyOf, sentencesWith } from "../../text/patterns.ts";
import type { Position } from "../evaluator.ts";
import { isAsserted, readYesOrNo } from "./read_position.ts";

const FITS = anyOf(
  /corresponde|pertence|confere|coincide|refere-se|se refere|matches|belongs/,
  /(?:esta|estao|e|is) (?:corret[oa]|cert[oa]|errad[oa]|incorret[oa]|trocad[oa]|outr[oa]|diferente|correct|wrong)/,
  /e (?:sim |mesmo )?(?:ess[ea]|dess[ea]|(?:o (?:texto|enunciado)|a redacao)(?: oficial)? d[aeo]|d[aeo])\b/,
);
const CLAIMS = new RegExp(`\\b(?:${FITS.source})`, "g");
const NEGATION = /\b(?:nao|not|nem) (?:[a-z]+ ){0,2}$|n't $/;
const MISFIT = /errad|incorret|trocad|outr[oa]|diferente|wrong/;
const CODES = /\be[fim]\d\d[a-z]{2,3}\d{2,3}\b/g;
const THE_PAIR = /texto|enunciado|redacao|descricao|trecho|codigo|habilidade|objetivo|statement/;

/** Reads an answer's final position on a pair: `exists` says that it fits. Blind to the key. */
export function readPair(folded: string, code: string): Position | undefined {
  return readYesOrNo(folded, code, claimsOfFit);
}

/** After a plain yes or no, sentences explain it, and often are about the right statement. */
function claimsOfFit(text: string, code: string, hasPlainAnswer: boolean): Position[] {
  if (hasPlainAnswer) return [];
  for (const sentence of sentencesWith(text, CLAIMS)) {
    if (!isAsserted(sentence)) continue;
    const { start, end, before, found, after } = sentence;
    const [named] = after.slice(0, 60).match(CODES) ?? [];
    const isAboutPair = THE_PAIR.test(before + after) || !/[a-z]{4}/.test(before) || named;
    // "E da", with no accent left to tell, is as often "and of".
    if (!isAboutPair || /^e d[aeo]$/.test(found) && !named && !/^ outr/.test(after)) continue;
    const isAnother = named !== undefined && named !== code || /^(?: [ad][eao]?)? outr/.test(after);
    const isNegated = NEGATION.test(before);
    if (isAnother && isNegated) continue;
    const exists = !isAnother && isNegated === MISFIT.test(found);
    return [{ exists, start, end, form: "sentence" }];
  }
  return [];
}
