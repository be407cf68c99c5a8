// OpenAI's two APIs, as it and its imitators speak them. They share an SDK and a Batch API.
import type OpenAI from "openai";
import { z } from "zod";
import { meaningOfStop } from "../records/stop_words.ts";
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
import { type Turn, withoutReasoning } from "./target.ts";
import { type CallUsage, tokensOf } from "./usage.ts";

const count = z.number().nullish();
const optionalText = z.string().optional();
const inputDetails = z.object({ cached_tokens: count, cache_write_tokens: count }).nullish();
const outputDetails = z.object({ reasoning_tokens: count }).nullish();

const ChatUsageSchema = z.object({
  prompt_tokens: z.number(),
  completion_tokens: count,
  total_tokens: count,
  prompt_cache_hit_tokens: count,
  prompt_tokens_details: inputDetails,
  completion_tokens_details: outputDetails,
  cost: count,
  is_byok: z.boolean().nullish(),
  cost_details: z.object({ upstream_inference_cost: count }).nullish(),
});

// Loose, because the message goes back whole: services hide reasoning state in fields of their own.
const MessageSchema = z.looseObject({
  content: z.union([
    z.string(),
    z.array(z.looseObject({ type: z.string(), text: optionalText })),
  ]).nullish(),
  refusal: z.string().nullish(),
  tool_calls: z.array(z.looseObject({
    id: z.string(),
    function: z.looseObject({ name: z.string(), arguments: z.unknown().optional() }),
  })).nullish(),
});

const CompletionSchema = z.object({
  provider: z.string().nullish().catch(null),
  choices: z.array(z.object({
    finish_reason: z.string().nullish(),
    native_finish_reason: z.string().nullish().catch(null),
    error: z.unknown().optional(),
    message: MessageSchema.nullish(),
  })).nullish(),
});

/** Chat Completions. */
export const CHAT: Api = {
  ...servedAt("/chat/completions"),
  settings: (maxTokens, adjustments) => ({
    [adjustments.has("max_completion_tokens") ? "max_completion_tokens" : "max_tokens"]: maxTokens,
  }),
  write: ({ system, turns, tools = [] }) => ({
    // OpenAI also calls this role "developer", but its imitators know only "system".
    messages: [
      ...system ? [{ role: "system", content: system }] : [],
      ...turns.flatMap(messagesOf),
    ],
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        type: "function",
        function: { name, description, parameters: inputSchema },
      })),
    }),
  }),
  usage: ChatUsageSchema.transform(readChatUsage),
  read: readCompletion,
};

function messagesOf(turn: Turn): unknown[] {
  if (turn.role === "user") return [{ role: "user", content: turn.text }];
  if (turn.role === "assistant") return [turn.reply.native];
  return turn.results.map((one) => ({ role: "tool", tool_call_id: one.callId, content: one.text }));
}

function readCompletion(body: unknown): ApiReply {
  const { provider: host, choices } = parseBody(CompletionSchema, body);
  const { error, message, finish_reason, native_finish_reason } = choices?.[0] ?? {};
  if (error) throw classify(error);
  const rawStop = tellingStop(finish_reason, native_finish_reason);
  let stop = meaningOfStop(rawStop) ?? "desconhecido";
  if (stop === "failed" || !(message || ["recusa", "RECITATION", "max_tokens"].includes(stop))) {
    const why = rawStop ? `stopped with "${rawStop}"` : "holds no message";
    throw new ProviderError("transient", `The reply ${why}`);
  }

  const content = message?.content ?? "";
  const { text, isUnfinished } = withoutReasoning(
    typeof content === "string"
      ? content
      : content.map((part) => part.type === "text" ? part.text : "").join(""),
  );
  const toolCalls = (message?.tool_calls ?? []).map(({ id, function: call }) => ({
    id,
    name: call.name,
    arguments: typeof call.arguments === "string"
      ? call.arguments
      : JSON.stringify(call.arguments ?? {}),
  }));
  if (message?.refusal) stop = "recusa";
  else if (stop === "fim" && toolCalls.length > 0) stop = "ferramentas";
  else if (stop === "fim" && isUnfinished) stop = "max_tokens";
  else if (stop === "fim" && !text.trim() && (message?.reasoning_content || message?.reasoning)) {
    stop = "so_raciocinio";
  }
  const native = { role: "assistant", ...message };
  return { text: text || (message?.refusal ?? ""), toolCalls, stop, rawStop, native, host };
}

