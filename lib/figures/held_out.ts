import { HELD_OUT_MARGIN, type HeldOutReport } from "../records/held_out.ts";
import { isBaselineId } from "../records/vocabulary.ts";
import { heldOutTable } from "../tables/held_out.ts";
import { canvasOf, drawFigure, type Figure, type FigureOptions } from "./figure.ts";
import { dotChart } from "./row_chart.ts";
import { scatterChart } from "./scatter_chart.ts";
import { nthSeries, referenceSeries } from "./theme.ts";

/** Each model's gap between public and private items, with its interval and conclusion. */
export function heldOutFigure(report: HeldOutReport, options?: FigureOptions): Promise<Figure> {
  const locale = canvasOf(options);
  const { translate } = locale;
  const { columns, rows } = heldOutTable(report.modelos, options?.names, locale);
  const series = {
    memorizacao: nthSeries(1, translate("memorizacao")),
    inconclusivo: referenceSeries(translate("inconclusivo")),
    sem_evidencia: nthSeries(0, translate("sem_evidencia")),
  };
  const chart = dotChart({
    legend: Object.values(series),
    columns: columns.slice(1).map(({ heading }) => heading),
    domain: [-2 * HELD_OUT_MARGIN, 2 * HELD_OUT_MARGIN],
    formatTick: (points) => locale.signed(points, 0),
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
  }, locale);
  const lead = translate("held-out.lead", { items: locale.number(report.itens) });
  const notes = [
    translate("heldOutReading", { points: HELD_OUT_MARGIN }),
    report.ensaio && translate("rehearsal"),
    translate("plainSource", { round: report.rodada }),
  ];
  return drawFigure({ name: "held-out", lead, notes }, chart, locale);
}

/** How often simulations flagged a model. */
export interface PowerPoint {
  /** The share of the public items that the model had memorized. */
  share: number;
  /** The share of the simulations that flagged it. */
  flagged: number;
}

/** The held-out test's power against the share of public items that a model memorized. */
export async function powerFigure(
  power: readonly PowerPoint[],
  options?: FigureOptions,
): Promise<Figure> {
  const locale = canvasOf(options);
  const { translate, percent } = locale;
  const series = nthSeries(0, "");
  const points = power.toSorted((a, b) => a.share - b.share).map(({ share, flagged }) => ({
    series,
    x: share,
    y: flagged,
    label: percent(flagged, flagged < 0.1 ? 1 : 0),
    description: `${percent(share, 0)}: ${percent(flagged)}`,
  }));
  const formatTick = (rate: number): string => percent(rate, 0);
  const most = Math.max(0.1, ...points.map(({ x }) => x));
  const chart = await scatterChart({
    points,
    lines: [{ points, color: series.color }],
    x: { label: translate("memorizedAxis"), domain: [0, most], formatTick },
    y: { label: translate("flaggedAxis"), domain: [0, 1], formatTick },
    height: 360,
  }, locale);
  const notes = [translate("simulated")];
  return drawFigure({ name: "poder", notes }, chart, locale);
}
