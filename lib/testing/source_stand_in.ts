// A loopback imitation of a hosted source: MCP at /mcp, and a REST lookup under /v1.
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { keyRequestHandler } from "../grounding/mcp_server.ts";

/** A running stand-in. Declare it with `await using`. */
export interface SourceStandIn extends AsyncDisposable {
  origin: string;
  /** Sent as `X-BNCC-Data-Version`. */
  dataVersion: string;
  /** Answers a request in the source's place, by returning a response. */
  intercept?: (request: Request, body: string) => Response | undefined;
}

export function startSourceStandIn(key: AnswerKey): SourceStandIn {
  const mcp = keyRequestHandler(key);
  const answer = async (request: Request): Promise<Response> => {
    const [, code] = /^\/v1\/aprendizagens\/(.+)$/.exec(new URL(request.url).pathname) ?? [];
    if (code === undefined) return await mcp(request);
    const learning = key.get(code);
    return learning
      ? Response.json({ codigo: code, texto: learning.statement })
      : Response.json({ erro: "código desconhecido" }, { status: 404 });
  };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { url, method, headers } = request;
    const body = await request.text();
    const intercepted = standIn.intercept?.(request, body);
    if (intercepted) return intercepted;
    const response = await answer(new Request(url, { method, headers, body: body || null }));
    response.headers.set("X-BNCC-Data-Version", standIn.dataVersion);
    return response;
  });
  const standIn: SourceStandIn = {
    origin: `http://127.0.0.1:${server.addr.port}`,
    dataVersion: key.version,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
  return standIn;
}
