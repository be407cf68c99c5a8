import * as Plot from "@observablehq/plot";
import { describe, expect, it } from "vitest";
import { JUPYTER_DISPLAY } from "../markdown.ts";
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

  it("says why there is nothing to draw", async () => {
    await expect(plot({ marks: dots({ x: "rate" }) })).rejects.toThrow('no field "rate"');
    await expect(plot(rates)).rejects.toThrow("plot needs marks");
    expect((await plot({ marks: [Plot.dot([], { x: "taxa" })] })).svg).toContain("Nothing to show");
  });
});
