// What the charts with one row per model share: names on the left, figures on the right.
import type { PlotOptions } from "@observablehq/plot";
import { sum } from "../../stats/summary.ts";
import { type Marks, pixels, type Plot } from "./figure.ts";
import { fitText, textWidth, wrapText } from "./measure_text.ts";
import { COLORS, FONT_SIZE, INNER_WIDTH } from "./theme.ts";

export interface Row {
  label: string;
  /** One text per column. */
  cells?: readonly string[];
  isTotal?: boolean;
}

export interface RowGroup<R extends Row> {
  heading?: string;
  rows: readonly R[];
}

export interface RowLayout<R extends Row> {
  /** Each row, with the pixel of its middle. */
  rows: (R & { y: number })[];
  /** The pixels that each group's rows span. */
  spans: { top: number; bottom: number }[];
  height: number;
  /** The pixel on which headers and ticks stand. */
  headerY: number;
  /** The margins, and a vertical scale in pixels. */
  options: PlotOptions;
  marks(Plot: Plot): Marks;
}

const SIZE = FONT_SIZE.label;
const MAX_LABEL_WIDTH = 270;
const MAX_HEADER_WIDTH = 66;
const HEADING_HEIGHT = 28;
const GUTTER = 16;

export function layOutRows<R extends Row>(
  groups: readonly RowGroup<R>[],
  columns: readonly string[],
  rowHeight: number,
): RowLayout<R> {
  const headers = columns.map((column) => wrapText(column, FONT_SIZE.note, MAX_HEADER_WIDTH));
  const headerLines = Math.max(0, ...headers.map((lines) => lines.length));
  const marginTop = headerLines > 0 ? 14 + 12 * headerLines : 6;
  const rows: RowLayout<R>["rows"] = [];
  const spans: RowLayout<R>["spans"] = [];
  const headings: { text: string; y: number }[] = [];
  let bottom = marginTop;
  for (const { heading, rows: members } of groups.filter((group) => group.rows.length > 0)) {
    if (heading) headings.push({ text: heading, y: bottom + HEADING_HEIGHT - 11 });
    const top = bottom + (heading ? HEADING_HEIGHT : spans.length > 0 ? 10 : 0);
    rows.push(...members.map((row, index) => ({ ...row, y: top + (index + 0.5) * rowHeight })));
    bottom = top + members.length * rowHeight;
    spans.push({ top, bottom });
  }

  const labelOf = (row: Row): string => fitText(row.label, SIZE, MAX_LABEL_WIDTH);
  const widest = (textOf: (row: Row) => string): number =>
    Math.max(0, ...rows.map((row) => textWidth(textOf(row), SIZE, row.isTotal)));
  const widths = headers.map((lines, column) =>
    GUTTER + Math.max(
      widest((row) => row.cells?.[column] ?? ""),
      ...lines.map((line) => textWidth(line, FONT_SIZE.note)),
    )
  );
  const rightEdge = (column: number): number => INNER_WIDTH - sum(widths.slice(column + 1));
  const headerY = marginTop - 7;
  const fontWeight = (isTotal?: boolean): string | undefined => isTotal ? "bold" : undefined;

  const marks = (Plot: Plot): Marks => [
    Plot.text(headings, {
      x: pixels(() => 0),
      y: "y",
      text: "text",
      textAnchor: "start",
      fontWeight: "bold",
      fill: COLORS.ink,
    }),
    ...[...Map.groupBy(rows, (row) => row.isTotal)].flatMap(([isTotal, members]) => {
      const style = { y: "y", fill: COLORS.ink, fontWeight: fontWeight(isTotal) };
      return [
        Plot.text(members, { ...style, x: pixels(() => 0), text: labelOf, textAnchor: "start" }),
        ...columns.map((_, column) =>
          Plot.text(members, {
            ...style,
            x: pixels(() => rightEdge(column)),
            text: (row: Row) => row.cells?.[column] ?? "",
            textAnchor: "end",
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
  const marginLeft = Math.ceil(widest(labelOf)) + GUTTER;
  const marginRight = Math.ceil(sum(widths)) + GUTTER + 6;
  const y = { domain: [0, bottom], range: [0, bottom], axis: null };
  const options = { marginLeft, marginRight, y };
  return { rows, spans, height: bottom + 4, headerY, options, marks };
}

/** Each row in words, for the text alternative. */
export function describeRows<R extends Row>(
  groups: readonly RowGroup<R>[],
  describe: (row: R) => string[],
): string[] {
  return groups.flatMap(({ heading, rows }) =>
    rows.map((row, index) =>
      `${heading && index === 0 ? `${heading}. ` : ""}${row.label}: ${describe(row).join(", ")}`
    )
  );
}
