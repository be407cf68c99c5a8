import { basename } from "node:path";
import { InMemoryTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { InputError } from "../base/errors.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { createChannel } from "./channel.ts";
import { createHttpLink, type HttpOptions } from "./http_link.ts";
import type { McpEndpoint } from "./mcp_connection.ts";
import { keyServerFactory } from "./mcp_server.ts";

/** All that a command inherits, beyond the SDK's own short list (`PATH`, `HOME`…). No API key. */
const INHERITED_VARIABLES = [
  "BNCC_CACHE",
  "BNCC_ESPELHO",
  "BNCC_GABARITO",
  "BNCC_URL_BASE",
  "DENO_DIR",
  "XDG_CACHE_HOME",
];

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
export function httpEndpoint(address: URL, options: HttpOptions = {}): McpEndpoint {
  const { url, fetch, ...link } = createHttpLink(address, options);
  return { ...link, createTransport: () => new StreamableHTTPClientTransport(url, { fetch }) };
}

/** A server that a command starts, with no shell between. Its stderr is the user's. */
export function stdioEndpoint(command: string, args: string[]): McpEndpoint {
  const program = basename(command);
  const name = `stdio:${program}`;
  const env = Object.fromEntries(INHERITED_VARIABLES.flatMap((variable) => {
    const value = Deno.env.get(variable);
    return value === undefined ? [] : [[variable, value]];
  }));
  class CommandTransport extends StdioClientTransport {
    override start(): Promise<void> {
      return super.start().catch(() => {
        throw new InputError(`--fonte: cannot start ${program}. Check its name and the PATH`);
      });
    }
  }
  return {
    name,
    channel: createChannel(name),
    createTransport: () => new CommandTransport({ command, args, env }),
  };
}
