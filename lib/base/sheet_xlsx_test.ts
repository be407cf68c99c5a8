import { Buffer } from "node:buffer";
import { join } from "node:path";
import * as fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { afterAll, describe, expect, it } from "vitest";
import { readSheet } from "./sheet.ts";
import { readWorkbook } from "./sheet_xlsx_reader.ts";
import { workbookPieces } from "./sheet_writer.ts";
import { normalizeText } from "./text.ts";

const LAYOUT = { columns: ["id", "resposta"], required: [["resposta"]], prose: ["resposta"] };
const TAB = "xl/worksheets/sheet1.xml";
const workbook = (rows) => Buffer.concat([...workbookPieces(LAYOUT.columns, rows, ["resposta"])]);

describe("workbooks", () => {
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
