import { Buffer } from "node:buffer";
import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import { listFolder } from "../base/files.ts";
import { generateBank } from "../items/generate.ts";
import { ProviderError } from "../providers/errors.ts";
import { functionTarget } from "../providers/function_target.ts";
import { findModels } from "../providers/registry.ts";
import { replyOf } from "../providers/target.ts";
import {
  listRawAnswerFiles,
  openRound,
  rawAnswerFile,
  readManifest,
  readRawAnswers,
  roundFile,
} from "../rounds/folder.ts";
import { apiError, STAND_IN_KEY, startApiStandIn } from "../testing/api_stand_in.ts";
import { createTrialRound, writeInventedBank } from "../testing/trial_round.ts";
import { NO_SOURCE, SourceOutageError } from "./condition.ts";
import { estimateRound } from "./estimate.ts";

/** Runs a test with a stand-in API and a round on it. */
const trial = (test, fakeModel = undefined) => async () => {
  await using api = startApiStandIn(fakeModel);
  using round = createTrialRound(api);
  await test({ api, ...round, file: rawAnswerFile(round.round, "openai-compat", "seco") });
};

const FILES = ["brutos-openai-compat-seco.jsonl", "itens.json", "manifesto.json"];

describe("runRound", () => {
  it(
    "stores each answer with its route, settings and cost, and no key or path",
    trial(
      async ({ run, answers, round, folder }) => {
        expect(await run()).toEqual([{
          model: "openai-compat",
          answered: 12,
          total: 12,
          costUsd: 0.00042,
        }]);
        expect(answers()[0]).toMatchObject({
          versao_modelo: "stand-in:1",
          finish_reason: "fim",
          finish_reason_bruto: "stop",
          parametros: { temperature: 0, max_tokens: 1024 },
          tokens: { entrada: 10, saida: 5 },
          custo_usd: 0.000035,
        });
        expect(readManifest(round).execucoes).toMatchObject([{
          flags: { itens: "banco.json", limite: 4, parafrases: 3 },
          modelos: [{
            def: { modelo: "stand-in:1" },
            resultado: { registros: 12, temperatura: "enviada" },
          }],
        }]);
        expect(listFolder(round.folder)).toEqual(FILES);
        const everything = FILES.map((name) => Deno.readTextFileSync(join(round.folder, name)))
          .join();
        expect(everything).not.toContain(STAND_IN_KEY);
        expect(everything).not.toContain(folder);
      },
      () => `Sim. ${STAND_IN_KEY}`,
    ),
  );

  it(
    "asks only what is missing, and needs no key when nothing is",
    trial(async ({ api, run }) => {
      await run({ limit: 2, paraphrases: 1 });
      await run({ bank: undefined, models: [api.model("openai-compat", { precos: undefined })] });
      expect(await run({ env: {} })).toMatchObject([{ answered: 12, costUsd: null }]);
      expect(new Set(api.calls.map(({ prompt }) => prompt)).size).toBe(12);
      expect(api.calls).toHaveLength(12);
    }),
  );

  it(
    "refuses to resume with other settings, naming the difference",
    trial(
      async ({ api, run, folder }) => {
        await run({ limit: 1 });
        const changed = (changes) => run({ models: [api.model("openai-compat", changes)] });
        await expect(changed({ modelo: "b" })).rejects.toThrow(
          'modelo: was "stand-in:1", is now "b"',
        );
        await expect(changed({ baseUrl: "http://127.0.0.1:9" })).rejects.toThrow("baseUrl: was");
        await expect(changed({ corpoExtra: { top_p: 1 } })).rejects.toThrow("top_p: was not set");
        await expect(run({ maxTokens: 2000 })).rejects.toThrow("max_tokens: was 1024, is now 2000");
        await expect(run({ condition: { ...NO_SOURCE, identity: { dados: 2 } } }))
          .rejects.toThrow("fonte.dados");
        await expect(run({ bank: writeInventedBank(folder, 2), models: findModels(["base-sim"]) }))
          .rejects.toMatchObject({ kind: "other_bank" });
        expect(api.calls).toHaveLength(3);
      },
    ),
  );

  it(
    "stores no failure, and binds nothing until there is an answer",
    trial(
      async ({ api, run, round, folder }) => {
        const models = [api.model("openai-compat", { modelo: "errado" })];
        expect(await run({ models })).toMatchObject([{
          answered: 0,
          failure: { kind: "no_model" },
        }]);
        expect(listRawAnswerFiles(round)).toEqual([]);
        expect(await run({ bank: writeInventedBank(folder, 2) })).toMatchObject([{ answered: 12 }]);
      },
      ({ model }) => model === "errado" ? apiError(404, "No such model") : "Sim.",
    ),
  );

  it(
    "writes nothing to a sealed round, or when a key is missing",
    trial(async ({ run, round }) => {
      await expect(run({ env: {} })).rejects.toMatchObject({ kind: "missing_key" });
      expect(listFolder(round.folder)).toEqual([]);
      await run({ limit: 1 });
      Deno.writeTextFileSync(roundFile(round, "seal"), "{}");
      await expect(run()).rejects.toThrow("sealed");
    }),
  );

  it(
    "mends a torn last line, and reports damage elsewhere",
    trial(async ({ api, run, file, answers }) => {
      await run();
      Deno.truncateSync(file, Deno.statSync(file).size - 40);
      await run();
      expect([answers().length, api.calls.length]).toEqual([12, 13]);

      const lines = Deno.readTextFileSync(file).split("\n");
      Deno.writeTextFileSync(file, lines.with(4, lines[4].slice(0, 50)).join("\n"));
      await expect(run()).rejects.toThrow(`${file}:5: not valid JSON`);
    }),
  );

  it(
    "takes no file that an editor has saved another way for a torn one",
    trial(async ({ api, run, file }) => {
      await run();
      const text = Deno.readTextFileSync(file);
      const saved = [
        ...["\r", " ", ""].map((end) => Buffer.from(text.replaceAll("\n", end))),
        ...[text, text.trim()].map((one) => Buffer.from(`\ufeff${one}`, "utf16le")),
      ];
      for (const bytes of saved) {
        Deno.writeFileSync(file, bytes);
        await expect(run()).rejects.toThrow(`${file}:1: not `);
        expect([bytes.equals(Deno.readFileSync(file)), api.calls.length]).toEqual([true, 12]);
      }
    }),
  );

  it("keeps a second run, or a slice, off a model that is running", async () => {
    const [arrived, proceed] = [Promise.withResolvers(), Promise.withResolvers()];
    await trial(async ({ run }) => {
      const first = run();
      await arrived.promise;
      try {
        await expect(run()).rejects.toMatchObject({ kind: "locked" });
        await expect(run({ slice: { index: 1, count: 2 } })).rejects.toMatchObject({
          kind: "locked",
        });
        expect(await run({ models: findModels(["base-sim"]) })).toMatchObject([{ answered: 12 }]);
      } finally {
        proceed.resolve("Sim.");
        await first;
      }
    }, () => (arrived.resolve(), proceed.promise))();
  });

  it(
    "counts empty answers among the invalid",
    trial(async ({ run }) => {
      const events = [];
      expect(await run({ onEvent: (event) => events.push(event) })).toMatchObject([{
        invalid: 12,
      }]);
      expect(events.at(-1)).toMatchObject({ type: "unfinished", counts: { empty: 12 } });
    }, () => Response.json({ choices: [{ message: { content: " " }, finish_reason: "stop" }] })),
  );

  it(
    "reports cut answers, and the cost of a question left half asked",
    trial(
      async ({ run, round }) => {
        const events = [];
        await run({ concurrency: 1, onEvent: (event) => events.push(event) });
        expect(events.at(-1)).toMatchObject({ type: "unfinished", counts: { max_tokens: 1 } });
        expect(readManifest(round).execucoes[0].modelos[0].resultado).toMatchObject({
          custo_usd: 0.00007,
          custo_sem_resposta_usd: 0.000035,
          parada: "no_credit",
        });
      },
      ((calls) => () => ++calls <= 3 ? { stop: "max_tokens" } : apiError(402, "Pay up"))(0),
    ),
  );

  it(
    "counts stored answers against the budget",
    trial(async ({ run }) => {
      expect(await run({ budgetUsd: 0.00018 })).toMatchObject([{ answered: 5 }]);
      expect(await run({ budgetUsd: 0.00018 })).toMatchObject([{ answered: 5 }]);
      expect(await run({ budgetUsd: 1 })).toMatchObject([{ answered: 12 }]);
    }),
  );

  it(
    "counts against the budget the questions and modes that this run leaves out",
    trial(async ({ api, run }) => {
      await run({ limit: 1 });
      const outcomes = await run({ limit: 20, paraphrases: 1, budgetUsd: 0.00018 });
      expect([outcomes[0].failure.kind, api.calls.length]).toEqual(["budget", 5]);
      const condition = { ...NO_SOURCE, mode: "contexto" };
      await run({ condition, budgetUsd: 0.00025 });
      expect(api.calls).toHaveLength(7);
    }),
  );

  it(
    "counts invalid answers, naming a reason that it does not know",
    trial(
      async ({ run }) => {
        const events = [];
        expect(await run({ onEvent: (event) => events.push(event) })).toMatchObject([{
          invalid: 12,
        }]);
        expect(events.at(-1).counts).toEqual({ "desconhecido (tired)": 12 });
      },
      () => Response.json({ choices: [{ message: { content: "Sim." }, finish_reason: "tired" }] }),
    ),
  );

  it(
    "warns of a source that serves an edition of the key that the evaluator does not know",
    trial(async ({ run, options, folder }) => {
      const noticesFor = async (dataset_versao) => {
        const notices = [];
        await run({
          round: openRound(dataset_versao, folder),
          key: { ...options.key, otherEditions: () => [] },
          condition: { ...NO_SOURCE, identity: { dataset_versao } },
          onNotice: (notice) => notices.push(notice),
        });
        return notices.join();
      };
      expect(await noticesFor(options.key.version)).not.toContain("serves");
      expect(await noticesFor("dados-2026.07.1")).not.toContain("serves");
      expect(await noticesFor("outra")).toContain(
        `serves outra, but the bank's key is ${options.key.version}`,
      );
    }),
  );

  it(
    "never lets a baseline pass for a model",
    trial(async ({ run }) => {
      const models = [{ id: "modelo", identity: {}, answer: () => "Sim." }];
      await expect(run({ models })).rejects.toThrow('start with "base-"');
    }),
  );

  it(
    "shuffles private items in, and keeps their answers apart",
    trial(
      async ({ api, run, answers, folder, options }) => {
        const bank = generateBank(options.key, { design: "v2", seed: 9 });
        for (const item of bank.itens) item.parafrases = item.parafrases.map((one) => `§ ${one}`);
        const privateSet = { round: openRound("cofre", folder), bank, limit: 10 };
        const changes = { privateSet, limit: 10, concurrency: 1 };
        expect(await run(changes)).toMatchObject([{ answered: 60, total: 60 }]);
        await run(changes);

        const order = api.calls.map(({ prompt }) => prompt.startsWith("§") ? "P" : "-").join("");
        expect(order).toHaveLength(60);
        expect(order).toMatch(/P-+P+-/);
        expect(answers().filter(({ prompt }) => prompt.startsWith("§"))).toEqual([]);
        const files = listRawAnswerFiles(privateSet.round);
        expect(readRawAnswers(files)).toHaveLength(30);
        for (const path of [privateSet.round.folder, ...files]) {
          expect(Deno.statSync(path).mode & 0o077).toBe(0);
        }
      },
    ),
  );
});

