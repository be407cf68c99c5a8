import { z } from "zod";
import { meaningOfStop } from "../records/stop_words.ts";
import { type Api, parseBody, type ParsedReply } from "./api.ts";
import { classify } from "./classify.ts";
import { ProviderError } from "./errors.ts";
import { OPENAI, openAiClient } from "./openai_client.ts";
import type { Turn } from "./target.ts";
import { tokensOf } from "./usage.ts";

const optionalText = z.string().optional();
const count = z.number().nullish();

const ResponseSchema = z.object({
  model: z.string().nullish(),
  status: z.string().nullish(),
  error: z.unknown().optional(),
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
  usage: z.object({
    input_tokens: z.number(),
    output_tokens: z.number(),
    input_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
    output_tokens_details: z.object({ reasoning_tokens: count }).nullish(),
  }).nullish().catch(null),
});

/** OpenAI's Responses API. Nothing is stored there, so reasoning travels with the conversation. */
export const RESPONSES: Api = {
  vendor: OPENAI,
  connect: (url, key) => openAiClient(url, key, "/responses"),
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
  read,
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

function read(body: unknown, maxTokens: number): ParsedReply {
  const { model, status, error, incomplete_details, output, usage } = parseBody(
    ResponseSchema,
    body,
  );
  const tokens = usage
    ? tokensOf(usage.input_tokens, usage.output_tokens, {
      reasoning: usage.output_tokens_details?.reasoning_tokens,
      cache_leitura: usage.input_tokens_details?.cached_tokens,
      cache_escrita: usage.input_tokens_details?.cache_write_tokens,
    })
    : null;
  if (error) return { tokens, failure: classify(error) };
  const rawStop = incomplete_details?.reason ?? status ?? null;
  let stop = meaningOfStop(rawStop) ?? "desconhecido";
  if (!output || stop === "failed" || meaningOfStop(status) === "failed") {
    const why = `The response is unfinished (${rawStop ?? "no status"})`;
    return { tokens, failure: new ProviderError("transient", why) };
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
  else if (stop === "fim" && tokens && tokens.saida === maxTokens) stop = "max_tokens";
  else if (stop === "fim" && answers.length === 0 && messages.length > 0) stop = "so_comentario";
  const text = answers.map((parts) =>
    parts.map((part) => part.type === "output_text" ? part.text : part.refusal).join("")
  ).filter(Boolean).join("\n\n");
  return { tokens, text, toolCalls, stop, rawStop, native: output, model };
}
