import type { Scale } from "@observablehq/plot";
import type { Interval } from "../stats/intervals.ts";
import { type Canvas, type Chart, dotStyle, type Marks, pixels, type Plot } from "./figure.ts";
import { fitText, textWidth } from "./measure_text.ts";
import { placeLabels, type Point, type Segment } from "./place_labels.ts";
import { type ChartSeries, COLORS, DOT_RADIUS, FONT_SIZE } from "./theme.ts";

export interface Axis {
  label: string;
  domain: Interval;
  /** Its domain then grows to whole powers of ten. */
  isLogarithmic?: boolean;
  formatTick(value: number): string;
}

interface ScatterPoint extends Point {
  series: ChartSeries;
  /** Without one, the dot is drawn unnamed. */
  label?: string;
  /** Ends the label, and is kept whole when the label is cut to fit. */
  suffix?: string;
  /** The point in words, for the text alternative. */
  description: string;
}

interface ScatterOptions {
  points: readonly ScatterPoint[];
  x: Axis;
  y: Axis;
  /** Lines to draw behind the dots. */
  lines?: readonly { points: readonly Point[]; color: string }[];
  /** Default: 480. */
  height?: number;
}

const MARGINS = { marginLeft: 42, marginRight: 6, marginTop: 30, marginBottom: 42 };
/** Room between the frame and the ends of the scales, for the dots there and their names. */
const INSET = 16;
const LABEL = { size: 11.5, height: 14, padding: 2, maxWidth: 210 };

/** Dots on two axes, each with its name beside it. */
export async function scatterChart(options: ScatterOptions, canvas: Canvas): Promise<Chart> {
  const Plot = await import("@observablehq/plot");
  const { points, x, y, lines = [] } = options;
  // A narrow chart makes up in height the room that the names need.
  const height = (options.height ?? 480) + (canvas.isNarrow && points.length > 10 ? 120 : 0);
  const bounds = {
    left: MARGINS.marginLeft,
    top: MARGINS.marginTop,
    right: canvas.width - MARGINS.marginRight,
    bottom: height - MARGINS.marginBottom,
  };
  const scaleOf = ({ domain, isLogarithmic }: Axis, range: Interval): Scale =>
    Plot.scale({
      x: { type: isLogarithmic ? "log" : "linear", nice: isLogarithmic, domain, range },
    });
  const xScale = scaleOf(x, [bounds.left + INSET, bounds.right - INSET]);
  const yScale = scaleOf(y, [bounds.bottom - INSET, bounds.top + INSET]);
  const project = (point: Point): Point => ({ x: xScale.apply(point.x), y: yScale.apply(point.y) });

  const named = points.flatMap(({ label, suffix = "", ...point }) => {
    const room = LABEL.maxWidth - textWidth(suffix, LABEL.size);
    return label ? { ...project(point), text: fitText(label, LABEL.size, room) + suffix } : [];
  });
  const placements = placeLabels(
    named.map((dot) => ({
      ...dot,
      width: textWidth(dot.text, LABEL.size) + 2 * LABEL.padding,
      height: LABEL.height,
    })),
    {
      bounds,
      radius: DOT_RADIUS + 1,
      lines: lines.flatMap((line) => segmentsOf(line.points.map(project))),
    },
  );
  const labels = named.flatMap(({ text }, index) => {
    const placement = placements[index];
    return placement ? { text, ...placement } : [];
  });
  const unnamed = named.filter((_, index) => !placements[index]).map(({ text }) => text);
  const bySeries = Map.groupBy(points, ({ series }) => series);

  return {
    height,
    legend: [...bySeries.keys()].filter(({ label }) => label),
    values: points.map(({ description }) => description),
    notes: unnamed.length > 0
      ? [canvas.translate("unlabelled", { names: unnamed.join(", ") })]
      : [],
    plot: () => ({
      ...MARGINS,
      x: xScale,
      y: yScale,
      marks: [
        axes(Plot, { ...x, ticks: tickCount(xScale, 5) }, { ...y, ticks: tickCount(yScale, 6) }),
        lines.map(({ points, color }) =>
          Plot.line(points, { x: "x", y: "y", stroke: color, strokeWidth: 2 })
        ),
        labels.map(({ leader }) =>
          leader && Plot.line(leader, {
            x: pixels((end: Point) => end.x),
            y: pixels((end: Point) => end.y),
            stroke: COLORS.grey,
            strokeWidth: 0.8,
          })
        ),
        [...bySeries].map(([series, own]) =>
          Plot.dot(own, { x: "x", y: "y", ...dotStyle(series) })
        ),
        Plot.text(labels, {
          x: pixels(({ box }: (typeof labels)[number]) => (box.left + box.right) / 2),
          y: pixels(({ box }: (typeof labels)[number]) => (box.top + box.bottom) / 2),
          text: "text",
          fontSize: LABEL.size,
          fill: COLORS.ink,
        }),
      ],
    }),
  };
}

function axes(Plot: Plot, x: Axis & { ticks: number }, y: Axis & { ticks: number }): Marks {
  const grid = { stroke: COLORS.grid, strokeOpacity: 1 };
  const ticks = { tickSize: 0, label: null, fill: COLORS.muted, fontSize: FONT_SIZE.note };
  const title = { fill: COLORS.ink, fontWeight: "bold" };
  return [
    Plot.gridX({ ...grid, ticks: x.ticks }),
    Plot.gridY({ ...grid, ticks: y.ticks }),
    Plot.axisX({ ...ticks, ticks: x.ticks, tickFormat: (v) => x.formatTick(v), dy: 3 }),
    Plot.axisY({ ...ticks, ticks: y.ticks, tickFormat: (v) => y.formatTick(v), dx: -3 }),
    Plot.text([`${x.label} →`], { ...title, frameAnchor: "bottom-right", dy: 36 }),
    Plot.text([`↑ ${y.label}`], { ...title, frameAnchor: "top-left", dx: -42, dy: -20 }),
  ];
}

/** On a log scale, one for each power of ten. */
function tickCount({ type, domain = [] }: Scale, linear: number): number {
  const [low, high] = domain;
  return type === "log" ? Math.round(Math.log10(high / low)) : linear;
}

function segmentsOf(points: readonly Point[]): Segment[] {
  return points.slice(1).map((end, index) => [points[index]!, end]);
}
