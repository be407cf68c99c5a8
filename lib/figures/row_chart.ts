// Charts with one row per model: names on the left, dots or bars, and figures on the right.
import type { Markish, PlotOptions } from "@observablehq/plot";
import type { Interval } from "../stats/intervals.ts";
import { sum } from "../stats/summary.ts";
import { type Axis, type Canvas, type Chart, dotStyle, pixels } from "./figure.ts";
import { fitText, textWidth, wrapText } from "./measure_text.ts";
import { type ChartSeries, COLORS, FONT_SIZE } from "./theme.ts";

interface ChartRow {
  label: string;
  /** One text per column, of one line or two. */
  cells: readonly string[];
  isTotal?: boolean;
}

export interface RowGroup<Row extends ChartRow = DotRow> {
  heading?: string;
  rows: readonly Row[];
}

export interface DotRow extends ChartRow {
  /** One with no value is not drawn. */
  dots: readonly {
    series: ChartSeries;
    value: number | null | undefined;
    interval?: Readonly<Interval> | null;
  }[];
}

interface DotChartOptions {
  groups: readonly RowGroup[];
  /** The headers of the rows' cells. */
  columns: readonly string[];
  /** It grows to hold every dot and interval. */
  axis: Axis;
  /** Those of these that are drawn make the legend. */
  legend?: readonly ChartSeries[];
  /** Whether a row's dots stand one under another, so that none hides. If not, a line joins them. */
  isStacked?: boolean;
  /** Values to mark with a vertical line. */
  rules?: readonly { value: number; label?: string }[];
}

const ROW_HEIGHT = 22;
const STACK_STEP = 10;
/** About this many: Plot chooses round values. */
const TICKS = 5;
const SMALL = { fontSize: FONT_SIZE.note, fill: COLORS.muted };

/** One row per model, with its dots on a shared scale. */
export function dotChart(options: DotChartOptions, canvas: Canvas): Chart {
  const { groups, columns, axis, isStacked, legend = [], rules = [] } = options;
  const { Plot } = canvas;
  const step = isStacked ? STACK_STEP : 0;
  const layout = layOutRows(groups, columns, ROW_HEIGHT + step * (legend.length - 1), canvas);
  const { rows, spans, height } = layout;
  const dots = rows.flatMap((row) =>
    row.dots.flatMap(({ value, ...dot }) => {
      const offset = step * (legend.indexOf(dot.series) - (legend.length - 1) / 2);
      return typeof value === "number" ? { ...dot, value, y: row.y + offset } : [];
    })
  );
  const bySeries = Map.groupBy(dots, ({ series }) => series);
  const ends = [...axis.domain, ...dots.flatMap((dot) => dot.interval ?? dot.value)];
  const labelledRules = rules.filter(({ label }) => label);
  const isJoined = !isStacked && rows.some(({ dots }) => dots.length > 1);
  const marks = [
    Plot.axisX({
      ...SMALL,
      anchor: "top",
      ticks: TICKS,
      tickSize: 0,
      tickPadding: 0,
      tickFormat: axis.formatTick,
      y: () => layout.tickY,
      label: null,
    }),
    spans.map((span) =>
      Plot.gridX({ ...span, ticks: TICKS, stroke: COLORS.grid, strokeOpacity: 1 })
    ),
    isStacked
      ? Plot.ruleY(dots, { y: "y", x1: 0, x2: "value", stroke: COLORS.pale })
      : Plot.ruleY(rows, { y: "y", stroke: COLORS.pale, strokeDasharray: "1 3" }),
    rules.map(({ value, label }) =>
      spans.map((span) =>
        Plot.ruleX([value], { ...span, stroke: COLORS.grey, strokeDasharray: label && "4 3" })
      )
    ),
    Plot.text(labelledRules, { ...SMALL, x: "value", y: () => height + 6, text: "label" }),
    Plot.ruleY(
      isJoined ? dots : [],
      Plot.groupY({ x1: "min", x2: "max" }, {
        y: "y",
        x: "value",
        stroke: COLORS.pale,
        strokeWidth: 3,
      }),
    ),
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
    layout.marks,
  ];
  const describe = ({ cells }: DotRow): string[] =>
    cells.flatMap((cell, at) => cell ? `${columns[at]} ${cell.replace("\n", " ")}` : []);
  const x = { domain: [Math.min(...ends), Math.max(...ends)], axis: null };
  return {
    height: height + (labelledRules.length > 0 ? 16 : 0),
    legend: legend.filter((series) => bySeries.has(series)),
    values: dots.length === 0 ? [] : describeRows(groups, describe),
    plot: { ...layout.options, x, marks },
  };
}

/** One of the parts into which each row's bar is split. */
interface BarKind {
  label: string;
  fill: string;
  /** Of the figure inside it. */
  ink: string;
}

interface BarRow extends ChartRow {
  /** One for each kind, or none. */
  shares: readonly number[];
}

const BAR_HEIGHT = 18;

