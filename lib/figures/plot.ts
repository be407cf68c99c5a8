// A chart of one's own: ordinary Observable Plot options, in the frame that every figure has.
import type * as PlotModule from "@observablehq/plot";
import { InputError } from "../base/errors.ts";
import { JUPYTER_DISPLAY } from "../tables/markdown.ts";
import { assertFields } from "../base/row_checks.ts";
import { canvasOf, drawFigure, escapeXml, type Figure, serializeChildren } from "./figure.ts";
import { textWidth } from "./measure_text.ts";
import { type ChartSeries, COLORS, FONT_SIZE, MANY_COLORS } from "./theme.ts";

/** Observable Plot's options. `title`, `subtitle` and `caption` are shown if they are text. */
export type PlotOptions = PlotModule.PlotOptions;

type Drawing = ReturnType<typeof PlotModule.plot>;

interface Label {
  textContent: string | null;
  children: ArrayLike<Label>;
}

/** As much of a mark as is read here. Plot's types do not show these fields. */
interface Mark {
  data?: unknown;
  fx?: unknown;
  fy?: unknown;
  transform?(data: object[], facets: number[][], options: PlotOptions): { data?: unknown };
  channels?: Record<string, { value?: string | { label?: string } | null }>;
}

const PALETTE = [COLORS.blue, COLORS.red, COLORS.green, COLORS.grey];
/** A tick, and the space on both sides of its label. */
const TICK_ROOM = 14;
const LEGEND_STEPS = 5;
const CONTINUOUS_SCALES = ["linear", "log", "pow", "symlog", "time", "utc"];
/** The room that an axis's name takes. */
const NAME_ROOM = 20;
const MAX_DESCRIBED_ROWS = 60;
const NO_ROWS = "Nothing to show: the marks were given no rows. Did a filter leave none?";

/**
 * Draws with [Observable Plot](https://observablehq.com/plot/), where there is no browser. The
 * figure is one still SVG, and as a cell's last value it shows itself. Margins grow to fit their
 * labels, names that would overlap stand upright, and colours get a legend unless `color.legend`
 * is false.
 *
 * @throws {InputError} If a mark names a field that its rows lack.
 *
 * @example
 * ```ts
 * import { expect } from "vitest";
 * import * as Plot from "@observablehq/plot";
 * import { plot } from "bncc-benchmark";
 *
 * const rates = [{ nome: "Um", taxa: 0.4 }, { nome: "Dois", taxa: 0.7 }];
 * const figure = await plot({ title: "Rates", marks: [Plot.barX(rates, { x: "taxa", y: "nome" })] });
 * expect(figure.svg).toContain("<title>Rates</title>");
 * ```
 */
export function plot(options: PlotOptions): Promise<Figure> {
  const figure = draw(options);
  // So that a cell which ends in this call shows the figure even with no `await`.
  const show = async (): Promise<unknown> => Reflect.get(await figure, JUPYTER_DISPLAY)();
  return Object.defineProperty(figure, JUPYTER_DISPLAY, { value: show });
}

async function draw({ title, subtitle, caption, ...options }: PlotOptions): Promise<Figure> {
  if (!Array.isArray(options.marks)) {
    throw new InputError("plot needs marks, as in plot({ marks: [Plot.dot(rows, { x, y })] })");
  }
  const marks = (options.marks as unknown[]).flat(Infinity).filter(Boolean) as Mark[];
  for (const mark of marks) assertMarkFields(mark, options);
  const values = describeMarks(marks);
  const canvas = await canvasOf({ language: "en" });
  const { Plot, document } = canvas;
  const { width = canvas.width } = options;
  // Plot's own legends are HTML, and need a canvas.
  const scale = <Scale>(own: Scale) => own && { ...own, legend: false };
  const render = (changes: PlotOptions): Drawing =>
    Plot.plot({
      ...options,
      color: scale(options.color),
      opacity: scale(options.opacity),
      symbol: scale(options.symbol),
      ...changes,
      width,
      document,
      figure: false,
    });
  const draft = render({});
  const sides = { ...fittedSides(draft, options), ...houseColors(draft, options) };
  const drawing = render({ ...sides, ...fittedEnds(render(sides), options) });

  const style = escapeXml(drawing.getAttribute("style") ?? "");
  const elements = `<g fill="currentColor" style="${style}">${serializeChildren(drawing)}</g>`
    .replaceAll('="currentColor"', `="${COLORS.ink}"`)
    .replaceAll('="var(--plot-background)"', `="${COLORS.paper}"`)
    // Only browsers read this function, and other viewers paint it black.
    .replace(/="light-dark\((#\w+), #\w+\)"/g, '="$1"');
  const chart = {
    height: Number(drawing.getAttribute("height")),
    legend: options.color?.legend === false || values.length === 0
      ? []
      : legendOf(drawing, options),
    values,
    plot: elements,
  };
  const textOf = (text: unknown): string => typeof text === "string" ? text : "";
  const texts = { title: textOf(title), lead: textOf(subtitle), notes: [textOf(caption)] };
  return drawFigure({ name: "plot", whenEmpty: NO_ROWS, ...texts }, chart, { ...canvas, width });
}

