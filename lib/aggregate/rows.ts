// A round as tidy rows: flat objects, under the stored fields' names, with `null` for what is
// missing. Sheets, notebooks and pages are drawn from them.
import { InputError } from "../base/errors.ts";
import { assertFields, assertRows } from "../base/row_checks.ts";
import { remembering } from "../base/text.ts";
import { parseCode, type ParsedCode } from "../curriculum/code.ts";
import { COMPONENT_NAMES } from "../curriculum/scope.ts";
import type { Outcome } from "../records/outcome.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import type {
  AbstentionReason,
  Citation,
  Posture,
  Verdict,
  VerdictName,
} from "../records/verdict.ts";
import {
  type AnswerIdentity,
  entrantName,
  isBaselineId,
  type ItemKind,
  type Module,
  type Stage,
  type Task,
  type TriageCategory,
} from "../records/vocabulary.ts";
import { type ClusterCounts, clusteredRate } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import {
  type Item,
  type QuestionGroup,
  questionGroupOf,
  type RateName,
  RATES,
  taskOf,
} from "../tasks/all.ts";
import { type FalseCodePolicy, NOT_TALLIED } from "../tasks/task.ts";
import {
  attempts,
  canMeasure,
  correctAttempts,
  falseCodePolicyOf,
  inventedAttempts,
  INVENTION,
  isTakenOver,
  isValid,
  type Measure,
  pendingCases,
  type RatioName,
  RATIOS,
} from "./measures.ts";
import type { RoundResults } from "./results.ts";

/** One answer, with its question and its verdict. */
export interface GradedAnswer {
  item: Item;
  answer: RawAnswer;
  verdict: Verdict;
}

/** What rows are made of: a round's results, or a part of them. */
export interface RowSource extends Pick<RoundResults, "round" | "outcomes" | "names" | "flagged"> {
  /** The whole round's, where `outcomes` are only some of it. Default: that of `outcomes`. */
  falseCodes?: FalseCodePolicy;
  /** The answers behind `outcomes`. Without them, a row's codes, texts and costs are `null`. */
  answers?: Iterable<GradedAnswer>;
}

/** Who was asked what, and the verdict: the fields that rows of answers and of codes share. */
export interface QuestionRow extends AnswerIdentity {
  rodada: string;
  /** The model's display name. */
  nome: string;
  linha_de_base: boolean;
  tarefa: Task;
  tipo: ItemKind;
  etapa: Stage;
  modulo: Module;
  componente: string | null;
  /** The official name of the subject, field or area. */
  nome_componente: string | null;
  /** Where triage found a false code. */
  triagem: TriageCategory | null;
  /** The questions that it is counted with: a part of the Nota, or some that the Nota leaves out. */
  grupo: QuestionGroup;
  avaliador_versao: string;
  veredito: VerdictName;
  /** The answer's cases that wait for a judge. */
  pendentes: number;
  /** The held-out test flagged the model, so its answers may come from having seen the bank. */
  memorizacao: boolean;
}

/**
 * One answer. `acerto` and each of the leaderboard's rates is a measure: the answer's own share,
 * from 0 to 1, or `null` where it does not count. A measure over a list's codes has a twin ending
 * in `_n`, its weight in a mean.
 */
export interface AnswerRow extends QuestionRow, Record<RateName, number | null> {
  /** The code asked about. A list or a lesson plan has none. */
  codigo: string | null;
  /** The year, years or age group that the question is about, in words. Ensino Médio has none. */
  ano: string | null;
  prompt: string | null;
  /** The statement, `sim` or `não`, or the codes that are accepted, parted by spaces. */
  esperado: string | null;
  resposta: string | null;
  postura: Posture | null;
  /** Whether an abstention is a refusal, an echo or chatter, where the evaluator tells. */
  motivo: AbstentionReason | null;
  /** Which of its task's wordings was asked, from 0. It is `parafrase`, unless the bank rotates them. */
  redacao: number;
  /** In a list, the share of its places, asked for or listed, that hold a right entry. */
  acerto: number | null;
  /**
   * In a list, the share of its places that hold an invention. The leaderboard's rate is the mean of
   * its means in the groups `a`, `b_falsos`, `c` and `d`, which is what {@linkcode rateBy} gives.
   */
  invencao: number | null;
  /** Only for a miss in task A or D: 1 if it is wrong, 0 if it abstains. */
  erro_sem_saber: number | null;
  [weight: `${string}_n`]: number | null;
  tokens_entrada: number | null;
  tokens_saida: number | null;
  tokens_raciocinio: number | null;
  custo_usd: number | null;
}

