import { describe, expect, it } from "vitest";
import { projectPath } from "../../base/files.ts";
import { writeJson } from "../../base/json.ts";
import { loadBank } from "../../items/bank_file.ts";
import {
  listRawAnswerFiles,
  openRound,
  readManifest,
  readRawAnswers,
} from "../../rounds/folder.ts";
import { loadAnswerKey } from "../../sources/load_key.ts";
import { seededRandom } from "../../stats/random.ts";
import { apiError, STAND_IN_KEY, startApiStandIn } from "../../testing/api_stand_in.ts";
import { lacksRealData } from "../../testing/real_data.ts";
import { writeInventedBank, writeSmallBank } from "../../testing/trial_round.ts";
import { createWorkspace, outcomeOf } from "../../testing/workspace.ts";
import { modelsFlag } from "./executar.ts";

/** A workspace whose `.env` and registry point at the stand-in. */
function workspaceOn(api, writeBank = writeSmallBank) {
  const workspace = createWorkspace();
  writeJson(workspace.path("modelos.json"), [api.model()]);
  Deno.writeTextFileSync(
    workspace.path(".env"),
    `STAND_IN_KEY=${STAND_IN_KEY}\nANTHROPIC_API_KEY=${STAND_IN_KEY}\nANTHROPIC_BASE_URL=${api.url}\n`,
  );
  const bank = writeBank(workspace.folder);
  const round = openRound("r", workspace.path("resultados"));
  const line = (flags) => [
    ...`executar --rodada r --registro modelos.json ${flags} --itens`.split(" "),
    bank,
  ];
  return {
    ...workspace,
    round,
    spawn: (flags) => workspace.spawn(...line(flags)),
    execute: (flags) => workspace.run(...line(flags)),
    answers: () => readRawAnswers(listRawAnswerFiles(round)),
  };
}

describe("executar", () => {
  it("estimates, then runs a built-in model and a baseline, in plain lines", async () => {
    await using api = startApiStandIn();
    using workspace = workspaceOn(api);
    const flags = "--modelos claude-haiku,base-gabarito --limite 10";
    expect((await workspace.execute(`${flags} --estimar`)).stdout).toMatch(
      /60 calls, about US\$ 0\.0/,
    );
    expect(api.calls).toEqual([]);

    const { code, stdout, stderr } = await workspace.execute(flags);
    expect(code, stderr).toBe(0);
    expect(stdout).toMatch(/claude-haiku +complete +30\/30 +US\$ 0\.001/);
    expect(stderr).not.toContain("\x1b");
    expect(workspace.answers()).toHaveLength(60);
  });

  it("does not advise resuming a model that is gone", async () => {
    await using api = startApiStandIn(() => api.calls.length > 1 ? apiError(410, "Gone") : "Sim.");
    using workspace = workspaceOn(api);
    const { code, stderr } = await workspace.execute(
      "--modelos openai-compat --limite 2 --concorrencia 1",
    );
    expect(code).toBe(1);
    expect(stderr).toContain("whether it was retired");
    expect(stderr).not.toContain("to resume");
  });

  it("names all missing keys before any call", async () => {
    await using api = startApiStandIn();
    using workspace = workspaceOn(api);
    const { code, stderr } = await workspace.execute("--modelos claude-haiku,opus-5,sabia-4");
    expect([code, api.calls]).toEqual([2, []]);
    expect(stderr).toMatch(/OPENROUTER_API_KEY.*MARITACA_API_KEY/s);
    const listing = await workspace.run("modelos");
    expect(listing.stdout).toMatch(/ANTHROPIC_API_KEY is set.*OPENROUTER_API_KEY is missing/s);
  });

  it("finishes the other models when a key is wrong, and never shows the key", async () => {
    await using api = startApiStandIn();
    using workspace = workspaceOn(api);
    workspace.env.ANTHROPIC_API_KEY = "sk-wrong-key";
    const { code, stdout, stderr } = await workspace.execute(
      "--modelos claude-haiku,openai-compat --limite 2",
    );
    expect(code).toBe(1);
    expect(stdout).toMatch(/claude-haiku +incomplete +0\/6.*openai-compat +complete/s);
    expect(stderr).toContain("provided: [key]. Check the key and its account");
  });

  it("saves on Ctrl-C, and says how to resume", async () => {
    const [stuck, release] = [Promise.withResolvers(), Promise.withResolvers()];
    await using api = startApiStandIn(() =>
      api.calls.length <= 4 ? "Sim." : (stuck.resolve(), release.promise)
    );
    using workspace = workspaceOn(api);
    const child = workspace.spawn("--modelos openai-compat --concorrencia 1");
    await Promise.race([stuck.promise, child.status]);
    child.kill("SIGINT");
    const { code, stderr } = await outcomeOf(child);
    release.resolve("Tarde demais.");
    expect(code).toBe(130);
    expect(stderr).toContain("Run the same command again to resume");
    expect(workspace.answers()).toHaveLength(4);
  });

  it("ends with 300 distinct records though killed twice amid failures", async () => {
    const CONCURRENCY = 32;
    const random = seededRandom(1);
    const failures = [
      () => apiError(429, "Slow down", { "retry-after-ms": "5" }),
      () => apiError(500, "Oops"),
      () => Response.json({ error: { code: 502, message: "Upstream failed" } }),
    ];
    let child;
    let answered = [];
    const killAt = [80, 100];
    await using api = startApiStandIn(({ prompt }) => {
      const failure = failures[Math.floor(random() * 30)];
      if (failure) return failure();
      if (answered.push(prompt) === killAt[0]) child.kill("SIGKILL");
      return "Sim.";
    });
    using workspace = workspaceOn(api, writeInventedBank);
    const flags = `--modelos openai-compat --limite 100 --concorrencia ${CONCURRENCY}`;

    for (const expectedCode of [137, 137, 0]) {
      const stored = new Set(workspace.answers().map(({ prompt }) => prompt));
      const ending = killAt[0]
        ? outcomeOf(child = workspace.spawn(flags))
        : workspace.execute(flags);
      expect((await ending).code).toBe(expectedCode);
      expect(answered.filter((prompt) => stored.has(prompt))).toEqual([]);
      const lost = answered.length - (workspace.answers().length - stored.size);
      expect(lost).toBeLessThanOrEqual(CONCURRENCY);
      answered = [];
      killAt.shift();
    }
    // Reading refuses a duplicate.
    expect(workspace.answers().map(({ resposta }) => resposta)).toEqual(Array(300).fill("Sim."));
    expect(readManifest(workspace.round).execucoes).toHaveLength(3);
    const calls = api.calls.length;
    expect((await workspace.execute(flags)).code).toBe(0);
    expect(api.calls).toHaveLength(calls);
  });
});

