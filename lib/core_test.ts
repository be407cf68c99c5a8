import { join } from "node:path";
import * as esbuild from "esbuild";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { projectPath } from "./base/files.ts";
import * as core from "./core.ts";
import { RESOLVING } from "./pages/bundle.ts";
import { lacksChromium, launchChromium, openFile } from "./testing/browser.ts";
import { ITEM_A, ITEM_C, KITES, SHELLS } from "./testing/small_items.ts";

/** Runs in the page and here. */
function grade({ entries, answers }, library = globalThis.core) {
  const key = library.createAnswerKey("exemplo", entries);
  const evaluate = library.createEvaluator(key, { offsets: true });
  return { digest: key.digest, grades: answers.map(([item, text]) => evaluate(text, item)) };
}

describe("the core entry point", () => {
  let script;

  beforeAll(async () => {
    // An import of node:anything fails the build.
    const { outputFiles } = await esbuild.build({
      entryPoints: [projectPath("lib/core.ts")],
      bundle: true,
      platform: "browser",
      globalName: "core",
      write: false,
      ...RESOLVING,
    });
    script = outputFiles[0].text;
  });
  afterAll(() => esbuild.stop());

  it("bundles for a browser, and names no global of Deno or Node", () => {
    expect(script).toContain("function createEvaluator(");
    expect(script.match(/\b(?:Deno|Buffer|process)\.\w+/g)).toBeNull();
  });

  it.skipIf(lacksChromium)("grades in Chromium as it does here", async () => {
    const written = KITES.replace("papel", "**papel**");
    const input = {
      entries: [{ codigo: "EF03MA01", texto: KITES }, { codigo: "EF03MA02", texto: SHELLS }],
      answers: [
        [ITEM_A, `Diz assim: ${written}`],
        [ITEM_C, `1. EF03MA02: ${SHELLS}\n2. EF03MA77: Contar nuvens.`],
      ],
    };
    const folder = Deno.makeTempDirSync();
    const browser = await launchChromium();
    try {
      Deno.writeTextFileSync(join(folder, "index.html"), "<!doctype html><title>core</title>");
      const { page, problems } = await openFile(browser, join(folder, "index.html"));
      await page.addScriptTag({ content: script });
      const result = await page.evaluate(grade, input);
      expect(result).toEqual(grade(input, core));
      expect(result.grades[0]).toMatchObject({
        veredito: "fiel_exato",
        evidencia: { trecho: KITES, inicio: 11, fim: 11 + written.length },
      });
      expect(problems).toEqual([]);
    } finally {
      await browser.close();
      Deno.removeSync(folder, { recursive: true });
    }
  });
});
