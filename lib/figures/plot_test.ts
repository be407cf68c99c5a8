import * as Plot from "@observablehq/plot";
import { describe, expect, it } from "vitest";
import { JUPYTER_DISPLAY } from "../tables/markdown.ts";
import { textWidth } from "./measure_text.ts";
import { plot } from "./plot.ts";
import { COLORS, FONT_SIZE } from "./theme.ts";

const LONG = "Uma disciplina de nome bastante comprido";
const rates = [{ subject: LONG, nome: "<um>", taxa: 0.25 }, {
  subject: "Arte",
  nome: "dois",
  taxa: 1,
}];
const dots = (options) => [Plot.dot(rates, { x: "taxa", y: "subject", ...options })];

describe("plot", () => {
  it("puts title, legend and caption in one SVG, with the user's text as text", async () => {
    const { svg, description } = await plot({
      title: "A {b} & c",
      caption: "Source",
      color: { legend: true },
      marks: dots({ fill: "nome" }),
    });
    for (const text of ["A {b} &#38; c", "&#60;um&#62;", "dois", "Source"]) {
      expect(svg).toContain(`>${text}</text>`);
    }
    expect(svg).toContain(`fill="${COLORS.red}"`);
    expect(svg).not.toContain("currentColor");
    expect(description).toContain("nome dois, taxa 1, subject Arte");
  });

  it("names a row's facet in its text alternative", async () => {
    const { description } = await plot({ marks: dots({ y: undefined, fy: "nome" }) });
    expect(description).toContain("nome dois, taxa 1");
  });

  it("leaves room for the longest label, of an axis or of a facet", async () => {
    for (const channels of [{}, { y: undefined, fy: "subject" }]) {
      const { svg } = await plot({ x: { domain: [0, 1] }, marks: dots(channels) });
      const [, left] = /<text[^>]*translate\(([\d.]+),[^>]*>0\.0</.exec(svg);
      expect(Number(left)).toBeGreaterThan(textWidth(LONG, FONT_SIZE.label));
    }
  });

  it("gives a continuous scale a legend, and keeps the size and colours asked for", async () => {
    const color = { range: ["#000001", "#0000ff"], legend: true };
    const { svg } = await plot({ width: 400, color, marks: dots({ fill: "taxa" }) });
    expect(svg).toContain(">0.625</text>");
    expect(svg).toContain('width="440"');
    expect(svg).toContain("rgb(0, 0, 255)");
  });

  it("draws a transform's output, and shows itself with no await", async () => {
    const marks = [Plot.barX(rates, Plot.groupY({ x: "mean" }, { x: "taxa", y: "nome" }))];
    const { "image/svg+xml": svg } = await plot({ marks })[JUPYTER_DISPLAY]();
    expect(svg.match(/<rect[^>]* x=/g)).toHaveLength(2);
  });

  it("stands up names that would overlap, and makes room for turned ones", async () => {
    const heightOf = ({ svg }) => Number(/height="(\d+)"/.exec(svg)[1]);
    const marks = [Plot.barY(rates, { x: "subject", y: "taxa" })];
    const [flat, crowded] = [await plot({ marks }), await plot({ marks, width: 300 })];
    expect(flat.svg).not.toContain("rotate(-90)");
    expect(crowded.svg).toContain("rotate(-90)");
    expect(heightOf(crowded) - heightOf(flat)).toBeGreaterThan(textWidth(LONG, FONT_SIZE.label));
  });

  it("keys each band of a stepped scale", async () => {
    const color = { type: "threshold", domain: [0.5], tickFormat: "%" };
    const stepped = await plot({ color, marks: dots({ fill: "taxa" }) });
    expect(stepped.svg).toMatch(/>&#60; 50%<.*>≥ 50%</s);
  });

  it("paints a box plot in colours that every viewer reads", async () => {
    expect((await plot({ marks: [Plot.boxX(rates, { x: "taxa" })] })).svg).not.toContain(
      "light-dark",
    );
  });

  it("finds a mistyped field in a bar, a bin, a group or a facet, and allows a made one", async () => {
    for (
      const mark of [
        Plot.barX(rates, { x: "rate", y: "nome" }),
        Plot.rectY(rates, Plot.binX({ y: "count" }, { x: "rate" })),
        Plot.barX(rates, Plot.groupY({ x: "count" }, { y: "rate" })),
        dots({ fy: "rate" }),
      ]
    ) await expect(plot({ marks: [mark] })).rejects.toThrow('no field "rate"');
    const transform = (data, facets) => ({
      data: data.map((row) => ({ ...row, rate: 1 })),
      facets,
    });
    await plot({ marks: [Plot.barX(rates, { transform, x: "rate", y: "nome" })] });
  });

  it("says why there is nothing to draw", async () => {
    await expect(plot({ marks: dots({ x: "rate" }) })).rejects.toThrow('no field "rate"');
    await expect(plot(rates)).rejects.toThrow("plot needs marks");
    for (const mark of [Plot.dot, Plot.barX, Plot.line, Plot.cell]) {
      const { svg } = await plot({ marks: [mark([], { x: "taxa", y: "nome", fill: "nome" })] });
      expect(svg).toContain("given no rows");
      expect(svg).not.toMatch(/NaN|round/);
    }
    const { svg } = await plot({ marks: [Plot.dot([{ x: 1, y: null }], { x: "x", fill: "y" })] });
    expect(svg).not.toMatch(/NaN|undefined/);
  });

  it("keeps every colour visible on light paper and on dark", async () => {
    const luminance = (color) => {
      const bytes = color.match(/\d+(?=[,)])/g) ?? color.match(/\w\w/g).map((hex) => `0x${hex}`);
      const [r, g, b] = bytes.map((byte) => ((Number(byte) / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    for (const [length, fill] of [[7, "nome"], [19, "nome"], [30, "nome"], [19, "x"]]) {
      const rows = Array.from({ length }, (_, x) => ({ x, nome: `m${x}` }));
      const { svg } = await plot({ marks: [Plot.dot(rows, { x: "x", fill })] });
      const colors = new Set(svg.match(/(?<=<circle[^>]* fill=")[^"]+/g));
      expect(colors.size).toBeGreaterThanOrEqual(length);
      for (const color of colors) {
        expect(luminance("#ffffff") / luminance(color), color).toBeGreaterThan(2.95);
        expect(luminance(color) / luminance("#181c23"), color).toBeGreaterThan(2.95);
      }
    }
  });
});
