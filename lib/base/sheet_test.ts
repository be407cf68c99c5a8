import { Buffer } from "node:buffer";
import { join } from "node:path";
import * as fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { afterAll, describe, expect, it } from "vitest";
import { InputError } from "./errors.ts";
import { parseSheet, readSheet } from "./sheet.ts";
import { formatSheet, workbookPieces } from "./sheet_writer.ts";
import { readWorkbook } from "./sheet_xlsx_reader.ts";
import { normalizeText } from "./text.ts";

const LAYOUT = {
  columns: ["item_id", "parafrase", "resposta"],
  required: [["item_id"], ["resposta"]],
  prose: ["resposta"],
};
const rowsOf = (text) =>
  parseSheet(normalizeText(text.replace(/^\ufeff/, "")), LAYOUT, "f.csv").rows;
const cellsOf = (text) => rowsOf(text).map(({ cells }) => cells);

const awkwardText = fc.string({
  unit: fc.constantFrom(..."ab ãç;,|\t\n\"'=+-@#1\u00a0😀", "\r\n", "e\u0301"),
});

describe("formatSheet", () => {
  it("writes what Brazilian Excel expects", () => {
    expect(formatSheet(["modelo", "nota"], [["a; b", -86.4], ["c, d", null], ["e", NaN]]))
      .toBe('\ufeffmodelo;nota\r\n"a; b";-86,4\r\n"c, d";\r\ne;\r\n');
  });

  it("keeps text from running as a formula", () => {
    expect(formatSheet(["x"], [["=1+1"], ["- um"], ["@a"], [" +1"], ["a=b"]]))
      .toBe("\ufeffx\r\n'=1+1\r\n'- um\r\n'@a\r\n' +1\r\na=b\r\n");
  });

  it("round-trips any text through the reader", () => {
    fc.assert(
      fc.property(fc.array(awkwardText), (answers) => {
        const sheet = formatSheet(["item_id", "resposta"], answers.map((text) => ["a", text]));
        expect(cellsOf(sheet).map(({ resposta }) => resposta ?? ""))
          .toEqual(answers.map((text) => normalizeText(text).trim()));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("parseSheet", () => {
  it("finds the same cells, on their lines, however the sheet was saved", () => {
    const saving = fc.record({
      delimiter: fc.constantFrom(",", ";", "\t"),
      declared: fc.boolean(),
      titles: fc.array(fc.constantFrom("", "Respostas, 2ª etapa; equipe", ";;"), { maxLength: 3 }),
      header: fc.constantFrom(["item_id", "resposta"], [" Item ID", "RESPOSTA "]),
      gap: fc.constantFrom("", "\n", " \n"),
    });
    const answers = fc.array(awkwardText.map((text) => normalizeText(`x${text}x`)));
    fc.assert(
      fc.property(saving, answers, ({ delimiter, declared, titles, header, gap }, texts) => {
        let sheet = [...declared ? [`sep=${delimiter}`] : [], ...titles, ""].join("\n") +
          ["obs", ...header].join(delimiter) + "\n";
        const expected = texts.map((resposta, index) => {
          sheet += gap;
          const place = `f.csv:${sheet.split("\n").length}`;
          sheet += ["", `a-${index}`, `"${resposta.replaceAll('"', '""')}"`].join(delimiter) + "\n";
          return { cells: { item_id: `a-${index}`, resposta }, place };
        });
        expect(rowsOf(sheet)).toEqual(expected);
      }),
      { seed: 2, numRuns: 200 },
    );
  });

  it("reads any text or refuses it with its line", () => {
    fc.assert(
      fc.property(awkwardText, (body) => {
        try {
          for (const { place } of rowsOf(`item_id;resposta\n${body}`)) {
            expect(place).toMatch(/:\d+$/);
          }
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).toMatch(/^f\.csv:\d+: /);
        }
      }),
      { seed: 3, numRuns: 500 },
    );
  });

  it("accepts bare quotes, short rows and a repeated header", () => {
    const sheet = 'item_id,resposta\na, Diz "sim" aqui\nb,"Sim" mesmo\nItem_ID,Resposta\nc\n';
    expect(cellsOf(sheet)).toEqual([
      { item_id: "a", resposta: 'Diz "sim" aqui' },
      { item_id: "b", resposta: '"Sim" mesmo' },
      { item_id: "c" },
    ]);
  });

  it("reads a missing value as a blank unless it is quoted, and says so", () => {
    const sheet = '"","item_id","resposta"\n"1","a",NA\n"2","b","NA"\n"3","c",nan\n"4","d",NA';
    const { rows, warnings } = parseSheet(sheet, LAYOUT, "f.csv");
    expect(rows.map(({ cells }) => cells.resposta)).toEqual([
      undefined,
      "NA",
      undefined,
      undefined,
    ]);
    expect(warnings[0]).toBe("f.csv:2: resposta is NA, which was read as a blank (2 rows)");
    expect(cellsOf(formatSheet(["item_id", "resposta"], [["a", "NA"]]))[0].resposta).toBe("NA");
  });

  it("warns of a spill that it cannot tell from a note, and not of a quoted reply", () => {
    const warningsOf = (text) => parseSheet(text, LAYOUT, "f.csv").warnings;
    expect(warningsOf("item_id, resposta, obs\na, Não, nunca"))
      .toEqual(["f.csv:2: obs is not read. Check that it is not the rest of resposta (1 row)"]);
    expect(warningsOf('item_id,resposta,obs\na,"Não", nunca')).toEqual([]);
    expect(warningsOf("n,item_id,resposta\n1,a,Não\nnunca")[0]).toContain("f.csv:3: this row has");
  });

  for (
    const [name, sheet, message] of [
      ["an empty file", "\n", "f.csv: is empty"],
      ["a missing column", "item_id;texto\na;b", "name the columns item_id and resposta"],
      ["a repeated column", "item_id;resposta;Resposta\n", "f.csv:1: two columns are named"],
      ["an unquoted delimiter", "item_id,resposta\na,Não, nunca", "f.csv:2: this row has more"],
      ["one before a blank cell", "item_id,resposta,obs\na,b,\nc,Não, nunca,", "f.csv:3: this row"],
      ["one before a note", "item_id,resposta,obs\na,Não, nunca", "f.csv:2: resposta seems to run"],
      ["one before a read column", "resposta,item_id\nNão, nunca", "f.csv:2: resposta seems to"],
      [
        "one before a nameless column",
        "item_id;resposta;\na;Não;mas",
        "f.csv:2: column 3 has text",
      ],
      ["one that pandas has named", "item_id;resposta;Unnamed: 2\na;b;c", "f.csv:2: column 3 has"],
      ["a quote never closed", 'item_id;resposta\na;b\nc;"d\ne;f', "f.csv:3: the quotes"],
      ["a quote that swallows rows", 'item_id;resposta\na;"b\nc;"d"\n', "f.csv:2: the quotes"],
      ["a formula's error", "item_id;resposta\na;#NOME?", "f.csv:2: resposta is #NOME?"],
    ]
  ) it(`refuses ${name}`, () => expect(() => rowsOf(sheet)).toThrow(message));
});

describe("workbooks", () => {
  const LAYOUT = { columns: ["id", "resposta"], required: [["resposta"]], prose: ["resposta"] };
  const TAB = "xl/worksheets/sheet1.xml";
  const workbook = (rows) => Buffer.concat([...workbookPieces(LAYOUT.columns, rows, ["resposta"])]);
  const folder = Deno.makeTempDirSync();
  afterAll(() => Deno.removeSync(folder, { recursive: true }));
  const read = (bytes) => {
    Deno.writeFileSync(join(folder, "f.xlsx"), bytes);
    return readSheet(join(folder, "f.xlsx"), LAYOUT);
  };
  const withAnswerCell = (xml) => {
    const parts = unzipSync(workbook([["a", ""]]));
    const tab = strFromU8(parts[TAB]).replace('<c r="B2" s="2"/>', xml);
    return zipSync({ ...parts, [TAB]: strToU8(tab) });
  };

  it("give back any text and number", async () => {
    const text = fc.string({ unit: fc.constantFrom(..."aã <>&\"'=\n\r\t\x01😀", "_x0041_") });
    await fc.assert(
      fc.asyncProperty(text, async (cell) => {
        const [{ rows }] = await readWorkbook(workbook([[-1.5, `${cell}.`]]), "f");
        expect(rows[1]).toEqual(["-1.5", normalizeText(`${cell}.`).trim()]);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it("format the answers' column as text, and hold no formula", () => {
    const parts = unzipSync(workbook([["a", "=1+1"]]));
    const [, style] = /<col min="2"[^>]* style="(\d)"/.exec(strFromU8(parts[TAB]));
    const formats = strFromU8(parts["xl/styles.xml"]).split("<cellXfs")[1].split("<xf ").slice(1);
    expect(formats[style]).toContain('numFmtId="49"');
    expect(strFromU8(parts[TAB])).not.toContain("<f>");
  });

  it("name a row by its number, blank rows counted", async () => {
    const { rows } = await read(workbook([[], ["a", "Sim"]]));
    expect(rows).toEqual([
      { cells: { id: "a", resposta: "Sim" }, place: `${join(folder, "f.xlsx")}:3` },
    ]);
  });

  it("lose no reply that was taken for a formula", async () => {
    await expect(read(withAnswerCell('<c r="B2" t="e"><f>- um</f><v>#NAME?</v></c>'))).rejects
      .toThrow("f.xlsx:2: resposta is #NAME?");
    const { rows } = await read(withAnswerCell('<c r="B2"><f>== Sim ==</f><v /></c>'));
    expect(rows[0].cells.resposta).toBe("=== Sim ==");
  });

  it("are refused with the cause when they cannot be read", async () => {
    await expect(read(workbook([]).subarray(0, 900))).rejects.toThrow("is a damaged workbook");
    await expect(read(zipSync({ "content.xml": strToU8("<a/>") }))).rejects.toThrow("not an .xlsx");
    await expect(read(workbook([["a", "Não", "mas"]]))).rejects.toThrow("f.xlsx:2: column 3 has");
  });
});
