import type { z } from "zod";
import type { Tokens } from "../records/raw_answer.ts";
import type { Environment } from "./endpoint.ts";
import { ProviderError } from "./errors.ts";
import type { JsonObject, Reply, TargetRequest } from "./target.ts";

/** All that is known of one hosted API. Direct calls and batches share it. */
export interface Api {
  vendor: Vendor;
  /** Loads the SDK, and aims it at an address. It makes no call. */
  connect(url: string, key: string | undefined): Promise<Client>;
  /** The token limit and whatever else every request carries. */
  settings(maxTokens: number, adjustments: ReadonlySet<Adjustment>): JsonObject;
  /** The adjustments that an address is known to demand. */
  adjustmentsAt?(url: URL): Adjustment[];
  /** For a service with transient 404s: how many tries before the model counts as unknown. */
  triesOn404?: number;
  /** The conversation, as fields of a body. */
  write(request: TargetRequest): JsonObject;
  read(body: unknown, maxTokens: number): ParsedReply;
}

/** Where an API's own maker serves it, and the variables that hold its address and key. */
export interface Vendor {
  url(env: Environment): string;
  urlName: string;
  keyName: string;
}

/** Changes to our own defaults that an endpoint may demand. */
export type Adjustment = "sem_temperatura" | "max_completion_tokens";

/** What a response's body says, before prices are applied. */
export type ParsedReply =
  & { tokens: Tokens | null; reportedCostUsd?: number }
  & (
    | { failure: ProviderError }
    | Pick<Reply, "text" | "toolCalls" | "stop" | "rawStop" | "native"> & {
      model?: string | null;
      host?: string | null;
    }
  );

/** One vendor's SDK, aimed at one endpoint. It sends and receives bodies without reading them. */
export interface Client {
  send(body: JsonObject, signal: AbortSignal): Promise<unknown>;
  batches?: BatchApi;
}

/** The three calls of a Batch API. */
export interface BatchApi {
  /** Returns the batch's id. */
  submit(label: string, requests: readonly BatchRequest[], signal?: AbortSignal): Promise<string>;
  /** Looks for a batch whose submission was cut short. `isCertain` is false if it is too soon to say. */
  find(intent: BatchIntent, signal?: AbortSignal): Promise<{ id?: string; isCertain: boolean }>;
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

/** What we know of a batch before the service names it. */
export interface BatchIntent {
  /** Starts the id of each of its requests. */
  label: string;
  size: number;
  /** When it was about to be sent, in milliseconds since the epoch. */
  since: number;
}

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

/** How far back from an intent to search, since our clock and the service's may differ. */
export const CLOCK_SKEW_MS = 24 * 3600_000;

/** The longest delay that a timer takes. Deadlines are ours: an SDK's ends when the headers arrive. */
const NEVER_MS = 2 ** 31 - 1;

const SDK_HEADERS = ["accept", "content-type", "user-agent"];

/**
 * Options under which an SDK retries nothing, logs nothing, and sends only the credentials given
 * here, only to this endpoint, whatever its environment variables say.
 */
export function sdkOptions(baseURL: string, ownHeaders: Record<string, string>): {
  baseURL: string;
  apiKey: string;
  maxRetries: 0;
  timeout: number;
  logLevel: "off";
  fetch: typeof fetch;
} {
  const { origin } = new URL(baseURL);
  const confinedFetch: typeof fetch = (url, init) => {
    if (!String(url).startsWith(`${origin}/`)) {
      return Promise.reject(new Error(`Refused to call an address outside ${origin}`));
    }
    const given = new Headers(init?.headers);
    const headers = { ...ownHeaders };
    for (const name of SDK_HEADERS) {
      const value = given.get(name);
      if (value) headers[name] = value;
    }
    return fetch(url, { ...init, headers, redirect: "manual" });
  };
  return {
    baseURL,
    apiKey: "set-by-fetch",
    maxRetries: 0,
    timeout: NEVER_MS,
    logLevel: "off",
    fetch: confinedFetch,
  };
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
