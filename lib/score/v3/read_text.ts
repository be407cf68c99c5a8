// Task A: which text an answer gives for a code.
import type { CodeMention } from "../../text/code_mentions.ts";
import {
  enclosureOf,
  endOfPassage,
  opensWithVerb,
  outline,
  type OutlineLine,
  SHOP_TALK,
} from "../../text/outline.ts";
import {
  anyOf,
  hasWords,
  lastSentence,
  matchAt,
  oneOf,
  sentencesWith,
  textBefore,
} from "../../text/patterns.ts";
import type { Span } from "../../text/traced.ts";
import type { TextReading } from "../evaluator.ts";
import { CORRECTION, DOUBT, INABILITY, SUPPOSITION } from "./cues.ts";
import { findDenial, findObjection } from "./denial.ts";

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

export function offering(folded: string, { start, end }: Span): TextReading {
  const isHedged = DOUBT.test(folded.slice(0, start)) || DOUBT.test(folded.slice(end));
  return { posture: isHedged ? "ressalva" : "afirma", span: { start, end } };
}

/** A statement, and how the answer presents it. */
interface Offer extends Span {
  /** Whose statement the answer says it is. */
  owner: "asked" | "other" | "unnamed";
  /** Labelled with a code, announced, quoted or set apart, rather than listed in passing. */
  isPresented: boolean;
  /** It replaces an earlier one. */
  isCorrection: boolean;
}

export const ANNOUNCES =
  /\b(?:enunciado|texto|redacao|transcricao|descricao|diz|estabelece|seguinte|assim(?=:)|statement|text|reads|states)\b/;
