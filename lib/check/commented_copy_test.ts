import { strFromU8, unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { all, linked, openArchive, textIn } from "../base/office_archive.ts";
import { exists, writeAtomically } from "../base/files.ts";
import { readDocument } from "../documents/read_document.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { archive, links } from "../testing/document_files.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { createChecker } from "./checker.ts";
import { commentedCopy } from "./commented_copy.ts";
import { wordsIn } from "./words.ts";

const key = inventedKey();
const check = createChecker(key);
const run = (text, look = "") => `<w:r>${look}<w:t xml:space="preserve">${text}</w:t></w:r>`;
const p = (...runs) => `<w:p>${runs.join("")}</w:p>`;
const part = (name, xml) => `<w:${name} xmlns:w="urn:w">${xml}</w:${name}>`;
const word = (body, more) =>
  archive({ "word/document.xml": part("document", `<w:body>${body}</w:body>`), ...more });
const FALSE = p(run("Ver EF05MA91."));

async function commented(bytes, language = "pt") {
  const document = await readDocument(bytes, "a.docx");
  const copy = await commentedCopy(
    bytes,
    { document, citations: check(document) },
    key,
    wordsIn(language),
  );
  expect(await readDocument(copy, "a.docx")).toEqual(document);
  const opened = openArchive(copy);
  const xml = strFromU8(unzipSync(copy)["word/document.xml"]);
  const comments = all(opened.xml(linked(opened, "word/document.xml", "comments")[0]), "comment");
  const anchors = comments.map(({ attributes: { id } }) =>
    new RegExp(
      `Start w:id="${id}"/>(.*)<w:commentRangeEnd w:id="${id}".*Reference w:id="${id}"`,
      "s",
    )
      .exec(xml)?.[1].replace(/<.*?>/g, "")
  );
  return { copy, xml, anchors, texts: comments.map(textIn) };
}

describe("commentedCopy", () => {
  const field = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
  const CASES = {
    "inside a run": p(
      run("Ac\u0327a\u0303o &amp; 🙂\n\n EF05MA91, enfim", "<w:rPr><w:b/></w:rPr>"),
    ),
    "split over runs": p(run("Ver EF0"), run("5M"), run("A91.")),
    "in a table": `<w:tbl><w:tr><w:tc>${p(run(" a "))}</w:tc><w:tc>${FALSE}</w:tc></w:tr></w:tbl>`,
    "in a link": p(`<w:hyperlink>${run("Ver EF05MA91 aqui")}</w:hyperlink>`),
    "in a field": p(field("begin"), field("separate"), run("EF05MA91"), field("end")),
    "in a tracked change": p(
      `<w:del>${run("EF05MA91")}</w:del><w:ins>${run(" EF05MA91 ")}</w:ins>`,
    ),
    "after hidden text and a raised mark": p(
      run("EF05MA91", "<w:rPr><w:strike/></w:rPr>"),
      run("Aula"),
      run("2", '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'),
      run(" 2: EF05MA91"),
    ),
  };
  for (const [name, body] of Object.entries(CASES)) {
    it(`marks just the code ${name}`, async () => {
      const { anchors, xml } = await commented(word(p(run("Plano")) + body));
      expect(anchors).toEqual(["EF05MA91"]);
      expect(xml).not.toMatch(/commentReference.*<\/w:(ins|hyperlink)>/);
    });
  }

  it("keeps a run's look on each of its pieces", async () => {
    const { xml, anchors } = await commented(
      word(p(run("a EF05MA91 b EF05MA92 c", "<w:rPr><w:b/></w:rPr>"))),
    );
    expect(anchors).toEqual(["EF05MA91", "EF05MA92"]);
    expect(xml.match(/<w:b\/>/g)).toHaveLength(5);
  });

  it("gives the false codes within a range one comment, with no guess at what was meant", async () => {
    const { anchors, texts } = await commented(word(p(run("Ver EF05MA91 a EF05MA95."))));
    expect(anchors).toEqual(["EF05MA91", "a", "EF05MA95"]);
    expect(texts[1]).toBe(
      "O intervalo inclui EF05MA92, EF05MA93, EF05MA94: Código não existe. Este código não está na BNCC.",
    );
  });

  it("comments in the body on a text box, a note and a header", async () => {
    const box = `<w:r><w:pict><w:txbxContent>${FALSE}</w:txbxContent></w:pict></w:r>`;
    const { anchors, texts } = await commented(
      word(p(run("Plano")) + p(box, '<w:r><w:footnoteReference w:id="2"/></w:r>'), {
        "word/footnotes.xml": part("footnotes", `<w:footnote w:id="2">${FALSE}</w:footnote>`),
        "word/header1.xml": part("hdr", FALSE),
      }),
      "en",
    );
    expect(anchors).toEqual(["Ver EF05MA91.", "", "Plano"]);
    expect(texts.map((text) => /\((.*?)\): No such code/.exec(text)[1]))
      .toEqual(["in the text box or drawing", "in this note's text", "in a header or footer"]);
  });

  it("gives both statements, keeps other comments, and repeats none of its own", async () => {
    const [own, other] = ["EF05MA02", "EF05MA03"].map((code) => key.get(code).statement);
    const { copy, texts } = await commented(word(p(run(`(EF05MA02) ${other}`)), {
      "word/_rels/document.xml.rels": links("comments:notas.xml"),
      "word/notas.xml": part("comments", `<w:comment w:id="1">${p(run("Bom!"))}</w:comment>`),
    }));
    expect(texts).toEqual(["Bom!", expect.stringMatching(/^EF05MA02: Texto de outro código/)]);
    for (const said of [own, "Talvez seja EF05MA03", other]) expect(texts[1]).toContain(said);
    expect((await commented(copy)).texts).toEqual(texts);
  });
});

describe("conferir --comentar", () => {
  it("copies faulty plans under their own names, and replaces nobody's file", async () => {
    using space = createWorkspace();
    const plan = word(FALSE);
    for (const name of ["p/a/x.docx", "p/b/x.docx"]) writeAtomically(space.path(name), plan);
    writeAtomically(space.path("p/certo.docx"), word(p(run("EF05MA01"))));
    writeAtomically(space.path("p/x.txt"), "EF05MA91");
    const comment = (...args) => space.run("conferir", "p", "--comentar", ...args);
    const first = await comment("p/c");
    expect(first).toMatchObject({ code: 1, stderr: expect.stringContaining("x.txt: Sem cópia") });
    expect(["a/x.docx", "b/x.docx", "certo.docx"].map((name) => exists(space.path("p/c", name))))
      .toEqual([true, true, false]);
    expect(await comment("p/c")).toEqual(first);

    Deno.symlinkSync(space.path("p"), space.path("atalho"));
    for (const folder of ["p", "atalho"]) {
      expect((await comment(folder, "--sobrescrever")).code).toBe(2);
    }
    expect(Deno.readFileSync(space.path("p/a/x.docx"))).toEqual(plan);

    writeAtomically(space.path("d/b/x.docx"), "meu");
    expect((await comment("d")).code).toBe(2);
    expect([exists(space.path("d/a")), Deno.readTextFileSync(space.path("d/b/x.docx"))])
      .toEqual([false, "meu"]);
    expect((await comment("d", "--sobrescrever")).code).toBe(1);
  });
});
