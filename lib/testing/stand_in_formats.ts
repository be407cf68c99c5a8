// Each API's rules for a request, and its shape for a reply, apart from the code that they test.
import { z } from "zod";
import { parsedIfJson } from "../base/json.ts";
import type { JsonObject, ToolCall, ToolDefinition, ToolResult } from "../providers/target.ts";

type SeenTurn =
  | { role: "user"; text: string }
  | { role: "assistant"; text: string; toolCalls: ToolCall[] }
  | { role: "tool"; results: ToolResult[] };

export interface Conversation {
  system?: string;
  turns: SeenTurn[];
  tools: ToolDefinition[];
  maxTokens: number;
}

export interface StandInFormat {
  /** It fails, or throws a {@linkcode RuleError}, if the real service would refuse the request. */
  request: z.ZodType<Conversation>;
  write(reply: {
    model: string;
    text: string;
    toolCalls: ToolCall[];
    stop: "fim" | "max_tokens" | "recusa";
    tokens: { entrada: number; saida: number };
  }): unknown;
}

/** A request that breaks an API's rules. */
export class RuleError extends Error {
  constructor(message: string, readonly status = 400) {
    super(message);
  }
}

export function demand(condition: unknown, rule: string, status?: number): asserts condition {
  if (!condition) throw new RuleError(rule, status);
}

/** Stands for the reasoning state that comes with tool calls, and must be sent back unchanged. */
function signatureOf(toolCalls: readonly { id: string }[]): string {
  return `signed:${toolCalls.map(({ id }) => id).join()}`;
}

/** Adds a tool's result to the turn that answers the last calls. */
function addResult(turns: SeenTurn[], result: ToolResult): void {
  const last = turns.at(-1);
  if (last?.role === "tool") last.results.push(result);
  else turns.push({ role: "tool", results: [result] });
}

const limit = z.int().positive();
const toolName = z.string().regex(/^[a-z_][\w-]{0,63}$/i);
const objectSchema = z.looseObject({ type: z.literal("object") });
const toolShape = { name: toolName, description: z.string().default("") };

function offered(
  { name, description, parameters, input_schema }:
    & z.infer<z.ZodObject<typeof toolShape>>
    & JsonObject,
): ToolDefinition {
  return { name, description, inputSchema: objectSchema.parse(parameters ?? input_schema) };
}

// Loose at the top: every service that imitates this API adds settings of its own.
const ChatSchema = z.looseObject({
  model: z.string(),
  max_tokens: limit.optional(),
  max_completion_tokens: limit.optional(),
  temperature: z.number().optional(),
  tools: z.array(z.strictObject({
    type: z.literal("function"),
    function: z.strictObject({ ...toolShape, parameters: objectSchema }),
  })).min(1).optional(),
  messages: z.array(z.discriminatedUnion("role", [
    z.strictObject({ role: z.literal("system"), content: z.string() }),
    z.strictObject({ role: z.literal("user"), content: z.string() }),
    z.strictObject({ role: z.literal("tool"), tool_call_id: z.string(), content: z.string() }),
    z.looseObject({
      role: z.literal("assistant"),
      content: z.string().nullable(),
      tool_calls: z.array(z.object({
        id: z.string(),
        type: z.literal("function"),
        function: z.object({ name: z.string(), arguments: z.string() }),
      })).optional(),
    }),
  ])).min(1),
});

