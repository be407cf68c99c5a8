// A notebook as a value: what in it is kept, and what is wrong with it.
import { Buffer } from "node:buffer";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual, stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { projectPath, writeAtomically } from "../base/files.ts";
import { readJson } from "../base/json.ts";

const LinesSchema = z.union([z.string(), z.array(z.string())]);

const OutputSchema = z.looseObject({
  output_type: z.string(),
  /** By MIME type. */
  data: z.record(z.string(), z.unknown()).optional(),
  ename: z.string().optional(),
  evalue: z.string().optional(),
});

const CellSchema = z.looseObject({
  cell_type: z.string(),
  metadata: z.looseObject({ tags: z.array(z.string()).optional() }),
  source: LinesSchema,
  outputs: z.array(OutputSchema).optional(),
});

const NotebookSchema = z.looseObject({ cells: z.array(CellSchema) });
export type Notebook = z.infer<typeof NotebookSchema>;

/** Marks the cells that say which data a run had. */
const ORIGIN_TAG = "origem";

export function readNotebook(path: string): Notebook {
  return readJson(NotebookSchema, path);
}

/** With sorted keys and one space, as Jupyter writes it, so that saving there changes little. */
export function writeNotebook(path: string, notebook: Notebook): void {
  const sorted = (_: string, value: unknown): unknown =>
    typeof value !== "object" || value === null || Array.isArray(value)
      ? value
      : Object.fromEntries(Object.keys(value).sort().map((key) => [key, Reflect.get(value, key)]));
  writeAtomically(path, `${JSON.stringify(notebook, sorted, 1)}\n`);
}

/** Jupyter stores a text whole, or as its lines. */
export function textOf(lines: unknown): string {
  return [lines].flat().join("");
}

/** The code of every cell, each under a comment with its number. */
function codeOf({ cells }: Notebook): string {
  return cells.flatMap((cell, index) =>
    cell.cell_type === "code" ? `// cell ${index + 1}\n${textOf(cell.source)}\n` : []
  ).join("");
}

/** The first error that a run left in the outputs. */
export function firstError({ cells }: Notebook): string | undefined {
  for (const [index, { outputs = [] }] of cells.entries()) {
    const error = outputs.find(({ output_type }) => output_type === "error");
    if (!error) continue;
    return stripVTControlCharacters(`cell ${index + 1}: ${error.ename}: ${error.evalue}`);
  }
}

/** How a run's outputs stand to the stored ones. */
type Freshness =
  | { status: "same" | "unexecuted" | "other_data" }
  | { status: "stale"; cell: number };

export function compareOutputs(stored: Notebook, run: Notebook): Freshness {
  const differs = (cell: Notebook["cells"][number], index: number): boolean =>
    !isDeepStrictEqual(cell.outputs, run.cells[index]?.outputs);
  const index = stored.cells.findIndex(differs);
  if (index < 0) return { status: "same" };
  if (stored.cells.every(({ outputs = [] }) => outputs.length === 0)) {
    return { status: "unexecuted" };
  }
  const hadOtherData = stored.cells
    .some((cell, at) => cell.metadata.tags?.includes(ORIGIN_TAG) && differs(cell, at));
  return hadOtherData ? { status: "other_data" } : { status: "stale", cell: index + 1 };
}

/** Whether the run went without pinned data that the stored outputs had. */
export function hadLessData(stored: Notebook, run: Notebook): boolean {
  const asksForData = ({ cells }: Notebook): boolean =>
    cells.some(({ metadata, outputs = [] }) =>
      metadata.tags?.includes(ORIGIN_TAG) && JSON.stringify(outputs).includes("`deno task dados`")
    );
  return compareOutputs(stored, run).status === "other_data" && asksForData(run) &&
    !asksForData(stored);
}

/**
 * Type-checks and lints each notebook's cells as one module. The kernel ignores types, and
 * `deno check` and `deno lint` skip notebooks.
 *
 * @param scratch A folder for those modules.
 * @returns What Deno reported; nothing if all is well.
 */
export async function checkCells(paths: readonly string[], scratch: string): Promise<string[]> {
  const modules = paths.map((path) => {
    const module = join(scratch, `${basename(path)}.ts`);
    const base = pathToFileURL(`${dirname(path)}/`);
    const code = codeOf(readNotebook(path))
      .replace(/(?<=from ")\.\.?\/[^"]+/g, (relative) => new URL(relative, base).href);
    writeAtomically(module, code);
    return module;
  });
  const reports = await Array.fromAsync(["check", "lint"], async (tool) => {
    const { success, stderr } = await new Deno.Command(Deno.execPath(), {
      args: [tool, "--config", projectPath("deno.json"), ...modules],
      env: { NO_COLOR: "1" },
    }).output();
    const lines = new TextDecoder().decode(stderr).trim().split("\n");
    return success ? [] : [lines.filter((line) => !line.startsWith("Check ")).join("\n")];
  });
  return reports.flat();
}

const SVG = "image/svg+xml";
const MARKDOWN = "text/markdown";

/** A chart has few hues. With a palette, its PNG is a fraction of the size. */
const PNG_COLORS = 32;

async function smallPng(svg: string): Promise<string> {
  // The package's types give its functions at the top, where its code has them two levels down.
  const loaded: unknown = await import("@pdf-lib/upng");
  const UPNG = (loaded as { default: { default: typeof import("@pdf-lib/upng") } }).default.default;
  const { figurePng } = await import("../figures/png.ts");
  const image = UPNG.decode(new Uint8Array(await figurePng({ svg }, 1)).buffer);
  const png = UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, PNG_COLORS);
  return Buffer.from(png).toString("base64");
}

/**
 * A PNG beside each SVG, and HTML beside each Markdown. Jupyter hides the SVG of a notebook that it
 * has not run itself, and not every viewer renders an output in Markdown.
 */
export async function withFallbacks(notebook: Notebook): Promise<Notebook> {
  const { default: MarkdownIt } = await import("markdown-it");
  const copy = structuredClone(notebook);
  for (const data of displaysOf(copy)) {
    if (SVG in data) data["image/png"] ??= await smallPng(textOf(data[SVG]));
    if (MARKDOWN in data) data["text/html"] ??= new MarkdownIt().render(textOf(data[MARKDOWN]));
  }
  return copy;
}

/** What the kernel gave: a notebook saved from JupyterLab has only that. */
export function withoutFallbacks(notebook: Notebook): Notebook {
  const copy = structuredClone(notebook);
  for (const data of displaysOf(copy)) {
    if (SVG in data) delete data["image/png"];
    if (MARKDOWN in data) delete data["text/html"];
  }
  return copy;
}

function displaysOf({ cells }: Notebook): Record<string, unknown>[] {
  return cells.flatMap(({ outputs = [] }) => outputs.flatMap(({ data }) => data ? [data] : []));
}
