// What earlier releases stored still opens, resumes and verifies. See lib/release/README.md.
// Only commands and files are used here, since they are what users have.
import { copyFileSync, cpSync, globSync, mkdirSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { main as listScript } from "../.github/round_list.ts";
import { findLeaks } from "../held-out-tools/guard.ts";
import { EVALUATOR_REVISION } from "./records/verdict.ts";
import { editFile, textsUnder } from "./testing/answered_round.ts";
import { startApiStandIn } from "./testing/api_stand_in.ts";
import { callInProcess, createWorkspace } from "./testing/workspace.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const ASK = "executar --registro registro.json --parafrases 1";

const stored = (...parts) => join(ROOT, "lib/release", ...parts);
const readJson = (path) => JSON.parse(Deno.readTextFileSync(path));

function workspace() {
  const space = createWorkspace();
  const read = (file) => Deno.readTextFileSync(space.path(file));
  const lines = (file) => read(file).trim().split("\n").map((line) => JSON.parse(line));
  const attempt = (command) => space.run(...command.split(" "));
  async function succeed(command) {
    const { code, stdout, stderr } = await attempt(command);
    expect(code, `${command}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  }
  return {
    ...space,
    read,
    attempt,
    succeed,
    write(file, text) {
      mkdirSync(dirname(space.path(file)), { recursive: true });
      Deno.writeTextFileSync(space.path(file), text);
    },
    answers: (round, model) => lines(`resultados/${round}/brutos-${model}-seco.jsonl`),
    verdicts: (round) => lines(`resultados/${round}/julgados.jsonl`),
    shown: async (round) => JSON.parse(await succeed(`agregar --rodada ${round} --json`)),
  };
}

/** A workspace with a format's files. With `server`, their stand-in's address becomes its own. */
function copyOf(format, server?) {
  const space = workspace();
  cpSync(stored(format), space.folder, { recursive: true });
  if (server) {
    Object.assign(space.env, server.env);
    for (const [file, text] of Object.entries(textsUnder(space.folder))) {
      space.write(file, text.replace(/http:\/\/127\.0\.0\.1:\d+/g, server.url));
    }
  }
  return space;
}

const TODAY = { avaliador_versao: "4", avaliador_revisao: EVALUATOR_REVISION };

const EDITS = {
  "an answer": ["brutos-eco-seco.jsonl", '"resposta":"', "$&Bem. ", /FAILED.*brutos-eco-seco/],
  "a verdict": ["julgados.jsonl", '"incorreto"', '"correto"', /FAILED.*por_modelo/],
  "a count": ["agregados.json", '"total": ', "$&1", /FAILED.*por_modelo.*total is/],
  "a figure": ["agregados.json", /"nota": [\d.]+/, '"nota": 1', /FAILED.*agregados.json: changed/],
  "its seal": ["selo.json", /(?<=eco-seco.jsonl": ")\w+/, "0".repeat(64), /FAILED.*was sealed/],
};

for (const [format, missing] of [["formato-1", 4], ["formato-2", 3]]) {
  describe(`a round in ${format}`, () => {
    it("that is sealed verifies, is shown and exported, and never changes", async () => {
      using space = copyOf(format);
      const before = textsUnder(space.path("resultados"));
      await space.succeed("verificar --rodada selada");
      const { modelos } = await space.shown("selada");
      expect(modelos.find(({ id }) => id === "eco").nota).toBeGreaterThan(0);
      await space.succeed("relatorio --rodada selada --saida r.html");
      expect(space.read("r.html")).toContain("eco");
      await space.succeed("exportar --rodada selada --parte dados --saida dados.csv");
      for (const { item_id } of space.answers("selada", "eco")) {
        expect(space.read("dados.csv")).toContain(item_id);
      }
      await space.attempt("avaliar --rodada selada");
      expect((await space.attempt("executar --rodada selada --modelos base-sim")).code).not.toBe(0);
      expect(textsUnder(space.path("resultados"))).toEqual(before);
    });

    it("that is sealed is read by today's evaluator, and names the commit that rechecks it", async () => {
      using space = copyOf(format);
      expect((await space.shown("selada")).meta).toMatchObject(TODAY);
      expect(await space.succeed("verificar --rodada selada"))
        .toMatch(/not graded again; .* would change \d+ verdicts?; commit e52b932 rechecks/);
    });

    for (const [what, [file, from, to, fault]] of Object.entries(EDITS)) {
      it(`that is sealed fails its check once ${what} is edited`, async () => {
        using space = copyOf(format);
        // The list would catch them all by itself.
        rmSync(space.path("resultados/rodadas.sha256"), { force: true });
        editFile(space.path("resultados/selada", file), (text) => text.replace(from, to));
        const { code, stdout } = await space.attempt("verificar --rodada selada");
        expect(stdout).toMatch(fault);
        expect(code).toBe(1);
      });
    }

    it("that is sealed cannot be listed", async () => {
      using space = copyOf(format);
      rmSync(space.path("resultados/rodadas.sha256"), { force: true });
      expect(await callInProcess(() => listScript(["add", "selada"]), space.folder, space.env))
        .toMatchObject({ code: 1, stderr: expect.stringContaining("Only today's can be listed") });
      expect(globSync("*.sha256", { cwd: space.path("resultados") })).toEqual([]);
    });

    it("that is half-finished asks only what is missing, and can be sealed", async () => {
      await using api = startApiStandIn();
      using space = copyOf(format, api);
      const before = space.answers("parcial", "eco");
      await space.succeed(`${ASK} --rodada parcial --modelos eco`);
      const after = space.answers("parcial", "eco");
      expect([api.calls.length, after.length]).toEqual([missing, 3 + missing]);
      expect(after.slice(0, 3)).toEqual(before);
      await space.succeed("avaliar --rodada parcial");
      await space.succeed("publicar --rodada parcial");
    });
  });
}

describe("in formato-1", () => {
  it("open batches are collected, and not sent again", async () => {
    await using api = startApiStandIn(({ prompt }) => `Eco: ${prompt}`);
    using space = copyOf("formato-1", api);
    for (const batch of readJson(stored("formato-1", "lotes-no-servico.json"))) {
      const headers = new Headers({ "anthropic-version": "2023-06-01" });
      api.batches.all.push({ ...batch, headers, createdAt: new Date(), results: new Map() });
    }
    await api.batches.end();
    await space.succeed(`${ASK} --rodada aberta --modelos eco,eco-2 --lote`);
    const answers = ["eco", "eco-2"].flatMap((model) => space.answers("aberta", model));
    expect([api.batches.all.length, api.calls.length, answers.length]).toEqual([2, 14, 14]);
    for (const { prompt, resposta } of answers) expect(resposta).toBe(`Eco: ${prompt}`);
  });

  it("an imported round verifies, knows its sheet, and keeps its judge's rulings", async () => {
    using space = copyOf("formato-1");
    const [answers, verdicts] = [space.answers("importada", "meu"), space.verdicts("importada")];
    expect(verdicts.some(({ juiz }) => juiz)).toBe(true);
    await space.succeed("verificar --rodada importada");
    await space.succeed("importar --rodada importada --arquivo respostas.csv --modelo meu");
    expect(space.answers("importada", "meu")).toEqual(answers);
    expect(space.verdicts("importada")).toMatchObject(verdicts);
    await space.succeed("avaliar --rodada importada --avaliador 2 --juiz trilha");
    expect(space.verdicts("importada")).toMatchObject(verdicts);
  });

  it("that round keeps its evaluator and rulings as it gains models", async () => {
    using space = copyOf("formato-1");
    const verdicts = space.verdicts("importada");
    for (
      const [model, command] of [
        ["outro", "importar --rodada importada --arquivo respostas.csv --modelo outro"],
        ["base-sim", "executar --rodada importada --modelos base-sim --parafrases 1"],
      ]
    ) {
      await space.succeed(command);
      const byModel = Object.groupBy(space.verdicts("importada"), ({ modelo }) => modelo);
      expect(byModel.meu).toMatchObject(verdicts);
      expect(byModel[model][0].avaliador_versao).toBe("2");
      const { meta, modelos } = await space.shown("importada");
      // Without the ruling, a case would be pending and the rate null.
      expect([meta.avaliador_versao, modelos.find(({ id }) => id === "meu").a_fiel])
        .toEqual(["2", 0]);
      await space.succeed("verificar --rodada importada");
    }
  });

  it("a triaged bank opens whole, and its sheet gives the same triage", async () => {
    using space = copyOf("formato-1");
    await space.succeed("triar --itens banco-triado.json --saida again.csv");
    // The sheet has since gained a last column, of search links.
    const cells = (file) => space.read(file).trim().split(/\r?\n/).map((row) => row.split(";", 7));
    expect(cells("again.csv")).toEqual(cells("triagem.csv"));
    await space.succeed("triar --itens banco.json --arquivo triagem.csv --saida again.json");
    const undated = (file) => JSON.parse(space.read(file).replace(/\d{4}-\d\d-\d\d/g, "")).itens;
    expect(undated("again.json")).toEqual(undated("banco-triado.json"));
  });
});

describe("in formato-2", () => {
  it("a listed round fails its check once its seal is gone", async () => {
    using space = copyOf("formato-2");
    Deno.removeSync(space.path("resultados/selada/selo.json"));
    const { code, stdout, stderr } = await space.attempt("verificar --rodada selada");
    expect(code).toBe(1);
    expect(stdout + stderr).toContain("selo.json");
  });

  it("what an open question had cost is added to its answer", async () => {
    await using api = startApiStandIn();
    using space = copyOf("formato-2", api);
    await space.succeed(`${ASK} --rodada parcial --modelos eco`);
    const answer = space.answers("parcial", "eco").find(({ item_id }) => item_id === "b-002");
    expect(answer.chamadas).toBe(3);
    expect(answer.custo_usd).toBeCloseTo(0.00513 + 0.000035, 6);
    expect(globSync("gastos-*", { cwd: space.path("resultados/parcial") })).toEqual([]);
  });

  it("evaluator 3's round shows today's Nota, and agregar leaves its files alone", async () => {
    using space = copyOf("formato-2");
    const before = textsUnder(space.path("resultados"));
    const { placar } = JSON.parse(space.read("resultados/avaliador-3/agregados.json"));
    const { meta, modelos } = await space.shown("avaliador-3");
    expect(meta).toMatchObject(TODAY);
    expect([placar.modelos[0].nota, modelos[0].nota].map((nota) => nota.toFixed(1)))
      .toEqual(["50.0", "38.0"]);
    expect(await space.succeed("agregar --rodada avaliador-3")).toContain("38.0");
    for (const round of ["avaliador-2", "avaliador-4"]) {
      await space.succeed(`agregar --rodada ${round}`);
    }
    expect(textsUnder(space.path("resultados"))).toEqual(before);
  });

  it("an unsealed round of an earlier revision fails on an edited answer, count or Nota", async () => {
    const nota = [...EDITS["a figure"].slice(0, 3), /FAILED.*the Nota of eco \(seco\) is 1,/];
    for (const [file, from, to, fault] of [EDITS["an answer"], EDITS["a count"], nota]) {
      using space = copyOf("formato-2");
      editFile(space.path("resultados/avaliador-3", file), (text) => text.replace(from, to));
      expect(await space.attempt("verificar --rodada avaliador-3"))
        .toMatchObject({ code: 1, stdout: expect.stringMatching(fault) });
    }
  });

  it("verdicts cannot claim an earlier evaluator than their manifest", async () => {
    using space = copyOf("formato-2");
    for (const file of ["julgados.jsonl", "agregados.json"]) {
      space.write(`resultados/avaliador-4/${file}`, space.read(`resultados/avaliador-3/${file}`));
    }
    expect((await space.attempt("verificar --rodada avaliador-4")).stdout)
      .toMatch(/FAILED.*is by .*evaluator 3.*, and the manifest says .*evaluator 4/);
  });

  for (const evaluator of ["2", "3", "4"]) {
    it(`a round scored by evaluator ${evaluator} verifies, is shown, and takes a model`, async () => {
      using space = copyOf("formato-2");
      const round = `avaliador-${evaluator}`;
      const answers = space.answers(round, "eco");
      await space.succeed(`verificar --rodada ${round}`);
      const { meta, modelos } = await space.shown(round);
      expect(modelos.map(({ id }) => id)).toEqual(["eco"]);
      // Only a user's choice of bncc.dev's evaluator is kept.
      expect(meta.avaliador_versao === "2").toBe(evaluator === "2");

      await space.succeed(`executar --rodada ${round} --modelos base-sim --parafrases 1`);
      await space.succeed(`avaliar --rodada ${round}`);
      expect((await space.shown(round)).modelos).toHaveLength(2);
      expect(space.verdicts(round).map(({ avaliador_versao }) => avaliador_versao === "2"))
        .toEqual(Array(12).fill(evaluator === "2"));
      await space.succeed(`verificar --rodada ${round}`);
      expect(space.answers(round, "eco")).toEqual(answers);
    });
  }

  it("an http product resumes, and a command goes on to more wordings", async () => {
    const requests = [];
    const options = { hostname: "127.0.0.1", port: 0, onListen() {} };
    await using product = Deno.serve(options, async (request) => {
      requests.push({ key: request.headers.get("x-api-key"), ...await request.json() });
      return Response.json({ dados: [{ texto: "Sim." }] });
    });
    const PATH = dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH");
    using space = copyOf("formato-2", {
      url: `http://127.0.0.1:${product.addr.port}`,
      env: { CHAVE_DO_PRODUTO: "chave-de-teste", PATH },
    });
    const before = space.answers("produto", "servico");
    const ask = "executar --rodada produto --registro produto.json";
    await space.succeed(`${ask} --modelos servico --parafrases 1`);
    const after = space.answers("produto", "servico");
    expect(after.slice(0, 3)).toEqual(before);
    expect(after.slice(3).map(({ resposta }) => resposta)).toEqual(Array(3).fill("Sim."));
    expect(requests).toMatchObject(
      Array(3).fill({ key: "chave-de-teste", instrucao: "Responda só o que souber." }),
    );

    await space.succeed(`${ask} --modelos programa --parafrases 2`);
    expect(space.answers("produto", "programa").map(({ resposta }) => resposta.trim()))
      .toEqual(Array(12).fill("Não sei."));
    await space.succeed("avaliar --rodada produto");
    await space.succeed("verificar --rodada produto");
  });
});

