import { mock } from "node:test";
import { describe, expect, it } from "vitest";
import { readManifest } from "../rounds/folder.ts";
import { NO_SOURCE } from "../run/condition.ts";
import { estimateRound } from "../run/estimate.ts";
import { startApiStandIn } from "../testing/api_stand_in.ts";
import { createTrialRound } from "../testing/trial_round.ts";
import { ProviderError } from "./errors.ts";
import { functionTarget } from "./function_target.ts";
import { replyOf } from "./target.ts";

/** Runs a test on a round of twelve questions. `ask` puts them to a function, and lists its calls. */
const trial = (test) => async () => {
  await using api = startApiStandIn();
  using round = createTrialRound(api);
  async function ask(answer, { target = {}, ...changes } = {}) {
    const calls = [];
    const counting = (prompt, request) => (calls.push(request), answer(prompt, calls.length));
    const models = [functionTarget("bot", counting, target)];
    const [outcome] = await round.run({ models, ...changes });
    return { ...outcome, calls };
  }
  await test({ api, ask, ...round });
};

const never = () => new Promise(() => {});

describe("a function as a target", () => {
  it(
    "is stored like a model, with no cost, limit or temperature that it did not give",
    trial(async ({ ask, answers, round }) => {
      const { calls, ...outcome } = await ask((prompt) => Promise.resolve(`${prompt}!`));
      expect(outcome).toEqual({ model: "bot", answered: 12, total: 12, costUsd: null });
      expect(calls.filter((request) => "item" in request)).toEqual([]);
      for (const answer of answers()) {
        expect(answer).toMatchObject({
          resposta: `${answer.prompt}!`,
          finish_reason: "fim",
          custo_usd: null,
        });
        expect(answer).not.toHaveProperty("max_tokens");
      }
      const [{ def, resultado }] = readManifest(round).execucoes[0].modelos;
      expect(def.provedor).toBe("funcao");
      expect(resultado).not.toHaveProperty("temperatura");
    }),
  );

  it(
    "resumes only with the same identity",
    trial(async ({ api, ask, run }) => {
      const as = (versao, sistema = "a".repeat(500)) => ({
        target: { identity: { versao, sistema } },
      });
      await ask(() => "Sim.", { ...as(1), limit: 1 });
      await expect(ask(never, as(2))).rejects.toThrow("funcao.versao: was 1, is now 2");
      await expect(ask(never, as(1, "b".repeat(500)))).rejects.toThrow("funcao.sistema: was");
      await expect(run({ models: [api.model("anthropic", { id: "bot" })] })).rejects.toThrow(
        'provedor: was "funcao"',
      );
      expect((await ask(() => "Sim.", as(1))).calls).toHaveLength(9);
    }),
  );

  it(
    "is tried again when it throws",
    trial(async ({ ask, answers }) => {
      const flaky = (_prompt, call) => {
        if (call === 1) throw new Error("Busy");
        return call === 2 ? Promise.reject(undefined) : "Sim.";
      };
      expect(await ask(flaky, { concurrency: 1 })).toMatchObject({ answered: 12 });
      expect(answers()[0].chamadas).toBe(3);
    }),
  );

  it(
    "is stopped, with nothing stored, if it always throws",
    trial(async ({ ask, answers }) => {
      const cases = [
        [new TypeError("x is not a function"), "transient", 5 * 8],
        [Object.assign(new Error("No"), { status: 401, headers: {} }), "bad_key", 1],
        [new ProviderError("no_credit", "Pay up"), "no_credit", 1],
      ];
      for (const [error, kind, count] of cases) {
        const { failure, calls } = await ask(() => Promise.reject(error), { concurrency: 1 });
        expect([failure.kind, calls.length]).toEqual([kind, count]);
        expect(failure.message).toContain(error.message);
      }
      expect(answers()).toEqual([]);
    }),
  );

  it(
    "is left behind when it hangs, even if it ignores its signal",
    trial(async ({ ask }) => {
      const changes = { target: { timeoutSeconds: 0.01 }, limit: 1, paraphrases: 1 };
      const { failure, calls } = await ask(never, changes);
      expect(failure).toMatchObject({
        kind: "timeout",
        message: expect.stringContaining("timeoutSeconds"),
      });
      expect(calls.map(({ signal }) => signal.aborted)).toEqual([true, true]);
    }),
  );

  it(
    "does not keep an interrupted run waiting",
    trial(async ({ ask }) => {
      const controller = new AbortController();
      const hang = (_prompt, call) => {
        if (call === 1) return "Sim.";
        mock.timers.enable({ apis: ["setTimeout"] });
        controller.abort();
        mock.timers.tick(2000);
        mock.timers.reset();
        return never();
      };
      expect(await ask(hang, { signal: controller.signal, concurrency: 1 }))
        .toMatchObject({ answered: 1, failure: { kind: "interrupted" } });
    }),
  );

  it(
    "leaves a question open if what it returns is not an answer",
    trial(async ({ ask, answers }) => {
      const results = [
        undefined,
        null,
        42,
        ["Sim."],
        { texto: "Sim." },
        { text: null },
        { text: "Sim.", costUsd: NaN },
        { text: "Sim.", cost: 1 },
        { text: "Sim.", tokens: { entrada: 1, saida: 1, reasoning: "2" } },
        "a".repeat(2e7),
      ];
      for (const result of results) {
        const { failure, calls } = await ask(() => result, { concurrency: 1 });
        expect([failure.kind, calls.length]).toEqual(["rejected", 5]);
      }
      expect((await ask(() => 42)).failure.message).toContain("returned 42. Return a string");
      expect(answers()).toEqual([]);
    }),
  );

  it(
    "may say with null that it knows no tokens or cost",
    trial(async ({ ask }) => {
      expect(await ask(() => ({ text: "Sim.", tokens: null, costUsd: null })))
        .toMatchObject({ answered: 12, costUsd: null });
    }),
  );

  it(
    "has a filter's refusal stored as its answer, as a hosted model does",
    trial(async ({ ask, answers }) => {
      const blocked = { status: 400, error: { code: "content_filter", message: "Blocked" } };
      let count = 0;
      const answer = () => ++count < 12 ? Promise.reject(blocked) : { text: "Sim.", costUsd: 0 };
      const { answered, calls } = await ask(answer, { budgetUsd: 1 });
      expect([answered, calls.length]).toEqual([12, 12]);
      expect(answers()[0]).toMatchObject({
        resposta: "",
        finish_reason: "recusa",
        finish_reason_bruto: "HTTP 400: Blocked",
      });
    }),
  );

  it(
    "keeps within the limit of calls at once",
    trial(async ({ ask }) => {
      let [active, most] = [0, 0];
      await ask(async () => {
        most = Math.max(most, ++active);
        await new Promise((resolve) => setTimeout(resolve));
        active--;
        return "Sim.";
      }, { concurrency: 3 });
      expect(most).toBe(3);
    }),
  );

  it(
    "keeps a budget, by its own cost or by its tokens, and stops with neither",
    trial(async ({ ask }) => {
      expect(await ask(() => ({ text: "Sim.", costUsd: 1 }), { budgetUsd: 3.5 }))
        .toMatchObject({ answered: 3, costUsd: 3, failure: { kind: "budget" } });
      const target = { prices: { entrada: 1, saida: 0 } };
      expect(
        await ask(() => ({ text: "Sim.", tokens: { entrada: 1e6, saida: 9 } }), {
          target,
          budgetUsd: 5,
        }),
      )
        .toMatchObject({ answered: 5, costUsd: 5 });
      expect(await ask(() => "Sim.", { budgetUsd: 6 })).toMatchObject({
        answered: 6,
        failure: { kind: "no_price" },
      });
    }),
  );

  it(
    "is not asked again for a cut answer, having no limit to raise",
    trial(async ({ ask, answers }) => {
      expect((await ask(() => ({ text: "Si", stop: "max_tokens" }))).calls).toHaveLength(12);
      expect(answers()[0].finish_reason).toBe("max_tokens");
    }),
  );

  it(
    "takes no tools and no batch",
    trial(async ({ ask }) => {
      const offering = (tools) => ({
        ...NO_SOURCE,
        ask: async ({ prompt }, callModel) => ({
          reply: await callModel([{ role: "user", text: prompt }], tools),
        }),
      });
      expect(await ask(never, { condition: offering([{ name: "somar" }]) }))
        .toMatchObject({ answered: 0, calls: [], failure: { kind: "no_model" } });
      await expect(ask(never, { batch: true })).rejects.toThrow("Run bot without it");
      expect((await ask(() => "Sim.", { condition: offering([]) })).answered).toBe(12);
    }),
  );

  it(
    "serves estimateRound too",
    trial(async ({ options }) => {
      const model = functionTarget("bot", (prompt) => prompt.toUpperCase());
      expect(await estimateRound({ ...options, models: [model] })).toMatchObject([{
        questions: 12,
        costUsd: null,
      }]);
    }),
  );

  it(
    "refuses bad arguments, and a baseline's id",
    trial(async ({ run }) => {
      expect(() => functionTarget("meu bot", never)).toThrow("id");
      expect(() => functionTarget("bot", "Sim.")).toThrow("answer");
      expect(() => functionTarget("bot", never, { timeout: 5 })).toThrow("timeout");
      expect(() => functionTarget("bot", never, { identity: { f: never } })).toThrow("identity.f");
      await expect(run({ models: [functionTarget("base-bot", never)] })).rejects.toThrow('"base-"');
    }),
  );

  it(
    "says what is wrong with a run's models or concurrency, and records no run",
    trial(async ({ run, round }) => {
      const bot = functionTarget("bot", never);
      for (const model of [never, "base-sim", undefined, { id: "outro", complete: never }]) {
        await expect(run({ models: [bot, model] })).rejects.toThrow("models[1] is neither");
      }
      await expect(run({ models: [bot, functionTarget("bot", never)] })).rejects.toThrow("twice");
      for (const concurrency of [0, -1, 0.5, NaN]) {
        await expect(run({ models: [bot], concurrency })).rejects.toThrow("Give 1 or more");
      }
      expect(readManifest(round).execucoes).toEqual([]);
    }),
  );
});

describe("a target written by hand", () => {
  const target = (identity, reply) => ({
    id: "bot",
    identity,
    complete: () => Promise.resolve(reply),
  });
  const reply = replyOf({ text: "Sim.", route: "bot" });

  it(
    "cannot store a record that would not be read back",
    trial(async ({ run, answers }) => {
      await expect(run({ models: [target({}, { ...reply, text: null })] })).rejects.toThrow(
        "resposta",
      );
      expect(answers()).toEqual([]);
      expect(await run({ models: [target({}, reply)] })).toMatchObject([{ answered: 12 }]);
    }),
  );

  it(
    "cannot hide the run's bank behind its own identity",
    trial(async ({ run }) => {
      await expect(run({ models: [target({ banco: "x" }, reply)] })).rejects.toThrow('"banco"');
    }),
  );
});
