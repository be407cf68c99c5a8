import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { sha256 } from "../base/hash.ts";
import { writeJson } from "../base/json.ts";
import { openCondition } from "../grounding/open_condition.ts";
import { rawAnswerFile, readManifest } from "../rounds/folder.ts";
import { estimateRound } from "../run/estimate.ts";
import { download } from "../sources/obtain.ts";
import { apiError, STAND_IN_KEY, startApiStandIn } from "../testing/api_stand_in.ts";
import { createTrialRound, storedText } from "../testing/trial_round.ts";
import { PROVIDERS } from "./definition.ts";
import { functionTarget } from "./function_target.ts";
import { findModels, loadRegistry } from "./registry.ts";

const sistema = "Responda só o que souber.\nSeja breve.";

describe("a system prompt", () => {
  it("goes with every call of every API, mode and batch, and is stored once", async () => {
    await using api = startApiStandIn(({ tools, turns }) =>
      tools.length > 0 && turns.length === 1
        ? { toolCalls: [{ name: "bncc_estatisticas", arguments: {} }] }
        : "Sim."
    );
    using trial = createTrialRound(api);
    const models = PROVIDERS.map((name) => api.model(name, { sistema }));
    const small = { limit: 1, paraphrases: 1 };
    for (const mode of ["seco", "contexto", "grounded"]) {
      const condition = await openCondition({ mode, key: trial.options.key });
      await trial.run({ ...small, models, condition }).finally(condition.close);
    }
    await trial.run({ ...small, limit: 2, models: models.slice(0, 3), batch: true });
    await api.batches.end();
    expect(api.calls.map(({ system }) => system)).toEqual(Array(4 + 4 + 8 + 3).fill(sistema));
    expect(storedText(trial.round).split("Seja breve.")).toHaveLength(2);
    const digest = trial.answers()[0].configuracao.sistema_sha256;
    expect(readManifest(trial.round)).toMatchObject({ sistemas: { [digest]: sistema } });
  });

  it("is the same from a file beside the registry, and cannot change within an id", async () => {
    await using api = startApiStandIn();
    using trial = createTrialRound(api);
    const [registry, file] = ["modelos.json", "s.txt"].map((name) => join(trial.folder, name));
    writeJson(registry, [api.model("anthropic", { sistemaArquivo: "s.txt" })]);
    const models = findModels(["anthropic"], loadRegistry(registry));
    await expect(trial.run({ models })).rejects.toThrow("s.txt: no such file");
    Deno.writeTextFileSync(file, "\n");
    await expect(trial.run({ models })).rejects.toThrow("s.txt: is empty");

    await trial.run({ models: [api.model("anthropic", { sistema })], limit: 1 });
    Deno.writeTextFileSync(file, `\ufeff${sistema.normalize("NFD").replace("\n", "\r\n")}\r\n`);
    expect(await trial.run({ models })).toMatchObject([{ answered: 12 }]);
    expect(storedText(trial.round)).not.toContain("s.txt");
    for (const other of ["Outro.", undefined]) {
      await expect(trial.run({ models: [api.model("anthropic", { sistema: other })] }))
        .rejects.toThrow("sistema_sha256: was");
    }
  });

  it("is counted in an estimate", async () => {
    await using api = startApiStandIn();
    using trial = createTrialRound(api);
    const models = [api.model(), api.model("anthropic", { sistema: "a".repeat(350) })];
    const [plain, instructed] = await estimateRound({ ...trial.options, models });
    expect(instructed.inputTokens - plain.inputTokens).toBe(12 * 100);
  });
});

