// An MCP server as a source: in this process, over HTTP, or started by a command.
import { Buffer } from "node:buffer";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  Client,
  InMemoryTransport,
  ProtocolError,
  ProtocolErrorCode,
  ReadBuffer,
  SdkError,
  SdkHttpError,
  serializeMessage,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { InputError } from "../base/errors.ts";
import { certificateFault, SYSTEM_CLOCK } from "../base/retry.ts";
import { byText } from "../base/text.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { type Child, startChild } from "../providers/child.ts";
import { keyServerFactory, SERVER_INFO } from "./key_tools.ts";
import { HttpFailure, type HttpLink, Link, REQUEST_TIMEOUT_MS, TransportFailure } from "./link.ts";
import type { ToolAnswer, ToolSource } from "./tool_loop.ts";

/** How long a server may take to say what it is, and when the user is told of the wait. */
const HANDSHAKE_MS = 30_000;
const NOTICE_MS = 5_000;
/** `initialize`, its notification and the tool list. */
const HANDSHAKE_REQUESTS = 3;
const CLIENT_INFO = { name: "bncc-benchmark", version: "1" };
const STATISTICS_TOOL = "bncc_estatisticas";
/** Many servers catch a failure, and return it as an ordinary result. */
const UNMARKED_ERROR = /^\s*(error?\b|\{\s*"error?"\s*:\s*(true|\{\s*"|"[^"]))/i;

/** All that a command inherits, beyond the SDK's own short list (`PATH`, `HOME`…). No API key. */
const INHERITED_VARIABLES = [
  "BNCC_CACHE",
  "BNCC_ESPELHO",
  "BNCC_GABARITO",
  "BNCC_URL_BASE",
  "DENO_DIR",
  "XDG_CACHE_HOME",
];

/** How to reach one MCP server. */
export interface McpEndpoint {
  link: Link;
  createTransport(): Promise<Transport> | Transport;
}

interface OpenOptions {
  signal?: AbortSignal;
  onNotice?(message: string): void;
  /** Times the handshake. */
  sleep?: typeof SYSTEM_CLOCK.sleep;
}

/** The server of `deno task mcp`, inside this process. */
export function builtInEndpoint(key: AnswerKey): McpEndpoint {
  const createServer = keyServerFactory(key);
  return {
    link: new Link("embutida"),
    async createTransport() {
      const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
      await createServer().connect(serverSide);
      return clientSide;
    },
  };
}

export function httpEndpoint(link: HttpLink): McpEndpoint {
  const { url, fetch } = link;
  return { link, createTransport: () => new StreamableHTTPClientTransport(url, { fetch }) };
}

/** A server that a command starts, with no shell between. Its stderr is the user's. */
export function stdioEndpoint(command: readonly string[]): McpEndpoint {
  const link = new Link(`stdio:${basename(command[0]!)}`);
  return { link, createTransport: () => commandTransport(command) };
}

/** After a failure it reconnects, and checks that the server is the same. */
export async function openMcpSource(
  endpoint: McpEndpoint,
  options: OpenOptions = {},
): Promise<ToolSource> {
  const { link } = endpoint;
  const first = await link.persist(() => connect(endpoint, options), options.signal);
  if (first.offer.tools.length === 0) {
    await first.close();
    throw new InputError(`The source ${link.name} offers no tools. Choose another --fonte`);
  }
  const { declaredVersion } = link;
  const closing = new AbortController();
  const sessions = [first];
  let current: Promise<Session> | undefined = Promise.resolve(first);

  async function reconnect(): Promise<Session> {
    const session = await connect(endpoint, { ...options, signal: closing.signal });
    sessions.push(session);
    const [was, is] = [first, session].map(({ offer }) => (
      { ...offer, tools: offer.tools.toSorted((a, b) => byText(a.name, b.name)) }
    ));
    if (isDeepStrictEqual(was, is)) return session;
    await session.retire();
    throw link.changed();
  }

  /** Runs some work on the shared session, which is replaced if the work fails. */
  function inSession<T>(
    work: (session: Session, signal: AbortSignal) => T | Promise<T>,
    callerSignal = closing.signal,
  ): Promise<T> {
    const signal = AbortSignal.any([closing.signal, callerSignal]);
    return link.persist(async () => {
      signal.throwIfAborted();
      const used = current ??= reconnect();
      let session: Session | undefined;
      try {
        session = await unlessAborted(used, signal);
        return await work(session, signal);
      } catch (error) {
        const isThrottled = session && error instanceof HttpFailure && error.status === 429;
        if (!signal.aborted && !isThrottled && current === used) {
          current = undefined;
          void session?.retire();
        }
        throw error;
      }
    }, signal);
  }

  const isOurs = (server: unknown): boolean => String(server).startsWith(`${SERVER_INFO.name}@`);
  return {
    ...first.offer,
    mechanism: `mcp-loop:${link.name}`,
    // An upgrade brings its own built-in server, and the earlier one cannot be put back.
    wasStoredAs: (name, stored) =>
      ["fonte.servidor", "fonte.ferramentas_sha256"].includes(name) &&
      [stored["fonte.servidor"], first.offer.server].every(isOurs),
    ready: (signal) => inSession(() => {}, signal),
    call: (tool, args, signal) =>
      inSession(async (session, signal) => {
        const answer = await session.call(tool, args, signal);
        if (link.declaredVersion !== declaredVersion) throw link.changed();
        return answer;
      }, signal),
    async close() {
      closing.abort();
      await current?.catch(() => {});
      await Promise.allSettled(sessions.map((session) => session.close()));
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
interface Session extends Pick<ToolSource, "call"> {
  offer: Pick<ToolSource, "tools" | "server" | "dataVersion">;
  /** Closes once the calls under way have ended. */
  retire(): Promise<void>;
  close(): Promise<void>;
}

/** Opens a session and learns the server's tools and data version. */
async function connect(
  { link, createTransport }: McpEndpoint,
  openOptions: OpenOptions,
): Promise<Session> {
  const { signal } = openOptions;
  let transport: Transport | undefined;
  let client: Client;
  const underWay = new Set<Promise<unknown>>();
  const call: Session["call"] = (name, args, signal) => {
    const answer: Promise<ToolAnswer> = link.turn(signal)
      .then(() => callTool(client, name, args, signal))
      .finally(() => underWay.delete(answer));
    underWay.add(answer);
    return answer;
  };
  try {
    // Turns are taken beforehand, so that waiting for one never counts towards a timeout.
    for (let request = 0; request < HANDSHAKE_REQUESTS; request++) await link.turn(signal);
    const options = { signal, timeout: REQUEST_TIMEOUT_MS };
    const greet = async (mode: "legacy" | "auto"): Promise<Client> => {
      await transport?.close();
      transport = await createTransport();
      const client = new Client(CLIENT_INFO, { versionNegotiation: { mode } });
      await withinHandshake(client.connect(transport, options), link, openOptions);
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
    let dataVersion = link.declaredVersion ?? null;
    if (dataVersion === null && tools.some(({ name }) => name === STATISTICS_TOOL)) {
      dataVersion = versionIn((await call(STATISTICS_TOOL, {}, signal)).text);
    }
    const server = client.getServerVersion();
    return {
      offer: { tools, dataVersion, server: server ? `${server.name}@${server.version}` : null },
      call,
      retire: () => Promise.allSettled(underWay).then(() => client.close()).catch(() => {}),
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
  link: Link,
  { onNotice, sleep = SYSTEM_CLOCK.sleep }: OpenOptions,
): Promise<void> {
  const ended = new AbortController();
  const deadline = async (): Promise<never> => {
    await sleep(NOTICE_MS, ended.signal);
    onNotice?.(`Waiting for the source ${link.name} to answer "initialize"`);
    await sleep(HANDSHAKE_MS - NOTICE_MS, ended.signal);
    throw link.outage(
      `did not answer "initialize" in ${HANDSHAKE_MS / 1000} s. ` +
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
    const said = text || (JSON.stringify(structuredContent) ?? "");
    return { text: said, isError: isError || UNMARKED_ERROR.test(said) };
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
  if (error instanceof SdkHttpError) return new HttpFailure(error.status);
  if (certificateFault(error)) return error;
  const isMcpError = error instanceof ProtocolError || error instanceof SdkError;
  return isMcpError ? new TransportFailure(`MCP error ${error.code}`) : error;
}

/** MCP over a command's stdin and stdout. The SDK's own leaves behind what a launcher started. */
function commandTransport(command: readonly string[]): Transport {
  const env = getDefaultEnvironment();
  for (const name of INHERITED_VARIABLES) {
    const value = Deno.env.get(name);
    if (value !== undefined) env[name] = value;
  }
  let child: Child | undefined;
  let input: WritableStreamDefaultWriter<Uint8Array> | undefined;

  async function listen({ process }: Child): Promise<void> {
    const buffer = new ReadBuffer();
    for await (const chunk of process.stdout) {
      buffer.append(Buffer.from(chunk));
      for (;;) {
        try {
          const message = buffer.readMessage();
          if (!message) break;
          transport.onmessage?.(message);
        } catch (error) {
          // A line of the server's log that is JSON, but no message.
          transport.onerror?.(error as Error);
        }
      }
    }
  }

  const transport: Transport = {
    start() {
      try {
        child = startChild(command, { env, clearEnv: true, stderr: "inherit" });
      } catch {
        const program = basename(command[0]!);
        throw new InputError(`--fonte: cannot start ${program}. Check its name and the PATH`);
      }
      input = child.process.stdin.getWriter();
      listen(child).catch((error) => transport.onerror?.(error)).finally(() =>
        transport.onclose?.()
      );
      return Promise.resolve();
    },
    send: async (message) => await input?.write(Buffer.from(serializeMessage(message))),
    async close() {
      await child?.end();
      await input?.close().catch(() => {});
    },
  };
  return transport;
}
