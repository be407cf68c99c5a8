import { byText } from "../base/text.ts";
import type { Outcome } from "../records/outcome.ts";
import { answerName, type Mode, MODES, type Task, TASKS } from "../records/vocabulary.ts";
import { addScaled, type BootstrapOptions, createBootstrap } from "../stats/bootstrap.ts";
import { type Interval, percentileInterval } from "../stats/intervals.ts";
import { mcnemarExact } from "../stats/mcnemar.ts";
import { sum } from "../stats/summary.ts";
import { inventionsIn } from "./counts.ts";
import { countClusters, isCounted, taskStrata } from "./study_events.ts";

/** Two conditions, over the questions that the same model answered in both. */
export interface StudyDifference {
  de: Mode;
  para: Mode;
  /** `null` for all models together. */
  modelo: string | null;
  /** `null` for all tasks together. */
  tarefa: Task | null;
  pares: number;
  itens: number;
  /** The rate in `para` minus that in `de`: negative when invention falls. */
  diferenca: number;
  /** From resampling items. `null` when they do not vary, which would look like certainty. */
  ic95: Interval | null;
  mcnemar: {
    /** Pairs with an invention in `de` alone. */
    melhoraram: number;
    /** Pairs with an invention in `para` alone. */
    pioraram: number;
    /** Exact and two-sided. It takes the pairs for independent. */
    p: number;
    /** The same test on each item's net change, which holds with many models or paraphrases. */
    p_por_item: number;
  };
}

interface Pair {
  before: Outcome;
  after: Outcome;
}

/** For each two conditions: the difference overall, in each task, and in each model. */
export function studyDifferences(
  outcomes: readonly Outcome[],
  options: BootstrapOptions = {},
): StudyDifference[] {
  const counted = outcomes.filter(isCounted).sort((a, b) => byText(a.item_id, b.item_id));
  const byName = new Map(counted.map((outcome) => [answerName(outcome), outcome]));
  const models = [...new Set(counted.map(({ modelo }) => modelo))].sort(byText);
  const slices = [
    { modelo: null, tarefa: null },
    ...TASKS.map((tarefa) => ({ modelo: null, tarefa })),
    ...models.map((modelo) => ({ modelo, tarefa: null })),
  ];
  return MODES.flatMap((de, index) =>
    MODES.slice(index + 1).flatMap((para) => {
      const pairs = counted.filter(({ modo }) => modo === de).flatMap((before) => {
        const after = byName.get(answerName({ ...before, modo: para }));
        return after ? { before, after } : [];
      });
      return slices.flatMap((slice) => {
        const own = pairs.filter(({ before: { modelo, tarefa } }) =>
          (slice.modelo ?? modelo) === modelo && (slice.tarefa ?? tarefa) === tarefa
        );
        const difference = differenceOf(own, options);
        return difference ? { de, para, ...slice, ...difference } : [];
      });
    })
  );
}

/** `undefined` if either side has no chance to invent, and so no rate. */
function differenceOf(
  pairs: readonly Pair[],
  options: BootstrapOptions,
): Omit<StudyDifference, "de" | "para" | "modelo" | "tarefa"> | undefined {
  const items = [...Map.groupBy(pairs, ({ before }) => before.item_id).values()];
  const earlier = items.map((item) => item.map((pair) => pair.before));
  const before = countClusters(earlier);
  const after = countClusters(items.map((item) => item.map((pair) => pair.after)));
  if (sum(before.trials) === 0 || sum(after.trials) === 0) return undefined;

  const bootstrap = createBootstrap(taskStrata(earlier), options);
  const replicates = bootstrap.ratios(after);
  addScaled(replicates, bootstrap.ratios(before), -1);
  const [low, high] = percentileInterval(replicates);

  const [melhoraram, pioraram] = fallsAndRises(pairs.map(changeIn));
  const itemChanges = items.map((item) => sum(item.map(changeIn)));
  return {
    pares: pairs.length,
    itens: items.length,
    diferenca: sum(after.hits) / sum(after.trials) - sum(before.hits) / sum(before.trials),
    ic95: high - low > 1e-9 ? [low, high] : null,
    mcnemar: {
      melhoraram,
      pioraram,
      p: mcnemarExact(melhoraram, pioraram),
      p_por_item: mcnemarExact(...fallsAndRises(itemChanges)),
    },
  };
}

function changeIn({ before, after }: Pair): number {
  return Math.sign(inventionsIn(after)) - Math.sign(inventionsIn(before));
}

function fallsAndRises(changes: readonly number[]): [falls: number, rises: number] {
  return [changes.filter((change) => change < 0).length, changes.filter((c) => c > 0).length];
}
