import { describe, expect, it } from "vitest";
import { draw, pdf, write } from "../testing/document_files.ts";
import { createLocator } from "./document.ts";
import { readDocument } from "./read_document.ts";

const read = (...args) => readDocument(pdf(...args), "a.pdf");
/** Cells of 150 by 50 points, drawn one at a time. */
const table = (rows, down, isRuled) =>
  rows.flatMap((row, at) =>
    row.map((text, column) => {
      const [x, top] = [60 + 150 * column, down + 50 * at];
      return (isRuled ? `${x} ${750 - top} 150 50 re S\n` : "") + write(text, x + 3, top + 12);
    })
  ).join("");
const rowsOf = ({ text, tables }) =>
  tables.map(({ cells }) => {
    const rows = [];
    for (const { row, column, start, end } of cells) {
      (rows[row] ??= [])[column] = text.slice(start, end).replaceAll("\v", "\n");
    }
    return rows.map((row) => Array.from(row, (cell) => cell ?? ""));
  });
const unreadIn = async (...args) => (await read(...args)).unread.map(({ en }) => en.slice(0, 17));

const PLAN = write("EF05MA01 Medir a linha da pipa.", 60, 150);
const HEADER = ["Aula", "Segunda", "Terça"];
const FIRST = ["Primeira", "EF05MA01 Medir a\nlinha da pipa.", "EF05MA02 Contar as\njanelas"];
const LAST = ["Segunda aula", "", "EF05MA04 Assar."];

describe("a PDF's tables", () => {
  for (const isRuled of [true, false]) {
    const kind = isRuled ? "ruled" : "unruled";
    it(`gives ${kind} cells their rows and columns, upright or on their side`, async () => {
      const rows = [["", "Segunda", "Terça"], FIRST, LAST];
      const page = write("Plano da semana", 60, 60, "/F1 16 Tf") + table(rows, 100, isRuled);
      for (const turn of ["", "0 1 -1 0 800 0 cm "]) {
        const document = await read([turn + page]);
        expect(rowsOf(document)).toEqual([rows]);
        expect(document.headings).toEqual([{ start: 0, end: 15, level: 1 }]);
      }
    });

    it(`joins ${kind} rows that run over a page, and no other`, async () => {
      const page = (rows, down) =>
        write("Escola do Mirante", 60, 40) + table(rows, down, isRuled) + write("1", 300, 780);
      const rest = ["", "", "do farol.\nEF05MA03 Pintar."];
      for (const header of [[], [HEADER]]) {
        const start = page([HEADER, FIRST], 600);
        const cut = await read([start, page([...header, rest, LAST], 90)]);
        expect(rowsOf(cut)).toEqual([[HEADER, FIRST.with(2, `${FIRST[2]}\n${rest[2]}`), LAST]]);
        const placeOf = createLocator(cut);
        expect([2, 3, 4].map((last) => placeOf(cut.text.indexOf(`EF05MA0${last}`)).page))
          .toEqual([1, 2, 2]);
        expect(rowsOf(await read([start, page([...header, LAST], 90)])))
          .toEqual([[HEADER, FIRST, LAST]]);
      }
    });
  }

  it("spans a merged cell, and mends a code that a narrow cell broke", async () => {
    const merged = `60 650 300 50 re S ${write("Semana", 190, 120)}`;
    const document = await read([merged + table([["EF05MA\n01", "Medir"]], 150, true)]);
    expect(document.text).toBe("Semana\nEF05MA01\tMedir");
    expect(document.tables[0].cells[0]).toMatchObject({ column: 0, columnSpan: 2 });
  });

  it("reads a table that is drawn a line at a time", async () => {
    const lines = [["Dia", "Habilidade"], ["Segunda", "EF05MA01 Medir a"], ["", "linha da pipa."]];
    const page = [...lines, ["Terça", "EF05MA02"]]
      .map(([day, text], at) => write(day, 60, 100 + 12 * at) + write(text, 200, 100 + 12 * at));
    expect(rowsOf(await read([page.join("")]))[0][1]).toEqual(["Segunda", FIRST[1]]);
  });

  it("parts cells that nearly touch, where others start", async () => {
    const rows = ["Terça", "Quarta", "Quinta", "Um segundo"].map((day) => [day, "EF05MA01"]);
    const page = rows.map(([day, code], at) =>
      write(day, 60, 100 + 20 * at) + write(code, 125, 100 + 20 * at)
    );
    expect(rowsOf(await read([page.join("")]))).toEqual([rows]);
  });

  it("takes no gap of a justified line, nor a page's two columns, for a table", async () => {
    const justified = write("EF05MA01", 60, 100) + write("Medir", 140, 100) +
      write("a linha da pipa\nde", 60, 112) + write("papel", 140, 124);
    expect((await read([justified])).text).toBe("EF05MA01 Medir\na linha da pipa\nde papel");
    const columns = write("Um\n".repeat(30), 60, 100) + write("Dois\n".repeat(30), 300, 100);
    expect((await read([columns])).text).toBe(`${"Um\n".repeat(30)}${"\nDois".repeat(30)}`);
  });
});

