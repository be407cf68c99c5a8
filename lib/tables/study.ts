// The grounding study's tables.
import { hasEnoughAnswers } from "../aggregate/results.ts";
import { isMemorizer, type Study } from "../aggregate/study.ts";
import {
  INVALID_CAUSES,
  type InvalidCause,
  type StudyCondition,
  type StudyDifference,
  type StudyRate,
  type StudyRates,
} from "../aggregate/study_rates.ts";
import type { Locale } from "../language/labels.ts";
import { evaluatorName } from "../records/verdict.ts";
import { NOTA_TASKS, type NotaTask } from "../records/vocabulary.ts";
import { SIGNIFICANCE } from "../stats/significance.ts";
import { type Cell, type Column, type Medium, outOf, type Table, tableOf } from "./table.ts";
import { formatTables, paragraphs, TERMINAL } from "./terminal.ts";

/** A rate over the few answers that were valid would stand for all of them, and is not shown. */
export function hasEnoughValid({ outras_respostas: others }: StudyRates): boolean {
  const perguntas = others?.respostas;
  return !perguntas || hasEnoughAnswers({ perguntas, validas: perguntas - others.invalidas });
}

/** Whether both sides of a change have enough valid answers. The pairs that are left are no sample. */
export function isEstablished({ de, para, modelo }: StudyDifference, study: Study): boolean {
  return study.condicoes.filter(({ modo }) => modo === de || modo === para)
    .every((one) => hasEnoughValid(one.modelos.find(({ id }) => id === modelo) ?? one));
}

export function studiedModels({ condicoes }: Study): string[] {
  return [...new Set(condicoes.flatMap(({ modelos }) => modelos.map(({ id }) => id)))];
}

/** A model's name, with a sign if the held-out test flagged it. */
export function studiedName(study: Study, id: string, name: string = id): string {
  return isMemorizer(study, id) ? `${name} ‡` : name;
}

/** Each condition's pooled rate, and how many of its answers were invalid. */
export function conditionsTable(study: Study, locale: Locale): Table {
  const { translate, percent, range } = locale;
  const rateCell = (condition: StudyCondition): Cell => {
    if (!hasEnoughValid(condition)) return { text: percent(null), note: translate("tooFewValid") };
    const { taxa, ic95, eventos, n } = condition;
    const interval = ic95 ? range(ic95, percent) : undefined;
    return { text: percent(taxa), counts: outOf(eventos, n, locale), interval, style: "strong" };
  };
  return tableOf(study.condicoes, [
    [translate("condition"), ({ modo }) => translate(modo)],
    [translate("studyColumn.rate"), rateCell],
    [
      translate("invalid"),
      ({ outras_respostas: own }) => outOf(own?.invalidas, own?.respostas, locale),
    ],
    studiedModels(study).length > 1 &&
    [translate("meanOfModels"), (one) => percent(hasEnoughValid(one) ? one.media_modelos : null)],
  ], { notes: study.condicoes.flatMap((one) => invalidCauses(one, locale)) });
}

function invalidCauses(
  { modo, outras_respostas }: StudyCondition,
  { translate, number }: Locale,
): string[] {
  const causes = Object.entries(outras_respostas?.invalidas_por_causa ?? {})
    .sort(([, a], [, b]) => b - a)
    .map(([cause, count]) => `${translate(cause as InvalidCause).toLowerCase()} (${number(count)})`)
    .join("; ");
  return causes ? [translate("invalidBecause", { condition: translate(modo), causes })] : [];
}

function changeName({ de, para }: StudyDifference, { translate }: Locale): string {
  return `${translate(de)} → ${translate(para)}`;
}

/** A sentence on the changes that {@linkcode differencesTable} leaves out, if there are any. */
export function unmeasuredChanges(study: Study, locale: Locale): string {
  const pairs = (study.diferencas ?? [])
    .filter((one) => !one.modelo && !one.tarefa && !isEstablished(one, study))
    .map((one) => changeName(one, locale));
  return pairs.length === 0 ? "" : locale.translate([
    "Com tão poucas respostas válidas, não se mediu a mudança em: {pairs}.",
    "With so few valid answers, no change was measured for: {pairs}.",
  ], { pairs: pairs.join("; ") });
}

/** The change between conditions, on the same questions. The terminal has it by task and model too. */
export function differencesTable(study: Study, medium: Medium, locale: Locale): Table {
  const { translate, number, signed, range, probability } = locale;
  const isFull = medium === "terminal";
  const points = (share: number): string => signed(100 * share);
  const hasModels = studiedModels(study).length > 1;
  const shown = (study.diferencas ?? []).filter((one) => isEstablished(one, study))
    .filter(({ modelo, tarefa }) => isFull ? !modelo || hasModels : !modelo && !tarefa);
  const subjectOf = ({ modelo, tarefa }: StudyDifference): string =>
    modelo ? studiedName(study, modelo) : tarefa ? `task ${tarefa}` : "all";
  return tableOf(shown, [
    [translate("condition"), (one) => changeName(one, locale)],
    isFull && ["Over", subjectOf, { isName: true }],
    [isFull ? "Points" : translate("points"), ({ diferenca, ic95, p }) => ({
      text: points(diferenca),
      interval: ic95 ? range(ic95, points) : undefined,
      style: p < SIGNIFICANCE ? "strong" : undefined,
    })],
    [translate("pValue"), ({ p }) => probability(p)],
    [translate("pair.all"), ({ pares }) => number(pares)],
    [translate("pair.better"), ({ mcnemar }) => number(mcnemar.melhoraram)],
    [translate("pair.worse"), ({ mcnemar }) => number(mcnemar.pioraram)],
    isFull && ["McNemar p, by item", ({ mcnemar }) => probability(mcnemar.p_por_item)],
  ], { notes: [translate("pReading")] });
}

