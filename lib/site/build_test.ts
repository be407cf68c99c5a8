import { cpSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseHTML } from "linkedom";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { exists, projectPath } from "../base/files.ts";
import { parseAddress } from "../pages/address.ts";
import { buildLeaderboard, readCommittedResults } from "../mod.ts";
import {
  lacksChromium,
  launchChromium,
  openFile,
  scrollSigns,
  seriousFaults,
} from "../testing/browser.ts";
import { startApiStandIn } from "../testing/api_stand_in.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { answersOf, smallReport } from "../testing/small_report.ts";
import { createWorkspace, hideRawAnswers } from "../testing/workspace.ts";
import { writeSite } from "./build.ts";

describe.skipIf(lacksRealData)("site, after a maintainer seals a new round,", () => {
  let space, outcome;
  const read = (...parts) => Deno.readTextFileSync(space.path(...parts));

  beforeAll(async () => {
    space = createWorkspace({ realData: true });
    hideRawAnswers(space);
    for (const name of ["README.md", "LEIAME.md"]) cpSync(projectPath(name), space.path(name));
    await using api = startApiStandIn(() =>
      "Sim. EF01MA01: Reconhecer muitas coisas importantes para a vida em sociedade."
    );
    const models = ["um", "dois"].map((id) =>
      api.model("openai-compat", { id, nome: `<b>${id}</b>` })
    );
    Deno.writeTextFileSync(space.path("registro.json"), JSON.stringify(models));
    Object.assign(space.env, api.env);
    const round = ["--rodada", "nova"];
    const asked = ["--registro", "registro.json", "--modelos", "um,dois", "--limite", "40"];
    for (const step of [["executar", ...asked], ["publicar"]]) {
      expect(await space.run(...step, ...round)).toMatchObject({ code: 0 });
    }
    await space.run("executar", "--rodada", "rascunho", "--modelos", "base-sim", "--limite", "4");
    outcome = await space.run("site", "--saida", "sub/site", "--readme", "--destaque", "nova");
  });
  afterAll(() => space[Symbol.dispose]());

  it("leads with that round if told to, there and in both READMEs, and leaves out an unsealed one", () => {
    expect(outcome).toMatchObject({ code: 0, stdout: `${join("sub/site", "index.html")}\n` });
    expect(read("sub/site/index.html")).toContain("Nenhum se destaca</p><p>&lt;b&gt;");
    expect(read("sub/site/index.html").length).toBeLessThan(500_000);
    expect(read("README.md")).toMatch(/## The round of .*: 2 models/);
    expect(/^- \*\*(.*?):/m.exec(read("README.md"))[1]).toBe("Who invents least");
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

  it("gives one of August's models the figures that everything else gives it", async () => {
    const [round, id, name] = ["oficial-seca-2026-08", "opus-5", "Claude Opus 5"];
    const inRows = ({ modelos }, model = id) => {
      const { nota, invencao } = modelos.find((row) => row.id === model);
      return [nota.toFixed(1), `${(100 * invencao).toFixed(1)}%`];
    };
    // Neither table has another decimal before the Nota, nor another rate before invention.
    const inLine = (text, model = name) => {
      const row = new RegExp(`^[| ]*\\d+[| ]+${model} (.*)`, "m").exec(text)[1];
      return [row.match(/\d+\.\d/)[0], row.match(/[\d.]+%/)[0]];
    };
    const inPage = (html) => {
      const rows = [...parseHTML(html).document.querySelectorAll("#classificacao tbody tr")];
      const row = rows.find((one) => one.querySelector("th").textContent.includes(name));
      return Array.from(row.querySelectorAll("strong"), ({ textContent }) => textContent);
    };
    const printed = async (...args) => (await space.run(...args)).stdout;
    const written = async (command, file, ...flags) => {
      await space.run(command, "--rodada", round, "--saida", file, ...flags);
      return Deno.readTextFileSync(space.path(file));
    };
    const shown = {
      agregar: inLine(await printed("agregar", "--rodada", round)),
      exportar: inRows(JSON.parse(await written("exportar", "placar.json"))),
      relatorio: inPage(await written("relatorio", "r.html", "--idioma", "en")),
      site: inPage(read(`sub/site/en/rodada-${round}.html`)),
      download: inRows(JSON.parse(read("sub/site/dados", round, "leaderboard.json"))),
    };
    const figures = inRows(buildLeaderboard(readCommittedResults(round)));
    expect(shown).toEqual(Object.fromEntries(Object.keys(shown).map((one) => [one, figures])));
    // The README's table is November's.
    const newest = JSON.parse(
      await printed("agregar", "--rodada", "oficial-seca-2026-11", "--json"),
    );
    expect(inLine(Deno.readTextFileSync(projectPath("README.md")), "Claude Opus 5.5"))
      .toEqual(inRows(newest, "opus-5-5"));
  });

  it("gives each module's rate beside a model's invention, and marks bncc.dev's", () => {
    const page = read("sub/site/en/modelos.html");
    expect(page).toContain("invention 12.1%\n2018: 8.4%\nComputing: 28.2%");
    expect(page).toContain("invention 1.1%\n2018: 0.0%†\nComputing: 1.7%†");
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

  it("reaches every file from the home page, by relative links that all work", () => {
    const root = space.path("sub/site");
    const [reached, broken] = [new Set(["index.html"]), []];
    const pages = new Map(
      globSync("**/*.html", { cwd: root })
        .map((file) => [file, read("sub/site", file).replace(/<script[^]*?<\/script>/g, "")]),
    );
    const htmlOf = (file) => pages.get(file);
    for (const page of reached) {
      if (!page.endsWith(".html")) continue;
      for (
        const [, link, path, hash] of htmlOf(page).matchAll(
          /<a href="(?!https?:)(([^"#]*)([^"]*))/g,
        )
      ) {
        const { section: id } = parseAddress(hash);
        const file = path ? join(dirname(page), path) : page;
        const works = !path.startsWith("/") && exists(join(root, file)) &&
          (!id || htmlOf(file).includes(` id="${decodeURIComponent(id)}"`));
        if (works) reached.add(file);
        else broken.push(`${page}: ${link}`);
      }
    }
    expect(broken).toEqual([]);
    expect([...reached].sort()).toEqual(globSync("**/*.*", { cwd: root }).sort());
  });

  it("says that a model was in one round only if it was in no other", () => {
    const rows = [
      ...parseHTML(read("sub/site/modelos.html")).document.querySelectorAll("tbody th"),
    ];
    const notesOf = (name) =>
      rows.filter((row) => row.dataset.name === name)
        .map((row) => row.querySelector("small").textContent);
    expect(notesOf("Kimi K2.6")).toEqual(["Só numa rodada"]);
    expect(notesOf("Claude Opus 5")).toEqual(
      Array(2).fill("Também em outras rodadas, não comparáveis"),
    );
  });

  it.skipIf(lacksChromium)(
    "fits a phone, asks for nothing, and has nothing serious for axe",
    async () => {
      await using browser = await launchChromium();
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
      const viewport = { width: 390, height: 800 };
      const { page, problems, open } = await openFile(browser, space.path("sub/site/dados.html"), {
        viewport,
      });
      for (const [at, name] of pages.entries()) {
        await page.emulateMedia({ colorScheme: at % 2 ? "dark" : "light" });
        await open(space.path(`sub/site/${name}.html`));
        const signs = (await scrollSigns(page)).filter(([scrolls, says]) => scrolls !== says);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        expect({ name, signs, width, faults: await seriousFaults(page), problems })
          .toEqual({ name, signs: [], width: 390, faults: [], problems: [] });
      }
    },
  );

  it("removes a withdrawn round, and no file that it did not write", async () => {
    cpSync(space.path("sub/site"), space.path("de-novo"), { recursive: true });
    const mine = ["CNAME", "dados/nova/notas.txt", "en/nova.html", "rodada-nova-copia.html"];
    for (const file of mine) {
      cpSync(space.path("de-novo/rodada-nova.html"), space.path("de-novo", file));
    }
    const report = smallReport(answersOf("m", { b: "Sim." }));
    const headline = { round: { name: "r", origin: "local" }, report, month: "", downloads: [] };
    await writeSite(space.path("de-novo"), { rounds: [headline], headline }, {});
    const left = globSync("**/{CNAME,*nova*.html,nova/*}", { cwd: space.path("de-novo") });
    expect(left.sort()).toEqual(mine);
  });

  it("refuses a folder of other files", async () => {
    const { code, stderr } = await space.run("site", "--saida", "resultados");
    expect([code, stderr]).toEqual([2, expect.stringContaining("something other than a site")]);
  });
});