describe("a PDF's letters", () => {
  it("reads them as printed", async () => {
    const cases = [
      [write("Allan EF05MA01", 60, 100) + write("Allan EF05MA01", 60.4, 100), "Allan EF05MA01"],
      ["BT /F1 10 Tf 60 700 Td [(ac) 600 (¸~) 600 (ao ´) 600 (e)] TJ ET", "ação é"],
      [write("EF05MA01", 60, 100) + write("2", 108, 96, "/F1 6 Tf"), "EF05MA01"],
      [write("EF05MA01", 60, 100) + write("a", 108, 96, "/F1 6 Tf"), "EF05MA01"],
      [`${write("Sim não", 60, 100)} 84 703 m 102 703 l S 60 699 m 78 699 l S`, "Sim"],
      [`50 690 90 30 re f ${write("Claro", 60, 100, "1 g")}`, "Claro"],
    ];
    for (const [page, text] of cases) expect((await read([page])).text).toBe(text);
  });

  it("leaves out what does not show, unless it is a scan's OCR", async () => {
    for (const style of ["3 Tr", "1 g", "/F1 0.5 Tf", "ET 0 0 9 9 re W n BT"]) {
      expect((await read([PLAN + write("EF05MA99", 60, 300, style)])).text).not.toContain("MA99");
    }
    expect(await read([draw("A", 0, 0, 600, 800) + write("EF05MA99", 60, 300, "3 Tr")]))
      .toMatchObject({ text: "EF05MA99", unread: [] });
    const recognised = write("Para casa: medir a linha da pipa.", 60, 300, "3 Tr");
    expect(await unreadIn([PLAN, draw("A", 0, 0, 600, 800) + recognised])).toEqual([]);
  });

  it("reads on past a bad number in a drawing", async () => {
    for (const isPacked of [false, true]) {
      expect(await read([`9 9 m -inf 20 l -nan 3 l S ${write("A -inf b", 60, 99)}`], { isPacked }))
        .toMatchObject({ text: "A -inf b", unread: [] });
    }
  });
});

describe("what a PDF does not give as text", () => {
  it("names a scan, with a signature or in strips, and a large picture", async () => {
    const signature = write(`${"Assinado digitalmente. ".repeat(4)}\n`.repeat(5), 20, 740);
    const strips = Array.from({ length: 80 }, (_, at) => draw("A", 0, 10 * at, 600, 10)).join("");
    const scan = draw("A", 0, 0, 600, 800);
    const stamp = write("Confere com o original", 200, 400);
    for (
      const page of [
        scan + signature,
        scan + stamp,
        scan + PLAN,
        strips,
        PLAN + draw("A", 60, 200, 400, 90),
      ]
    ) {
      expect(await unreadIn([PLAN, page])).toEqual(["Page 2: a picture"]);
    }
    expect(await unreadIn([PLAN, scan + stamp, scan + stamp])).toEqual(["Pages 2, 3: a pic"]);
  });

  it("names a picture of a logo's size where the skills would be", async () => {
    const label = write("Habilidades:", 60, 200);
    for (const [x, down] of [[60, 210], [200, 190]]) {
      expect(await unreadIn([label + draw("A", x, down, 120, 40)])).toEqual(["Page 1: a picture"]);
    }
    expect(await unreadIn([label + draw("A", 60, 400, 120, 40)])).toEqual([]);
  });

  it("takes no alarm at a logo, a letterhead or a watermark", async () => {
    const marks = [[60, 200, 120, 120], [0, 10, 600, 110], [150, 250, 300, 300]];
    for (const mark of marks) expect(await unreadIn([draw("A", ...mark) + PLAN])).toEqual([]);
    const designed = draw("A", 0, 0, 600, 800) + PLAN;
    expect(await unreadIn([designed, designed])).toEqual([]);
    expect(await unreadIn([designed + write("Medir a linha da pipa.\n".repeat(40), 60, 120)]))
      .toEqual([]);
    const [a, b] = ["A", "B"].map((name) => PLAN + draw(name, 60, 200, 400, 200));
    expect(await unreadIn([a, a, b])).toEqual(["Page 3: a picture"]);
  });

  it("names a font with no letters, outlined text, a damaged page and an attachment", async () => {
    const outlines = "100 400 m 101 405 104 405 105 400 c f ".repeat(200);
    for (const page of [write("Resolver equacoes", 60, 300, "/F2 10 Tf"), outlines]) {
      expect(await unreadIn([PLAN + page])).toEqual(["Page 1: text that"]);
    }
    for (const before of ["", "q Q ".repeat(300), "q Q ".repeat(800)]) {
      expect(await unreadIn([PLAN, `${before} ) ${PLAN}`])).toEqual(["Page 2: damaged c"]);
    }
    const catalog = "/Names<</EmbeddedFiles<</Names[(a)<</F(b.docx)/EF<</F 5 0 R>>>>]>>>>";
    expect((await read([PLAN], { catalog })).unread[0].en).toMatch(/^The attachment b.docx/);
  });
});
