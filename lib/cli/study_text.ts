import type { Study, ToolUse } from "../aggregate/study.ts";
import {
  INVALID_CAUSES,
  type StudyCondition,
  type StudyDifference,
  type StudyRate,
} from "../aggregate/study_rates.ts";
import { evaluatorName } from "../records/evaluator_name.ts";
import { NOTA_TASKS, type NotaTask } from "../records/vocabulary.ts";
import { LOCALE } from "./leaderboard_table.ts";
import { formatTable } from "./output.ts";

const { percent, range, signed, probability } = LOCALE;
const points = (share: number): string => signed(100 * share);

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
  const models = [...new Set(conditions.flatMap(({ modelos }) => modelos.map(({ id }) => id)))];
  return [
    [`${study.rodada}: ${basis} (${evaluatorName(study)})`, study.credito]
      .filter(Boolean).join("\n"),
    conditionTable(conditions),
    sliceTable("task", conditions, NOTA_TASKS, ({ tarefas }, task) => tarefas[task], TASK_LABELS),
    sliceTable("model", conditions, models, ({ modelos }, id) => modelos.find((m) => m.id === id)),
    otherAnswerTable(conditions),
    differences?.length ? differenceTable(differences) : "",
    tools?.length ? toolTable(tools) : "",
    differences
      ? ""
      : "Intervals, paired tests and tool use need the raw answers: dados --completo",
  ].filter(Boolean).join("\n\n");
}

function conditionTable(conditions: readonly StudyCondition[]): string {
  return formatTable([
    ["condition", "inventions", "pooled", "95% interval", "3/n", "mean over models", "models"],
    ...conditions.map((condition) => [
      condition.modo,
      `${condition.eventos}/${condition.n}`,
      percent(condition.taxa),
      range(condition.ic95, percent),
      percent(condition.teto_3n),
      percent(condition.media_modelos),
      String(condition.modelos.length),
    ]),
  ]);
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
    ["not inventions", ...others.map(({ modo }) => modo)],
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

function differenceTable(differences: readonly StudyDifference[]): string {
  const hasOneModel = new Set(differences.flatMap(({ modelo }) => modelo ?? [])).size === 1;
  const shown = differences.filter(({ modelo }) => modelo === null || !hasOneModel);
  return formatTable([
    [
      "paired",
      "over",
      "pairs",
      "points",
      "95% interval",
      "p",
      "better",
      "worse",
      "McNemar p",
      "by item",
    ],
    ...shown.map(({ de, para, modelo, tarefa, pares, diferenca, ic95, p, mcnemar }) => [
      modelo ?? tarefa ? "" : `${de} → ${para}`,
      modelo ?? (tarefa ? `task ${tarefa}` : "all"),
      String(pares),
      points(diferenca),
      range(ic95, points),
      probability(p),
      String(mcnemar.melhoraram),
      String(mcnemar.pioraram),
      probability(mcnemar.p),
      probability(mcnemar.p_por_item),
    ]),
  ], 2);
}

function toolTable(uses: readonly ToolUse[]): string {
  return formatTable([
    [
      "tools",
      "called",
      "and erred",
      "did not call",
      "and erred",
      "tool failed",
      "left out",
      "unknown",
      "calls with an error",
    ],
    ...uses.map((use) => [
      use.modelo,
      ...[
        use.chamou_sem_erro + use.chamou_e_errou,
        use.chamou_e_errou,
        use.nao_chamou_sem_erro + use.nao_chamou_e_errou,
        use.nao_chamou_e_errou,
        use.ferramenta_falhou,
        use.excluidas,
        use.sem_registro,
      ].map(String),
      use.chamadas ? `${use.chamadas.com_erro}/${use.chamadas.total}` : percent(null),
    ]),
  ]);
}
