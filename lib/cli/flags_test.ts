import { describe, expect, it } from "vitest";
import { exists } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { evaluateRound } from "../rounds/evaluate.ts";
import { roundFile } from "../rounds/folder.ts";
import { writeAnsweredRound } from "../testing/answered_round.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { exitCodeOf } from "./output.ts";

function scoredRound(space) {
  const { round, key, bank } = writeAnsweredRound(space);
  evaluateRound(round, { key, bank });
  return { round, bank };
}

const run = (space, line) => space.run(...line.split(" "));
const saying = (code, text) => ({ code, stderr: expect.stringContaining(text) });

describe("--itens on a scored round", () => {
  for (const command of ["agregar", "exportar --formato json", "relatorio"]) {
    it(`must be its bank, for ${command}`, async () => {
      using space = createWorkspace();
      const { round, bank } = scoredRound(space);
      const verificacao_antivexame = { status: "ok", categoria: "limpo" };
      const triaged = bank.itens.map((item) =>
        item.verificacao_antivexame ? { ...item, verificacao_antivexame } : item
      );
      writeJson(space.path("triado.json"), { ...bank, itens: triaged });
      writeJson(space.path("cortado.json"), { ...bank, itens: bank.itens.slice(1) });
      writeJson(space.path("igual.json"), bank);
      const withBank = (file) => run(space, `${command} --rodada r --itens ${file}`);

      expect(await withBank("falta.json")).toMatchObject(saying(2, "falta.json: no such file"));
      expect(await withBank("cortado.json")).toMatchObject(saying(2, "asks other questions"));
      expect([roundFile(round, "aggregates"), space.path("saida")].filter(exists)).toEqual([]);
      const code = command === "relatorio" ? 0 : 2;
      expect(await withBank("triado.json")).toMatchObject(saying(code, "another triage"));
      expect(exists(roundFile(round, "aggregates"))).toBe(false);
      expect((await withBank("igual.json")).code).toBe(0);
    });
  }

  it.skipIf(lacksRealData)("real data: must be v1 for an official round", async () => {
    using space = createWorkspace({ realData: true });
    const withBank = (command, bank) =>
      run(space, `${command} --rodada oficial-seca-2026-07 --itens ${bank}`);
    expect(await withBank("agregar", "v2")).toMatchObject(saying(2, "scored with bank v1"));
    expect(await withBank("verificar", "v2")).toMatchObject(saying(0, "scored with bank v1"));
    expect((await withBank("agregar", "v1")).code).toBe(0);
  });
});

describe("a flag is never ignored in silence", () => {
  for (
    const [line, code, text] of [
      ["agregar --rodada r --verificar --avaliador 2", 2, "its evaluator is 3"],
      ["exportar --rodada estudo-fonte-2026-08 --avaliador 3", 2, "needs the raw answers"],
      ["avaliar --rodada r --orcamento 1", 0, "--orcamento has no effect without --juiz"],
      ["exportar --rodada r --saida r.csv --idioma en", 0, "--idioma has no effect on csv"],
      ["agregar --rodada outra --rodada r", 0, "--rodada outra has no effect"],
    ]
  ) {
    it(line, async () => {
      using space = createWorkspace();
      scoredRound(space);
      expect(await run(space, line)).toMatchObject(saying(code, text));
    });
  }
});

describe("agregar --com", () => {
  it("keeps the Notas that rest on a judge's totals, in both rounds", async () => {
    using space = createWorkspace();
    const notas = async (flags) => {
      const { stdout } = await run(space, `agregar --avaliador 2 --json --rodada ${flags}`);
      return new Map(JSON.parse(stdout).modelos.map(({ id, nota }) => [id, nota]));
    };
    const together = await notas("oficial-seca-2026-08 --com oficial-seca-2026-07");
    expect([...together.values()]).not.toContain(null);
    for (const [id, nota] of await notas("oficial-seca-2026-08")) {
      expect(together.get(id), id).toBe(nota);
    }
  });
});

describe("exitCodeOf", () => {
  it("knows the system's refusal by its code, and lets a bug through", async () => {
    using space = createWorkspace();
    expect(await exitCodeOf(() => Deno.readFile(space.path("falta")))).toBe(2);
    const bug = new Error("a model wrote (os error 2)");
    await expect(exitCodeOf(() => Promise.reject(bug))).rejects.toBe(bug);
  });
});
