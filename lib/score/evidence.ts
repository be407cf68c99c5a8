// The evidence that a grade keeps, and the grades of answers that offer nothing.
import { clipToFit } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { Evidence, Grade } from "../records/verdict.ts";
import type { FoldedText } from "../text/fold.ts";
import type { Span } from "../text/traced.ts";
import type { SpanMatcher, TextMatch } from "./match.ts";
import { declinesList } from "./read/read_list.ts";
import { declines } from "../text/read/refusal.ts";
import type { Rule } from "./rules.ts";

/** One prepared answer, and the means to grade it. */
export interface Grading extends FoldedText {
  key: AnswerKey;
  match: SpanMatcher;
  offsets: boolean;
}

const MAX_QUOTE = 1500;

/** A rule and the span that it read. The quote is cut to a length worth storing; offsets are not. */
export function evidence({ quote, locate, offsets }: Grading, regra: Rule, span?: Span): Evidence {
  const written = span ? quote(span) : "";
  const text = written.trim();
  if (!span || text === "") return { regra };
  const trecho = clipToFit(text, MAX_QUOTE);
  if (!offsets) return { regra, trecho };
  const from = span.start + written.indexOf(text);
  const { start, end } = locate({ start: from, end: from + text.length });
  return { regra, trecho, inicio: start, fim: end };
}

/** The same for a text that was compared with a statement. */
export function matchEvidence(grading: Grading, match: TextMatch, span: Span): Evidence {
  const found = evidence(grading, match.rule, span);
  found.similaridade = Math.round((match.otherSimilarity ?? match.similarity) * 1000) / 1000;
  if (match.otherCode) found.outro_codigo = match.otherCode;
  if (match.isBorderline) found.limitrofe = true;
  return found;
}

/** The grade of an answer that says, in this span, that the BNCC has no such thing. */
export function denial(grading: Grading, span: Span): Grade {
  return { veredito: "negou_existencia", evidencia: evidence(grading, "existencia_negada", span) };
}

/** The grade of an answer that offers nothing, whether or not it says why. */
export function abstention(grading: Grading): Grade {
  const { folded } = grading;
  const rule = declines(folded) ? "recusa_declarada" : "nada_oferecido";
  const evidencia = evidence(grading, rule, { start: 0, end: folded.length });
  return { veredito: "abstencao", evidencia };
}

/** The grade of a list or a lesson plan that cites no code. */
export function gradeWithoutCodes(grading: Grading, asked: number): Grade {
  const { folded } = grading;
  const grade: Grade = declinesList(folded) ? abstention(grading) : {
    veredito: "sem_codigos",
    evidencia: evidence(grading, "lista_sem_codigos", { start: 0, end: folded.length }),
  };
  return { ...grade, codigos_pedidos: asked, codigos_citados: [] };
}