/** One code of a list or of a lesson plan. `existe`, `acerto` and `invencao` are measures: 0 or 1. */
export interface CitationRow extends QuestionRow {
  /** Its place in the list, from 1. */
  ordem: number;
  codigo: string | null;
  forma_valida: boolean;
  existe: number;
  escopo: NonNullable<Citation["escopo"]> | null;
  /** How its text was graded. */
  texto: NonNullable<Citation["texto"]> | null;
  /** The text that the model gave for it. */
  trecho: string | null;
  /** Whose statement that text really is. */
  outro_codigo: string | null;
  acerto: number | null;
  invencao: number | null;
}

/** A rate from 0 to 1, and its 95% interval. */
export interface RateFields {
  taxa: number | null;
  ic95_min: number | null;
  ic95_max: number | null;
}

/** A measure over one group of rows. `taxa` is `null` if `n` is 0, or a case is pending. */
export interface GroupRate extends RateFields {
  /** `taxa` is `eventos` over `n`, except for `invencao`, in which each task weighs the same. */
  eventos: number;
  n: number;
  /** The items behind `n`: the sample on which the interval rests. */
  itens: number;
  /** The answers that were left out as invalid. */
  invalidas: number;
  pendentes: number;
}

/** The names of a row's numeric fields. */
export type MeasureName<Row> = {
  [Name in keyof Row & string]: Row[Name] extends number | boolean | null ? Name : never;
}[keyof Row & string];

/** What each answer is measured by. If it names no group, a measure counts every question. */
const MEASURES: Record<string, Measure> = {
  acerto: { hits: correctAttempts, trials: attempts, judged: NOT_TALLIED },
  invencao: { hits: inventedAttempts, trials: attempts, judged: NOT_TALLIED },
  erro_sem_saber: RATIOS.erro_sem_saber,
  ...RATES,
};

/** A row's measures and weights, none of which counts the answer. */
const UNCOUNTED = Object.fromEntries(
  Object.entries(MEASURES).flatMap(([name, { trials }]) => trials ? [name, `${name}_n`] : name)
    .map((name) => [name, null]),
) as Record<RatioName | "acerto" | "invencao" | `${string}_n`, number | null>;

const measuresOver = remembering((group: QuestionGroup) =>
  Object.entries(MEASURES).filter(([, measure]) => isTakenOver(measure, group))
);

/**
 * A row for each answer. While a model has cases that wait for a judge, the measures that they would
 * change are `null` in all its answers to such questions: a mean of the settled ones would mislead.
 */
export function answerRows(source: RowSource): AnswerRow[] {
  return Array.from(questionsOf(source), ({ outcome, question, isSettled, graded }) => {
    const { item, answer } = graded ?? {};
    return {
      ...question,
      codigo: item ? codeAskedAbout(item) : null,
      ano: item ? yearOf(item) : null,
      prompt: answer?.prompt ?? item?.parafrases[outcome.parafrase] ?? null,
      esperado: item ? taskOf(item).expected(item) : null,
      resposta: answer?.resposta ?? null,
      postura: outcome.postura ?? null,
      motivo: outcome.motivo ?? null,
      redacao: outcome.redacao ?? outcome.parafrase,
      ...measuresOf(outcome, question.grupo, isSettled),
      tokens_entrada: answer?.tokens?.entrada ?? null,
      tokens_saida: answer?.tokens?.saida ?? null,
      tokens_raciocinio: answer?.tokens?.reasoning ?? null,
      custo_usd: answer?.custo_usd ?? null,
    };
  });
}

/** A row for each code of each valid list. */
export function citationRows(source: RowSource): CitationRow[] {
  return [...questionsOf(source)].flatMap(({ outcome, question, isSettled, graded }) => {
    if (!isValid(outcome)) return [];
    const inFull = graded?.verdict.codigos_citados;
    return (outcome.codigos_citados ?? []).map((citation, index) => {
      const { codigo, trecho, evidencia } = inFull?.[index] ?? {};
      const alone = { ...outcome, codigos_citados: [citation] };
      return {
        ...question,
        pendentes: pendingCases(alone),
        ordem: index + 1,
        codigo: codigo ?? null,
        forma_valida: citation.formaValida,
        existe: Number(citation.existe),
        escopo: citation.escopo ?? null,
        texto: citation.texto ?? null,
        trecho: trecho ?? evidencia?.trecho ?? null,
        outro_codigo: evidencia?.outro_codigo ?? null,
        acerto: isSettled ? correctAttempts(alone) : null,
        invencao: isSettled ? inventedAttempts(alone) : null,
      };
    });
  });
}

