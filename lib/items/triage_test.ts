import { afterAll, describe, expect, it } from "vitest";
import { CheckError } from "../base/errors.ts";
import { readWorkbook } from "../base/sheet_xlsx_reader.ts";
import { formatSheet, workbookPieces } from "../base/sheet_writer.ts";
import { writeAtomically } from "../base/files.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { generateBank } from "./generate.ts";
import {
  applyTriageFile,
  falseCodeItems,
  freezeBank,
  pendingItems,
  triageSheet,
  triageWorkbook,
  withHistory,
  withKnownTriage,
} from "./triage.ts";

describe("triage", () => {
  const path = Deno.makeTempFileSync();
  afterAll(() => Deno.removeSync(path));
  const bank = generateBank(inventedKey(), { design: "v2" });
  const [first, second] = falseCodeItems(bank);
  const apply = (target, sheet, day = "2026-01-02") => {
    Deno.writeTextFileSync(path, sheet);
    return applyTriageFile(target, path, day);
  };
  const allClean = () => apply(bank, triageSheet(bank).replaceAll(";;;;", ";limpo;;;"));

  it("records a row's category, sources, author and day", async () => {
    const triaged = await apply(
      bank,
      `Código,Categoria,Fontes,Por\n${first.codigo.toLowerCase()},Cinzenta Federal,"a\nb",equipe`,
    );
    expect(falseCodeItems(triaged)[0].verificacao_antivexame).toEqual({
      status: "ok",
      categoria: "cinzenta-federal",
      fontes: ["a", "b"],
      por: "equipe",
      verificado_em: "2026-01-02",
    });
    expect(pendingItems(triaged)).toHaveLength(59);
    expect(await apply(triaged, triageSheet(triaged), "2027-01-01")).toEqual(triaged);
  });

  it("keeps a finding's sources and notes when their columns are gone", async () => {
    const found = `codigo;categoria;fontes;por;notas\n${first.codigo};derivado;livro;equipe;p. 3`;
    const triaged = await apply(bank, found);
    const base = triageSheet(triaged).match(/v\w{8}/)[0];
    const sheet = `codigo;categoria;versao_da_linha\n${first.codigo};derivado;${base}`;
    expect(await apply(triaged, sheet, "2027-01-01")).toEqual(triaged);
    const prefilled = { ...triaged, triagens_anteriores: undefined };
    expect(await apply(prefilled, `codigo;categoria\n${first.codigo};derivado`)).toEqual(prefilled);
  });

  it("keeps a category under a blank cell, and clears it on request", async () => {
    expect(
      pendingItems(
        await apply(await allClean(), triageSheet(bank).replace(";;;;", ";limpo;;;")),
      ),
    )
      .toEqual([]);
    expect(
      pendingItems(await apply(await allClean(), `codigo;categoria\n${first.codigo};pendente`)),
    )
      .toEqual([first]);
  });

  for (
    const [name, rows, message] of [
      ["an unfilled sheet", `;${first.codigo};`, "no row has a categoria"],
      ["an unknown category", `;${first.codigo};talvez`, ':2: categoria is "talvez"'],
      ["a code that is not in the bank", ";EF01MA01;limpo", "no false code EF01MA01"],
      ["an id and a code that disagree", `${second.id};${first.codigo};limpo`, "no false code"],
      ["conflicting rows", `${first.id};;limpo\n${first.id};;derivado`, "triaged differently"],
    ]
  ) {
    it(`refuses ${name}`, async () => {
      await expect(apply(bank, `item_id;codigo;categoria\n${rows}`)).rejects.toThrow(message);
    });
  }

  it("freezes only a fully triaged bank, which then takes no change", async () => {
    expect(() => freezeBank(bank, "2026-01-03")).toThrow(CheckError);
    const frozen = freezeBank(await allClean(), "2026-01-03");
    expect(freezeBank(frozen, "2027-01-01").congelado_em).toBe("2026-01-03");
    await expect(apply(frozen, `codigo;categoria\n${first.codigo};derivado`)).rejects.toThrow(
      "frozen",
    );
  });
});

