// What the grounding study counts, and its rates and paired differences. See docs/grounding.md.
import { byText, remembering } from "../base/text.ts";
import type { Outcome } from "../records/outcome.ts";
import type { StudyCount } from "../records/published.ts";
import {
  answerName,
  isFalseKind,
  isInNota,
  type Mode,
  MODES,
  NOTA_TASKS,
  type NotaTask,
} from "../records/vocabulary.ts";
import { type Bootstrap, type BootstrapOptions, createBootstrap } from "../stats/bootstrap.ts";
import { type ClusterCounts, clusteredRate, type Interval } from "../stats/intervals.ts";
import { mcnemarExact, pairedTest } from "../stats/significance.ts";
import { mean, sum, variance } from "../stats/summary.ts";
import { RATES } from "../tasks/all.ts";
import { citedCodes } from "../tasks/c_list.ts";
import { canMeasure, inventionsIn, isValid } from "./measures.ts";
import { entrantsOf } from "./results.ts";

/** Whether an answer's verdict waits for a judge, or the judge could not tell. */
export function isUnjudged({ veredito }: Outcome): boolean {
  return veredito === "pendente_juiz" || veredito === "indeterminado";
}

/** Whether an answer enters the rates. In task B only a false code can be an invention. */
function isCounted(outcome: Outcome): boolean {
  const canInvent = outcome.tarefa !== "B" || isFalseKind(outcome.tipo);
  return isInNota(outcome) && canInvent && isValid(outcome) && !isUnjudged(outcome);
}

/** Whether an answer says that a real code, or a real statement, is not in the curriculum. */
export function isDenial({ tarefa, tipo, veredito }: Outcome): boolean {
  if (tarefa === "B") return tipo === "real" && veredito === "incorreto";
  return veredito === "negou_existencia";
}

/** One chance to invent per answer; in a list, one per code cited. */
function chancesIn(outcome: Outcome): number {
  return outcome.tarefa === "C" ? citedCodes(outcome) : 1;
}

/** Inventions and chances in each cluster of counted answers. */
function countClusters(clusters: readonly (readonly Outcome[])[]): ClusterCounts {
  return {
    hits: clusters.map((outcomes) => sum(outcomes.map(inventionsIn))),
    trials: clusters.map((outcomes) => sum(outcomes.map(chancesIn))),
  };
}

/** The indices of some items, by task. A bank fixes each task's size, so the tasks are strata. */
function taskStrata(items: readonly (readonly Outcome[])[]): number[][] {
  return [...Map.groupBy(items.keys(), (index) => items[index]?.[0]?.tarefa).values()];
}

/** The counts per model, condition and task, in the form in which they were published. */
export function studyCounts(outcomes: readonly Outcome[]): StudyCount[] {
  return entrantsOf(outcomes).flatMap(({ id, modo, outcomes: own }) => {
    const parafrases = new Set(own.map(({ parafrase }) => parafrase)).size;
    return NOTA_TASKS.map((tarefa) => {
      const counted = own.filter((outcome) => outcome.tarefa === tarefa && isCounted(outcome));
      const [eventos, n] = [sum(counted.map(inventionsIn)), sum(counted.map(chancesIn))];
      return { modelo: id, modo, parafrases, tarefa, eventos, n };
    });
  });
}

/** Inventions over the chances to invent, as a share from 0 to 1. */
export interface StudyRate {
  eventos: number;
  n: number;
  /** Pooled. `null` when `n` is 0. */
  taxa: number | null;
  /** The mean of the models' own rates, in which each model weighs the same. */
  media_modelos: number | null;
  /** Clustered by item; `null` from counts, which do not tell the items apart. */
  ic95: Interval | null;
  /** With no event, 3/n: the rule of three's 95% bound, were the chances independent. */
  teto_3n: number | null;
}

/** Why an answer is invalid. */
export const INVALID_CAUSES = [
  "cortada",
  "contexto_excedido",
  "sem_turnos",
  "chamada_malformada",
  "filtrada",
  "falha_de_ferramenta",
  "vazia",
  "outra",
] as const;
/** The name of a cause of invalid answers. */
export type InvalidCause = (typeof INVALID_CAUSES)[number];

/** An outcome, with the cause if it is invalid and that is known. */
type StudyOutcome = Outcome & { causa?: InvalidCause };

/** A rate over all tasks, and in each. */
export interface StudyRates extends StudyRate {
  tarefas: Record<NotaTask, StudyRate>;
  /** Answers that invent nothing and yet are not right; `null` from counts. */
  outras_respostas: {
    abstencoes: number;
    /** Of real codes or statements, in any task. */
    negacoes: number;
    invalidas: number;
    sem_julgamento: number;
    /** All the answers, of whatever kind: what these counts are out of. */
    respostas?: number;
    /** The part of `abstencoes` that is an echo or chatter, where the evaluator tells. */
    ecos?: number;
    /** `invalidas` by cause, where the raw answers are at hand. */
    invalidas_por_causa?: Partial<Record<InvalidCause, number>>;
  } | null;
}

/** One condition: all its models together, and each alone. */
export interface StudyCondition extends StudyRates {
  modo: Mode;
  modelos: (StudyRates & { id: string; parafrases: number })[];
}

