import { Buffer } from "node:buffer";
import { basename } from "node:path";
import { ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { InputError } from "../base/errors.ts";
import { type Child, startChild } from "../providers/child.ts";

/** All that a command inherits, beyond the SDK's own short list (`PATH`, `HOME`…). No API key. */
const INHERITED_VARIABLES = [
  "BNCC_CACHE",
  "BNCC_ESPELHO",
  "BNCC_GABARITO",
  "BNCC_URL_BASE",
  "DENO_DIR",
  "XDG_CACHE_HOME",
];

/** MCP over a command's stdin and stdout. The SDK's own leaves behind what a launcher started. */
export function commandTransport(command: readonly string[]): Transport {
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
        const program = basename(command[0] ?? "");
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