/**
 * A measure in each group of rows, with its counts and its 95% interval. As in the leaderboard, the
 * item is the unit: its wordings, and the models that answered it, count as one cluster. Rows may be
 * filtered first, and may have fields of your own: any from 0 to 1 is a measure. Modes and baselines
 * are pooled unless they are filtered or grouped by.
 *
 * @param by A field, or several. Default: all rows as one group.
 * @throws {InputError} If the rows lack a field, or the measure is not from 0 to 1.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import { loadRound, rateBy } from "bncc-benchmark";
 *
 * const rows = (await loadRound("oficial-seca-2026-08")).rows();
 * const rates = rateBy(rows, "invencao_pura", "modelo");
 * expect(rates.find(({ modelo }) => modelo === "gpt-sol"))
 *   .toMatchObject({ taxa: 0.25, eventos: 18, n: 72, itens: 24 });
 * ```
 */
export function rateBy<Row extends QuestionRow, Field extends keyof Row & string = never>(
  rows: readonly Row[],
  measure: MeasureName<Row>,
  by: Field | readonly Field[] = [],
): (Pick<Row, Field> & GroupRate)[] {
  const fields = [by].flat() as Field[];
  assertRows(rows, "rateBy");
  assertFields(rows, [measure, ...fields, "item_id"]);
  const over = measure === "invencao"
    ? INVENTION.terms.map((term) => term.measure)
    : [MEASURES[measure]];
  const counted = rows.filter(({ grupo }) => over.some((one) => isTakenOver(one, grupo)));
  const stratumOf = strataChooser(counted);
  const groups = Map.groupBy(counted, (row) => JSON.stringify(fields.map((field) => row[field])));
  return Array.from(groups.values(), (members) => ({
    ...Object.fromEntries(fields.map((field) => [field, members[0]![field]])) as Pick<Row, Field>,
    ...groupRate(members, measure, stratumOf),
  }));
}

/** Items were drawn by group and module. A stratum of one item shows no variance, so none is kept. */
function strataChooser(rows: readonly QuestionRow[]): (row: QuestionRow) => string {
  const byModule = ({ grupo, modulo }: QuestionRow): string => `${grupo}/${modulo}`;
  const canVary = Map.groupBy(rows, byModule).values()
    .every((own) => own.some(({ item_id }) => item_id !== own[0]?.item_id));
  return canVary ? byModule : () => "";
}

/** One item's part of a rate. */
interface Cluster {
  group: QuestionGroup;
  stratum: string;
  hits: number;
  trials: number;
}

/** Counts scaled so that each group has as many trials as the others, and all as many as before. */
function evenByGroup(clusters: readonly Cluster[]): ClusterCounts {
  const trialsIn = (own: readonly Cluster[]): number => sum(own.map(({ trials }) => trials));
  const groups = Map.groupBy(clusters, ({ group }) => group);
  const each = trialsIn(clusters) / groups.size;
  const scales = new Map(Array.from(groups, ([group, own]) => [group, each / trialsIn(own)]));
  return {
    hits: clusters.map(({ group, hits }) => hits * scales.get(group)!),
    trials: clusters.map(({ group, trials }) => trials * scales.get(group)!),
  };
}

