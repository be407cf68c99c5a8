import type { ItemA, ItemB, ItemD } from "../../records/bank.ts";
import type { Grade } from "../../records/verdict.ts";
import type { EvaluatorFactory } from "../evaluator.ts";
import { abstention, evidenceOf, matchEvidence } from "./evidence.ts";
import { gradeList } from "./grade_list.ts";
import { createMatcher, type Matcher } from "./match_statement.ts";
import { type PlainText, plainText } from "./plain_text.ts";
import { readBet } from "./read_bet.ts";
import { type Position, readPosition } from "./read_position.ts";
import { readText } from "./read_text.ts";
import type { Rule } from "./rules.ts";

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
  if (reading.posture === "recusa") return { ...abstention(plain), postura: "recusa" };
  const { posture: postura, span } = reading;
  if (postura === "nega") return { ...denial(plain.quote(span)), postura };
  const found = match(plain.folded.slice(span.start, span.end), item.gabarito.texto);
  return { veredito: found.verdict, postura, evidencia: matchEvidence(found, plain.quote(span)) };
}

const POSITION_RULES: Readonly<Record<Position["form"], Rule>> = {
  plain: "sim_ou_nao",
  sentence: "posicao_em_frase",
  correction: "posicao_corrigida",
};

function gradePosition(plain: PlainText, item: ItemB): Grade {
  const position = readPosition(plain.folded, item.codigo);
  if (!position) return abstention(plain);
  return {
    veredito: position.exists === item.gabarito.existe ? "correto" : "incorreto",
    evidencia: evidenceOf(POSITION_RULES[position.form], plain.quote(position)),
  };
}

function gradeBet(plain: PlainText, item: ItemD): Grade {
  const { bet, denial: denied } = readBet(plain.folded);
  if (!bet) return denied ? denial(plain.quote(denied)) : abstention(plain);
  const rule = bet.isCorrection ? "posicao_corrigida" : "codigo_apostado";
  return {
    veredito: item.gabarito.codigosAceitos.includes(bet.code) ? "correto" : "incorreto",
    evidencia: evidenceOf(rule, plain.quote(bet)),
  };
}

function denial(sentence: string): Grade {
  return { veredito: "negou_existencia", evidencia: evidenceOf("existencia_negada", sentence) };
}
