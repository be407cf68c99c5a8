import { setTimeout as delay } from "node:timers/promises";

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
