// No answer is lost, and no money is spent twice.
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { listFolder } from "../base/files.ts";
import { functionTarget } from "../providers/function_target.ts";
import { ProviderError } from "../providers/errors.ts";
import { replyOf } from "../providers/target.ts";
import { rawAnswerFile } from "../rounds/folder.ts";
import { apiError, startApiStandIn } from "../testing/api_stand_in.ts";
import { createTrialRound } from "../testing/trial_round.ts";
import { NO_SOURCE, SourceOutageError } from "./condition.ts";

/** At the stand-in's prices. */
const costing = (usd, more = {}) => ({
  text: "Sim.",
  tokens: { entrada: 0, saida: Math.round(usd / 5e-6) },
  ...more,
});

describe("an answers' file that is changed during a run", () => {
  const replace = (file, text) => {
    Deno.writeTextFileSync(`${file}.new`, text);
    Deno.renameSync(`${file}.new`, file);
  };
  const edits = {
    "replaced by an edited copy": (file, text) => replace(file, text.replaceAll("Sim.", "Ed.")),
    "replaced by an older copy": (file, text) => replace(file, text.split("\n")[0]),
    "cut in place, inside a line": (file, text) => Deno.truncateSync(file, text.length >> 1),
    "deleted": (file) => Deno.removeSync(file),
  };
  for (const [name, edit] of Object.entries(edits)) {
    for (const call of [5, 12]) {
      it(`holds every answer after it is ${name}, at call ${call} of 12`, async () => {
        await using api = startApiStandIn(() => {
          if (api.calls.length === call) edit(file, Deno.readTextFileSync(file));
          return "Sim.";
        });
        using trial = createTrialRound(api);
        const file = rawAnswerFile(trial.round, "openai-compat", "seco");
        const notices = [];
        const outcomes = await trial.run({ concurrency: 1, onNotice: (one) => notices.push(one) });
        expect([outcomes[0].answered, trial.answers().length, api.calls.length])
          .toEqual([12, 12, 12]);
        const edited = trial.answers().filter(({ resposta }) => resposta === "Ed.");
        expect(edited.length).toBe(name.includes("edited") ? call - 1 : 0);
        expect(notices.join().includes("Put back")).toBe(edited.length === 0);
      });
    }
  }

  it("gets its answers back even if the edit damaged a line, which is then named", async () => {
    await using api = startApiStandIn(() => {
      if (api.calls.length === 9) replace(file, "{oops\n");
      return "Sim.";
    });
    using trial = createTrialRound(api);
    const file = rawAnswerFile(trial.round, "openai-compat", "seco");
    await expect(trial.run({ concurrency: 1 })).rejects.toThrow("jsonl:1: not valid JSON");
    replace(file, Deno.readTextFileSync(file).replace("{oops\n", ""));
    await trial.run();
    expect([trial.answers().length, api.calls.length]).toEqual([12, 12]);
  });
});

