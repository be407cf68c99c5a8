import { byText } from "../base/text.ts";
import type { Outcome } from "../records/outcome.ts";
import type { StudyCount } from "../records/study.ts";
import { type Mode, MODES, type Task, TASKS } from "../records/vocabulary.ts";
import { clusteredRate, type Interval } from "../stats/intervals.ts";
import { mean, sum } from "../stats/summary.ts";
import { isValid } from "./measures.ts";
import { countClusters, isCounted, isDenial, isUnjudged, taskStrata } from "./study_events.ts";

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

/** A rate over all tasks, and in each. */
export interface StudyRates extends StudyRate {
  tarefas: Record<Task, StudyRate>;
  /** Answers that invent nothing and yet are not right; `null` from counts. */
  outras_respostas: {
    abstencoes: number;
    /** Of real codes or statements, in any task. */
    negacoes: number;
    invalidas: number;
    sem_julgamento: number;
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
  outcomes?: readonly Outcome[],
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

function ratesOf(counts: readonly StudyCount[], outcomes?: readonly Outcome[]): StudyRates {
  const tasks = TASKS.map((task) => {
    const inTask = ({ tarefa }: { tarefa: Task }): boolean => tarefa === task;
    return [task, rateOf(counts.filter(inTask), outcomes?.filter(inTask))];
  });
  return {
    ...rateOf(counts, outcomes),
    tarefas: Object.fromEntries(tasks),
    outras_respostas: outcomes
      ? {
        abstencoes: outcomes.filter(({ veredito }) => veredito === "abstencao").length,
        negacoes: outcomes.filter(isDenial).length,
        invalidas: outcomes.filter((outcome) => !isValid(outcome)).length,
        sem_julgamento: outcomes.filter(isUnjudged).length,
      }
      : null,
  };
}

function rateOf(counts: readonly StudyCount[], outcomes?: readonly Outcome[]): StudyRate {
  const { eventos, n } = totalOf(counts);
  if (n === 0) return { eventos, n, taxa: null, media_modelos: null, ic95: null, teto_3n: null };
  const models = [...Map.groupBy(counts, ({ modelo }) => modelo).values()].map(totalOf);
  return {
    eventos,
    n,
    taxa: eventos / n,
    media_modelos: mean(models.filter((own) => own.n > 0).map((own) => own.eventos / own.n)),
    ic95: outcomes ? intervalOver(outcomes) : null,
    teto_3n: eventos === 0 ? Math.min(1, 3 / n) : null,
  };
}

function intervalOver(outcomes: readonly Outcome[]): Interval {
  const items = [...Map.groupBy(outcomes.filter(isCounted), ({ item_id }) => item_id).values()];
  return clusteredRate(countClusters(items), taskStrata(items)).interval;
}

function totalOf(counts: readonly StudyCount[]): { eventos: number; n: number } {
  return { eventos: sum(counts.map(({ eventos }) => eventos)), n: sum(counts.map(({ n }) => n)) };
}
