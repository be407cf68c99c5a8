import { cpSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { exists, projectPath } from "../base/files.ts";
import { cachePath } from "../sources/locations.ts";
import { findLocal } from "../sources/obtain.ts";
import { KEY_PINS } from "../sources/pins.ts";
import { lacksChromium, launchChromium, openFile, seriousFaults } from "../testing/browser.ts";
import { startApiStandIn } from "../testing/api_stand_in.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace } from "../testing/workspace.ts";

const SLOW = 600_000;

describe.skipIf(lacksRealData)("site, after a maintainer seals a new round,", () => {
  let space, outcome;
  const read = (...parts) => Deno.readTextFileSync(space.path(...parts));

  beforeAll(async () => {
    space = createWorkspace({ realData: true });
    // With the key alone, bncc.dev's rounds come from their committed results: much quicker.
    const cache = space.path("cache");
    for (const pin of KEY_PINS) cpSync(findLocal(pin), cachePath(pin, { cache }));
    Object.assign(space.env, { BNCC_CACHE: cache, BNCC_ESPELHO: "" });
    for (const name of ["README.md", "LEIAME.md"]) cpSync(projectPath(name), space.path(name));
    await using api = startApiStandIn();
    const models = ["um", "dois"].map((id) =>
      api.model("openai-compat", { id, nome: `<b>${id}</b>` })
    );
    Deno.writeTextFileSync(space.path("registro.json"), JSON.stringify(models));
    Object.assign(space.env, api.env);
    const round = ["--rodada", "nova"];
    const asked = ["--registro", "registro.json", "--modelos", "um,dois", "--limite", "40"];
    for (const step of [["executar", ...asked], ["avaliar"], ["publicar"]]) {
      expect(await space.run(...step, ...round)).toMatchObject({ code: 0 });
    }
    await space.run("executar", "--rodada", "rascunho", "--modelos", "base-sim", "--limite", "4");
    outcome = await space.run("site", "--saida", "sub/site", "--readme");
  }, SLOW);
  afterAll(() => space[Symbol.dispose]());

  it("leads with that round, there and in both READMEs, and leaves out an unsealed one", () => {
    expect(outcome).toMatchObject({ code: 0, stdout: `${join("sub/site", "index.html")}\n` });
    expect(read("sub/site/index.html")).toContain('class="headline">&lt;b&gt;');
    expect(read("sub/site/index.html").length).toBeLessThan(500_000);
    expect(read("README.md")).toMatch(/## The round of .*: 2 models/);
    expect(read("LEIAME.md")).toMatch(/## Rodada de .*: 2 modelos/);
    expect(globSync("rodada-*", { cwd: space.path("sub/site/en") }).sort()).toEqual(
      [
        "estudo-fonte-2026-08",
        "nova",
        ...["07", "08", "09", "11"].map((m) => `oficial-seca-2026-${m}`),
      ]
        .map((name) => `rodada-${name}.html`),
    );
  });

  it("offers each round's own tables", () => {
    const filesOf = (name) => globSync("*", { cwd: space.path("sub/site/dados", name) }).sort();
    expect(filesOf("nova")).toEqual([
      "citacoes.parquet",
      "dados.parquet",
      "dados.xlsx",
      "leaderboard.csv",
      "leaderboard.json",
    ]);
    expect(filesOf("oficial-seca-2026-08")).not.toContain("estudo.csv");
    expect(filesOf("oficial-seca-2026-11")).toEqual(["publicado.csv", "publicado.json"]);
  });

  it("links only to its own files, by relative paths", () => {
    const links = globSync("sub/site/**/*.html", { cwd: space.folder }).flatMap((page) =>
      Array.from(
        read(page).replace(/<script[^]*?<\/script>/g, "").matchAll(/<a href="(?!https:)([^"#]+)/g),
        ([, link]) => link.startsWith("/") ? link : space.path(dirname(page), link),
      )
    );
    expect(links.length).toBeGreaterThan(300);
    expect([...new Set(links)].filter((path) => !exists(path))).toEqual([]);
  });

  it.skipIf(lacksChromium)(
    "fits a phone, asks for nothing, and has nothing serious for axe",
    async () => {
      const browser = await launchChromium();
      const pages = [
        "index",
        "en/modelos",
        "dados",
        "held-out",
        "METODOLOGIA",
        "conferir",
        "rodada-oficial-seca-2026-11",
        "notebook-1-leaderboard",
      ];
      try {
        for (const [at, name] of pages.entries()) {
          const options = {
            viewport: { width: 390, height: 800 },
            colorScheme: at % 2 ? "dark" : "light",
          };
          await using opened = await openFile(
            browser,
            space.path(`sub/site/${name}.html`),
            options,
          );
          const width = await opened.page.evaluate(() => document.documentElement.scrollWidth);
          expect([name, width, await seriousFaults(opened.page), opened.problems]).toEqual([
            name,
            390,
            [],
            [],
          ]);
        }
      } finally {
        await browser.close();
      }
    },
    SLOW,
  );

  it("refuses a folder of other files", async () => {
    const { code, stderr } = await space.run("site", "--saida", "resultados");
    expect([code, stderr]).toEqual([2, expect.stringContaining("something other than a site")]);
  });
});
