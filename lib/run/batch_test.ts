import { describe, expect, it } from "vitest";
import { listFolder } from "../base/files.ts";
import { findModels } from "../providers/registry.ts";
import { apiError, startApiStandIn } from "../testing/api_stand_in.ts";
import { createTrialRound } from "../testing/trial_round.ts";
import { assertNothingUnderWay } from "../rounds/folder.ts";
import { NO_SOURCE } from "./condition.ts";

function trial(provider, test, fakeModel = ({ prompt }) => `Eco: ${prompt}`) {
  return async () => {
    await using api = startApiStandIn(fakeModel);
    using round = createTrialRound(api);
    const step = async (changes) =>
      (await round.run({ models: [api.model(provider)], batch: true, ...changes }))[0];
    const sizes = () => api.batches.all.map(({ requests }) => requests.length);
    await test({ ...round, api, batches: api.batches, step, sizes });
    expect(api.violations).toEqual([]);
  };
}

for (const provider of ["openai-compat", "openai-responses", "anthropic"]) {
  describe(`batches on ${provider}`, () => {
    it(
      "are submitted once, and collected at half price",
      trial(
        provider,
        async ({ step, batches, sizes, answers, round }) => {
          expect((await step()).failure.kind).toBe("batch_pending");
          expect((await step()).failure.message).toContain("in_progress");
          await batches.end();
          expect(await step()).toEqual({
            model: provider,
            answered: 12,
            total: 12,
            costUsd: 0.00021,
          });
          await step();
          expect(sizes()).toEqual([12]);
          for (const one of answers()) {
            expect(one).toMatchObject({ resposta: `Eco: ${one.prompt}`, lote: "batch_1" });
          }
          expect(listFolder(round.folder).filter((name) => name.startsWith("lote-"))).toEqual([]);
        },
      ),
    );

    it(
      "do not blame the model for one that the service has lost",
      trial(provider, async ({ step, batches, api }) => {
        await step();
        batches.all.length = 0;
        expect((await step()).failure)
          .toMatchObject({ kind: "batch_lost", message: expect.stringContaining("lote-") });
        expect(api.violations.splice(0)).toEqual(["no batch batch_1"]);
      }),
    );

    it(
      "keep the answers of one that expired or was cancelled",
      trial(
        provider,
        async ({ step, batches, sizes, api }) => {
          await step();
          await batches.end("expired", 5);
          expect((await step()).answered).toBe(5);
          await batches.end("cancelled", 3);
          await step();
          await batches.end();
          expect((await step()).failure).toBeUndefined();
          expect(sizes()).toEqual([12, 7, 4]);
          expect(api.calls).toHaveLength(12);
        },
      ),
    );

    for (const [ending, ran] of [["completed", 12], ["expired", 9]]) {
      it(
        `fetch again, and do not send again, the short results of one that ${ending}`,
        trial(provider, async ({ step, batches, sizes, api }) => {
          await step();
          await batches.end(ending, ran);
          const firstFive = (text) => text.split("\n").slice(0, 5).join("\n");
          for (const damage of [() => "", firstFive, (text) => text.slice(0, -20)]) {
            batches.damage = damage;
            expect((await step()).failure.kind).toBe("transient");
          }
          expect([sizes(), api.calls.length]).toEqual([[12], ran]);
          batches.damage = (text) => text;
          expect((await step()).answered).toBe(ran);
        }),
      );
    }

    it(
      "find one whose receipt was lost, rather than send it again",
      trial(
        provider,
        async ({ step, batches, sizes }) => {
          batches.losesReceipts = true;
          expect((await step()).failure.kind).toBe("transient");
          expect((await step()).failure.kind).toBe("batch_pending");
          await batches.end();
          expect((await step()).answered).toBe(12);
          expect(sizes()).toEqual([12]);
        },
      ),
    );

    it(
      "send again one that never arrived, and do not adopt another of its size",
      trial(
        provider,
        async ({ step, batches, sizes, api }) => {
          await step({ models: [api.model(provider, { id: "outro" })] });
          await batches.end();
          batches.losesReceipts = true;
          await step();
          batches.all.pop();
          batches.losesReceipts = false;
          expect(await step()).toMatchObject({ answered: 0, failure: { kind: "batch_pending" } });
          expect(sizes()).toEqual([12, 12]);
        },
      ),
    );

    it(
      "give a cut answer its second try, and charge it for both",
      trial(
        provider,
        async ({ step, batches, answers }) => {
          for (const _batch of [1, 2]) await step().then(() => batches.end());
          await step();
          expect(answers()[0]).toMatchObject({
            max_tokens: 2048,
            chamadas: 2,
            custo_usd: 0.000035,
          });
        },
        () => ({ text: "Si", stop: "max_tokens" }),
      ),
    );

    it(
      "drop a refused temperature in the next one",
      trial(
        provider,
        async ({ step, batches, answers }) => {
          for (const _batch of [1, 2]) await step().then(() => batches.end());
          expect((await step()).answered).toBe(12);
          expect(answers()[0].parametros).not.toHaveProperty("temperature");
        },
        ({ body }) =>
          "temperature" in body
            ? apiError(400, { type: "invalid_request_error", message: "No temperature" })
            : "Sim.",
      ),
    );
  });
}