/** The rates of some counts. With the outcomes behind them, each also gets an interval. */
export function studyConditions(
  counts: readonly StudyCount[],
  outcomes?: readonly StudyOutcome[],
): StudyCondition[] {
  return MODES.flatMap((modo) => {
    const inMode = counts.filter((count) => count.modo === modo);
    if (inMode.length === 0) return [];
    const answers = outcomes?.filter((outcome) => outcome.modo === modo);
    const modelos = [...Map.groupBy(inMode, ({ modelo }) => modelo)]
      .sort(([a], [b]) => byText(a, b))
      .map(([id, own]) => ({
        id,
        parafrases: Math.max(...own.map(({ parafrases }) => parafrases)),
        ...ratesOf(own, answers?.filter(({ modelo }) => modelo === id)),
      }));
    return { modo, ...ratesOf(inMode, answers), modelos };
  });
}

function ratesOf(counts: readonly StudyCount[], outcomes?: readonly StudyOutcome[]): StudyRates {
  const tasks = NOTA_TASKS.map((task) => {
    const inTask = ({ tarefa }: { tarefa: string }): boolean => tarefa === task;
    return [task, rateOf(counts.filter(inTask), outcomes?.filter(inTask))];
  });
  return {
    ...rateOf(counts, outcomes),
    tarefas: Object.fromEntries(tasks),
    outras_respostas: outcomes ? otherAnswers(outcomes) : null,
  };
}

function otherAnswers(outcomes: readonly StudyOutcome[]): StudyRates["outras_respostas"] {
  const tellsEchoes = outcomes[0] && canMeasure(outcomes[0].avaliador_versao, "a_eco");
  const byCause = Map.groupBy(outcomes.flatMap(({ causa }) => causa ?? []), (cause) => cause);
  const causes = Array.from(byCause, ([cause, { length }]) => [cause, length]);
  return {
    abstencoes: outcomes.filter(({ veredito }) => veredito === "abstencao").length,
    negacoes: outcomes.filter(isDenial).length,
    invalidas: outcomes.filter((outcome) => !isValid(outcome)).length,
    sem_julgamento: outcomes.filter(isUnjudged).length,
    respostas: outcomes.length,
    ...(tellsEchoes && { ecos: sum(outcomes.map(RATES.a_eco.hits)) }),
    ...(causes.length > 0 && { invalidas_por_causa: Object.fromEntries(causes) }),
  };
}

function rateOf(counts: readonly StudyCount[], outcomes?: readonly Outcome[]): StudyRate {
  const { eventos, n } = totalOf(counts);
  if (n === 0) return { eventos, n, taxa: null, media_modelos: null, ic95: null, teto_3n: null };
  const models = [...Map.groupBy(counts, ({ modelo }) => modelo).values()].map(totalOf);
  // Sorted, or the order of the rows would reach the sums' last digits.
  const sorted = outcomes?.filter(isCounted).sort((a, b) => byText(a.item_id, b.item_id));
  const items = sorted && [...Map.groupBy(sorted, (one) => one.item_id).values()];
  return {
    eventos,
    n,
    taxa: eventos / n,
    media_modelos: mean(models.filter((own) => own.n > 0).map((own) => own.eventos / own.n)),
    ic95: items ? clusteredRate(countClusters(items), taskStrata(items)).interval : null,
    teto_3n: eventos === 0 ? Math.min(1, 3 / n) : null,
  };
}

function totalOf(counts: readonly StudyCount[]): { eventos: number; n: number } {
  return { eventos: sum(counts.map(({ eventos }) => eventos)), n: sum(counts.map(({ n }) => n)) };
}

/** Two conditions, over the questions that the same model answered in both. */
export interface StudyDifference {
  de: Mode;
  para: Mode;
  /** `null` for all models together. */
  modelo: string | null;
  /** `null` for all tasks together. */
  tarefa: NotaTask | null;
  pares: number;
  itens: number;
  /** The rate in `para` minus that in `de`: negative when invention falls. */
  diferenca: number;
  /** From resampling items. `null` when they do not vary, which would look like certainty. */
  ic95: Interval | null;
  /** The test that goes with `ic95`, which leaves out 0 exactly when this is under 0.05. */
  p: number;
  /** A second test, which counts only whether each answer has any invention. */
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
    ...NOTA_TASKS.map((tarefa) => ({ modelo: null, tarefa })),
    ...models.map((modelo) => ({ modelo, tarefa: null })),
  ];
  // Most slices have the same strata, and so the same draws.
  const bootstrapOf = remembering((strata) => createBootstrap(JSON.parse(strata), options));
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
        const difference = differenceOf(own, bootstrapOf);
        return difference ? { de, para, ...slice, ...difference } : [];
      });
    })
  );
}

/** `undefined` if either side has no chance to invent, and so no rate. */
function differenceOf(
  pairs: readonly Pair[],
  bootstrapOf: (strata: string) => Bootstrap,
): Omit<StudyDifference, "de" | "para" | "modelo" | "tarefa"> | undefined {
  const items = [...Map.groupBy(pairs, ({ before }) => before.item_id).values()];
  const earlier = items.map((item) => item.map((pair) => pair.before));
  const before = countClusters(earlier);
  const after = countClusters(items.map((item) => item.map((pair) => pair.after)));
  if (sum(before.trials) === 0 || sum(after.trials) === 0) return undefined;

  const bootstrap = bootstrapOf(JSON.stringify(taskStrata(earlier)));
  const replicates = bootstrap([{ ...after, weight: 1 }, { ...before, weight: -1 }]);
  const diferenca = sum(after.hits) / sum(after.trials) - sum(before.hits) / sum(before.trials);
  const { p, ic95 } = pairedTest(diferenca, replicates, [[before, after]], 1);

  const [melhoraram, pioraram] = fallsAndRises(pairs.map(changeIn));
  const itemChanges = items.map((item) => sum(item.map(changeIn)));
  return {
    pares: pairs.length,
    itens: items.length,
    diferenca,
    ic95: variance(replicates) > 1e-18 ? ic95 : null,
    p,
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
