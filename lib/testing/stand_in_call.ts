// What a fake model sees and says, in no provider's format.
import type { ProviderName } from "../providers/definition.ts";
import type { ToolCall, ToolDefinition, ToolResult } from "../providers/target.ts";

export type SeenTurn =
  | { role: "user"; text: string }
  | { role: "assistant"; text: string; toolCalls: ToolCall[] }
  | { role: "tool"; results: ToolResult[] };

export interface Conversation {
  system?: string;
  turns: SeenTurn[];
  tools: ToolDefinition[];
  maxTokens: number;
}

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

/** A reply with its defaults filled in. */
export type FullReply = Required<Omit<StandInReply, "toolCalls">> & {
  model: string;
  toolCalls: ToolCall[];
};

/** One API's rules for a request, and its shape for a reply. */
export interface StandInFormat {
  /** @throws {RuleError} If the real service would refuse the request. */
  read(body: unknown): Conversation;
  write(reply: FullReply): unknown;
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
export function signatureOf(toolCalls: readonly { id: string }[]): string {
  return `signed:${toolCalls.map(({ id }) => id).join()}`;
}

/** Adds a tool's result to the turn that answers the last calls. */
export function addResult(turns: SeenTurn[], result: ToolResult): void {
  const last = turns.at(-1);
  if (last?.role === "tool") last.results.push(result);
  else turns.push({ role: "tool", results: [result] });
}
