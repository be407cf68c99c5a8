// One look for every figure. The hues are Okabe and Ito's, which colour-blind readers tell apart.
import type { Mode } from "../records/vocabulary.ts";

/** Each colour on light paper, and on dark. */
const PALETTE = {
  paper: ["#ffffff", "#181c23"],
  ink: ["#1c2127", "#e7e9ec"],
  muted: ["#59616b", "#a2abb7"],
  grey: ["#8b929b", "#7d8794"],
  pale: ["#cdd1d6", "#49515e"],
  grid: ["#e8eaec", "#2a303a"],
  blue: ["#0072b2", "#56b4e9"],
  red: ["#c85200", "#f58a4b"],
  green: ["#009e73", "#3cc9a0"],
  amber: ["#f0b84a", "#8a6a1c"],
  sky: ["#a9d6f2", "#275a7a"],
} as const;

/** The light colours. Marks carry them as plain attributes, which any SVG editor reads. */
export const COLORS = Object.fromEntries(
  Object.entries(PALETTE).map(([name, [light]]) => [name, light]),
) as Record<keyof typeof PALETTE, string>;

/** For many categories. Each has a contrast of 3 on both papers, and is far from those before it. */
// deno-fmt-ignore
export const MANY_COLORS: readonly string[] = [
  "#0077aa", "#ee6600", "#bb11aa", "#00aa00", "#9977ff", "#886600", "#aa8899", "#ff4499",
  "#cc2244", "#4455ee", "#559977", "#3399ee", "#885599", "#117744", "#dd55dd", "#999900",
  "#9944dd", "#995555", "#667777", "#bb5588", "#ff3344", "#6677cc", "#bb7700", "#558800",
  "#cc77bb", "#dd1188", "#dd6677", "#bb4400", "#aa66cc", "#6699bb",
];

export const FIGURE_CLASS = "bncc-figure";

/** Swaps each light colour for its dark one, inside figures and nowhere else in a page. */
export const DARK_STYLE: string = `@media screen and (prefers-color-scheme:dark){${
  Object.values(PALETTE).flatMap(([light, dark]) =>
    ["fill", "stroke"].map((paint) => `.${FIGURE_CLASS} [${paint}="${light}"]{${paint}:${dark}}`)
  ).join("")
}}`;

/** These share their letter widths, which the layout relies on. */
export const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";
export const FONT_SIZE = { title: 19, lead: 13.5, label: 12, note: 11 } as const;

/** In pixels. The narrow one fills a phone's screen with its text at full size. */
export const SIZES = {
  wide: { width: 760, padding: 20 },
  narrow: { width: 360, padding: 12 },
} as const;
export const DOT_RADIUS = 4.5;

/** A kind of dot. Series differ in shape or filling too, so that none depends on colour alone. */
export interface ChartSeries {
  label: string;
  color: string;
  symbol: "circle" | "diamond2" | "square" | "triangle";
  hollow?: boolean;
}

const LOOKS = [
  { color: COLORS.blue, symbol: "circle" },
  { color: COLORS.red, symbol: "diamond2" },
  { color: COLORS.green, symbol: "triangle" },
] as const;

/** The look of one of several equal series. */
export function nthSeries(index: number, label: string): ChartSeries {
  return { label, ...LOOKS[index % LOOKS.length]!, hollow: index >= LOOKS.length };
}

const LOOK_OF: Record<Mode, number> = { seco: 1, contexto: 0, grounded: 2 };

/** A mode looks the same in every figure. */
export function modeSeries(mode: Mode, label: string): ChartSeries {
  return nthSeries(LOOK_OF[mode], label);
}

/** The look of what is there only to compare with: an earlier value, or a baseline. */
export function referenceSeries(
  label: string,
  symbol: ChartSeries["symbol"] = "circle",
): ChartSeries {
  return { label, color: COLORS.muted, symbol, hollow: true };
}
