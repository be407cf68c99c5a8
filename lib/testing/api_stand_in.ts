// A loopback server that speaks every provider's API, enforces its rules, and asks one fake model.
import { z } from "zod";
import type { ModelDefinition, ProviderName } from "../providers/definition.ts";
import { StandInBatches } from "./stand_in_batches.ts";
import {
  CHAT_FORMAT,
  type Conversation,
  demand,
  MESSAGES_FORMAT,
  RESPONSES_FORMAT,
  RuleError,
  type StandInFormat,
} from "./stand_in_formats.ts";

/** What a fake model sees, in no provider's format. */
export interface StandInCall extends Conversation {
  api: ProviderName;
  model: string;
  /** The first user message. */
  prompt: string;
  body: Record<string, unknown>;
  headers: Headers;
}

export interface StandInReply {
  text?: string;
  /** `arguments` as an object, or as the raw text of a model that writes bad JSON. */
  toolCalls?: { name: string; arguments: Record<string, unknown> | string }[];
  stop?: "fim" | "max_tokens" | "recusa";
  /** Default: 10 in, 5 out. */
  tokens?: { entrada: number; saida: number };
}

/** A text, a reply, or an HTTP response to send as it is. */
export type FakeModel = (
  call: StandInCall,
) => string | StandInReply | Response | Promise<string | StandInReply | Response>;

export const STAND_IN_KEY = "sk-stand-in-0123456789";

const FORMATS: Record<ProviderName, StandInFormat> = {
  "openai-compat": CHAT_FORMAT,
  "openai-responses": RESPONSES_FORMAT,
  anthropic: MESSAGES_FORMAT,
  bedrock: MESSAGES_FORMAT,
};

/** Declare it with `await using`. */
export interface ApiStandIn extends AsyncDisposable {
  /** The origin: `ANTHROPIC_BASE_URL` as it is, or `OPENAI_BASE_URL` with `/v1`. */
  url: string;
  /** The variable that {@linkcode model}'s definitions take their key from. */
  env: Record<string, string>;
  /** Every call that reached the fake model, in order. */
  calls: StandInCall[];
  /** The rules that requests broke. */
  violations: string[];
  batches: StandInBatches;
  /** A registry entry for this server, at US$ 1 and 5 per million tokens. Its id is `provedor`. */
  model(provedor?: ProviderName, changes?: Partial<ModelDefinition>): ModelDefinition;
}

/** An error response in the shape that both vendors use. */
export function apiError(
  status: number,
  error: Record<string, unknown> | string,
  headers?: HeadersInit,
): Response {
  const body = { type: "error", error: typeof error === "string" ? { message: error } : error };
  return Response.json(body, { status, headers });
}

