// The figures on two axes, in which each dot has its name beside it.
import type { Scale } from "@observablehq/plot";
import type { Leaderboard } from "../aggregate/leaderboard.ts";
import type { LeaderboardRow } from "../aggregate/leaderboard_row.ts";
import { INVENTION_RATES } from "../aggregate/measures.ts";
import type { LabelName, Locale } from "../language/labels.ts";
import { MODES } from "../records/vocabulary.ts";
import type { Interval } from "../stats/intervals.ts";
import { figureNotes, hasSeveralModes, starredName } from "../tables/leaderboard.ts";
import type { RateName } from "../tasks/all.ts";
import {
  type Axis,
  type Canvas,
  canvasOf,
  type Chart,
  dotStyle,
  drawFigure,
  type Figure,
  type FigureOptions,
  pixels,
  pointsAxis,
  rateAxis,
} from "./figure.ts";
import { fitText, textWidth } from "./measure_text.ts";
import { placeLabels, type Point, type Segment } from "./place_labels.ts";
import {
  type ChartSeries,
  COLORS,
  DOT_RADIUS,
  FONT_SIZE,
  modeSeries,
  nthSeries,
  referenceSeries,
} from "./theme.ts";

/** Faithful text against accepted false codes: the published scatter. */
export async function scatterFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate, percent } = canvas;
  const { points, leftOut } = modelPoints(leaderboard, canvas, {
    place: (row) => [row.a_fiel, row.invencao_pura],
    describe: (x, y) =>
      `${translate("a_fiel")} ${percent(x)}, ${translate("invencao_pura")} ${percent(y)}`,
  });
  const chart = scatterChart({
    points,
    x: { label: "faithfulAxis", ...rateAxis(canvas) },
    y: { label: "falseAxis", ...rateAxis(canvas, [0.2, ...points.map(({ y }) => y)]) },
  }, canvas);
  const counts = countsNote(points.map(({ row }) => row), ["a_fiel", "invencao_pura"], canvas);
  const notes = [leftOut, counts, ...figureNotes([leaderboard], canvas)];
  return drawFigure({ name: "dispersao", notes }, chart, canvas);
}

/** The invention rate against the Nota. */
export async function inventionFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate, percent, number } = canvas;
  const { points, leftOut } = modelPoints(leaderboard, canvas, {
    place: (row) => [row.nota, row.invencao],
    describe: (x, y) =>
      `${translate("nota")} ${number(x, 1)}, ${translate("invencao")} ${percent(y)}`,
  });
  const chart = scatterChart({
    points,
    x: { label: "notaAxis", ...pointsAxis(canvas) },
    y: { label: "invencao", ...rateAxis(canvas, [0.2, ...points.map(({ y }) => y)]) },
  }, canvas);
  const counts = countsNote(points.map(({ row }) => row), INVENTION_RATES, canvas);
  const notes = [leftOut, counts, ...figureNotes([leaderboard], canvas, {})];
  return drawFigure({ name: "invencao-nota", notes }, chart, canvas);
}

/** What each model's answers cost against its Nota. One that cost nothing is left out. */
export async function costFigure(
  leaderboard: Leaderboard,
  options?: FigureOptions,
): Promise<Figure> {
  const canvas = await canvasOf(options);
  const { translate, number } = canvas;
  const { points, leftOut } = modelPoints(leaderboard, canvas, {
    place: (row) => [row.custo_usd || null, row.nota],
    describe: (x, y) => `US$ ${number(x, 2)}, ${translate("nota")} ${number(y, 1)}`,
  });
  const costs = points.map(({ x }) => x);
  const rivals = points.filter(({ row }) => !row.linha_de_base && !row.memorizacao);
  const unbeaten = rivals.filter((one) => !rivals.some(({ x, y }) => x <= one.x && y > one.y));
  const chart = scatterChart({
    points,
    x: {
      label: "costAxis",
      // A lone cost at a power of ten would leave the scale no width.
      domain: costs.length > 0 ? [Math.min(...costs), 1.01 * Math.max(...costs)] : [1, 10],
      isLogarithmic: true,
      formatTick: (cost) => number(cost, Math.max(0, -Math.round(Math.log10(cost)))),
    },
    y: { label: "notaAxis", ...pointsAxis(canvas) },
    line: { points: unbeaten.sort((a, b) => a.x - b.x), color: COLORS.pale },
  }, canvas);
  const notes = [leftOut, ...figureNotes([leaderboard], canvas, { mark: "*" })];
  return drawFigure({ name: "custo", notes }, chart, canvas);
}

