import type Anthropic from "@anthropic-ai/sdk";
import { z } from "zod";
import { parsedIfJson } from "../base/json.ts";
import { meaningOfStop } from "../records/stop_words.ts";
import { sum } from "../stats/summary.ts";
import {
  type Api,
  type BatchApi,
  type BatchResult,
  bearer,
  type Client,
  CLOCK_SKEW_MS,
  parseBody,
  type ParsedReply,
  sdkOptions,
} from "./api.ts";
import { classify } from "./classify.ts";
import { ProviderError } from "./errors.ts";
import type { JsonObject, Turn } from "./target.ts";
import { tokensOf } from "./usage.ts";

/** The SDK's own, newer version refuses any temperature, and the protocol asks for 0. */
const API_VERSION = "2023-06-01";
const BEDROCK_VERSION = "bedrock-2023-05-31";

const count = z.number().nullish();

const MessageSchema = z.object({
  model: z.string().nullish(),
  error: z.unknown().optional(),
  stop_reason: z.string().nullish(),
  content: z.array(z.looseObject({
    type: z.string(),
    text: z.string().optional(),
    id: z.string().optional(),
    name: z.string().optional(),
    input: z.unknown().optional(),
  })).nullish(),
  usage: z.object({
    input_tokens: z.number(),
    output_tokens: z.number(),
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
    output_tokens_details: z.object({ thinking_tokens: count }).nullish(),
  }).nullish().catch(null),
});

const ResultLineSchema = z.object({
  custom_id: z.string(),
  result: z.object({
    type: z.string(),
    message: z.unknown().optional(),
    error: z.unknown().optional(),
  }),
});

/** Anthropic's Messages API, or any service that speaks it. */
export const MESSAGES: Api = {
  vendor: {
    url: () => "https://api.anthropic.com",
    urlName: "ANTHROPIC_BASE_URL",
    keyName: "ANTHROPIC_API_KEY",
  },
  connect: (url, key) => messagesClient(url, bearer(key)),
  settings: (maxTokens) => ({ max_tokens: maxTokens }),
  write: ({ system, turns, tools = [] }) => ({
    ...(system && { system }),
    messages: turns.map(messageOf),
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        input_schema: inputSchema,
      })),
    }),
  }),
  read,
};

/** Claude on Bedrock: InvokeModel, unless the address is that of Bedrock's own Messages route. */
export const BEDROCK: Api = {
  ...MESSAGES,
  vendor: {
    url: (env) => `https://bedrock-runtime.${env.AWS_REGION || "us-east-1"}.amazonaws.com`,
    urlName: "ANTHROPIC_BEDROCK_BASE_URL",
    keyName: "AWS_BEARER_TOKEN_BEDROCK",
  },
  triesOn404: 4,
  async connect(url, key) {
    if (url.endsWith("/anthropic")) {
      const { send } = await messagesClient(url, key ? { "x-api-key": key } : {});
      return { send };
    }
    const sdk = await loadSdk(url, bearer(key));
    return {
      send: ({ model, ...body }, signal) =>
        sdk.post(`/model/${encodeURIComponent(String(model))}/invoke`, {
          body: { anthropic_version: BEDROCK_VERSION, ...body },
          signal,
        }),
    };
  },
};

function messageOf(turn: Turn): JsonObject {
  if (turn.role === "user") return { role: "user", content: turn.text };
  if (turn.role === "assistant") return { role: "assistant", content: turn.reply.native };
  const content = turn.results.map(({ callId, text, isError }) => ({
    type: "tool_result",
    tool_use_id: callId,
    content: text,
    is_error: isError,
  }));
  return { role: "user", content };
}

