import { z } from "zod";
import { classify } from "./classify.ts";
import { type Dialect, type JsonObject, parseBody, type Reading } from "./dialect.ts";
import { ProviderError } from "./errors.ts";
import type { StopReason, Turn } from "./provider.ts";
import { tokensOf } from "./usage.ts";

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

const STOPS = new Map<string, StopReason | "failed">([
  ["end_turn", "fim"],
  ["stop_sequence", "fim"],
  ["max_tokens", "max_tokens"],
  ["model_context_window_exceeded", "max_tokens"],
  ["refusal", "recusa"],
  ["tool_use", "ferramentas"],
  // Only tools that run at Anthropic pause a turn, and none is offered.
  ["pause_turn", "failed"],
  ["schema_enforcement_failed", "failed"],
  ["server_timeout", "failed"],
]);

/** Anthropic's Messages API, which Bedrock also speaks. */
export const MESSAGES: Dialect = {
  limitField: "max_tokens",
  write: (turns, tools) => ({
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

function read(body: unknown): Reading {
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
  const stop = STOPS.get(rawStop ?? "") ?? "desconhecido";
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