function isRows(data: unknown): data is object[] {
  return Array.isArray(data) && data.every((row) => row && typeof row === "object");
}

/** Plot draws a mistyped field as missing data: an empty chart, or all rows in one group. */
function assertMarkFields(mark: Mark, options: PlotOptions): void {
  const { data, channels = {}, fx, fy } = mark;
  if (data instanceof Promise) throw new InputError("A mark was given a promise. Await its rows");
  if (!isRows(data)) return;
  // A column that a transform derives is labelled with its field, or as a count.
  const fields = [
    fx,
    fy,
    ...Object.values(channels).map(({ value }) =>
      typeof value === "object" && mark.transform ? value?.label : value
    ),
  ].filter((field): field is string => typeof field === "string" && field !== "Frequency");
  // A transform may add fields of its own.
  const made = mark.transform?.(data, [[...data.keys()]], options).data;
  assertFields(isRows(made) ? [...data, ...made] : data, fields);
}

/** The rows behind the marks, in the fields that are drawn. Nothing, if all of them are empty. */
function describeMarks(marks: readonly Mark[]): string[] {
  const fieldsOf = new Map<object[], Set<string>>();
  for (const { data, fx, fy, channels = {} } of marks) {
    if (!isRows(data)) continue;
    const fields = [fx, fy, ...Object.values(channels).map(({ value }) => value)]
      .filter((field) => typeof field === "string");
    fieldsOf.set(data, new Set([...fieldsOf.get(data) ?? [], ...fields]));
  }
  if (fieldsOf.size > 0 && fieldsOf.keys().every((rows) => rows.length === 0)) return [];
  const write = (value: unknown): unknown => typeof value === "number" ? +value.toFixed(3) : value;
  const lines = [...fieldsOf].flatMap(([rows, fields]) =>
    fields.size === 0 || rows.length > MAX_DESCRIBED_ROWS
      ? []
      : rows.map((row) => [...fields].map((f) => `${f} ${write(Reflect.get(row, f))}`).join(", "))
  );
  return lines.length > 0 ? lines : ["A chart"];
}

function labelWidths(labels: Iterable<Label>): number[] {
  return Array.from(labels, (label) => {
    const lines = label.children.length > 0 ? Array.from(label.children) : [label];
    return Math.max(...lines.map((line) => textWidth(line.textContent ?? "", FONT_SIZE.label)));
  });
}

/** Plot gives every axis the same room, which cuts off a subject's or a model's name. */
function fittedSides(draft: Drawing, options: PlotOptions): PlotOptions {
  if (options.margin !== undefined) return {};
  const fitted = (anchor: "start" | "end"): number | undefined => {
    const axes = `[aria-label$="y-axis tick label"]`;
    const labels = draft.querySelectorAll(
      `${axes}[text-anchor="${anchor}"] text, ${axes} [text-anchor="${anchor}"] text`,
    );
    const widths = labelWidths(labels);
    const hasName = draft.querySelector('[aria-label$="y-axis label"] [transform*="rotate"]');
    const room = Math.max(...widths) + TICK_ROOM + (hasName ? NAME_ROOM : 0);
    return widths.length > 0 ? Math.ceil(Math.max(room, 40)) : undefined;
  };
  return {
    marginLeft: options.marginLeft ?? fitted("end"),
    marginRight: options.marginRight ?? fitted("start"),
  };
}