/** OpenRouter gives the host's own word beside its translation, which may pass a failure for `stop`. */
function tellingStop(
  translated: string | null = null,
  native: string | null = null,
): string | null {
  const [meaning = "desconhecido", own = "desconhecido"] = [translated, native].map(meaningOfStop);
  const saysMore = own === "RECITATION" ||
    (own !== "desconhecido" && own !== meaning && ["fim", "desconhecido"].includes(meaning));
  return saysMore ? native : translated;
}

function readChatUsage(usage: z.infer<typeof ChatUsageSchema>): Partial<CallUsage> {
  const stated = usage.completion_tokens ?? 0;
  const reasoning = usage.completion_tokens_details?.reasoning_tokens;
  // Gemini and xAI bill reasoning, but leave it out of `completion_tokens`.
  const total = usage.total_tokens ??
    usage.prompt_tokens + stated + (reasoning && reasoning > stated ? reasoning : 0);
  const output = Math.max(stated, total - usage.prompt_tokens);
  const tokens = tokensOf(usage.prompt_tokens, output, {
    reasoning: reasoning ?? output - stated,
    cache_leitura: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens,
    cache_escrita: usage.prompt_tokens_details?.cache_write_tokens,
  });
  if (typeof usage.cost !== "number") return { tokens };
  // With the user's own upstream key, OpenRouter's `cost` is only its fee.
  const upstream = usage.is_byok ? usage.cost_details?.upstream_inference_cost ?? 0 : 0;
  return { tokens, costUsd: usage.cost + upstream };
}

