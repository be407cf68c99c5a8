// The figures that compare: two rounds, two evaluators, the conditions, public and private items.
import { CHANGE_KINDS, roundChanges, shareQuestions } from "../aggregate/changes.ts";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import { isMemorizer, type Study } from "../aggregate/study.ts";
import type { StudyCondition, StudyRates } from "../aggregate/study_rates.ts";
import { HELD_OUT_MARGIN, type HeldOutReport } from "../records/held_out.ts";
import { evaluatorName } from "../records/verdict.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import { heldOutTable } from "../tables/comparisons.ts";
import { figureNotes, groupRows, sourceNote, starredName } from "../tables/leaderboard.ts";
import { hasEnoughValid, studiedModels, studiedName } from "../tables/study.ts";
import {
  canvasOf,
  drawFigure,
  type Figure,
  type FigureOptions,
  pointsAxis,
  rateAxis,
} from "./figure.ts";
import { dotChart, type DotRow, rateOfCount } from "./row_chart.ts";
import { countsNote } from "./scatters.ts";
import { modeSeries, nthSeries, referenceSeries } from "./theme.ts";

/** Two leaderboards to set side by side. */
interface LeaderboardPair {
  before: Leaderboard;
  after: Leaderboard;
}

/** Two rounds' Notas, with repeated measurements apart from successors and changed settings. */
export async function roundsFigure(
  pair: LeaderboardPair,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate, points, signed } = canvas;
  const { before, after } = pair;
  const [earlier, later] = [referenceSeries(before.meta.rodada), nthSeries(0, after.meta.rodada)];
  const changes = roundChanges(before, after);
  const chart = dotChart({
    legend: [earlier, later],
    columns: [translate("before"), translate("after"), translate("change")],
    axis: pointsAxis(canvas),
    groups: CHANGE_KINDS.map((kind) => ({
      heading: translate(kind),
      rows: changes.filter(({ tipo }) => tipo === kind).map((change) => ({
        label: change.nome,
        dots: [{ series: earlier, value: change.antes?.nota }, {
          series: later,
          value: change.depois?.nota,
        }],
        cells: [points(change.antes?.nota), points(change.depois?.nota), signed(change.diferenca)],
      })),
    })),
  }, canvas);
  const notes = figureNotes([before, after], canvas);
  if (!shareQuestions(before, after)) {
    notes.unshift(translate([
      "As rodadas usaram bancos diferentes: uma diferença pode vir das perguntas.",
      "The rounds used different banks: a difference may come from the questions.",
    ]));
  }
  return drawFigure({ name: "rodadas", notes }, chart, canvas);
}

/** One round's Notas under the published evaluator (`before`) and a later one (`after`). */
export function evaluatorsFigure(
  pair: LeaderboardPair,
  options?: FigureOptions,
): Promise<Figure> {
  return compareEvaluators(pair, "nota", options);
}

/** The share of texts that each of those two evaluators counts as invented. */
export function refusalsFigure(pair: LeaderboardPair, options?: FigureOptions): Promise<Figure> {
  return compareEvaluators(pair, "a_aluc", options);
}

async function compareEvaluators(
  { before, after }: LeaderboardPair,
  field: "nota" | "a_aluc",
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate, number, signed } = canvas;
  const isNota = field === "nota";
  const [scale, unit] = isNota ? [1, ""] : [100, "%"];
  const valueOf = (row?: Record<typeof field, number | null>): number | null =>
    typeof row?.[field] === "number" ? scale * row[field] : null;
  const cell = (value: number | null): string => number(value, 1) + (value === null ? "" : unit);
  const names = [before, after].map(({ meta }) =>
    translate("evaluator", { version: meta.avaliador_versao })
  );
  const earlier = referenceSeries(evaluatorName(before.meta, canvas.language));
  const later = nthSeries(isNota ? 0 : 1, evaluatorName(after.meta, canvas.language));
  const chart = dotChart({
    legend: [earlier, later],
    columns: [...names, translate("change")],
    axis: { domain: [0, 100], formatTick: (value) => number(value) + unit },
    groups: groupRows(after, canvas, (row) => {
      const was = valueOf(
        before.modelos.find(({ id, modo }) => id === row.id && modo === row.modo),
      );
      const is = valueOf(row);
      return {
        label: starredName(row),
        dots: [{ series: earlier, value: was }, { series: later, value: is }],
        cells: [cell(was), cell(is), signed(was === null || is === null ? null : is - was)],
      };
    }),
  }, canvas);
  const notes = [
    !isNota && countsNote(after.modelos, ["a_aluc"], canvas),
    ...figureNotes([before, after], canvas),
  ];
  return drawFigure({ name: isNota ? "avaliadores" : "recusas", notes }, chart, canvas);
}

const INVALID = [
  "{count} de {all} respostas inválidas",
  "{count} of {all} answers invalid",
] as const;

