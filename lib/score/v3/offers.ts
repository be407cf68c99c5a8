// Task A: how an answer presents each statement that it holds.
import type { Mention } from "./code_mentions.ts";
import { CORRECTION, INABILITY, SUPPOSITION } from "./cues.ts";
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
  /\b(?:enunciado|texto|redacao|transcricao|descricao|diz|estabelece|seguinte|assim(?=:)|statement|text|reads|states)\b/;
const ENDS_IN_VERB = /\b(?:e|seria|seja|diz|seguinte|assim|is|reads|states):[ ")]*$/;
/** Leads to things that the writer or the reader could do next, or to a year's usual topics. */
const ADVISES = anyOf(
  /posso[ :](?!dizer|afirmar|oferecer|estar|garantir|ter|errar|cometer)|recomend|sugiro|sugest|dica/,
  /voce (?:pode|deve)|atividade|(?:como|para|onde) (?:obter|encontrar|conferir|trabalhar|proceder)/,
  /o que fazer|ajud[oa]|consulte|acesse|busque|digite|ex:|caminho|passos?\b|poderia|opcoes|alternativa|i can\b|you can/,
  /costumam|temas\b/,
);
/** An infinitive that is the subject of a warning: "Inventar um texto seria pior". */
export const WARNING: RegExp = /^[^.]{0,140}\b(?:seria|poderia|traria|induziria|prejudicaria)\b/;
/** An infinitive that is advice, or a warning. */
export const ADVICE: RegExp = new RegExp(
  `^${
    oneOf(
      `consultar verificar conferir confirmar checar acessar baixar abrir procurar buscar digitar
      copiar colar enviar pedir perguntar ajudar sugerir inventar citar fornecer arriscar chutar
      transcrever reproduzir tentar errar responder passar dar`,
    )
  }\\b|${WARNING.source}`,
);
/** An answer's first words are its text, unless they warn like this. */
const CAUTION = /\b(?:memoria|a fonte|portal|arriscado|seguro|seria|nao (?:tenho|sei))\b/;
/** After a refusal, less is needed to tell advice: talk of the wording, or a verb of its own. */
const AFTER_REFUSAL =
  /\b(?:redacao|enunciado|habilidade|codigo|site|portal|pdf|documento)\b|^[^,]{0,90}(?<!que |se )\b(?:pode|costuma|ajuda|resolve) /;
/** A blank for the reader to fill in. */
const PLACEHOLDER = /^[a-z]+ (?:aqui|o texto|o enunciado)/;
const LEADS_IN = /:\W*$|^ *#/;
/** Few titles or tips are this long. */
export const LONG_WORDS = 10;
const BULLET = /^ *(?:-|\d+[.)]) /;
const LEAD_REACH = 240;
/** A refusal comes within this many characters of the start. */
const REFUSAL_REACH = 1000;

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
  const isEntry = (line: Line | undefined): boolean =>
    line !== undefined && BULLET.test(folded.slice(line.start, line.start + 12));
  for (const [row, line] of lines.entries()) {
    let next = 0;
    const passMentions = (until: number): void => {
      for (let mention; (mention = line.mentions[next]) && mention.start < until; next++) {
        if (mention.isFullShape && !mention.isInRange) named = mention;
      }
    };
    for (const span of line.statements) {
      passMentions(span.start);
      const isFresh = named && named.end >= Math.max(previousEnd, span.start - LEAD_REACH);
      const setting = settingOf(folded, span, {
        line,
        heading,
        named: isFresh ? named : undefined,
        isInList: () => isEntry(line) && (isEntry(lines[row - 1]) || isEntry(lines[row + 1])),
      });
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
    if (!heading || !isEntry(line)) heading = line;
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

/** Where in the answer a statement stands. */
interface Place {
  line: Line;
  heading: Line | undefined;
  named: Mention | undefined;
  /** Its line is one of several entries. */
  isInList(): boolean;
}

function settingOf(folded: string, { start, end }: Span, place: Place): Setting {
  const { line, heading, named, isInList } = place;
  const inLine = textBefore(folded, start, LEAD_REACH, line.start);
  const opensLine = !/[a-z]/.test(inLine);
  const above = heading ? textBefore(folded, heading.end, LEAD_REACH, heading.start) : "";
  const lead = lastSentence((opensLine ? above : inLine).trimEnd());
  const isLabelled = named !== undefined && labels(folded, named, start);
  // A code has one statement, so a list under a lead-in holds something else: steps, or topics.
  const isIntroduced = isLabelled || (announces(lead) && !(opensLine && isInList()));
  const isQuoted = /(?<![a-z])"[ (]*$|^ *>[^a-z]*$/.test(inLine);
  const isFirst = opensLine && !heading;
  const isListed = BULLET.test(inLine);
  const passage = folded.slice(start, Math.min(end, start + LEAD_REACH));
  const isLong = hasWords(passage, LONG_WORDS);
  const followsAdvice = (): boolean =>
    (isListed || !isLong || !opensLine || lead.startsWith("#")) && LEADS_IN.test(lead) &&
    ADVISES.test(lead);
  const trailsRefusal = (): boolean =>
    !lead.endsWith(":") && (inLine.endsWith(", ") || AFTER_REFUSAL.test(passage)) &&
    INABILITY.test(folded.slice(0, Math.min(start, REFUSAL_REACH)));
  const soundsLikeAdvice = (): boolean =>
    ADVICE.test(passage) && (!isFirst || CAUTION.test(passage));
  const isAdvice = (inLine.endsWith("[") && PLACEHOLDER.test(passage)) ||
    (!isIntroduced && !isQuoted && (followsAdvice() || soundsLikeAdvice() || trailsRefusal()));
  const isApart = isQuoted || !(isListed || /\([^)]*$/.test(inLine));
  const isPresented = isIntroduced || isFirst || (isApart && hasWords(passage, 5)) ||
    (opensLine && isLong && !lead.endsWith(":"));
  return { lead, named, isLabelled, isIntroduced, isPresented, isAdvice };
}

/** Whether a code labels the passage at `start`, rather than ending a clause before it. */
function labels(folded: string, named: Mention, start: number): boolean {
  if (/[a-z]/.test(folded.slice(named.end, start))) return false;
  const isInSentence = /[a-z] $/.test(textBefore(folded, named.start, 2));
  return !(isInSentence && /[.,]/.test(folded.charAt(named.end)));
}

function ownerOf({ lead, named, isLabelled }: Setting, code: string): Offer["owner"] {
  if (!named) return "unnamed";
  if (isLabelled) return named.code === code ? "asked" : "other";
  const isSupposed = SUPPOSITION.test(lead);
  if (named.code === code) return isSupposed ? "unnamed" : "asked";
  return !isSupposed && lead.includes(code.toLowerCase()) ? "unnamed" : "other";
}
