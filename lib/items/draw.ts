// Taking from pools in given proportions. Nothing here is random: a pool comes shuffled.
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { type Module, type Stage, STAGES } from "../records/vocabulary.ts";

/** Anything that belongs to a stage and a module. */
export interface Placed {
  stage: Stage;
  module: Module;
}

/**
 * Takes `count` candidates from the front of a shuffled pool: `computingShare` of them from
 * Computing, and within each module as many from a stage as its size in the key calls for. What
 * one part cannot supply, the others make up.
 */
export function drawStratified<T extends Placed>(
  pool: readonly T[],
  count: number,
  key: AnswerKey,
  computingShare: number,
): T[] {
  const inModule = (module: Module): T[] => pool.filter((entry) => entry.module === module);
  const stagesOf = (module: Module): Stage[] =>
    key.learnings.filter((one) => one.module === module).map(({ stage }) => stage);
  const [computing, general] = [inModule("computacao-2022"), inModule("bncc-2018")];
  const computingCount = Math.min(
    Math.max(Math.round(count * computingShare), count - general.length),
    computing.length,
  );
  const chosen = new Set([
    ...takeByStage(computing, computingCount, stagesOf("computacao-2022")),
    ...takeByStage(general, count - computingCount, stagesOf("bncc-2018")),
  ]);
  return pool.filter((entry) => chosen.has(entry));
}

/** Takes `count` candidates from the front of a pool, with the stages in the proportions of `mix`. */
export function takeByStage<T extends Placed>(
  pool: readonly T[],
  count: number,
  mix: readonly Stage[],
): T[] {
  const queues = STAGES.map((stage) => pool.filter((entry) => entry.stage === stage));
  const weights = STAGES.map((stage) => mix.filter((one) => one === stage).length);
  const shares = apportion(count, weights, queues.map(({ length }) => length));
  return queues.flatMap((queue, index) => queue.slice(0, shares[index]));
}

/** Splits `total` in proportion to `weights` (Sainte-Laguë), giving no part more than its cap. */
export function apportion(
  total: number,
  weights: readonly number[],
  caps: readonly number[] = [],
): number[] {
  const parts = weights.map((weight, index) => ({ weight, cap: caps[index] ?? total, share: 0 }));
  const claim = ({ weight, share }: (typeof parts)[number]): number => weight / (2 * share + 1);
  for (let given = 0; given < total; given++) {
    const [next] = parts.filter(({ share, cap }) => share < cap).sort((a, b) =>
      claim(b) - claim(a)
    );
    if (next) next.share++;
  }
  return parts.map(({ share }) => share);
}

/** The first of each queue, then the second of each, and so on. */
export function takingTurns<T>(queues: readonly (readonly T[])[]): T[] {
  const turns = Math.max(0, ...queues.map((queue) => queue.length));
  return Array.from({ length: turns })
    .flatMap((_, turn) => queues.flatMap((queue) => queue.slice(turn, turn + 1)));
}
