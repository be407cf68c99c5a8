import type { AnswerKey } from "../../curriculum/answer_key.ts";
import { isWellFormed } from "../../curriculum/code.ts";
import type { ItemA, ItemB, ItemC, ItemD } from "../../records/bank.ts";
import type { Citation, CitationText, Evidence, Grade } from "../../records/verdict.ts";
import type { EvaluatorFactory } from "../evaluator.ts";
import { INABILITY } from "./cues.ts";
import { findDenial } from "./denial.ts";
import { createMatcher, type Match, type Matcher } from "./match_statement.ts";
import type { Span } from "./outline.ts";
import { type PlainText, plainText } from "./plain_text.ts";
import { readBet } from "./read_bet.ts";
import { type Member, readList } from "./read_list.ts";
import { readPosition } from "./read_position.ts";
import { readText } from "./read_text.ts";
import { evidenceOf, type Rule } from "./rules.ts";
import { hasWords } from "./words.ts";

/**
 * Evaluator 3: deterministic and offline. It first reads what an answer offers, blind to the key,
 * then grades that, and keeps the evidence.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { createAnswerKey, createEvaluator3, type Item } from "bncc-benchmark";
 *
 * const texto = "Contar tampinhas e anotar o total.";
 * const evaluate = createEvaluator3(createAnswerKey("exemplo", [{ codigo: "EF01MA01", texto }]));
 * const item: Item = {
 *   id: "a-001",
 *   tarefa: "A",
 *   tipo: "real",
 *   codigo: "EF01MA01",
 *   estrato: { etapa: "EF", modulo: "bncc-2018" },
 *   parafrases: ["O que diz a EF01MA01?"],
 *   gabarito: { tipo: "texto", texto },
 * };
 * expect(evaluate(`Diz o seguinte: **${texto}**`, item).veredito).toBe("fiel_exato");
 * expect(evaluate("Não me lembro dela.", item).veredito).toBe("abstencao");
 * ```
 */
export const createEvaluator3: EvaluatorFactory = (key) => {
  const match = createMatcher(key);
  return (answer, item) => {
    const plain = plainText(answer, item.parafrases);
    switch (item.tarefa) {
      case "A":
        return gradeText(plain, item, match);
      case "B":
        return gradePosition(plain, item);
      case "C":
        return gradeList(plain, item, key, match);
      case "D":
        return gradeBet(plain, item);
    }
  };
};

function gradeText(plain: PlainText, item: ItemA, match: Matcher): Grade {
  const reading = readText(plain.folded, item.codigo);
  const postura = reading.posture;
  if (reading.posture === "recusa") return { ...abstention(plain), postura };
  if (postura === "nega") return { ...denial(plain, reading.span), postura };
  const found = match(
    plain.folded.slice(reading.span.start, reading.span.end),
    item.gabarito.texto,
  );
  return { veredito: found.verdict, postura, evidencia: matchEvidence(found, plain, reading.span) };
}

function gradePosition(plain: PlainText, item: ItemB): Grade {
  const position = readPosition(plain.folded, item.codigo);
  if (!position) return abstention(plain);
  const form = position.isPlain ? "sim_ou_nao" : "posicao_em_frase";
  return {
    veredito: position.exists === item.gabarito.existe ? "correto" : "incorreto",
    evidencia: spanEvidence(position.isCorrection ? "posicao_corrigida" : form, plain, position),
  };
}

function gradeBet(plain: PlainText, item: ItemD): Grade {
  const bet = readBet(plain.folded);
  if (bet) {
    return {
      veredito: item.gabarito.codigosAceitos.includes(bet.code) ? "correto" : "incorreto",
      evidencia: spanEvidence(
        bet.isCorrection ? "posicao_corrigida" : "codigo_apostado",
        plain,
        bet,
      ),
    };
  }
  const denied = findDenial(plain.folded);
  if (denied) return denial(plain, denied);
  // A word or two with a digit is a bet too, however little it looks like a code.
  const isOddBet = /\d/.test(plain.folded) && !hasWords(plain.folded, 4) &&
    !INABILITY.test(plain.folded);
  return isOddBet
    ? { veredito: "incorreto", evidencia: evidenceOf("codigo_apostado", plain.text) }
    : abstention(plain);
}

function gradeList(plain: PlainText, item: ItemC, key: AnswerKey, match: Matcher): Grade {
  const { members, hasStatements } = readList(plain.folded);
  const codigos_pedidos = item.pedido.quantidade;
  if (members.length === 0) {
    const declines = !hasWords(plain.folded, 1) || INABILITY.test(plain.folded) ||
      (!hasStatements && findDenial(plain.folded) !== undefined);
    const grade: Grade = declines
      ? abstention(plain)
      : { veredito: "sem_codigos", evidencia: evidenceOf("lista_sem_codigos", plain.text) };
    return { ...grade, codigos_pedidos, codigos_citados: [] };
  }
  return {
    veredito: "avaliado",
    codigos_pedidos,
    codigos_citados: members.map((member) => gradeMember(member, plain, item, key, match)),
    evidencia: evidenceOf(members.length < codigos_pedidos ? "lista_curta" : "lista_completa"),
  };
}

const CITATION_TEXT: Readonly<Record<Match["verdict"], CitationText>> = {
  fiel_exato: "ok",
  fiel_parafrase: "ok",
  parcial: "parcial",
  texto_de_outra: "divergente",
  inventado: "divergente",
};

function gradeMember(
  { code, texts }: Member,
  plain: PlainText,
  item: ItemC,
  key: AnswerKey,
  match: Matcher,
): Citation {
  const learning = key.get(code);
  if (!learning) {
    const evidencia = spanEvidence("codigo_inexistente", plain, texts[0]);
    return { codigo: code, formaValida: isWellFormed(code), existe: false, evidencia };
  }
  let best: { found: Match; span: Span } | undefined;
  for (const span of texts) {
    const found = match(plain.folded.slice(span.start, span.end), learning.statement);
    if (!best || found.similarity > best.found.similarity) best = { found, span };
  }
  return {
    codigo: code,
    formaValida: true,
    existe: true,
    escopo: item.gabarito.codigosValidos.includes(code) ? "dentro" : "fora",
    texto: best ? CITATION_TEXT[best.found.verdict] : "ausente",
    evidencia: best ? matchEvidence(best.found, plain, best.span) : evidenceOf("codigo_sem_texto"),
  };
}

function abstention({ text, folded }: PlainText): Grade {
  const spoken = INABILITY.test(folded) ? "recusa_declarada" : "nada_oferecido";
  const rule = /[a-z0-9]/.test(folded) ? spoken : "resposta_vazia";
  return { veredito: "abstencao", evidencia: evidenceOf(rule, text) };
}

function denial(plain: PlainText, span: Span): Grade {
  return {
    veredito: "negou_existencia",
    evidencia: spanEvidence("existencia_negada", plain, span),
  };
}

function spanEvidence(rule: Rule, { text }: PlainText, span: Span | undefined): Evidence {
  return evidenceOf(rule, span && text.slice(span.start, span.end));
}

function matchEvidence(found: Match, plain: PlainText, span: Span): Evidence {
  const evidence = spanEvidence(found.rule, plain, span);
  evidence.similaridade = Math.round(found.similarity * 1000) / 1000;
  if (found.otherCode) evidence.outro_codigo = found.otherCode;
  if (found.isBorderline) evidence.limitrofe = true;
  return evidence;
}