describe("batches", () => {
  it(
    "report a rejection instead of storing it or sending it again at once",
    trial(
      "openai-compat",
      async ({ step, batches, sizes }) => {
        await step().then(() => batches.end());
        expect(await step()).toMatchObject({ answered: 0, failure: { kind: "rejected" } });
        expect(sizes()).toEqual([12]);
      },
      () => apiError(400, "Unknown field"),
    ),
  );

  it(
    "are halved until they fit the account's queue",
    trial("openai-compat", async ({ step, batches, sizes, api }) => {
      batches.queueLimit = 4;
      for (let run = 0; run < 6; run++) await step().then(() => batches.end());
      expect((await step()).answered).toBe(12);
      expect([sizes(), api.calls.length]).toEqual([[12, 6, 3, 3, 3, 3], 12]);
    }),
  );

  it(
    "pass what they cost on to the direct calls that take over",
    trial("openai-compat", async ({ step, batches, answers }) => {
      await step().then(() => batches.end());
      await step({ limit: 1 }).then(() => batches.end("cancelled", 0));
      batches.queueLimit = 0;
      for (const _halving of [1, 2, 3]) await step({ limit: 1 }).then(() => batches.end());
      expect((await step({ limit: 1 })).failure.message).toContain("queue is full");
      await step({ batch: false });
      expect(answers().map(({ chamadas }) => chamadas)).toEqual(Array(12).fill(3));
    }, ({ maxTokens }) => maxTokens > 1024 ? "Sim." : { text: "Si", stop: "max_tokens" }),
  );

  it(
    "keep a cut answer if the higher limit is refused",
    trial(
      "openai-compat",
      async ({ step, batches, answers }) => {
        for (const _batch of [1, 2]) await step().then(() => batches.end());
        await step();
        expect(answers()[0]).toMatchObject({ resposta: "Si", max_tokens: 1024, chamadas: 2 });
      },
      ({ maxTokens }) =>
        maxTokens > 1024 ? apiError(400, "No") : { text: "Si", stop: "max_tokens" },
    ),
  );

  it(
    "bar any other way of asking while one is open",
    trial("anthropic", async ({ step, batches, answers, round }) => {
      await step();
      expect(() => assertNothingUnderWay(round)).toThrow("a batch is still open");
      await expect(step({ batch: false })).rejects.toMatchObject({ kind: "open_batch" });
      await expect(step({ slice: { index: 1, count: 2 } })).rejects.toMatchObject({
        kind: "open_batch",
      });
      await expect(step({ maxTokens: 4096 })).rejects.toThrow("max_tokens: was 1024");
      await batches.end();
      await step({ limit: 1 });
      expect(answers()).toHaveLength(12);
      assertNothingUnderWay(round);
    }),
  );

  it(
    "refuse what they cannot do",
    trial("anthropic", async ({ step }) => {
      await expect(step({ models: findModels(["opus-5", "haiku-bedrock"]) }))
        .rejects.toThrow("Run opus-5, haiku-bedrock without it");
      await expect(step({ budgetUsd: 1 })).rejects.toThrow("cannot stop at a budget");
      await expect(step({ condition: { ...NO_SOURCE, mode: "grounded", message: undefined } }))
        .rejects.toThrow("needs direct calls");
    }),
  );
});