describe("copies of one checklist", () => {
  const folder = Deno.makeTempDirSync();
  afterAll(() => Deno.removeSync(folder, { recursive: true }));
  const bank = generateBank(inventedKey(), { design: "v2" });
  // The first two codes come prefilled, and the rest blank.
  for (const item of falseCodeItems(bank).slice(0, 2)) {
    const found = { categoria: "limpo", por: "equipe", notas: '=nada  achado;\r\n"ver" ' };
    item.verificacao_antivexame = { status: "ok", ...found };
  }
  const findings = (triaged) => falseCodeItems(triaged).map((one) => one.verificacao_antivexame);
  const categories = (triaged) => findings(triaged).slice(0, 4).map((one) => one?.categoria);

  // Release 0.1.0 wrote the first seven columns.
  for (const [format, width] of [["csv", 9], ["xlsx", 9], ["csv", 7], ["xlsx", 7]]) {
    /** Reads into `target` a copy of the sheet of `source`, with the cells of some rows edited. */
    const read = async (target, edits, { source = bank, onWarning } = {}) => {
      const [sheet] = await readWorkbook(triageWorkbook(source), "sheet");
      const [header, ...rows] = sheet.rows.map((row) => row.slice(0, width));
      const filled = rows.map((row, at) => header.map((name, i) => edits[at]?.[name] ?? row[i]));
      const path = `${folder}/copy.${format}`;
      writeAtomically(path, (format === "csv" ? formatSheet : workbookPieces)(header, filled));
      return await applyTriageFile(target, path, "2026-01-02", onWarning);
    };
    const kind = `${format}, ${width} columns`;

    it(`keep both people's work, in either order and when read again (${kind})`, async () => {
      const one = { 0: { categoria: "derivado" }, 2: { categoria: "limpo" }, 4: { notas: "ver" } };
      const other = { 1: { categoria: "pendente" }, 3: { categoria: "cinzenta-federal" } };
      for (const order of [[one, other], [other, one], [one, other, one, other]]) {
        let triaged = bank;
        for (const edits of order) triaged = withKnownTriage(await read(triaged, edits), [bank]);
        expect(categories(triaged)).toEqual(["derivado", undefined, "limpo", "cinzenta-federal"]);
        expect(findings(triaged)[4].notas).toBe("ver");
      }
    });

    it(`refuse two findings that disagree, and join two that agree (${kind})`, async () => {
      for (const row of [0, 2]) {
        const found = (categoria, por) => ({ [row]: { categoria, por, fontes: `fonte ${por}` } });
        const triaged = await read(bank, found("derivado", "a"));
        await expect(read(triaged, found("cinzenta-federal", "b")))
          .rejects.toThrow("is cinzenta-federal (b) here, but derivado (a) before");
        expect(findings(await read(triaged, found("derivado", "b")))[row])
          .toMatchObject({ categoria: "derivado", por: "a, b", fontes: ["fonte a", "fonte b"] });
      }
    });

    it(`keep what was read by a release that kept no history (${kind})`, async () => {
      const first = await read(bank, {
        0: { categoria: "derivado" },
        2: { categoria: "derivado" },
      });
      const stored = withHistory({ ...first, triagens_anteriores: undefined }, [bank]);
      expect(categories(await read(stored, { 1: { categoria: "derivado" } })))
        .toEqual(["derivado", "derivado", "derivado", undefined]);
      await expect(read(stored, { 2: { categoria: "limpo" } })).rejects.toThrow("differently");
    });

    if (width < 9) continue;
    it(`let a new sheet replace a finding, and say so (${kind})`, async () => {
      const source = await read(bank, { 0: { categoria: "derivado" } });
      const warnings = [];
      const onWarning = (message) => warnings.push(message);
      const triaged = await read(source, { 0: { categoria: "limpo" } }, { source, onWarning });
      expect(categories(triaged)[0]).toBe("limpo");
      expect(warnings).toEqual([
        expect.stringContaining("was derivado (equipe), and is now limpo"),
      ]);
    });
  }
});
