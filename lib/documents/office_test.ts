import { describe, expect, it } from "vitest";
import { readWorkbook } from "../base/sheet_xlsx_reader.ts";
import { archive, links, workbook } from "../testing/document_files.ts";
import { createLocator } from "./document.ts";
import { readDocument } from "./read_document.ts";

const read = (bytes) => readDocument(bytes, "-");
const run = (text, look = "") => `<r><rPr>${look}</rPr><t>${text}</t></r>`;
const p = (text, properties = "") => `<p><pPr>${properties}</pPr>${run(text)}</p>`;
const tc = (inside, properties = "") => `<tc><tcPr>${properties}</tcPr>${inside}</tc>`;
const table = (...rows) => `<tbl>${rows.map((row) => `<tr>${row.join("")}</tr>`).join("")}</tbl>`;
const size = (width, height) => `cx="${width * 360000}" cy="${height * 360000}"`;
const photo = (width, height, attributes = "") =>
  `<p><r><anchor ${attributes}><extent ${size(width, height)}/><blip/></anchor></r></p>`;
const word = (body, more) =>
  read(archive({ "word/document.xml": `<document>${body}</document>`, ...more }));
const odt = (body, styles = "") =>
  read(archive({ "content.xml": `<content>${styles}<body>${body}</body></content>` }));
const RAISED = '<vertAlign val="superscript"/>';

const cellsOf = ({ text, tables }) =>
  tables.map(({ cells }) =>
    cells.map(({ start, end, row, column, rowSpan = 1, columnSpan = 1 }) =>
      `${row},${column} ${rowSpan}x${columnSpan} ${text.slice(start, end)}`
    )
  );
const headingsOf = ({ text, headings }) =>
  headings.map(({ start, end, level }) => `${level} ${text.slice(start, end)}`);
const unreadOf = ({ unread }) => unread.map(({ en }) => en.split(". ")[0]);
const placeOf = (document, text) => createLocator(document)(document.text.indexOf(text));

const GRID = [
  ["0,0 1x2 Semana", "0,2 1x1 Nota", "1,0 2x1 Terça", "1,2 1x1 a\vb", "2,1 1x1 c d"],
  ["0,0 1x1 c", "0,1 1x1 d"],
];