function read(body: unknown): ParsedReply {
  const { model, error, stop_reason: rawStop = null, content, usage } = parseBody(
    MessageSchema,
    body,
  );
  const cacheRead = usage?.cache_read_input_tokens ?? 0;
  const cacheWritten = usage?.cache_creation_input_tokens ?? 0;
  // Unlike the other APIs, this one leaves cached tokens out of its input count.
  const tokens = usage
    ? tokensOf(usage.input_tokens + cacheRead + cacheWritten, usage.output_tokens, {
      reasoning: usage.output_tokens_details?.thinking_tokens,
      cache_leitura: cacheRead,
      cache_escrita: cacheWritten,
    })
    : null;
  if (error) return { tokens, failure: classify(error) };
  const stop = meaningOfStop(rawStop) ?? "desconhecido";
  if (!content || stop === "failed") {
    const why = `The message is unfinished (stop reason: ${rawStop ?? "none"})`;
    return { tokens, failure: new ProviderError("transient", why) };
  }
  const text = content.map((block) => block.type === "text" ? block.text : "").join("");
  const toolCalls = content.filter(({ type }) => type === "tool_use").map((call) => ({
    id: call.id ?? "",
    name: call.name ?? "",
    arguments: JSON.stringify(call.input ?? {}),
  }));
  return { tokens, text, toolCalls, stop, rawStop, native: content, model };
}

async function messagesClient(url: string, credentials: Record<string, string>): Promise<Client> {
  const sdk = await loadSdk(url, { "anthropic-version": API_VERSION, ...credentials });
  return {
    send: (body, signal) => sdk.post("/v1/messages", { body, signal }),
    batches: batchApi(sdk),
  };
}

async function loadSdk(url: string, headers: Record<string, string>): Promise<Anthropic> {
  const { default: Sdk } = await import("@anthropic-ai/sdk");
  return new Sdk({ ...sdkOptions(url, headers), openTelemetry: false });
}

/**
 * Asks the configured address: behind a gateway, a batch's `results_url` names the upstream host.
 * A torn line gives no result, and is missed when the results are counted.
 */
async function resultLines(
  sdk: Anthropic,
  id: string,
  signal?: AbortSignal,
): Promise<z.infer<typeof ResultLineSchema>[]> {
  const path = `/v1/messages/batches/${encodeURIComponent(id)}/results`;
  const headers = { accept: "application/binary" };
  const text = await (await sdk.get(path, { headers, signal }).asResponse()).text();
  return text.split("\n").flatMap((line) =>
    ResultLineSchema.safeParse(parsedIfJson(line)).data ?? []
  );
}

function batchApi(sdk: Anthropic): BatchApi {
  const { batches } = sdk.messages;
  return {
    async submit(_label, requests, signal) {
      const entries = requests.map(({ id, body }) => ({
        custom_id: id,
        params: body as unknown as Anthropic.Messages.BatchCreateParams.Request["params"],
      }));
      return (await batches.create({ requests: entries }, { signal })).id;
    },

    // A batch here carries no label, so one of the right size is known only by its results.
    async find({ label, size, since }, signal) {
      let isCertain = true;
      for await (const batch of batches.list({ limit: 100 }, { signal })) {
        if (Date.parse(batch.created_at) < since - CLOCK_SKEW_MS) break;
        if (sum(Object.values(batch.request_counts)) !== size) continue;
        if (batch.processing_status !== "ended") isCertain = false;
        else if (batch.results_url) {
          const [first] = await resultLines(sdk, batch.id, signal);
          if (first?.custom_id.startsWith(label)) return { id: batch.id, isCertain: true };
          if (!first) isCertain = false;
        }
      }
      return { isCertain };
    },

    async check(id, signal) {
      const { processing_status: status } = await batches.retrieve(id, {}, { signal });
      if (status !== "ended") return { status };
      const results: BatchResult[] = [];
      let neverRan = 0;
      for (const { custom_id, result } of await resultLines(sdk, id, signal)) {
        if (result.type === "succeeded") results.push({ id: custom_id, body: result.message });
        else if (result.type === "errored") {
          results.push({ id: custom_id, failure: classify(result.error) });
        } else neverRan++;
      }
      return { status, results, neverRan };
    },
  };
}
