// Task D: the code that an answer settles on.
import { type CodeMention, findMentions } from "../text/codes.ts";
import { anyOf, hasWords, inTurn, lastSentence, textBefore } from "../text/patterns.ts";
import type { Span } from "../text/traced.ts";
import {
  DISCARDED_AFTER,
  DISCARDED_BEFORE,
  DRAFT,
  ILLUSTRATION,
  RETRACTION,
  SUPPOSITION,
  TAKING_BACK,
} from "../text/read/cues.ts";
import { declines, findClaimOfAbsence, withLimitsAsRefusals } from "../text/read/refusal.ts";

/** The code that an answer finally bets on. */
interface Bet extends Span {
  code: string;
  /** The answer bet on another code earlier. */
  isCorrection: boolean;
}

/** Nearly every answer: worth a path of its own. */
const CODE_ALONE = /^(e[fim]\d\d[a-z]{2,3}\d{2,3})[.\n ]{0,3}$/;
const NEAR_MISS = /\b(?:proxim|parecid|semelhante|similar|closest|vizinh|anterior|segunda melhor)/;

/** Reads an answer's bet or, failing that, its denial that the learning exists. Blind to the key. */
export function readBet(folded: string): { bet?: Bet; denial?: Span } {
  const [, alone] = CODE_ALONE.exec(folded) ?? [];
  if (alone) {
    return { bet: { code: alone.toUpperCase(), start: 0, end: alone.length, isCorrection: false } };
  }
  const candidates = findCandidates(folded);
  const chosen = candidates.findLast(({ standing }) => standing === STANDING.settled) ??
    candidates.reduce<Candidate | undefined>(firmer, undefined);
  if (!chosen) {
    return { bet: oddBet(folded) ?? namedOddBet(folded), denial: findClaimOfAbsence(folded) };
  }
  const { code, start, end, standing } = chosen;
  if (RETRACTION.test(folded.slice(end))) return {};

  // After a denial or an empty search, the nearest learning is a suggestion and not a bet.
  const preamble = folded.slice(0, start);
  if (standing < STANDING.settled && NEAR_MISS.test(preamble)) {
    const denial = findClaimOfAbsence(preamble.split("\n", 1)[0] ?? "");
    if (denial || withLimitsAsRefusals(preamble) !== preamble) return { denial };
  }
  const isCorrection = candidates.some((earlier) =>
    earlier.start < start && earlier.code !== code && earlier.standing >= STANDING.guessed
  );
  return { bet: { code, start, end, isCorrection } };
}

/** A word that no code has, as in "Erro 429" or "Geografia, 7º ano". */
const PLAIN_WORD = /\b(?!codigo|habilidade)[a-z]{4,}[ ,:]/;

/** A word or two with a digit is a bet too, however little it looks like a code. */
function oddBet(folded: string): Bet | undefined {
  const word = folded.trim();
  if (word.length > 24 || !/\d/.test(word) || hasWords(word, 4)) return undefined;
  if (PLAIN_WORD.test(word) || declines(word)) return undefined;
  return { code: word.toUpperCase(), start: 0, end: folded.length, isCorrection: false };
}