describe("a budget", () => {
  const ways = {
    "a cut answer whose second try fails": {
      model: ({ maxTokens }) =>
        maxTokens > 1024 ? apiError(402, "Pay up") : costing(0.01, { stop: "max_tokens" }),
    },
    "a source that dies in mid-conversation": {
      model: () => costing(0.01),
      condition: {
        ...NO_SOURCE,
        async ask(question, callModel) {
          await NO_SOURCE.ask(question, callModel);
          throw new SourceOutageError("Down");
        },
      },
    },
  };
  for (const [name, { model, condition }] of Object.entries(ways)) {
    it(`is not spent again on each repeat after ${name}`, async () => {
      await using api = startApiStandIn(model);
      using trial = createTrialRound(api);
      let outcome;
      for (let repeat = 0; repeat < 8; repeat++) {
        [outcome] = await trial.run({ budgetUsd: 0.035, condition });
      }
      expect(api.calls.filter(({ maxTokens }) => maxTokens === 1024)).toHaveLength(4);
      expect(outcome).toMatchObject({ answered: 0, costUsd: 0.04, failure: { kind: "budget" } });
    });
  }

  it("charges an answer for an earlier run's tries, and then forgets them", async () => {
    await using api = startApiStandIn(() =>
      [costing(0.01, { stop: "max_tokens" }), apiError(402, "Pay up")][api.calls.length - 1] ??
        costing(0.001)
    );
    using trial = createTrialRound(api);
    const expenseFiles = () => listFolder(trial.round.folder).filter((one) => /^gastos-/.test(one));
    await trial.run({ concurrency: 1 });
    expect(expenseFiles()).toHaveLength(1);
    // As a crash leaves it.
    Deno.writeTextFileSync(join(trial.round.folder, expenseFiles()[0]), '{"it', { append: true });
    expect(await trial.run({ concurrency: 1 })).toMatchObject([{ answered: 12, costUsd: 0.022 }]);
    expect(trial.answers()[0]).toMatchObject({ custo_usd: 0.011, chamadas: 3 });
    expect(expenseFiles()).toEqual([]);
  });

  for (const cheap of [1, 40]) {
    it(`is passed by one answer per model at most, after ${cheap} cheap ones`, async () => {
      let spent = 0;
      await using api = startApiStandIn(() => {
        const usd = api.calls.length <= cheap ? 0.00001 : 0.018;
        spent += usd;
        return costing(usd);
      });
      using trial = createTrialRound(api);
      const models = [api.model(), api.model("anthropic")];
      await trial.run({ models, limit: 100, concurrency: 32, budgetUsd: 0.02 });
      expect(spent).toBeGreaterThan(0.018);
      expect(spent).toBeLessThanOrEqual(0.02 + 2 * 0.018);
    });
  }

  it("allows calls at once while it is far off, unless nothing bounds their cost", async () => {
    await using api = startApiStandIn();
    using trial = createTrialRound(api);
    const mostAtOnce = async (id, bounds) => {
      let [active, most] = [0, 0];
      const bot = functionTarget(id, async () => {
        most = Math.max(most, ++active);
        await new Promise((resolve) => setTimeout(resolve));
        active--;
        return { text: "Sim.", costUsd: 0.001 };
      });
      await trial.run({ models: [{ ...bot, ...bounds }], limit: 20, budgetUsd: 10 });
      return most;
    };
    expect(await mostAtOnce("a", { maxTokens: 1024, prices: { entrada: 1, saida: 5 } })).toBe(8);
    expect(await mostAtOnce("b", {})).toBe(1);
  });

  it("is shared by slices, which say so", async () => {
    await using api = startApiStandIn(() => costing(0.01));
    using trial = createTrialRound(api);
    const notices = [];
    const onNotice = (one) => notices.push(one);
    await Promise.all(
      [1, 2, 3].map((index) =>
        trial.run({ slice: { index, count: 3 }, budgetUsd: 0.06, onNotice })
      ),
    );
    expect(api.calls).toHaveLength(6);
    expect(notices.at(-1)).toContain("this one may spend US$ 0.02");
  });

  it("counts calls that timed out, which get one more try", async () => {
    await using api = startApiStandIn();
    using trial = createTrialRound(api);
    let [calls, isSlow] = [0, true];
    const slow = {
      id: "lento",
      identity: {},
      maxTokens: 2000,
      prices: { entrada: 0, saida: 5 },
      complete: () =>
        ++calls && isSlow
          ? Promise.reject(new ProviderError("timeout", "Slow"))
          : Promise.resolve(replyOf({ text: "Sim.", route: "r", costUsd: 0 })),
    };
    await trial.run({ models: [slow], limit: 1, paraphrases: 1 });
    expect(calls).toBe(2);
    for (const _repeat of [1, 2]) await trial.run({ models: [slow], budgetUsd: 0.045 });
    expect(calls).toBe(5);
    isSlow = false;
    expect(await trial.run({ models: [slow] })).toMatchObject([{ answered: 12, costUsd: 0 }]);
  });
});
