// Stored outputs in forms that every viewer shows. Jupyter hides the SVG of a notebook that it has
// not run itself, and not every viewer renders an output in Markdown.
import { Buffer } from "node:buffer";
import { figurePng } from "../figures/png.ts";
import { type Notebook, type Output, textOf } from "./notebook.ts";

const SVG = "image/svg+xml";
const MARKDOWN = "text/markdown";

/** A chart has few hues. With a palette, its PNG is a fraction of the size. */
const PNG_COLORS = 32;

async function smallPng(svg: string): Promise<string> {
  // The package's types give its functions at the top, where its code has them two levels down.
  const loaded: unknown = await import("@pdf-lib/upng");
  const UPNG = (loaded as { default: { default: typeof import("@pdf-lib/upng") } }).default.default;
  const image = UPNG.decode(new Uint8Array(await figurePng({ svg }, 1)).buffer);
  const png = UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, PNG_COLORS);
  return Buffer.from(png).toString("base64");
}

/** A PNG beside each SVG, and HTML beside each Markdown. */
export async function withFallbacks(notebook: Notebook): Promise<Notebook> {
  const { default: MarkdownIt } = await import("markdown-it");
  const markdown = new MarkdownIt();
  const complete = async (output: Output): Promise<Output> => {
    const data = { ...output.data };
    if (SVG in data) {
      data["image/png"] ??= await smallPng(textOf(data[SVG]));
    }
    if (MARKDOWN in data) data["text/html"] ??= markdown.render(textOf(data[MARKDOWN]));
    return output.data ? { ...output, data } : output;
  };
  const cells = await Array.fromAsync(
    notebook.cells,
    async (cell) =>
      cell.outputs ? { ...cell, outputs: await Array.fromAsync(cell.outputs, complete) } : cell,
  );
  return { ...notebook, cells };
}

/** What the kernel gave: a notebook saved from JupyterLab has only that. */
export function withoutFallbacks(notebook: Notebook): Notebook {
  const strip = (output: Output): Output => {
    const data = { ...output.data };
    if (SVG in data) delete data["image/png"];
    if (MARKDOWN in data) delete data["text/html"];
    return output.data ? { ...output, data } : output;
  };
  const cells = notebook.cells
    .map((cell) => cell.outputs ? { ...cell, outputs: cell.outputs.map(strip) } : cell);
  return { ...notebook, cells };
}
