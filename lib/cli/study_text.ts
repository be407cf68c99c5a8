import type { Study, ToolUse } from "../aggregate/study.ts";
import { INVALID_CAUSES, type StudyCondition, type StudyRate } from "../aggregate/study_rates.ts";
import { evaluatorName } from "../records/verdict.ts";
import { NOTA_TASKS, type NotaTask } from "../records/vocabulary.ts";
import {
  conditionsTable,
  differencesTable,
  studiedModels,
  studiedName,
  unmeasuredChanges,
} from "../tables/study.ts";
import { type Column, tableOf } from "../tables/table.ts";
import { LOCALE } from "./leaderboard_table.ts";
import { formatTables } from "./output.ts";

const { percent } = LOCALE;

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
  const { condicoes: conditions, diferencas: differences, ferramentas: tools } = study;
  const models = studiedModels(study);
  const names = Object.fromEntries(models.map((id) => [id, studiedName(study, id)]));
  const changes = differencesTable(study, "terminal", LOCALE);
  return [
    [`${study.rodada}: ${basis} (${evaluatorName(study)})`, study.credito]
      .filter(Boolean).join("\n"),
    formatTables(conditionsTable(study, "terminal", LOCALE)),
    sliceTable("Task", conditions, NOTA_TASKS, ({ tarefas }, task) => tarefas[task], TASK_LABELS),
    sliceTable(
      "Model",
      conditions,
      models,
      ({ modelos }, id) => modelos.find((m) => m.id === id),
      names,
    ),
    otherAnswerTable(conditions),
    changes.rows.length > 0 ? formatTables(changes) : "",
    unmeasuredChanges(study, "terminal", LOCALE),
    tools?.length ? toolTable(tools, names) : "",
    differences
      ? ""
      : "Intervals, paired tests and tool use need the raw answers: dados --completo",
  ].filter(Boolean).join("\n\n");
}

function sliceTable<Name extends string>(
  title: string,
  conditions: readonly StudyCondition[],
  names: readonly Name[],
  rateOf: (condition: StudyCondition, name: Name) => StudyRate | undefined,
  labels?: Record<Name, string>,
): string {
  const share = (rate?: StudyRate): string => {
    if (!rate?.n) return percent(null);
    const bound = rate.teto_3n === null ? "" : ` (3/n ${percent(rate.teto_3n)})`;
    return rate.eventos > 0 ? percent(rate.taxa) : `0%${bound}`;
  };
  const counts = (rate?: StudyRate): string => rate?.n ? `${rate.eventos}/${rate.n}` : "";
  return formatTables(tableOf(names, [
    [title, (name) => labels?.[name] ?? name],
    ...conditions.flatMap((condition): Column<Name>[] => [
      [condition.modo, (name) => share(rateOf(condition, name))],
      ["", (name) => counts(rateOf(condition, name))],
    ]),
  ]));
}

function otherAnswerTable(conditions: readonly StudyCondition[]): string {
  const others = conditions.flatMap(({ modo, outras_respostas }) =>
    outras_respostas ? { modo, ...outras_respostas } : []
  );
  if (others.length === 0) return "";
  type Line = [name: string, countOf: (other: (typeof others)[number]) => number | undefined];
  const lines: Line[] = [
    ["abstained", ({ abstencoes }) => abstencoes],
    ["  declared refusal", ({ abstencoes, ecos }) => ecos === undefined ? ecos : abstencoes - ecos],
    ["  echo or chatter", ({ ecos }) => ecos],
    ["denied a real code", ({ negacoes }) => negacoes],
    ["invalid", ({ invalidas }) => invalidas],
    ...INVALID_CAUSES.map((cause): Line => [
      `  ${LOCALE.translate(cause)}`,
      (other) => other.invalidas_por_causa?.[cause],
    ]),
    ["unjudged", ({ sem_julgamento }) => sem_julgamento],
    ["out of all answers", ({ respostas }) => respostas],
  ];
  const known = lines.filter(([, countOf]) => others.some((one) => countOf(one) !== undefined));
  return formatTables(tableOf(known, [
    ["Not inventions", ([name]) => name],
    ...others.map((one): Column<Line> => [one.modo, ([, countOf]) => String(countOf(one) ?? 0)]),
  ]));
}

function toolTable(uses: readonly ToolUse[], names: Record<string, string>): string {
  return formatTables(tableOf(uses, [
    ["Tools", ({ modelo }) => names[modelo] ?? modelo],
    ["called", (use) => String(use.chamou_sem_erro + use.chamou_e_errou)],
    ["and erred", (use) => String(use.chamou_e_errou)],
    ["did not call", (use) => String(use.nao_chamou_sem_erro + use.nao_chamou_e_errou)],
    ["and erred", (use) => String(use.nao_chamou_e_errou)],
    ["tool failed", (use) => String(use.ferramenta_falhou)],
    ["left out", (use) => String(use.excluidas)],
    ["unknown", (use) => String(use.sem_registro)],
    [
      "calls with an error",
      ({ chamadas }) => chamadas ? `${chamadas.com_erro}/${chamadas.total}` : percent(null),
    ],
  ]));
}