describe("slices", () => {
  const slices = [1, 2, 3].map((index) => ({ index, count: 3 }));
  const essence = (answers) =>
    answers.map(({ item_id, parafrase, resposta }) => `${item_id} ${parafrase} ${resposta}`).sort();

  it(
    "merge, by copying files, into the result of a single run",
    trial(
      async ({ api, run, answers, round, folder }) => {
        const whole = openRound("inteira", folder);
        await run({ round: whole });
        Deno.mkdirSync(round.folder);
        for (const slice of slices) {
          const part = openRound(`parte-${slice.index}`, folder);
          expect(await run({ round: part, slice })).toMatchObject([{ answered: 4, total: 4 }]);
          const [file] = listRawAnswerFiles(part);
          Deno.copyFileSync(file, join(round.folder, basename(file)));
        }
        await expect(run({ maxTokens: 2000 })).rejects.toThrow(/fatia-1-de-3.*max_tokens/s);
        await run();
        expect(api.calls).toHaveLength(24);
        expect(listFolder(round.folder)).toEqual(FILES);
        expect(essence(answers())).toEqual(essence(readRawAnswers(listRawAnswerFiles(whole))));
      },
      ({ prompt }) => `${prompt.length}`,
    ),
  );

  it(
    "run side by side in one folder, and survive a merge cut short",
    trial(
      async ({ api, run, answers, round }) => {
        await Promise.all(slices.slice(1).map((slice) => run({ slice })));
        const [file] = listRawAnswerFiles(round);
        const bytes = Deno.readFileSync(file);
        await run();
        Deno.writeFileSync(file, bytes);
        await run();
        await run({ slice: { index: 1, count: 2 } });
        expect([answers().length, api.calls.length]).toEqual([12, 12]);

        Deno.writeTextFileSync(file, new TextDecoder().decode(bytes).replace("Sim.", "Não."));
        await expect(run()).rejects.toThrow("Keep one of the two");
      },
    ),
  );
});

