import type { Tokens } from "../records/raw_answer.ts";

/** A tool offered to a model. */
export interface ToolDefinition {
  name: string;
  description: string;
  /** JSON Schema of the arguments. */
  inputSchema: Record<string, unknown>;
}

/** A model's request to use a tool. */
export interface ToolCall {
  id: string;
  name: string;
  /** As the model wrote them: possibly empty, or not JSON. */
  arguments: string;
}

/** What a tool gave back for one call. */
export interface ToolResult {
  callId: string;
  text: string;
  isError: boolean;
}

/** One step of a conversation, in no provider's format. */
export type Turn =
  | { role: "user"; text: string }
  | { role: "assistant"; reply: Reply }
  | { role: "tool"; results: ToolResult[] };

/** Why a model stopped: done, cut, refused, wants tools, cannot hold the prompt, or unknown. */
export type StopReason =
  | "fim"
  | "max_tokens"
  | "recusa"
  | "ferramentas"
  | "contexto_excedido"
  | "desconhecido";

/** What one call to a model brought. */
export interface Reply {
  /** The answer alone, without reasoning. */
  text: string;
  toolCalls: ToolCall[];
  stop: StopReason;
  /** The provider's own word for `stop`. */
  rawStop: string | null;
  /** The model and host that served. */
  route: string;
  tokens: Tokens | null;
  /** `null` when neither the provider nor the registry gives a price. */
  costUsd: number | null;
  /** The body settings really sent, without the messages and tools. */
  settings: Record<string, unknown>;
  /** The provider's own message, which goes back unchanged in the next turn, reasoning included. */
  native: unknown;
}

export interface ModelRequest {
  turns: readonly Turn[];
  tools?: readonly ToolDefinition[];
  maxTokens: number;
  signal?: AbortSignal;
}

/** One attempt at one call. Retries, limits and budgets belong to the runner. */
export interface Provider {
  complete(request: ModelRequest): Promise<Reply>;
}