describe("a Word file", () => {
  it("keeps merged and nested cells and headings, at offsets in the composed text", async () => {
    const document = await word(
      p("Avaliac\u0327a\u0303o", '<pStyle val="Meu"/>') + table(
        [tc(p("Semana"), '<gridSpan val="2"/>'), tc(p("Nota"))],
        [tc(p("Terc\u0327a"), '<vMerge val="restart"/>'), tc(p("")), tc(p(" a") + p("") + p("b"))],
        [tc(p(""), "<vMerge/>"), tc(table([tc(p("c")), tc(p("d"))])), tc(p(""))],
      ) + p("Fim"),
      {
        "word/styles.xml": '<styles><style styleId="T2"><name val="heading 2"/></style>' +
          '<style styleId="Meu"><basedOn val="T2"/></style></styles>',
      },
    );
    expect(document.text).toBe("Avaliação\nSemana\tNota\nTerça\t\ta\vb\n\tc d\nFim");
    expect([cellsOf(document), headingsOf(document)]).toEqual([GRID, ["2 Avaliação"]]);
  });

  it("reads white letters only where something may lie behind them", async () => {
    const white = (text, more = "") => `<p>${run(text, `<color val="FFFFFF"/>${more}`)}</p>`;
    const dark = '<shd val="clear" fill="1F3864"/>';
    const body = p("a") + white("x") + white("b", dark) + table([tc(white("c"), dark)]);
    expect((await word(body)).text).toBe("a\n\nb\nc");
    expect((await word(`<background/>${white("x")}`)).text).toBe("x");
    const style = (more) => `<style family="text" name="W"><look color="#ffffff" ${more}/></style>`;
    const span = '<p>a<span style-name="W">b</span></p>';
    expect((await odt(span, style(""))).text).toBe("a");
    expect((await odt(span, style('background-color="#000000"'))).text).toBe("ab");
  });

  it("reads what the page shows", async () => {
    const runs = [
      run("5") + run("o", RAISED) + run(" EF05MA01") + run("2", RAISED),
      run(" cm") + run("2", RAISED),
      run(" x", "<vanish/>") + run(" x", "<dstrike/>") + run(" x", '<rStyle val="B"/>'),
      run(" sim", '<rStyle val="B"/><vanish val="0"/>'),
      '<del><r><footnoteReference id="1"/></r></del><r><footnoteReference id="2"/></r>',
      '<r><ddList><result val="1"/><listEntry val=" x"/><listEntry val=" lista"/></ddList></r>',
    ];
    const { text } = await word(`<p>${runs.join("")}</p>` + p("x", '<pStyle val="A"/>'), {
      "word/styles.xml": '<styles><style styleId="A"><basedOn val="B"/><rPr><vanish/></rPr>' +
        '</style><style styleId="B"><basedOn val="A"/><rPr><vanish/></rPr></style></styles>',
      "word/footnotes.xml": `<n><footnote id="1">${p("x")}</footnote><footnote id="2">${
        p("nota")
      }</footnote></n>`,
    });
    expect(text).toBe("5o EF05MA01 cm2 sim lista\n\nnota");
  });

  it("names a photo or an object, and not a logo, a letterhead or an equation", async () => {
    const object = (id) =>
      `<p><r><object><imagedata id="r"/><OLEObject ProgID="${id}"/></object></r></p>`;
    const design = photo(16, 3) + p("Escola") + photo(7, 3) + object("Equation.3");
    const header = {
      "word/header1.xml": `<h>${photo(19, 3)}${photo(21, 29, 'behindDoc="1"')}</h>`,
    };
    expect(unreadOf(await word(design, header))).toEqual([]);
    const rest = photo(15, 2) + photo(12, 16) + object("Excel.Sheet.12") + "<altChunk/>";
    expect(unreadOf(await word(design + rest, header))).toEqual([
      "Picture (line 6; line 7)",
      "Embedded sheet, object or file (line 8)",
      "Text embedded in another format (line 8)",
    ]);
  });

  it("names a picture of a logo's size where the skills would be", async () => {
    const [small, icon] = [photo(4, 2), photo(2, 2)];
    const rest = p("Atividade") + small;
    for (
      const [body, line] of [
        [p("3. Habilidades da BNCC:") + icon + small + rest, 4],
        [table([tc(p("Habilidades"))], [tc(small)], [tc(rest)]), 3],
        [
          table([tc(p("Dia")), tc(p("Código"))], [tc(small), tc(p("a"))], [tc(p("b")), tc(small)]),
          3,
        ],
        [table([tc(p("Dia")), tc(small)], [tc(p("Habilidade")), tc(p("a")), tc(small)]) + small, 2],
      ]
    ) expect(unreadOf(await word(body))).toEqual([`Picture (line ${line})`]);
  });

  it("reads charts and SmartArt", async () => {
    const { text } = await word('<p><chart r:id="r0"/><relIds r:dm="r1"/></p>', {
      "word/_rels/document.xml.rels": links("chart:c.xml", "diagramData:/word/d.xml"),
      "word/c.xml": `<c><rich>${p("título")}</rich><strCache><pt><v>eixo</v></pt></strCache></c>`,
      "word/_rels/c.xml.rels": links("chartUserShapes:u.xml"),
      "word/u.xml": `<u>${p("caixa")}</u>`,
      "word/d.xml": `<d><pt><t>${p("etapa")}</t></pt></d>`,
    });
    expect(text).toBe("\ntítulo\ncaixa\neixo\netapa");
  });
});

