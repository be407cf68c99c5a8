import { cpSync } from "node:fs";
import { createServer } from "node:net";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { projectPath } from "../base/files.ts";
import { lacksChromium, launchChromium } from "../testing/browser.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { isInstalled, startLab } from "./environment.ts";
import { readNotebook, writeNotebook } from "./notebook.ts";

const SLOW = 600_000;
const FIRST = "notebooks/0-your-own-analysis.ipynb";
// CI installs JupyterLab here. Elsewhere, running `deno task lab` once does.
const lacksLab = !isInstalled("lab") && !Deno.env.get("BNCC_EXIGIR_DADOS");

async function freePort() {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

describe.skipIf(lacksChromium || lacksLab)("a fresh JupyterLab", () => {
  const stop = new AbortController();
  let space, lab, browser, page, address;
  const open = (path) => page.goto(`${address}/doc/tree/${path}?token=test&reset`);

  beforeAll(async () => {
    space = createWorkspace();
    for (const folder of ["notebooks", "docs"]) {
      cpSync(projectPath(folder), space.path(folder), { recursive: true });
    }
    const port = await freePort();
    address = `http://127.0.0.1:${port}`;
    lab = await startLab([
      ...[`--port=${port}`, "--no-browser", "--allow-root", "--log-level=CRITICAL"],
      "--IdentityProvider.token=test",
      `--LabApp.workspaces_dir=${space.path("workspaces")}`,
      // So that no notebook is trusted from an earlier use.
      "--NotebookNotary.db_file=:memory:",
    ], { root: space.folder, signal: stop.signal });
    let hasEnded = false;
    lab.status.then(() => hasEnded = true);
    const isUp = () => fetch(`${address}/api`).then((reply) => reply.text(), () => hasEnded);
    while (!await isUp()) await new Promise((waited) => setTimeout(waited, 200));
    browser = await launchChromium();
    // Tall, since JupyterLab draws only the cells in view.
    page = await browser.newPage({ viewport: { width: 1200, height: 5000 } });
    page.setDefaultTimeout(SLOW / 4);
  }, SLOW);
  afterAll(async () => {
    await browser?.close();
    stop.abort();
    await lab?.status;
    space[Symbol.dispose]();
  }, SLOW);

  it("shows a stored figure and a table, and follows a link to the manual", async () => {
    await open(FIRST);
    const image = page.locator(".jp-OutputArea-output img").first();
    expect(await image.evaluate((img) => img.decode().then(() => img.naturalWidth))).toBe(760);
    expect(await page.locator(".jp-OutputArea-output table").count()).toBeGreaterThan(0);
    await page.getByRole("link", { name: "leave as CSV or Parquet" }).click();
    await page.locator(".jp-MarkdownViewer h1").waitFor();
  }, SLOW);

  it("stops Run All at the first error, and shows each result before it", async () => {
    const cells = ["6 * 7", 'throw new Error("halt")', 'Deno.writeTextFileSync("ran", "")']
      .map((source, at) => ({
        id: `cell-${at}`,
        cell_type: "code",
        metadata: {},
        source,
        execution_count: null,
        outputs: [],
      }));
    writeNotebook(space.path("a.ipynb"), { ...readNotebook(space.path(FIRST)), cells });
    await open("a.ipynb");
    await page.getByText("Deno | Idle").waitFor();
    await page.getByRole("menuitem", { name: "Run", exact: true }).click();
    await page.getByText("Run All Cells", { exact: true }).click();
    const outputs = page.locator(".jp-OutputArea-output");
    await outputs.getByText("halt").waitFor();
    await page.getByText("[*]").last().waitFor({ state: "hidden" });
    expect(await outputs.first().innerText()).toContain("42");
    expect(() => Deno.statSync(space.path("ran"))).toThrow();
  }, SLOW);
});
