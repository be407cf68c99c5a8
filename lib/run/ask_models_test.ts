import { setImmediate } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { entryTarget } from "../providers/entry_target.ts";
import { ProviderError } from "../providers/errors.ts";
import { replyOf } from "../providers/target.ts";
import { apiError, startApiStandIn } from "../testing/api_stand_in.ts";
import { instantClock } from "../testing/trial_round.ts";
import { askModels, assertCallable } from "./ask_models.ts";
import { NO_SOURCE, SourceOutageError } from "./condition.ts";
import { Limiter } from "./limiter.ts";

const numbered = (count) => Array.from({ length: count }, (_, n) => ({ prompt: `${n}` }));

/** Puts "0", "1"… to each model, as the one message of a conversation unless `job` says otherwise. */
async function ask(api, { count = 1, models = [api.model()], job = {}, ...options } = {}) {
  const answers = [];
  const events = [];
  const jobs = numbered(count).map((question) => ({
    ask: (callModel) => NO_SOURCE.ask(question, callModel),
    onAnswer: (answer) => void answers.push(answer),
    ...job,
  }));
  const targets = models.map((model) => model.complete ? model : entryTarget(model, api.env));
  const outcomes = await askModels(
    (await Promise.all(targets)).map((target) => ({ target, jobs })),
    { clock: instantClock(), onEvent: (event) => void events.push(event), ...options },
  );
  return { answers, events, outcomes, outcome: outcomes[0] };
}

/** A fake model that gives these replies in turn, and then the last for ever. */
const inTurn = (...replies) => () => {
  const reply = replies.length > 1 ? replies.shift() : replies[0];
  return reply instanceof Response ? reply.clone() : reply;
};

