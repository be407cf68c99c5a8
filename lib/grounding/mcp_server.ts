// The answer key served over MCP, on stdio or on loopback HTTP.
import { once } from "node:events";
import process from "node:process";
import { setImmediate as nextTurn } from "node:timers/promises";
import {
  createMcpHandler,
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  originValidationResponse,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { createChecker } from "../check/checker.ts";
import { resultOf } from "../check/record.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { verdictOf } from "../check/verdict.ts";
import { wordsIn } from "../check/words.ts";
import { keyServerFactory, type KeyTool, tool } from "./key_tools.ts";

/** The tool by which an assistant checks its own draft. A grounded run does not offer it. */
function checkTool(key: AnswerKey): KeyTool {
  const check = createChecker(key);
  return tool(
    "bncc_conferir",
    "Confere os códigos da BNCC citados em um texto, como um plano de aula: se cada " +
      "um existe e se o enunciado dado é o oficial. Dá o texto oficial e os códigos prováveis. " +
      "Só a conclusão `confere` quer dizer que todos os códigos e enunciados foram comparados.",
    { texto: z.string().max(LIMITS.answerCharacters).describe("O texto a conferir, inteiro") },
    ({ texto }) => {
      const document = { text: texto };
      const checked = { name: "texto", document, citations: check(document) };
      const { text, counts, unread } = verdictOf([checked], [], wordsIn("pt"));
      const { conclusao, citacoes } = resultOf(checked);
      return {
        gabarito: key.version,
        conclusao,
        veredito: text,
        resumo: counts,
        nao_lidos: unread.map(({ name, problem }) => ({ arquivo: name, motivo: problem })),
        citacoes,
      };
    },
  );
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
    const handler = keyRequestHandler(key, [checkTool(key)]);
    return Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, handler);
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
