import { sha256 } from "../base/hash.ts";
import { LIMITS } from "../base/limits.ts";
import { byText, counted } from "../base/text.ts";
import type { RawAnswer, Tokens } from "../records/raw_answer.ts";
import type { StopReason } from "../records/stop_words.ts";
import type { Batching } from "./api.ts";
import { ProviderError } from "./errors.ts";
import type { Prices } from "./usage.ts";

const LONGEST_IDENTITY_VALUE = 120;

/** An object that can be written as JSON. */
export type JsonObject = Record<string, unknown>;

/** What a round records of whatever answers in it. */
export interface Profile {
  /** Its name in files and tables. */
  id: string;
  /** What must stay the same for a run to resume. Every answer stores it, so it holds no secret. */
  identity: JsonObject;
  /** Whether a setting that differs from the `stored` ones is the same, as a release wrote it. */
  wasStoredAs?(name: string, stored: JsonObject): boolean;
  /** Its token limit, which a run may raise. Absent if it takes none. */
  maxTokens?: number;
  /** A system prompt that the runner adds to every request. `identity` must change with it. */
  system?: string;
  /** What the round's manifest says of it. */
  definition?: JsonObject;
}

/** Anything that is called for its answers: a hosted model, a product, or code of one's own. */
export interface Target extends Profile {
  /**
   * Makes one attempt at one call. Retries, limits and the budget belong to the runner.
   *
   * @throws {ProviderError} If the call failed. Any other error stops the whole run.
   */
  complete(request: TargetRequest): Promise<Reply>;
  /** Shown its stored answers before a run, so that it can hold new ones to them. */
  recall?(earlier: readonly RawAnswer[]): void;
  /** Present if it has a Batch API. */
  batch?: Batching;
  prices?: Prices;
  /** Targets that name the same provider share its limit of calls at once. Default: its own. */
  provider?: string;
  /** The most calls at once that its provider takes. */
  concurrency?: number;
}

/** One call to a target. */
export interface TargetRequest {
  system?: string;
  turns: readonly Turn[];
  tools?: readonly ToolDefinition[];
  /** `Infinity` for a target that takes no limit. */
  maxTokens: number;
  signal?: AbortSignal;
}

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

/** A reply with its defaults: complete, with no tool call, and of unknown cost. */
export function replyOf(reply: Pick<Reply, "text" | "route"> & Partial<Reply>): Reply {
  const { text, route, toolCalls = [], stop = "fim", rawStop = null } = reply;
  const { tokens = null, costUsd = null, settings = {}, native = null } = reply;
  if (text.length > LIMITS.answerCharacters) {
    // Stored, it would make the whole file unreadable.
    throw new ProviderError("rejected", `The reply has ${counted(text.length, "character")}`);
  }
  return { text, toolCalls, stop, rawStop, route, tokens, costUsd, settings, native };
}

/** A server with no reasoning parser leaves `<think>` in the text; its template may open the tag. */
export function withoutReasoning(content: string): { text: string; isUnfinished: boolean } {
  const parts = content.split(/<\/think(?:ing)?>/);
  const last = parts.at(-1) ?? "";
  if (/^\s*<think(ing)?>/.test(last)) return { text: "", isUnfinished: true };
  return { text: parts.length > 1 ? last.trimStart() : last, isUnfinished: false };
}

/** Values for an identity, each named `prefix.name`. A long one is replaced by its digest. */
export function identityFields(prefix: string, values: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => {
      const text = canonical(value);
      const isLong = text.length > LONGEST_IDENTITY_VALUE;
      return [`${prefix}.${name}`, isLong ? sha256(text).slice(0, 16) : value];
    }),
  );
}

/** JSON in which the order of an object's fields does not matter. */
export function canonical(value: unknown): string {
  return JSON.stringify(
    value,
    (_name, one) =>
      one && typeof one === "object" && !Array.isArray(one)
        ? Object.fromEntries(Object.entries(one).sort(([a], [b]) => byText(a, b)))
        : one,
  ) ?? "not set";
}
