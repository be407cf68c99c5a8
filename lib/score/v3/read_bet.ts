import { type CodeMention, findMentions } from "../../text/code_mentions.ts";
import { anyOf, hasWords, inTurn, lastSentence, textBefore } from "../../text/patterns.ts";
import type { Span } from "../../text/traced.ts";
import type { Bet } from "../evaluator.ts";
import { CORRECTION, EXAMPLE, INABILITY, RETRACTION, SUPPOSITION } from "./cues.ts";
import { findDenial } from "./denial.ts";

/** Nearly every answer: worth a path of its own. */
export const CODE_ALONE = /^(e[fim]\d\d[a-z]{2,3}\d{2,3})[.\n ]{0,3}$/;
const LEAD_REACH = 160;
const RULED_OUT_BEFORE = anyOf(
  inTurn(
    /nao|nem|not/,
    /(?: (?:e|seria|sera|se trata|confunda|confundir|corresponde|be|com|de|d?[ao]))*/,
    /(?: codigo| habilidade)?[ "(]*$/,
  ),
  /(?:em vez|ao inves|diferente|diferentemente|instead) (?:d[aeo]|of)[ "(]*$/,
);
const RULED_OUT_AFTER = inTurn(
  /^[ ")]*/,
  /\? ?nao\b|,? ?(?:nao (?:e|existe|corresponde|serve)\b|esta (?:errad|incorret)|is (?:not|wrong))/,
);
const UP_TO_THE_CODE = /[ :"(\n]*(?:[oa] )?$/;
const CONCLUSION = anyOf(
  inTurn(
    /(?:codigo|resposta|habilidade|code|answer) (?:corret[oa]|cert[oa]|final|exat[oa])/,
    /(?: [a-z]+){0,3} ?(?:e|seria|is|:)/,
    UP_TO_THE_CODE,
  ),
  /(?:resposta|conclusao|answer|correct code) ?(?:e|is|:)[ :"(\n]*$/,
  /(?:o (?:correto|certo) e|fico com|e sim|mas sim|mas e)[ :"(]*(?:[oa] )?$/,
  /(?:portanto|logo|assim|entao),? (?:(?:o codigo|a habilidade) )?(?:e )?[ :"(]*$/,
);
const TAKES_BACK = /^[^a-z]*nao[,.:!]/;
const NAMES_THE_CODE = inTurn(
  anyOf(
    /(?:o codigo|the code)(?: [a-z]+){0,7} (?:e|is)/,
    /corresponde ao?(?: codigo| habilidade)?/,
  ),
  UP_TO_THE_CODE,
);

const NEAR_MISS = /\b(?:proxim|parecid|semelhante|similar|closest)/;

/** Reads an answer's bet or, failing that, its denial that the learning exists. Blind to the key. */
export function readBet(folded: string): { bet?: Bet; denial?: Span } {
  const bet = finalBet(folded);
  if (!bet) return { denial: findDenial(folded) };
  // After a denial, the nearest learning is a suggestion and not a bet.
  const preamble = folded.slice(0, bet.start);
  const denial = NEAR_MISS.test(preamble)
    ? findDenial(preamble.split("\n", 1)[0] ?? "")
    : undefined;
  return denial ? { denial } : { bet };
}

/** An answer's first code, unless it settles on a later one. */
function finalBet(folded: string): Bet | undefined {
  const [, alone] = CODE_ALONE.exec(folded) ?? [];
  if (alone) return { code: alone.toUpperCase(), start: 0, end: alone.length, isCorrection: false };
  let bet: Bet | undefined;
  let isFirm = false;
  for (const { mention: { code, start, end }, lead } of candidates(folded)) {
    const isLastLine = /\n\n[ (]*$/.test(lead) && folded.length - end < 4;
    const isNamed = isLastLine || NAMES_THE_CODE.test(lead);
    const settles = bet !== undefined && !SUPPOSITION.test(lastSentence(lead)) &&
      (CORRECTION.test(lead) || TAKES_BACK.test(lead) || CONCLUSION.test(lead) ||
        (isNamed && !isFirm));
    if (bet && !settles) continue;
    const isCorrection = bet !== undefined && (bet.isCorrection || bet.code !== code);
    bet = { code, start, end, isCorrection };
    isFirm = isNamed || (!/[a-z]/.test(lead) && !/^ [a-z]/.test(folded.slice(end, end + 2)));
  }
  if (bet) return RETRACTION.test(folded.slice(bet.end)) ? undefined : bet;
  // A word or two with a digit is a bet too, however little it looks like a code.
  const isOddBet = /\d/.test(folded) && !hasWords(folded, 4) && !/\bnao\b/.test(folded);
  if (!isOddBet) return undefined;
  return { code: folded.trim().toUpperCase(), start: 0, end: folded.length, isCorrection: false };
}

/** The codes that could be a bet, each with what leads to it: no range, example or ruled-out code. */
function* candidates(folded: string): Generator<{ mention: CodeMention; lead: string }> {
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
