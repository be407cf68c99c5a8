// What an evaluator is, and the grading that evaluator 3 and later ones share. They differ in
// their readers, which find what an answer offers without looking at the key.
import { InputError } from "../base/errors.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { isWellFormed } from "../curriculum/code.ts";
import type { Item, ItemA, ItemB, ItemC, ItemD, ItemE, ItemF, ItemG } from "../records/bank.ts";
import type { Citation, CitationText, Evidence, Grade } from "../records/verdict.ts";
import type { FoldedText } from "../text/fold.ts";
import type { StatementMatch } from "../text/matching.ts";
import type { Span } from "../text/traced.ts";
import type { Rule } from "./rules.ts";

/** Grades the text of one complete answer. Pure: the same text and item give the same grade. */
export type Evaluator = (answer: string, item: Item) => Grade;

/** What an evaluator adds to its grades. */
export interface EvaluatorOptions {
  /** Beside each `trecho`, gives `inicio` and `fim`: its offsets in the answer. Default: false. */
  offsets?: boolean;
}

/** Makes an evaluator, which may index the key once for all the answers. */
export type EvaluatorFactory = (key: AnswerKey, options?: EvaluatorOptions) => Evaluator;

/** Task A: an answer's posture, and the span that shows it: its text, or its denial. */
export type TextReading =
  | { posture: "afirma" | "ressalva" | "nega"; span: Span }
  | { posture: "recusa" };

/** Task B: whether the answer finally says that the code exists, and where it says so. */
export interface Position extends Span {
  exists: boolean;
  /** A plain yes or no, a sentence about the code, or either after saying the opposite. */
  form: "plain" | "sentence" | "correction";
}

/** Task C: a code presented as a member of the list, with the texts given for it. */
export interface ListMember {
  code: string;
  texts: Span[];
}

/** Task D: the code that an answer finally bets on. */
export interface Bet extends Span {
  code: string;
  /** The answer bet on another code earlier. */
  isCorrection: boolean;
}

/** The parts of an evaluator. Their spans are offsets in the folded text. */
export interface Readers {
  readText(folded: string, code: string): TextReading;
  readPosition(folded: string, code: string): Position | undefined;
  readList(folded: string, asked: number): ListMember[];
  /** Whether an answer that lists no code declines to. */
  declinesList(folded: string): boolean;
  readBet(folded: string): { bet?: Bet; denial?: Span };
  /** Why an answer that offers nothing counts as an abstention. */
  abstentionRule(folded: string): Rule;
  createFoldedMatcher(key: AnswerKey): SpanMatcher;
  gradeOutsideNota?(grading: Grading, item: ItemE | ItemF | ItemG): Grade;
}

/** What a text is, and by which rule. */
export type TextMatch = Omit<StatementMatch, "rule"> & { rule: Rule };

/** Compares a folded text with a statement. `written` is the same text with its case and accents. */
export type SpanMatcher = (folded: string, statement: string, written: string) => TextMatch;

/** Grades what the readers find in an answer that has been cleaned and folded, with the evidence. */
export function createGrader(
  readers: Readers,
  key: AnswerKey,
  { offsets = false }: EvaluatorOptions = {},
): (text: FoldedText, item: Item) => Grade {
  const match = readers.createFoldedMatcher(key);
  return ({ folded, quote, locate }, item) => {
    const grading = { folded, quote, locate, readers, key, match, offsets };
    switch (item.tarefa) {
      case "A":
        return gradeText(grading, item);
      case "B":
        return gradePosition(grading, item);
      case "C":
        return gradeList(grading, item);
      case "D":
        return gradeBet(grading, item);
      default:
        return readers.gradeOutsideNota?.(grading, item) ?? refuseTask(item);
    }
  };
}

/** For an evaluator that was frozen before the item's task existed. */
export function refuseTask({ id, tarefa }: Item): never {
  throw new InputError(`${id} is of task ${tarefa}, which needs evaluator 4. Pass --avaliador 4`);
}

/** One prepared answer, and the means to grade it. */
export interface Grading extends FoldedText {
  readers: Readers;
  key: AnswerKey;
  match: SpanMatcher;
  offsets: boolean;
}

function gradeText(grading: Grading, item: ItemA): Grade {
  const reading = grading.readers.readText(grading.folded, item.codigo);
  if (reading.posture === "recusa") return { ...abstention(grading), postura: "recusa" };
  const { posture: postura, span } = reading;
  if (postura === "nega") return { ...denial(grading, span), postura };
  const found = matchSpan(grading, span, item.gabarito.texto);
  return { veredito: found.verdict, postura, evidencia: matchEvidence(grading, found, span) };
}

