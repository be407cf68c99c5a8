import { backoffMs, type Clock, retry, type RetryOptions } from "../base/retry.ts";
import { ProviderError, type ProviderErrorKind } from "../providers/errors.ts";

/** How many failures of each kind one call may meet. Any other kind is final at once. */
const MOST_TRIES: Partial<Record<ProviderErrorKind, number>> = {
  throttled: 20,
  transient: 8,
  // A call that timed out may have been billed all the same.
  timeout: 2,
};

/** Asked to wait longer than this, a run stops: it can be resumed later. */
const LONGEST_WAIT_MS = 15 * 60_000;

/**
 * How many calls one provider gets at once. As in TCP, the window halves when the provider is
 * overwhelmed and grows back by one for each window of successes. Retry-After pauses every call.
 */
export class Limiter {
  #window: number;
  #active = 0;
  #pausedUntil = -Infinity;
  /** Calls that began before the last cut fail together, and count as one signal. */
  #cuts = 0;
  /** Once the provider has refused us, no call that is waiting goes out. */
  #refusal?: ProviderError;
  readonly #queue: (() => void)[] = [];

  constructor(readonly ceiling: number, readonly clock: Clock) {
    this.#window = ceiling;
  }

  /** Makes a call when there is room. One that continues a question goes first, as it is part paid. */
  async run<T>(call: () => Promise<T>, signal: AbortSignal, isContinuation: boolean): Promise<T> {
    await new Promise<void>((admit) => {
      this.#queue[isContinuation ? "unshift" : "push"](admit);
      this.#admit();
    });
    let cuts = this.#cuts;
    try {
      while (this.clock.now() < this.#pausedUntil) {
        await this.clock.sleep(this.#pausedUntil - this.clock.now(), signal);
      }
      signal.throwIfAborted();
      if (this.#refusal) throw this.#refusal;
      cuts = this.#cuts;
      const result = await call();
      this.#window = Math.min(this.ceiling, this.#window + 1 / this.#window);
      return result;
    } catch (error) {
      if (error instanceof ProviderError) {
        if (stopsProvider(error)) this.#refusal = error;
        else this.#slowDown(error, cuts === this.#cuts);
      }
      throw error;
    } finally {
      this.#active--;
      this.#admit();
    }
  }

  #slowDown({ kind, retryAfterMs }: ProviderError, isSinceLastCut: boolean): void {
    if (isSinceLastCut && (kind === "throttled" || kind === "timeout")) {
      this.#window = Math.max(1, this.#window / 2);
      this.#cuts++;
    }
    if (kind === "throttled" && retryAfterMs !== undefined) {
      this.#pausedUntil = Math.max(this.#pausedUntil, this.clock.now() + retryAfterMs);
    }
  }

  #admit(): void {
    while (this.#queue.length > 0 && this.#active < Math.floor(this.#window)) {
      this.#active++;
      this.#queue.shift()?.();
    }
  }
}

/** Tries a call again after passing failures, with exponential backoff and jitter. */
export function withRetries<T>(
  call: () => Promise<T>,
  options: Omit<RetryOptions, "pauseMs"> & { onRetry?(error: ProviderError, waitMs: number): void },
): Promise<T> {
  const failures = new Map<ProviderErrorKind, number>();
  return retry(call, {
    ...options,
    pauseMs(error) {
      if (!(error instanceof ProviderError) || stopsProvider(error)) return undefined;
      const count = (failures.get(error.kind) ?? 0) + 1;
      failures.set(error.kind, count);
      if (count >= (error.tries ?? MOST_TRIES[error.kind] ?? 1)) return undefined;
      const waitMs = Math.max(error.retryAfterMs ?? 0, backoffMs(count) * (1 + Math.random()) / 2);
      options.onRetry?.(error, waitMs);
      return waitMs;
    },
  });
}

/** Whether no call to the same provider, for any model, is worth making in this run. */
export function stopsProvider({ kind, retryAfterMs = 0 }: ProviderError): boolean {
  return kind === "bad_key" || kind === "no_credit" || retryAfterMs > LONGEST_WAIT_MS;
}