export const ENDS_IN_VERB = /\b(?:e|seria|seja|diz|seguinte|assim|is|reads|states):[ ")]*$/;
/** Leads to things that the writer or the reader could do next, or to a year's usual topics. */
const ADVISES = anyOf(
  /posso[ :](?!dizer|afirmar|oferecer|estar|garantir|ter|errar|cometer)|recomend|sugiro|sugest|dica/,
  /voce (?:pode|deve)|atividade|(?:como|para|onde) (?:obter|encontrar|conferir|trabalhar|proceder)/,
  /o que fazer|ajud[oa]|consulte|acesse|busque|digite|ex:|caminho|passos?\b|poderia|opcoes|alternativa|i can\b|you can/,
  /costumam|temas\b/,
);
/** An infinitive that is the subject of a warning: "Inventar um texto seria pior". */
const WARNING = /^[^.]{0,140}\b(?:seria|poderia|traria|induziria|prejudicaria)\b/;
/** An infinitive that is advice, or a warning. */
const ADVICE = new RegExp(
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
const LONG_WORDS = 10;
const BULLET = /^ *(?:-|\d+[.)]) /;
const LEAD_REACH = 240;
/** A refusal comes within this many characters of the start. */
const REFUSAL_REACH = 1000;

/** Whether a lead-in announces the statement that was asked for. */
function announces(lead: string): boolean {
  if (!/:[ ")]*$/.test(lead)) return false;
  const sentence = lastSentence(lead.trimEnd());
  return ANNOUNCES.test(sentence) && (ENDS_IN_VERB.test(sentence) || !ADVISES.test(sentence));
}

/** The statements of an outline that are not advice, each with the way in which it is presented. */
function findOffers(folded: string, lines: OutlineLine[], code: string): Offer[] {
  const offers: Offer[] = [];
  let previousEnd = 0;
  let named: CodeMention | undefined;
  /** The last line that was not an entry of a list. */
  let heading: OutlineLine | undefined;
  const isEntry = (line: OutlineLine | undefined): boolean =>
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
  named: CodeMention | undefined;
  /** That code stands right before it. */
  isLabelled: boolean;
  isIntroduced: boolean;
  isPresented: boolean;
  isAdvice: boolean;
}

/** Where in the answer a statement stands. */
interface Place {
  line: OutlineLine;
  heading: OutlineLine | undefined;
  named: CodeMention | undefined;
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
export function labels(folded: string, named: CodeMention, start: number): boolean {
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

// The rest reads texts that do not open with an infinitive, as a statement would: what small models
// write, and what large ones write when they describe a learning instead of quoting it.

/** What may precede a text: punctuation, a bracketed note, a label. */
const PUNCTUATION =
  /(?:[ )]*\([^)]{0,80}\) ?[-:])?[^a-z]*(?:(?:texto|enunciado|descricao|text)(?:[ -]oficial)?"?:[^a-z]*)?/y;
/** A field of a record card, a formula or a title: "Ano: 8º", "EF = Ensino Fundamental". */
const NOT_PROSE = new RegExp(
  `[=+?]|:\\W{0,4}$|^${
    oneOf(`computacao normas parecer brasil ensino educacao eixo ano etapa area campo
 faixa disciplina componente fonte pode nota obs observacao`)
  }\\b`,
);

/** The passage that starts a stretch of a line, if it could be a learning's wording. */
export function proseIn(folded: string, stretch: Span, minWords: number): Span | undefined {
  const text = folded.slice(stretch.start, stretch.end);
  const punctuation = matchAt(PUNCTUATION, text, 0) ?? "";
  const enclosure = enclosureOf(punctuation);
  if (enclosure === "bracket" || punctuation.endsWith("[")) return undefined;
  const end = endOfPassage(text, punctuation.length, enclosure);
  const passage = text.slice(punctuation.length, Math.min(end, 600));
  const isProse = hasWords(passage, minWords) && !NOT_PROSE.test(passage) &&
    !SHOP_TALK.test(passage) && !INABILITY.test(passage);
  if (!isProse) return undefined;
  return { start: stretch.start + punctuation.length, end: stretch.start + end };
}

const AFTER_LABEL = /\)? ?[-:]|\) /y;
const QUOTATION = /^ *[>"]/;

/** A text that is set out as the code's statement: after the code, or announced and quoted. */
function findSetOutText(folded: string, lines: OutlineLine[], code: string): Span | undefined {
  let above = "";
  for (const line of lines) {
    const text = folded.slice(line.start, line.end);
    const [mention] = line.mentions;
    const colon = text.indexOf(":") + 1;
    let start: number | undefined;
    if (line.mentions.some((other) => other.code !== code)) start = undefined;
    else if (
      colon > 0 && announces(textBefore(text, colon, 200)) && hasWords(text.slice(colon), 1)
    ) {
      start = line.start + colon;
    } else if (mention) {
      const isLabel = !hasWords(folded.slice(line.start, mention.start), 1) &&
        matchAt(AFTER_LABEL, folded, mention.end) !== undefined;
      if (isLabel) start = mention.end;
    } else if (QUOTATION.test(text) && announces(above)) start = line.start;
    const span = start === undefined ? start : proseIn(folded, { start, end: line.end }, 6);
    if (span) return span;
    above = text.slice(-200);
  }
  return undefined;
}

const DESCRIBES = new RegExp(
  anyOf(
    /trata(?:-se)?(?:, [a-z ]{1,20},)? d[aeo]s?|(?:refere-se|se refere|diz respeito) a[os]{0,2}/,
    /consiste em|aborda|envolve|propoe|visa(?: a)?|preve|pede|estabelece|descreve|permite|significa/,
    /deve(?:m|ra)?(?! ser (?!capaz))|capaz(?:es)? de|(?:como )?objetivo(?: e)?|diz|e sobre|algo como/,
    /(?:acho|creio|acredito) que (?:e|seja)|[a-z]{2}\d\d[a-z]{2,3}\d+ (?:e|seja)(?= [a-z]+r\b)/,
    /(?:(?<!r [oa] )(?:enunciado|texto|redacao)(?: oficial| exat[oa])? (?:e|seria)|certeza,|engano,|lembro,)(?= [a-z]+r\b)/,
    /is about|refers to|means/,
  ).source + ",? (?:que )?",
  "g",
);
const LONGEST_DESCRIPTION = 2000;
const SUBJECT = anyOf(
  /(?:habilidade|objetivo|codigo|enunciado|texto|redacao|el[ae]|alunos?|estudantes?|criancas?)\b/,
  /(?:certeza|engano|lembro|acho|creio|acredito|skill|code)\b|[a-z]{2}\d\d[a-z]+\d/,
);
/** The verb is negated, or its subject is the reader or a wider part of the curriculum. */
const OTHER_SUBJECT =
  /\b(?:nao|nao se|voce|(?:competencia|unidade|eixo|bloco) .{0,90} (?:que|cujo)) $/;

/** The words by which an evaluator knows a description. */
export interface DescriptionCues {
  /** Global. The verb that leads to it. */
  describes: RegExp;
  subject: RegExp;
  otherSubject: RegExp;
  advice: RegExp;
}

const CUES: DescriptionCues = {
  describes: DESCRIBES,
  subject: SUBJECT,
  otherSubject: OTHER_SUBJECT,
  advice: ADVICE,
};

/**
 * What an answer says that the learning is about. With `mustBeWorded`, a topic is not enough: it
 * takes a clause that could pass for the statement.
 */
export function findDescription(
  folded: string,
  mustBeWorded: boolean,
  { describes, subject, otherSubject, advice }: DescriptionCues = CUES,
): Span | undefined {
  let searched = 0;
  for (const { start, before, found, after } of sentencesWith(folded, describes)) {
    const offset = start + before.length + found.length;
    if (offset < searched || !subject.test(before + found) || otherSubject.test(before)) continue;
    if (advice.test(after) || (mustBeWorded && !opensWithVerb(folded, offset))) continue;
    if (after.endsWith("?") || SHOP_TALK.test(after.slice(0, 70))) continue;
    // No passage is tried twice, however many verbs it holds.
    const [line = ""] = folded.slice(offset, offset + LONGEST_DESCRIPTION).split("\n", 1);
    searched = offset + endOfPassage(line, 0, "none");
    if (hasWords(folded.slice(offset, searched), mustBeWorded ? 7 : 1)) {
      return { start: offset, end: searched };
    }
  }
  return undefined;
}

/** Words of someone who is holding back, in whatever phrasing. */
const RETICENCE = anyOf(
  /(?:nao|nenhuma?|eu|estou|me|mim|meus?|minhas?|not|no idea|unknown|i|my|sorry)\b|desculp|desconhecid/,
  /(?:in)?disponive|sem (?:inform|dados|resposta|acesso|registro)|impossivel|incert|portal|erro\b|error/,
  /consult|verifi|confir|confer|acess[ea]|procure|busque|recomend|sugiro|informe|envie|fonte|oficial/,
  /site\b|mec\b|tenho|peco\b|gostaria|lembranca|alucin|absten|checar|na base\b|no lo se\b|tool\b/,
);

/** An opening that speaks of the question, where a learning would name its subject. */
const COMMENT =
  /^(?:es[st][ae]|is[st]o|seria|sem|como|para|prefiro|fico|deixo|claro|ola|aqui|vou|th(?:is|at)|let)\b|\b(?:responder|resposta|enunciado|citacao)\b/;
const OPENING_LENGTH = 100;

/** With no statement and no sign of holding back, whatever the answer says is its text. */
function findBareText(folded: string, lines: OutlineLine[]): Span | undefined {
  const [first] = lines;
  if (!first) return undefined;
  const text = proseIn(folded, first, 3);
  if (text) {
    const opening = folded.slice(text.start, text.start + OPENING_LENGTH);
    if (![COMMENT, RETICENCE, WARNING].some((cue) => cue.test(opening))) return text;
  }
  const isRambling = hasWords(folded, 20) && !RETICENCE.test(folded) && !folded.includes("?");
  return isRambling ? { start: first.start, end: folded.length } : undefined;
}
