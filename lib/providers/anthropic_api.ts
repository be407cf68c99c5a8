// Anthropic's Messages API, at Anthropic, on Bedrock, or at any service that speaks it.
import type Anthropic from "@anthropic-ai/sdk";
import { z } from "zod";
import { meaningOfStop } from "../records/stop_words.ts";
import { sum } from "../stats/summary.ts";
import {
  type Api,
  type ApiReply,
  type BatchApi,
  type BatchResult,
  bearer,
  parseBody,
  parseLines,
  sdkOptions,
} from "./api.ts";
import { classify, ProviderError } from "./errors.ts";
import type { JsonObject, Turn } from "./target.ts";
import { tokensOf } from "./usage.ts";

/** The SDK's own, newer version refuses any temperature, and the protocol asks for 0. */
const API_VERSION = { "anthropic-version": "2023-06-01" };
const BEDROCK_VERSION = { anthropic_version: "bedrock-2023-05-31" };

const count = z.number().nullish();

const MessageSchema = z.object({
  stop_reason: z.string().nullish(),
  content: z.array(z.looseObject({
    type: z.string(),
    text: z.string().optional(),
    id: z.string().optional(),
    name: z.string().optional(),
    input: z.unknown().optional(),
  })).nullish(),
});

const UsageSchema = z.object({
  input_tokens: z.number(),
  output_tokens: z.number(),
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  output_tokens_details: z.object({ thinking_tokens: count }).nullish(),
}).transform((usage) => {
  const read = usage.cache_read_input_tokens ?? 0;
  const written = usage.cache_creation_input_tokens ?? 0;
  // Unlike the other APIs, this one leaves cached tokens out of its input count.
  const tokens = tokensOf(usage.input_tokens + read + written, usage.output_tokens, {
    reasoning: usage.output_tokens_details?.thinking_tokens,
    cache_leitura: read,
    cache_escrita: written,
  });
  return { tokens };
});

const ResultLineSchema = z.object({
  custom_id: z.string(),
  result: z.object({
    type: z.string(),
    message: z.unknown().optional(),
    error: z.unknown().optional(),
  }),
});

export const MESSAGES: Api = {
  vendor: {
    url: () => "https://api.anthropic.com",
    urlName: "ANTHROPIC_BASE_URL",
    keyName: "ANTHROPIC_API_KEY",
  },
  async connect(url, key) {
    const sdk = await loadSdk(url, { ...API_VERSION, ...bearer(key) });
    return {
      send: (body, signal) => sdk.post("/v1/messages", { body, signal }),
      batches: batchApi(sdk),
    };
  },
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
  usage: UsageSchema,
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
      const sdk = await loadSdk(url, { ...API_VERSION, ...key && { "x-api-key": key } });
      return { send: (body, signal) => sdk.post("/v1/messages", { body, signal }) };
    }
    const sdk = await loadSdk(url, bearer(key));
    return {
      send: ({ model, ...body }, signal) =>
        sdk.post(`/model/${encodeURIComponent(String(model))}/invoke`, {
          body: { ...BEDROCK_VERSION, ...body },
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

function read(body: unknown): ApiReply {
  const { stop_reason: rawStop = null, content } = parseBody(MessageSchema, body);
  const stop = meaningOfStop(rawStop) ?? "desconhecido";
  if (!content || stop === "failed") {
    const why = `The message is unfinished (stop reason: ${rawStop ?? "none"})`;
    throw new ProviderError("transient", why);
  }
  const text = content.map((block) => block.type === "text" ? block.text : "").join("");
  const toolCalls = content.filter(({ type }) => type === "tool_use").map((call) => ({
    id: call.id ?? "",
    name: call.name ?? "",
    arguments: JSON.stringify(call.input ?? {}),
  }));
  return { text, toolCalls, stop, rawStop, native: content };
}

async function loadSdk(url: string, headers: Record<string, string>): Promise<Anthropic> {
  const { default: Sdk } = await import("@anthropic-ai/sdk");
  return new Sdk({ ...sdkOptions(url, headers), openTelemetry: false });
}

function batchApi(sdk: Anthropic): BatchApi {
  const { batches } = sdk.messages;
  /** Asks the configured address: behind a gateway, `results_url` names the upstream host. */
  const resultLines = async (id: string, signal?: AbortSignal) => {
    const path = `/v1/messages/batches/${encodeURIComponent(id)}/results`;
    const file = sdk.get(path, { headers: { accept: "application/binary" }, signal });
    return await parseLines(ResultLineSchema, await file.asResponse());
  };
  return {
    async submit(_label, requests, signal) {
      const entries = requests.map(({ id, body }) => ({
        custom_id: id,
        params: body as unknown as Anthropic.Messages.BatchCreateParams.Request["params"],
      }));
      return (await batches.create({ requests: entries }, { signal })).id;
    },

    // A batch here carries no label, so one of the right size is known only by its results.
    async find({ label, size, notBefore }, signal) {
      let isCertain = true;
      for await (const batch of batches.list({ limit: 100 }, { signal })) {
        if (Date.parse(batch.created_at) < notBefore) break;
        if (sum(Object.values(batch.request_counts)) !== size) continue;
        if (batch.processing_status !== "ended") isCertain = false;
        else if (batch.results_url) {
          const [first] = await resultLines(batch.id, signal);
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
      for (const { custom_id, result } of await resultLines(id, signal)) {
        if (result.type === "succeeded") results.push({ id: custom_id, body: result.message });
        else if (result.type === "errored") {
          results.push({ id: custom_id, failure: classify(result.error) });
        } else neverRan++;
      }
      return { status, results, neverRan };
    },
  };
}
