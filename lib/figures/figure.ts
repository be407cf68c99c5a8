// The frame that every chart gets: title, lead, legend and notes, in one standalone SVG.
import type * as PlotModule from "@observablehq/plot";
import { type Locale, localeOf } from "../language/labels.ts";
import type { LanguageOptions } from "../language/translate.ts";
import type { Interval } from "../stats/intervals.ts";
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

/** The language, the room and the means with which a figure is drawn. */
export interface Canvas extends Locale {
  isNarrow: boolean;
  /** Of the chart, inside the padding. */
  width: number;
  padding: number;
  Plot: typeof PlotModule;
  document: PlotModule.PlotOptions["document"];
}

export async function canvasOf(options: FigureOptions = {}): Promise<Canvas> {
  // Plot brings all of D3, so it is loaded only to draw.
  const [Plot, { parseHTML }] = await Promise.all([
    import("@observablehq/plot"),
    import("linkedom"),
  ]);
  const { document } = parseHTML("<html></html>") as unknown as Pick<Canvas, "document">;
  const { narrow: isNarrow = false } = options;
  const { width, padding } = isNarrow ? SIZES.narrow : SIZES.wide;
  return { ...localeOf(options), isNarrow, width: width - 2 * padding, padding, Plot, document };
}

/** The part of a figure that shows data. */
export interface Chart {
  height: number;
  legend: readonly ChartSeries[];
  /** What is drawn, in words. Empty if nothing is. */
  values: readonly string[];
  notes?: readonly string[];
  /** What to draw, or the SVG elements of what is drawn already. */
  plot: PlotModule.PlotOptions | string;
}

export interface Axis {
  domain: Interval;
  formatTick(value: number): string;
}

export function pointsAxis({ number }: Locale): Axis {
  return { domain: [0, 100], formatTick: (points) => number(points) };
}

/** Up to 100%, or to the first tenth that holds some rates. */
export function rateAxis({ percent }: Locale, rates: readonly number[] = [1]): Axis {
  const highest = Math.ceil(10 * Math.max(...rates)) / 10;
  return { domain: [0, highest], formatTick: (rate) => percent(rate, 0) };
}

export interface Frame {
  name: string;
  /** Default: the label `{name}.title`. */
  title?: string;
  /** Default: the label `{name}.lead`. */
  lead?: string;
  /** Whether the lead goes on to say what the lines through the dots are. */
  hasIntervals?: boolean;
  /** Replaces the lead if the chart is empty. */
  whenEmpty?: string;
  /** Caveats, then the source. */
  notes: readonly (string | false)[];
}

const LINE_SPACING = 1.35;
const LEGEND_ROW = 20;

export function drawFigure(frame: Frame, chart: Chart, canvas: Canvas): Figure {
  const { translate, lookUp, language, width, padding, Plot, document } = canvas;
  const parts: string[] = [];
  let top = padding - 4;
  const addPlot = (plot: Chart["plot"], height: number): void => {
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
  const { name, title = lookUp(`${name}.title`)!, whenEmpty = translate("nothingToShow") } = frame;
  const intervals = frame.hasIntervals ? ` ${translate("notaIntervals")}` : "";
  const lead = isEmpty ? whenEmpty : (frame.lead ?? lookUp(`${name}.lead`)) + intervals;
  const notes = [...chart.notes ?? [], ...frame.notes].filter((note) => note !== false);
  addText(title, FONT_SIZE.title, COLORS.ink, true);
  addText(lead, FONT_SIZE.lead, COLORS.muted);
  top += 10;
  for (const marks of legendRows(chart.legend, canvas)) addPlot({ margin: 0, marks }, LEGEND_ROW);
  if (!isEmpty) addPlot(chart.plot, chart.height);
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
  const figure = { name, title, description, svg };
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

/** Plot's own legends are HTML, so this one is made of marks. */
function legendRows(
  legend: readonly ChartSeries[],
  { Plot, width }: Canvas,
): PlotModule.Markish[][] {
  const rows: PlotModule.Markish[][] = [];
  let left = Infinity;
  for (const series of legend) {
    const room = textWidth(series.label, FONT_SIZE.label) + 34;
    if (left + room > width) {
      rows.push([]);
      left = 0;
    }
    rows.at(-1)!.push(
      Plot.dot([0], { frameAnchor: "left", dx: left + 5, ...dotStyle(series) }),
      Plot.text([series.label], { frameAnchor: "left", dx: left + 16, fill: COLORS.ink }),
    );
    left += room;
  }
  return rows;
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
