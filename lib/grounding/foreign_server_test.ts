import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { projectPath } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { startApiStandIn } from "../testing/api_stand_in.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { createTrialRound, instantClock, writeInventedBank } from "../testing/trial_round.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { openCondition } from "./open_condition.ts";

const key = inventedKey();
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
    const bank = writeInventedBank(workspace.folder);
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
