import { describe, expect, it } from "vitest";
import { exists, projectPath, writeAtomically } from "../../base/files.ts";
import { sha256OfFile } from "../../base/hash.ts";
import { writeJson } from "../../base/json.ts";
import { workbookPieces } from "../../base/sheet_writer.ts";
import { readWorkbook } from "../../base/sheet_xlsx_reader.ts";
import { loadPinnedKey } from "../../sources/load_key.ts";
import { inventedLearnings } from "../../testing/invented_curriculum.ts";
import { lacksRealData } from "../../testing/real_data.ts";
import { createWorkspace } from "../../testing/workspace.ts";

const BANK = "itens/itens-v3.json";

describe("gerar, triar and congelar", () => {
  it("take a bank from its seed to frozen, and never write over someone's work", async () => {
    using workspace = createWorkspace();
    const read = (path) => Deno.readTextFileSync(workspace.path(path));
    expect((await workspace.run("gerar")).stdout).toMatch(/bank gerado-\w+, 900 items/);
    expect((await workspace.run("gerar")).stdout).toContain("already holds");
    expect((await workspace.run("congelar", "--itens", BANK)).code).toBe(1);

    await workspace.run("triar", "--itens", BANK);
    const filled = read("triagem.csv").replaceAll(";;;;", ";limpo;;;");
    Deno.writeTextFileSync(workspace.path("triagem.csv"), filled);
    expect((await workspace.run("triar", "--itens", BANK)).code).toBe(2);
    expect((await workspace.run("triar", "--itens", BANK, "--arquivo", "triagem.csv")).stdout)
      .toContain("200 limpo");
    expect((await workspace.run("congelar", "--itens", BANK)).code).toBe(0);

    expect((await workspace.run("gerar")).stderr).toContain("--sobrescrever");
    expect(JSON.parse(read(BANK)).congelado_em).toMatch(/^\d{4}-\d\d-\d\d$/);
  });

  it("write a part's bank under its own name, and warn of a key that was cut down", async () => {
    using workspace = createWorkspace();
    const aprendizagens = inventedLearnings().filter(({ codigo }) => codigo.includes("MA"));
    workspace.env.BNCC_GABARITO = workspace.path("cortado.json");
    writeJson(workspace.env.BNCC_GABARITO, { versao: "cortado", aprendizagens });
    const { stdout, stderr } = await workspace.run("gerar", "--componente", "MA", "--ano", "6º-9º");
    expect(stdout).toMatch(/itens-ef-ma-6-9\.json: .* on Matemática, Ensino Fundamental, ano 6-9/);
    expect(stderr).toContain("real codes will be labelled false");
  });

  it("keep a part's bank of the other design", async () => {
    using workspace = createWorkspace();
    const part = (...flags) =>
      workspace.run("gerar", "--componente", "MA", "--ano", "6-9", ...flags);
    const read = () => Deno.readTextFileSync(workspace.path("itens/itens-ef-ma-6-9.json"));
    await part("--desenho", "v2");
    const before = read();
    expect(await part())
      .toMatchObject({ code: 2, stderr: expect.stringContaining("of design v2, not v3") });
    expect(read()).toBe(before);
    await part("--sobrescrever");
    await part("--desenho", "v3");
    expect(Deno.readTextFileSync(workspace.path("itens/itens-v3-ef-ma-6-9.json"))).toBe(read());
  });

  it("never write over a released bank", async () => {
    using workspace = createWorkspace();
    const path = projectPath(BANK);
    const released = Deno.readTextFileSync(path);
    const { code, stderr } = await workspace.run("gerar", "--saida", path, "--sobrescrever");
    const after = Deno.readTextFileSync(path);
    if (after !== released) Deno.writeTextFileSync(path, released);
    expect([code, after === released]).toEqual([2, true]);
    expect(stderr).toContain("is bank v3, which never changes");
  });

  describe.skipIf(lacksRealData)("on the pinned key", () => {
    it("refuse a key that was cut from it, and one that adds to it only for what it lacks", async () => {
      using workspace = createWorkspace({ realData: true });
      const cut = (await loadPinnedKey()).learnings.filter(({ component }) => component === "MA")
        .map(({ code, statement }) => ({ codigo: code, texto: statement.toUpperCase() }));
      const extended = [...cut, { codigo: "EF01MA23", texto: "Contar as pontes da cidade." }];
      const draw = (aprendizagens, ...flags) => {
        workspace.env.BNCC_GABARITO = workspace.path("chave.json");
        writeJson(workspace.env.BNCC_GABARITO, { versao: "rede", aprendizagens });
        return workspace.run("gerar", ...flags);
      };
      const refusal = { code: 2, stderr: expect.stringContaining("only a part of the BNCC") };
      expect(await draw(cut, "--componente", "MA")).toMatchObject(refusal);
      expect(await draw(extended)).toMatchObject(refusal);
      expect((await draw(extended, "--etapa", "EF", "--componente", "MA")).code).toBe(0);
    });

    it("give the released banks, and triage v3", async () => {
      using workspace = createWorkspace({ realData: true });
      for (const [file, ...flags] of [[BANK], ["itens/itens-v2.json", "--desenho", "v2"]]) {
        await workspace.run("gerar", ...flags);
        expect(sha256OfFile(workspace.path(file))).toBe(sha256OfFile(projectPath(file)));
      }
      expect((await workspace.run("triar")).stdout).toContain("false codes of bank v3");
    });
  });

  it("take a checklist as a workbook, and write nothing into a sealed round", async () => {
    using workspace = createWorkspace();
    await workspace.run("gerar");
    const triage = (...flags) => workspace.run("triar", "--itens", BANK, ...flags);
    await triage("--saida", "t.xlsx");
    const [{ rows: [header, ...rows] }] = await readWorkbook(
      Deno.readFileSync(workspace.path("t.xlsx")),
      "t.xlsx",
    );
    const filled = workbookPieces(header, rows.map((row) => row.with(3, "Limpo")));
    writeAtomically(workspace.path("t.xlsx"), filled);
    expect((await triage("--saida", "t.xlsx")).code).toBe(2);
    expect((await triage("--arquivo", "t.xlsx")).stdout).toContain("200 limpo");

    writeJson(workspace.path("resultados/r/selo.json"), {});
    const into = ["--saida", "resultados/r/mais/f.json", "--sobrescrever"];
    const refusals = [
      await workspace.run("gerar", ...into),
      await triage(...into),
      await triage("--arquivo", "t.xlsx", ...into),
      await workspace.run("congelar", "--itens", BANK, ...into),
    ];
    for (const { stderr } of refusals) expect(stderr).toContain("is sealed");
    expect(exists(workspace.path("resultados/r/mais"))).toBe(false);
  });

  it("leave the mirror alone", async () => {
    using workspace = createWorkspace();
    workspace.env.BNCC_ESPELHO = workspace.path("espelho");
    const pinned = "espelho/bncc-benchmark/itens/itens-v1.json";
    const outcome = await workspace.run("gerar", "--saida", pinned, "--sobrescrever");
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining("pinned data") });
    expect(exists(workspace.path(pinned))).toBe(false);
  });
});
