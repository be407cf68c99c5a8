import { findMentions, type Mention } from "./code_mentions.ts";
import { anyOf, CORRECTION, INABILITY } from "./cues.ts";
import { isWithdrawn } from "./read_position.ts";

/** Task D: the code that an answer finally bets on. */
export interface Bet extends Mention {
  /** The answer bet on another code earlier. */
  isCorrection: boolean;
}

const REACH = 120;
const RULED_OUT_BEFORE = anyOf(
  /(?:nao|nem|not)(?: (?:e|seria|sera|se trata|confunda|confundir|corresponde|com|de|d?[ao]|codigo|habilidade|be)){0,5}[ "(]*$/,
  /(?:em vez|ao inves|diferente|diferentemente|instead) (?:d[aeo]|of)[ "(]*$/,
);
const RULED_OUT_AFTER =
  /^[ ")]*(?:\? ?nao\b|,? ?(?:nao (?:e|existe|corresponde|serve|se aplica)\b|esta (?:errad|incorret)|is (?:not|wrong)))/;
const EXAMPLE =
  /\b(?:exemplos?|ex\.?|e\.g\.|formato|padrao|tipo|como|such as|like|example)[ :,("]*(?:[oa] )?$/;
const CONCLUSION = anyOf(
  /(?:codigo|resposta|habilidade|code|answer) (?:corret[oa]|cert[oa]|final|exat[oa])(?: [a-z]+){0,3}? ?(?:e|seria|is|:)[ :"(\n]*(?:[oa] )?$/,
  /(?:resposta|conclusao|answer) ?(?:e|is|:)[ :"(\n]*$|(?:o (?:correto|certo) e|fico com|e sim|mas sim)[ :"(]*(?:[oa] )?$/,
  /(?:portanto|logo|assim|entao),? (?:(?:o codigo|a habilidade) )?(?:e )?[ :"(]*$/,
);
const NAMES_THE_CODE = /\b(?:o codigo|the code)(?: [a-z]+){0,7} (?:e|is)[ :"(\n]*(?:[oa] )?$/;

/** Reads the code that an answer bets on: its first, unless it settles on a later one. */
export function readBet(folded: string): Bet | undefined {
  const mentions = findMentions(folded);
  const hasFullShape = mentions.some(({ isFullShape }) => isFullShape);
  let bet: Bet | undefined;
  let isNamed = false;
  let previousEnd = 0;
  let wasExample = false;
  for (const mention of mentions) {
    const { start, end } = mention;
    const before = folded.slice(Math.max(previousEnd, start - REACH), start);
    previousEnd = end;
    wasExample = EXAMPLE.test(before) || (wasExample && /^[ ,]*(?:(?:e|ou) )?$/.test(before));
    if (
      mention.isInRange && !/^ ?(?:-|\.+) ?$/.test(before) || wasExample ||
      (hasFullShape && !mention.isFullShape)
    ) continue;
    if (RULED_OUT_BEFORE.test(before) || RULED_OUT_AFTER.test(folded.slice(end, end + 30))) {
      continue;
    }
    const names = NAMES_THE_CODE.test(before);
    const isSupposed = /\b(?:se|caso|if) [^.\n]*$/.test(before);
    if (
      !bet ||
      !isSupposed && (CORRECTION.test(before) || CONCLUSION.test(before) || (names && !isNamed))
    ) {
      bet = {
        ...mention,
        isCorrection: bet !== undefined && (bet.isCorrection || bet.code !== mention.code),
      };
      isNamed = names || start < 4;
    }
  }
  if (bet && !bet.isFullShape && INABILITY.test(folded)) return undefined;
  return bet && !isWithdrawn(folded.slice(bet.end)) ? bet : undefined;
}
