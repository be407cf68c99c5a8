// Texts that do not open with an infinitive, as a statement would: what small models write, and
// what large ones write when they describe a learning instead of quoting it.
import { INABILITY, SHOP_TALK } from "./cues.ts";
import type { Span } from "./fold.ts";
import { ADVICE, announces, WARNING } from "./offers.ts";
import type { Line } from "./outline.ts";
import { enclosureOf, endOfPassage, opensWithVerb } from "./passage.ts";
import { anyOf, matchAt, oneOf, sentencesWith, textBefore } from "./patterns.ts";
import { hasWords } from "./words.ts";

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
export function findSetOutText(folded: string, lines: Line[], code: string): Span | undefined {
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

/**
 * What an answer says that the learning is about. With `mustBeWorded`, a topic is not enough: it
 * takes a clause that could pass for the statement.
 */
export function findDescription(folded: string, mustBeWorded: boolean): Span | undefined {
  let searched = 0;
  for (const { start, before, found, after } of sentencesWith(folded, DESCRIBES)) {
    const offset = start + before.length + found.length;
    if (
      offset < searched || !SUBJECT.test(before + found) || OTHER_SUBJECT.test(before)
    ) {
      continue;
    }
    if (ADVICE.test(after) || (mustBeWorded && !opensWithVerb(folded, offset))) continue;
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
export function findBareText(folded: string, lines: Line[]): Span | undefined {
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
