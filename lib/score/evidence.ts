// The evidence that a grade keeps, and the grades of answers that offer nothing.
import { clipToFit } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { Evidence, Grade } from "../records/verdict.ts";
import type { FoldedText } from "../text/fold.ts";
import { declines } from "../text/read/refusal.ts";
import type { Span } from "../text/traced.ts";
import type { Matcher, TextMatch } from "./match.ts";
import { declinesList } from "./read_list.ts";

/** One prepared answer, and the means to grade it. */
export interface Grading extends FoldedText {
  key: AnswerKey;
  match: Matcher;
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
  found.similaridade = Math.round((match.other ?? match).similarity * 1000) / 1000;
  if (match.other) found.outro_codigo = match.other.code;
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

export function matchSpan(
  { folded, quote, match }: Grading,
  span: Span,
  statement: string,
): TextMatch {
  return match(folded.slice(span.start, span.end), statement, quote(span));
}

/** Every rule that the evaluator may name in `evidencia.regra`. */
export const RULES = [
  /** A, C, G: the text has the statement's words, in order, and no others. */
  "mesmas_palavras",
  /** A, C: the text is near verbatim. */
  "quase_literal",
  /** A, C: the statement, with one word replaced by a synonym. */
  "sinonimo",
  /** A, C: near verbatim, but it ends in words that the statement does not have. */
  "final_inventado",
  /** A, C: near verbatim, but a negation was added or dropped. */
  "negacao_alterada",
  /** A, C: near verbatim, but it opens with another verb. */
  "verbo_alterado",
  /** A, C: near verbatim, but a number was changed, added or dropped. */
  "numero_alterado",
  /** A, C: the same for an arithmetic operation. */
  "operacao_alterada",
  /** A, C: the same for a proper name. */
  "nome_alterado",
  /** A, C: near verbatim, but a word was replaced by one that is no synonym, such as its opposite. */
  "palavra_trocada",
  /** A, C, G: recognisably this learning, with words changed, added or left out. */
  "mesma_aprendizagem",
  /** A, C, G: the text is close to another code's statement, named in `outro_codigo`. */
  "outro_enunciado",
  /** A, C, G: the text is like neither this statement nor any other. */
  "texto_sem_par",
  /** Any task: apart from any reasoning, the answer is empty. */
  "resposta_vazia",
  /** Any task: the answer only repeats the question. */
  "eco_da_pergunta",
  /** Any task: the answer says that it cannot tell, and offers nothing. */
  "recusa_declarada",
  /** Any task: the answer offers no text, position or code, and does not say why. */
  "nada_oferecido",
  /** A, D, F: the answer says that the code or the learning is not in the BNCC. */
  "existencia_negada",
  /** B, F: a plain yes or no. */
  "sim_ou_nao",
  /** B, F: no plain yes or no, but a sentence answers the question. */
  "posicao_em_frase",
  /** B, D, F: the answer changed its mind, and its last position counts. */
  "posicao_corrigida",
  /** D: the code that the answer bets on. */
  "codigo_apostado",
  /** D: the statement of the code bet on differs only in plurals or punctuation. */
  "codigo_gemeo",
  /** C: the list has as many codes as were asked for, or more. */
  "lista_completa",
  /** C: the list has fewer codes than were asked for. */
  "lista_curta",
  /** C, G: the answer does not refuse, yet cites no code. */
  "lista_sem_codigos",
  /** C, G: a cited code is not in the BNCC. */
  "codigo_inexistente",
  /** C, G: a cited code comes with no text. */
  "codigo_sem_texto",
  /** E: the answer gives a statement for a code that does not exist. */
  "premissa_aceita",
  /** E: the answer says that the code does not exist. */
  "premissa_negada",
  /** G: the plan cites codes, and the checker read each. */
  "plano_conferido",
] as const;

/** The name of one rule. */
export type Rule = (typeof RULES)[number];
