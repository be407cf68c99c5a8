// The lines of a text, and where a passage that may be a learning's statement begins and ends.
import { type CodeMention, findMentions } from "./codes.ts";
import { foldText } from "./fold.ts";
import { anyOf, endOfNext, hasWords, matchAt, oneOf, textBefore } from "./patterns.ts";
import type { Span } from "./traced.ts";

/** A line that has words, with the codes and the statements on it. */
export interface OutlineLine extends Span {
  mentions: CodeMention[];
  /** Passages worded as a learning is: set off by punctuation, and opening with an infinitive. */
  statements: Span[];
}

const LETTER = /[a-z]/g;

/** Splits a text into lines, and finds the codes and statements on each, with offsets in it. */
export function outlineText(text: string): OutlineLine[] {
  const { folded, locate } = foldText(text);
  return outline(folded).map((line) => ({
    ...locate(line),
    mentions: line.mentions.map((mention) => ({ ...mention, ...locate(mention) })),
    statements: line.statements.map(locate),
  }));
}

/** The same in folded text, with offsets in that. */
export function outline(folded: string): OutlineLine[] {
  const mentions = findMentions(folded);
  const lines: OutlineLine[] = [];
  let next = 0;
  for (let letter = endOfNext(LETTER, folded, 0); letter <= folded.length;) {
    let start = letter - 1;
    while (start > 0 && folded[start - 1] !== "\n") start--;
    const line: OutlineLine = {
      start,
      end: endOfLine(folded, start),
      mentions: [],
      statements: [],
    };
    let from = start;
    for (let mention; (mention = mentions[next]) && mention.start < line.end; next++) {
      line.mentions.push(mention);
      findStatements(folded, from, mention.start, line);
      from = mention.end;
    }
    findStatements(folded, from, line.end, line);
    lines.push(line);
    letter = endOfNext(LETTER, folded, line.end);
  }
  return lines;
}

/** The start of a line that is not a label, a code or a lettered entry. */
const CONTINUATION = /\n[ >]{0,8}(?![a-z ]{1,24}:|[a-z]{1,8}\d|[a-z]\))(?=[a-z])/y;
/** The end of a line that no sentence ends with. */
export const UNFINISHED: RegExp =
  /(?:,|\b(?:de|d[ao]s?|e|em|ou|com|para|por|que|n[ao]s?|[ao]s?|uma?|entre|sobre)) ?$/;
/** Text wrapped at a fixed width has lines of about this length. */
const WRAP_WIDTH = { min: 40, max: 125 };

/** The end of a line, reading on where a sentence was wrapped. */
function endOfLine(folded: string, start: number): number {
  for (let from = start;;) {
    const end = folded.indexOf("\n", from);
    if (end < 0) return folded.length;
    const indent = matchAt(CONTINUATION, folded, end);
    if (indent === undefined) return end;
    const tail = textBefore(folded, end, 8, from);
    const isWrapped = end - from >= WRAP_WIDTH.min && end - from <= WRAP_WIDTH.max &&
      /[a-z] ?$/.test(tail) &&
      !opensWithVerb(folded, end + indent.length);
    if (!isWrapped && !UNFINISHED.test(tail)) return end;
    from = end + 1;
  }
}

/** Punctuation after which a passage may begin. */
const BOUNDARY = /[:|"'([=>)\]]|[.!?] | - /g;
/** What may join a code to its statement in a sentence. */
const LINKING_VERB = /\)? (?:e|propoe|preve|pede|visa a?|consiste em|trata de|diz para) /y;
const QUOTED_CODE = /"[([]?[a-z0-9]+$/;
const MIN_LENGTH = 12;
const MIN_WORDS = 2;
/** Only this much of a passage is searched for advice. A statement may name the BNCC later. */
const OPENING_LENGTH = 70;

/** Walks a stretch between codes from boundary to boundary, and adds its statements to the line. */
function findStatements(folded: string, from: number, to: number, line: OutlineLine): void {
  if (to - from < MIN_LENGTH) return;
  const text = folded.slice(from, to);
  const link = from > line.start ? matchAt(LINKING_VERB, text, 0) : undefined;
  for (let boundary = link?.length ?? 0; boundary < text.length;) {
    const start = endOfNext(LETTER, text, boundary) - 1;
    if (start > text.length) return;
    let resume = start;
    if (opensWithVerb(text, start)) {
      // A quote that opens before the code also encloses the text after it.
      const isInQuote = boundary === 0 && !text.startsWith('"') &&
        QUOTED_CODE.test(textBefore(folded, from, 16, line.start));
      const opening = text.startsWith("re)", start)
        ? ""
        : text.slice(Math.max(0, boundary - 1), start);
      const end = endOfPassage(text, start, isInQuote ? "quote" : enclosureOf(opening));
      const head = text.slice(start, Math.min(end, start + OPENING_LENGTH));
      if (head.length >= MIN_LENGTH && hasWords(head, MIN_WORDS) && !SOURCE_TALK.test(head)) {
        line.statements.push({ start: from + start, end: from + end });
      }
      resume = Math.max(start, end - 1);
    }
    boundary = endOfNext(BOUNDARY, text, resume);
  }
}

/** Talk of sources, or to the reader, with which no statement of a learning opens. */
const SOURCE_TALK: RegExp = anyOf(
  /bncc|base nacional|mec\b|https?:|www\.|gov\.br|pdf\b|voce|posso\b|recomendo|seu planejamento/,
  /brasil, 20\d\d/,
  /(?:texto|enunciado|documento|redacao|fonte|site|portal) (?:oficial|exat[oa]\b)/,
  /[dn]?es[st]a habilidade|[dn]?es[st]e (?:codigo|enunciado)|secretaria d|curriculo (?:estad|munic)/,
);