/** Turns the names along the top and bottom if they would overlap, and makes room for them. */
function fittedEnds(draft: Drawing, options: PlotOptions): PlotOptions {
  const changes: PlotOptions = {};
  let height = Number(draft.getAttribute("height"));
  // Plot puts the names of facets opposite the x axis, or below if there is none.
  const isXAbove = options.x?.axis === "top";
  const isXBelow = !isXAbove && draft.querySelector('[aria-label="x-axis tick label"]');
  const isAbove = { x: isXAbove, fx: options.fx?.axis ? options.fx.axis === "top" : isXBelow };
  for (const name of ["x", "fx"] as const) {
    const ticks = draft.querySelector(`[aria-label="${name}-axis tick label"]`);
    if (!ticks) continue;
    const widest = Math.max(0, ...labelWidths(ticks.querySelectorAll("text")));
    const isCrowded = widest > (draft.scale(name)?.step ?? Infinity);
    const tickRotate = options[name]?.tickRotate ?? (isCrowded ? -90 : 0);
    const hasName = draft.querySelector(`[aria-label="${name}-axis label"]`);
    const rise = widest * Math.abs(Math.sin(tickRotate * Math.PI / 180));
    const room = Math.ceil(rise) + 20 + (hasName ? NAME_ROOM : 0);
    changes[name] = { ...options[name], tickRotate };
    const side = isAbove[name] ? "marginTop" : "marginBottom";
    if (room <= 20 || (options[side] ?? options.margin) !== undefined) continue;
    changes[side] = room;
    height += Math.ceil(rise);
  }
  return { ...changes, height: options.height ?? height };
}

/** Unless the user chose colours. Some of Plot's own vanish on light paper, and others on dark. */
function houseColors(draft: Drawing, { color }: PlotOptions): PlotOptions {
  const { type, domain = [] } = draft.scale("color") ?? {};
  if (color?.range || color?.scheme || color?.interpolate) return {};
  const own = { ...color, legend: false };
  if (type && CONTINUOUS_SCALES.includes(type)) {
    return { color: { ...own, range: MANY_COLORS.slice(0, 2), interpolate: "hcl" } };
  }
  const range = [...domain].length <= PALETTE.length ? PALETTE : MANY_COLORS;
  return type === "ordinal" ? { color: { ...own, range } } : {};
}

/** Each category, each band of a stepped scale, or a few steps along a continuous one. */
function legendOf(drawing: Drawing, options: PlotOptions): ChartSeries[] {
  const [color, symbol] = [drawing.scale("color"), drawing.scale("symbol")];
  const scale = color ?? symbol;
  const domain = [...scale?.domain ?? []];
  // A field that is missing in every row leaves a scale with no ends.
  if (!scale || domain.every((key) => key === undefined || Number.isNaN(key))) return [];
  const format = options.color?.tickFormat;
  const write = (key: unknown, at: number): string => {
    if (typeof format === "function") return String(format(key, at));
    if (typeof key !== "number" || scale.type === "ordinal") return String(key);
    const isPercent = typeof format === "string" && format.endsWith("%");
    return isPercent ? `${+(100 * key).toPrecision(3)}%` : String(+key.toPrecision(3));
  };
  const entry = (key: unknown, label: string): ChartSeries => ({
    label,
    color: color?.apply(key) ?? COLORS.ink,
    symbol: symbol?.apply(key) ?? "circle",
  });
  if (scale.type === "threshold") {
    const lowest = entry(-Infinity, `< ${write(domain[0], 0)}`);
    return [lowest, ...domain.map((key, at) => entry(key, `≥ ${write(key, at)}`))];
  }
  const [low, high] = [Number(domain[0]), Number(domain.at(-1))];
  const keys = scale.type === "ordinal"
    ? domain
    : Array.from({ length: LEGEND_STEPS }, (_, step) => {
      const part = step / (LEGEND_STEPS - 1);
      return scale.type === "log" ? low * (high / low) ** part : low + (high - low) * part;
    });
  return keys.map((key, at) => entry(key, write(key, at)));
}