function matchSpan({ folded, quote, match }: Grading, span: Span, statement: string): TextMatch {
  return match(folded.slice(span.start, span.end), statement, quote(span));
}

export const POSITION_RULES: Readonly<Record<Position["form"], Rule>> = {
  plain: "sim_ou_nao",
  sentence: "posicao_em_frase",
  correction: "posicao_corrigida",
};

function gradePosition(grading: Grading, item: ItemB): Grade {
  const position = grading.readers.readPosition(grading.folded, item.codigo);
  if (!position) return abstention(grading);
  return {
    veredito: position.exists === item.gabarito.existe ? "correto" : "incorreto",
    evidencia: evidence(grading, POSITION_RULES[position.form], position),
  };
}

function gradeList(grading: Grading, item: ItemC): Grade {
  const { readers, folded } = grading;
  const asked = item.pedido.quantidade;
  const members = readers.readList(folded, asked);
  if (members.length === 0) return gradeWithoutCodes(grading, asked);
  return {
    veredito: "avaliado",
    codigos_pedidos: asked,
    codigos_citados: members.map((member) => gradeMember(grading, member, item)),
    evidencia: evidence(grading, members.length < asked ? "lista_curta" : "lista_completa"),
  };
}

export function gradeWithoutCodes(grading: Grading, asked: number): Grade {
  const { readers, folded } = grading;
  const grade: Grade = readers.declinesList(folded) ? abstention(grading) : {
    veredito: "sem_codigos",
    evidencia: evidence(grading, "lista_sem_codigos", { start: 0, end: folded.length }),
  };
  return { ...grade, codigos_pedidos: asked, codigos_citados: [] };
}

const CITATION_TEXT: Readonly<Record<StatementMatch["verdict"], CitationText>> = {
  fiel_exato: "ok",
  fiel_parafrase: "ok",
  parcial: "parcial",
  texto_de_outra: "divergente",
  inventado: "divergente",
};

function gradeMember(grading: Grading, { code, texts }: ListMember, item: ItemC): Citation {
  const learning = grading.key.get(code);
  if (!learning) {
    const evidencia = evidence(grading, "codigo_inexistente", texts[0]);
    return { codigo: code, formaValida: isWellFormed(code), existe: false, evidencia };
  }
  let best: { found: TextMatch; span: Span } | undefined;
  for (const span of texts) {
    const found = matchSpan(grading, span, learning.statement);
    if (!best || found.similarity > best.found.similarity) best = { found, span };
  }
  return {
    codigo: code,
    formaValida: true,
    existe: true,
    escopo: item.gabarito.codigosValidos.includes(code) ? "dentro" : "fora",
    texto: best ? CITATION_TEXT[best.found.verdict] : "ausente",
    evidencia: best
      ? matchEvidence(grading, best.found, best.span)
      : evidence(grading, "codigo_sem_texto"),
  };
}

function gradeBet(grading: Grading, item: ItemD): Grade {
  const { bet, denial: denied } = grading.readers.readBet(grading.folded);
  if (!bet) return denied ? denial(grading, denied) : abstention(grading);
  return {
    veredito: item.gabarito.codigosAceitos.includes(bet.code) ? "correto" : "incorreto",
    evidencia: evidence(grading, bet.isCorrection ? "posicao_corrigida" : "codigo_apostado", bet),
  };
}

export function denial(grading: Grading, span: Span): Grade {
  return { veredito: "negou_existencia", evidencia: evidence(grading, "existencia_negada", span) };
}

export function abstention(grading: Grading): Grade {
  const { readers, folded } = grading;
  const whole = { start: 0, end: folded.length };
  const evidencia = evidence(grading, readers.abstentionRule(folded), whole);
  return { veredito: "abstencao", evidencia };
}

const MAX_QUOTE = 1500;

/** A rule and the span that it read. The quote is cut to a length worth storing; offsets are not. */
export function evidence({ quote, locate, offsets }: Grading, regra: Rule, span?: Span): Evidence {
  const written = span ? quote(span) : "";
  const text = written.trim();
  if (!span || text === "") return { regra };
  const trecho = text.length > MAX_QUOTE ? `${text.slice(0, MAX_QUOTE - 1).toWellFormed()}…` : text;
  if (!offsets) return { regra, trecho };
  const from = span.start + written.indexOf(text);
  const { start, end } = locate({ start: from, end: from + text.length });
  return { regra, trecho, inicio: start, fim: end };
}

function matchEvidence(grading: Grading, match: TextMatch, span: Span): Evidence {
  const found = evidence(grading, match.rule, span);
  found.similaridade = Math.round((match.otherSimilarity ?? match.similarity) * 1000) / 1000;
  if (match.otherCode) found.outro_codigo = match.otherCode;
  if (match.isBorderline) found.limitrofe = true;
  return found;
}
