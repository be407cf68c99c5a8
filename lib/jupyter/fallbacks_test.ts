import { Buffer } from "node:buffer";
import { describe, expect, it } from "vitest";
import { withFallbacks, withoutFallbacks } from "./fallbacks.ts";

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="3" height="1">' +
  '<rect width="3" height="1" fill="#fff"/><rect width="1" height="1" fill="#0072b2"/></svg>';
const outputs = [
  { output_type: "execute_result", data: { "image/svg+xml": [SVG] } },
  { output_type: "execute_result", data: { "text/markdown": ["**a** ", "<i>"] } },
  { output_type: "display_data", data: { "image/png": "own" } },
  { output_type: "stream", text: "said" },
];
const notebook = { cells: [{ cell_type: "markdown" }, { cell_type: "code", outputs }] };

describe("stored outputs", () => {
  it("get a PNG of each figure and HTML of each text, which can be taken off again", async () => {
    const stored = await withFallbacks(notebook);
    const [figure, text] = stored.cells[1].outputs;
    const png = Buffer.from(figure.data["image/png"], "base64");
    const size = [png.readUInt32BE(16), png.readUInt32BE(20)];
    expect([png.toString("latin1", 1, 4), ...size]).toEqual(["PNG", 3, 1]);
    expect(text.data["text/html"]).toBe("<p><strong>a</strong> &lt;i&gt;</p>\n");
    expect(withoutFallbacks(stored)).toEqual(notebook);
  });
});
