import { describe, expect, it } from "vitest";
import { exists, projectPath } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { evaluateRound } from "../rounds/evaluate.ts";
import { roundFile } from "../rounds/folder.ts";
import { writeAnsweredRound } from "../testing/answered_round.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace, hideRawAnswers, outcomeOf } from "../testing/workspace.ts";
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
      expect(await withBank("triado.json")).toMatchObject(saying(2, "another triage"));
      expect(exists(roundFile(round, "aggregates"))).toBe(false);
      expect((await withBank("igual.json")).code).toBe(0);
    });
  }

  it.skipIf(lacksRealData)("real data: must be v1 for an official round", async () => {
    using space = createWorkspace({ realData: true });
    const withBank = (command, bank) =>
      run(space, `${command} --rodada oficial-seca-2026-07 --itens ${bank}`);
    expect(await withBank("agregar", "v2")).toMatchObject(saying(2, "was asked bank v1"));
    expect(await withBank("verificar", "v2")).toMatchObject(saying(0, "--itens has no effect"));
    hideRawAnswers(space);
    expect((await withBank("agregar", "v1")).code).toBe(0);
  });
});

describe("a flag is never ignored in silence", () => {
  for (
    const [line, code, text] of [
      ["agregar --rodada r --avaliador 3", 2, 'is gone. Leave it out for this project\'s, "4"'],
      ["avaliar --rodada r --avaliador 3", 2, 'or pass "2" for bncc.dev\'s'],
      ["exportar --rodada estudo-fonte-2026-08 --avaliador 4", 2, "needs its raw answers"],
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

describe("agregar --verificar", () => {
  it("shows the evaluator that is named, whichever gave the verdicts", async () => {
    using space = createWorkspace();
    scoredRound(space);
    const { stdout, stderr } = await run(
      space,
      "agregar --rodada r --verificar --avaliador 2 --json",
    );
    expect(stderr).toContain("passed its check");
    expect(JSON.parse(stdout).meta.avaliador_versao).toBe("2");
  });
});

describe("--version", () => {
  it("is that of the package and of the citation", async () => {
    const args = ["run", "-q", "-RE", projectPath("lib/cli/main.ts"), "--version"];
    const command = new Deno.Command(Deno.execPath(), { args, stdout: "piped", stderr: "piped" });
    expect(await outcomeOf(command.spawn())).toMatchObject({ code: 0, stdout: "0.2.0\n" });
    const read = (name) => Deno.readTextFileSync(projectPath(name));
    expect(JSON.parse(read("package.json")).version).toBe("0.2.0");
    expect(read("CITATION.cff")).toContain("\nversion: 0.2.0\n");
  });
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
