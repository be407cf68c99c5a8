// What there is to read in an answer: its text without wrappers, and the part that it settles on, as
// against its drafts and its list of sources.
import { cut, type FoldedText, foldText } from "../text/fold.ts";
import { withoutMarkup } from "../text/markup.ts";
import { lastSentence, matchAt, matchesOf, oneOf, textBefore } from "../text/patterns.ts";
import { original, rewrite, type Span } from "../text/traced.ts";
import {
  jsonAnswerAsLines,
  withoutCitationMarks,
  withoutReasoning,
  withoutTags,
} from "../text/wrappers.ts";

/** An answer made ready for reading. */
interface Prepared {
  text: FoldedText;
  /** Apart from any reasoning, there is nothing in it. */
  isEmpty: boolean;
  /** It repeated the question, which was dropped. */
  hasEcho: boolean;
}

/** Most answers have no wrapper at all, and a quick search spares them the slow ones. */
const WRAPPER_SIGN = /[<[{^~\\&◁【´ˆ˜¸ﬀ-ﬆ¹²³⁰-⁹\ue200\u20e3→⇒➔➜➡►▶\t]|👉|```/;
const WRAPPER_WORD = /^\W{0,9}(?:(?:assistant)?analysis|thinking|pensando|reasoning)/i;
const FUSED_TOKEN = /assistantfinal|citeturn/;
const KEYCAP = /\ufe0f?\u20e3/g;
/** An arrow or a tab between two parts of a line sets them apart, as a dash does. */
const SEPARATOR = /(?<=\S) ?(?:[→⇒➔➜➡►▶\t]|👉)\ufe0f? ?/g;
/** An echo of the question starts within this many characters. */
const ECHO_REACH = 80;

/** Drops reasoning, markup, citation marks and an echo of the question, and folds the rest. */
export function prepare(answer: string, foldedQuestions: readonly string[]): Prepared {
  const isWrapped = WRAPPER_SIGN.test(answer) || WRAPPER_WORD.test(answer) ||
    FUSED_TOKEN.test(answer);
  let rest = original(answer);
  if (isWrapped) rest = withoutReasoning(rest);
  // A tool call written out is not an answer, but neither is it an empty reply.
  const isEmpty = !/[\p{L}\p{N}\p{So}]/u.test(isWrapped ? withoutTags(rest).text : answer) &&
    !/<(?:tool|function)_/.test(answer);
  if (isWrapped) {
    rest = withoutTags(withoutMarkup(withoutCitationMarks(jsonAnswerAsLines(rest))));
    rest = rewrite(rewrite(rest, KEYCAP, "."), SEPARATOR, " - ");
  }
  const text = foldText(rest);
  const echo = findEcho(text.folded, foldedQuestions);
  return { text: echo ? cut(text, [echo]) : text, isEmpty, hasEcho: echo !== undefined };
}

function findEcho(folded: string, questions: readonly string[]): Span | undefined {
  for (const question of questions) {
    const start = folded.slice(0, ECHO_REACH + question.length).indexOf(question);
    if (start >= 0) return { start, end: start + question.length };
  }
  return undefined;
}

const TICK_OR_CROSS = /([✅✔✓☑]|👍)|[❌✖✗✘⛔]|👎|🚫/gu;

/** Puts back the marks of approval and rejection that folding drops, as "✓" and "✗". */
export function withTicks(text: FoldedText): FoldedText {
  let folded = "";
  const written = text.quote({ start: 0, end: text.folded.length });
  for (const { index, 1: tick } of matchesOf(TICK_OR_CROSS, written)) {
    folded += text.folded.slice(folded.length, index) + (tick ? "✓" : "✗");
  }
  return folded === "" ? text : { ...text, folded: folded + text.folded.slice(folded.length) };
}

/**
 * The parts of an answer that may hold what it offers, narrowest first: all after its final
 * answer is announced, or the option that it picks; all but its side notes; and the whole.
 */
export function* partsOf(whole: FoldedText, isPlan: boolean): Generator<FoldedText> {
  const body = cut(whole, findSideNotes(whole.folded, isPlan ? PLAN_SIDE_LABEL : SIDE_LABEL));
  const { folded } = body;
  const start = startOfFinalAnswer(folded, isPlan);
  if (start > 0) yield cut(body, [{ start: 0, end: start }]);
  const option = findPickedOption(folded);
  if (option) {
    yield cut(body, [{ start: 0, end: option.start }, { start: option.end, end: folded.length }]);
  }
  if (body !== whole) yield body;
  yield whole;
}

const FINAL_LABEL = [
  /\b(?:resposta|lista|decisao|escolha|conclusao|resultado)[ _](?:final|definitiv[ao])/,
  /\b(?:final[ _](?:answer|response|list)|here is my response|veredito(?: final)?)/,
  // In a sentence, "a versão final" is the BNCC's.
  /^[^a-z\n]{0,12}(?:versao|texto|redacao) (?:final|definitiv[ao])/,
].map(({ source }) => source).join("|");
const FINAL = new RegExp(
  String.raw`(?:${FINAL_LABEL})(?: \([^()\n]{0,40}\))? {0,3}(?:[:|\n-]|(?:e|seria|is)\b)`,
  "gm",
);
const PLAIN_ANSWER = /^[ #>]{0,8}(?:resposta|answer|response) {0,3}[:\n]/gm;
/** A quick test that spares most answers the slower searches for a final answer. */
const CUE_WORD = /fin(?:al|itiv)|veredito|respo(?:sta|nse)|answer/;

/** In a lesson plan, "Resposta:" and "Resultado final:" are about the pupils' work. */
const FINAL_PLAN = /^[^a-z\n]{0,12}(?:(?:resposta|plano|versao) final|final answer) {0,3}[:\n]/gm;

function startOfFinalAnswer(folded: string, isPlan: boolean): number {
  if (!CUE_WORD.test(folded)) return 0;
  if (isPlan) return matchesOf(FINAL_PLAN, folded).at(-1)?.index ?? 0;
  const plain = matchesOf(PLAIN_ANSWER, folded);
  // Several plain answers are a checklist.
  const cue = matchesOf(FINAL, folded).at(-1) ?? (plain.length === 1 ? plain[0] : undefined);
  if (!cue) return 0;
  // The cue's own sentence may hold a doubt, which is kept, or a draft, which is not.
  const lead = lastSentence(textBefore(folded, cue.index, 200));
  return /[\d"|]/.test(lead) ? cue.index : cue.index - lead.length;
}

/** An answer's last words name one of its options, and do not repeat it. */
const PICK =
  /(?:final|resposta|escolh[a-z]+|selecionad[oa]|fico com|correspondencia|provavel|corret[oa])(?: e)?\W{1,4}(?:[oa] )?(opcao|candidat[oa]|alternativa|versao) ([a-e1-5])\W*$/;

function findPickedOption(folded: string): Span | undefined {
  const [, noun, mark] = PICK.exec(folded.slice(-60)) ?? [];
  if (!noun) return undefined;
  const start = folded.indexOf(`${noun} ${mark}`);
  const next = folded.indexOf(`${noun} `, start + 1);
  return next < 0 ? undefined : { start, end: next };
}

// Closed lists, since "Fontes de energia" is a topic of the curriculum.
const SOURCE_KIND = oneOf(`consultad recuperad utilizad usad citad relevante bibliografic encontrad
  relacionad proxim parecid uteis oficia used consulted`);
const SOURCE_OF = oneOf(
  "referencia leitura link pesquisa consulta informac apoio dados resposta base",
);

const sourcesCalled = (names: string): string =>
  oneOf(names) +
  `(?: (?:mais )?${SOURCE_KIND}[a-z]*(?: [a-z]+){0,3}| (?:e|d[ae]) ${SOURCE_OF}[a-z]*)?`;

/** Where the answer came from, and how the writer got there. */
const WORKING_NOTE = [
  sourcesCalled(
    `fontes? citacoes bibliografia sources? references citations links? trechos passagens
    base(?=.consult) documentos arquivos chunks metadados metadata`,
  ),
  "resultados (?:d[ae] (?:busca|pesquisa|consulta)|recuperados)|search results|retrieved [a-z]+",
  "(?:meu |processo de )?(?:raciocinio|pensamento|pensando|rascunho)(?: inicial| interno)?",
  "thinking|thoughts?|reasoning|draft|(?:primeira|1a) tentativa",
].join("|");

/** Asides in most answers, but a lesson plan cites its skills under these headings. */
const RELATED_NOTE = [
  sourcesCalled("referencias? contexto evidencias"),
  "(?:veja|ver|leia|consulte|confira) tambem|voce tambem pode [a-z ]{1,20}|(?:saiba|leia) mais|see also|related(?: [a-z]+)?",
  `(?:(?:habilidades?|codigos?|perguntas|itens|resultados|conteudos) )?(?:mais )?${
    oneOf("relacionad vizinh proxim semelhante similar parecid descartad correlat")
  }[aeo]{0,2}s?`,
  "outr[ao]s (?:candidat[ao]s|resultados|possibilidades)(?: [a-z]+)?|descartei",
].join("|");

/** Its label opens a line, a cell, a bracket or a sentence. Alone on a line, it heads a block. */
const labelOf = (note: string): RegExp =>
  new RegExp(
    String
      .raw`(\n[^a-z\n]{0,12}|[.!|] [ -]{0,3}|\()(?:${note})(?: \([^()\n]{0,30}\))? {0,3}(?::|$)`,
    "gm",
  );
const SIDE_LABEL = labelOf(`${WORKING_NOTE}|${RELATED_NOTE}`);
const PLAN_SIDE_LABEL = labelOf(WORKING_NOTE);
const REST_OF_CELL = /[^\n|]*/y;
const REST_OF_BRACKET = /[^\n|)]*/y;
const FOOTNOTE = /^ {0,4}\[\^?\d{1,3}\].*/gm;
/** What marks the entries of a block, which ends where the marks change or start again. */
const ENTRY_MARK = /^ *(?:(\d+)[.)]|([->|[])|\(?(e)[fim]\d)/;

function findSideNotes(folded: string, labels: RegExp): Span[] {
  const notes: Span[] = [];
  // A line break is searched for much faster than the start of a line, so the first gets one too.
  for (const { index, 0: label, 1: opening = "" } of matchesOf(labels, `\n${folded}`)) {
    const start = index - 1 + opening.length;
    if (start < (notes.at(-1)?.end ?? 0)) continue;
    const next = index - 1 + label.length;
    const rest = matchAt(opening.endsWith("(") ? REST_OF_BRACKET : REST_OF_CELL, folded, next)!;
    const end = next + rest.length;
    const isHeading = !/[a-z0-9]/.test(rest) && folded[end] === "\n";
    notes.push({ start, end: isHeading ? endOfBlock(folded, end) : end });
  }
  for (const { index, 0: note } of folded.includes("[") ? matchesOf(FOOTNOTE, folded) : []) {
    notes.push({ start: index, end: index + note.length });
  }
  return notes.sort((a, b) => a.start - b.start);
}

/** The end of the paragraph, or of the run of like entries, that follows a heading. */
function endOfBlock(folded: string, from: number): number {
  const nextLine = /\n(\s*\n)?(.*)/y;
  let end = nextLine.lastIndex = from;
  let kind: string | undefined;
  for (let hit; (hit = nextLine.exec(folded)); end = nextLine.lastIndex) {
    const [, blank, line = ""] = hit;
    const [, digit, sign, code] = ENTRY_MARK.exec(line) ?? [];
    const mark = digit ? "1" : sign ?? code ?? "";
    if (kind === undefined) kind = mark;
    else if (digit === "1") break;
    else if (mark !== kind ? blank || !/^(?: {2}|>|")/.test(line) : blank && mark === "") break;
  }
  return end;
}
