import { findMentions, type Mention } from "./code_mentions.ts";
import { SHOP_TALK } from "./cues.ts";
import { hasWords } from "./words.ts";

/** A stretch of an answer, by its offsets. */
export interface Span {
  start: number;
  end: number;
}

/** A line that is not blank, with the codes and the statements on it. */
export interface Line extends Span {
  mentions: Mention[];
  /** Passages worded as a learning is: opening with an infinitive, and free of shop talk. */
  statements: Span[];
}

/** An infinitive, perhaps after "(re)", a subject, or an adverbial such as "Com ajuda,". */
const VERB = /(?:re\))?(?:[a-z]{1,20}[aei]r|[a-z]{2,12}por)(?![a-z])/y;
const NOT_A_VERB =
  /(?:quer|qualquer|apesar|lugar|escolar|curricular|complementar|particular|similar|preliminar|interdisciplinar|militar|popular|familiar|linear|solar|celular|mulher|carater|super|inter|however|other|either|neither|never|under|after|refer|their|answer|number|over|whether|rather|per|her|year|dear|clear|user|computer)\b/y;
/** Where a passage may begin: after punctuation that sets it off. */
const BOUNDARY = /[:|"'([=>)\]]|[.!?;,] | - /g;
const LETTER = /[a-z]/g;
const MIN_WORDS = 3;

/** Splits folded text into lines, and finds the codes and statements on each. */
export function outline(folded: string): Line[] {
  const mentions = findMentions(folded);
  const lines: Line[] = [];
  let next = 0;
  for (let start = 0; start < folded.length;) {
    const end = endOfLine(folded, start);
    const line: Line = { start, end, mentions: [], statements: [] };
    for (let mention; (mention = mentions[next]) && mention.start < end; next++) {
      line.mentions.push(mention);
    }
    const text = folded.slice(start, end);
    if (/[a-z]/.test(text)) {
      findStatements(text, line);
      lines.push(line);
    }
    start = end + 1;
  }
  return lines;
}

const WRAPPED = /\n[ >]{0,8}(?![a-z ]{1,24}:|[a-z]{1,8}\d|[a-z]\))[a-z]/y;
const UNFINISHED = /(?:,|\b(?:de|d[ao]s?|e|em|ou|com|para|por|que|n[ao]s?|[ao]s?|um|uma)) ?$/;

/** The end of a line, reading on where a sentence was wrapped. */
function endOfLine(folded: string, start: number): number {
  for (let from = start;;) {
    const end = folded.indexOf("\n", from);
    if (end < 0) return folded.length;
    WRAPPED.lastIndex = end;
    if (end - from < 20 || !WRAPPED.test(folded)) return end;
    const tail = folded.slice(end - 8, end);
    const isCutByWidth = end - from >= 40 && /[a-z] ?$/.test(tail) &&
      !opensWithVerb(folded, WRAPPED.lastIndex - 1);
    if (!isCutByWidth && !UNFINISHED.test(tail)) return end;
    from = end + 1;
  }
}

function opensWithVerb(text: string, start: number): boolean {
  VERB.lastIndex = NOT_A_VERB.lastIndex = start;
  return VERB.test(text) && !NOT_A_VERB.test(text);
}

function indexOf(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : Infinity;
}