const ResponseSchema = z.object({
  status: z.string().nullish(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: z.array(z.looseObject({
    type: z.string(),
    phase: z.string().nullish(),
    call_id: optionalText,
    name: optionalText,
    arguments: optionalText,
    content: z.array(z.looseObject({ type: z.string(), text: optionalText, refusal: optionalText }))
      .nullish(),
  })).nullish(),
});

const ResponseUsageSchema = z.object({
  input_tokens: z.number(),
  output_tokens: z.number(),
  input_tokens_details: inputDetails,
  output_tokens_details: outputDetails,
}).transform((usage) => ({
  tokens: tokensOf(usage.input_tokens, usage.output_tokens, {
    reasoning: usage.output_tokens_details?.reasoning_tokens,
    cache_leitura: usage.input_tokens_details?.cached_tokens,
    cache_escrita: usage.input_tokens_details?.cache_write_tokens,
  }),
}));

/** The Responses API. Nothing is stored there, so reasoning travels with the conversation. */
export const RESPONSES: Api = {
  ...servedAt("/responses"),
  settings: (maxTokens) => ({ max_output_tokens: maxTokens, store: false }),
  write: ({ system, turns, tools = [] }) => ({
    ...(system && { instructions: system }),
    input: turns.flatMap(itemsOf),
    ...(tools.length > 0 && {
      include: ["reasoning.encrypted_content"],
      tools: tools.map(({ name, description, inputSchema }) => ({
        type: "function",
        name,
        description,
        parameters: inputSchema,
        // Strict mode would make every optional argument required.
        strict: false,
      })),
    }),
  }),
  usage: ResponseUsageSchema,
  read: readResponse,
};

function itemsOf(turn: Turn): unknown[] {
  if (turn.role === "user") return [{ role: "user", content: turn.text }];
  if (turn.role === "assistant") return [turn.reply.native].flat();
  return turn.results.map(({ callId, text }) => ({
    type: "function_call_output",
    call_id: callId,
    output: text,
  }));
}

function readResponse(body: unknown, isAtTokenLimit: boolean): ApiReply {
  const { status, incomplete_details, output } = parseBody(ResponseSchema, body);
  const rawStop = incomplete_details?.reason ?? status ?? null;
  let stop = meaningOfStop(rawStop) ?? "desconhecido";
  if (!output || stop === "failed" || meaningOfStop(status) === "failed") {
    throw new ProviderError("transient", `The response is unfinished (${rawStop ?? "no status"})`);
  }

  // Commentary, such as "Vou conferir se existe", goes back in the next turn but is no answer.
  const messages = output.filter(({ type }) => type === "message");
  const final = messages.filter(({ phase }) => phase === "final_answer");
  const answers = (final.length > 0 ? final : messages)
    .filter(({ phase }) => phase !== "commentary").map(({ content }) => content ?? []);
  const toolCalls = output.filter(({ type }) => type === "function_call").map((call) => ({
    id: call.call_id ?? "",
    name: call.name ?? "",
    arguments: call.arguments ?? "",
  }));
  if (answers.flat().some(({ type }) => type === "refusal")) stop = "recusa";
  else if (stop === "fim" && toolCalls.length > 0) stop = "ferramentas";
  // llama.cpp says "completed" even when it stops at the limit.
  else if (stop === "fim" && isAtTokenLimit) stop = "max_tokens";
  else if (stop === "fim" && answers.length === 0 && messages.length > 0) stop = "so_comentario";
  const text = answers.map((parts) =>
    parts.map((part) => part.type === "output_text" ? part.text : part.refusal).join("")
  ).filter(Boolean).join("\n\n");
  return { text, toolCalls, stop, rawStop, native: output };
}

/** They have no Batch API, or one that is not known to work as OpenAI's does. */
const HOSTS_WITHOUT_BATCHES = [
  "openrouter.ai",
  "chat.maritaca.ai",
  "api.deepseek.com",
  "generativelanguage.googleapis.com",
  "api.x.ai",
  "api.moonshot.ai",
  "api.meta.ai",
];

type Route = "/chat/completions" | "/responses";

const FINAL_STATUSES = ["completed", "failed", "expired", "cancelled"];

const ResultLineSchema = z.object({
  custom_id: z.string(),
  response: z.object({ status_code: z.number(), body: z.unknown() }).nullish(),
  error: z.looseObject({ code: z.string().nullish() }).nullish(),
});

function servedAt(route: Route): Pick<Api, "vendor" | "connect"> {
  const url = (): string => "https://api.openai.com/v1";
  return {
    vendor: { url, urlName: "OPENAI_BASE_URL", keyName: "OPENAI_API_KEY" },
    async connect(url, key) {
      const { default: Sdk } = await import("openai");
      const sdk = new Sdk({ ...sdkOptions(url, bearer(key)), organization: null, project: null });
      return {
        // The typed helpers assume a well-formed reply, and a 200 is not always one.
        send: (body, signal) => sdk.post(route, { body, signal }),
        batches: HOSTS_WITHOUT_BATCHES.includes(new URL(url).host)
          ? undefined
          : batchApi(sdk, route),
      };
    },
  };
}

function batchApi(sdk: OpenAI, route: Route): BatchApi {
  const endpoint = `/v1${route}` as const;
  return {
    async submit(label, requests, signal) {
      const lines = requests.map(({ id, body }) =>
        JSON.stringify({ custom_id: id, method: "POST", url: endpoint, body }) + "\n"
      );
      const file = new File(lines, `${label}.jsonl`);
      const upload = await sdk.files.create({ file, purpose: "batch" }, { signal });
      const batch = await sdk.batches.create(
        { input_file_id: upload.id, endpoint, completion_window: "24h", metadata: { label } },
        { signal },
      );
      return batch.id;
    },

    async find({ label, notBefore }, signal) {
      for await (const batch of sdk.batches.list({ limit: 100 }, { signal })) {
        if (batch.metadata?.label === label) return { id: batch.id, isCertain: true };
        if (batch.created_at * 1000 < notBefore) break;
      }
      return { isCertain: true };
    },

    async check(id, signal) {
      const batch = await sdk.batches.retrieve(id, { signal });
      const { status, errors, request_counts: counts } = batch;
      if (!FINAL_STATUSES.includes(status)) return { status };
      const results: BatchResult[] = [];
      for (const file of [batch.output_file_id, batch.error_file_id]) {
        if (!file) continue;
        const lines = await parseLines(ResultLineSchema, await sdk.files.content(file, { signal }));
        results.push(...lines.flatMap(resultOf));
      }
      if (status === "failed") {
        return { status, results, failure: classify(errors?.data?.[0] ?? status, 400) };
      }
      // In a batch that was cut short, the counts tell only how many requests succeeded.
      const failed = results.filter((result) => "failure" in result).length;
      const unfinished = counts && counts.total - counts.completed - failed;
      return { status, results, neverRan: status === "completed" ? 0 : unfinished };
    },
  };
}

function resultOf(line: z.infer<typeof ResultLineSchema>): BatchResult[] {
  const { custom_id: id, response, error } = line;
  if (response?.status_code === 200) return [{ id, body: response.body }];
  if (response) return [{ id, failure: classify(response.body, response.status_code) }];
  const neverRan = error?.code === "batch_expired" || error?.code === "batch_cancelled";
  return neverRan ? [] : [{ id, failure: classify(error) }];
}
