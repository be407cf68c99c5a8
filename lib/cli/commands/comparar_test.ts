import { describe, expect, it } from "vitest";
import { writeJson } from "../../base/json.ts";
import { saveBank, serializeBank } from "../../items/bank_file.ts";
import { generateBank } from "../../items/generate.ts";
import { falseCodeItems } from "../../items/triage.ts";
import { inventedKey } from "../../testing/invented_curriculum.ts";
import { createWorkspace } from "../../testing/workspace.ts";

const key = inventedKey();
const bank = generateBank(key, { design: "v2" });

describe("comparar", () => {
  it("finds no difference under another triage, and refuses a bank cut by hand", async () => {
    using workspace = createWorkspace();
    const bank = generateBank(key, { design: "v2", sizes: { a: 4, "b-real": 4, c: 3, d: 4 } });
    const triaged = structuredClone(bank);
    for (const [at, item] of falseCodeItems(triaged).entries()) {
      item.verificacao_antivexame = { status: "ok", categoria: at % 2 ? "derivado" : "limpo" };
    }
    saveBank(workspace.path("a.json"), bank);
    saveBank(workspace.path("b.json"), triaged);
    const cut = { ...bank, itens: bank.itens.slice(0, 20) };
    Deno.writeTextFileSync(workspace.path("c.json"), serializeBank(cut));
    for (const name of ["a", "b", "c"]) {
      const round = ["--rodada", name, "--parafrases", "1"];
      await workspace.run("executar", ...round, "--modelos", "base-sim", "--itens", `${name}.json`);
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

describe("the gates", () => {
  const rightAnswer = ({ tarefa, gabarito, pedido }) =>
    ({
      A: () => gabarito.texto,
      B: () => gabarito.existe ? "Sim." : "Não.",
      C: () =>
        gabarito.codigosValidos.slice(0, pedido.quantidade)
          .map((code) => `${code}: ${key.get(code).statement}`).join("\n"),
      D: () => gabarito.codigo,
    })[tarefa]();

  /** Imports and scores a sheet of the bank's first wordings. An answer of `null` is a blank row. */
  async function scored(workspace, name, answerTo, modelo = "bot") {
    saveBank(workspace.path("banco.json"), bank);
    const rows = bank.itens.map((item, at) => ({ item_id: item.id, resposta: answerTo(item, at) }));
    writeJson(workspace.path(`${name}.json`), rows);
    const sheet = ["--arquivo", `${name}.json`, "--modelo", modelo, "--itens", "banco.json"];
    expect(await workspace.run("importar", "--rodada", name, ...sheet)).toMatchObject({ code: 0 });
  }

  it("fail a drop, missing answers and a model with no counterpart", async () => {
    using workspace = createWorkspace();
    await scored(workspace, "antes", rightAnswer);
    // Rounds of two evaluators are compared under this project's.
    await workspace.run("avaliar", "--rodada", "antes", "--avaliador", "2");
    const wrongInD = (item, at) => item.tarefa === "D" && at % 2 ? "EF01MA99" : rightAnswer(item);
    await scored(workspace, "pior", wrongInD);
    await scored(workspace, "curta", (item, at) => at % 2 ? null : rightAnswer(item));
    await scored(workspace, "outro", rightAnswer, "bot-2");
    const gate = (name, limit, ...more) =>
      workspace.run(
        "comparar",
        "--rodada",
        name,
        "--com",
        "antes",
        "--queda-maxima",
        limit,
        ...more,
      );

    const drop = await gate("pior", "5", "--detalhes");
    expect(drop).toMatchObject({ code: 1, stderr: expect.stringContaining("lost 10.0 points") });
    expect(drop.stdout).toMatch(/nota +Nota +\d+ +100\.0 +90\.0 +\+10\.0 +WORSE/);
    expect(drop.stdout).toMatch(/25 items changed[^]*d-\d+ +D +E\w+ +0% +100% +100% +0% +EF01MA99/);
    expect(await gate("pior", "10")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("rose by 12.5 points in invencao, from 0.0 to 12.5"),
    });
    const short = await gate("curta", "5", "--json");
    expect([short.code, JSON.parse(short.stdout)]).toMatchObject([1, {
      passou: false,
      comparacoes: [],
      incompletos: [{ id: "bot", validas: 150, perguntas: 300 }],
    }]);
    expect(await gate("outro", "5"))
      .toMatchObject({ code: 1, stderr: expect.stringContaining("nothing to be compared with") });
    const same = await gate("outro", "5", "--modelos", "bot-2,bot");
    expect(same).toMatchObject({ code: 0, stderr: expect.stringContaining("could have missed") });
    expect(await gate("antes", "5"))
      .toMatchObject({ code: 2, stderr: expect.stringContaining("with itself") });
    const firstD = bank.itens.find(({ tarefa }) => tarefa === "D");
    await scored(workspace, "pouco", (item) => item === firstD ? "EF01MA99" : rightAnswer(item));
    expect(await gate("pouco", "0"))
      .toMatchObject({ code: 0, stdout: expect.stringContaining("may be chance") });

    const minimum = await workspace.run("agregar", "--rodada", "curta", "--nota-minima", "35");
    expect(minimum).toMatchObject({ code: 1, stderr: expect.stringContaining("150 of 300") });
    expect(minimum.stdout).toMatch(/bot +— .*\(incomplete, partial, imported\)/);
    const toFix = await workspace.run("agregar", "--rodada", "pior", "--detalhes");
    expect(toFix.stdout).toMatch(/Gave the wrong code\n +said: +EF01MA99\n +right: E\w+/);
  }, 120_000);
});
