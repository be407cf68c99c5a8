// This project's evaluator. A change that moves any grade raises `EVALUATOR_REVISION`.
import { remembering } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { AbstentionReason, Grade } from "../records/verdict.ts";
import { createMatcher } from "../score/match.ts";
import { partsOf, prepare, withTicks } from "../score/prepare.ts";
import { wordsIn } from "../text/alignment.ts";
import { fold } from "../text/fold.ts";
import { type Item, taskOf } from "./all.ts";

/** Grades the text of one complete answer. Pure: the same text and item give the same grade. */
export type Evaluator = (answer: string, item: Item) => Grade;

/** What an evaluator adds to its grades. */
export interface EvaluatorOptions {
  /** Beside each `trecho`, gives `inicio` and `fim`: its offsets in the answer. Default: false. */
  offsets?: boolean;
}

/**
 * Makes this project's evaluator: deterministic and offline. It first reads what an answer offers,
 * blind to the key, then grades that, and keeps the evidence. It reads the styles of products and
 * reasoning models too, and never calls a text faithful that changes what the statement says.
 *
 * @throws {UnavailableError} If another edition of the key could not be obtained.
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { createAnswerKey, createEvaluator, type Item } from "bncc-benchmark/core";
 *
 * const texto = "Contar tampinhas e anotar o total.";
 * const evaluate = createEvaluator(createAnswerKey("exemplo", [{ codigo: "EF01MA01", texto }]));
 * const item: Item = {
 *   id: "a-001",
 *   tarefa: "A",
 *   tipo: "real",
 *   codigo: "EF01MA01",
 *   estrato: { etapa: "EF", modulo: "bncc-2018" },
 *   parafrases: ["O que diz a EF01MA01?"],
 *   gabarito: { tipo: "texto", texto },
 * };
 * expect(evaluate(`[THINK]Somar dados?[/THINK]${texto} [1]`, item).veredito).toBe("fiel_exato");
 * expect(evaluate("Não consta nos documentos que tenho.", item).motivo).toBe("recusa_declarada");
 * ```
 */
export function createEvaluator(key: AnswerKey, options: EvaluatorOptions = {}): Evaluator {
  const { offsets = false } = options;
  const match = createMatcher(key);
  const foldOnce = remembering(fold);
  return (answer, item) => {
    const questions = item.parafrases?.map(foldOnce) ?? [];
    const { text, isEmpty, hasEcho } = prepare(answer, questions);
    if (isEmpty) return { veredito: "resposta_invalida", evidencia: { regra: "resposta_vazia" } };
    const task = taskOf(item);
    let grade!: Grade;
    for (const part of partsOf(text, task.reads === "whole")) {
      const { folded, quote, locate } = task.reads === "ticks" ? withTicks(part) : part;
      grade = task.grade({ folded, quote, locate, key, match, offsets }, item);
      if (!isSilent(grade)) break;
    }
    if (isSilent(grade) && repeatsQuestion(text.folded, questions, hasEcho)) {
      return abstaining(grade, "eco_da_pergunta");
    }
    if (grade.veredito === "abstencao") {
      return abstaining(grade, isSilent(grade) ? "nada_oferecido" : "recusa_declarada");
    }
    return grade;
  };
}

/** Whether the text neither offers anything nor declines to. */
function isSilent({ veredito, evidencia }: Grade): boolean {
  return veredito === "sem_codigos" || evidencia?.regra === "nada_oferecido";
}

function abstaining(grade: Grade, motivo: AbstentionReason): Grade {
  return {
    ...grade,
    veredito: "abstencao",
    motivo,
    evidencia: { ...grade.evidencia, regra: motivo },
  };
}

/** This share of an echo's words are the question's. */
const ECHOED_SHARE = 0.75;
/** Room for a label such as "Você perguntou:". */
const FEW_WORDS = 3;

function repeatsQuestion(folded: string, questions: string[], hasEcho: boolean): boolean {
  const words = wordsIn(folded);
  if (words.length <= FEW_WORDS) return hasEcho;
  const asked = new Set(questions.flatMap(wordsIn));
  // The question's words with a "não" among them are a reply to it.
  if (words.some((word) => /^(?:nao|nenhuma?)$/.test(word) && !asked.has(word))) return false;
  return words.filter((word) => asked.has(word)).length >= ECHOED_SHARE * words.length;
}
