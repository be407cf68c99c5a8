import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { writeAtomically } from "../base/files.ts";
import { roundReport } from "./round_report.ts";
import { loadRound } from "../rounds/round.ts";
import {
  lacksChromium,
  launchChromium,
  openFile,
  scrollSigns,
  seriousFaults,
} from "../testing/browser.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { DRUMS, KITES, SHELLS } from "../testing/small_items.ts";
import { answersOf, HOSTILE, smallReport } from "../testing/small_report.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { parseAddress } from "./address.ts";
import { renderReport } from "./render.ts";
import { markup } from "./template.ts";

const DESKTOP = { width: 1280, height: 720 };
const PHONE = { viewport: { width: 390, height: 800 } };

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
  let browser, space, shared;
  const write = async (file, report, language = "pt") =>
    writeAtomically(space.path(file), await renderReport(report, language));
  beforeAll(async () => {
    space = createWorkspace();
    const names = new Map([["trocado", { nome: `trocado ${HOSTILE}` }]]);
    for (const evaluator of ["2", "4"]) {
      await write(`${evaluator}.html`, smallReport(ANSWERS, { evaluator, names }));
    }
    browser = await launchChromium();
    const permissions = ["clipboard-read", "clipboard-write"];
    shared = await openFile(browser, space.path("4.html"), { permissions });
  });
  afterAll(async () => {
    await browser?.close();
    space[Symbol.dispose]();
  });

  /** Runs some steps on a page, which must have logged no error and made no request. */
  async function visit(file, steps, { viewport = DESKTOP, colorScheme = "light" } = {}) {
    const { page, problems, open } = shared;
    await page.setViewportSize(viewport);
    await page.emulateMedia({ media: "screen", colorScheme });
    await open(space.path(file));
    await steps(page, (selector) => page.locator(selector).allTextContents(), problems);
    expect(problems.splice(0)).toEqual([]);
  }

  async function openFirst(page, filter) {
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => !location.hash.includes("resposta="));
    await page.click(".filters button");
    for (const [name, value] of Object.entries(filter)) {
      await page.selectOption(`#filter-${name}`, value);
    }
    await page.locator(".answers button").first().click();
  }

  /** Every "18 de 72" in a model's rows must lead to those 18, and on request to the 72. */
  async function followEachRate(page, texts, model) {
    const rows = page.locator(`tr:has(> th[data-name="${model}"])`);
    const links = await rows.locator("td a:has(.counts)").all();
    expect(links.length).toBeGreaterThan(8);
    const listed = async () =>
      /Respostas: ([\d.]+)/.exec((await texts("#answer-count"))[0])?.[1] ?? "0";
    for (const link of links) {
      const counts = await link.locator(".counts").textContent();
      await link.click();
      const [said] = await texts("#rate-counts li");
      expect(said).toContain(`: ${counts} `);
      if (said.endsWith("respostas")) {
        const counted = await listed();
        await page.selectOption("#filter-todas", "sim");
        expect(`${counted} de ${await listed()}`).toBe(counts);
      }
    }
  }

  it.skipIf(lacksRealData)("sorts, filters and opens the 17,100 answers of a round", async () => {
    const round = await loadRound("oficial-seca-2026-08");
    writeAtomically(space.path("oficial.html"), await roundReport(round));
    const graded = [...round.answers()];
    const wanted = graded.filter(({ verdict: v }) =>
      v.modelo === "sabia-4" && v.veredito === "inventado"
    );
    const cheapest = round.published.modelos.toSorted((a, b) => a.custo_usd - b.custo_usd)[0];

    await visit("oficial.html", async (page, texts) => {
      await page.locator("#answer-count", { hasText: "Respostas: 17.100 de 17.100" }).waitFor();
      // As in the site's test, which reads the stored verdicts.
      expect(await texts('#classificacao tr:has([data-name="Claude Opus 5"]) strong')).toContain(
        "12,1%",
      );
      expect((await texts("#publicada tbody strong"))[0]).toMatch(/^†?86,4$/);
      expect((await texts("#estudo .notice"))[0]).toContain("contagens publicadas");
      await page.locator("#classificacao").getByRole("button", { name: "Custo" }).click();
      expect((await texts("#classificacao tbody th a"))[0]).toBe(cheapest.nome);

      await openFirst(page, { modelo: "sabia-4", tarefa: "A", veredito: "inventado" });
      expect(await texts("#answer-count")).toEqual([`Respostas: ${wanted.length} de 17.100`]);
      const [, , id, paraphrase] = parseAddress(new URL(page.url()).hash).values.resposta.split(
        "/",
      );
      const { answer, item } = graded.find(({ answer: a }) =>
        a.modelo === "sabia-4" && a.item_id === id && a.parafrase === Number(paraphrase)
      );
      const { statement } = round.key().get(item.codigo);
      expect(await texts("dialog .quoted"))
        .toEqual(expect.arrayContaining([answer.prompt, answer.resposta, statement]));
      await page.goBack();
      await followEachRate(page, texts, "GPT-5.6 Sol");
      await followEachRate(page, texts, "Claude Haiku 4.5");
      expect((await texts("#invencao"))[0]).toContain("conta 24 dos 60 códigos falsos");
      const [least, where, most] = await texts("#achados .headline");
      expect(least).toBe("Claude Opus 5, Claude Fable 5 e GPT-5.6 Sol");
      expect(where).toMatch(/^4,2% a 8,4% na BNCC de 2018; .* em Computação$/);
      expect(most).toContain("GPT-5.6 Sol");

      // The text width of A4 with the usual margins.
      await page.setViewportSize({ width: 718, height: 1000 });
      await page.emulateMedia({ media: "print" });
      const rights = await page.locator("table").evaluateAll((all) =>
        all.map((t) => t.getBoundingClientRect().right)
      );
      expect(Math.max(...rights)).toBeLessThanOrEqual(718);
      const widths = await page.locator("img").evaluateAll((all) => all.map((i) => i.naturalWidth));
      expect(widths.length).toBeGreaterThan(0);
      expect(widths).not.toContain(0);
    });
  });

  it("shows markup in an answer or a name as text", () =>
    visit("4.html", async (page, texts) => {
      await page.fill("#filter-busca", "onerror");
      expect(await texts(".answers .preview")).toEqual([HOSTILE]);
      await page.locator(".answers button").click();
      expect(await texts("dialog .quoted")).toContain(HOSTILE);
      expect((await texts("dialog h2"))[0]).toContain(HOSTILE);
      expect(await page.locator("[onerror]").count()).toBe(0);
    }));

  it("runs no script but its own", () =>
    visit("4.html", async (page, _texts, problems) => {
      const ran = await page.evaluate(() => {
        const script = document.createElement("script");
        script.textContent = "globalThis.ran = true";
        document.body.append(script);
        return "ran" in globalThis;
      });
      expect([ran, problems.splice(0)]).toEqual([false, [expect.stringContaining("script-src")]]);
    }));

  it(
    "searches blind to accents, case and punctuation, and marks its hits",
    () =>
      visit("4.html", async (page, texts) => {
        const count = async (search) => {
          await page.fill("#filter-busca", search);
          return (await texts(".answers li")).length;
        };
        expect(await count("MASCARAS")).toBe(1);
        expect(await count("sucáta tambores")).toBe(1);
        expect(await count('"sucata tambores"')).toBe(0);
        expect(await count('"diz, assim"')).toBe(1);
        expect(await texts(".preview mark")).toEqual(["Diz assim"]);
        expect(await count('"feitas de sucata" "com tambores" cais')).toBe(1);
        expect([await count("不"), await count("是"), await count("✅")]).toEqual([1, 0, 0]);
        expect([await count("ucata"), await count("sucat"), await count('"sucat"')]).toEqual([
          0,
          1,
          0,
        ]);
        expect([await count("???"), await count("<!--"), await count("sucata -")]).toEqual([
          0,
          1,
          1,
        ]);
      }),
  );

  it(
    "marks the differences, and shows whose statement a text really is",
    () =>
      visit("4.html", async (page, texts) => {
        await openFirst(page, { modelo: "atento", tarefa: "A" });
        expect(await texts(".panel ins")).toEqual(["trena"]);
        expect(await texts(".panel del")).toEqual(["régua"]);

        await openFirst(page, { veredito: "lista:inexistente" });
        expect(await texts(".citations .badge"))
          .toEqual(["Texto fiel", "Texto errado", "Código inexistente"]);
        expect(await texts(".citations li:nth-child(2) .quoted")).toEqual([DRUMS, KITES, DRUMS]);

        await openFirst(page, { tarefa: "D", veredito: "incorreto" });
        expect(await texts("dialog .panel .quoted")).toEqual(["EF03MA03", "EF03MA01", DRUMS]);
      }),
  );

  it("marks the span that was read, even with markup inside it", async () => {
    const span = KITES.replace("bambu", "**bambu**");
    const report = smallReport(answersOf("m", { a: `Diz assim: "${span}"\n\nBom estudo!` }));
    await write("span.html", report);
    await visit("span.html", async (page, texts) => {
      await openFirst(page, {});
      expect(await texts("dialog mark")).toEqual([span]);
      expect(await texts(".panel ins, .panel del")).toEqual([]);
    });
  });

  it("names the wording that a rotated item was asked in", async () => {
    const report = smallReport(answersOf("m", { a: KITES }), {}, { redacao: 2 });
    await write("redacao.html", report);
    await visit("redacao.html", async (page, texts) => {
      await openFirst(page, {});
      expect((await texts("dialog .bar .note"))[0]).toMatch(/Redação 3$/);
    });
  });

  it("explains a text of another code under either evaluator", async () => {
    for (const file of ["2.html", "4.html"]) {
      await visit(file, async (page, texts) => {
        await openFirst(page, { veredito: "texto_de_outra" });
        expect((await texts("dialog p:has(.badge)"))[0]).toMatch(/enunciado .*de outro código/);
        expect((await texts("dialog h4")).at(-1)).toBe("Enunciado oficial de EF03MA02");
      });
    }
  });

  it(
    "works by keyboard, and reopens an answer from its address",
    () =>
      visit("4.html", async (page, texts) => {
        await page.locator("#filter-modo").waitFor();
        await page.locator('a[href$="modelo=trocado&modo=seco"]').first().press("Enter");
        expect(await texts("#answer-count")).toEqual(["Respostas: 4 de 10"]);
        await page.locator(".answers button").first().press("Enter");
        await page.keyboard.press("ArrowRight");
        const address = page.url();
        await page.keyboard.press("Escape");
        await page.locator(".answers li:nth-child(2) :focus").waitFor();

        await page.goto("about:blank");
        await page.goto(address);
        await page.locator("dialog[open]").waitFor();
        expect(await texts("dialog .quoted")).toContain(HOSTILE);
      }),
  );

  it(
    "keeps filters, order and place in the address, through Back and a reload",
    () =>
      visit("4.html", async (page, texts) => {
        await page.locator("#nota-1").getByRole("button", { name: "Modelo" }).click();
        await page.locator("#nota-1").getByRole("button", { name: "Modelo" }).click();
        await page.selectOption("#filter-modelo", "atento");
        await page.fill("#filter-busca", "não");
        const state = async () => ({
          order: await texts("#nota-1 tbody th a"),
          count: await texts("#answer-count"),
          search: await page.inputValue("#filter-busca"),
          isOpen: await page.locator("dialog").isVisible(),
        });
        const before = await state();
        expect(before.order[1]).toBe("atento");

        await page.locator(".answers button").first().click();
        await page.reload();
        await page.locator("dialog[open]").waitFor();
        expect(await state()).toEqual({ ...before, isOpen: true });
        await page.goBack();
        await page.locator(".answers li:first-child :focus").waitFor();
        expect(await state()).toEqual(before);

        await page.getByRole("link", { name: "Método" }).click();
        expect(await texts("h2:focus")).toEqual(["Como foi medido"]);
        await page.evaluate(() =>
          new Promise((done) => {
            addEventListener("scrollend", () => scrollY === 321 && done());
            scrollTo(0, 321);
          })
        );
        await page.reload();
        await page.locator(".answers li").first().waitFor();
        expect([await state(), await page.evaluate(() => scrollY)]).toEqual([before, 321]);
      }),
  );

  it("copies the link, and says when one is bad", () =>
    visit("4.html", async (page, texts) => {
      await page.selectOption("#filter-tarefa", "D");
      await page.getByRole("button", { name: "Copiar link" }).click();
      await page.getByText("Link copiado").waitFor();
      expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/#tarefa=D$/);

      await page.evaluate(() => location.hash = "#modelo=ninguem&tarefa=A&resposta=%E0/x");
      expect(await page.getByRole("alert").textContent()).toMatch(/modelo=ninguem, resposta=/);
      expect(await texts("#answer-count")).toEqual(["Respostas: 3 de 10"]);
    }));

  it("previews a text unchanged, and gives an unbroken one places to wrap", async () => {
    const long = "a".repeat(200_000);
    const report = smallReport(answersOf("m", { a: long, b: "2*3*4 | `x`" }));
    await write("longa.html", report);
    await visit("longa.html", async (page, texts) => {
      await openFirst(page, {});
      expect((await texts(".preview"))[1]).toBe("2*3*4 | `x`");
      expect(await texts("dialog .quoted")).toContain(long);
      const runs = await page.locator("dialog *").evaluateAll((all) =>
        all.flatMap(({ childNodes }) => [...childNodes].map(({ data = "" }) => data.length))
      );
      expect(runs.filter((length) => length > 400)).toEqual([]);
    });
  });

  for (const colorScheme of ["light", "dark"]) {
    it(
      `has nothing serious for axe, in the ${colorScheme} theme`,
      () =>
        visit("4.html", async (page) => {
          await page.locator(".answers li").first().waitFor();
          expect(await seriousFaults(page)).toEqual([]);
          await openFirst(page, { tarefa: "C" });
          expect(await seriousFaults(page)).toEqual([]);
        }, { colorScheme }),
    );
  }

  it("sorts both ways, with missing figures last", () =>
    visit("2.html", async (page) => {
      const table = page.locator("#nota-1");
      const first = async () =>
        (await table.locator("tbody a").first().textContent()).split(" ")[0];
      const sortedBy = async (name) => {
        await table.getByRole("button", { name }).click();
        return await first();
      };
      expect([await sortedBy("Modelo"), await sortedBy("Modelo")]).toEqual(["atento", "trocado"]);
      expect(await sortedBy("Acha o código")).toBe("atento");
      // Only `atento` awaits a judge.
      expect([await sortedBy("Texto fiel"), await sortedBy("Texto fiel")])
        .toEqual(["trocado", "trocado"]);
    }));

  it("shows the leaderboard without JavaScript", async () => {
    await using opened = await openFile(browser, space.path("4.html"), {
      javaScriptEnabled: false,
    });
    const { page, problems } = opened;
    expect(await page.getByRole("rowheader", { name: "atento" }).first().isVisible()).toBe(true);
    expect([await page.getByRole("button").count(), problems]).toEqual([0, []]);
  });

  describe("on a phone,", () => {
    beforeAll(async () => {
      const long = `${"Vamos por partes.\n".repeat(150)}${KITES.replace("bambu", "bambu azul")}`;
      const many = Array.from(
        { length: 2010 },
        (_, parafrase) => answersOf("m", { b: "Sim." }, { parafrase }),
      );
      const report = smallReport([...answersOf("m", { a: long }), ...ANSWERS, ...many.flat()]);
      for (const [language, other] of [["pt", "en"], ["en", "pt"]]) {
        const banner =
          markup`<nav class="site"><a href="${other}.html" lang="${other}">${other}</a></nav>`;
        await write(`${language}.html`, { ...report, site: { banner, method: "" } }, language);
      }
    });

    it("comes back to the same answer after each reload", () =>
      visit("pt.html", async (page) => {
        for (let more = 0; more < 3; more++) await page.click("#more");
        const row = page.locator(".answers li").nth(65);
        await row.evaluate((one) =>
          new Promise((done) => {
            // As when the reader has opened something above, which a reload closes.
            document.querySelector("section").append(
              ...Array.from({ length: 30 }, () => document.createElement("br")),
            );
            addEventListener(
              "scrollend",
              () => Math.abs(one.getBoundingClientRect().top) < 100 && done(),
            );
            one.scrollIntoView();
          })
        );
        const { y } = await row.boundingBox();
        for (let reloads = 0; reloads < 2; reloads++) {
          await page.reload();
          await row.waitFor();
          await page.waitForTimeout(300);
          expect(Math.abs((await row.boundingBox()).y - y)).toBeLessThan(2);
        }
      }, PHONE));

    it("says where the list stops", () =>
      visit("pt.html", async (page) => {
        const notice = page.getByText("A lista para nas primeiras 2.000");
        await page.evaluate(() => location.hash = "#mostrar=1990");
        await page.locator(".answers li").nth(1989).waitFor();
        expect(await notice.isVisible()).toBe(false);
        await page.click("#more");
        expect([await notice.isVisible(), await page.isVisible("#more")]).toEqual([true, false]);
        await page.selectOption("#filter-modelo", "atento");
        expect(await notice.isVisible()).toBe(false);
      }, PHONE));

    it(
      "opens an answer at its hit, and marks a phrase across the differences",
      () =>
        visit("pt.html", async (page, texts) => {
          await page.fill("#filter-busca", '"bambu azul"');
          await page.locator(".answers button").click();
          expect((await texts("dialog .panel:first-child .hit")).join("")).toContain("bambu azul");
          await page.keyboard.press("Escape");
          await page.waitForFunction(() => !location.hash.includes("resposta="));
          await page.fill("#filter-busca", `"partes ${KITES.split(" ")[0]}"`);
          await page.locator(".answers button").click();
          const [hit, body] = await Promise.all(
            ["dialog .hit", "dialog .answer"].map((one) => page.locator(one).first().boundingBox()),
          );
          expect(await page.locator("dialog .answer").evaluate((one) => one.scrollTop))
            .toBeGreaterThan(1000);
          expect([hit.y > body.y, hit.y < body.y + body.height]).toEqual([true, true]);
        }, PHONE),
    );

    it(
      "keeps the filters in the other language",
      () =>
        visit("pt.html", async (page, _texts, problems) => {
          await page.selectOption("#filter-modelo", "atento");
          await page.fill("#filter-busca", "sucata");
          await page.click("nav.site a");
          await page.getByText(/^Answers: 1 of/).waitFor();
          expect(await page.inputValue("#filter-modelo")).toBe("atento");
          expect(problems.splice(0)).toEqual([expect.stringMatching(/en\.html$/)]);
        }, PHONE),
    );

    it(
      "says which tables scroll, and keeps the focus clear of the fixed column",
      () =>
        visit("4.html", async (page) => {
          const signs = await scrollSigns(page);
          expect(signs).toContainEqual([true, true]);
          expect(signs.filter(([scrolls, says]) => scrolls !== says)).toEqual([]);

          const stops = page.locator("#nota-1 :is(a, button)");
          await stops.last().focus();
          for (let left = await stops.count(); left > 1; left--) {
            await page.keyboard.press("Shift+Tab");
            const hidden = await page.locator(":focus").evaluate((one) => {
              const name = one.closest("tr").querySelector(".name");
              const covered = name.getBoundingClientRect().right - one.getBoundingClientRect().left;
              return !name.contains(one) && covered > 1 && one.textContent;
            });
            expect(hidden).toBe(false);
          }
          await page.setViewportSize({ width: 1400, height: 800 });
          expect(await scrollSigns(page)).toContainEqual([false, false]);
        }, PHONE),
    );
  });

  it("fits a phone", () =>
    visit("4.html", async (page) => {
      await openFirst(page, { tarefa: "C" });
      const overflows = await page.locator("html, .answer")
        .evaluateAll((all) => all.map((box) => box.scrollWidth - box.clientWidth));
      expect(overflows).toEqual([0, 0]);
      const widths = await page.locator("img").evaluateAll((all) => all.map((i) => i.naturalWidth));
      expect(new Set(widths)).toEqual(new Set([360]));
    }, { viewport: { width: 320, height: 640 } }));
});
