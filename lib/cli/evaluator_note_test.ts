import { describe, expect, it } from "vitest";
import { createWorkspace } from "../testing/workspace.ts";

const AUGUST = ["--rodada", "oficial-seca-2026-08"];

describe("August's figures", () => {
  it("say how to get the report's, unless an evaluator was chosen", async () => {
    using workspace = createWorkspace();
    for (const command of [["agregar"], ["comparar"], ["exportar", "--saida", "a.md"]]) {
      expect((await workspace.run(...command, ...AUGUST)).stderr).toContain("add --avaliador 4");
    }
    const chosen = await workspace.run("agregar", ...AUGUST, "--avaliador", "4");
    expect(chosen.stdout).toMatch(/gpt-sol +86\.8/);
    expect(chosen.stderr).not.toContain("add --avaliador");
  }, 60_000);

  it("are exported with bncc.dev's erratum only when they are bncc.dev's", async () => {
    using workspace = createWorkspace();
    const said = async (...flags) =>
      (await workspace.run("exportar", ...AUGUST, "--saida", "a.csv", ...flags)).stderr;
    expect(await said("--avaliador", "4")).not.toContain("erratum");
    expect(await said("--avaliador", "2")).toContain("erratum");
    expect(await said("--parte", "estudo")).toContain("erratum");
  }, 60_000);
});
