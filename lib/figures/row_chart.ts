// Charts with one row per model: names on the left, dots or bars, and figures on the right.
import type { PlotOptions } from "@observablehq/plot";
import type { Interval } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import { type Canvas, type Chart, dotStyle, type Marks, pixels, type Plot } from "./figure.ts";
import { fitText, textWidth, wrapText } from "./measure_text.ts";
import { type ChartSeries, COLORS, FONT_SIZE } from "./theme.ts";

interface Dot {
  series: ChartSeries;
  /** `null` draws nothing. */
  value: number | null | undefined;
  interval?: Readonly<Interval> | null;
}

export interface DotRow extends ChartRow {
  dots: readonly Dot[];
}

interface DotChartOptions {
  groups: readonly RowGroup<DotRow>[];
  /** The headers of the rows' cells. */
  columns: readonly string[];
  /** It grows to hold every dot and interval. */
  domain: Interval;
  formatTick(value: number): string;
  /** Those of these that are drawn make the legend. */
  legend?: readonly ChartSeries[];
  /** A row's dots are `joined` by a line, or `stacked` in the legend's order so that none hides. */
  arrangement?: "joined" | "stacked";
  /** Values to mark with a vertical line. */
  rules?: readonly { value: number; label?: string }[];
}

const ROW_HEIGHT = 22;
const STACK_STEP = 10;
/** About this many: Plot chooses round values. */
const TICKS = 5;

