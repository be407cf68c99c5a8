import { describe, expect, it } from "vitest";
import { exists } from "../../base/files.ts";
import { createWorkspace } from "../../testing/workspace.ts";

const BANK = "itens/itens-v2.json";

describe("gerar, triar and congelar", () => {
  it("take a bank from its seed to frozen, and never write over someone's work", async () => {
    using workspace = createWorkspace();
    const read = (path) => Deno.readTextFileSync(workspace.path(path));
    expect((await workspace.run("gerar")).stdout).toMatch(/bank gerado-\w+, 300 items/);
    expect((await workspace.run("gerar")).stdout).toContain("already holds");
    expect((await workspace.run("congelar", "--itens", BANK)).code).toBe(1);

    await workspace.run("triar", "--itens", BANK);
    const filled = read("triagem.csv").replaceAll(";;;;", ";limpo;;;");
    Deno.writeTextFileSync(workspace.path("triagem.csv"), filled);
    expect((await workspace.run("triar", "--itens", BANK)).code).toBe(2);
    expect((await workspace.run("triar", "--itens", BANK, "--arquivo", "triagem.csv")).stdout)
      .toContain("60 limpo");
    expect((await workspace.run("congelar", "--itens", BANK)).code).toBe(0);

    expect((await workspace.run("gerar")).stderr).toContain("--sobrescrever");
    expect(JSON.parse(read(BANK)).congelado_em).toMatch(/^\d{4}-\d\d-\d\d$/);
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