/** How often simulations flagged a model. */
interface PowerPoint {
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
  const canvas = await canvasOf(options);
  const { translate, percent } = canvas;
  const series = nthSeries(0, "");
  const points = power.toSorted((a, b) => a.share - b.share).map(({ share, flagged }) => ({
    series,
    x: share,
    y: flagged,
    label: percent(flagged, flagged < 0.1 ? 1 : 0),
    description: `${percent(share, 0)}: ${percent(flagged)}`,
  }));
  const most = Math.max(0.1, ...points.map(({ x }) => x));
  const chart = scatterChart({
    points,
    line: { points, color: series.color },
    x: { label: "memorizedAxis", ...rateAxis(canvas), domain: [0, most] },
    y: { label: "flaggedAxis", ...rateAxis(canvas) },
    height: 360,
  }, canvas);
  return drawFigure({ name: "poder", notes: [translate("simulated")] }, chart, canvas);
}

/** How many cases are behind some rates, for a figure that has no room to say so beside each. */
export function countsNote(
  rows: readonly LeaderboardRow[],
  rates: readonly (RateName & LabelName)[],
  { translate, range, number }: Locale,
): string | false {
  const counts = rates.flatMap((rate) => {
    const sizes = rows.flatMap(({ contagens }) => contagens?.[rate]?.n ?? []);
    const extent = range([Math.min(...sizes), Math.max(...sizes)], number);
    return sizes.length > 0 ? `${translate(rate).toLowerCase()}, ${extent}` : [];
  });
  const opening = translate(["Casos avaliados por modelo", "Cases per model"]);
  return counts.length > 0 && `${opening}: ${counts.join("; ")}.`;
}

/** A dot for each complete row that has both coordinates, and a note that names the others. */
function modelPoints(
  leaderboard: Leaderboard,
  locale: Locale,
  { place, describe }: {
    place(row: LeaderboardRow): [x: number | null, y: number | null];
    describe(x: number, y: number): string;
  },
): { points: (ScatterPoint & { row: LeaderboardRow })[]; leftOut: string | false } {
  const seriesOf = seriesChooser(leaderboard, locale);
  const namesMode = hasSeveralModes(leaderboard);
  const missing = new Set<string>();
  const modelsFirst = leaderboard.modelos.toSorted((a, b) => +a.linha_de_base - +b.linha_de_base);
  const points = modelsFirst.flatMap((row) => {
    const [x, y] = place(row);
    const series = seriesOf(row);
    const name = series.label ? `${row.nome} (${series.label})` : row.nome;
    if (!row.completo || x === null || y === null) {
      missing.add(name);
      return [];
    }
    // Dots may coincide, and then only its label tells which mode each stands for.
    const mode = namesMode ? `, ${locale.translate(row.modo).toLowerCase()}` : "";
    const room = LABEL.maxWidth - textWidth(mode, LABEL.size);
    const label = fitText(starredName(row), LABEL.size, room) + mode;
    return { x, y, row, series, label, description: `${name}: ${describe(x, y)}` };
  });
  const names = [...missing].join(", ");
  return { points, leftOut: names !== "" && locale.translate("leftOut", { names }) };
}

const TIERS = ["topo de linha", "econômico"] as const;

/** Models are told apart by mode if there are several, else by tier if each has one. */
function seriesChooser(
  leaderboard: Leaderboard,
  { translate }: Locale,
): (row: LeaderboardRow) => ChartSeries {
  const byMode = hasSeveralModes(leaderboard);
  const series = new Map<string | null, ChartSeries>(
    byMode
      ? MODES.map((mode) => [mode, modeSeries(mode, translate(mode))])
      : TIERS.map((tier, index) => [tier, nthSeries(index, translate(tier))]),
  );
  const own = (row: LeaderboardRow): ChartSeries | undefined =>
    series.get(byMode ? row.modo : row.tier);
  const fitsAll = leaderboard.modelos.every((row) => row.linha_de_base || own(row));
  const hasBaselines = leaderboard.modelos.some((row) => row.linha_de_base);
  const plain = nthSeries(0, hasBaselines ? translate("model") : "");
  const baseline = referenceSeries(translate("baseline"), "square");
  return (row) => row.linha_de_base ? baseline : (fitsAll && own(row)) || plain;
}

interface ScatterPoint extends Point {
  series: ChartSeries;
  label: string;
  /** The point in words, for the text alternative. */
  description: string;
}

interface ScatterAxis extends Axis {
  label: LabelName;
  /** Its domain then grows to whole powers of ten. */
  isLogarithmic?: boolean;
}

