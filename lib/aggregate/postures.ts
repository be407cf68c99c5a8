// Task A's answers by what they do: recite, refuse, deny or invent.
import type { Outcome } from "../records/outcome.ts";
import { type Posture, POSTURES } from "../records/verdict.ts";
import { answerName } from "../records/vocabulary.ts";
import type { Label } from "../score/agreement.ts";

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
