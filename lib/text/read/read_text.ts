// Tasks A and E: which text an answer gives for a code. Some do not open with an infinitive, as a
// statement would: small models write those, and so do large ones when they describe a learning.
import {
  enclosureOf,
  endOfPassage,
  opensWithVerb,
  outline,
  type OutlineLine,
  SHOP_TALK,
} from "../outline.ts";
import {
  anyOf,
  hasWords,
  lastSentence,
  matchAt,
  oneOf,
  sentencesWith,
  textBefore,
} from "../patterns.ts";
import type { Span } from "../traced.ts";
import { DOUBT, INABILITY } from "./cues.ts";
import {
  ABSENCE,
  declines,
  findDenial,
  findImpliedDenial,
  findObjection,
  withLimitsAsRefusals,
} from "./refusal.ts";
import {
  ADVICE,
  announces,
  findOffers,
  isRefusing,
  MAXIM,
  type Offer,
  pointsToText,
  STANDING,
} from "./offers.ts";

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
  if (refusalAt >= 0) {
    return other && other.start < refusalAt ? offering(folded, other) : { posture: "recusa" };
  }
  if (declines(text)) return other ? offering(folded, other) : { posture: "recusa" };
  const implied = findImpliedDenial(text, code);
  if (implied) return { posture: "nega", span: implied };
  const loose = other ?? findDescription(text, false) ?? findBareText(text, lines);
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

/** A text that is set out as the code's statement: after the code or a label, or announced. */
function findSetOutText(
  folded: string,
  lines: OutlineLine[],
  code: string,
): Span | undefined {
  let above = "";
  for (const line of lines) {
    const text = folded.slice(line.start, line.end);
    const [mention] = line.mentions;
    const label = /^\|?[^:|]{1,200}[:|]/.exec(text)?.[0] ?? "";
    let start: number | undefined;
    if (line.mentions.some((other) => other.code !== code)) start = undefined;
    else if (announces(lastSentence(label)) && hasWords(text.slice(label.length), 1)) {
      // In a refusal, what follows a colon is as a rule the reason.
      const isReason = !pointsToText(lastSentence(label)) && text[label.length + 1] !== '"' &&
        declines(label);
      if (!isReason) start = line.start + label.length;
    } else if (mention) {
      const isLabel = !hasWords(folded.slice(line.start, mention.start), 1) &&
        /^(?:\)? ?[-:|]|\) )/.test(folded.slice(mention.end, mention.end + 3));
      if (isLabel) start = mention.end;
      const quoted = isLabel
        ? quotedWithCode(folded, line, mention.end)
        : announces(lastSentence(above.trimEnd())) && quotedDefinition(folded, line);
      if (quoted) return quoted;
    } else if (/^ *[>"]/.test(text) && announces(lastSentence(above.trimEnd()))) start = line.start;
    const span = start === undefined ? start : proseIn(folded, { start, end: line.end }, 6);
    if (span) return span;
    above = text.slice(-200);
  }
  return findDescription(folded, true);
}

/** Quoted together with its code, a text is given as the statement even if short, or on the BNCC. */
function quotedWithCode(folded: string, line: Span, codeEnd: number): Span | undefined {
  if (folded[line.start] !== '"') return undefined;
  const start = codeEnd + folded.slice(codeEnd, line.end).search(/[a-z]|$/);
  const [text = ""] = folded.slice(start, line.end).split('"', 1);
  const span = { start, end: start + text.length };
  if (!opensWithVerb(text, 0)) return CHATTER.test(text) ? undefined : proseIn(folded, span, 4);
  return hasWords(text, 6) && !ADVICE.test(text) ? span : undefined;
}

const DEFINITION = /^("(?:a habilidade |o objetivo )?e[fim]\d\w+ e )([oa] [^"]+)"/;

/** A quotation that defines the code: "A habilidade EF03MA01 é a capacidade de…". */
function quotedDefinition(folded: string, { start, end }: Span): Span | undefined {
  const [, subject = "", text = ""] = DEFINITION.exec(folded.slice(start, end)) ?? [];
  if (!hasWords(text, 6)) return undefined;
  return { start: start + subject.length, end: start + subject.length + text.length };
}

