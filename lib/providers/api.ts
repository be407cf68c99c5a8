// What the hosted APIs have in common. Direct calls and batches share it.
import type { z } from "zod";
import { parsedIfJson } from "../base/json.ts";
import type { Environment } from "./endpoint.ts";
import { ProviderError } from "./errors.ts";
import type { JsonObject, Reply, TargetRequest } from "./target.ts";
import type { CallUsage } from "./usage.ts";

/** All that is known of one hosted API. */
export interface Api {
  /** Where its own maker serves it, and the variables that hold its address and key. */
  vendor: { url(env: Environment): string; urlName: string; keyName: string };
  /** Loads the SDK, and aims it at an address. It makes no call, and reads no body. */
  connect(url: string, key: string | undefined): Promise<{
    send(body: JsonObject, signal: AbortSignal): Promise<unknown>;
    batches?: BatchApi;
  }>;
  /** For a service with transient 404s: how many tries before the model counts as unknown. */
  triesOn404?: number;
  /** The token limit and whatever else every request carries. */
  settings(maxTokens: number, adjustments: ReadonlySet<Adjustment>): JsonObject;
  /** The conversation, as fields of a body. */
  write(request: TargetRequest): JsonObject;
  /** Reads a reply's `usage`. Few services give a cost. */
  usage: z.ZodType<Partial<CallUsage>>;
  /** @throws {ProviderError} If the body holds a failure, or no answer. */
  read(body: unknown, isAtTokenLimit: boolean): ApiReply;
}

/** `host` is the one that a router chose. */
export type ApiReply =
  & Pick<Reply, "text" | "toolCalls" | "stop" | "rawStop" | "native">
  & { host?: string | null };

/** Changes to our own defaults that an endpoint may demand. */
export const ADJUSTMENTS = ["sem_temperatura", "max_completion_tokens"] as const;
export type Adjustment = (typeof ADJUSTMENTS)[number];

/** The three calls of a Batch API. A batch's `label` starts the id of each of its requests. */
export interface BatchApi {
  /** Returns the batch's id. */
  submit(label: string, requests: readonly BatchRequest[], signal?: AbortSignal): Promise<string>;
  /** Looks for a batch whose submission was cut short. `isCertain` is false if it is too soon to say. */
  find(
    batch: { label: string; size: number; notBefore: number },
    signal?: AbortSignal,
  ): Promise<{ id?: string; isCertain: boolean }>;
  check(id: string, signal?: AbortSignal): Promise<BatchStatus>;
}

/** A target's Batch API, with the means to write its requests and read its results. */
export interface Batching extends BatchApi {
  /** What the endpoint has made us change. A batch's state carries them from run to run. */
  adjustments: Set<Adjustment>;
  prepare(request: TargetRequest): PreparedCall;
}

/** A request, written with the settings of one moment. */
export interface PreparedCall {
  body: JsonObject;
  read(result: CallResult): Reply | ProviderError;
  /** Learns from a rejected setting. Returns whether the request is worth preparing again. */
  adjust(error: ProviderError): boolean;
}

/** The body of a 200, or why there was none. */
export type CallResult = { body: unknown } | { failure: ProviderError };

export interface BatchRequest {
  id: string;
  body: JsonObject;
}

/** A request that expired or was cancelled has no result. */
export type BatchResult = { id: string } & CallResult;

export interface BatchStatus {
  /** The service's own word. */
  status: string;
  /** Present once the batch is over, however it ended. */
  results?: BatchResult[];
  /** How many requests the service says never ran, if it says. Every other one must have a result. */
  neverRan?: number;
  /** Why the batch as a whole was refused. */
  failure?: ProviderError;
}

/** The longest delay that a timer takes. Deadlines are ours: an SDK's ends when the headers arrive. */
const NEVER_MS = 2 ** 31 - 1;

const SDK_HEADERS = ["accept", "content-type", "user-agent"];

/**
 * Options under which an SDK retries nothing, logs nothing, and sends only the credentials given
 * here, only to this endpoint, whatever its environment variables say.
 */
export function sdkOptions(baseURL: string, ownHeaders: Record<string, string>): JsonObject {
  const { origin } = new URL(baseURL);
  const confined: typeof fetch = (url, init) => {
    if (!String(url).startsWith(`${origin}/`)) {
      return Promise.reject(new Error(`Refused to call an address outside ${origin}`));
    }
    const kept = [...new Headers(init?.headers)].filter(([name]) => SDK_HEADERS.includes(name));
    const headers = { ...ownHeaders, ...Object.fromEntries(kept) };
    return fetch(url, { ...init, headers, redirect: "manual" });
  };
  const apiKey = "set-by-fetch";
  return { baseURL, apiKey, maxRetries: 0, timeout: NEVER_MS, logLevel: "off", fetch: confined };
}

export function bearer(key: string | undefined): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}

/** A 200 can hold anything: nothing, a proxy's page, half a reply. Such a call is tried again. */
export function parseBody<T>(schema: z.ZodType<T>, body: unknown): T {
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  throw new ProviderError("transient", `Unexpected reply: ${JSON.stringify(body) ?? "empty"}`);
}

/** A file of a batch's results. A torn line gives none, and is missed when they are counted. */
export async function parseLines<T>(schema: z.ZodType<T>, file: Response): Promise<T[]> {
  const lines = (await file.text()).split("\n");
  return lines.flatMap((line) => schema.safeParse(parsedIfJson(line)).data ?? []);
}
