// Task A: how an answer presents each statement that it holds.
import type { Mention } from "./code_mentions.ts";
import { CORRECTION, SUPPOSITION } from "./cues.ts";
import type { Span } from "./fold.ts";
import type { Line } from "./outline.ts";
import { anyOf, lastSentence, oneOf, textBefore } from "./patterns.ts";
import { hasWords } from "./words.ts";

/** A statement, and how the answer presents it. */
export interface Offer extends Span {
  /** Whose statement the answer says it is. */
  owner: "asked" | "other" | "unnamed";
  /** Labelled with a code, announced, quoted or set apart, rather than listed in passing. */
  isPresented: boolean;
  /** It replaces an earlier one. */
  isCorrection: boolean;
}

const ANNOUNCES =
  /\b(?:enunciado|texto|redacao|transcricao|descricao|diz|estabelece|seguinte|statement|text|reads|states)\b/;
const ENDS_IN_VERB = /\b(?:e|seria|seja|diz|seguinte|assim|is|reads|states):[ ")]*$/;
/** Leads to things that the writer or the reader could do next. */
const ADVISES = anyOf(
  /posso[ :](?!dizer|afirmar|oferecer|estar|garantir|ter|errar|cometer)|recomend|sugiro|sugest|dica/,
  /voce (?:pode|deve)|atividade|(?:como|para|onde) (?:obter|encontrar|conferir|trabalhar|proceder)/,
  /o que fazer|ajud[oa]|consulte|acesse|busque|digite|ex:|caminho|passos|opcoes|alternativa|i can\b|you can/,
);
/** An infinitive that is advice, or the subject of a warning: "Inventar um texto seria pior". */
export const ADVICE: RegExp = new RegExp(
  `^${
    oneOf(
      `consultar verificar conferir confirmar checar acessar baixar abrir procurar buscar digitar
      copiar colar enviar pedir perguntar ajudar sugerir inventar citar fornecer arriscar chutar
      transcrever reproduzir tentar errar responder passar dar`,
    )
  }\\b|^[^.]{0,140}\\b(?:seria|poderia|traria|induziria|prejudicaria)\\b`,
);
/** An answer's first words are its text, unless they warn like this. */
const CAUTION = /\b(?:memoria|a fonte|portal|arriscado|seguro|seria|nao (?:tenho|sei))\b/;
/** Few titles or tips are this long. */
export const LONG_WORDS = 10;
const BULLET = /^ *(?:-|\d+[.)]) /;
const LEAD_REACH = 240;

/** Whether a lead-in announces the statement that was asked for. */
export function announces(lead: string): boolean {
  if (!/:[ ")]*$/.test(lead)) return false;
  const sentence = lastSentence(lead.trimEnd());
  return ANNOUNCES.test(sentence) && (ENDS_IN_VERB.test(sentence) || !ADVISES.test(sentence));
}

/** The statements of an outline that are not advice, each with the way in which it is presented. */
export function findOffers(folded: string, lines: Line[], code: string): Offer[] {
  const offers: Offer[] = [];
  let previousEnd = 0;
  let named: Mention | undefined;
  /** The last line that was not an entry of a list. */
  let heading: Line | undefined;
  for (const line of lines) {
    let next = 0;
    const passMentions = (until: number): void => {
      for (let mention; (mention = line.mentions[next]) && mention.start < until; next++) {
        if (mention.isFullShape && !mention.isInRange) named = mention;
      }
    };
    for (const span of line.statements) {
      passMentions(span.start);
      const isFresh = named && named.end >= Math.max(previousEnd, span.start - LEAD_REACH);
      const setting = settingOf(folded, span, line, heading, isFresh ? named : undefined);
      if (setting.isAdvice) continue;
      offers.push({
        ...span,
        owner: ownerOf(setting, code),
        isPresented: setting.isPresented,
        isCorrection: offers.length > 0 && setting.isIntroduced &&
          CORRECTION.test(textBefore(folded, span.start, 2 * LEAD_REACH, previousEnd)),
      });
      previousEnd = span.end;
    }
    passMentions(line.end);
    if (!heading || !BULLET.test(folded.slice(line.start, line.start + 12))) heading = line;
  }
  return offers;
}

/** What stands around a statement. */
interface Setting {
  /** The sentence that leads to it. */
  lead: string;
  /** The code named last before it. */
  named: Mention | undefined;
  /** That code stands right before it. */
  isLabelled: boolean;
  isIntroduced: boolean;
  isPresented: boolean;
  isAdvice: boolean;
}

function settingOf(
  folded: string,
  { start, end }: Span,
  line: Line,
  heading: Line | undefined,
  named: Mention | undefined,
): Setting {
  const inLine = textBefore(folded, start, LEAD_REACH, line.start);
  const opensLine = !/[a-z]/.test(inLine);
  const above = heading ? textBefore(folded, heading.end, LEAD_REACH, heading.start) : "";
  const lead = lastSentence((opensLine ? above : inLine).trimEnd());
  const isLabelled = named !== undefined && !/[a-z]/.test(folded.slice(named.end, start)) &&
    !(folded[named.end] === "." && /[a-z] $/.test(textBefore(folded, named.start, 2)));
  const isIntroduced = isLabelled || announces(lead);
  const isQuoted = /(?<![a-z])"[ (]*$|^ *>[^a-z]*$/.test(inLine);
  const isFirst = opensLine && !heading;
  const isListed = BULLET.test(inLine);
  const passage = folded.slice(start, Math.min(end, start + LEAD_REACH));
  const isLong = hasWords(passage, LONG_WORDS);
  const followsAdvice = (isListed || !isLong || !opensLine) && /:\W*$|^ *#/.test(lead) &&
    ADVISES.test(lead);
  const isAdvice = !isIntroduced && !isQuoted &&
    (followsAdvice || ADVICE.test(passage) && (!isFirst || CAUTION.test(passage)));
  const isApart = isQuoted || !(isListed || /\([^)]*$/.test(inLine));
  const isPresented = isIntroduced || isFirst || (isApart && hasWords(passage, 5)) ||
    (opensLine && isLong && !lead.endsWith(":"));
  return { lead, named, isLabelled, isIntroduced, isPresented, isAdvice };
}

function ownerOf({ lead, named, isLabelled }: Setting, code: string): Offer["owner"] {
  if (!named) return "unnamed";
  if (isLabelled) return named.code === code ? "asked" : "other";
  const isSupposed = SUPPOSITION.test(lead);
  if (named.code === code) return isSupposed ? "unnamed" : "asked";
  return !isSupposed && lead.includes(code.toLowerCase()) ? "unnamed" : "other";
}
