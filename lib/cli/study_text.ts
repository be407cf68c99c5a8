import type { Study, ToolUse } from "../aggregate/study.ts";
import { INVALID_CAUSES, type StudyCondition, type StudyRate } from "../aggregate/study_rates.ts";
import { evaluatorName } from "../records/evaluator_name.ts";
import { NOTA_TASKS, type NotaTask } from "../records/vocabulary.ts";
import {
  conditionsTable,
  differencesTable,
  studiedModels,
  unmeasuredChanges,
} from "../tables/study.ts";
import { tableOf } from "../tables/table.ts";
import { LOCALE } from "./leaderboard_table.ts";
import { formatTable, formatTables } from "./output.ts";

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
  const changes = differencesTable(study, "terminal", LOCALE);
  return [
    [`${study.rodada}: ${basis} (${evaluatorName(study)})`, study.credito]
      .filter(Boolean).join("\n"),
    formatTables(conditionsTable(study, "terminal", LOCALE)),
    sliceTable("Task", conditions, NOTA_TASKS, ({ tarefas }, task) => tarefas[task], TASK_LABELS),
    sliceTable("Model", conditions, models, ({ modelos }, id) => modelos.find((m) => m.id === id)),
    otherAnswerTable(conditions),
    changes.rows.length > 0 ? formatTables(changes) : "",
    unmeasuredChanges(study, "terminal", LOCALE),
    tools?.length ? toolTable(tools) : "",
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
  const cells = (rate?: StudyRate): string[] => {
    if (!rate?.n) return [percent(null), ""];
    const bound = rate.teto_3n === null ? "" : ` (3/n ${percent(rate.teto_3n)})`;
    return [rate.eventos > 0 ? percent(rate.taxa) : `0%${bound}`, `${rate.eventos}/${rate.n}`];
  };
  return formatTable([
    [title, ...conditions.flatMap(({ modo }) => [modo, ""])],
    ...names.map((name) => [
      labels?.[name] ?? name,
      ...conditions.flatMap((condition) => cells(rateOf(condition, name))),
    ]),
  ]);
}

function otherAnswerTable(conditions: readonly StudyCondition[]): string {
  const others = conditions.flatMap(({ modo, outras_respostas }) =>
    outras_respostas ? { modo, ...outras_respostas } : []
  );
  if (others.length === 0) return "";
  const line = (name: string, countOf: (other: (typeof others)[number]) => number | undefined) => {
    const counts = others.map(countOf);
    if (counts.every((count) => count === undefined)) return [];
    return [[name, ...counts.map((count) => String(count ?? 0))]];
  };
  return formatTable([
    ["Not inventions", ...others.map(({ modo }) => modo)],
    ...line("abstained", ({ abstencoes }) => abstencoes),
    ...line(
      "  declared refusal",
      ({ abstencoes, ecos }) => ecos === undefined ? ecos : abstencoes - ecos,
    ),
    ...line("  echo or chatter", ({ ecos }) => ecos),
    ...line("denied a real code", ({ negacoes }) => negacoes),
    ...line("invalid", ({ invalidas }) => invalidas),
    ...INVALID_CAUSES.flatMap((cause) =>
      line(`  ${LOCALE.translate(cause)}`, (other) => other.invalidas_por_causa?.[cause])
    ),
    ...line("unjudged", ({ sem_julgamento }) => sem_julgamento),
    ...line("out of all answers", ({ respostas }) => respostas),
  ]);
}

function toolTable(uses: readonly ToolUse[]): string {
  return formatTables(tableOf(uses, [
    ["Tools", (use) => use.modelo],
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