function rosterOf(text) {
  using workspace = createWorkspace();
  Deno.writeTextFileSync(workspace.path("elenco"), text);
  return modelsFlag.schema.parse(`@${workspace.path("elenco")}`);
}

describe("--modelos", () => {
  it("takes ids, or a roster as people type it", () => {
    expect(modelsFlag.schema.parse("a, b")).toEqual(["a", "b"]);
    expect(rosterOf('\ufeff# novembro\r\na  # caro\r\n\r\nb, "c";a')).toEqual(["a", "b", "c"]);
  });

  it("names the line of a bad id, and refuses an empty roster", () => {
    expect(() => rosterOf("a\n../b")).toThrow("elenco:2");
    expect(() => rosterOf("# nada\n")).toThrow("names no model");
  });
});

/** It is run as it is written, on fewer items: a gate that takes these takes more. */
const PAGE = Deno.readTextFileSync(projectPath("docs/product.md"))
  .replaceAll("--limite 300", "--limite 100");
const block = (language) => PAGE.split(`\`\`\`${language}\n`)[1].split("```")[0];
const commandsIn = (language, prefix) =>
  block(language).split(prefix).slice(1).map((rest) => rest.split("\n")[0].split(" "));

describe.skipIf(lacksRealData)("real data: the page on measuring a product", () => {
  it("leads to a report and a failing gate in three commands, and its CI steps work", async () => {
    using workspace = createWorkspace({ realData: true });
    const { itens } = await loadBank("v3", await loadAnswerKey());
    const truths = new Map(
      itens.flatMap((one) => one.parafrases.map((text) => [text, one.gabarito])),
    );
    const sessions = new Set();
    let isBroken = false;
    const options = { hostname: "127.0.0.1", port: 0, onListen() {} };
    await using product = Deno.serve(options, async (request) => {
      const { pathname, searchParams } = new URL(request.url);
      const { pergunta, instrucao } = await request.json();
      if (request.headers.get("authorization") !== "Bearer chave-de-teste") {
        return new Response("", { status: 401 });
      }
      if (pathname === "/sessoes") {
        const id = `${crypto.randomUUID()}&+`;
        sessions.add(id);
        return Response.json({ id });
      }
      if (!sessions.delete(searchParams.get("sessao"))) return new Response("", { status: 400 });
      const truth = truths.get(pergunta);
      const known = truth.texto ?? truth.codigo ?? truth.codigosValidos?.join("\n") ??
        (truth.existe ? "Sim." : "Não.");
      const answer = instrucao.includes("souber") && !isBroken ? known : "Sim, é a EF09MA99.";
      const pieces = answer.split(/(?= )/).map((texto) => `data: ${JSON.stringify({ texto })}\n\n`);
      return new Response(
        `event: status\ndata: {"texto":"Buscando"}\n\n${pieces.join("")}data: [DONE]\n\n`,
        { headers: { "content-type": "text/event-stream" } },
      );
    });
    const registry = block("json").replaceAll(":8000", `:${product.addr.port}`);
    Deno.writeTextFileSync(workspace.path("produto.json"), registry);
    workspace.env.MINHA_CHAVE = "chave-de-teste";
    const runAll = async (commands) => {
      const results = [];
      for (const command of commands) results.push(await workspace.run(...command));
      const said = results.map(({ stderr }) => stderr).join("");
      return { codes: results.map(({ code }) => code), said };
    };

    const first = await runAll(commandsIn("sh", "deno task "));
    expect(first.codes, first.said).toEqual([0, 0, 1]);
    expect(first.said).toMatch(/Failed --queda-maxima 5: novo \(seco\) lost/);
    const stored = Deno.readTextFileSync(workspace.path("resultados/teste/brutos-novo-seco.jsonl"));
    expect(new Set(stored.trim().split("\n").map((line) => JSON.parse(line).resposta)))
      .toEqual(new Set(["Sim, é a EF09MA99."]));
    expect(Deno.readTextFileSync(workspace.path("saida/relatorio-teste.html"))).toContain("atual");

    const steps = commandsIn("yaml", "run: bncc-benchmark ");
    expect((await runAll(steps)).codes).toEqual([0, 0]);
    Deno.removeSync(workspace.path("resultados/pr"), { recursive: true });
    isBroken = true;
    expect((await runAll(steps)).codes).toEqual([0, 1]);
  });
});