/** The rate of invention in each condition: pooled, as a mean over models, and per model. */
export async function studyFigure(study: Study, options?: FigureOptions): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate, percent } = canvas;
  const { condicoes } = study;
  const legend = condicoes.map(({ modo }) => modeSeries(modo, translate(modo)));
  const rowOf = (
    label: string,
    pick: (condition: StudyCondition) => StudyRates | undefined,
    isMean = false,
  ): DotRow => {
    const rates = condicoes.map(pick).map((own) => {
      if (!own || !hasEnoughValid(own)) return undefined;
      return isMean ? { ...own, taxa: own.media_modelos, ic95: null } : own;
    });
    return {
      label,
      dots: legend.map((series, at) => ({
        series,
        value: rates[at]?.taxa,
        interval: rates[at]?.ic95,
      })),
      cells: rates.map((rate) =>
        isMean ? percent(rate?.taxa) : rateOfCount(rate?.taxa, rate?.n, canvas).replace(" ", "\n")
      ),
    };
  };
  const ids = studiedModels(study);
  const nameOf = (id: string): string => studiedName(study, id, options?.names?.get(id));
  const areBaselines = ids.some(isBaselineId);
  const models = ids.map((id) =>
    rowOf(nameOf(id), ({ modelos }) => modelos.find((one) => one.id === id))
  )
    .sort((a, b) => (b.dots[0]?.value ?? 0) - (a.dots[0]?.value ?? 0));
  const totals = ids.length < 2 || areBaselines ? [] : [
    { ...rowOf(translate("allModels"), (condition) => condition), isTotal: true },
    rowOf(translate("meanOfModels"), (condition) => condition, true),
  ];
  const rates = models.flatMap(({ dots }) => dots.map(({ value }) => value ?? 0));
  const chart = dotChart({
    legend,
    isStacked: true,
    columns: legend.map(({ label }) => label),
    axis: rateAxis(canvas, [0.1, ...rates]),
    groups: [{ rows: totals }, {
      heading: translate(areBaselines ? "baselines" : "models"),
      rows: models,
    }],
  }, canvas);
  const isFromCounts = study.origem === "contagens_publicadas";
  const source = sourceNote([study], canvas);
  const withheld = condicoes.flatMap(({ modo, modelos }) =>
    modelos.filter((model) => !hasEnoughValid(model)).map(({ id, outras_respostas: others }) =>
      `${nameOf(id)}, ${translate(modo).toLowerCase()} (${
        translate(INVALID, { count: others?.invalidas ?? 0, all: others?.respostas ?? 0 })
      })`
    )
  );
  const notes = [
    ids.some((id) => isMemorizer(study, id)) && `${translate("memorized")}.`,
    withheld.length > 0 && translate("leftOut", { names: withheld.join("; ") }),
    study.avisos.some(({ tipo }) => tipo === "amostras_desiguais") && translate("studyUnequal"),
    study.avisos.some(({ tipo }) => tipo === "juiz_pendente") && translate("studyPending"),
    isFromCounts && translate("studyCounts"),
    study.credito && !isFromCounts ? `${source} ${translate("answersCredit")}` : source,
  ];
  return drawFigure({ name: "estudo", hasIntervals: !isFromCounts, notes }, chart, canvas);
}

/** Each model's gap between public and private items, with its interval and conclusion. */
export async function heldOutFigure(
  report: HeldOutReport,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate } = canvas;
  const { columns, rows } = heldOutTable(report.modelos, options?.names, canvas);
  const series = {
    memorizacao: nthSeries(1, translate("memorizacao")),
    inconclusivo: referenceSeries(translate("inconclusivo")),
    sem_evidencia: nthSeries(0, translate("sem_evidencia")),
  };
  const chart = dotChart({
    legend: Object.values(series),
    columns: columns.slice(1).map(({ heading }) => heading),
    axis: {
      domain: [-2 * HELD_OUT_MARGIN, 2 * HELD_OUT_MARGIN],
      formatTick: (gap) => canvas.signed(gap, 0),
    },
    rules: [{ value: 0 }, {
      value: HELD_OUT_MARGIN,
      label: translate("margin", { points: HELD_OUT_MARGIN }),
    }],
    groups: [false, true].map((areControls) => ({
      heading: translate(areControls ? "controls" : "models"),
      rows: report.modelos.flatMap(({ id, conclusao, gap, ic95 }, at) => {
        const [label = "", ...cells] = rows[at]!.map(({ text }) => text);
        const dots = [{ series: series[conclusao], value: gap, interval: ic95 }];
        return isBaselineId(id) === areControls ? { label, dots, cells } : [];
      }),
    })),
  }, canvas);
  const lead = translate("held-out.lead", { items: canvas.number(report.itens) });
  const notes = [
    translate("heldOutReading", { points: HELD_OUT_MARGIN }),
    report.ensaio && translate("rehearsal"),
    translate("plainSource", { round: report.rodada }),
  ];
  return drawFigure({ name: "held-out", lead, notes }, chart, canvas);
}
