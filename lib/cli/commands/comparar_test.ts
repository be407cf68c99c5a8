import { describe, expect, it } from "vitest";
import { saveBank, serializeBank } from "../../items/bank_file.ts";
import { generateBank } from "../../items/generate.ts";
import { falseCodeItems } from "../../items/triage.ts";
import { inventedKey } from "../../testing/invented_curriculum.ts";
import { createWorkspace } from "../../testing/workspace.ts";

describe("comparar", () => {
  it("finds no difference under another triage, and refuses a bank cut by hand", async () => {
    using workspace = createWorkspace();
    const bank = generateBank(inventedKey());
    const triaged = structuredClone(bank);
    for (const item of falseCodeItems(triaged)) {
      item.verificacao_antivexame = { status: "ok", categoria: "derivado" };
    }
    saveBank(workspace.path("a.json"), bank);
    saveBank(workspace.path("b.json"), triaged);
    const cut = { ...bank, itens: bank.itens.slice(0, 20) };
    Deno.writeTextFileSync(workspace.path("c.json"), serializeBank(cut));
    for (const name of ["a", "b", "c"]) {
      const round = ["--rodada", name];
      await workspace.run("executar", ...round, "--modelos", "base-sim", "--itens", `${name}.json`);
      await workspace.run("avaliar", ...round);
    }

    for (const [first, second] of ["ab", "ba"]) {
      const { stdout } = await workspace.run(
        "comparar",
        "--rodada",
        first,
        "--com",
        second,
        "--json",
      );
      expect(JSON.parse(stdout)).toMatchObject({
        comparacoes: [{ diferenca: 0, p: 1 }],
        aviso: expect.stringContaining("triage of 60 false codes"),
      });
    }
    expect(await workspace.run("comparar", "--rodada", "a", "--com", "c")).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/different banks: gerado-\w+ and editado-\w+/),
    });
  }, 60_000);
});