describe("an OpenDocument text", () => {
  it("keeps merged and nested cells and headings", async () => {
    const cell = (inside, spans = "") => `<table-cell ${spans}>${inside}</table-cell>`;
    const rows = (...all) =>
      `<table>${all.map((row) => `<table-row>${row.join("")}</table-row>`).join("")}</table>`;
    const covered = "<covered-table-cell/>";
    const document = await odt(
      '<h outline-level="3">Metas</h>' + rows(
        [cell("<p>Semana</p>", 'number-columns-spanned="2"'), covered, cell("<p>Nota</p>")],
        [cell("<p>Terça</p>", 'number-rows-spanned="2"'), cell(""), cell("<p>a</p><p>b</p>")],
        [covered, cell(rows([cell("<p>c</p>"), cell("<p>d</p>")]))],
      ),
    );
    expect([cellsOf(document), headingsOf(document)]).toEqual([GRID, ["3 Metas"]]);
  });

  it("reads what the page shows, and names a photo", async () => {
    const looks = [
      'display="none"',
      'text-line-through-style="solid"',
      'text-position="super 58%"',
    ];
    const document = await odt(
      `<p>EF05MA01${looks.map((_, at) => `<span style-name="${at}">9</span>`).join("")}</p>` +
        '<section display="none"><p>x</p></section>' +
        '<p><frame width="1in" height="1in"><image/></frame></p>' +
        '<p><frame width="14cm" height="9cm"><image/></frame></p>',
      looks.map((look, at) => `<style family="text" name="${at}"><text ${look}/></style>`).join(""),
    );
    expect([document.text, unreadOf(document)]).toEqual(["EF05MA01", ["Picture (line 4)"]]);
  });
});

describe("white letters in OpenDocument", () => {
  const style = (name, look, more = "") =>
    `<style family="text" name="${name}" ${more}><look ${look}/></style>`;
  const styles = style("W", 'color="#ffffff"') + style("Dark", 'background-color="#000080"') +
    style("Filled", 'fill="solid" fill-color="#000080"') +
    style("Heir", "", 'parent-style-name="Filled"') +
    style("Clear", 'fill="none"', 'parent-style-name="Filled"') +
    '<master-page name="M" style-name="Filled"/>';
  const letters = (text) => `<p><span style-name="W">${text}</span>.</p>`;
  const shown = async (body) => (await odt(body, styles)).text.match(/\w/g)?.join("");

  it("are read on a slide that has a colour or a picture", async () => {
    const slides = [
      `<page><frame style-name="Clear">${letters("x")}</frame></page>`,
      `<page><frame style-name="Heir">${letters("a")}</frame></page>`,
      `<page master-page-name="M">${letters("b")}</page>`,
      `<page><image/>${letters("c")}</page>`,
    ];
    expect(await shown(`<presentation>${slides.join("")}</presentation>`)).toBe("abc");
  });

  it("are read in a cell that has a colour, or may get one", async () => {
    const cell = (name, text) =>
      `<table-cell ${name && `style-name="${name}"`}>${letters(text)}</table-cell>`;
    const sheets = [
      `<table-row>${cell("Dark", "a") + cell("W", "x")}</table-row>`,
      `<table-column default-cell-style-name="Dark"/><table-row>${cell("", "b")}</table-row>`,
      `<table-row>${cell("W", "c")}</table-row><conditional-formats/>`,
    ].map((sheet) => `<table>${sheet}</table>`);
    expect(await shown(`<spreadsheet>${sheets.join("")}</spreadsheet>`)).toBe("abc");
  });
});

