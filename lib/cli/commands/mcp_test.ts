// The client is the older SDK, which shares no code with the server.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, it } from "vitest";
import { keyRequestHandler, serveKeyOverHttp } from "../../grounding/mcp_server.ts";
import { inventedKey } from "../../testing/invented_curriculum.ts";
import { createWorkspace, denoArguments } from "../../testing/workspace.ts";

const key = inventedKey();

async function expectWorkingServer(transport) {
  const client = new Client({ name: "independent", version: "1" });
  await client.connect(transport);
  try {
    const texto = key.get("EF03MA02").statement;
    const calls = {
      bncc_lookup: [{ codigo: "EF03MA02" }, texto],
      bncc_buscar: [{ texto, limite: 1 }, "EF03MA02"],
      bncc_listar: [{ componente: "MA", ano: 3 }, texto],
      bncc_decodificar: [{ codigo: "EF03MA02" }, "Matemática"],
      bncc_estatisticas: [{}, key.version],
      bncc_conferir: [{ texto: `(EF03MA01) ${texto}` }, '"outro_codigo":"EF03MA02"'],
    };
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(Object.keys(calls));
    for (const [name, [args, expected]] of Object.entries(calls)) {
      const { content, isError } = await client.callTool({ name, arguments: args });
      expect([isError, content[0].text]).toEqual([false, expect.stringContaining(expected)]);
    }
    const bare = await client.callTool({ name: "bncc_conferir", arguments: { texto: "EF03MA01" } });
    expect(JSON.parse(bare.content[0].text))
      .toMatchObject({ conclusao: "so_codigos", veredito: expect.stringContaining("1 de 1") });
    const missing = await client.callTool({
      name: "bncc_lookup",
      arguments: { codigo: "EF03MA99" },
    });
    expect(missing.isError).toBe(true);
  } finally {
    await client.close();
  }
}

describe("mcp", () => {
  it("serves over stdio", async () => {
    using workspace = createWorkspace();
    await expectWorkingServer(
      new StdioClientTransport({
        command: Deno.execPath(),
        args: denoArguments("mcp"),
        env: { ...Deno.env.toObject(), ...workspace.env },
        stderr: "ignore",
      }),
    );
  });

  it("ends cleanly when its client leaves, with nothing but protocol on stdout", async () => {
    using workspace = createWorkspace();
    expect(await workspace.run("mcp")).toMatchObject({ code: 0, stdout: "" });
  });

  it("serves over HTTP, and names a port that is taken", async () => {
    using workspace = createWorkspace();
    await using server = workspace.spawn("mcp", "--http", "0");
    let announced = "";
    for await (const text of server.stderr.pipeThrough(new TextDecoderStream())) {
      if ((announced += text).includes("/mcp")) break;
    }
    const url = new URL(/http:\S+/.exec(announced)[0]);
    expect(url.hostname).toBe("127.0.0.1");
    await expectWorkingServer(new StreamableHTTPClientTransport(url));
    const second = await Promise.try(serveKeyOverHttp, key, Number(url.port)).catch((one) => one);
    expect(second).toMatchObject({ exitCode: 2, message: expect.stringContaining("in use") });
    await server.stdout.cancel();
  });

  it("refuses a request made for another host or by another site", async () => {
    const handle = keyRequestHandler(key);
    for (
      const headers of [{ host: "a.example" }, { host: "localhost", origin: "http://a.example" }]
    ) {
      const response = await handle(
        new Request("http://localhost/mcp", { method: "POST", headers }),
      );
      expect(response.status).toBe(403);
    }
  });
});
