import { afterAll, describe, expect, it } from "vitest";
import { CheckError } from "../base/errors.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { generateBank } from "./generate.ts";
import {
  applyTriageFile,
  falseCodeItems,
  freezeBank,
  pendingItems,
  triageSheet,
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

  it("keeps a category under a blank cell, and clears it on request", async () => {
    expect(
      pendingItems(
        await apply(await allClean(), triageSheet(bank).replace(";;;;", ";derivado;;;")),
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