export const CHAT_FORMAT: StandInFormat = {
  request: ChatSchema.transform(({ messages, tools = [], max_tokens, max_completion_tokens }) => {
    demand(!(max_tokens && max_completion_tokens), "Set only one of the two token limits");
    const turns: SeenTurn[] = [];
    let system: string | undefined;
    for (const message of messages) {
      if (message.role === "system") {
        demand(message === messages[0], "the system message must come first");
        system = message.content;
      } else if (message.role === "user") turns.push({ role: "user", text: message.content });
      else if (message.role === "tool") {
        addResult(turns, { callId: message.tool_call_id, text: message.content, isError: false });
      } else {
        const toolCalls = (message.tool_calls ?? []).map((call) => (
          { id: call.id, ...call.function }
        ));
        demand(message.reasoning_content === signatureOf(toolCalls), "reasoning must come back");
        turns.push({ role: "assistant", text: message.content ?? "", toolCalls });
      }
    }
    const maxTokens = max_tokens ?? max_completion_tokens ?? Infinity;
    return { system, turns, tools: tools.map((tool) => offered(tool.function)), maxTokens };
  }),
  write: ({ model, text, toolCalls, stop, tokens }) => ({
    object: "chat.completion",
    model,
    choices: [{
      index: 0,
      finish_reason: toolCalls.length > 0
        ? "tool_calls"
        : { fim: "stop", max_tokens: "length", recusa: "content_filter" }[stop],
      message: {
        role: "assistant",
        content: text || null,
        reasoning_content: signatureOf(toolCalls),
        ...(toolCalls.length > 0 && {
          tool_calls: toolCalls.map(({ id, ...call }) => ({
            id,
            type: "function",
            function: call,
          })),
        }),
      },
    }],
    usage: {
      prompt_tokens: tokens.entrada,
      completion_tokens: tokens.saida,
      total_tokens: tokens.entrada + tokens.saida,
    },
  }),
};

const ResponsesSchema = z.strictObject({
  model: z.string(),
  max_output_tokens: z.int().min(16),
  instructions: z.string().optional(),
  temperature: z.number().optional(),
  reasoning: z.looseObject({}).optional(),
  store: z.boolean().optional(),
  include: z.array(z.string()).optional(),
  tools: z.array(z.strictObject({
    type: z.literal("function"),
    ...toolShape,
    parameters: objectSchema,
    strict: z.literal(false, "strict mode needs every property to be required"),
  })).optional(),
  input: z.array(z.union([
    z.strictObject({
      type: z.undefined().optional(),
      role: z.literal("user"),
      content: z.string(),
    }),
    z.object({ type: z.literal("reasoning"), encrypted_content: z.string() }),
    z.object({
      type: z.literal("message"),
      phase: z.enum(["commentary", "final_answer"], "a message's phase must come back"),
      content: z.array(z.object({ text: z.string() })),
    }),
    z.object({
      type: z.literal("function_call"),
      call_id: z.string(),
      name: z.string(),
      arguments: z.string(),
    }),
    z.object({ type: z.literal("function_call_output"), call_id: z.string(), output: z.string() }),
  ])).min(1),
});

function outputMessage(phase: string, text: string): unknown {
  return { type: "message", role: "assistant", phase, content: [{ type: "output_text", text }] };
}

export const RESPONSES_FORMAT: StandInFormat = {
  request: ResponsesSchema.transform((body) => {
    const { instructions: system, input, tools = [], max_output_tokens, store, include } = body;
    const keepsReasoning = store !== false || include?.includes("reasoning.encrypted_content");
    demand(tools.length === 0 || keepsReasoning, "unstored reasoning needs encrypted_content");
    const turns: SeenTurn[] = [];
    for (const item of input) {
      const last = turns.at(-1);
      if (item.type === undefined) turns.push({ role: "user", text: item.content });
      else if (item.type === "reasoning") {
        turns.push({ role: "assistant", text: "", toolCalls: [] });
      } else if (item.type === "function_call_output") {
        addResult(turns, { callId: item.call_id, text: item.output, isError: false });
      } else {
        demand(last?.role === "assistant", `a ${item.type} came without its reasoning item`);
        if (item.type === "function_call") {
          last.toolCalls.push({ id: item.call_id, name: item.name, arguments: item.arguments });
        } else if (item.phase === "final_answer") {
          last.text += item.content.map(({ text }) => text).join("");
        }
      }
    }
    return { system, turns, tools: tools.map(offered), maxTokens: max_output_tokens };
  }),
  write: ({ model, text, toolCalls, stop, tokens }) => ({
    object: "response",
    model,
    status: stop === "fim" ? "completed" : "incomplete",
    error: null,
    incomplete_details: stop === "fim"
      ? null
      : { reason: stop === "recusa" ? "content_filter" : "max_output_tokens" },
    output: [
      { type: "reasoning", summary: [], encrypted_content: signatureOf(toolCalls) },
      ...text || toolCalls.length > 0
        ? [outputMessage("commentary", "Não sei; vou conferir.")]
        : [],
      ...text ? [outputMessage("final_answer", text)] : [],
      ...toolCalls.map(({ id, ...call }) => ({ type: "function_call", call_id: id, ...call })),
    ],
    usage: { input_tokens: tokens.entrada, output_tokens: tokens.saida },
  }),
};

const BlockSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("thinking"), signature: z.string() }),
  z.object({ type: z.literal("text"), text: z.string().min(1) }),
  z.object({ type: z.literal("tool_use"), id: z.string(), name: z.string(), input: z.unknown() }),
]);

const ToolResultSchema = z.strictObject({
  type: z.literal("tool_result"),
  tool_use_id: z.string(),
  content: z.string(),
  is_error: z.boolean().default(false),
});

const MessagesSchema = z.strictObject({
  model: z.string(),
  max_tokens: limit,
  system: z.string().min(1).optional(),
  temperature: z.number().optional(),
  thinking: z.looseObject({}).optional(),
  tools: z.array(z.strictObject({ ...toolShape, input_schema: objectSchema })).optional(),
  messages: z.array(z.discriminatedUnion("role", [
    z.strictObject({
      role: z.literal("user"),
      content: z.union([z.string().min(1), z.array(ToolResultSchema).min(1)]),
    }),
    z.strictObject({ role: z.literal("assistant"), content: z.array(BlockSchema) }),
  ])).min(1),
});

export const MESSAGES_FORMAT: StandInFormat = {
  request: MessagesSchema.transform(({ system, messages, tools = [], max_tokens }) => {
    const turns = messages.map(({ role, content }): SeenTurn => {
      if (typeof content === "string") return { role: "user", text: content };
      if (role === "user") {
        const results = content.map(({ tool_use_id, content, is_error }) => (
          { callId: tool_use_id, text: content, isError: is_error }
        ));
        return { role: "tool", results };
      }
      const toolCalls = content.filter((block) => block.type === "tool_use")
        .map(({ id, name, input }) => ({ id, name, arguments: JSON.stringify(input) }));
      const [first] = content;
      const isSigned = first?.type === "thinking" && first.signature === signatureOf(toolCalls);
      demand(isSigned, "thinking blocks must come back first, and unchanged");
      const text = content.map((block) => block.type === "text" ? block.text : "").join("");
      return { role: "assistant", text, toolCalls };
    });
    return { system, turns, tools: tools.map(offered), maxTokens: max_tokens };
  }),
  write: ({ model, text, toolCalls, stop, tokens }) => ({
    type: "message",
    role: "assistant",
    model,
    stop_reason: toolCalls.length > 0
      ? "tool_use"
      : { fim: "end_turn", max_tokens: "max_tokens", recusa: "refusal" }[stop],
    content: [
      { type: "thinking", thinking: "Hmm.", signature: signatureOf(toolCalls) },
      ...text ? [{ type: "text", text }] : [],
      // This API parses a tool's arguments itself, so bad JSON never reaches a client.
      ...toolCalls.map(({ id, name, arguments: input }) => (
        {
          type: "tool_use",
          id,
          name,
          input: typeof parsedIfJson(input) === "object" ? JSON.parse(input) : {},
        }
      )),
    ],
    usage: { input_tokens: tokens.entrada, output_tokens: tokens.saida },
  }),
};
