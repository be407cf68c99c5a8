import { z } from "zod";
import { counted } from "../../base/text.ts";
import { CORRECTED_KEY, loadAnswerKey } from "../../sources/load_key.ts";
import { defineCommand } from "../command.ts";
import { wholeNumber } from "../flags.ts";
import { progress } from "../output.ts";

export default defineCommand({
  name: "mcp",
  summary: "Serves the answer key over MCP",
  example: "--http 8765",
  flags: {
    http: {
      value: "PORT",
      help: "Listen on 127.0.0.1 at this port, or at any free one with 0 (default: use stdio)",
      schema: wholeNumber(0).pipe(z.number().max(65535, "a port is at most 65535")).optional(),
    },
  },
  async run({ http }) {
    const key = await loadAnswerKey({ edition: CORRECTED_KEY, onProgress: progress });
    const serving = `Serving ${counted(key.learnings.length, "learning")} (${key.version})`;
    const { serveKeyOverHttp, serveKeyOverStdio } = await import("../../grounding/mcp_server.ts");
    if (http === undefined) {
      progress(`${serving} over stdio`);
      return await serveKeyOverStdio(key);
    }
    const server = serveKeyOverHttp(key, http);
    progress(`${serving} at http://127.0.0.1:${server.addr.port}/mcp`);
    await server.finished;
  },
});
