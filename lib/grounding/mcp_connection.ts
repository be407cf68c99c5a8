import {
  Client,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkHttpError,
  type Transport,
} from "@modelcontextprotocol/client";
import type { ToolDefinition } from "../providers/provider.ts";
import { type Channel, httpFailure, REQUEST_TIMEOUT_MS, TransportFailure } from "./channel.ts";
import { sourceIdentity, type ToolAnswer } from "./tool_source.ts";

/** How to reach one MCP server. */
export interface McpEndpoint {
  /** Its name in records and messages. */
  name: string;
  channel: Channel;
  createTransport(): Promise<Transport> | Transport;
  /** The data version that the server's last HTTP response declared, if any. */
  declaredVersion?(): string | undefined;
}

/** One session with a server. It does not retry. */
export interface McpConnection {
  tools: ToolDefinition[];
  identity: Record<string, unknown>;
  call(name: string, args: Record<string, unknown>, signal?: AbortSignal): Promise<ToolAnswer>;
  /** Closes once the calls under way have ended. */
  retire(): Promise<void>;
  close(): Promise<void>;
}

/** `initialize`, its notification and the tool list. */
const HANDSHAKE_REQUESTS = 3;
const STATISTICS_TOOL = "bncc_estatisticas";

/** Opens a session and learns the server's tools and data version. */
export async function connect(endpoint: McpEndpoint, signal?: AbortSignal): Promise<McpConnection> {
  const client = new Client({ name: "bncc-benchmark", version: "1" });
  const underWay = new Set<Promise<unknown>>();
  const call: McpConnection["call"] = (name, args, signal) => {
    const answer: Promise<ToolAnswer> = endpoint.channel.turn(signal)
      .then(() => callTool(client, name, args, signal))
      .finally(() => underWay.delete(answer));
    underWay.add(answer);
    return answer;
  };
  try {
    // Turns are taken beforehand, so that waiting for one never counts towards a timeout.
    for (let request = 0; request < HANDSHAKE_REQUESTS; request++) {
      await endpoint.channel.turn(signal);
    }
    const options = { signal, timeout: REQUEST_TIMEOUT_MS };
    await client.connect(await endpoint.createTransport(), options);
    // The server's `instructions` are not passed on: they would change the prompt.
    const tools = (await client.listTools(undefined, options)).tools.map((tool) => {
      // Some model APIs refuse a schema that names its dialect.
      const { $schema: _, ...inputSchema } = tool.inputSchema;
      return { name: tool.name, description: tool.description ?? "", inputSchema };
    });
    let dataVersion = endpoint.declaredVersion?.() ?? null;
    if (dataVersion === null && tools.some(({ name }) => name === STATISTICS_TOOL)) {
      dataVersion = versionIn((await call(STATISTICS_TOOL, {}, signal)).text);
    }
    const server = client.getServerVersion();
    const servidor = server ? `${server.name}@${server.version}` : null;
    return {
      tools,
      identity: { servidor, ...sourceIdentity(tools, dataVersion) },
      call,
      retire: () => Promise.allSettled(underWay).then(() => client.close()),
      close: () => client.close(),
    };
  } catch (error) {
    await client.close();
    throw described(error);
  }
}

async function callTool(
  client: Client,
  name: string,
  args: Record<string, unknown>,
  signal?: AbortSignal,
): Promise<ToolAnswer> {
  try {
    const { content, structuredContent, isError = false } = await client.callTool(
      { name, arguments: args },
      { signal, timeout: REQUEST_TIMEOUT_MS },
    );
    const text = content.flatMap((block) => {
      if (block.type === "text") return block.text;
      return block.type === "resource" && "text" in block.resource ? block.resource.text : [];
    }).join("\n");
    return { text: text || (JSON.stringify(structuredContent) ?? ""), isError };
  } catch (error) {
    // Some servers refuse bad arguments this way. That is the model's mistake, to be shown to it.
    if (error instanceof ProtocolError && error.code === ProtocolErrorCode.InvalidParams) {
      return { text: error.message, isError: true };
    }
    throw described(error);
  }
}

/** The built-in server names its field; bncc.dev's versions are known by their shape. */
function versionIn(statistics: string): string | null {
  const [, named] = /"dataset_versao":\s*"([^"]{1,80})"/.exec(statistics) ?? [];
  return named ?? /\bdados-\d{4}(\.\d+)+/.exec(statistics)?.[0] ?? null;
}

function described(error: unknown): unknown {
  if (error instanceof SdkHttpError) return httpFailure(error.status);
  const isMcpError = error instanceof ProtocolError || error instanceof SdkError;
  return isMcpError ? new TransportFailure(`MCP error ${error.code}`) : error;
}
