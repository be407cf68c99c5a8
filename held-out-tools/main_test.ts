import { cpSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { exists, projectPath } from "../lib/base/files.ts";
import { writeJson } from "../lib/base/json.ts";
import { EVALUATOR_REVISION } from "../lib/records/verdict.ts";
import { rawAnswerFile, readManifest, roundFile } from "../lib/rounds/folder.ts";
import { editFile } from "../lib/testing/answered_round.ts";
import { apiError, type FakeModel, startApiStandIn } from "../lib/testing/api_stand_in.ts";
import { type CommandResult, outcomeOf } from "../lib/testing/workspace.ts";
import { readLedger } from "./ledger.ts";
import { privateBank } from "./private_set.ts";
import {
  createTrial,
  filesUnder,
  halfKnowing,
  key,
  publicBank,
  type Trial,
} from "./testing/trial.ts";
import { openVault, privateRound, type Vault, vaultFile } from "./vault.ts";

const PLACE = ["--cofre", "cofre", "--rodada", "r1"];
const ASKED = ["--registro", "m.json", "--parafrases", "1", "--modelos"];
const EXECUTAR = ["executar", ...PLACE, ...ASKED, "m"];

function serve(trial: Trial, model: FakeModel) {
  const api = startApiStandIn(model, { key: null });
  writeJson(trial.path("m.json"), [api.model("openai-compat", { id: "m" })]);
  return api;
}

/** The private strings that the outputs, or the files outside the vault, hold. */
function leaksOf(trial: Trial, outcomes: CommandResult[], vault: Vault = trial.vault): string[] {
  const { segredo } = JSON.parse(Deno.readTextFileSync(vaultFile(vault, "secret")));
  const secrets = privateBank(vault.set, key, publicBank).itens.flatMap(({ id, codigo }) => [
    id,
    String(codigo),
    key.get(String(codigo))?.statement ?? id,
  ]);
  // The key has every code, and the public bank's lists have some. Neither depends on the secret.
  const publicTexts = ["gabarito.json", "itens.json"].map((n) =>
    Deno.readTextFileSync(trial.path(n))
  );
  const files = [...filesUnder(trial.folder)].filter(([path, text]) =>
    !path.startsWith(`${vault.folder}/`) && !publicTexts.includes(text)
  );
  const text = [...outcomes.flatMap(({ stdout, stderr }) => [stdout, stderr]), ...files].join();
  return [segredo.slice(0, 8), ...secrets].filter((secret) => text.includes(secret));
}

describe("the held-out commands keep the set private", () => {
  it("through a good run", async () => {
    using trial = createTrial();
    Deno.removeSync(trial.vault.folder, { recursive: true });
    const run = (...args: string[]) => trial.run("held-out", ...args);
    const started = await run("iniciar", "--cofre", "cofre", "--itens", "itens.json");
    const vault = openVault(trial.vault.folder);
    expect(started.stdout).toBe(`${vault.set.compromisso}\n`);

    const hidden = privateBank(vault.set, key, publicBank);
    await using api = serve(trial, halfKnowing({ ...trial, hidden }));
    const ran = await run(...EXECUTAR);
    expect(ran.stderr).toContain(`${api.url}/v1 will see every private item, for m`);
    // In a process of its own, which has the task's permissions and must give them up.
    const scored = await outcomeOf(trial.spawn("held-out", "pontuar", ...PLACE));
    expect(scored.stdout).toContain("the plain test alone");
    const outcomes = [started, ran, scored, await run("verificar", ...PLACE)];
    expect(outcomes.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
    expect(leaksOf(trial, outcomes, vault)).toEqual([]);

    // The scan does see a leak.
    Deno.copyFileSync(vaultFile(vault, "set"), trial.path("copy.json"));
    expect(leaksOf(trial, outcomes, vault)).toContain(hidden.itens[0]?.id);
  });

  it("when a provider echoes the prompt in its errors", async () => {
    using trial = createTrial();
    const isPublic = new Set(publicBank.itens.map(({ parafrases }) => parafrases[0]));
    await using api = serve(
      trial,
      ({ prompt }) => isPublic.has(prompt) ? "Sim." : apiError(400, `Cannot serve: ${prompt}`),
    );
    const ran = await trial.run("held-out", ...EXECUTAR);
    expect(api.calls.some(({ prompt }) => !isPublic.has(prompt))).toBe(true);
    expect(ran).toMatchObject({ code: 1, stdout: expect.stringContaining("rejected") });
    const scored = await trial.run("held-out", "pontuar", ...PLACE);
    expect(scored).toMatchObject({ code: 1, stderr: expect.stringContaining("incomplete for m") });
    expect(leaksOf(trial, [ran, scored])).toEqual([]);
  });

  it("through Ctrl-C, a resumed run and damaged files", async () => {
    using trial = createTrial();
    const stopped = Promise.withResolvers<void>();
    let calls = 0;
    await using api = serve(trial, async () => {
      if (++calls === 60) child.kill("SIGINT");
      if (calls > 60) await stopped.promise;
      return "Sim.";
    });
    // By the installed command, which must hand on the arguments, the signal and the exit code.
    const child = spawnDeno(
      trial,
      "-P=models",
      projectPath("lib/cli/main.ts"),
      "held-out",
      ...EXECUTAR,
    );
    const interrupted = await outcomeOf(child);
    stopped.resolve();
    const resumed = await trial.run("held-out", ...EXECUTAR);
    expect([interrupted.code, resumed.code]).toEqual([130, 0]);
    expect(api.calls.length).toBeLessThanOrEqual(600 + 8);

    const answers = rawAnswerFile(privateRound(trial.vault, trial.round), "m", "seco");
    editFile(answers, (text) => text + text.slice(0, text.indexOf("\n") + 1));
    const repeated = [
      await trial.run("held-out", ...EXECUTAR),
      await trial.run("held-out", "pontuar", ...PLACE),
    ];
    for (const { stderr } of repeated) expect(stderr).toContain(`${answers}:301: missing, damaged`);
    editFile(vaultFile(trial.vault, "set"), (text) => text.replace('"codigo": "', '"codigo": '));
    const unquoted = await trial.run("held-out", "pontuar", ...PLACE);
    expect([...repeated, unquoted].map(({ code }) => code)).toEqual([2, 2, 2]);
    expect(leaksOf(trial, [interrupted, resumed, ...repeated, unquoted])).toEqual([]);
  });

  it("when something unexpected throws", async () => {
    using trial = createTrial();
    const fault = `Deno.addSignalListener = () => {
      throw new RangeError(Deno.readTextFileSync("cofre/conjunto.json"));
    };`;
    Deno.writeTextFileSync(trial.path("fault.js"), fault);
    const args = ["executar", ...PLACE, "--modelos", "base-sim"];
    const crashed = await runDeno(trial, "-A", "--preload", "./fault.js", MAIN, ...args);
    expect(crashed).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("unexpected RangeError"),
    });
    expect(leaksOf(trial, [crashed])).toEqual([]);
  });
});

