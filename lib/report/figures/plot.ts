// A chart of one's own: ordinary Observable Plot options, in the frame that every figure has.
import type * as PlotModule from "@observablehq/plot";
import { InputError } from "../../base/errors.ts";
import { JUPYTER_DISPLAY } from "../markdown.ts";
import { assertFields } from "../table.ts";
import {
  canvasOf,
  drawFigure,
  escapeXml,
  type Figure,
  loadPlot,
  serializeChildren,
} from "./figure.ts";
import { textWidth } from "./measure_text.ts";
import { type ChartSeries, COLORS, FONT_SIZE } from "./theme.ts";

/** Observable Plot's options. `title`, `subtitle` and `caption` are shown if they are text. */
export type PlotOptions = PlotModule.PlotOptions;

type Drawing = ReturnType<typeof PlotModule.plot>;

/** As much of a mark as is read here. Plot's types do not show these fields. */
interface Mark {
  data?: unknown;
  transform?: unknown;
  channels?: Record<string, { value?: unknown }>;
}

const PALETTE = [COLORS.blue, COLORS.red, COLORS.green, COLORS.grey];
/** A tick, and the space on both sides of its label. */
const TICK_ROOM = 14;
const LEGEND_STEPS = 5;
const MAX_DESCRIBED_ROWS = 60;

/**
 * Draws with [Observable Plot](https://observablehq.com/plot/), where there is no browser. The
 * figure is one still SVG, and as a cell's last value it shows itself. Margins grow to fit their
 * labels, and colours get a legend unless `color.legend` is false.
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
  const values = describeMarks(marks);
  const { Plot, document } = await loadPlot();
  const frame = canvasOf({ language: "en" });
  const width = options.width ?? frame.width;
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
  const drawing = render({ ...fittedMargins(draft, options), ...houseColors(draft, options) });

  const style = escapeXml(drawing.getAttribute("style") ?? "");
  const elements = `<g fill="currentColor" style="${style}">${serializeChildren(drawing)}</g>`
    .replaceAll('="currentColor"', `="${COLORS.ink}"`)
    .replaceAll('="var(--plot-background)"', `="${COLORS.paper}"`);
  const chart = {
    height: Number(drawing.getAttribute("height")),
    legend: options.color?.legend === false ? [] : legendOf(drawing, options),
    values,
    plot: () => elements,
  };
  const textOf = (text: unknown): string => typeof text === "string" ? text : "";
  // A title is the user's text, with no `{name}` to fill in.
  const translate: typeof frame.translate = (label) =>
    typeof label === "string" ? frame.translate(label) : textOf(title);
  return await drawFigure(
    { name: "plot", title: ["", ""], lead: textOf(subtitle), notes: [textOf(caption)] },
    chart,
    { ...frame, width, translate },
  );
}

/** The rows behind the marks, in the fields that are drawn. Nothing, if all of them are empty. */
function describeMarks(marks: readonly Mark[]): string[] {
  const fieldsOf = new Map<object[], Set<string>>();
  for (const { data, channels = {}, transform } of marks) {
    if (data instanceof Promise) throw new InputError("A mark was given a promise. Await its rows");
    if (!Array.isArray(data) || !data.every((row) => row && typeof row === "object")) continue;
    const fields = Object.values(channels)
      .flatMap(({ value }) => typeof value === "string" ? value : []);
    // A transform may add fields of its own.
    if (!transform) assertFields(data, fields);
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

/** Plot gives every axis the same room, which cuts off a subject's or a model's name. */
function fittedMargins(draft: Drawing, options: PlotOptions): PlotOptions {
  if (options.margin !== undefined) return {};
  const fitted = (anchor: "start" | "end"): number | undefined => {
    const axes = `[aria-label$="y-axis tick label"]`;
    const labels = draft.querySelectorAll(
      `${axes}[text-anchor="${anchor}"] text, ${axes} [text-anchor="${anchor}"] text`,
    );
    const widths = Array.from(labels, (label) => {
      const lines = label.children.length > 0 ? Array.from(label.children) : [label];
      return Math.max(...lines.map((line) => textWidth(line.textContent ?? "", FONT_SIZE.label)));
    });
    const hasName = draft.querySelector('[aria-label$="y-axis label"] [transform*="rotate"]');
    const room = Math.max(...widths) + TICK_ROOM + (hasName ? 20 : 0);
    return widths.length > 0 ? Math.ceil(Math.max(room, 40)) : undefined;
  };
  const hasNameBelow = draft.querySelector('[aria-label="x-axis label"]') && !options.x?.axis;
  return {
    marginLeft: options.marginLeft ?? fitted("end"),
    marginRight: options.marginRight ?? fitted("start"),
    marginBottom: options.marginBottom ?? (hasNameBelow ? 40 : undefined),
  };
}

/** A few categories get the colours of the other figures, unless the user chose some. */
function houseColors(draft: Drawing, { color }: PlotOptions): PlotOptions {
  const { type, domain = [] } = draft.scale("color") ?? {};
  const fits = type === "ordinal" && [...domain].length <= PALETTE.length;
  return fits && !color?.range && !color?.scheme
    ? { color: { ...color, range: PALETTE, legend: false } }
    : {};
}

/** Each category, or a few steps along a continuous scale. */
function legendOf(drawing: Drawing, options: PlotOptions): ChartSeries[] {
  const [color, symbol] = [drawing.scale("color"), drawing.scale("symbol")];
  const scale = color ?? symbol;
  if (!scale?.domain) return [];
  const domain = [...scale.domain];
  const [low, high] = [Number(domain[0]), Number(domain.at(-1))];
  const keys = scale.type === "ordinal" ? domain : Array.from(
    { length: LEGEND_STEPS },
    (_, step) => +(low + (high - low) * step / (LEGEND_STEPS - 1)).toPrecision(3),
  );
  const format = options.color?.tickFormat;
  return keys.map((key, at) => ({
    label: String(typeof format === "function" ? format(key, at) : key),
    color: color?.apply(key) ?? COLORS.ink,
    symbol: symbol?.apply(key) ?? "circle",
  }));
}
