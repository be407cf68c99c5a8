import { once } from "node:events";
import process from "node:process";
import { setImmediate as nextTurn } from "node:timers/promises";
import {
  createMcpHandler,
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  McpServer,
  originValidationResponse,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { InputError } from "../base/errors.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { checkTool } from "./check_tool.ts";
import { type KeyTool, keyTools } from "./key_tools.ts";

/** Each answer records the version: raise it when a plain call's result changes. */
const SERVER_INFO = { name: "bncc-benchmark", version: "2" };

/** Makes MCP servers over a key. HTTP needs one per request, so they share one search index. */
export function keyServerFactory(key: AnswerKey, more: readonly KeyTool[] = []): () => McpServer {
  const tools = [...keyTools(key), ...more];
  return () => {
    const server = new McpServer(SERVER_INFO);
    for (const { name, description, schema, run } of tools) {
      const annotations = { readOnlyHint: true, openWorldHint: false };
      server.registerTool(name, { description, inputSchema: schema, annotations }, (args) => {
        const result = run(args);
        return {
          content: [{ type: "text", text: JSON.stringify(result) }],
          isError: "erro" in result,
        };
      });
    }
    return server;
  };
}

/** Answers Streamable HTTP requests at `/mcp`. */
export function keyRequestHandler(
  key: AnswerKey,
  more?: readonly KeyTool[],
): (request: Request) => Promise<Response> {
  const handler = createMcpHandler(keyServerFactory(key, more));
  return async (request) => {
    if (new URL(request.url).pathname !== "/mcp") {
      return new Response("The MCP endpoint is /mcp\n", { status: 404 });
    }
    // Deno prints a warning if the request's own signal is read, and no tool runs long enough
    // to need one.
    const { url, method, headers, body } = request;
    const detached = new Request(url, { method, headers, body });
    // A web page must not reach a local server by pointing its own host name at it.
    return hostHeaderValidationResponse(request, localhostAllowedHostnames()) ??
      originValidationResponse(request, localhostAllowedOrigins()) ??
      await handler.fetch(detached);
  };
}

/** Serves a key on loopback. Port 0 takes any free port. */
export function serveKeyOverHttp(key: AnswerKey, port: number): Deno.HttpServer<Deno.NetAddr> {
  try {
    return Deno.serve(
      { hostname: "127.0.0.1", port, onListen() {} },
      keyRequestHandler(key, [checkTool(key)]),
    );
  } catch (error) {
    if (!(error instanceof Deno.errors.AddrInUse)) throw error;
    throw new InputError(`Port ${port} is in use. Choose another, or 0 for any free one`);
  }
}

/** Serves a key on stdin and stdout, until the client has left and every reply is written. */
export async function serveKeyOverStdio(key: AnswerKey): Promise<void> {
  serveStdio(keyServerFactory(key, [checkTool(key)]));
  await once(process.stdin, "end");
  // No tool waits for anything, so one turn of the event loop answers the last requests.
  await nextTurn();
  await new Promise((resolve) => process.stdout.write("", resolve));
}
