import { Buffer } from "node:buffer";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { projectPath, writeAtomically } from "../../base/files.ts";
import { CORRECTED_KEY, loadAnswerKey } from "../../sources/load_key.ts";
import {
  lacksChromium,
  launchChromium,
  openFile,
  scrollSigns,
  seriousFaults,
} from "../../testing/browser.ts";
import { inventedKey } from "../../testing/invented_curriculum.ts";
import { archive, workbook } from "../../testing/document_files.ts";
import { lacksRealData } from "../../testing/real_data.ts";
import { HOSTILE } from "../../testing/small_report.ts";
import { createWorkspace } from "../../testing/workspace.ts";
import { checkerPage } from "./page.ts";

const SLOW = 120_000;
const PHONE = { width: 390, height: 800 };
const key = inventedKey();
const statement = (code) => key.get(code).statement;
const PLAN = `${HOSTILE}\n(EF05MA01) ${statement("EF05MA01")}\n(EF05MA02) ${
  statement("EF05MA03")
}\nEF05MA04 a 06`;

const sample = (name) => Deno.readFileSync(projectPath(`lib/documents/samples/${name}`));
const cell = (text, format = "") =>
  `<w:tc><w:tcPr>${format}</w:tcPr><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:tc>`;
const wordTable = (rows) =>
  archive({
    "word/document.xml":
      `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:tbl>${
        rows.map((row) => `<w:tr>${row.join("")}</w:tr>`).join("")
      }</w:tbl></w:body></w:document>`,
  });
const WRITERS = {
  docx: (rows) => wordTable(rows.map((row) => row.map((text) => cell(text)))),
  xlsx: (rows) => workbook({ Plano: rows }),
  txt: (rows) => rows.map((row) => row.join(" ")).join("\n"),
  md: (rows) => rows.map((row) => `| ${row.join(" | ")} |`).join("\n"),
};
const rowsFor = (code, text = statement(code)) => [["Código", "Habilidade"], [code, text]];

it.skipIf(lacksRealData)(
  "the checker's page, with the whole key, is no larger than 4 MB",
  async () => {
    const page = checkerPage(await loadAnswerKey({ edition: CORRECTED_KEY })).join("");
    expect(Buffer.byteLength(page)).toBeLessThanOrEqual(4e6);
  },
);

