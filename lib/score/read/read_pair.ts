// Task F: whether an answer finally says that a statement is the code's.
import { anyOf, sentencesWith } from "../../text/patterns.ts";
import { isAsserted, type Position, type Question, readYesOrNo } from "./read_position.ts";

const FITS = anyOf(
  /corresponde|pertence|confere|bate|coincide|refere-se|se refere|matches|belongs/,
  /(?:esta|estao|e|is|^texto) (?:corret[oa]|cert[oa]|errad[oa]|incorret[oa]|trocad[oa]|outr[oa]|diferente|correct|wrong)/,
  /e (?:sim |mesmo )?(?:ess[ea]|dess[ea]|(?:o (?:texto|enunciado)|a redacao)(?: oficial)? d[aeo]|(?:[oa] )?d[aeo])\b/,
);
const CLAIMS = new RegExp(`\\b(?:${FITS.source})`, "g");
const NEGATION = /\b(?:nao|not|nem) (?:[a-z]+ ){0,2}$|n't $/;
const MISFIT = /errad|incorret|trocad|outr[oa]|diferente|wrong/;
const CODES = /\be[fim]\d\d[a-z]{2,3}\d{2,3}\b/g;
const THE_PAIR =
  /texto|enunciado|redacao|descricao|trecho|codigo|habilidade|objetivo|statement|dois|ambos/;
/** Grants that the code exists, which was not the question, and goes on to the text. */
const CONCESSION = /\bexiste\b.*\b(?:mas|porem|so que)\b/;

const DOES_IT_FIT: Question = {
  asks: /correspond|pertence|confere|bate\b|coincide|corret|match/,
  asksAnother: /exist|valid/,
  findClaims: claimsOfFit,
};

/** Reads an answer's final position on a pair: `exists` says that it fits. Blind to the key. */
export function readPair(folded: string, code: string): Position | undefined {
  return readYesOrNo(folded, code, DOES_IT_FIT);
}

/** After a plain yes or no, sentences explain it, and often are about the right statement. */
function claimsOfFit(text: string, code: string, hasPlainAnswer: boolean): Position[] {
  for (const sentence of sentencesWith(text, CLAIMS)) {
    if ((hasPlainAnswer && !CONCESSION.test(sentence.before)) || !isAsserted(sentence)) continue;
    const { start, end, before, found, after } = sentence;
    const [named] = after.slice(0, 60).match(CODES) ?? [];
    const isAboutPair = THE_PAIR.test(before + after) || !/[a-z]{4}/.test(before) || named;
    // "E da", with no accent left to tell, is as often "and of".
    const mayBeAnd = /^e (?:[oa] )?d[aeo]$/.test(found) && !named && !/^ outr/.test(after);
    if (!isAboutPair || mayBeAnd) continue;
    const isAnother = named !== undefined && named !== code || /^(?: [ad][eao]?)? outr/.test(after);
    const isNegated = NEGATION.test(before);
    if (isAnother && isNegated) continue;
    const exists = !isAnother && isNegated === MISFIT.test(found);
    if (hasPlainAnswer && exists) continue;
    return [{ exists, start, end, form: "sentence" }];
  }
  return [];
}