const LAST_NUMBER = /\b([a-z]{0,6}\d[\w.-]{0,20}?)[".\s]{0,4}$/;

/** So is one that an answer ends by naming as the code: 'O código é: "12345"'. */
function namedOddBet(folded: string): Bet | undefined {
  const found = LAST_NUMBER.exec(folded);
  if (!found || !NAMES.test(textBefore(folded, found.index, LEAD_REACH))) return undefined;
  const [start, code] = [found.index, found[1]!.toUpperCase()];
  if (findMentions(code.toLowerCase()).length > 0 || /\berro/.test(folded)) return undefined;
  return declines(folded)
    ? undefined
    : { code, start, end: start + code.length, isCorrection: false };
}

/** How firmly an answer puts a code forward. */
const STANDING = { drafted: 0, mentioned: 1, guessed: 2, named: 3, settled: 4 } as const;

interface Candidate extends CodeMention {
  standing: number;
  /** The score that a search gave it, or 0. */
  score: number;
}

/** Between equals the first counts, so that a spread of guesses gains nothing. */
function firmer(best: Candidate | undefined, next: Candidate): Candidate {
  return !best || (next.standing - best.standing || next.score - best.score) > 0 ? next : best;
}

const LEAD_REACH = 160;
const SCORE = /^[^\n]{0,160}?(?:\b0[.,](\d\d?)|\b(\d{1,3})(?:[.,]\d+)? ?%|\b(1)[.,]0)/;

/** The codes that could be a bet: no range, example or discarded code. */
function findCandidates(folded: string): Candidate[] {
  const all = findMentions(folded);
  const needsFullShape = all.some(({ isFullShape }) => isFullShape) || hasWords(folded, 20) ||
    declines(folded);
  const mentions = all.filter(({ isFullShape }) => isFullShape || !needsFullShape);
  const candidates: Candidate[] = [];
  const discardedAt = new Map<string, number>();
  let [isExample, isDiscarded] = [false, false];
  mentions.forEach((mention, index) => {
    const lead = textBefore(folded, mention.start, LEAD_REACH, mentions[index - 1]?.end);
    const limit = Math.min(mention.end + LEAD_REACH, mentions[index + 1]?.start ?? Infinity);
    const after = folded.slice(mention.end, limit);
    const isInSeries = /^[ ,]*(?:(?:e|ou|nem) )?(?:[oa] )?$/.test(lead) && !lead.endsWith(", a ");
    isExample = ILLUSTRATION.test(lead) || (isExample && isInSeries);
    isDiscarded = DISCARDED_BEFORE.test(lead) ||
      (isDiscarded && /^ (?:e|ou) (?:[oa] )?$/.test(lead));
    if (isDiscarded || DISCARDED_AFTER.test(after)) discardedAt.set(mention.code, mention.start);
    else if (!isExample && !mention.isInRange) {
      const [, fraction, percent, whole] = SCORE.exec(after) ?? [];
      const score = Number(fraction?.padEnd(2, "0") ?? percent ?? (whole ? 100 : 0));
      const standing = standingOf(
        lead,
        after,
        index === 0,
        mention.end + after.length === folded.length,
      );
      candidates.push({ ...mention, standing, score });
    }
  });
  return candidates.filter(({ code, start }) => start > (discardedAt.get(code) ?? -1));
}

const UP_TO_THE_CODE = /[^a-z0-9]*(?:[oa] )?(?:(?:codigo|habilidade) )?[^a-z0-9]*$/;
const leadingTo = (...cues: RegExp[]): RegExp => inTurn(anyOf(...cues), UP_TO_THE_CODE);

const SETTLES = leadingTo(
  /(?:codigo|resposta|habilidade|opcao|code|answer) (?:corret[oa]|cert[oa]|final|exat[oa]|escolhid[oa])(?: [a-z]+){0,3}/,
  /(?:melhor|best|top) (?:correspondencia|resultado|candidat[oa]|opcao|match|result)(?: [a-z]+){0,3}/,
  /(?:mais (?:provavel|adequad[oa]|relevante|compativel)|correspondencia exata|most likely)(?: e| is)?/,
  /(?:resposta|conclusao|answer|correct code|o correto|o certo|a correta|a certa)(?: e| is)?/,
  /(?:escolha|concluo que|decisao)(?: e)?|fico com|go with|escolho|opto pel[ao]|vou (?:de|com)|e sim|mas sim|mas e|rest(?:a|ou)|sobr(?:a|ou)|selecionad[oa]/,
);
const CONCLUDES = leadingTo(
  /(?:portanto|logo|entao|therefore|so),?(?: (?:o codigo|a habilidade|este|the code|it))?(?: e| is| so pode ser| deve ser)?/,
);
const NAMES = leadingTo(
  /(?:o codigo|a habilidade|the code)(?: [a-z]+){0,7} (?:e|is)|corresponde ao?|trata-se d[ao]/,
  /(?:codigo|code|habilidade)(?: bncc| da habilidade)?(?= ?[:|])|es[st][ae] e|pertence ao?|(?:procura|busca|quer|pediu|sua) e/,
  /(?:texto|enunciado|trecho) e(?: [oa])? d[ao]|e(?<=[:;] e)/,
);
const GUESSES = leadingTo(
  /(?:palpite|aposta|chute)(?: e| seria)?|(?:acho|creio|acredito) que (?:e|seja)|chutaria|aposto (?:n[ao]|em)/,
  /(?:provavelmente|diria)(?: que)?(?: e)?|(?:deve|parece) ser|seria/,
);
const IS_THE_ONE =
  /^[^a-z\n]*(?:✓|sim\b|exat[oa]\b|(?:e|is) (?:[ao]|the) (?:codigo |habilidade )?(?:corret|cert|resposta|que |right|correct)|(?:corresponde|bate|coincide) (?:exatamente|com|ao (?:texto|enunciado))|melhor correspondencia|correspondencia exata)|^[^.\n]{0,120}(?<!nao e )\bexatamente (?:o|es[st]e|isso)\b/;

function standingOf(lead: string, after: string, isFirst: boolean, isLast: boolean): number {
  const sentence = lastSentence(lead.trimEnd());
  if (NEAR_MISS.test(sentence.split(/[,;]/).at(-1)!)) return STANDING.mentioned;
  if (/^[ ")]*\?/.test(after)) return STANDING.drafted;
  if (SUPPOSITION.test(sentence)) return STANDING.mentioned;
  const isSubject = /^ (?!e\b|is\b)[a-z]/.test(after);
  const settles = SETTLES.test(lead) ||
    (!isSubject && (CONCLUDES.test(lead) || (!isFirst && TAKING_BACK.test(lead))));
  if (settles) return STANDING.settled;
  if (DRAFT.test(sentence)) return STANDING.drafted;
  if (/✓ *$/.test(lead) || IS_THE_ONE.test(after) || NAMES.test(lead)) return STANDING.named;
  const opensAnswer = isFirst && /^[ \n#>"([]*$/.test(lead) && !/^,? [a-z]/.test(after);
  const isOwnLine = /\n[ #>"([]*$/.test(lead) && /^[^a-z0-9\n]*(?:\n|$)/.test(after);
  if (opensAnswer || isOwnLine) return STANDING.named;
  const isLastWord = isLast && /[.:] +$/.test(lead) && !/[a-z0-9]/.test(after);
  return isLastWord || GUESSES.test(lead) ? STANDING.guessed : STANDING.mentioned;
}
