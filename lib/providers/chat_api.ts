import { z } from "zod";
import { meaningOfStop } from "../records/stop_words.ts";
import { type Api, parseBody, type ParsedReply } from "./api.ts";
import { classify } from "./classify.ts";
import { ProviderError } from "./errors.ts";
import { OPENAI, openAiClient } from "./openai_client.ts";
import { type JsonObject, type Turn, withoutReasoning } from "./target.ts";
import { tokensOf } from "./usage.ts";

const count = z.number().nullish();

const UsageSchema = z.object({
  prompt_tokens: z.number(),
  completion_tokens: count,
  total_tokens: count,
  prompt_cache_hit_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
  completion_tokens_details: z.object({ reasoning_tokens: count }).nullish(),
  cost: count,
  is_byok: z.boolean().nullish(),
  cost_details: z.object({ upstream_inference_cost: count }).nullish(),
});

// Loose, because the message goes back whole: services hide reasoning state in fields of their own.
const MessageSchema = z.looseObject({
  content: z.union([
    z.string(),
    z.array(z.looseObject({ type: z.string(), text: z.string().optional() })),
  ]).nullish(),
  refusal: z.string().nullish(),
  tool_calls: z.array(z.looseObject({
    id: z.string(),
    function: z.looseObject({ name: z.string(), arguments: z.unknown().optional() }),
  })).nullish(),
});

const CompletionSchema = z.object({
  model: z.string().nullish(),
  provider: z.string().nullish().catch(null),
  error: z.unknown().optional(),
  usage: UsageSchema.nullish().catch(null),
  choices: z.array(z.object({
    finish_reason: z.string().nullish(),
    native_finish_reason: z.string().nullish().catch(null),
    error: z.unknown().optional(),
    message: MessageSchema.nullish(),
  })).nullish(),
});

/** Chat Completions, as OpenAI and the services that imitate it speak it. */
export const CHAT: Api = {
  vendor: OPENAI,
  connect: (url, key) => openAiClient(url, key, "/chat/completions"),
  settings: (maxTokens, adjustments) => ({
    [adjustments.has("max_completion_tokens") ? "max_completion_tokens" : "max_tokens"]: maxTokens,
  }),
  adjustmentsAt: ({ host }) => host === "api.openai.com" ? ["max_completion_tokens"] : [],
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
  read,
};

function messagesOf(turn: Turn): unknown[] {
  if (turn.role === "user") return [{ role: "user", content: turn.text }];
  if (turn.role === "assistant") return [turn.reply.native];
  return turn.results.map(({ callId, text }): JsonObject => ({
    role: "tool",
    tool_call_id: callId,
    content: text,
  }));
}

function read(body: unknown): ParsedReply {
  const { model, provider, error, usage, choices } = parseBody(CompletionSchema, body);
  const used = usage ? readUsage(usage) : { tokens: null };
  const choice = choices?.[0];
  if (error || choice?.error) return { ...used, failure: classify(error || choice?.error) };

  const rawStop = tellingStop(choice?.finish_reason, choice?.native_finish_reason);
  const stated = meaningOfStop(rawStop) ?? "desconhecido";
  const message = choice?.message;
  const needsMessage = !["recusa", "RECITATION", "max_tokens"].includes(stated);
  if (stated === "failed" || (!message && needsMessage)) {
    const why = rawStop ? `stopped with "${rawStop}"` : "holds no message";
    return { ...used, failure: new ProviderError("transient", `The reply ${why}`) };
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
  let stop = stated;
  if (message?.refusal) stop = "recusa";
  else if (stop === "fim" && toolCalls.length > 0) stop = "ferramentas";
  else if (stop === "fim" && isUnfinished) stop = "max_tokens";
  else if (stop === "fim" && !text.trim() && (message?.reasoning_content || message?.reasoning)) {
    stop = "so_raciocinio";
  }
  return {
    ...used,
    text: text || (message?.refusal ?? ""),
    toolCalls,
    stop,
    rawStop,
    native: { role: "assistant", ...message },
    model,
    host: provider,
  };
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

function readUsage(
  usage: z.infer<typeof UsageSchema>,
): Pick<ParsedReply, "tokens" | "reportedCostUsd"> {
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
  return { tokens, reportedCostUsd: usage.cost + upstream };
}
