import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  Client,
  InMemoryTransport,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { certificateFault, type Clock, SYSTEM_CLOCK } from "../base/retry.ts";
import { InputError } from "../base/errors.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { ToolDefinition } from "../providers/target.ts";
import { SourceOutageError } from "../run/condition.ts";
import {
  type Channel,
  type ChannelOptions,
  createChannel,
  createHttpLink,
  httpFailure,
  RateLimitFailure,
  REQUEST_TIMEOUT_MS,
  TransportFailure,
} from "./channel.ts";
import { commandTransport } from "./command_transport.ts";
import { keyServerFactory } from "./mcp_server.ts";
import { sourceChanged, sourceIdentity, type ToolAnswer, type ToolSource } from "./tool_source.ts";

/** How to reach one MCP server. */
export interface McpEndpoint {
  /** Its name in records and messages. */
  name: string;
  channel: Channel;
  createTransport(): Promise<Transport> | Transport;
  /** The data version that the server's last HTTP response declared, if any. */
  declaredVersion?(): string | undefined;
}

/** How long a server may take to say what it is, and when the user is told of the wait. */
const HANDSHAKE_MS = 30_000;
const NOTICE_MS = 5_000;

interface OpenOptions {
  onNotice?(message: string): void;
  clock?: Clock;
}

/** The server of `deno task mcp`, inside this process. */
export function builtInEndpoint(key: AnswerKey): McpEndpoint {
  const name = "embutida";
  const createServer = keyServerFactory(key);
  return {
    name,
    channel: createChannel(name),
    async createTransport() {
      const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
      await createServer().connect(serverSide);
      return clientSide;
    },
  };
}

/** A server on Streamable HTTP. */
export function httpEndpoint(address: URL, options: ChannelOptions = {}): McpEndpoint {
  const { url, fetch, ...link } = createHttpLink(address, options);
  return { ...link, createTransport: () => new StreamableHTTPClientTransport(url, { fetch }) };
}

/** A server that a command starts, with no shell between. Its stderr is the user's. */
export function stdioEndpoint(command: string, args: string[]): McpEndpoint {
  const name = `stdio:${basename(command)}`;
  return {
    name,
    channel: createChannel(name),
    createTransport: () => commandTransport([command, ...args]),
  };
}

/** An MCP server as a source. After a failure it reconnects, and checks that it is the same. */
export async function openMcpSource(
  endpoint: McpEndpoint,
  signal?: AbortSignal,
  options: OpenOptions = {},
): Promise<ToolSource> {
  const { name, channel } = endpoint;
  const first = await channel.persist(() => connect(endpoint, signal, options), signal);
  if (first.tools.length === 0) {
    await first.close();
    throw new InputError(`The source ${name} offers no tools. Choose another --fonte`);
  }
  const declaredVersion = endpoint.declaredVersion?.();
  const closing = new AbortController();
  const open = new Set([first]);
  let current: Promise<McpConnection> | undefined = Promise.resolve(first);

  const reconnect = async (): Promise<McpConnection> => {
    const connection = await connect(endpoint, closing.signal, options);
    open.add(connection);
    if (isDeepStrictEqual(connection.identity, first.identity)) return connection;
    await retire(connection);
    throw sourceChanged(name);
  };
  const retire = async (connection: McpConnection): Promise<void> => {
    await connection.retire().catch(() => {});
    open.delete(connection);
  };

  /** Runs some work on the shared connection, which is replaced if the work fails. */
  const withConnection = <T>(
    work: (connection: McpConnection, signal: AbortSignal) => Promise<T>,
    callerSignal?: AbortSignal,
  ): Promise<T> => {
    const signal = AbortSignal.any([closing.signal, ...(callerSignal ? [callerSignal] : [])]);
    return channel.persist(async () => {
      signal.throwIfAborted();
      const used = current ??= reconnect();
      let connection: McpConnection | undefined;
      try {
        connection = await unlessAborted(used, signal);
        return await work(connection, signal);
      } catch (error) {
        const isIntact = signal.aborted || (connection && error instanceof RateLimitFailure);
        if (!isIntact && current === used) {
          current = undefined;
          if (connection) void retire(connection);
        }
        throw error;
      }
    }, signal);
  };

  return {
    mechanism: `mcp-loop:${name}`,
    tools: first.tools,
    identity: first.identity,
    ready: (signal) => withConnection(() => Promise.resolve(), signal),
    call: (tool, args, signal) =>
      withConnection(async (connection, signal) => {
        const answer = await connection.call(tool, args, signal);
        if (endpoint.declaredVersion?.() !== declaredVersion) throw sourceChanged(name);
        return answer;
      }, signal),
    async close() {
      closing.abort();
      await current?.catch(() => {});
      await Promise.allSettled(Array.from(open, (connection) => connection.close()));
    },
  };
}

/** Stops waiting for work that others share, without stopping the work. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** One session with a server. It does not retry. */
interface McpConnection {
  tools: ToolDefinition[];
  identity: Record<string, unknown>;
  call(name: string, args: Record<string, unknown>, signal?: AbortSignal): Promise<ToolAnswer>;
  /** Closes once the calls under way have ended. */
  retire(): Promise<void>;
  close(): Promise<void>;
}

/** `initialize`, its notification and the tool list. */
const HANDSHAKE_REQUESTS = 3;
const CLIENT_INFO = { name: "bncc-benchmark", version: "1" };
const STATISTICS_TOOL = "bncc_estatisticas";

/** Opens a session and learns the server's tools and data version. */
async function connect(
  endpoint: McpEndpoint,
  signal: AbortSignal | undefined,
  openOptions: OpenOptions,
): Promise<McpConnection> {
  let transport: Transport | undefined;
  let client: Client;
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
    const greet = async (mode: "legacy" | "auto"): Promise<Client> => {
      await transport?.close();
      transport = await endpoint.createTransport();
      const client = new Client(CLIENT_INFO, { versionNegotiation: { mode } });
      await withinHandshake(client.connect(transport, options), endpoint.name, openOptions);
      return client;
    };
    // Revision 2026-07-28 has no `initialize`. That still goes first, since older servers may exit,
    // fail or fall silent at any other first request.
    client = await greet("legacy").catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      return greet("auto");
    });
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
    await transport?.close();
    throw described(error);
  }
}

/** Whether a server is up, and does not take a request. */
function isRefusal(error: unknown): boolean {
  return error instanceof SdkHttpError
    ? [400, 404, 405].includes(error.status)
    : error instanceof ProtocolError;
}

/** A server that says nothing is not tried again: it is most likely no MCP server. */
async function withinHandshake(
  handshake: Promise<void>,
  name: string,
  { onNotice, clock = SYSTEM_CLOCK }: OpenOptions,
): Promise<void> {
  const ended = new AbortController();
  const deadline = async (): Promise<never> => {
    await clock.sleep(NOTICE_MS, ended.signal);
    onNotice?.(`Waiting for the source ${name} to answer "initialize"`);
    await clock.sleep(HANDSHAKE_MS - NOTICE_MS, ended.signal);
    throw new SourceOutageError(
      `The source ${name} did not answer "initialize" in ${HANDSHAKE_MS / 1000} s. ` +
        "Check that it is an MCP server, and that it starts by itself",
    );
  };
  await Promise.race([handshake, deadline()]).finally(() => ended.abort());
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
  if (certificateFault(error)) return error;
  const isMcpError = error instanceof ProtocolError || error instanceof SdkError;
  return isMcpError ? new TransportFailure(`MCP error ${error.code}`) : error;
}
