import { setImmediate } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { ProviderError } from "../providers/errors.ts";
import { instantClock } from "../testing/trial_round.ts";
import { Limiter } from "./limiter.ts";

const { signal } = new AbortController();
const throttled = (retryAfterMs) => () =>
  Promise.reject(Object.assign(new ProviderError("throttled", "429"), { retryAfterMs }));
const runAll = (limiter, count, call) =>
  Promise.allSettled(Array.from({ length: count }, () => limiter.run(call, signal, false)));

/** How many calls were running as each of `count` calls began. */
async function loads(limiter, count) {
  const seen = [];
  let running = 0;
  await runAll(limiter, count, async () => {
    seen.push(++running);
    await setImmediate();
    running--;
  });
  return seen;
}

describe("Limiter", () => {
  it("halves once for a burst of 429s, then grows back to its ceiling and no further", async () => {
    const limiter = new Limiter(8, instantClock());
    await runAll(limiter, 8, () => setImmediate().then(throttled()));
    const seen = await loads(limiter, 100);
    expect(Math.max(...seen.slice(0, 6))).toBe(4);
    expect(Math.max(...seen)).toBe(8);
  });

  it("never closes altogether", async () => {
    const limiter = new Limiter(2, instantClock());
    await runAll(limiter, 20, throttled());
    expect(await loads(limiter, 1)).toEqual([1]);
  });

  it("holds every call back until Retry-After has passed", async () => {
    const clock = instantClock();
    const limiter = new Limiter(8, clock);
    await runAll(limiter, 1, throttled(5000));
    expect(await limiter.run(() => Promise.resolve(clock.now()), signal, false)).toBe(5000);
  });
});
