// What moves when the same answers are read by another evaluator, and why.
import { byText } from "../base/text.ts";
import type { Outcome } from "../records/outcome.ts";
import type { VerdictName } from "../records/verdict.ts";
import { answerName, type Task } from "../records/vocabulary.ts";
import type { Leaderboard } from "./leaderboard.ts";
import type { LeaderboardRow } from "./leaderboard_row.ts";
import { NOTA_RATES, type NotaRate } from "./measures.ts";
import { notaOf } from "./nota.ts";

/** One model under two evaluators. */
export interface NotaChange {
  antes: LeaderboardRow;
  depois: LeaderboardRow;
  diferenca: number;
  /** The points that each rate adds to `diferenca`. They sum to it. */
  parcelas: Record<NotaRate, number>;
}

/** How each model's Nota differs between two leaderboards of one round, the largest move first. */
export function notaChanges(before: Leaderboard, after: Leaderboard): NotaChange[] {
  return after.modelos.flatMap((depois) => {
    const antes = before.modelos.find(({ id, modo }) => id === depois.id && modo === depois.modo);
    if (!antes || antes.nota === null || depois.nota === null) return [];
    const base = antes.nota;
    const parcelas = NOTA_RATES.map((moved) => [
      moved,
      notaOf((name) => (name === moved ? depois : antes)[name] ?? 0) - base,
    ]);
    return { antes, depois, diferenca: depois.nota - base, parcelas: Object.fromEntries(parcelas) };
  }).sort((a, b) => Math.abs(b.diferenca) - Math.abs(a.diferenca));
}

/** The answers that had one verdict and now have another. */
export interface VerdictChange {
  tarefa: Task;
  de: VerdictName;
  para: VerdictName;
  respostas: number;
}

/** Every change of verdict between two readings of the same answers, by task, commonest first. */
export function verdictChanges(
  before: readonly Outcome[],
  after: readonly Outcome[],
): VerdictChange[] {
  const earlier = new Map(before.map((outcome) => [answerName(outcome), outcome.veredito]));
  const moves = after.flatMap((outcome) => {
    const [de, para] = [earlier.get(answerName(outcome)), outcome.veredito];
    return de && de !== para ? { tarefa: outcome.tarefa, de, para } : [];
  });
  return [...Map.groupBy(moves, ({ tarefa, de, para }) => `${tarefa}/${de}/${para}`).values()]
    .map((same) => ({ ...same[0]!, respostas: same.length }))
    .sort((a, b) =>
      byText(a.tarefa, b.tarefa) || b.respostas - a.respostas || byText(a.para, b.para)
    );
}
