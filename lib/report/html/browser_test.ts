import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { officialReport } from "../../pipeline/report.ts";
import { scoreOfficialRound } from "../../published/official.ts";
import { lacksChromium, launchChromium, openFile } from "../../testing/browser.ts";
import { lacksRealData } from "../../testing/real_data.ts";
import { DRUMS, KITES, SHELLS } from "../../testing/small_items.ts";
import { answersOf, HOSTILE, smallReport } from "../../testing/small_report.ts";
import { createWorkspace } from "../../testing/workspace.ts";
import { renderReport } from "./render.ts";

const SLOW = 120_000;

const ANSWERS = [
  ...answersOf("atento", {
    a: `Diz assim: "${KITES.replace("régua", "trena")}"`,
    b: "Sim.",
    c: `EF03MA02: ${SHELLS}\nEF03MA01: ${DRUMS}\nEF03MA09: Pintar conchas de azul na aula.`,
    d: "EF03MA01",
    falso: "Não. 不",
  }),
  ...answersOf("trocado", { a: SHELLS, b: HOSTILE, d: "EF03MA03", falso: "Sim." }),
  ...answersOf("trocado", { a: KITES }, { modo: "contexto" }),
];

describe.skipIf(lacksChromium)("the report, in Chromium", () => {
  let browser, space;
  beforeAll(async () => {
    space = createWorkspace();
    const names = new Map([["trocado", { nome: `trocado ${HOSTILE}` }]]);
    for (const evaluator of ["2", "3"]) {
      const html = await renderReport(smallReport(ANSWERS, { evaluator, names }), "pt");
      Deno.writeTextFileSync(space.path(`${evaluator}.html`), html);
    }
    browser = await launchChromium();
  }, SLOW);
  afterAll(async () => {
    await browser?.close();
    space[Symbol.dispose]();
  }, SLOW);

  /** Runs some steps on a page, which must have logged no error and made no request. */
  async function visit(file, steps, options) {
    await using opened = await openFile(browser, space.path(file), options);
    const { page, problems } = opened;
    await steps(page, (selector) => page.locator(selector).allTextContents());
    expect(problems).toEqual([]);
  }

  async function openFirst(page, filter) {
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Limpar filtros" }).click();
    for (const [name, value] of Object.entries(filter)) {
      await page.selectOption(`#filter-${name}`, value);
    }
    await page.locator(".answers button").first().click();
  }

  it.skipIf(lacksRealData)("sorts, filters and opens the 17,100 answers of a round", async () => {
    const round = await scoreOfficialRound("oficial-seca-2026-08");
    Deno.writeTextFileSync(space.path("oficial.html"), await officialReport(round));
    const { answers, verdicts, key, bank } = round.raw;
    const wanted = verdicts.filter((v) => v.modelo === "sabia-4" && v.veredito === "inventado");
    const cheapest = round.published.modelos.toSorted((a, b) => a.custo_usd - b.custo_usd)[0];

    await visit("oficial.html", async (page, texts) => {
      await page.getByText("Respostas: 17.100 de 17.100").waitFor();
      expect((await texts("#publicada tbody strong"))[0]).toMatch(/^†?86,4$/);
      expect((await texts("#estudo .notice"))[0]).toContain("contagens publicadas");
      await page.locator("#classificacao").getByRole("button", { name: "Custo" }).click();
      expect((await texts("#classificacao tbody a"))[0]).toBe(cheapest.nome);

      await openFirst(page, { model: "sabia-4", task: "A", verdict: "inventado" });
      expect(await texts("#answer-count")).toEqual([`Respostas: ${wanted.length} de 17.100`]);
      const [, , id, paraphrase] = page.url().split("#")[1].split("/");
      const answer = answers.find((a) =>
        a.modelo === "sabia-4" && a.item_id === id && a.parafrase === Number(paraphrase)
      );
      const { statement } = key.get(bank.itens.find((item) => item.id === id).codigo);
      expect(await texts("dialog .quoted"))
        .toEqual(expect.arrayContaining([answer.prompt, answer.resposta, statement]));
      const widths = await page.locator("img").evaluateAll((all) => all.map((i) => i.naturalWidth));
      expect(widths.length).toBeGreaterThan(0);
      expect(widths).not.toContain(0);
    });
  }, SLOW);

  it("shows markup in an answer or a name as text", () =>
    visit("3.html", async (page, texts) => {
      await page.fill("#filter-search", "onerror");
      expect(await texts(".answers .preview")).toEqual([HOSTILE]);
      await page.locator(".answers button").click();
      expect(await texts("dialog .quoted")).toContain(HOSTILE);
      expect((await texts("dialog h2"))[0]).toContain(HOSTILE);
      expect(await page.locator("[onerror]").count()).toBe(0);
    }), SLOW);

  it("runs no script but its own", async () => {
    await using opened = await openFile(browser, space.path("3.html"));
    const ran = await opened.page.evaluate(() => {
      const script = document.createElement("script");
      script.textContent = "globalThis.ran = true";
      document.body.append(script);
      return "ran" in globalThis;
    });
    expect(ran).toBe(false);
  }, SLOW);

  it(
    "searches blind to accents and case, by words or by a phrase",
    () =>
      visit("3.html", async (page, texts) => {
        const count = async (search) => {
          await page.fill("#filter-search", search);
          return (await texts(".answers li")).length;
        };
        expect(await count("MASCARAS")).toBe(1);
        expect(await count("sucáta tambores")).toBe(1);
        expect(await count('"sucata tambores"')).toBe(0);
        expect(await count('"feitas de sucata" "com tambores" cais')).toBe(1);
        expect([await count("不"), await count("是"), await count("✅")]).toEqual([1, 0, 0]);
      }),
    SLOW,
  );

  it(
    "marks the differences, and shows whose statement a text really is",
    () =>
      visit("3.html", async (page, texts) => {
        await openFirst(page, { model: "atento", task: "A" });
        expect(await texts(".panel ins")).toEqual(["trena"]);
        expect(await texts(".panel del")).toEqual(["régua"]);

        await openFirst(page, { verdict: "lista:inexistente" });
        expect(await texts(".citations .badge"))
          .toEqual(["Texto fiel", "Texto errado", "Código inexistente"]);
        expect(await texts(".citations li:nth-child(2) .quoted")).toEqual([DRUMS, KITES, DRUMS]);

        await openFirst(page, { task: "D", verdict: "incorreto" });
        expect(await texts("dialog .panel .quoted")).toEqual(["EF03MA03", "EF03MA01", DRUMS]);
      }),
    SLOW,
  );

  it("marks the span that was read, even with markup inside it", async () => {
    const span = KITES.replace("bambu", "**bambu**");
    const report = smallReport(answersOf("m", { a: `Diz assim: "${span}"\n\nBom estudo!` }));
    Deno.writeTextFileSync(space.path("span.html"), await renderReport(report, "pt"));
    await visit("span.html", async (page, texts) => {
      await openFirst(page, {});
      expect(await texts("dialog mark")).toEqual([span]);
      expect(await texts(".panel ins, .panel del")).toEqual([]);
    });
  }, SLOW);

  it("explains a text of another code under either evaluator", async () => {
    for (const file of ["2.html", "3.html"]) {
      await visit(file, async (page, texts) => {
        await openFirst(page, { verdict: "texto_de_outra" });
        expect((await texts("dialog p:has(.badge)"))[0]).toMatch(/enunciado .*de outro código/);
        expect((await texts("dialog h4")).at(-1)).toBe("Enunciado oficial de EF03MA02");
      });
    }
  }, SLOW);

  it(
    "works by keyboard, and reopens an answer from its address",
    () =>
      visit("3.html", async (page, texts) => {
        await page.locator("#filter-mode").waitFor();
        await page.locator('a[data-model="trocado"][data-mode="seco"]').press("Enter");
        expect(await texts("#answer-count")).toEqual(["Respostas: 4 de 10"]);
        await page.locator(".answers button").first().press("Enter");
        await page.keyboard.press("ArrowRight");
        const address = page.url();
        await page.keyboard.press("Escape");
        expect(await page.locator(".answers li:first-child :focus").count()).toBe(1);

        await page.goto("about:blank");
        await page.goto(address);
        await page.locator("dialog[open]").waitFor();
        expect(await texts("dialog .quoted")).toContain(HOSTILE);
      }),
    SLOW,
  );

  it("sorts both ways, with missing figures last", () =>
    visit("2.html", async (page) => {
      const table = page.locator("table").first();
      const first = () => table.locator("tbody a").first().getAttribute("data-model");
      const sortedBy = async (name) => {
        await table.getByRole("button", { name }).click();
        return await first();
      };
      expect([await sortedBy("Modelo"), await sortedBy("Modelo")]).toEqual(["atento", "trocado"]);
      expect(await sortedBy("Acha o código")).toBe("atento");
      // Only `atento` awaits a judge.
      expect([await sortedBy("Texto fiel"), await sortedBy("Texto fiel")])
        .toEqual(["trocado", "trocado"]);
    }), SLOW);

  it("shows the leaderboard without JavaScript", () =>
    visit("3.html", async (page) => {
      expect(await page.getByRole("rowheader", { name: "atento" }).isVisible()).toBe(true);
      expect(await page.getByRole("button").count()).toBe(0);
    }, { javaScriptEnabled: false }), SLOW);

  it("fits a phone", () =>
    visit("3.html", async (page) => {
      await openFirst(page, { task: "C" });
      const overflows = await page.locator("html, .answer")
        .evaluateAll((all) => all.map((box) => box.scrollWidth - box.clientWidth));
      expect(overflows).toEqual([0, 0]);
    }, { viewport: { width: 320, height: 640 } }), SLOW);
});