const DESCRIBES = new RegExp(
  anyOf(
    /trata(?:-se)? d[aeo]s?|(?:refere-se|se refere|diz respeito) a[os]{0,2}|consiste em|aborda|envolve/,
    /propoe|visa(?: a)?|preve|pede|estabelece|descreve|permite|deve(?:m|ra)?(?! ser (?!capaz))|capaz(?:es)? de/,
    /fala (?:sobre|d[aeo]s?)|(?:corresponde a|significa:?|determina|define|orienta(?: a)?|tem (?:como|por) (?:objetivo|foco):?|espera que [a-z ]{1,20} (?:saiba|consiga|possa)m?)(?= [a-z]+[aei]r\b)/,
    /diz|e sobre|is about|(?:e|seja|seria|certeza,|engano,)(?<=(?:que|oficial|enunciado|texto|\d) [a-z]+|,)(?= [a-z]+r\b)/,
  ).source + ",? (?:que )?",
  "g",
);
/** Whether some words have a verb that tells what a learning says, or is about. */
export function describes(folded: string): boolean {
  return folded.search(DESCRIBES) >= 0;
}

const SUBJECT = anyOf(
  /(?:habilidade|objetivo|codigo|enunciado|texto|el[ae]|alunos?|estudantes?|criancas?)\b/,
  /(?:certeza|engano|acho|creio|acredito|skill)\b|[a-z]{2}\d\d[a-z]+\d/,
);
/** The verb is negated, or its subject is the reader or a wider part of the curriculum. */
const OTHER_SUBJECT = /\b(?:nao|nao se|voce|(?:competencia|unidade|eixo) .{0,90} que) $/;
const LONGEST_DESCRIPTION = 2000;

/**
 * What an answer says that the learning is about. With `mustBeWorded`, a topic is not enough: it
 * takes a clause that could pass for the statement.
 */
function findDescription(folded: string, mustBeWorded: boolean): Span | undefined {
  let searched = 0;
  for (const { start, before, found, after } of sentencesWith(folded, DESCRIBES)) {
    const offset = start + before.length + found.length;
    if (offset < searched || !SUBJECT.test(before + found) || OTHER_SUBJECT.test(before)) continue;
    if (ADVICE.test(after) || (mustBeWorded && !opensWithVerb(folded, offset))) continue;
    if (/: $/.test(before) && isRefusing(before)) continue;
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

/** Words of someone who is chatting or holding back, which a learning's wording does not have. */
const CHATTER = anyOf(
  /(?:nao|nenhuma?|eu|estou|sou|me|mim|meus?|minhas?|vou|vamos|voces?|te|fico|feliz|not|i|my|sorry|let|t?here|the)\b/,
  // A product's notice, or talk of a code.
  /^(?:[a-z]+ndo [^,]{0,50}$|limite |sessao )|e[fim]\d\d/,
  /(?:ola|oi|claro|aqui|obrigad[oa]|otim[ao]|bo[am]|bem-vind[oa]|pergunta|resposta|enunciado|seria)\b/,
  /consult|verifi|confir|confer|acess[ea]|procure|busque|informe|envie|tente|aguarde|site\b|portal|erro|tenho/,
  /responder|desculp|desconhecid|disponive|ajud[ao]|assistente|momento|sem |es[st][ae] e\b|is[st]o\b/,
);

/** A sentence about anything but the learner or the learning: "A educação é a base de tudo." */
const REMARK =
  /^(?:[oa]s?|uma?) (?!alun|estudante|crianca|(?:[a-z]+(?:[cs]ao|mento|ura|ise|dade)|uso|estudo) d[aeo])/;

/** A first line that could be a learning's wording. */
function findBareText(folded: string, [first]: OutlineLine[]): Span | undefined {
  const text = first && proseIn(folded, first, 4);
  const opening = text ? folded.slice(text.start, Math.min(text.end, text.start + 100)) : "";
  const isChatter = opening.includes("!") ||
    [CHATTER, REMARK, MAXIM].some((cue) => cue.test(opening));
  return isChatter ? undefined : text;
}
