import { Buffer } from "node:buffer";
import { globSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { exists, listFolder, projectPath } from "../base/files.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { prepareJupyter } from "./environment.ts";
import {
  checkCells,
  compareOutputs,
  firstError,
  hadLessData,
  readNotebook,
  textOf,
  withFallbacks,
  withoutFallbacks,
  writeNotebook,
} from "./notebook.ts";

const LOCAL_LINK = /(?<=\]\()(?!https:)[^)#]+/g;

const cell = (source, outputs = [], tags = []) => ({
  cell_type: "code",
  metadata: { tags },
  source,
  outputs,
});
const said = (text) => [{ output_type: "stream", text }];
const run = (origin, figure) => ({
  cells: [cell("", said(origin), ["origem"]), cell("", said(figure))],
});

describe("notebooks", () => {
  it("tells stale outputs from those of other data", () => {
    const stored = run("raw", "1");
    expect(compareOutputs(stored, run("raw", "1"))).toEqual({ status: "same" });
    expect(compareOutputs(stored, run("raw", "2"))).toEqual({ status: "stale", cell: 2 });
    expect(compareOutputs(stored, run("committed", "2"))).toEqual({ status: "other_data" });
    expect(compareOutputs({ cells: [cell("", [], ["origem"]), cell("")] }, stored))
      .toEqual({ status: "unexecuted" });
  });

  it("tells a run that lacked the data of the stored one", () => {
    const [whole, lacking] = [run("raw", "1"), run("To obtain them, run `deno task dados`", "2")];
    expect(hadLessData(whole, lacking)).toBe(true);
    expect(hadLessData(lacking, whole)).toBe(false);
    expect(hadLessData(lacking, run("Another round: run `deno task dados`", "3"))).toBe(false);
    expect(hadLessData(whole, run("Quoted: run `deno task dados --completo`", "2"))).toBe(false);
    expect(hadLessData({ cells: [cell("", [], ["origem"]), cell("")] }, lacking)).toBe(false);
  });

  it("finds the first error", () => {
    const error = { output_type: "error", ename: "CheckError", evalue: "differs" };
    expect(firstError({ cells: [cell(""), cell("", [error])] })).toBe(
      "cell 2: CheckError: differs",
    );
    expect(firstError(run("raw", "1"))).toBeUndefined();
  });

  it("reports a cell's type error and its lint", async () => {
    using workspace = createWorkspace();
    const path = workspace.path("a.ipynb");
    writeNotebook(path, { cells: [cell("const n = 1;"), cell("const unused: string = n;")] });
    const [types, lint] = await checkCells([path], workspace.folder);
    expect(types).toContain("TS2322");
    expect(lint).toContain("no-unused-vars");
  });

  it("are committed with their origin and fallbacks, and with no path, timing or dead link", () => {
    const folder = projectPath("notebooks");
    const names = listFolder(folder).filter((name) => name.endsWith(".ipynb"));
    expect(names.length).toBeGreaterThan(0);
    for (const name of names) {
      const { cells } = readNotebook(join(folder, name));
      expect(cells.some(({ metadata }) => metadata.tags?.includes("origem"))).toBe(true);
      for (const { data = {} } of cells.flatMap(({ outputs = [] }) => outputs)) {
        if (data["image/svg+xml"]) expect(data["image/png"]).toMatch(/^iVBOR/);
        if (data["text/markdown"]) expect(data["text/html"]).toMatch(/^</);
        // Base 64 can spell anything.
        delete data["image/png"];
      }
      const links = cells.flatMap(({ source }) => textOf(source).match(LOCAL_LINK) ?? []);
      expect(links.filter((link) => !exists(join(folder, link)))).toEqual([]);
      expect(JSON.stringify(cells)).not.toMatch(/file:\/\/|\/(home|tmp|Users|root)\/|"execution":/);
    }
  });
});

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

describe("two Denos that share a cache", () => {
  it("each keep a kernel of their own", async () => {
    using workspace = createWorkspace();
    const { execPath } = Deno;
    const prepareWith = async (deno) => {
      Deno.execPath = () => deno;
      // The kernel is written first, and nothing is installed.
      const options = { cache: workspace.path("cache"), signal: AbortSignal.abort() };
      await prepareJupyter("client", options).catch(() => {});
    };
    try {
      for (const deno of ["/um/deno", "/outro/deno"]) await prepareWith(deno);
    } finally {
      Deno.execPath = execPath;
    }
    const specs = globSync(workspace.path("cache/**/kernel.json"))
      .map((path) => JSON.parse(Deno.readTextFileSync(path)).argv[0]);
    expect(specs.sort()).toEqual(["/outro/deno", "/um/deno"]);
  });
});
