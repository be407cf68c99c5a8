import type { JsonObject } from "./dialect.ts";
import type { ProviderError } from "./errors.ts";

/** One vendor's SDK, aimed at one endpoint. It moves bodies, and reads none. */
export interface Client {
  send(body: JsonObject, signal: AbortSignal): Promise<unknown>;
  batches: BatchApi;
}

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
export type BatchResult = { id: string } & ({ body: unknown } | { failure: ProviderError });

export interface BatchStatus {
  /** The service's own word. */
  status: string;
  /** Present once the batch is over, however it ended. */
  results?: BatchResult[];
  /** Why the batch as a whole was refused. */
  failure?: ProviderError;
}

export interface BatchApi {
  /** Returns the batch's id. */
  submit(label: string, requests: readonly BatchRequest[], signal: AbortSignal): Promise<string>;
  /** Looks for a batch whose submission was cut short. `isCertain` is false if it is too soon to say. */
  find(intent: BatchIntent, signal: AbortSignal): Promise<{ id?: string; isCertain: boolean }>;
  check(id: string, signal: AbortSignal): Promise<BatchStatus>;
}

/** How far back from an intent to search, since our clock and the service's may differ. */
export const CLOCK_SKEW_MS = 24 * 3600_000;

/** The longest delay that a timer takes. Deadlines are ours: an SDK's ends when the headers arrive. */
const NEVER_MS = 2 ** 31 - 1;

const SDK_HEADERS = ["accept", "content-type", "user-agent"];

/**
 * Options that leave an SDK no will of its own: it retries nothing, logs nothing, and sends only
 * the credentials given here, only to this endpoint, whatever its environment variables say.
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
