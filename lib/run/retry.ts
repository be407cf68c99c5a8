import { ProviderError, type ProviderErrorKind } from "../providers/errors.ts";
import type { Clock } from "./clock.ts";

/** How many failures of each kind one call may meet. Any other kind is final at once. */
const PATIENCE: Partial<Record<ProviderErrorKind, number>> = {
  throttled: 20,
  transient: 8,
  // A call that timed out may have been billed all the same.
  timeout: 3,
};

const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 30_000;

/** Asked to wait longer than this, a run stops: it can be resumed later. */
const LONGEST_WAIT_MS = 15 * 60_000;

export interface RetryOptions {
  clock: Clock;
  signal?: AbortSignal;
  onRetry?(error: ProviderError, waitMs: number): void;
}

/** Tries a call again after passing failures, with exponential backoff and jitter. */
export async function withRetries<T>(call: () => Promise<T>, options: RetryOptions): Promise<T> {
  const failures = new Map<ProviderErrorKind, number>();
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      const count = (failures.get(error.kind) ?? 0) + 1;
      failures.set(error.kind, count);
      if (count >= (PATIENCE[error.kind] ?? 1) || stopsProvider(error)) throw error;
      const backoff = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (count - 1));
      const waitMs = Math.max(error.retryAfterMs ?? 0, backoff * (0.5 + Math.random() / 2));
      options.onRetry?.(error, waitMs);
      await options.clock.sleep(waitMs, options.signal);
    }
  }
}

/** Whether no call to the same provider, for any model, is worth making in this run. */
export function stopsProvider({ kind, retryAfterMs = 0 }: ProviderError): boolean {
  return kind === "bad_key" || kind === "no_credit" || retryAfterMs > LONGEST_WAIT_MS;
}