const MAIN = projectPath("held-out-tools/main.ts");

function spawnDeno({ folder, env }: Trial, ...args: string[]): Deno.ChildProcess {
  return new Deno.Command(Deno.execPath(), {
    args: ["run", "-q", "--config", projectPath("deno.json"), ...args],
    cwd: folder,
    env,
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

const runDeno = (trial, ...args) => outcomeOf(spawnDeno(trial, ...args));

describe("offline", () => {
  it("works with no network and no subprocess, whatever the process began with", async () => {
    using trial = createTrial();
    const script = `
      import { offline } from ${JSON.stringify(new URL("offline.ts", import.meta.url))};
      const attempt = async (act) => { try { await act(); } catch (error) { return error.name; } };
      Deno.exit(await offline({ name: "r1", folder: "r1" }, async () => console.log(
        await attempt(() => Deno.listen({ hostname: "127.0.0.1", port: 0 }).close()),
        await attempt(() => new Deno.Command(Deno.execPath(), { args: ["--version"] }).output()),
      )));`;
    Deno.writeTextFileSync(trial.path("probe.js"), script);
    for (const permissions of [["-A"], ["--allow-read", "--allow-env", "--allow-net"]]) {
      const { stdout } = await runDeno(trial, ...permissions, "probe.js");
      expect(stdout).toBe("NotCapable NotCapable\n");
    }
  });
});

describe("a run of a model that memorized the bank, an honest one and a baseline", () => {
  const ask = (suspect) =>
    trial.run(
      "held-out",
      "executar",
      ...PLACE,
      ...ASKED,
      "decorou,honesto,base-sim",
      "--suspeito",
      suspect,
    );
  const register = (server) =>
    writeJson(
      trial.path("m.json"),
      ["decorou", "honesto"].map((id) => server.model("openai-compat", { id, modelo: id })),
    );
  let trial, api, misnamed, recipients, report;
  beforeAll(async () => {
    trial = createTrial();
    const answer = halfKnowing(trial);
    api = startApiStandIn((call) => {
      recipients ??= readLedger(trial.vault).sendings[0]?.modelos ?? "none";
      return answer(call);
    }, { key: null });
    register(api);
    misnamed = { ...await ask("outro"), calls: api.calls.length };
    expect((await ask("honesto")).code).toBe(0);
    await trial.run("held-out", "pontuar", ...PLACE);
    report = JSON.parse(Deno.readTextFileSync(roundFile(trial.round, "heldOut")));
  });
  afterAll(async () => {
    await api[Symbol.asyncDispose]();
    trial[Symbol.dispose]();
  });

  it("has the ledger written before the first call, and mixes the two sides", () => {
    const endereco = `${api.url}/v1`;
    expect(recipients)
      .toMatchObject([{ id: "decorou", endereco }, { id: "honesto", endereco }, {
        endereco: null,
      }]);
    const isPublic = new Set(publicBank.itens.map(({ parafrases }) => parafrases[0]));
    const early = api.calls.slice(0, 200).filter(({ prompt }) => isPublic.has(prompt)).length;
    expect(Math.abs(early - 100)).toBeLessThan(45);
    expect(readManifest(trial.round).execucoes[0].modelos[0].resultado)
      .toMatchObject({ registros: 300, custo_usd: expect.closeTo(300 * 35e-6, 9) });
  });

  it("flags the first alone", () => {
    const flagged = report.modelos.filter(({ conclusao }) => conclusao === "memorizacao");
    expect(flagged.map(({ id }) => id)).toEqual(["decorou"]);
    expect(report).toMatchObject({ testes: "ambos", ensaio: false, itens: 300 });
    expect(report).toMatchObject({ avaliador_versao: "4", avaliador_revisao: EVALUATOR_REVISION });
    expect(report.modelos).toHaveLength(3);
  });

  it("has a suspect that is one of them, named in the first run alone, and published", async () => {
    expect(misnamed)
      .toMatchObject({ calls: 0, stderr: expect.stringContaining("outro is not in --modelos") });
    expect((await ask("honesto")).code).toBe(0);
    expect((await ask("base-sim")).stderr).toContain("began with honesto as its suspect");
    expect(report.suspeito).toBe("honesto");
  });

  it("marks the flagged one in the study and in the exports, and no other", async () => {
    await using withList = startApiStandIn(() => "Sim.", { key: null });
    register(withList);
    const grounded = ["--rodada", "r1", "--modo", "contexto", "--limite", "40"];
    await trial.run("executar", ...grounded, ...ASKED, "decorou,honesto");

    const { stdout, stderr } = await trial.run("estudo", "--rodada", "r1");
    expect(stdout.match(/decorou( ‡)?/g)).toEqual(["decorou ‡", "decorou ‡"]);
    expect(stdout).not.toContain("honesto ‡");
    expect(stderr).toMatch(/Flagged for memorization.*: decorou$/m);

    await trial.run("exportar", "--rodada", "r1", "--csv", "padrao");
    const read = (name) => Deno.readTextFileSync(trial.path("saida/r1", name));
    expect(read("estudo.svg")).toContain(">decorou ‡<");
    for (const name of ["estudo.csv", "recortes.csv"]) {
      const [header, ...rows] = read(name).trim().split(/\r?\n/).map((line) => line.split(","));
      const marks = rows.map((row) => `${row[1]} ${row[header.indexOf("memorizacao")]}`);
      expect([...new Set(marks)].filter((mark) => !mark.startsWith("base-")).sort().join()).toMatch(
        /^decorou (true|1),honesto (false|0)$/i,
      );
    }
  }, 240_000);
});

describe("a round whose private set is not scored", () => {
  let trial: Trial;
  beforeAll(async () => {
    trial = createTrial();
    await using _api = serve(trial, () => "Não.");
    await trial.run("held-out", ...EXECUTAR);
    const plain = ["--rodada", "comum", "--itens", "resultados/r1/itens.json", ...ASKED, "m"];
    await trial.run("executar", ...plain, "--limite", "150");
    await trial.run("executar", ...plain);
    cpSync(trial.path("resultados"), trial.path("0.1.0"), { recursive: true });
    for (const name of ["r1", "comum"]) {
      const path = trial.path("0.1.0", name, "manifesto.json");
      editFile(path, (text) => text.replace(/"conjunto_privado": \w+,/g, ""));
    }
  });
  afterAll(() => trial[Symbol.dispose]());

  for (const [release, results] of [["this release", "resultados"], ["0.1.0", "0.1.0"]]) {
    it(`is sealed only if the vault is given up, unlike a plain round, in ${release}`, async () => {
      const seal = (...flags) =>
        trial.run("publicar", "--resultados", results, "--rodada", ...flags);
      const sealOf = (name) => trial.path(results, name, "selo.json");
      expect(await seal("r1"))
        .toMatchObject({ code: 1, stderr: expect.stringContaining("Run held-out pontuar first") });
      expect(exists(sealOf("r1"))).toBe(false);
      expect((await seal("r1", "--sem-held-out")).code).toBe(0);
      expect((await seal("comum")).code).toBe(0);
      expect(["r1", "comum"].map((r) => JSON.parse(Deno.readTextFileSync(sealOf(r))).sem_held_out))
        .toEqual([true, undefined]);
    });
  }

  it("says so once sealed, in the terminal, the report and an exported table", async () => {
    await trial.run("publicar", "--rodada", "r1", "--sem-held-out");
    expect((await trial.run("agregar", "--rodada", "r1", "--verificar")).stderr).toContain(
      "sealed without",
    );
    await trial.run("relatorio", "--rodada", "r1");
    await trial.run("exportar", "--rodada", "r1", "--formato", "md");
    for (const file of ["relatorio-r1.html", "r1/leaderboard.md"]) {
      expect(Deno.readTextFileSync(trial.path("saida", file))).toContain("selada sem o resultado");
    }
  }, 120_000);
});
