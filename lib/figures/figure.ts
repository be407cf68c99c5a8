// The frame that every chart gets: title, lead, legend and notes, in one standalone SVG.
import { type LabelName, type Locale, localeOf } from "../language/labels.ts";
import type { LanguageOptions, Translation } from "../language/translate.ts";
import { JUPYTER_DISPLAY } from "../tables/markdown.ts";
import { textWidth, wrapText } from "./measure_text.ts";
import {
  type ChartSeries,
  COLORS,
  DARK_STYLE,
  DOT_RADIUS,
  FIGURE_CLASS,
  FONT,
  FONT_SIZE,
  SIZES,
} from "./theme.ts";
import type * as PlotModule from "@observablehq/plot";

/** A finished figure. As the last value of a Jupyter cell, it shows itself. */
export interface Figure {
  /** Fit for a file name, and the same in both languages. */
  name: string;
  title: string;
  /** The text alternative: what is drawn, and every value. */
  description: string;
  /** Needs no other file, follows the reader's light or dark theme, and can be inlined in a page. */
  svg: string;
}

/** What every figure takes. */
export interface FigureOptions extends LanguageOptions {
  /** Lays it out for a phone, 360 pixels wide. Default: 760. */
  narrow?: boolean;
  /** What to call each model, by id, where the data has only ids. */
  names?: ReadonlyMap<string, string>;
}

/** The language and the room in which a figure is drawn. */
export interface Canvas extends Locale {
  isNarrow: boolean;
  /** Of the chart, inside the padding. */
  width: number;
  padding: number;
}

export function canvasOf(options: FigureOptions = {}): Canvas {
  const { width, padding } = options.narrow ? SIZES.narrow : SIZES.wide;
  return { ...localeOf(options), isNarrow: !!options.narrow, width: width - 2 * padding, padding };
}

export type Plot = typeof PlotModule;
export type Marks = PlotModule.Markish[];

/** The part of a figure that shows data. */
export interface Chart {
  height: number;
  legend: readonly ChartSeries[];
  /** What is drawn, in words. Empty if nothing is. */
  values: readonly string[];
  notes?: readonly string[];
  /** What to draw, or the SVG elements of what is drawn already. */
  plot(Plot: Plot): PlotModule.PlotOptions | string;
}

/** The names that have a `.title` and a `.lead` among the labels. */
type FigureName<Label = LabelName> = Label extends `${infer Name}.title` ? Name : never;

type Frame =
  & ({ name: FigureName; title?: never; lead?: string } | {
    name: string;
    title: Translation;
    lead: string;
  })
  & {
    /** Caveats, then the source. Those that are not text are skipped. */
    notes: readonly (string | false)[];
  };

const LINE_SPACING = 1.35;
const LEGEND_ROW = 20;

type WithDocument = Pick<PlotModule.PlotOptions, "document">;

/** Plot, and a document for it to draw in. It brings all of D3, so it is loaded only to draw. */
export async function loadPlot(): Promise<{ Plot: Plot } & WithDocument> {
  const [Plot, { parseHTML }] = await Promise.all([
    import("@observablehq/plot"),
    import("linkedom"),
  ]);
  return { Plot, document: (parseHTML("<html></html>") as unknown as WithDocument).document };
}

