import { cpSync } from "node:fs";
import { createServer } from "node:net";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { projectPath } from "../base/files.ts";
import { lacksChromium, launchChromium } from "../testing/browser.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { isInstalled, startLab } from "./environment.ts";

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
      "--LabApp.expose_app_in_browser=True",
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
    page = await browser.newPage({ viewport: { width: 1200, height: 1500 } });
    page.setDefaultTimeout(SLOW / 4);
  }, SLOW);
  afterAll(async () => {
    await browser?.close();
    stop.abort();
    await lab?.status;
    space[Symbol.dispose]();
  }, SLOW);

  it("shows a stored figure and a table, and follows a link to the manual", async () => {
    await page.goto(`${address}/doc/tree/${FIRST}?token=test&reset`);
    const image = page.locator(".jp-OutputArea-output img").first();
    expect(await image.evaluate((img) => img.decode().then(() => img.naturalWidth))).toBe(760);
    expect(await page.locator(".jp-OutputArea-output table").count()).toBeGreaterThan(0);
    await page.getByRole("link", { name: "leave as CSV or Parquet" }).click();
    await page.locator(".jp-MarkdownViewer h1").waitFor();
  }, SLOW);

  /** Puts other cells in the open notebook: loading a page and a kernel takes seconds. */
  async function openCells(sources) {
    await page.evaluate(async ([path, sources]) => {
      const panel = await jupyterapp.commands.execute("docmanager:open", { path });
      await panel.sessionContext.ready;
      const { sharedModel } = panel.model;
      sharedModel.deleteCellRange(0, sharedModel.cells.length);
      sharedModel.insertCells(0, sources.map((source) => ({ cell_type: "code", source })));
    }, [FIRST, sources]);
    await page.getByText("Deno | Idle").waitFor();
    // Or the kernel would take these cells for the rest of a run that has just failed.
    await page.waitForTimeout(1100);
    return page.locator(".jp-OutputArea-output");
  }
  async function runAll(awaited) {
    await page.getByRole("menuitem", { name: "Run", exact: true }).click();
    await page.getByText("Run All Cells", { exact: true }).click();
    await awaited.waitFor();
    await page.getByText("[*]").last().waitFor({ state: "hidden" });
  }

  it("stops Run All at the first error, and shows each result before it", async () => {
    const later = Array(12).fill('Deno.writeTextFileSync("ran", "")');
    const outputs = await openCells(["6 * 7", 'throw new Error("halt")', ...later]);
    await runAll(outputs.getByText("halt"));
    expect(await outputs.first().innerText()).toContain("42");
    expect(() => Deno.statSync(space.path("notebooks/ran"))).toThrow();
  }, SLOW);

  it(
    "keeps no earlier value of a cell that failed or was dropped, however late it is used",
    async () => {
      const names = ["round", "second", "own", "rest", "typed", "assigned"];
      const outputs = await openCells([
        'const kept = "sound"; let assigned;',
        'if (globalThis.hasRun) throw new Error("halt");\nconst round = "old", second = round;',
        "const { a: own = kept, b: [...rest] } = { a: round, b: [round] }; // kept = 1\n" +
        "let typed: Array<string> = [round].map((kept) => kept);\nassigned = round;",
        `globalThis.hasRun = true; [${names.map((name) => `() => String(${name})`)}, () => kept]` +
        ".map((read) => { try { return read(); } catch ({ name }) { return name; } }).join()",
      ]);
      await runAll(outputs.getByText(`${"old,".repeat(names.length)}sound`));
      await runAll(outputs.getByText("halt"));
      // Long after the error, as if the browser had been slow to send it.
      await page.waitForTimeout(1100);
      await page.locator(".jp-CodeCell .cm-content").last().press("Control+Enter");
      expect(await outputs.getByText("sound").innerText())
        .toContain(`${"ReferenceError,".repeat(names.length)}sound`);
    },
    SLOW,
  );

  it("stops an endless cell, says what was lost, and goes on", async () => {
    const outputs = await openCells([
      'await Deno.jupyter.display("begun"); while (true);',
      "6 * 7",
    ]);
    const run = (command) => page.evaluate((id) => void jupyterapp.commands.execute(id), command);
    await run("notebook:run-all-cells");
    await outputs.getByText("begun").waitFor();
    await run("notebook:interrupt-kernel");
    await outputs.getByText("Its variables are gone").waitFor();
    await page.waitForTimeout(1100);
    await page.locator(".jp-CodeCell .cm-content").nth(1).press("Control+Enter");
    await outputs.getByText("42").waitFor();
    expect(await outputs.count()).toBe(3);
  }, SLOW);
});