describe("askModels", () => {
  it("retries passing failures, and charges the answer for those that were billed", async () => {
    const billed = Response.json({
      choices: [{ finish_reason: "error", message: { content: "Si" } }],
      usage: { prompt_tokens: 10, completion_tokens: 1 },
    });
    await using api = startApiStandIn(
      inTurn(apiError(500, "x"), apiError(429, "x"), billed, "Sim."),
    );
    const { answers } = await ask(api);
    expect(answers).toMatchObject([{
      reply: { text: "Sim." },
      expense: { chamadas: 4, tokens: { entrada: 20, saida: 6 }, custo_usd: 50 / 1e6 },
    }]);
  });

  it("waits out Retry-After, but stops if it is hours away", async () => {
    const throttle = (seconds) => apiError(429, "Wait", { "retry-after": seconds });
    const clock = instantClock();
    await using api = startApiStandIn(inTurn(throttle("120"), "Sim.", throttle("7200")));
    const { outcome } = await ask(api, { clock, count: 5, concurrency: 1 });
    expect(clock.now()).toBe(120_000);
    expect(outcome).toMatchObject({ answered: 1, failure: { kind: "throttled" } });
    expect(api.calls).toHaveLength(3);
  });

  it("gives a cut answer one more try at double the limit, up to 16,384", async () => {
    for (const limits of [[1024, 2048], [10_000, 16_384], [16_384]]) {
      await using api = startApiStandIn(() => ({ text: "Si", stop: "max_tokens" }));
      const { answers } = await ask(api, {
        models: [api.model("anthropic", { maxTokensPadrao: limits[0] })],
      });
      expect(api.calls.map(({ maxTokens }) => maxTokens)).toEqual(limits);
      expect(answers).toMatchObject([{ maxTokens: limits.at(-1), reply: { stop: "max_tokens" } }]);
      expect(answers[0].expense.custo_usd).toBe(35 * limits.length / 1e6);
    }
  });

  it("keeps the cut answer if the model refuses the higher limit", async () => {
    await using api = startApiStandIn(
      inTurn({ text: "Si", stop: "max_tokens" }, apiError(400, "Too high")),
    );
    expect((await ask(api)).answers).toMatchObject([{ maxTokens: 1024, reply: { text: "Si" } }]);
  });

  it("stops every model of a provider without credit at once, and no other", async () => {
    await using broke = startApiStandIn(() => apiError(429, { type: "insufficient_quota" }));
    await using api = startApiStandIn();
    const models = [
      broke.model(),
      broke.model("openai-compat", { id: "outro" }),
      api.model("anthropic"),
    ];
    const { outcomes } = await ask(api, { models, count: 20, concurrency: 2 });
    expect(outcomes.map(({ answered, failure }) => [answered, failure?.kind]))
      .toEqual([[0, "no_credit"], [0, "no_credit"], [20, undefined]]);
    expect(broke.calls).toHaveLength(2);
  });

  it("stops only the model that a provider does not know", async () => {
    await using api = startApiStandIn(({ model }) => model === "?" ? apiError(404, "No") : "Sim.");
    const models = [api.model("openai-compat", { id: "errado", modelo: "?" }), api.model()];
    const { outcomes } = await ask(api, { models, count: 20 });
    expect(outcomes.map(({ failure }) => failure?.kind)).toEqual(["no_model", undefined]);
  });

  it("rides out 404s once a model has answered, and Bedrock's first few", async () => {
    const missing = (count) => Array(count).fill(apiError(404, "No"));
    await using api = startApiStandIn(inTurn("Sim.", ...missing(6), "Sim."));
    expect((await ask(api, { count: 3, concurrency: 1 })).answers).toHaveLength(3);
    await using aws = startApiStandIn(inTurn(...missing(3), "Sim.", ...missing(1)));
    const models = [aws.model("bedrock")];
    expect((await ask(aws, { models })).answers).toHaveLength(1);
    expect((await ask(aws, { models })).outcome.failure.kind).toBe("no_model");
  });

  it("says that a model is gone, however it is told, even one that has answered", async () => {
    const errors = [
      apiError(404, "No"),
      apiError(410, "Gone"),
      apiError(400, { code: "model_decommissioned", message: "No" }),
      apiError(400, "a/b is not a valid model ID"),
      apiError(400, "Model Not Exist"),
    ];
    for (const error of errors) {
      await using api = startApiStandIn(inTurn("Sim.", error));
      const { outcome, events } = await ask(api, { count: 20, concurrency: 1 });
      expect(outcome).toMatchObject({ answered: 1, failure: { kind: "no_model" } });
      expect(events.map(({ kind }) => kind)).not.toContain("transient");
      expect(api.calls).toHaveLength(error.status === 404 ? 9 : 2);
    }
  });

  it("gives each kind of failure its number of tries", async () => {
    const triesByStatus = { 429: 20, 408: 8, 409: 8, 500: 8, 401: 1, 403: 1, 404: 1, 422: 1 };
    for (const [status, tries] of Object.entries(triesByStatus)) {
      await using api = startApiStandIn(() => apiError(Number(status), "No"));
      await ask(api);
      expect([status, api.calls.length]).toEqual([status, tries]);
    }
  });

  it("pauses a quarter of a second at first, and 30 seconds at most, with jitter", async () => {
    await using api = startApiStandIn(() => apiError(429, "No"));
    const waits = (await ask(api)).events.flatMap(({ waitMs }) => waitMs ?? []);
    waits.forEach((wait, n) => {
      const share = wait / Math.min(30_000, 250 * 2 ** n);
      expect(share >= 0.5 && share <= 1).toBe(true);
    });
    expect(new Set(waits).size).toBe(19);
  });

  it("allows a provider 8 calls at once for each of its models, up to 64", async () => {
    for (const [count, expected] of [[1, 8], [3, 24], [10, 64]]) {
      let [active, most] = [0, 0];
      const complete = async () => {
        most = Math.max(most, ++active);
        await new Promise((resolve) => setTimeout(resolve));
        active--;
        return replyOf({ text: "Sim.", route: "r" });
      };
      const models = numbered(count).map(({ prompt: id }) => ({ id, provider: "p", complete }));
      await ask({}, { models, count: 100 });
      expect(most).toBe(expected);
    }
  });

  it("stops a model that has answered only after 50 rejections in a row", async () => {
    await using api = startApiStandIn(inTurn("Sim.", apiError(400, "No")));
    await ask(api, { count: 99, concurrency: 1 });
    expect(api.calls).toHaveLength(51);
  });

  it("stops a model after 30 replies in a row with no answer, and keeps those paid for", async () => {
    const filtered = apiError(400, { code: "content_filter", message: "Blocked" });
    const kept = [[{ stop: "recusa" }, 30], [{ text: " " }, 30], [filtered, 0]];
    for (const [reply, count] of kept) {
      await using api = startApiStandIn(inTurn(reply));
      const { answers, outcome } = await ask(api, { count: 99, concurrency: 1 });
      expect([api.calls.length, answers.length, outcome.failure.kind])
        .toEqual([30, count, "invalid_replies"]);
    }
    await using api = startApiStandIn(({ prompt }) => prompt === "20" ? "Sim." : filtered.clone());
    expect((await ask(api, { count: 45, concurrency: 1 })).answers).toHaveLength(45);
  });

  it("stores nothing of a short run in which a filter refused every question", async () => {
    await using api = startApiStandIn(inTurn(apiError(400, "Unusual activity was flagged")));
    const { answers, outcome } = await ask(api, { count: 12 });
    expect([answers.length, outcome.failure.kind]).toEqual([0, "invalid_replies"]);
    expect(outcome.failure.message).toContain("Unusual activity");
    expect((await ask(api, { count: 4 })).answers).toHaveLength(4);
  });

  it("holds the models of one provider to the lowest limit that any of them names", async () => {
    let [active, most] = [0, 0];
    await using api = startApiStandIn(async () => {
      most = Math.max(most, ++active);
      await new Promise((resolve) => setTimeout(resolve));
      active--;
      return "Sim.";
    });
    const models = [api.model(), api.model("openai-compat", { id: "b", concorrencia: 1 })];
    await ask(api, { models, count: 6, concurrency: 8 });
    expect([most, api.calls.length]).toEqual([1, 12]);
  });

  it("leaves rejected questions open and goes on, unless all are rejected", async () => {
    await using api = startApiStandIn(({ prompt }) =>
      /[1-7]/.test(prompt) ? apiError(400, "No") : "Sim."
    );
    expect((await ask(api, { count: 9, concurrency: 1 })).outcome)
      .toMatchObject({ answered: 2, total: 9, failure: { kind: "rejected" } });
    await using strict = startApiStandIn(() => apiError(400, "No"));
    await ask(strict, { count: 99, concurrency: 1 });
    expect(strict.calls).toHaveLength(5);
  });

  it("comes back to a question that ran out of retries while others were answered", async () => {
    await using api = startApiStandIn(inTurn("Sim.", ...Array(8).fill(apiError(500, "x")), "Sim."));
    const { answers, outcome } = await ask(api, { count: 3, concurrency: 1 });
    expect(outcome.failure).toBeUndefined();
    expect(answers.map(({ expense }) => expense.chamadas)).toEqual([1, 1, 9]);
  });

  it("stops within the budget, however many calls may run at once", async () => {
    await using api = startApiStandIn(() => ({ text: "Sim.", tokens: { entrada: 1e6, saida: 0 } }));
    const models = [api.model(), api.model("anthropic")];
    const { outcomes } = await ask(api, { models, count: 50, concurrency: 32, budgetUsd: 10.5 });
    expect(api.calls).toHaveLength(10);
    expect(outcomes.map(({ failure }) => failure.kind)).toEqual(["budget", "budget"]);
  });

  it("refuses a budget that it could not keep", async () => {
    const choices = [{ message: { content: "Sim." }, finish_reason: "stop" }];
    await using api = startApiStandIn(() => Response.json({ choices }));
    const models = [api.model("openai-compat", { precos: undefined })];
    expect(() => assertCallable(models, { env: api.env, budgetUsd: 1 })).toThrow("needs prices");
    expect((await ask(api, { count: 9, budgetUsd: 1 })).outcome)
      .toMatchObject({ answered: 1, costUsd: null, failure: { kind: "no_price" } });
  });

  it("starts nothing once interrupted, but keeps the answer on its way", async () => {
    const controller = new AbortController();
    await using api = startApiStandIn(() => (controller.abort(), "Sim."));
    const { outcome } = await ask(api, { count: 9, concurrency: 1, signal: controller.signal });
    expect(outcome).toMatchObject({ answered: 1, failure: { kind: "interrupted" } });
    expect(api.calls).toHaveLength(1);
  });

  it("stops soon when a source is down, with no answer", async () => {
    await using api = startApiStandIn();
    let tries = 0;
    const { outcome } = await ask(api, {
      count: 99,
      concurrency: 1,
      job: { ask: () => Promise.reject(new SourceOutageError(`Down ${++tries}`)) },
    });
    expect(outcome).toMatchObject({ answered: 0, failure: { kind: "source_outage" } });
    expect(tries).toBe(3);
  });

  it("stops paying when answers cannot be kept", async () => {
    await using api = startApiStandIn();
    const onAnswer = () => {
      throw new Error("Disk full");
    };
    await expect(ask(api, { count: 99, concurrency: 2, job: { onAnswer } })).rejects.toThrow(
      "Disk full",
    );
    expect(api.calls).toHaveLength(2);
  });
});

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