export async function drawFigure(frame: Frame, chart: Chart, canvas: Canvas): Promise<Figure> {
  const { translate, language, width, padding } = canvas;
  const { Plot, document } = await loadPlot();
  const parts: string[] = [];
  let top = padding - 4;
  const addPlot = (plot: PlotModule.PlotOptions | string, height: number): void => {
    const elements = typeof plot === "string"
      ? plot
      : serializeChildren(Plot.plot({ ...plot, document, width, height }));
    parts.push(`<g transform="translate(${padding},${top})" text-anchor="middle">`);
    parts.push(elements, "</g>");
    top += height;
  };
  const addText = (text: string, size: number, fill: string, isBold = false): void => {
    for (const line of wrapText(text, size, width, isBold)) {
      const style = `font-size="${size}" fill="${fill}"${isBold ? ' font-weight="bold"' : ""}`;
      parts.push(`<text x="${padding}" y="${top + size}" ${style}>${escapeXml(line)}</text>`);
      top += Math.round(size * LINE_SPACING);
    }
  };

  const isEmpty = chart.values.length === 0;
  const title = translate(frame.title ?? `${frame.name as FigureName}.title`);
  const lead = isEmpty
    ? translate("nothingToShow")
    : frame.lead ?? translate(`${frame.name as FigureName}.lead`);
  const notes = [...chart.notes ?? [], ...frame.notes].filter((note) => note !== false);
  addText(title, FONT_SIZE.title, COLORS.ink, true);
  addText(lead, FONT_SIZE.lead, COLORS.muted);
  top += 10;
  for (const row of legendRows(chart.legend, width)) addPlot(legendPlot(Plot, row), LEGEND_ROW);
  if (!isEmpty) addPlot(chart.plot(Plot), chart.height);
  top += 8;
  for (const note of notes) addText(note, FONT_SIZE.note, COLORS.muted);

  const description = [lead, ...chart.values.map((value) => `${value}.`), ...notes].join(" ");
  const [fullWidth, height] = [width + 2 * padding, top + padding - 4];
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" class="${FIGURE_CLASS}" role="img" ` +
    `lang="${language}" viewBox="0 0 ${fullWidth} ${height}" width="${fullWidth}" ` +
    `height="${height}" font-family="${FONT}" font-size="${FONT_SIZE.label}">`,
    `<title>${escapeXml(title)}</title>`,
    `<desc>${escapeXml(description)}</desc>`,
    `<style>.${FIGURE_CLASS}{max-width:100%}${DARK_STYLE}</style>`,
    `<rect width="${fullWidth}" height="${height}" fill="${COLORS.paper}"/>`,
    ...parts,
    "</svg>\n",
  ].join("\n");
  const figure = { name: frame.name, title, description, svg };
  const bundle = { "image/svg+xml": svg, "text/plain": title };
  return Object.defineProperty(figure, JUPYTER_DISPLAY, { value: () => bundle });
}

/** The options that give Plot's dots the look of a series. */
export function dotStyle({ color, symbol, hollow }: ChartSeries): PlotModule.DotOptions {
  return hollow
    ? { symbol, r: DOT_RADIUS - 0.5, fill: COLORS.paper, stroke: color, strokeWidth: 1.5 }
    : { symbol, r: DOT_RADIUS + 0.4, fill: color, stroke: COLORS.paper, strokeWidth: 0.8 };
}

/** A channel whose values are pixels already. */
export function pixels<T>(value: (datum: T) => number): PlotModule.ChannelValueSpec {
  return { value, scale: null };
}

type LegendRow = { series: ChartSeries; left: number; right: number }[];

function legendRows(legend: readonly ChartSeries[], room: number): LegendRow[] {
  const rows: LegendRow[] = [];
  for (const series of legend) {
    const width = textWidth(series.label, FONT_SIZE.label) + 34;
    const left = rows.at(-1)?.at(-1)?.right ?? Infinity;
    if (left + width <= room) rows.at(-1)?.push({ series, left, right: left + width });
    else rows.push([{ series, left: 0, right: width }]);
  }
  return rows;
}

/** Plot's own legends are HTML, so this one is made of marks. */
function legendPlot(Plot: Plot, row: LegendRow): PlotModule.PlotOptions {
  const marks = row.flatMap(({ series, left }) => [
    Plot.dot([0], { frameAnchor: "left", dx: left + 5, ...dotStyle(series) }),
    Plot.text([series.label], { frameAnchor: "left", dx: left + 16, fill: COLORS.ink }),
  ]);
  return { margin: 0, marks };
}

/** As much of a DOM node as is read here, so that the library's users need no DOM types. */
interface DrawnNode {
  /** Absent in a text node. */
  localName?: string;
  textContent: string | null;
  attributes?: ArrayLike<{ name: string; value: string }>;
  childNodes: ArrayLike<DrawnNode>;
}

/** As XML, with coordinates rounded so that the text is small and the same on every machine. */
export function serializeChildren(parent: DrawnNode): string {
  return Array.from(parent.childNodes, (node) => {
    const tag = node.localName;
    if (!tag || !node.attributes) return escapeXml(node.textContent ?? "");
    if (tag === "style") return "";
    const attributes = Array.from(node.attributes)
      .filter(({ name }) => !name.startsWith("aria-"))
      .map(({ name, value }) => ` ${name}="${escapeXml(roundNumbers(value))}"`);
    const content = serializeChildren(node);
    return `<${tag}${attributes.join("")}${content ? `>${content}</${tag}>` : "/>"}`;
  }).join("");
}

function roundNumbers(text: string): string {
  return text.replace(/\d+\.\d{3,}(e-\d+)?/g, (number) => String(+Number(number).toFixed(1)));
}

/** XML cannot hold most control characters, even escaped. */
export function escapeXml(text: string): string {
  return text.toWellFormed().replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
