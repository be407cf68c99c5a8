// Task A's answers by what they do: recite, refuse, deny or invent.
import type { Outcome } from "../records/outcome.ts";
import { type Posture, POSTURES } from "../records/verdict.ts";
import { answerName, type Module, MODULES } from "../records/vocabulary.ts";
import type { Label } from "../score/agreement.ts";
import { mean } from "../stats/summary.ts";
import { isValid, RATES } from "./measures.ts";

const SHARES = ["a_fiel", "a_abstencao", "a_negou", "a_aluc"] as const;

/** What became of the requests for a statement of one document, as shares from 0 to 1. */
export interface ModuleAnswers {
  modulo: Module;
  respostas: number;
  a_fiel: number;
  a_abstencao: number;
  a_negou: number;
  a_aluc: number;
}

/** Task A in the BNCC of 2018 and in the Computing supplement, from outcomes with none pending. */
export function answersByModule(outcomes: readonly Outcome[]): ModuleAnswers[] {
  const statements = outcomes.filter((outcome) => outcome.tarefa === "A" && isValid(outcome));
  return MODULES.flatMap((modulo) => {
    const own = statements.filter(({ estrato }) => estrato.modulo === modulo);
    if (own.length === 0) return [];
    const shares = SHARES.map((name) => [name, mean(own.map(RATES[name].hits))]);
    return { modulo, respostas: own.length, ...Object.fromEntries(shares) };
  });
}

/** The answers labelled with one posture, counted by the posture that the evaluator gave them. */
export interface PostureRow extends Record<Posture, number> {
  rotulo: Posture;
}

/** Labelled against graded postures, disputed labels aside. Needs no answer's text. */
export function postureMatrix(
  labels: readonly Label[],
  outcomes: readonly Outcome[],
): PostureRow[] {
  const graded = new Map(outcomes.map((outcome) => [answerName(outcome), outcome.postura]));
  return POSTURES.map((rotulo) => {
    const given = labels
      .filter((label) => label.tarefa === "A" && label.postura === rotulo && !label.duvida)
      .map((label) => graded.get(answerName(label)));
    const counts = POSTURES.map((posture) => [posture, given.filter((g) => g === posture).length]);
    return { rotulo, ...Object.fromEntries(counts) };
  });
}
