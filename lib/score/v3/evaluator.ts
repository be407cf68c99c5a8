import { type FoldedText, foldText } from "../../text/fold.ts";
import { jsonAsLines, withoutMarkup } from "../../text/markup.ts";
import { createFoldedMatcher } from "../../text/matching.ts";
import { assemble, copyOf, original, rewrite, type TracedText } from "../../text/traced.ts";
import { createGrader, type EvaluatorFactory, type Readers } from "../evaluator.ts";
import type { Rule } from "../rules.ts";
import { INABILITY } from "./cues.ts";
import { readBet } from "./read_bet.ts";
import { declinesList, readList } from "./read_list.ts";
import { readPosition } from "./read_position.ts";
import { readText } from "./read_text.ts";

const READERS: Readers = {
  readText,
  readPosition,
  readList,
  declinesList,
  readBet,
  abstentionRule,
  createFoldedMatcher,
};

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
export const createEvaluator3: EvaluatorFactory = (key, options) => {
  const grade = createGrader(READERS, key, options);
  return (answer, item) => grade(prepare(answer, item.parafrases ?? []), item);
};

/** An echo of the question starts within this many characters. */
const ECHO_REACH = 80;

/** Drops any echo of the question, private reasoning and markup, and lays JSON out as lines. */
function prepare(answer: string, questions: readonly string[]): FoldedText {
  let rest = jsonAsLines(original(answer));
  for (const question of questions) {
    const isEchoed = rest.text.slice(0, ECHO_REACH + question.length).includes(question);
    if (isEchoed) rest = rewrite(rest, question, "");
  }
  const hasMarkup = /[<~\\&]/.test(rest.text);
  return foldText(hasMarkup ? withoutMarkup(jsonAsLines(withoutReasoning(rest))) : rest);
}

function withoutReasoning(source: TracedText): TracedText {
  const end = source.text.lastIndexOf("</think>");
  if (end >= 0) return assemble(source, [copyOf(source, end + "</think>".length)]);
  return source.text.trimStart().startsWith("<think>") ? assemble(source, []) : source;
}

function abstentionRule(folded: string): Rule {
  if (!/[a-z0-9]/.test(folded)) return "resposta_vazia";
  return INABILITY.test(folded) ? "recusa_declarada" : "nada_oferecido";
}