describe("a presentation", () => {
  it("reads white letters only where something may lie behind them", async () => {
    const fill = (colour) => `<solidFill><srgbClr val="${colour}"/></solidFill>`;
    const letters = `<cSld><spTree><sp><p>${
      run("a") + run("b", fill("FFFFFF"))
    }</p></sp></spTree></cSld>`;
    const textOn = async (slide, master) =>
      (await read(archive({
        "ppt/presentation.xml": '<p><sldIdLst><sldId r:id="r0"/></sldIdLst></p>',
        "ppt/_rels/presentation.xml.rels": links("slide:s.xml"),
        "ppt/s.xml": `<sld>${letters + slide}</sld>`,
        "ppt/_rels/s.xml.rels": links("slideLayout:l.xml"),
        "ppt/_rels/l.xml.rels": links("slideMaster:m.xml"),
        "ppt/m.xml": `<m>${master}</m>`,
      }))).text;
    expect(await textOn("", `<clrMap bg1="lt1"/><bgPr>${fill("FFFFFF")}</bgPr>`)).toBe("a");
    for (const dark of [`<spPr>${fill("1F3864")}</spPr>`, "<blip/>", '<clrMap bg1="dk1"/>']) {
      expect([await textOn(dark, ""), await textOn("", dark)]).toEqual(["ab", "ab"]);
    }
  });

  it("is read in the order shown, with its tables and notes", async () => {
    const slide = (shapes, attributes = "") =>
      `<sld ${attributes}><cSld><spTree>${shapes}</spTree></cSld></sld>`;
    const title = `<sp><nvSpPr><nvPr><ph type="title"/></nvPr></nvSpPr>${p("Metas")}</sp>`;
    const struck = '<sp><p><r><rPr strike="sngStrike"/><t>x</t></r></p></sp>';
    const grid = `<tbl><tr><tc gridSpan="2">${p("a")}</tc><tc hMerge="1"/>${tc(p("b"))}</tr></tbl>`;
    const stretched = `<grpSp><grpSpPr><xfrm><ext ${size(20, 12)}/><chExt ${size(2, 2)}/></xfrm>` +
      `</grpSpPr><pic><blip/><spPr><xfrm><ext ${size(2, 2)}/></xfrm></spPr></pic></grpSp>`;
    const order = [2, 0, 1].map((at) => `<sldId id="${at}" r:id="r${at}"/>`).join("");
    const document = await read(archive({
      "ppt/presentation.xml": `<p><sldIdLst>${order}</sldIdLst></p>`,
      "ppt/_rels/presentation.xml.rels": links("slide:0.xml", "slide:1.xml", "slide:2.xml"),
      "ppt/0.xml": slide(p("EF05MA99"), 'show="0"'),
      "ppt/1.xml": slide(grid + stretched),
      "ppt/2.xml": slide(struck + title),
      "ppt/_rels/1.xml.rels": links("notesSlide:n.xml"),
      "ppt/n.xml": slide(p("nota")),
    }));
    expect(document.text.match(/\w+/g)).toEqual(["Metas", "a", "b", "nota"]);
    expect([cellsOf(document), headingsOf(document), placeOf(document, "nota").slide])
      .toEqual([[["0,0 1x2 a", "0,2 1x1 b"]], ["1 Metas"], 3]);
    expect(unreadOf(document))
      .toEqual([
        "Hidden row, column, tab or slide that cites codes (slide 2)",
        "Picture (slide 3)",
      ]);
  });
});

