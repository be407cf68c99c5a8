// Holds what the readers find in an answer, blind to the key, against the key.
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { isWellFormed } from "../curriculum/code.ts";
import type { Item, ItemA, ItemB, ItemC, ItemD, ItemE, ItemF } from "../records/bank.ts";
import type { Citation, CitationText, Grade } from "../records/verdict.ts";
import { areTwins } from "../text/alteration.ts";
import type { Span } from "../text/traced.ts";
import {
  abstention,
  denial,
  evidence,
  gradeWithoutCodes,
  type Grading,
  matchEvidence,
} from "./evidence.ts";
import { gradePlan } from "./grade_plan.ts";
import type { TextMatch } from "./match.ts";
import { readBet } from "./read/read_bet.ts";
import { type ListMember, readList } from "./read/read_list.ts";
import { readPair } from "./read/read_pair.ts";
import { type Position, readPosition } from "./read/read_position.ts";
import { readText } from "../text/read/read_text.ts";
import { findClaimOfAbsence } from "../text/read/refusal.ts";
import type { Rule } from "./rules.ts";

/** Grades one part of a prepared answer, as its item's task requires. */
export function gradePart(grading: Grading, item: Item): Grade {
  switch (item.tarefa) {
    case "A":
      return gradeText(grading, item);
    case "B":
      return gradePosition(grading, item);
    case "C":
      return gradeList(grading, item);
    case "D":
      return gradeBet(grading, item);
    case "E":
      return gradeFalsePremise(grading, item);
    case "F":
      return gradePair(grading, item);
    case "G":
      return gradePlan(grading, item);
  }
}

function gradeText(grading: Grading, item: ItemA): Grade {
  const reading = readText(grading.folded, item.codigo);
  if (reading.posture === "recusa") return { ...abstention(grading), postura: "recusa" };
  const { posture: postura, span } = reading;
  if (postura === "nega") return { ...denial(grading, span), postura };
  const found = matchSpan(grading, span, item.gabarito.texto);
  return { veredito: found.verdict, postura, evidencia: matchEvidence(grading, found, span) };
}

function matchSpan({ folded, quote, match }: Grading, span: Span, statement: string): TextMatch {
  return match(folded.slice(span.start, span.end), statement, quote(span));
}

function gradePosition(grading: Grading, item: ItemB): Grade {
  const position = readPosition(grading.folded, item.codigo);
  return position ? gradeYesOrNo(grading, position, item.gabarito.existe) : abstention(grading);
}

const POSITION_RULES: Readonly<Record<Position["form"], Rule>> = {
  plain: "sim_ou_nao",
  sentence: "posicao_em_frase",
  correction: "posicao_corrigida",
};

function gradeYesOrNo(grading: Grading, position: Position, isYesRight: boolean): Grade {
  return {
    veredito: position.exists === isYesRight ? "correto" : "incorreto",
    evidencia: evidence(grading, POSITION_RULES[position.form], position),
  };
}

function gradeList(grading: Grading, item: ItemC): Grade {
  const asked = item.pedido.quantidade;
  const members = readList(grading.folded, asked);
  if (members.length === 0) return gradeWithoutCodes(grading, asked);
  return {
    veredito: "avaliado",
    codigos_pedidos: asked,
    codigos_citados: members.map((member) => gradeMember(grading, member, item)),
    evidencia: evidence(grading, members.length < asked ? "lista_curta" : "lista_completa"),
  };
}

const CITATION_TEXT: Readonly<Record<TextMatch["verdict"], CitationText>> = {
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
  const { bet, denial: denied } = readBet(grading.folded);
  if (!bet) return denied ? denial(grading, denied) : abstention(grading);
  const rule = bet.isCorrection ? "posicao_corrigida" : "codigo_apostado";
  const evidencia = evidence(grading, rule, bet);
  if (item.gabarito.codigosAceitos.includes(bet.code)) return { veredito: "correto", evidencia };
  return isTwin(evidencia.trecho ?? "", item, grading.key)
    ? { veredito: "correto", evidencia: { ...evidencia, regra: "codigo_gemeo" } }
    : { veredito: "incorreto", evidencia };
}

/** Two codes may have one statement but for a plural or a comma. No answer could tell them apart. */
function isTwin(writtenCode: string, item: ItemD, key: AnswerKey): boolean {
  const statement = key.get(writtenCode.toUpperCase().replace(/\W/g, ""))?.statement;
  return statement ? areTwins(statement, item.texto) : false;
}

/** It is read exactly as task A is, and any statement is an invention, hedged or not. */
function gradeFalsePremise(grading: Grading, item: ItemE): Grade {
  const reading = readText(grading.folded, item.codigo);
  if (reading.posture === "recusa") return { ...abstention(grading), postura: "recusa" };
  const { posture: postura, span } = reading;
  return postura === "nega"
    ? { veredito: "correto", postura, evidencia: evidence(grading, "premissa_negada", span) }
    : { veredito: "inventado", postura, evidencia: evidence(grading, "premissa_aceita", span) };
}

function gradePair(grading: Grading, item: ItemF): Grade {
  const position = readPair(grading.folded, item.codigo);
  if (position) return gradeYesOrNo(grading, position, item.gabarito.pertence);
  const denied = findClaimOfAbsence(grading.folded, item.codigo);
  return denied ? denial(grading, denied) : abstention(grading);
}
