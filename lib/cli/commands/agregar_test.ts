import { describe, expect, it } from "vitest";
import { createWorkspace } from "../../testing/workspace.ts";

describe("agregar", () => {
  it("shows a quoted round as bncc.dev's, with its warnings, and gates nothing on it", async () => {
    using workspace = createWorkspace();
    const show = (...flags) =>
      workspace.run("agregar", "--rodada", "oficial-seca-2026-11", ...flags);
    const { code, stdout } = await show();
    expect(code).toBe(0);
    expect(stdout).toMatch(/not recomputed here.*bncc\.dev's LLM-judged evaluator 3/);
    expect(stdout).toMatch(/1 +gemini-4-neon +96\.9[^]*not comparable with August/);
    expect(JSON.parse((await show("--json")).stdout))
      .toMatchObject({ avaliador_autor: "bncc.dev", recalculado: false });
    expect((await show("--nota-minima", "1")).code).toBe(2);
  }, 30_000);
});