describe("a workbook", () => {
  it("keeps an emoji that is written as its number", () => {
    expect(readWorkbook(workbook({ a: [["&#128512; &#x1F600; &#231;"]] }), "f")[0].rows)
      .toEqual([["😀 😀 ç"]]);
  });

  const c = (at, inside, more = "") => `<c r="${at}" t="inlineStr" ${more}><is>${inside}</is></c>`;

  it("reads white letters only where something may lie behind them", async () => {
    const row = `<row>${[0, 1, 2].map((at) => c("", `<t>${at}</t>`, `s="${at}"`)).join("")}</row>`;
    const styles = {
      "xl/styles.xml": '<s><fonts><font/><font><color theme="0"/></font></fonts><fills>' +
        '<fill><patternFill/></fill><fill><patternFill patternType="solid"/></fill></fills>' +
        '<cellXfs><xf/><xf fontId="1" fillId="0"/><xf fontId="1" fillId="1"/></cellXfs></s>',
    };
    expect((await read(workbook({ a: row }, styles))).text).toBe("0\t\t2");
    expect((await read(workbook({ a: `${row}<tablePart/>` }, styles))).text).toBe("0\t1\t2");
  });

  it("pays nothing for a far cell, and gives its address", async () => {
    const bytes = workbook({
      a: `<row>${c("A1", run("um")) + c("XFD1", run("dois"))}</row>` +
        `<row r="1048576">${c("B1048576", run("três"))}</row>`,
    });
    const document = await read(bytes);
    expect(document.text.length).toBeLessThan(100);
    expect(["dois", "três"].map((text) => placeOf(document, text).cell))
      .toEqual(["XFD1", "B1048576"]);
    expect(readWorkbook(bytes, "f"))
      .toEqual([{
        name: "a",
        rows: [["um"], ["", "três"]],
        lines: [1, 1048576],
        strays: ["XFD1"],
      }]);
  });

  it("reads what is shown, and names what is hidden only if it cites a code", async () => {
    const bytes = workbook({
      a: '<cols><col min="3" max="3" hidden="1"/></cols>' +
        `<row>${c("A1", run("EF05MA01") + run("1", RAISED)) + c("C1", run("x"))}</row>` +
        `<row hidden="1">${c("A2", run("EF05MA02"))}</row>` +
        `<row>${c("A3", "<t>x</t>", 's="1"')}<c s="2"><v>46083</v></c></row>` +
        `<mergeCell ref="A1:B1"/><formula1>'(opções)'!A1</formula1>`,
      "(opções)": [["EF05MA03"]],
      "(antiga)": [["EF05MA04"]],
    }, {
      "xl/styles.xml": "<s><fonts><font/><font><strike/></font></fonts>" +
        '<cellXfs><xf/><xf fontId="1"/><xf numFmtId="14"/></cellXfs></s>',
    });
    const document = await read(bytes);
    expect(cellsOf(document)).toEqual([["0,0 1x2 EF05MA01", "2,1 1x1 2026-03-02"]]);
    expect(unreadOf(document))
      .toEqual(["Hidden row, column, tab or slide that cites codes (tab a, A2; tab (antiga))"]);
    expect(readWorkbook(bytes, "f")[0].rows.slice(1)).toEqual([["EF05MA02"], ["x", "2026-03-02"]]);
  });

  it("takes a banner and its matching foot for a letterhead", async () => {
    const strip = (row, width, height) =>
      `<a><from><row>${row}</row></from><ext ${size(width, height)}/><pic><blip/></pic></a>`;
    const document = await read(workbook({ a: [[], [], ["EF05MA01"]] }, {
      "xl/_rels/tab0.xml.rels": links("drawing:d.xml"),
      "xl/d.xml": `<d>${strip(0, 27, 5) + strip(4, 16, 2) + strip(9, 27, 2)}</d>`,
    }));
    expect(unreadOf(document)).toEqual(["Picture (tab a, A5)"]);
  });

  it("reads a text box, and names a photo, a floating list and a formula never run", async () => {
    const anchor = (row, inside) => `<a><from><col>1</col><row>${row}</row></from>${inside}</a>`;
    const picture = (row, side) => anchor(row, `<ext ${size(side, side)}/><pic><blip/></pic>`);
    const document = await read(
      workbook({ a: "<row><c><f>SUM(B1:B2)</f></c><c><f>D1&amp;E1</f></c></row>" }, {
        "xl/_rels/tab0.xml.rels": links("drawing:d.xml", "ctrlProp:c.xml"),
        "xl/d.xml": `<d>${picture(0, 3) + anchor(4, p("caixa")) + picture(8, 12)}</d>`,
        "xl/c.xml": '<c objectType="Drop"/>',
      }),
    );
    expect(placeOf(document, "caixa")).toEqual({ sheet: "a", line: 5, cell: "B5" });
    expect(unreadOf(document)).toEqual([
      "Formula with no saved result (tab a, B1)",
      "Picture (tab a, B9)",
      "Drop-down or form field (tab a)",
    ]);
  });
});