/** Walks a line from boundary to boundary. A code is a boundary too, and ends a statement. */
function findStatements(text: string, line: Line): void {
  let from = 0;
  const inside = (mention: Mention): boolean =>
    line.statements.some(({ start, end }) => mention.start > start && mention.start < end);
  for (const mention of line.mentions) {
    if (
      !mention.isFullShape && hasWords(text.slice(from, mention.start - line.start), 4) &&
      !/[:|([] ?$/.test(
        text.slice(Math.max(0, mention.start - line.start - 2), mention.start - line.start),
      )
    ) continue;
    scan(text, from, mention.start - line.start, line);
    from = mention.end - line.start;
  }
  scan(text, from, text.length, line);
  if (line.statements.length < 4) {
    line.mentions = line.mentions.filter((mention) => !inside(mention));
  }
}

function scan(lineText: string, from: number, to: number, line: Line): void {
  if (to - from < 12) return;
  const text = lineText.slice(from, to);
  // A quote that opens before the code also encloses the text after it.
  const isInQuote = from > 0 &&
    /"[([]?[a-z0-9]+$/.test(lineText.slice(Math.max(0, from - 16), from));
  for (let at = 0; at < text.length;) {
    const start = indexOf(LETTER, text, at) - 1;
    if (start === Infinity) return;
    const gap = text.slice(Math.max(0, at - 2), start);
    const isMidSentence = at > 0 && /^[,;] $|^.?\) ?$/.test(gap) && !/^[,;]/.test(text) &&
      start > 4;
    if (isMidSentence || !opensWithVerb(text, start)) {
      at = indexOf(BOUNDARY, text, start);
      continue;
    }
    const isQuoted = gap.includes('"') || (at === 0 && isInQuote);
    const end = endOfPassage(
      text,
      start,
      isQuoted,
      /\( ?$/.test(gap) && !text.startsWith("re)", start),
    );
    const passage = text.slice(start, end.own);
    if (hasWords(passage, MIN_WORDS) && !SHOP_TALK.test(passage)) {
      line.statements.push({ start: line.start + from + start, end: line.start + from + end.own });
    }
    at = Math.max(end.own, start + 1);
    if (end.own < text.length) at = indexOf(BOUNDARY, text, Math.max(start, end.own - 1));
  }
}

const BREAK = /[.!?]["')]{0,2} |["|()[]| - /g;
/** A remark that names where a learning sits, or where it was found. */
const ASIDE =
  /^[^a-z0-9]*(?:(?:fonte|obs|observacao|nota|atencao|ref|referencia|eixo|unidade|campo|area|componente|objeto|codigo|habilidade|brasil|source|note|ela|ele|isso|bebes|criancas (?:bem )?pequenas|ensino (?:fundamental|medio)|educacao infantil|pensamento computacional|mundo digital|cultura digital|competencia especifica|adaptad[oa]|trecho|grifo)\b|p\. ?\d|\do? (?:e \do? |ao \do? )?anos?\b|$)/;

/** Where a passage stops: at its closing quote, its cell's end, or a remark that follows it. */
export function endOfPassage(
  text: string,
  start: number,
  isQuoted: boolean,
  isBracketed = false,
): { own: number } {
  let depth = 0;
  let isInInnerQuote = false;
  BREAK.lastIndex = start;
  for (let hit; (hit = BREAK.exec(text));) {
    const { index, 0: mark } = hit;
    const after = index + mark.length;
    if (mark === "|") return { own: index };
    if (mark === ")") {
      if (--depth < 0 && isBracketed) return { own: index };
      continue;
    }
    if (mark.includes('"')) {
      const opens = mark === '"' && /[ (]/.test(text.charAt(index - 1)) &&
        /\w/.test(text.charAt(after));
      if (opens) isInInnerQuote = true;
      else if (isInInnerQuote) isInInnerQuote = false;
      else if (isQuoted) return { own: index + mark.indexOf('"') };
      if (mark === '"') continue;
    }
    if (mark.includes(")")) depth--;
    const isSentenceEnd = /^[.!?]/.test(mark);
    const rest = /^[^.!?)|]*/.exec(text.slice(after, after + 200))?.[0] ?? "";
    const isLast = isSentenceEnd || mark === " - " ||
      !/[a-z]/.test(text.slice(after + rest.length, after + rest.length + 4));
    const isRemark = depth <= 0 && (SHOP_TALK.test(rest) || (isLast && ASIDE.test(rest)) ||
      (isSentenceEnd &&
        (/^[([]/.test(rest) && !text.startsWith("etc", index - 3) ||
          (rest.length > 15 && text.startsWith(rest, start)))));
    if (isRemark && !(isSentenceEnd && rest === "" && /[a-z]/.test(text.slice(after, after + 4)))) {
      return { own: isSentenceEnd ? after - 1 : index };
    }
    if (mark === "(") depth++;
  }
  return { own: text.length };
}
