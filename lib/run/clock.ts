import { setTimeout as delay } from "node:timers/promises";

/** Time, as the runner sees it. Tests pass one that never really waits. */
export interface Clock {
  now(): number;
  /** Rejects as soon as `signal` aborts. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

export const SYSTEM_CLOCK: Clock = {
  now: () => performance.now(),
  sleep: (ms, signal) => delay(ms, undefined, { signal }),
};
