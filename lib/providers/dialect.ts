import type { z } from "zod";
import type { Tokens } from "../records/raw_answer.ts";
import { ProviderError } from "./errors.ts";
import type { Reply, ToolDefinition, Turn } from "./provider.ts";

export type JsonObject = Record<string, unknown>;

/** What a response's body says, before prices are applied. */
export type Reading =
  & { tokens: Tokens | null; reportedCostUsd?: number }
  & (
    | { failure: ProviderError }
    | Pick<Reply, "text" | "toolCalls" | "stop" | "rawStop" | "native"> & {
      model?: string | null;
      host?: string | null;
    }
  );

/** An API's way of writing a conversation and a reply. Direct calls and batches share it. */
export interface Dialect {
  /** The body field that limits the reply. */
  limitField: string;
  /** Settings that every request of this API carries. */
  settings?: JsonObject;
  write(turns: readonly Turn[], tools: readonly ToolDefinition[]): JsonObject;
  read(body: unknown): Reading;
}

/** A 200 can hold anything: nothing, a proxy's page, half a reply. Such a call is tried again. */
export function parseBody<T>(schema: z.ZodType<T>, body: unknown): T {
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  throw new ProviderError("transient", `Unexpected reply: ${JSON.stringify(body) ?? "empty"}`);
}