/** Any talk about the curriculum or to the reader, as opposed to the wording of a learning. */
export const SHOP_TALK: RegExp = anyOf(
  SOURCE_TALK,
  /ministerio da educacao|cne\b|(?:a|[dn]a|cada|qual|[dn]?es[st]a) (?:habilidade|sigla)\b(?! de )/,
  /[dn]?es[st](?:e objetivo|e trecho|as habilidades)|codigos? (?:oficia|exat|corret|informad)/,
  /o codigo\b(?! de | que | fonte)|unidade tematica|objetos? de conhecimento|componente curricular/,
  /campo de experiencia|recomenda-se|sugiro|preciso\b|nao (?:tenho|consigo|sei|garanto)|prefiro/,
  /espero (?:que|ter)|quiser|precisar|desculpe|por favor|salvo engano|me (?:engano|lembro|recordo)/,
  /consulte|confira|confirme|verifique|responda|transcreva|bo(?:m|ns|a) (?:trabalho|estudos|aula)/,
  /you\b|your\b|please|official|i (?:am|do|don't|can|cannot|can't|have|hope)\b|i'm/,
);

const LOOKALIKES = oneOf(
  `par mar quer qualquer apesar lugar escolar curricular complementar particular
  similar preliminar interdisciplinar militar popular familiar linear solar celular mulher carater
  super inter parecer constar existir estiver houver tiver quiser puder precisar preferir however other either
  neither never under after refer their answer number over whether rather per her year user`,
);
const INFINITIVE = new RegExp(
  `(?:re\\)|nao )?[a-z]{2,22}r\\b(?<=[aei]r|[a-z]{2}por)(?<!\\b${LOOKALIKES})`,
  "y",
);

/** Whether an infinitive stands here. It is how every statement of the BNCC opens. */
export function opensWithVerb(folded: string, start: number): boolean {
  INFINITIVE.lastIndex = start;
  return INFINITIVE.test(folded);
}

/** What opened a passage, and so must close it. */
type Enclosure = "quote" | "bracket" | "none";

/** The enclosure that some punctuation opens. */
export function enclosureOf(punctuation: string): Enclosure {
  if (punctuation.includes('"')) return "quote";
  return /\( ?$/.test(punctuation) ? "bracket" : "none";
}

const BREAK =
  /[.!?]["')]{0,2} |["|()[]| - |[,;] (?=mas |porem|embora |salvo |segundo a|conforme |se nao me)/g;
const REMARK_REACH = 160;
const UP_TO_A_STOP = new RegExp(`[^.!?)|"]{0,${REMARK_REACH}}`, "y");

/** A note on where a learning sits, or where it was found. */
const ASIDE = new RegExp(
  `^[^a-z0-9]*(?:${
    oneOf(
      `fonte obs observacao nota atencao ref referencia eixo unidade campo area componente objeto
      codigo habilidade source note ela isso bebes adaptad[oa] trecho grifo p`,
    )
  }\\b|brasil(?:, \\d|$)|criancas (?:bem )?pequenas|ensino (?:fundamental|medio)|educacao infantil` +
    `|pensamento computacional|(?:mundo|cultura) digital|\\do? (?:(?:e|ao) \\do? )?anos?\\b)`,
);

/** A sentence about the one before it. */
const COMMENTARY = new RegExp(
  `^${
    anyOf(
      /es[st][ae] e|trata-se|qualquer duvida|lembre|vale |em outras palavras|ou seja/,
      /na pratica|em (?:resumo|sintese)|o (?:foco|objetivo)|a (?:ideia|proposta)/,
    ).source
  }`,
);

/** Where a passage stops: at its closing mark, its cell's end, or a remark that follows it. */
export function endOfPassage(line: string, start: number, enclosure: Enclosure): number {
  let depth = 0;
  let isInInnerQuote = false;
  BREAK.lastIndex = start;
  for (let hit; (hit = BREAK.exec(line));) {
    const { index, 0: mark } = hit;
    const next = index + mark.length;
    if (mark === "|") return index;
    if (mark.includes(")") && --depth < 0 && enclosure === "bracket") return index;
    if (mark.includes('"')) {
      if (mark === '"' && opensQuote(line, index)) isInInnerQuote = true;
      else if (isInInnerQuote) isInInnerQuote = false;
      else if (enclosure === "quote" && !line.startsWith(', "', next)) {
        return index + mark.indexOf('"');
      }
    }
    if (mark === '"' || mark === ")") continue;
    const endsSentence = /^[.!?]/.test(mark);
    if (depth <= 0 && isRemark(line, next, endsSentence, start)) {
      return endsSentence ? next - 1 : index;
    }
    if (mark === "(") depth++;
  }
  return line.length;
}

function opensQuote(line: string, index: number): boolean {
  return /^[ (]"\w/.test(line.slice(index - 1, index + 2));
}

/** Whether what follows a break is a remark. In doubt, it is taken for more of the statement. */
function isRemark(line: string, offset: number, isNewSentence: boolean, start: number): boolean {
  const rest = matchAt(UP_TO_A_STOP, line, offset) ?? "";
  const beyond = line.slice(offset + rest.length, offset + rest.length + 4);
  const endsLine = !/[a-z0-9,;]/.test(beyond);
  if (!/[a-z]/.test(rest)) return endsLine && !rest.includes("'");
  if (SHOP_TALK.test(rest)) return true;
  if (!isNewSentence) return endsLine && ASIDE.test(rest);
  const isBracketed = /^[([]/.test(rest) && !line.startsWith("etc", offset - 5);
  const isLoop = rest.length > 15 && line.startsWith(rest, start);
  const isToReader = /^[!?](?: |$)/.test(beyond);
  return isBracketed || isLoop || isToReader || ASIDE.test(rest) || COMMENTARY.test(rest);
}
