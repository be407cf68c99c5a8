import { ProviderError } from "../providers/errors.ts";
import type { Clock } from "./clock.ts";
import { stopsProvider } from "./retry.ts";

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

  #slowDown({ kind, retryAfterMs }: ProviderError, isNews: boolean): void {
    if (isNews && (kind === "throttled" || kind === "timeout")) {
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