interface ScatterOptions {
  points: readonly ScatterPoint[];
  x: ScatterAxis;
  y: ScatterAxis;
  /** Drawn behind the dots. */
  line?: { points: readonly Point[]; color: string };
  height?: number;
}

const MARGINS = { marginLeft: 42, marginRight: 6, marginTop: 30, marginBottom: 42 };
/** Room between the frame and the ends of the scales, for the dots there and their names. */
const INSET = 16;
const LABEL = { size: 11.5, height: 14, padding: 2, maxWidth: 210 };

function scatterChart(options: ScatterOptions, canvas: Canvas): Chart {
  const { points, x, y, line } = options;
  const { Plot, translate } = canvas;
  // A narrow chart makes up in height the room that the names need.
  const height = (options.height ?? 520) + (canvas.isNarrow && points.length > 10 ? 120 : 0);
  const bounds = {
    left: MARGINS.marginLeft,
    top: MARGINS.marginTop,
    right: canvas.width - MARGINS.marginRight,
    bottom: height - MARGINS.marginBottom,
  };
  const scaleOf = ({ domain, isLogarithmic }: ScatterAxis, range: Interval): Scale =>
    Plot.scale({
      x: { type: isLogarithmic ? "log" : "linear", nice: isLogarithmic, domain, range },
    });
  const xScale = scaleOf(x, [bounds.left + INSET, bounds.right - INSET]);
  const yScale = scaleOf(y, [bounds.bottom - INSET, bounds.top + INSET]);
  const project = (point: Point): Point => ({ x: xScale.apply(point.x), y: yScale.apply(point.y) });

  const corners = line?.points.map(project) ?? [];
  const placements = placeLabels(
    points.map((point) => ({
      ...project(point),
      width: textWidth(point.label, LABEL.size) + 2 * LABEL.padding,
      height: LABEL.height,
    })),
    {
      bounds,
      radius: DOT_RADIUS + 1,
      lines: corners.slice(1).map((end, at): Segment => [corners[at]!, end]),
    },
  );
  const labels = placements.flatMap((placement, at) => {
    if (!placement) return [];
    const { left, right, top, bottom } = placement.box;
    return { text: points[at]!.label, x: (left + right) / 2, y: (top + bottom) / 2 };
  });
  const unnamed = points.filter((_, at) => !placements[at]).map(({ label }) => label).join(", ");
  const bySeries = Map.groupBy(points, ({ series }) => series);

  const [xTicks, yTicks] = [tickCount(xScale, 5), tickCount(yScale, 6)];
  const inPixels = { x: pixels(({ x }: Point) => x), y: pixels(({ y }: Point) => y) };
  const grid = { stroke: COLORS.grid, strokeOpacity: 1 };
  const ticks = { tickSize: 0, label: null, fill: COLORS.muted, fontSize: FONT_SIZE.note };
  const title = { fill: COLORS.ink, fontWeight: "bold" };
  const marks = [
    Plot.gridX({ ...grid, ticks: xTicks }),
    Plot.gridY({ ...grid, ticks: yTicks }),
    Plot.axisX({ ...ticks, ticks: xTicks, tickFormat: x.formatTick, dy: 3 }),
    Plot.axisY({ ...ticks, ticks: yTicks, tickFormat: y.formatTick, dx: -3 }),
    Plot.text([`${translate(x.label)} →`], { ...title, frameAnchor: "bottom-right", dy: 36 }),
    Plot.text([`↑ ${translate(y.label)}`], { ...title, frameAnchor: "top-left", dx: -42, dy: -20 }),
    line && Plot.line(line.points, { x: "x", y: "y", stroke: line.color, strokeWidth: 2 }),
    placements.map((one) =>
      one?.leader && Plot.line(one.leader, { ...inPixels, stroke: COLORS.grey, strokeWidth: 0.8 })
    ),
    [...bySeries].map(([series, own]) => Plot.dot(own, { x: "x", y: "y", ...dotStyle(series) })),
    Plot.text(labels, { ...inPixels, text: "text", fontSize: LABEL.size, fill: COLORS.ink }),
  ];
  return {
    height,
    legend: [...bySeries.keys()].filter(({ label }) => label),
    values: points.map(({ description }) => description),
    notes: unnamed ? [translate("unlabelled", { names: unnamed })] : [],
    plot: { ...MARGINS, x: xScale, y: yScale, marks },
  };
}

/** On a log scale, one for each power of ten. */
function tickCount({ type, domain = [] }: Scale, linear: number): number {
  const [low, high] = domain;
  return type === "log" ? Math.round(Math.log10(high / low)) : linear;
}