/** Starts the server. With `key: null` it takes any caller, as a local server does. */
export function startApiStandIn(
  fakeModel: FakeModel = () => "Sim.",
  { key = STAND_IN_KEY }: { key?: string | null } = {},
): ApiStandIn {
  const calls: StandInCall[] = [];
  const violations: string[] = [];
  let toolCallCount = 0;

  async function orRefusal(api: ProviderName, serve: () => Promise<Response>): Promise<Response> {
    try {
      return await serve();
    } catch (error) {
      if (!(error instanceof RuleError || error instanceof z.ZodError)) throw error;
      const { message } = error;
      const status = error instanceof RuleError ? error.status : 400;
      violations.push(message);
      if (api === "bedrock") return Response.json({ message }, { status });
      const type = status === 401 ? "authentication_error" : "invalid_request_error";
      return apiError(status, { type, message });
    }
  }

  async function answer(api: ProviderName, given: unknown, headers: Headers): Promise<Response> {
    const conversation = FORMATS[api].request.parse(given);
    const body = given as Record<string, unknown>;
    checkTurns(conversation);
    const isNewVersion = api === "anthropic" && headers.get("anthropic-version") !== "2023-06-01";
    demand(!(isNewVersion && "temperature" in body), "this API version takes no temperature");

    const [first] = conversation.turns;
    const prompt = first?.role === "user" ? first.text : "";
    const call = { ...conversation, api, model: String(body.model), prompt, body, headers };
    calls.push(call);
    const said = await fakeModel(call);
    if (said instanceof Response) return said;
    const reply = typeof said === "string" ? { text: said } : said;
    return Response.json(FORMATS[api].write({
      model: call.model,
      text: reply.text ?? "",
      stop: reply.stop ?? "fim",
      tokens: reply.tokens ?? { entrada: 10, saida: 5 },
      toolCalls: (reply.toolCalls ?? []).map(({ name, arguments: input }) => ({
        id: `call_${++toolCallCount}`,
        name,
        arguments: typeof input === "string" ? input : JSON.stringify(input),
      })),
    }));
  }

  const batches = new StandInBatches((api, body, headers) =>
    orRefusal(api, () => answer(api, body, headers))
  );

  async function route(api: ProviderName, request: Request, path: string): Promise<Response> {
    const headers = new Headers(request.headers);
    const offered = (api === "anthropic" && headers.get("x-api-key")) ||
      headers.get("authorization")?.replace(/^Bearer /, "");
    // Real services echo a wrong key too.
    demand(key === null || offered === key, `Incorrect API key provided: ${offered}`, 401);
    demand(api !== "anthropic" || headers.has("anthropic-version"), "anthropic-version is missing");
    if (path.startsWith("/messages/batches")) return batches.serveAnthropic(request, path);
    if (/^\/(files|batches)/.test(path)) return batches.serveOpenAi(request, path);

    const model = /^\/model\/([^/:]+)\/invoke$/.exec(path)?.[1];
    const isKnown = model || ["/chat/completions", "/responses", "/messages"].includes(path);
    demand(isKnown && request.method === "POST", `no route ${request.method} ${path}`, 404);
    demand(headers.get("content-type") === "application/json", "the body must be JSON");
    const body = await request.json();
    if (!model) return answer(api, body, headers);
    const { anthropic_version, ...rest } = body;
    demand(anthropic_version === "bedrock-2023-05-31", "anthropic_version is required");
    demand(!("model" in rest), "model: Extra inputs are not permitted");
    return answer(api, { ...rest, model: decodeURIComponent(model) }, headers);
  }

  const server = Deno.serve({
    hostname: "127.0.0.1",
    port: 0,
    onListen() {},
    // A client that is killed mid-request is no news.
    onError: (error) => apiError(500, String(error)),
  }, (request) => {
    const path = new URL(request.url).pathname.replace(/^(\/anthropic)?\/v1/, "");
    const api = apiOf(path);
    return orRefusal(api, () => route(api, request, path));
  });
  const url = `http://127.0.0.1:${server.addr.port}`;

  return {
    url,
    env: key === null ? {} : { STAND_IN_KEY: key },
    calls,
    violations,
    batches,
    model: (provedor = "openai-compat", changes = {}) => ({
      id: provedor,
      provedor,
      modelo: "stand-in:1",
      baseUrl: provedor.startsWith("openai") ? `${url}/v1` : url,
      ...(key !== null && { envKey: "STAND_IN_KEY" }),
      precos: { entrada: 1, saida: 5 },
      ...changes,
    }),
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

function apiOf(path: string): ProviderName {
  if (path.startsWith("/messages")) return "anthropic";
  if (path.startsWith("/model/")) return "bedrock";
  return path === "/responses" ? "openai-responses" : "openai-compat";
}

/** Every API wants each tool call answered, once, in the very next turn. */
function checkTurns({ turns, tools }: Conversation): void {
  demand(turns[0]?.role === "user", "the first turn must be the user's");
  demand(turns.at(-1)?.role !== "assistant", "the last turn cannot be the assistant's");
  demand(new Set(tools.map(({ name }) => name)).size === tools.length, "tool names must be unique");
  let unanswered = "";
  for (const turn of turns) {
    const answered = turn.role === "tool" ? turn.results.map(({ callId }) => callId) : [];
    demand(answered.sort().join() === unanswered, "tool calls and their results do not match");
    const asked = turn.role === "assistant" ? turn.toolCalls.map(({ id }) => id) : [];
    demand(asked.length === 0 || tools.length > 0, "tool calls need the tools to be declared");
    unanswered = asked.sort().join();
  }
}
