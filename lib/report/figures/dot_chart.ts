import type { Interval } from "../../stats/intervals.ts";
import { type Chart, dotStyle } from "./figure.ts";
import { describeRows, layOutRows, type Row, type RowGroup } from "./row_layout.ts";
import { COLORS, FONT_SIZE, type Series } from "./theme.ts";

export interface Dot {
  series: Series;
  /** `null` draws nothing. */
  value: number | null | undefined;
  interval?: Readonly<Interval> | null;
}

export interface DotRow extends Row {
  dots: readonly Dot[];
}

export interface DotChartOptions {
  groups: readonly RowGroup<DotRow>[];
  /** The headers of the rows' cells. */
  columns: readonly string[];
  /** It grows to hold every dot and interval. */
  domain: Interval;
  formatTick(value: number): string;
  /** Those of these that are drawn make the legend. */
  legend?: readonly Series[];
  /** A row's dots are `joined` by a line, or `stacked` in the legend's order so that none hides. */
  arrangement?: "joined" | "stacked";
  /** Values to mark with a vertical line. */
  rules?: readonly { value: number; label?: string }[];
}

const ROW_HEIGHT = 22;
const STACK_STEP = 10;

/** One row per model, with its dots on a shared scale. */
export function dotChart(options: DotChartOptions): Chart {
  const { groups, columns, arrangement, legend = [], rules = [] } = options;
  const step = arrangement === "stacked" ? STACK_STEP : 0;
  const layout = layOutRows(groups, columns, ROW_HEIGHT + step * (legend.length - 1));
  const dots = layout.rows.flatMap((row) =>
    row.dots.flatMap(({ value, ...dot }) => {
      const offset = step * (legend.indexOf(dot.series) - (legend.length - 1) / 2);
      return typeof value === "number" ? { ...dot, value, y: row.y + offset } : [];
    })
  );
  const bySeries = Map.groupBy(dots, ({ series }) => series);
  const joins = [...Map.groupBy(arrangement === "joined" ? dots : [], ({ y }) => y)]
    .map(([y, own]) => ({ y, ends: extentOf(own.map(({ value }) => value)) }));
  const domain = extentOf([...options.domain, ...dots.flatMap((dot) => dot.interval ?? dot.value)]);
  const labelledRules = rules.filter(({ label }) => label);
  const footer = labelledRules.length > 0 ? 16 : 0;

  return {
    height: layout.height + footer,
    legend: legend.filter((series) => bySeries.has(series)),
    values: dots.length === 0 ? [] : describeRows(
      groups,
      ({ cells = [] }) => cells.flatMap((cell, at) => cell ? `${columns[at]} ${cell}` : []),
    ),
    plot: (Plot) => {
      const ticks = ticksOf(domain);
      const verticals = (values: readonly number[], stroke: string, strokeDasharray?: string) =>
        layout.spans.map(({ top, bottom }) =>
          Plot.ruleX(values, {
            y1: top,
            y2: bottom,
            stroke,
            strokeDasharray,
          })
        );
      const small = { fontSize: FONT_SIZE.note, fill: COLORS.muted };
      return {
        ...layout.options,
        x: { domain, axis: null },
        marks: [
          Plot.text(ticks, {
            ...small,
            x: (tick) => tick,
            y: () => layout.headerY,
            lineAnchor: "bottom",
            text: (tick) => options.formatTick(tick),
          }),
          verticals(ticks, COLORS.grid),
          step > 0
            ? Plot.ruleY(dots, { y: "y", x1: 0, x2: "value", stroke: COLORS.pale })
            : Plot.ruleY(layout.rows, { y: "y", stroke: COLORS.pale, strokeDasharray: "1 3" }),
          rules.map(({ value, label }) => verticals([value], COLORS.grey, label && "4 3")),
          Plot.text(labelledRules, {
            ...small,
            x: "value",
            y: () => layout.height + 6,
            text: "label",
          }),
          Plot.ruleY(joins, {
            y: "y",
            x1: ({ ends }) => ends[0],
            x2: ({ ends }) => ends[1],
            stroke: COLORS.pale,
            strokeWidth: 3,
          }),
          [...bySeries].map(([series, own]) => [
            Plot.ruleY(own.filter(({ interval }) => interval), {
              y: "y",
              x1: ({ interval }) => interval[0],
              x2: ({ interval }) => interval[1],
              stroke: series.color,
              strokeWidth: 1.8,
            }),
            Plot.dot(own, { x: "value", y: "y", ...dotStyle(series) }),
          ]),
          layout.marks(Plot),
        ],
      };
    },
  };
}

function extentOf(values: readonly number[]): Interval {
  return [Math.min(...values), Math.max(...values)];
}

/** Round values within a domain, at most seven. */
function ticksOf([low, high]: Interval): number[] {
  const magnitude = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = magnitude * ([1, 2, 5].find((n) => (high - low) / (n * magnitude) <= 6) ?? 10);
  const [first, last] = [Math.ceil(low / step - 1e-9), Math.floor(high / step + 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}
