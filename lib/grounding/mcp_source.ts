import { isDeepStrictEqual } from "node:util";
import { InputError } from "../base/errors.ts";
import { RateLimitFailure } from "./channel.ts";
import { connect, type McpConnection, type McpEndpoint } from "./mcp_connection.ts";
import { sourceChanged, type ToolSource } from "./tool_source.ts";

/** An MCP server as a source. After a failure it reconnects, and checks that it is the same. */
export async function openMcpSource(
  endpoint: McpEndpoint,
  signal?: AbortSignal,
): Promise<ToolSource> {
  const { name, channel } = endpoint;
  const first = await channel.persist(() => connect(endpoint, signal), signal);
  if (first.tools.length === 0) {
    await first.close();
    throw new InputError(`The source ${name} offers no tools. Choose another --fonte`);
  }
  const declaredVersion = endpoint.declaredVersion?.();
  const closing = new AbortController();
  const open = new Set([first]);
  let current: Promise<McpConnection> | undefined = Promise.resolve(first);

  const reconnect = async (): Promise<McpConnection> => {
    const connection = await connect(endpoint, closing.signal);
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