/** One row per model, with its dots on a shared scale. */
export function dotChart(options: DotChartOptions, canvas: Canvas): Chart {
  const { groups, columns, arrangement, legend = [], rules = [] } = options;
  const step = arrangement === "stacked" ? STACK_STEP : 0;
  const layout = layOutRows(groups, columns, ROW_HEIGHT + step * (legend.length - 1), canvas);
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
      ({ cells = [] }) =>
        cells.flatMap((cell, at) => cell ? `${columns[at]} ${cell.replace("\n", " ")}` : []),
    ),
    plot: (Plot) => {
      const small = { fontSize: FONT_SIZE.note, fill: COLORS.muted };
      return {
        ...layout.options,
        x: { domain, axis: null },
        marks: [
          Plot.axisX({
            ...small,
            anchor: "top",
            ticks: TICKS,
            tickSize: 0,
            tickPadding: 0,
            tickFormat: (tick) => options.formatTick(tick),
            y: () => layout.tickY,
            label: null,
          }),
          layout.spans.map(({ top, bottom }) =>
            Plot.gridX({ ticks: TICKS, y1: top, y2: bottom, stroke: COLORS.grid, strokeOpacity: 1 })
          ),
          step > 0
            ? Plot.ruleY(dots, { y: "y", x1: 0, x2: "value", stroke: COLORS.pale })
            : Plot.ruleY(layout.rows, { y: "y", stroke: COLORS.pale, strokeDasharray: "1 3" }),
          rules.flatMap(({ value, label }) =>
            layout.spans.map(({ top, bottom }) =>
              Plot.ruleX([value], {
                y1: top,
                y2: bottom,
                stroke: COLORS.grey,
                strokeDasharray: label && "4 3",
              })
            )
          ),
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

interface ChartRow {
  label: string;
  /** One text per column, of one line or two. */
  cells?: readonly string[];
  isTotal?: boolean;
}

interface RowGroup<R extends ChartRow> {
  heading?: string;
  rows: readonly R[];
}

interface RowLayout<R extends ChartRow> {
  /** Each row, with the pixel of its middle. */
  rows: (R & { y: number })[];
  /** The stretches of pixels in which there is drawing and no text. */
  spans: { top: number; bottom: number }[];
  height: number;
  /** The pixel on which the ticks stand. */
  tickY: number;
  /** The margins, and a vertical scale in pixels. */
  options: PlotOptions;
  marks(Plot: Plot): Marks;
}

const SIZE = FONT_SIZE.label;
const MAX_LABEL_WIDTH = 270;
const MAX_HEADER_WIDTH = 66;
const HEADING_HEIGHT = 28;
const LINE_HEIGHT = 14;

/** On a narrow canvas, each row's name and figures stand above its drawing, which gets the width. */
export function layOutRows<R extends ChartRow>(
  groups: readonly RowGroup<R>[],
  columns: readonly string[],
  rowHeight: number,
  { width, isNarrow }: Canvas,
): RowLayout<R> {
  const gutter = isNarrow ? 9 : 16;
  const members = groups.flatMap((group) => group.rows);
  const widest = (textOf: (row: ChartRow) => string): number =>
    Math.max(
      0,
      ...members.map((row) =>
        Math.max(...textOf(row).split("\n").map((line) => textWidth(line, SIZE, row.isTotal)))
      ),
    );
  const headers = columns.map((column) => wrapText(column, FONT_SIZE.note, MAX_HEADER_WIDTH));
  const widths = headers.map((lines, column) =>
    gutter + Math.max(
      widest((row) => row.cells?.[column] ?? ""),
      ...lines.map((line) => textWidth(line, FONT_SIZE.note)),
    )
  );
  const linesOf = ({ label, isTotal }: ChartRow): string[] =>
    isNarrow
      ? wrapText(label, SIZE, width - sum(widths), isTotal)
      : [fitText(label, SIZE, MAX_LABEL_WIDTH)];
  const cellLines = ({ cells = [] }: ChartRow): number =>
    Math.max(1, ...cells.map((cell) => cell.split("\n").length));
  const headerLines = Math.max(0, ...headers.map((lines) => lines.length));
  const headerY = headerLines > 0 ? 7 + 12 * headerLines : 0;

  const rows: (R & { y: number; textY: number })[] = [];
  const spans: RowLayout<R>["spans"] = [];
  const headings: { text: string; y: number }[] = [];
  let bottom = headerY + 7;
  for (const group of groups.filter(({ rows }) => rows.length > 0)) {
    const heading = wrapText(group.heading ?? "", SIZE, width, true);
    if (heading.length === 0 && rows.length > 0) bottom += 10;
    for (const [at, text] of heading.entries()) {
      bottom += at === 0 ? HEADING_HEIGHT : LINE_HEIGHT;
      headings.push({ text, y: bottom - 11 });
    }
    const top = bottom;
    for (const row of group.rows) {
      const above = isNarrow ? 5 + LINE_HEIGHT * Math.max(linesOf(row).length, cellLines(row)) : 0;
      const y = bottom + above + rowHeight / 2;
      rows.push({ ...row, y, textY: isNarrow ? bottom + 3 + above / 2 : y });
      bottom += above + rowHeight;
      if (isNarrow) spans.push({ top: bottom - rowHeight + 3, bottom: bottom - 3 });
    }
    if (!isNarrow) spans.push({ top, bottom });
  }

  // Under a narrow chart's headers, the ticks would read as the first row of its figures.
  if (isNarrow) bottom += LINE_HEIGHT + 2;
  const tickY = isNarrow ? bottom : headerY;

  const rightEdge = (column: number): number => width - sum(widths.slice(column + 1));
  const atLeft = { x: pixels(() => 0), textAnchor: "start" } as const;
  const marks = (Plot: Plot): Marks => [
    Plot.text(headings, { ...atLeft, y: "y", text: "text", fontWeight: "bold", fill: COLORS.ink }),
    ...[...Map.groupBy(rows, (row) => row.isTotal)].flatMap(([isTotal, own]) => {
      const style = { y: "textY", fill: COLORS.ink, fontWeight: isTotal ? "bold" : undefined };
      return [
        Plot.text(own, {
          ...style,
          ...atLeft,
          text: (row: ChartRow) => linesOf(row).join("\n"),
          lineHeight: LINE_HEIGHT / SIZE,
        }),
        ...columns.map((_, column) =>
          Plot.text(own, {
            ...style,
            x: pixels(() => rightEdge(column)),
            text: (row: ChartRow) => row.cells?.[column] ?? "",
            textAnchor: "end",
            lineHeight: LINE_HEIGHT / SIZE,
          })
        ),
      ];
    }),
    ...headers.map((lines, column) =>
      Plot.text([lines.join("\n")], {
        x: pixels(() => rightEdge(column)),
        y: () => headerY,
        textAnchor: "end",
        lineAnchor: "bottom",
        fontSize: FONT_SIZE.note,
        fill: COLORS.muted,
      })
    ),
  ];
  const margins = isNarrow ? { marginLeft: 8, marginRight: 14 } : {
    marginLeft: Math.ceil(widest((row) => linesOf(row).join())) + gutter,
    marginRight: Math.ceil(sum(widths)) + gutter + 6,
  };
  const y = { domain: [0, bottom], range: [0, bottom], axis: null };
  return { rows, spans, height: bottom + 4, tickY, options: { ...margins, y }, marks };
}

/** Each row in words, for the text alternative. */
export function describeRows<R extends ChartRow>(
  groups: readonly RowGroup<R>[],
  describe: (row: R) => string[],
): string[] {
  return groups.flatMap(({ heading, rows }) =>
    rows.map((row, index) =>
      `${heading && index === 0 ? `${heading}. ` : ""}${row.label}: ${describe(row).join(", ")}`
    )
  );
}

/** A rate with the number of cases behind it: `25% de 72`. */
export function rateOfCount(
  rate: number | null | undefined,
  n: number | undefined,
  { percent, number, translate }: Canvas,
  digits = 1,
): string {
  if (typeof rate !== "number") return percent(rate);
  return translate(["{rate} de {n}", "{rate} of {n}"], {
    rate: percent(rate, digits),
    n: number(n),
  });
}
