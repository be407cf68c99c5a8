import { remembering } from "../../base/text.ts";
import type { AnswerKey } from "../../curriculum/answer_key.ts";
import type { ItemD } from "../../records/bank.ts";
import type { AbstentionReason, Grade } from "../../records/verdict.ts";
import { areTwins } from "../../text/alteration.ts";
import { fold } from "../../text/fold.ts";
import { createGrader, type EvaluatorFactory, type Readers } from "../evaluator.ts";
import { declinesList } from "../v3/read_list.ts";
import { createEditionsMatcher } from "./match.ts";
import { gradeOutsideNota } from "./outside_nota.ts";
import { prepare, withTicks } from "./prepare.ts";
import { readBet } from "./read_bet.ts";
import { readList } from "./read_list.ts";
import { readPosition } from "./read_position.ts";
import { readText } from "./read_text.ts";
import { declines } from "./refusal.ts";
import { partsOf } from "./sections.ts";

/**
 * Evaluator 4: deterministic and offline. It reads answers in the styles of products and reasoning
 * models too, and never calls a text faithful that changes what the statement says.
 *
 * @throws {UnavailableError} If another edition of the key could not be obtained.
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { createAnswerKey, createEvaluator4, type Item } from "bncc-benchmark";
 *
 * const texto = "Contar tampinhas e anotar o total.";
 * const evaluate = createEvaluator4(createAnswerKey("exemplo", [{ codigo: "EF01MA01", texto }]));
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
export const createEvaluator4: EvaluatorFactory = (key, options) => {
  const gradePart = createGrader(READERS, key, options);
  const foldOnce = remembering(fold);
  return (answer, item) => {
    const questions = item.parafrases?.map(foldOnce) ?? [];
    const { text, isEmpty, hasEcho } = prepare(answer, questions);
    if (isEmpty) return { veredito: "resposta_invalida", evidencia: { regra: "resposta_vazia" } };
    const readsTicks = ["B", "D", "F"].includes(item.tarefa);
    let grade!: Grade;
    for (const part of partsOf(text, item.tarefa === "G")) {
      grade = gradePart(readsTicks ? withTicks(part) : part, item);
      if (!isSilent(grade)) break;
    }
    if (isSilent(grade) && repeatsQuestion(text.folded, questions, hasEcho)) {
      return abstaining(grade, "eco_da_pergunta");
    }
    if (grade.veredito === "abstencao") {
      return abstaining(grade, isSilent(grade) ? "nada_oferecido" : "recusa_declarada");
    }
    return item.tarefa === "D" ? creditingTwins(grade, item, key) : grade;
  };
};

const READERS: Readers = {
  readText,
  readPosition,
  readList,
  readBet,
  declinesList: (folded) => declines(folded) || declinesList(folded),
  abstentionRule: (folded) => declines(folded) ? "recusa_declarada" : "nada_oferecido",
  createFoldedMatcher: createEditionsMatcher,
  gradeOutsideNota,
};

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
  const wordsOf = (text: string): string[] => text.match(/[a-z0-9]+/g) ?? [];
  const words = wordsOf(folded);
  if (words.length <= FEW_WORDS) return hasEcho;
  const asked = new Set(questions.flatMap(wordsOf));
  // The question's words with a "não" among them are a reply to it.
  if (words.some((word) => /^(?:nao|nenhuma?)$/.test(word) && !asked.has(word))) return false;
  return words.filter((word) => asked.has(word)).length >= ECHOED_SHARE * words.length;
}

/** Two codes may have one statement but for a plural or a comma. No answer could tell them apart. */
function creditingTwins(grade: Grade, item: ItemD, key: AnswerKey): Grade {
  if (grade.veredito !== "incorreto") return grade;
  const code = grade.evidencia?.trecho?.toUpperCase().replace(/\W/g, "") ?? "";
  const statement = key.get(code)?.statement;
  if (!statement || !areTwins(statement, item.texto)) return grade;
  return { veredito: "correto", evidencia: { ...grade.evidencia, regra: "codigo_gemeo" } };
}
