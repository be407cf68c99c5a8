import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "./errors.ts";

/** Time, for code that waits. Tests pass a clock that never really does. */
export interface Clock {
  now(): number;
  /** Rejects as soon as `signal` aborts. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

export const SYSTEM_CLOCK: Clock = {
  now: () => performance.now(),
  sleep: (ms, signal) => delay(ms, undefined, { signal }),
};

const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 30_000;

/** The pause after some failures: a quarter of a second, doubling up to 30 seconds. */
export function backoffMs(failures: number): number {
  return Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (failures - 1));
}

/** The pause that a reply's headers ask for, if they name one. */
export function retryAfterMs(headers: Headers): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const waits = [
    parseFloat(headers.get("retry-after-ms") ?? ""),
    /^\d+(\.\d+)?$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
  ];
  return waits.find((wait) => wait >= 0);
}

export interface RetryOptions {
  /** The pause before the next try, or `undefined` to throw the error. `failures` runs from 1. */
  pauseMs(error: unknown, failures: number): number | undefined;
  signal?: AbortSignal;
  clock?: Clock;
}

/** Tries until an attempt succeeds, `pauseMs` gives up, or `signal` aborts a pause. */
export async function retry<T>(attempt: () => Promise<T>, options: RetryOptions): Promise<T> {
  const { pauseMs, signal, clock = SYSTEM_CLOCK } = options;
  for (let failures = 1;; failures++) {
    try {
      return await attempt();
    } catch (error) {
      const ms = pauseMs(error, failures);
      if (ms === undefined) throw error;
      await clock.sleep(ms, signal);
    }
  }
}

/** As `fetch` words it, and then as Node's `https` does. */
const UNTRUSTED =
  /invalid peer certificate: \w+|self[- ]signed certificate|unable to (verify the first|get local issuer) certificate/;

/** What to say if a call failed for the server's certificate, which no retry mends. */
export function certificateFault(error: unknown): string | undefined {
  const [fault] = UNTRUSTED.exec(messageOf(error)) ?? [];
  if (!fault) {
    return error instanceof Error && error.cause ? certificateFault(error.cause) : undefined;
  }
  return `The server's certificate is not trusted (${fault}). If a private CA signed it, set ` +
    "DENO_CERT to that CA's PEM file, in the environment and not in .env";
}
