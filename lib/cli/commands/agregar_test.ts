import { describe, expect, it } from "vitest";
import { writeJson } from "../../base/json.ts";
import { roundFile } from "../../rounds/folder.ts";
import { writeSeal } from "../../rounds/seal.ts";
import { writeAnsweredRound } from "../../testing/answered_round.ts";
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

/** What `agregar` and the report say of a round, sealed after `change` to what it stored. */
async function shownOnceSealed(change) {
  using space = createWorkspace();
  const { round, key } = writeAnsweredRound(space);
  await space.run("agregar", "--rodada", "r");
  const paths = ["aggregates", "manifest"].map((file) => roundFile(round, file));
  const stored = paths.map((path) => JSON.parse(Deno.readTextFileSync(path)));
  change(stored[0].placar.modelos[0], stored[1].avaliacoes[0]);
  paths.forEach((path, at) => writeJson(path, stored[at]));
  writeSeal(round, { gabarito_sha256: key.digest, incompletos: [] });

  const { code, stdout, stderr } = await space.run("agregar", "--rodada", "r", "--completo");
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/certo +100\.0 /);
  await space.run("relatorio", "--rodada", "r", "--idioma", "en", "--saida", "r.html");
  return [stderr.replace(/\s+/g, " "), Deno.readTextFileSync(space.path("r.html"))]
    .map((text) => /When the round was sealed.*?\)\./.exec(text)?.[0]);
}

describe("a sealed round", () => {
  it("shows today's figures, and says what was sealed where that differs", async () => {
    const notes = await shownOnceSealed((row, evaluation) => {
      Object.assign(row, { nota: 91.2, invencao: 0.034 });
      delete evaluation.avaliador_revisao;
    });
    const note =
      /evaluator 4.* gave other figures: certo, (seco|no source) \(Nota 91\.2, [\w ]+ 3\.4%\)\.$/;
    expect(notes).toEqual([expect.stringMatching(note), expect.stringMatching(note)]);
  }, 30_000);

  it("says nothing of a change too small to show", async () => {
    expect(await shownOnceSealed((row) => row.nota = 99.99)).toEqual([undefined, undefined]);
  }, 30_000);
});