describe("a key in corpoExtra", () => {
  const withKey = (api, api_key) =>
    api.model("openai-compat", {
      corpoExtra: {
        api_key,
        pwd: "segredo-tres",
        provider: { order: ["X"] },
        extra: { lista: ["gsk_FALSA0123456789", `é ${STAND_IN_KEY}`], eos_token: "</s>" },
      },
    });

  it("is sent, but never stored or shown, under any name, and changes no answer", async () => {
    await using api = startApiStandIn(({ body }) =>
      api.calls.length === 1 ? apiError(500, JSON.stringify(body)) : "Sim, problemas."
    );
    using trial = createTrialRound(api);
    const events = [];
    const onEvent = (event) => events.push(event);
    await trial.run({ models: [withKey(api, "problemas")], limit: 1, onEvent });
    await trial.run({ models: [withKey(api, "problemas")], batch: true });
    await expect(trial.run({ models: [withKey(api, "outra")] })).rejects.toThrow("api_key: was");
    expect(api.calls[0].body).toMatchObject(withKey(api, "problemas").corpoExtra);
    expect(trial.answers()[0]).toMatchObject({
      resposta: "Sim, problemas.",
      parametros: { api_key: expect.stringMatching(/^scrypt:\w{4}$/), provider: { order: ["X"] } },
    });
    expect(storedText(trial.round) + JSON.stringify(events)).not.toMatch(/segredo|FALSA|in-0123/);
  });

  it("does not bar resuming a round that stored it, masked or not, unless it changed", async () => {
    await using api = startApiStandIn();
    using trial = createTrialRound(api);
    const entry = (pwd) => api.model("openai-compat", { corpoExtra: { api_key: "segredo", pwd } });
    await trial.run({ models: [entry("segredo-um")], limit: 1 });
    const stored = trial.answers().map((answer, index) => {
      const former = {
        "corpoExtra.api_key": index ? "[key]" : "segredo",
        "corpoExtra.pwd": "segredo-um",
      };
      if (index === 2) former["corpoExtra.pwd"] = `sha256:${sha256('"segredo-um"').slice(0, 16)}`;
      return JSON.stringify({ ...answer, configuracao: { ...answer.configuracao, ...former } });
    });
    const file = rawAnswerFile(trial.round, "openai-compat", "seco");
    Deno.writeTextFileSync(file, stored.join("\n") + "\n");
    await expect(trial.run({ models: [entry("segredo-dois")] }))
      .rejects.toThrow(/pwd: was "scrypt:\w+", is now "scrypt:/);
    expect(await trial.run({ models: [entry("segredo-um")] })).toMatchObject([{ answered: 12 }]);
  });
});

const NEW_CERTIFICATE = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - " +
  "-subj /CN=teste " +
  "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";

describe("a certificate that is not trusted", () => {
  it("stops every kind of target at its first call, and names the remedy", async () => {
    const { stdout } = new Deno.Command("openssl", { args: NEW_CERTIFICATE.split(" ") })
      .outputSync();
    const pem = new TextDecoder().decode(stdout);
    const options = { hostname: "127.0.0.1", port: 0, cert: pem, key: pem, onListen() {} };
    await using server = Deno.serve(options, () => new Response("Sim."));
    const baseUrl = `https://127.0.0.1:${server.addr.port}/v1`;
    await using api = startApiStandIn();
    using trial = createTrialRound(api);
    const http = { provedor: "http", baseUrl, corpo: ["{{prompt}}", "{{sessao}}"] };
    const models = [
      ...PROVIDERS.map((name) => api.model(name, { baseUrl })),
      { ...http, id: "produto" },
      { ...http, id: "com-sessao", sessao: { baseUrl } },
      functionTarget("funcao", async () => await (await fetch(baseUrl)).text()),
    ];
    const events = [];
    const outcomes = await trial.run({ models, onEvent: ({ type }) => events.push(type) });
    expect(outcomes.map(({ failure }) => failure.message))
      .toEqual(models.map(() => expect.stringContaining("DENO_CERT")));
    expect(events).not.toContain("retry");
    await expect(openCondition({ mode: "grounded", source: baseUrl, key: trial.options.key }))
      .rejects.toThrow("DENO_CERT");
    await expect(download(baseUrl)).rejects
      .toMatchObject({ isTransient: false, message: expect.stringContaining("DENO_CERT") });
  });
});
