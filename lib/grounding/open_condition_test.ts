import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { computeStudy, studyAnswerOf } from "../aggregate/study.ts";
import { InputError } from "../base/errors.ts";
import { projectPath } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { rawAnswerFile } from "../rounds/folder.ts";
import { editFile } from "../testing/answered_round.ts";
import { startApiStandIn } from "../testing/api_stand_in.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { startLifeline } from "../testing/lifeline_stand_in.ts";
import { outcomeOf } from "../testing/outcomes.ts";
import { startSourceStandIn } from "../testing/source_stand_in.ts";
import { createTrialRound, instantClock, writeSmallBank } from "../testing/trial_round.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { openMcpSource, stdioEndpoint } from "./mcp_source.ts";
import { openCondition, splitCommand } from "./open_condition.ts";

const key = inventedKey();

/** What a model is shown after one call. */
async function resultOf(condition, name, args = {}) {
  const toolCalls = [{ id: "1", name, arguments: JSON.stringify(args) }];
  const { reply } = await condition.ask({ prompt: "?" }, (turns) =>
    Promise.resolve(
      turns.length === 1
        ? { toolCalls, stop: "ferramentas" }
        : { toolCalls: [], stop: "fim", text: turns.at(-1).results[0].text },
    ));
  return reply.text;
}

/** A server that tells its environment and arguments, and dies at its first `fragil` call. */
const SCRIPT = `
  import { McpServer } from "@modelcontextprotocol/server";
  import { serveStdio } from "@modelcontextprotocol/server/stdio";
  const said = (value) => ({ content: [{ type: "text", text: JSON.stringify(value) }] });
  serveStdio(() => {
    const server = new McpServer({ name: "teste", version: "1" });
    server.registerTool("ambiente", {}, () => said([Deno.args, Deno.env.toObject()]));
    server.registerTool("fragil", {}, () => Deno.mkdir(Deno.args[0]).then(
      () => Deno.exit(1),
      () => said("de volta"),
    ));
    return server;
  });`;

describe("openCondition", () => {
  it("uses the built-in server by default", async () => {
    const condition = await openCondition({ mode: "grounded", key });
    expect(await resultOf(condition, "bncc_lookup", { codigo: "EF03MA02" }))
      .toContain(key.get("EF03MA02").statement);
    expect(condition.identity).toMatchObject({ dataset_versao: key.version, max_turnos: 8 });
    expect(condition.identity.ferramentas.length).toBe(5);
    await condition.close();
  });

  it("starts a command with no shell and no API key, and again if it dies", async () => {
    using workspace = createWorkspace();
    const [script, marker] = [workspace.path("my server.js"), workspace.path("died")];
    Deno.writeTextFileSync(script, SCRIPT);
    const deno = `"${Deno.execPath()}" run -q -A --config "${projectPath("deno.json")}"`;
    Deno.env.set("BNCC_TEST_API_KEY", "segredo");
    const source = `stdio:${deno} "${script}" "${marker}" $HOME`;
    const condition = await openCondition({ mode: "grounded", key, source });
    try {
      const [args, env] = JSON.parse(await resultOf(condition, "ambiente"));
      expect(args).toEqual([marker, "$HOME"]);
      expect(Object.keys(env)).toContain("PATH");
      expect(Object.values(env)).not.toContain("segredo");
      expect(await resultOf(condition, "fragil")).toContain("de volta");
      expect(JSON.stringify(condition)).not.toMatch(/[\\/]/);
    } finally {
      Deno.env.delete("BNCC_TEST_API_KEY");
      await condition.close();
    }
  });

  it("tells of a command that never answers, gives up after 30 s, and leaves nothing", async () => {
    using lifeline = startLifeline();
    const events = [];
    const sleep = (ms) => (events.push(ms), lifeline.started);
    const onNotice = (notice) => events.push(notice);
    await expect(openMcpSource(stdioEndpoint(lifeline.command), { sleep, onNotice }))
      .rejects.toThrow('did not answer "initialize" in 30 s');
    expect(events).toEqual([5000, expect.stringContaining("Waiting for the source"), 25_000]);
    await lifeline.ended;
  });

  it("splits a command at spaces outside quotes, and expands nothing", () => {
    expect(splitCommand(`"my server" --name='a "b"' "" $HOME;x C:\\dir`))
      .toEqual(["my server", '--name=a "b"', "", "$HOME;x", "C:\\dir"]);
  });

  it("refuses a source of no known kind", async () => {
    for (const source of ["", "servidor", "stdio:", "stdio:a 'b", "http://", "rest:file:///x"]) {
      await expect(openCondition({ mode: "grounded", key, source })).rejects.toThrow(InputError);
    }
  });

  it("refuses a command that is not there, and a source without tools to use it", async () => {
    await expect(openCondition({ mode: "grounded", key, source: "stdio:no-such-program" }))
      .rejects.toThrow(/cannot start no-such-program/);
    await expect(openCondition({ mode: "contexto", key, source: "rest" }))
      .rejects.toThrow(InputError);
  });
});

