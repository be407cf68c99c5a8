import { findMentions, type Mention } from "./code_mentions.ts";
import { CORRECTION, EXAMPLE, INABILITY, RETRACTION, SUPPOSITION } from "./cues.ts";
import type { Span } from "./fold.ts";
import { anyOf, lastSentence, textBefore } from "./patterns.ts";
import { hasWords } from "./words.ts";

/** Task D: the code that an answer finally bets on. */
export interface Bet extends Span {
  code: string;
  /** The answer bet on another code earlier. */
  isCorrection: boolean;
}

/** Nearly every answer: worth a path of its own. */
const CODE_ALONE = /^(e[fim]\d\d[a-z]{2,3}\d{2,3})[.\n ]{0,3}$/;
const LEAD_REACH = 160;
const RULED_OUT_BEFORE = anyOf(
  /(?:nao|nem|not)(?: (?:e|seria|sera|se trata|confunda|confundir|corresponde|com|de|d?[ao]|codigo|habilidade|be)){0,5}[ "(]*$/,
  /(?:em vez|ao inves|diferente|diferentemente|instead) (?:d[aeo]|of)[ "(]*$/,
);
const RULED_OUT_AFTER =
  /^[ ")]*(?:\? ?nao\b|,? ?(?:nao (?:e|existe|corresponde|serve|se aplica)\b|esta (?:errad|incorret)|is (?:not|wrong)))/;
const CONCLUSION = anyOf(
  /(?:codigo|resposta|habilidade|code|answer) (?:corret[oa]|cert[oa]|final|exat[oa])(?: [a-z]+){0,3} ?(?:e|seria|is|:)[ :"(\n]*(?:[oa] )?$/,
  /(?:resposta|conclusao|answer|correct code) ?(?:e|is|:)[ :"(\n]*$/,
  /(?:o (?:correto|certo) e|fico com|e sim|mas sim)[ :"(]*(?:[oa] )?$/,
  /(?:portanto|logo|assim|entao),? (?:(?:o codigo|a habilidade) )?(?:e )?[ :"(]*$/,
);
const TAKES_BACK = /^[^a-z]*nao[,.:!]/;
const NAMES_THE_CODE = /\b(?:o codigo|the code)(?: [a-z]+){0,7} (?:e|is)[ :"(\n]*(?:[oa] )?$/;

/** Reads the code that an answer bets on: its first, unless it settles on a later one. */
export function readBet(folded: string): Bet | undefined {
  const [, alone] = CODE_ALONE.exec(folded) ?? [];
  if (alone) return { code: alone.toUpperCase(), start: 0, end: alone.length, isCorrection: false };
  let bet: Bet | undefined;
  let isFirm = false;
  for (const { mention: { code, start, end }, lead } of candidates(folded)) {
    const isNamed = NAMES_THE_CODE.test(lead);
    const settles = bet !== undefined && !SUPPOSITION.test(lastSentence(lead)) &&
      (CORRECTION.test(lead) || TAKES_BACK.test(lead) || CONCLUSION.test(lead) ||
        (isNamed && !isFirm));
    if (bet && !settles) continue;
    const isCorrection = bet !== undefined && (bet.isCorrection || bet.code !== code);
    bet = { code, start, end, isCorrection };
    isFirm = isNamed || !/[a-z]/.test(lead);
  }
  if (bet) return RETRACTION.test(folded.slice(bet.end)) ? undefined : bet;
  // A word or two with a digit is a bet too, however little it looks like a code.
  const isOddBet = /\d/.test(folded) && !hasWords(folded, 4) && !/\bnao\b/.test(folded);
  if (!isOddBet) return undefined;
  return { code: folded.trim().toUpperCase(), start: 0, end: folded.length, isCorrection: false };
}

/** The codes that could be a bet, each with what leads to it: no range, example or ruled-out code. */
function* candidates(folded: string): Generator<{ mention: Mention; lead: string }> {
  const mentions = findMentions(folded);
  const needsFullShape = mentions.some(({ isFullShape }) => isFullShape) || INABILITY.test(folded);
  let previousEnd = 0;
  let isExample = false;
  for (const mention of mentions) {
    const lead = textBefore(folded, mention.start, LEAD_REACH, previousEnd);
    previousEnd = mention.end;
    isExample = EXAMPLE.test(lead) || (isExample && /^[ ,]*(?:(?:e|ou) )?$/.test(lead));
    const isRuledOut = RULED_OUT_BEFORE.test(lead) ||
      RULED_OUT_AFTER.test(folded.slice(mention.end, mention.end + 30));
    if (isExample || isRuledOut || mention.isInRange) continue;
    if (mention.isFullShape || !needsFullShape) yield { mention, lead };
  }
}