describe("estimateRound", () => {
  it(
    "prices only open questions, at half for a batch, and calls nothing",
    trial(
      async ({ api, run, options }) => {
        const [all] = await estimateRound({ ...options, env: {} });
        expect(all).toMatchObject({ questions: 12, basis: "median" });
        expect(all.costUsd).toBe((all.inputTokens + 5 * all.outputTokens) / 1e6);
        expect(await estimateRound({ ...options, batch: true })).toMatchObject([{
          costUsd: all.costUsd / 2,
        }]);
        expect(api.calls).toEqual([]);
        await run({ limit: 1 });
        expect(await estimateRound(options)).toMatchObject([{ questions: 9 }]);
      },
    ),
  );

  it(
    "adds what a condition puts before each question",
    trial(async ({ options }) => {
      const message = ({ prompt }) => ({ text: "a".repeat(35) + prompt });
      const [plain] = await estimateRound(options);
      const [listed] = await estimateRound({
        ...options,
        condition: { mode: "contexto", message },
      });
      expect(listed.inputTokens - plain.inputTokens).toBe(12 * 10);
    }),
  );

  it(
    "knows a model by any route, and an unknown price as unknown",
    trial(async ({ api, options }) => {
      const models = [
        ...findModels(["claude-haiku", "haiku-bedrock"]),
        api.model("anthropic", { precos: undefined }),
      ];
      const [direct, published, unpriced] = await estimateRound({ ...options, models });
      expect(direct).toEqual({ ...published, model: "claude-haiku", basis: "published" });
      expect(unpriced.costUsd).toBeNull();
    }),
  );
});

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