const said = (text, isError = false) => ({ content: [{ type: "text", text }], isError });
const lookUp = ({ codigo }) => key.get(codigo) ? said("existe") : said("não existe", true);
const broken = () => said("banco fora do ar", true);

/** Someone else's server. `tools` may be changed while it runs. */
function startServer(tools, { field = "codigo", ...options } = {}) {
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "alheio", version: "1" });
    for (const name of Object.keys(tools)) {
      const inputSchema = z.object({ [field]: z.string() });
      server.registerTool(name, { inputSchema }, (args) => tools[name](args));
    }
    return server;
  }, options);
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (request) => {
      const { url, method, headers } = request;
      return handler.fetch(
        new Request(url, { method, headers, body: await request.text() || null }),
      );
    },
  );
  const url = `http://127.0.0.1:${server.addr.port}/mcp`;
  return { url, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** Calls every tool once, and then says what `reply` makes of the results. */
const calling = (args, reply = (texts) => texts.join(" ")) => ({ turns, tools }) => {
  const { results } = turns.at(-1);
  if (results) return reply(results.map(({ text }) => text));
  return { toolCalls: tools.map(({ name }) => ({ name, arguments: args })) };
};

async function runOn({ url }, round, changes) {
  const condition = await openCondition({
    mode: "grounded",
    key,
    source: url,
    clock: instantClock(),
  });
  return (await round.run({ condition, paraphrases: 1, ...changes }).finally(condition.close))[0];
}

describe("tool names", () => {
  it("are offered as every API takes them, and each still reaches its own tool", async () => {
    const long = "x".repeat(70);
    const names = [
      "bncc.ver",
      "bncc_ver",
      "a.b_c",
      "a_b.c",
      "2.ver",
      `${long}1`,
      `${long}2`,
      "u.v",
    ];
    await using server = startServer(
      Object.fromEntries(names.map((one) => [one, () => said(one)])),
    );
    await using api = startApiStandIn(calling({ codigo: "EF03MA02" }));
    using round = createTrialRound(api);
    const models = ["openai-compat", "openai-responses", "anthropic"].map((one) => api.model(one));
    await runOn(server, round, { models, limit: 1 });
    expect(api.violations).toEqual([]);
    expect(round.answers().map(({ resposta }) => resposta)).toEqual(Array(3).fill(names.join(" ")));
    expect(round.answers()[0].tools_registro.map(({ nome }) => nome)).toEqual(names);
    expect(api.calls[0].tools).toMatchObject({ 1: { name: "bncc_ver" }, 7: { name: "u_v" } });
  });
});

describe("a server of revision 2026-07-28 alone", () => {
  it("is reached over HTTP", async () => {
    await using server = startServer({ ver: lookUp }, { legacy: "reject" });
    await using api = startApiStandIn(calling({ codigo: "EF03MA02" }));
    using round = createTrialRound(api);
    await runOn(server, round, { limit: 1 });
    expect(round.answers()).toMatchObject([{ resposta: "existe" }]);
  });

  it("is reached over stdio", async () => {
    using workspace = createWorkspace();
    Deno.writeTextFileSync(
      workspace.path("server.js"),
      `import { McpServer } from "@modelcontextprotocol/server";
      import { serveStdio } from "@modelcontextprotocol/server/stdio";
      serveStdio(() => {
        const server = new McpServer({ name: "novo", version: "1" });
        server.registerTool("ver", {}, () => ({ content: [] }));
        return server;
      }, { legacy: "reject" });`,
    );
    const source = `stdio:"${Deno.execPath()}" run -q -A --config "${projectPath("deno.json")}" ` +
      `"${workspace.path("server.js")}"`;
    const condition = await openCondition({ mode: "grounded", key, source });
    await condition.close();
    expect(condition.identity).toMatchObject({ servidor: "novo@1", ferramentas: ["ver"] });
  });
});

describe("a tool's errors", () => {
  it("are answers when it knows real codes", async () => {
    await using server = startServer({ ver: lookUp });
    for (const args of [{ codigo: "EF03MA99" }, { code: "EF03MA02" }]) {
      await using api = startApiStandIn(calling(args));
      using round = createTrialRound(api);
      expect((await runOn(server, round)).invalid).toBeUndefined();
      expect(round.answers().map((one) => [one.tools_erros, one.tools_registro[0].resultado]))
        .toEqual(Array(4).fill([0, "erro"]));
    }
  });

  it("are an outage when it fails on those too, from the start or later", async () => {
    const tools = { ver: broken, outra: () => said("ok") };
    await using server = startServer(tools);
    await using api = startApiStandIn(calling({ codigo: "EF03MA02" }));
    using round = createTrialRound(api);
    const run = () => runOn(server, round, { limit: 20, concurrency: 1 });
    expect(await run()).toMatchObject({ answered: 0, failure: { kind: "source_outage" } });
    expect(api.calls).toHaveLength(1);

    let calls = 0;
    tools.ver = (args) => ++calls > 5 ? broken() : lookUp(args);
    expect(await run()).toMatchObject({ answered: 5, failure: { kind: "source_outage" } });
    tools.ver = (args) => ++calls % 4 === 0 ? broken() : lookUp(args);
    await run();
    expect(round.answers().map(({ resposta }) => resposta)).toEqual(Array(20).fill("existe ok"));
  });

  it("are an outage too when they come as ordinary results", async () => {
    const kinds = {
      '{"error": "fora do ar"}': "source_outage",
      "Erro: fora do ar": "source_outage",
      '{"error": null}': undefined,
    };
    for (const [text, kind] of Object.entries(kinds)) {
      await using server = startServer({ ver: () => said(text) });
      await using api = startApiStandIn(calling({ codigo: "EF03MA02" }));
      using round = createTrialRound(api);
      expect((await runOn(server, round, { limit: 1 })).failure?.kind).toBe(kind);
    }
  });

  it("void the answer where no call is sure to succeed, and no rate is shown", async () => {
    await using server = startServer({ buscar: broken }, { field: "texto" });
    const search = calling({ texto: "frações" }, () => "Não sei.");
    // A yes or no needs no tool.
    await using api = startApiStandIn((call) =>
      /sim ou/i.test(call.turns[0].text) ? "Não." : search(call)
    );
    using workspace = createWorkspace();
    Object.assign(workspace.env, api.env);
    writeJson(workspace.path("modelos.json"), [api.model()]);
    const flags = "--rodada r --registro modelos.json --modelos openai-compat --modo grounded " +
      `--limite 12 --parafrases 1 --fonte ${server.url}`;
    const bank = writeSmallBank(workspace.folder);
    const { stdout, stderr } = await workspace.run(
      "executar",
      ...flags.split(" "),
      "--itens",
      bank,
    );
    expect(stderr).toMatch(/ (\d|1[01]) falha_de_ferramenta/);
    expect(stdout).not.toMatch(/\b0(\.0)?%/);

    const expectNoRate = async () => {
      const study = JSON.parse((await workspace.run("estudo", "--rodada", "r", "--json")).stdout);
      expect(study.avisos[0].tipo).toBe("fonte_falhou");
      expect(study.condicoes).toMatchObject([
        { taxa: null, outras_respostas: { invalidas_por_causa: { falha_de_ferramenta: 12 } } },
      ]);
    };
    await expectNoRate();
    // Release 0.1.0 stored such errors as answers.
    const file = workspace.path("resultados/r/brutos-openai-compat-grounded.jsonl");
    Deno.writeTextFileSync(
      file,
      Deno.readTextFileSync(file).replaceAll('"tools_erros":1', '"tools_erros":0'),
    );
    await expectNoRate();
  });
});

/** Says "não" to any error, as a real model did during an outage. */
function credulous({ turns }) {
  const { results } = turns.at(-1);
  if (results) return results[0].text.includes('"existe":true') ? "Sim." : "Não.";
  return { toolCalls: [{ name: "bncc_lookup", arguments: { codigo: "EF03MA02" } }] };
}

describe("a round on an MCP source", () => {
  it("stores nothing during an outage, resumes after it, and refuses other data", async () => {
    await using api = startApiStandIn(credulous);
    await using server = startSourceStandIn(key);
    using round = createTrialRound(api);
    const stored = () => round.answers().map(({ resposta }) => resposta);
    const run = () => runOn({ url: `${server.origin}/mcp` }, round, { limit: 20, concurrency: 4 });

    let served = 0;
    server.intercept = (_, body) => {
      if (served >= 10) return new Response(null, { status: 503 });
      served += body.includes("tools/call");
    };
    expect(await run()).toMatchObject({ failure: { kind: "source_outage" } });
    expect(stored().length).toBeGreaterThan(0);
    expect(stored().length).toBeLessThanOrEqual(10);

    server.intercept = undefined;
    expect(await run()).toMatchObject({ answered: 20, total: 20 });
    expect(stored()).toEqual(Array(20).fill("Sim."));

    server.dataVersion = "inventado-2";
    await expect(run()).rejects.toThrow(/dataset_versao: was "inventado-1"/);
  });
});

describe("a half-finished run with tools", () => {
  it("resumes on a later built-in server, but not on another server", async () => {
    await using api = startApiStandIn(() => "Não sei.");
    using trial = createTrialRound(api);
    const condition = await openCondition({ mode: "grounded", key: trial.options.key });
    await trial.run({ condition, limit: 1 });
    const file = rawAnswerFile(trial.round, trial.options.models[0].id, "grounded");
    const storedBy = (server) =>
      editFile(file, (text) => text.replaceAll(/(?<="fonte.servidor":")[^"]+/g, server));

    storedBy("outro@1");
    await expect(trial.run({ condition, limit: 2 })).rejects.toThrow("fonte.servidor");
    storedBy("bncc-benchmark@1");
    const before = trial.answers().length;
    await trial.run({ condition, limit: 2 });
    await condition.close();
    expect(trial.answers().length).toBe(2 * before);
    const outcomes = [outcomeOf("a", 0, true, { modo: "grounded" })];
    const { avisos } = computeStudy({
      round: "r",
      outcomes,
      answers: trial.answers().map(studyAnswerOf),
    });
    expect(avisos.find(({ tipo }) => tipo === "fontes_diferentes").mensagem).toMatch(/@1.*@2/);
  });
});
