import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { projectPath } from "../../base/files.ts";
import { lacksChromium, launchChromium, openFile, seriousFaults } from "../../testing/browser.ts";
import { inventedKey } from "../../testing/invented_curriculum.ts";
import { HOSTILE } from "../../testing/small_report.ts";
import { createWorkspace } from "../../testing/workspace.ts";
import { checkerPage } from "./page.ts";

const SLOW = 120_000;
const key = inventedKey();
const statement = (code) => key.get(code).statement;
const PLAN = `${HOSTILE}\n(EF05MA01) ${statement("EF05MA01")}\n(EF05MA02) ${
  statement("EF05MA03")
}\nEF05MA04 a 06`;

describe.skipIf(lacksChromium)("the checker's page", () => {
  let browser, space;
  beforeAll(async () => {
    space = createWorkspace();
    Deno.writeTextFileSync(space.path("conferir.html"), checkerPage(key));
    browser = await launchChromium();
  }, SLOW);
  afterAll(async () => {
    await browser?.close();
    space[Symbol.dispose]();
  }, SLOW);

  /** The page must log no error and make no request. */
  async function visit(steps, options) {
    const permissions = ["clipboard-read", "clipboard-write"];
    await using opened = await openFile(browser, space.path("conferir.html"), {
      permissions,
      ...options,
    });
    await steps(opened.page, (selector) => opened.page.locator(selector).allTextContents());
    expect(opened.problems).toEqual([]);
  }

  async function drop(page, name, bytes) {
    await page.getByRole("button", { name: "Limpar" }).click();
    await page.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, [...bytes]]);
    await page.locator("#result h2").waitFor();
  }

  for (const colorScheme of ["light", "dark"]) {
    it(
      `checks pasted text by keyboard on a phone, in the ${colorScheme} theme`,
      () =>
        visit(async (page, texts) => {
          await page.evaluate((text) => navigator.clipboard.writeText(text), PLAN);
          await page.keyboard.press("Tab");
          await page.keyboard.press("ControlOrMeta+V");
          await page.locator("h2:focus").waitFor();
          expect(await texts("h2")).toEqual([expect.stringMatching(/^1 citação para corrigir/)]);
          expect((await texts(".text")).join("\n")).toBe(PLAN);
          expect(await texts("mark.wrong")).toEqual(["EF05MA02"]);
          expect(await page.locator(".note").count()).toBe(5);

          await page.getByRole("button", { name: "Copiar a citação de EF05MA03" }).press("Enter");
          await page.getByText("Copiado").waitFor();
          expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
            `(EF05MA03) ${statement("EF05MA03")}`,
          );
          expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
          expect((await seriousFaults(page)).join()).toBe("");
        }, { colorScheme, viewport: { width: 390, height: 800 } }),
      SLOW,
    );
  }

  it(
    "checks each kind of dropped file, and never calls an unread one clean",
    () =>
      visit(async (page, texts) => {
        const sample = (name) => Deno.readFileSync(projectPath(`lib/documents/samples/${name}`));
        for (const name of ["plano.docx", "plano.odt", "plano.pdf"]) {
          await drop(page, name, sample(name));
          expect(await texts("mark.right"), name).toEqual(
            expect.arrayContaining(["EF05MA01", "EF05CI01"]),
          );
          expect(await texts("mark.wrong"), name).toContain("EF05GE99");
        }
        await drop(
          page,
          "a.txt",
          Uint8Array.from("Ação: EF05MA91", (letter) => letter.charCodeAt(0)),
        );
        expect(await texts(".text")).toEqual(["Ação: EF05MA91"]);
        for (
          const [name, advice] of [["digitalizado.pdf", "OCR"], ["senha.pdf", "senha"], [
            "plano.doc",
            "antigo",
          ]]
        ) {
          await drop(page, name, sample(name));
          expect([...await texts("h2"), ...await texts("#result .warning")])
            .toEqual([
              expect.stringMatching(/^Nada foi conferido/),
              expect.stringContaining(advice),
            ]);
        }
        await drop(page, "a.pdf", sample("formulario.pdf"));
        expect([...await texts("h2"), ...await texts("#result .warning")]).toEqual([
          expect.stringContaining("Conferência incompleta"),
          expect.stringContaining("Página 2"),
        ]);
      }),
    SLOW,
  );

  it("stops reading dropped files once it is cleared", () =>
    visit(async (page, texts) => {
      await page.evaluate(async () => {
        const read = Promise.withResolvers();
        File.prototype.arrayBuffer = () => read.promise;
        const dataTransfer = new DataTransfer();
        for (const name of ["a.txt", "b.txt"]) dataTransfer.items.add(new File([], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        document.getElementById("clear").click();
        read.resolve(new ArrayBuffer(0));
        await new Promise((resume) => setTimeout(resume));
      });
      expect(await texts("#status, #result")).toEqual(["", ""]);
    }), SLOW);

  it("is not allowed to send anything", async () => {
    await using opened = await openFile(browser, space.path("conferir.html"));
    const directive = await opened.page.evaluate(() =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch("data:,plano").then(() => resolve("allowed"), () => {});
      })
    );
    expect(directive).toBe("connect-src");
  }, SLOW);
});
