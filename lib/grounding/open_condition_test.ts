import { describe, expect, it } from "vitest";
import { InputError } from "../base/errors.ts";
import { projectPath } from "../base/files.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { startLifeline } from "../testing/lifeline_stand_in.ts";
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
