import type { Outcome } from "../records/outcome.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import { type AnswerIdentity, answerName } from "../records/vocabulary.ts";
import { inventionsIn } from "./counts.ts";
import { isValid } from "./measures.ts";
import { entrantsOf } from "./results.ts";
import { isDenial, isUnjudged } from "./study_events.ts";

/** What the study reads of a raw answer. Every raw answer is one. */
export type StudyAnswer =
  & AnswerIdentity
  & Pick<RawAnswer, "mecanismo_grounding" | "tools_chamadas" | "tools_erros">;

/** What one model did with its tools. Each `grounded` answer counts in exactly one field. */
export interface ToolUse {
  modelo: string;
  /** To err is to invent, or to deny something real. */
  chamou_sem_erro: number;
  chamou_e_errou: number;
  nao_chamou_sem_erro: number;
  nao_chamou_e_errou: number;
  /** A transport failure was shown to the model. `executar` never stores such an answer. */
  ferramenta_falhou: number;
  /** Cut, by tokens or by turns, or not judged. */
  excluidas: number;
  /** The record does not say whether a tool was called. */
  sem_registro: number;
}

/** Tool use per model. */
export function toolUse(outcomes: readonly Outcome[], answers: readonly StudyAnswer[]): ToolUse[] {
  const byName = new Map(answers.map((answer) => [answerName(answer), answer]));
  return entrantsOf(outcomes).filter(({ mode }) => mode === "grounded").map((entrant) => {
    const use: ToolUse = {
      modelo: entrant.id,
      chamou_sem_erro: 0,
      chamou_e_errou: 0,
      nao_chamou_sem_erro: 0,
      nao_chamou_e_errou: 0,
      ferramenta_falhou: 0,
      excluidas: 0,
      sem_registro: 0,
    };
    for (const outcome of entrant.outcomes) use[kindOf(outcome, byName.get(answerName(outcome)))]++;
    return use;
  });
}

function kindOf(outcome: Outcome, answer?: StudyAnswer): Exclude<keyof ToolUse, "modelo"> {
  if (answer?.tools_erros) return "ferramenta_falhou";
  if (!isValid(outcome) || isUnjudged(outcome)) return "excluidas";
  if (answer?.tools_chamadas === undefined) return "sem_registro";
  const erred = inventionsIn(outcome) > 0 || isDenial(outcome);
  return `${answer.tools_chamadas > 0 ? "chamou" : "nao_chamou"}_${erred ? "e_errou" : "sem_erro"}`;
}