const TASK_LABELS: Record<NotaTask, string> = {
  A: "A invented text",
  B: "B false code accepted",
  C: "C invented code",
  D: "D wrong code",
};

/** A study as a terminal shows it, without its warnings. */
export function formatStudy(study: Study): string {
  const basis = study.origem === "respostas"
    ? "computed from its answers"
    : "from published counts, not from raw answers";
  return paragraphs(
    [`${study.rodada}: ${basis} (${evaluatorName(study)})`, study.credito].filter(Boolean).join(
      "\n",
    ),
    conditionsTable(study, TERMINAL),
    formatTables(...partTables(study)),
    otherAnswersTable(study),
    differencesTable(study, "terminal", TERMINAL),
    unmeasuredChanges(study, TERMINAL),
    toolsTable(study),
    !study.diferencas &&
      "Intervals, paired tests and tool use need the raw answers: dados --completo",
  );
}

/** Each condition's rate in each task, and in each model. Over too few valid answers, only counts. */
function partTables(study: Study): Table[] {
  const cellOf = (whole?: StudyRates, rate: StudyRate | undefined = whole): Cell => {
    const { percent } = TERMINAL;
    if (!whole || !rate?.n) return { text: percent(null) };
    // Not 3/n, which takes every answer to one item for new evidence.
    const bound = rate.eventos === 0 && rate.ic95 ? ` (up to ${percent(rate.ic95[1])})` : "";
    return {
      text: hasEnoughValid(whole) ? percent(rate.taxa) + bound : percent(null),
      counts: outOf(rate.eventos, rate.n, TERMINAL),
    };
  };
  return [
    tableOf(NOTA_TASKS, [
      ["Task", (task) => TASK_LABELS[task]],
      ...study.condicoes.map((
        one,
      ): Column<NotaTask> => [one.modo, (task) => cellOf(one, one.tarefas[task])]),
    ]),
    tableOf(studiedModels(study), [
      ["Model", (id) => studiedName(study, id)],
      ...study.condicoes.map((
        { modo, modelos },
      ): Column<string> => [modo, (id) => cellOf(modelos.find((one) => one.id === id))]),
    ]),
  ];
}

function otherAnswersTable({ condicoes }: Study): Table {
  const others = condicoes.flatMap(({ modo, outras_respostas }) =>
    outras_respostas ? { modo, ...outras_respostas } : []
  );
  type Line = [name: string, countOf: (other: (typeof others)[number]) => number | undefined];
  const lines: Line[] = [
    ["abstained", ({ abstencoes }) => abstencoes],
    ["  declared refusal", ({ abstencoes, ecos }) => ecos === undefined ? ecos : abstencoes - ecos],
    ["  echo or chatter", ({ ecos }) => ecos],
    ["denied a real code", ({ negacoes }) => negacoes],
    ["invalid", ({ invalidas }) => invalidas],
    ...INVALID_CAUSES.map((cause): Line => [
      `  ${TERMINAL.translate(cause)}`,
      (other) => other.invalidas_por_causa?.[cause],
    ]),
    ["unjudged", ({ sem_julgamento }) => sem_julgamento],
    ["out of all answers", ({ respostas }) => respostas],
  ];
  const known = lines.filter(([, countOf]) => others.some((one) => countOf(one) !== undefined));
  return tableOf(known, [
    ["Not inventions", ([name]) => name],
    ...others.map((one): Column<Line> => [one.modo, ([, countOf]) => String(countOf(one) ?? 0)]),
  ]);
}

function toolsTable(study: Study): Table {
  return tableOf(study.ferramentas ?? [], [
    ["Tools", ({ modelo }) => studiedName(study, modelo)],
    ["called", (use) => String(use.chamou_sem_erro + use.chamou_e_errou)],
    ["and erred", (use) => String(use.chamou_e_errou)],
    ["did not call", (use) => String(use.nao_chamou_sem_erro + use.nao_chamou_e_errou)],
    ["and erred", (use) => String(use.nao_chamou_e_errou)],
    ["tool failed", (use) => String(use.ferramenta_falhou)],
    ["left out", (use) => String(use.excluidas)],
    ["unknown", (use) => String(use.sem_registro)],
    ["calls with an error", ({ chamadas }) => outOf(chamadas?.com_erro, chamadas?.total, TERMINAL)],
  ]);
}