/** One bar per model, from 0 to 100%. */
export function barChart(
  { groups, columns, kinds }: {
    groups: readonly RowGroup<BarRow>[];
    columns: string[];
    kinds: BarKind[];
  },
  canvas: Canvas,
): Chart {
  const { Plot, percent, isNarrow } = canvas;
  const layout = layOutRows(groups, columns, BAR_HEIGHT + 4, canvas);
  const partsOf = ({ shares }: BarRow) =>
    shares.map((share, at) => ({ kind: kinds[at]!, start: sum(shares.slice(0, at)), share }))
      .filter(({ share }) => share > 1e-9);
  const bars = layout.rows.flatMap((row) => partsOf(row).map((part) => ({ ...part, y: row.y })));
  const drawn = kinds.filter((kind) => bars.some((bar) => bar.kind === kind));
  // A narrower bar has no room for its figure.
  const labelledFrom = isNarrow ? 0.075 : 0.05;
  const marks = drawn.map((kind) => {
    const own = bars.filter((bar) => bar.kind === kind);
    return [
      Plot.rect(own, {
        x1: "start",
        x2: ({ start, share }) => start + share,
        y1: ({ y }) => y - BAR_HEIGHT / 2,
        y2: ({ y }) => y + BAR_HEIGHT / 2,
        fill: kind.fill,
        stroke: COLORS.paper,
      }),
      Plot.text(own.filter(({ share }) => share >= labelledFrom), {
        x: ({ start, share }) => start + share / 2,
        y: "y",
        text: ({ share }) => percent(share, 0),
        fontSize: FONT_SIZE.note,
        fill: kind.ink,
      }),
    ];
  });
  const describe = (row: BarRow): string[] =>
    partsOf(row).map(({ kind, share }) => `${kind.label} ${percent(share, 0)}`);
  return {
    height: layout.height,
    legend: drawn.map(({ label, fill }) => ({ label, color: fill, symbol: "square" })),
    values: bars.length === 0 ? [] : describeRows(groups, describe),
    plot: {
      ...layout.options,
      ...isNarrow && { marginLeft: 0, marginRight: 0 },
      x: { domain: [0, 1], axis: null },
      marks: [marks, layout.marks],
    },
  };
}

interface RowLayout<Row extends ChartRow> {
  /** Each row, with the pixel of its middle. */
  rows: (Row & { y: number })[];
  /** The stretches of pixels in which there is drawing and no text. */
  spans: { y1: number; y2: number }[];
  height: number;
  /** The pixel on which the ticks stand. */
  tickY: number;
  /** The margins, and a vertical scale in pixels. */
  options: PlotOptions;
  /** The names, figures and headers. */
  marks: Markish[];
}

const SIZE = FONT_SIZE.label;
const MAX_LABEL_WIDTH = 270;
const MAX_HEADER_WIDTH = 66;
const HEADING_HEIGHT = 28;
const LINE_HEIGHT = 14;

/** On a narrow canvas, each row's name and figures stand above its drawing, which gets the width. */
function layOutRows<Row extends ChartRow>(
  groups: readonly RowGroup<Row>[],
  columns: readonly string[],
  rowHeight: number,
  { Plot, width, isNarrow }: Canvas,
): RowLayout<Row> {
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
      widest((row) => row.cells[column] ?? ""),
      ...lines.map((line) => textWidth(line, FONT_SIZE.note)),
    )
  );
  const linesOf = ({ label, isTotal }: ChartRow): string[] =>
    isNarrow
      ? wrapText(label, SIZE, width - sum(widths), isTotal)
      : [fitText(label, SIZE, MAX_LABEL_WIDTH)];
  const cellLines = ({ cells }: ChartRow): number =>
    Math.max(1, ...cells.map((cell) => cell.split("\n").length));
  const headerLines = Math.max(0, ...headers.map((lines) => lines.length));
  const headerY = headerLines > 0 ? 7 + 12 * headerLines : 0;

  const rows: (Row & { y: number; textY: number })[] = [];
  const spans: RowLayout<Row>["spans"] = [];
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
      if (isNarrow) spans.push({ y1: bottom - rowHeight + 3, y2: bottom - 3 });
    }
    if (!isNarrow) spans.push({ y1: top, y2: bottom });
  }

  // Under a narrow chart's headers, the ticks would read as the first row of its figures.
  if (isNarrow) bottom += LINE_HEIGHT + 2;
  const tickY = isNarrow ? bottom : headerY;

  const atLeft = { x: pixels(() => 0), textAnchor: "start" } as const;
  const inColumn = (column: number) =>
    ({ x: pixels(() => width - sum(widths.slice(column + 1))), textAnchor: "end" }) as const;
  const marks = [
    Plot.text(headings, { ...atLeft, y: "y", text: "text", fontWeight: "bold", fill: COLORS.ink }),
    [...Map.groupBy(rows, (row) => row.isTotal)].map(([isTotal, own]) => {
      const fontWeight = isTotal ? "bold" : undefined;
      const style = { y: "textY", fill: COLORS.ink, fontWeight, lineHeight: LINE_HEIGHT / SIZE };
      return [
        Plot.text(own, { ...style, ...atLeft, text: (row: Row) => linesOf(row).join("\n") }),
        columns.map((_, at) =>
          Plot.text(own, { ...style, ...inColumn(at), text: (row: Row) => row.cells[at] ?? "" })
        ),
      ];
    }),
    headers.map((lines, at) =>
      Plot.text([lines.join("\n")], {
        ...SMALL,
        ...inColumn(at),
        y: () => headerY,
        lineAnchor: "bottom",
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
function describeRows<Row extends ChartRow>(
  groups: readonly RowGroup<Row>[],
  describe: (row: Row) => string[],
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
  return translate("outOf", { count: percent(rate, digits), all: number(n) });
}