/** Each packed vault, with the flags that make its public bank again. */
const VAULTS = {
  "formato-1/ensaio.json": "--desenho v2",
  "formato-2/ensaio-v2.json": "--desenho v2 --a 60 --b-real 50 --c 0 --d 40 --especial 0",
  "formato-2/ensaio-v3.json": "--desenho v3 --a 50 --b-real 40 --falso-profundo 30 " +
    "--falso-combinacao 20 --c 0 --d 40 --premissa-falsa 20 --par 20 --plano 2",
};

for (const [packed, bankFlags] of Object.entries(VAULTS)) {
  describe(`the vault in ${packed}`, () => {
    it("resumes, verifies what it published, scores a new round, and passes the guard", async () => {
      using space = workspace();
      const files = readJson(stored(packed));
      for (const [file, text] of Object.entries(files)) space.write(file, text);
      await space.succeed(`gerar --seed 1 ${bankFlags} --saida banco.json`);
      for (const copy of ["r/itens.json", "cofre/banco-publico.json"]) {
        copyFileSync(space.path("banco.json"), space.path(copy));
      }
      const place = "--cofre cofre --resultados . --rodada";

      await space.succeed(`held-out executar ${place} r --modelos base-gramatica`);
      await space.succeed(`held-out verificar ${place} r`);
      // Whether this refuses or finds nothing to do, it must leave the published result alone.
      await space.attempt(`held-out pontuar ${place} r`);

      await space.succeed(`held-out executar ${place} r2 --modelos base-sim --parafrases 1`);
      await space.succeed(`held-out pontuar ${place} r2`);
      await space.succeed(`held-out verificar ${place} r2`);
      expect(JSON.parse(space.read("r2/held-out.json")).compromisso)
        .toBe(JSON.parse(files["r/held-out.json"]).compromisso);

      for (const file of ["r/held-out.json", "cofre/conjunto.json", "cofre/segredo.json"]) {
        expect(space.read(file)).toBe(files[file]);
      }
      expect(space.read("cofre/livro.jsonl").startsWith(files["cofre/livro.jsonl"])).toBe(true);

      const run = (program, ...args) =>
        new Deno.Command(program, { args, cwd: space.folder, env: space.env }).outputSync().code;
      expect([run("git", "init"), run("git", "add", "--force", "cofre", "r", "r2")])
        .toEqual([0, 0]);
      const guard = async () => (await findLeaks(space.folder)).length;
      const env = { ...space.env, PATH: Deno.env.get("PATH") };
      expect((await callInProcess(guard, space.folder, env)).code).toBe(0);
    });
  });
}
