// The samples are one plan on the invented curriculum, saved by LibreOffice in each format, and
// PDFs made with ReportLab and qpdf.
import { strToU8, zipSync, zlibSync } from "fflate";
import { describe, expect, it } from "vitest";
import { projectPath } from "../base/files.ts";
import { LIMITS } from "../base/limits.ts";
import { useLimits } from "../testing/document_files.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { createLocator } from "./document.ts";
import { readDocument } from "./read_document.ts";

const key = inventedKey();
const statement = (code) => key.get(code).statement;
const sample = (name) => Deno.readFileSync(projectPath(`lib/documents/samples/${name}`));
const read = (name) => readDocument(sample(name), name);
const refusal = (bytes, name) => readDocument(bytes, name).catch(({ reason }) => reason);
const codesIn = (text) => text.match(/EF\d\d[A-Z]{2}\d+/g).sort();
const docx = (body) =>
  zipSync({ "word/document.xml": strToU8(`<w:document><w:body>${body}</w:body></w:document>`) });
const placeOf = (document, text) => createLocator(document)(document.text.indexOf(text));

describe("readDocument", () => {
  for (const name of ["plano.docx", "plano.odt"]) {
    it(`reads each code of ${name} once, without deleted text or comments`, async () => {
      const { text } = await read(name);
      expect(codesIn(text).join(" "))
        .toBe("EF04MA03 EF05CI01 EF05CI02 EF05GE99 EF05MA01 EF05MA02 EF05MA07");
      expect(text.split("\n")).toEqual(expect.arrayContaining([
        "Plano de aula: pipas & faróis",
        ...["EF05MA01", "EF05MA02", "EF05MA07"].map((code) => `(${code}) ${statement(code)}`),
        `1\tEF05CI01\t${statement("EF05CI01").replace(", ", ",\v")}`,
        "Para casa",
        "Escola do Mirante",
      ]));
    });
  }

  it("reads a PDF's pages, and leaves out the numbers of footnotes", async () => {
    const document = await read("plano.pdf");
    expect(document.text.replace(/\s+/g, " ")).toContain(`(EF05MA07) ${statement("EF05MA07")}`);
    expect(document.text).toContain("2\tEF05CI02\t");
    expect(placeOf(document, "EF05MA01")).toEqual({ page: 1, line: 2 });
    expect(placeOf(document, "Para casa")).toEqual({ page: 2, line: 1 });
  });

  it("reads a PDF's form, and names a scanned page but not a blank one", async () => {
    const { text, unread } = await read("formulario.pdf");
    expect([codesIn(text), unread]).toMatchObject([["EF05MA99"], [{
      en: expect.stringMatching(/^Page 2: a picture/),
    }]]);
  });

  it("places a workbook's cells", async () => {
    expect(placeOf(await read("plano.xlsx"), "EF05CI02"))
      .toEqual({ sheet: "plano", line: 4, cell: "B4" });
  });

  it("goes by the bytes when the name is wrong", async () => {
    expect(await readDocument(sample("plano.docx"), "plano.doc")).toEqual(await read("plano.docx"));
    expect(await readDocument(sample("plano.pdf"), "-")).toEqual(await read("plano.pdf"));
  });

  it("reads text as Windows saves it, and counts no pages in it", async () => {
    const bytes = Uint8Array.from("Ação\r\n\fEF01MA01", (letter) => letter.charCodeAt(0));
    const document = await readDocument(bytes, "plano.txt");
    expect(document.text).toBe("Ação\n\fEF01MA01");
    expect(placeOf(document, "EF01")).toEqual({ line: 2 });
  });

  it("says why a file cannot be read", async () => {
    const lockedWord = Uint8Array.from(
      "\xd0\xcf\x11\xe0" + [..."EncryptedPackage"].join("\0") + "\0",
      (letter) => letter.charCodeAt(0),
    );
    const lockedOdt = zipSync({ "META-INF/manifest.xml": strToU8("<m><m:encryption-data/></m>") });
    const cases = [
      [sample("digitalizado.pdf"), "a.pdf", "sem_texto"],
      [docx("<w:p><w:drawing/></w:p>"), "a.docx", "sem_texto"],
      [sample("senha.pdf"), "a.pdf", "senha"],
      [lockedWord, "a.docx", "senha"],
      [lockedOdt, "a.odt", "senha"],
      [sample("plano.doc"), "a.docx", "formato_antigo"],
      [strToU8("{\\rtf1 EF01MA01}"), "a.txt", "formato_antigo"],
      [docx("<w:p><w:t>EF01MA01</w:p>"), "a.docx", "danificado"],
      [new Uint8Array(), "a.pdf", "danificado"],
      [strToU8("<html>Not found</html>"), "a.docx", "danificado"],
      [zipSync({ "a.txt": strToU8("EF01MA01") }), "a.zip", "compactado"],
      [Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0), "a", "byte_zero"],
      [strToU8("Plano de aula\0 com a habilidade EF01MA01."), "a.txt", "byte_zero"],
      [zipSync({ "a.txt": strToU8("EF01MA01") }), "a", "formato_desconhecido"],
      [new Uint8Array(), "a.txt", "sem_texto"],
      [strToU8("\ufeff \r\n"), "-", "sem_texto"],
      ...["docx", "odt", "pdf", "xlsx"]
        .map((kind) => [sample(`plano.${kind}`).slice(0, 3000), `a.${kind}`, "danificado"]),
    ];
    const reasons = await Array.fromAsync(cases, ([bytes, name]) => refusal(bytes, name));
    expect(reasons).toEqual(cases.map(([, , reason]) => reason));
  });

  it("refuses what is too large, packed or unpacked", async () => {
    using _ = useLimits({
      unpackedBytes: 1 << 20,
      documentBytes: 1 << 16,
      documentCharacters: 999,
    });
    const archive = zipSync({ "word/document.xml": new Uint8Array(LIMITS.unpackedBytes + 1) });
    expect(await refusal(archive, "a.docx")).toBe("grande_demais");

    const stream = [
      strToU8("1 0 obj <</Filter /FlateDecode>> stream\n"),
      zlibSync(new Uint8Array(LIMITS.unpackedBytes / 32)),
      strToU8("\nendstream endobj\n"),
    ];
    const pdf = await new Blob(["%PDF-1.4\n", ...Array(33).fill(stream).flat()]).bytes();
    expect(await refusal(pdf, "a.pdf")).toBe("grande_demais");

    const letters = (size) => new Uint8Array(size).fill(97);
    expect(await refusal(letters(LIMITS.documentBytes + 1), "a.docx")).toBe("grande_demais");
    expect(await refusal(letters(LIMITS.documentCharacters + 1), "a.txt")).toBe("grande_demais");
  });
});