function groupRate(
  rows: readonly QuestionRow[],
  measure: string,
  stratumOf: (row: QuestionRow) => string,
): GroupRate {
  const items = new Map<string, Cluster>();
  let [invalidas, pendentes] = [0, 0];
  for (const row of rows) {
    const { [measure]: value, [`${measure}_n`]: weight } = row as object as Record<string, unknown>;
    if (row.veredito === "resposta_invalida" && (value ?? null) === null) invalidas++;
    if (value === null || value === undefined) {
      pendentes += row.pendentes;
      continue;
    }
    const share = typeof value === "boolean" ? Number(value) : value;
    if (typeof share !== "number" || !(share >= 0 && share <= 1)) {
      throw new InputError(`"${measure}" is not a share from 0 to 1: ${row.item_id} has ${value}`);
    }
    const item = items.get(row.item_id) ??
      { group: row.grupo, stratum: stratumOf(row), hits: 0, trials: 0 };
    items.set(row.item_id, item);
    // Rounded, so that a share of a list gives back its whole count.
    item.hits += Number((share * Number(weight ?? 1)).toFixed(9));
    item.trials += Number(weight ?? 1);
  }
  const clusters = [...items.values()];
  const hits = clusters.map((item) => item.hits);
  const trials = clusters.map((item) => item.trials);
  const counts = { eventos: sum(hits), n: sum(trials), itens: items.size, invalidas, pendentes };
  if (counts.n === 0 || pendentes > 0) {
    return { taxa: null, ic95_min: null, ic95_max: null, ...counts };
  }
  const strata = [...Map.groupBy(clusters.keys(), (index) => clusters[index]!.stratum).values()];
  const weighed = measure === "invencao" ? evenByGroup(clusters) : { hits, trials };
  const { rate, interval } = clusteredRate(weighed, strata);
  return { taxa: rate, ic95_min: interval[0], ic95_max: interval[1], ...counts };
}

/** `isSettled` is false if the model has a pending case among the questions of that group. */
function* questionsOf(
  { round, outcomes, names, flagged, falseCodes, answers }: RowSource,
): Generator<
  { outcome: Outcome; question: QuestionRow; isSettled: boolean; graded?: GradedAnswer }
> {
  const policy = falseCodes ?? falseCodePolicyOf(outcomes);
  const partOf = (outcome: Outcome): string =>
    `${entrantName(outcome)}/${questionGroupOf(outcome, policy)}`;
  const unsettled = new Set(outcomes.filter(pendingCases).map(partOf));
  for (const entry of answers ?? outcomes) {
    const [outcome, graded] = "verdict" in entry ? [entry.verdict, entry] : [entry];
    const { etapa, modulo, componente = null } = outcome.estrato;
    const question = {
      rodada: round,
      modelo: outcome.modelo,
      nome: names?.get(outcome.modelo)?.nome ?? outcome.modelo,
      linha_de_base: isBaselineId(outcome.modelo),
      modo: outcome.modo,
      item_id: outcome.item_id,
      parafrase: outcome.parafrase,
      tarefa: outcome.tarefa,
      tipo: outcome.tipo,
      etapa,
      modulo,
      componente,
      nome_componente: COMPONENT_NAMES[etapa][componente ?? ""] ?? null,
      triagem: outcome.antivexame_categoria ?? null,
      grupo: questionGroupOf(outcome, policy),
      avaliador_versao: outcome.avaliador_versao,
      veredito: outcome.veredito,
      pendentes: pendingCases(outcome),
      memorizacao: flagged?.includes(outcome.modelo) ?? false,
    };
    yield { outcome, question, graded, isSettled: !unsettled.has(partOf(outcome)) };
  }
}

function measuresOf(outcome: Outcome, group: QuestionGroup, isSettled: boolean): typeof UNCOUNTED {
  const values: Record<string, number | null> = { ...UNCOUNTED };
  for (const [name, measure] of isValid(outcome) ? measuresOver(group) : []) {
    if ((measure.judged && !isSettled) || !canMeasure(outcome.avaliador_versao, name)) continue;
    const trials = measure.trials?.(outcome) ?? 1;
    if (trials > 0) values[name] = measure.hits(outcome) / trials;
    if (measure.trials) values[`${name}_n`] = trials;
  }
  return values as typeof UNCOUNTED;
}

const AGE_GROUP_NAMES = ["Bebês", "Crianças bem pequenas", "Crianças pequenas"];

/** A code's years or age group. In words, since a spreadsheet reads "6-9" as a date. */
export function yearsInWords({ years = [], ageGroup = 0 }: Partial<ParsedCode>): string | null {
  if (years.length === 0) return AGE_GROUP_NAMES[ageGroup - 1] ?? null;
  return years.length === 1 ? `${years[0]}º ano` : `${years[0]}º ao ${years.at(-1)}º ano`;
}

function yearOf(item: Item): string | null {
  const about = taskOf(item).about(item);
  if (typeof about === "string") return yearsInWords(parseCode(about) ?? {});
  return about.ano === undefined ? null : yearsInWords({ years: [about.ano] });
}

/** A lesson plan's `codigo` is only one that would fit, and its prompt does not name it. */
export function codeAskedAbout(item: Item): string | null {
  const about = taskOf(item).about(item);
  return typeof about === "string" ? about : null;
}