describe.skipIf(lacksChromium)("the checker's page", () => {
  let browser, space, opened;
  beforeAll(async () => {
    space = createWorkspace();
    Deno.writeTextFileSync(space.path("conferir.html"), checkerPage(key).join(""));
    browser = await launchChromium();
    const permissions = ["clipboard-read", "clipboard-write"];
    opened = await openFile(browser, space.path("conferir.html"), { permissions, viewport: PHONE });
  }, SLOW);
  afterAll(async () => {
    await browser?.close();
    space[Symbol.dispose]();
  }, SLOW);

  /** Loading the page is costly, so one is cleared after each test. It must log no error. */
  async function visit(steps) {
    const { page, problems } = opened;
    try {
      await steps(page, (selector) => page.locator(selector).allTextContents());
    } finally {
      await page.locator("#clear").dispatchEvent("click");
    }
    expect(problems.splice(0)).toEqual([]);
  }

  async function dropAll(page, files) {
    await page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) {
        dataTransfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, files.map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]));
    await page.locator("#result h2").waitFor();
  }
  const drop = (page, name, bytes) => dropAll(page, [[name, bytes]]);

  it(
    "checks pasted text by keyboard on a phone, in both themes",
    () =>
      visit(async (page, texts) => {
        await page.evaluate((text) => navigator.clipboard.writeText(text), PLAN);
        await page.keyboard.press("Tab");
        await page.keyboard.press("ControlOrMeta+V");
        await page.locator("h2").waitFor();
        expect(await page.locator("textarea:focus").count()).toBe(1);
        expect(await texts("h2")).toEqual([expect.stringMatching(/^1 citação para corrigir/)]);
        expect(await texts("textarea + #status")).toEqual(await texts("h2"));
        expect((await texts(".text")).join("\n")).toBe(PLAN);
        expect(await texts("mark.wrong")).toEqual(["EF05MA02"]);
        expect(await page.locator(".note").count()).toBe(5);

        await page.getByRole("button", { name: "Copiar a citação de EF05MA03" }).press("Enter");
        await page.getByText("Copiado").waitFor();
        expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
          `(EF05MA03) ${statement("EF05MA03")}`,
        );
        for (const colorScheme of ["dark", "light"]) {
          await page.emulateMedia({ colorScheme });
          expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
          expect((await seriousFaults(page)).join()).toBe("");
        }
      }),
    SLOW,
  );

  it(
    "checks each kind of dropped file, and never calls an unread one clean",
    () =>
      visit(async (page, texts) => {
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

  it(
    "lists thirty files worst first, and reaches each faulty one in one click",
    () =>
      visit(async (page, texts) => {
        const kinds = Object.keys(WRITERS);
        const written = Array.from({ length: 26 }, (_, at) => {
          const [kind, isFaulty] = [kinds[at % 4], at % 3 === 2];
          const rows = rowsFor("EF05MA02", statement(isFaulty ? "EF05MA03" : "EF05MA02"));
          return [`${isFaulty ? "errado" : "certo"}-${at}.${kind}`, WRITERS[kind](rows)];
        });
        await dropAll(page, [
          ...written,
          ["recreio.txt", "Recreio"],
          ["senha.pdf", sample("senha.pdf")],
          ["errado.pdf", sample("plano.pdf")],
          ["errado.odt", sample("plano.odt")],
        ]);
        expect(await texts("h2")).toEqual([
          expect.stringMatching(/^10 de 30 documentos com erros/),
        ]);
        const names = await texts(".plans a");
        expect(names.map((name) => /^[a-z]+/.exec(name)[0]))
          .toEqual([...Array(10).fill("errado"), "senha", "recreio", ...Array(18).fill("certo")]);
        const isInSight = (element) => {
          const { top, bottom } = element.getBoundingClientRect();
          return top >= 0 && bottom <= innerHeight;
        };
        for (const name of names.slice(0, 10)) {
          await page.getByRole("link", { name, exact: true }).click();
          expect(await texts(":target h3")).toEqual([name]);
          expect(await page.locator(":target .jumps a.wrong").first().evaluate(isInSight)).toBe(
            true,
          );
        }
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

        const saving = page.waitForEvent("download");
        await page.getByRole("button", { name: "Salvar o resultado" }).click();
        await (await saving).saveAs(space.path("salvo.html"));
        await using saved = await openFile(browser, space.path("salvo.html"));
        expect(await saved.page.locator(".plans a").allTextContents()).toEqual(names);
        expect(await saved.page.locator("script, button, textarea").count()).toBe(0);
        expect(await saved.page.locator(".plan .date").count()).toBe(30);
        expect(saved.problems).toEqual([]);
      }),
    SLOW,
  );

  it(
    "loses neither a file's result nor typed text, and keeps no old verdict",
    () =>
      visit(async (page, texts) => {
        const press = (name) => page.getByRole("button", { name, exact: true }).click();
        const typed = `(EF05MA01) ${statement("EF05MA01")}`;
        await page.fill("#text", typed);
        await press("Ver um exemplo");
        expect(await page.inputValue("#text")).toBe(typed);
        await drop(page, "a.txt", "EF05MA99");
        await page.getByRole("link", { name: "a.txt" }).waitFor();
        await press("Conferir");
        expect(await texts("h2")).toEqual(["1 de 2 documentos com erros"]);
        await page.locator("#text").press("x");
        expect(await texts("#status, #result")).toEqual([expect.stringContaining("mudou"), ""]);
        await page.fill("#text", "");
        await press("Conferir");
        expect(await texts("h3")).toEqual(["a.txt"]);
      }),
    SLOW,
  );

  it("shows a table with its merged and empty cells in their places", () =>
    visit(async (page) => {
      await drop(
        page,
        "a.docx",
        wordTable([
          [cell("Semana", '<w:gridSpan w:val="2"/>'), cell("Código")],
          [cell("1", '<w:vMerge w:val="restart"/>'), cell("Segunda"), cell("EF05MA01")],
          [cell("", "<w:vMerge/>"), cell(""), cell("EF05MA99")],
        ]),
      );
      const rows = await page.locator("tr:not(.under)").evaluateAll((rows) =>
        rows.map(({ cells }) =>
          [...cells].map((one) => `${one.innerText} ${one.rowSpan}x${one.colSpan}`)
        )
      );
      expect(rows).toEqual([
        ["Semana 1x2", "Código 1x1"],
        ["1 2x1", "Segunda 1x1", "EF05MA01 1x1"],
        [" 1x1", "EF05MA99 1x1"],
      ]);
      expect(await page.locator(".under .note").count()).toBe(2);
    }), SLOW);

  it("says that a table scrolls, if it is wider than a phone", () =>
    visit(async (page) => {
      const long = statement("EF05MA01").repeat(2);
      await dropAll(page, [
        ["a.docx", WRITERS.docx([["EF05MA99", "1"]])],
        ["b.docx", WRITERS.docx([[long, long, long]])],
      ]);
      expect(await scrollSigns(page)).toEqual([[false, false], [true, true]]);
    }), SLOW);

  it("takes a scope, and finds a code by its words", () =>
    visit(async (page, texts) => {
      await drop(page, "a.xlsx", WRITERS.xlsx(rowsFor("EF05MA01")));
      await page.getByLabel("Ano", { exact: true }).selectOption("4");
      expect(await texts(".note .status")).toEqual(["EF05MA01: De outro ano ou componente"]);
      expect(await texts(".tallies li")).toEqual(["1 · De outro ano ou componente"]);
      await page.getByLabel("Ano", { exact: true }).selectOption("5");
      await page.getByLabel("Componente", { exact: true }).selectOption("Matemática");
      expect(await texts(".note .status")).toEqual(["EF05MA01: Confere"]);
      expect(await texts(".uncited dt")).toEqual(
        key.learnings.map(({ code }) => code).filter((code) => /^EF05MA(?!01)/.test(code)),
      );
      await page.getByRole("searchbox").fill(statement("EF07HI03"));
      expect((await texts("#found strong"))[0]).toBe("EF07HI03");
      await page.getByRole("searchbox").clear();
      await page.getByLabel("Etapa", { exact: true }).selectOption("");
    }), SLOW);

  it(
    "opens a folder without its litter, and gives a commented copy of a Word file",
    () =>
      visit(async (page, texts) => {
        writeAtomically(space.path("escola/4A/plano.docx"), sample("plano.docx"));
        for (const name of ["4B/plano.txt", "4A/~$plano.docx", ".env"]) {
          writeAtomically(space.path(`escola/${name}`), "Recreio");
        }
        await page.setInputFiles("#folder", space.path("escola"));
        const saving = page.waitForEvent("download");
        await page.getByRole("button", { name: "Baixar com comentários" }).click();
        expect(await texts(".plans a")).toEqual(["escola/4A/plano.docx", "escola/4B/plano.txt"]);
        const copy = unzipSync(Deno.readFileSync(await (await saving).path()));
        expect(strFromU8(copy["word/comments.xml"])).toContain("EF05GE99");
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
        delete File.prototype.arrayBuffer;
      });
      expect(await texts("#status, #result")).toEqual(["", ""]);
    }), SLOW);

  it("is not allowed to send anything", async () => {
    const directive = await opened.page.evaluate(() =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch("data:,plano").then(() => resolve("allowed"), () => {});
      })
    );
    expect(directive).toBe("connect-src");
  }, SLOW);
});
