import { describe, expect, it } from "vitest";
import { exists, projectPath } from "../lib/base/files.ts";
import { writeJson } from "../lib/base/json.ts";
import { generateBank } from "../lib/items/generate.ts";
import { findModels } from "../lib/providers/registry.ts";
import { EVALUATOR_REVISION } from "../lib/records/verdict.ts";
import { evaluateRound } from "../lib/rounds/evaluate.ts";
import { openRound, rawAnswerFile, readManifest, roundFile } from "../lib/rounds/folder.ts";
import { runRound } from "../lib/run/run_round.ts";
import { editFile } from "../lib/testing/answered_round.ts";
import { apiError, type ApiStandIn, startApiStandIn } from "../lib/testing/api_stand_in.ts";
import { lacksRealData } from "../lib/testing/real_data.ts";
import { createWorkspace, outcomeOf, useWorkspaceKey } from "../lib/testing/workspace.ts";
import { readLedger, retirementWarning } from "./ledger.ts";
import { rehearse } from "./mod.ts";
import { publishHeldOut, recheckHeldOut, verifyHeldOut, whyNotRecomputed } from "./publish.ts";
import { runHeldOut } from "./run.ts";
import {
  createRehearsal,
  createTrial,
  filesUnder,
  halfKnowing,
  key,
  publicBank,
  type Trial,
} from "./testing/trial.ts";
import { openVault, privateRound, startVault, vaultFile } from "./vault.ts";

const modelsAt = (api: ApiStandIn, ...ids: string[]) => ({
  env: api.env,
  paraphrases: 1,
  models: ids.map((id) => api.model("openai-compat", { id, modelo: id })),
});
const baselines = (...ids: string[]) => ({ models: findModels(ids), paraphrases: 1 });
const privateFile = ({ vault, round }: Trial, id: string) =>
  rawAnswerFile(privateRound(vault, round), id, "seco");

describe("a held-out run", () => {
  it("keeps a run that never started out of the roster, and a budget out of the manifest", async () => {
    using trial = createTrial();
    // As a run that is killed would leave it.
    let midway = "";
    await using api = startApiStandIn(() => {
      midway = JSON.stringify(readManifest(trial.round));
      return "Sim.";
    });
    const run = { ...trial, ...modelsAt(api, "a") };
    await expect(runHeldOut({ ...run, env: {} })).rejects.toThrow("STAND_IN_KEY is not set");
    expect(readLedger(trial.vault).sendings).toEqual([]);
    expect(await runHeldOut({ ...run, budgetUsd: 0.00123 })).toMatchObject([{ failure: "budget" }]);
    expect(midway).toContain('"orcamento":null');
    expect(JSON.stringify(readManifest(trial.round))).not.toMatch(/0\.00123\b|budget/);
  });

  it("refuses a set that is too small, other wordings, and a round on another bank", async () => {
    const sizes = { a: 1000, "falso-profundo": 0, "falso-combinacao": 0 };
    using small = createTrial({ bank: generateBank(key, { design: "v2", seed: 1, sizes }) });
    await expect(runHeldOut({ ...small, ...baselines("base-sim") })).rejects.toThrow(
      "fewer than 200",
    );
    await expect(publishHeldOut(small)).rejects.toThrow("fewer than 200");
    const another = { key, bank: small.path("itens.json"), folder: small.path("outro") };
    await expect(startVault(another)).rejects.toThrow("fewer than 200");
    expect(exists(another.folder)).toBe(false);

    using trial = createTrial();
    await runHeldOut({ ...trial, ...baselines("base-sim") });
    await expect(runHeldOut({ ...trial, ...baselines("base-nao"), paraphrases: 2 }))
      .rejects.toThrow("--parafrases 1");
    const other = { ...trial, ...baselines("base-sim"), round: trial.roundNamed("r2") };
    await runRound({ ...other, bank: small.path("itens.json"), limit: 1 });
    await expect(runHeldOut(other)).rejects.toThrow("asks other questions");
  });
});

describe("publishing a held-out result", () => {
  it("refuses an incomplete run, and lets only an unfinished model be left out", async () => {
    using trial = createTrial();
    await using api = startApiStandIn(() => apiError(404, { code: "model_not_found" }));
    await expect(publishHeldOut(trial)).rejects.toThrow("never run in round r1");
    await runHeldOut({ ...trial, ...baselines("base-sim", "base-nao") });
    await runHeldOut({ ...trial, ...modelsAt(api, "gone") });
    editFile(privateFile(trial, "base-nao"), (text) => text.replace(/^.*\n/, ""));
    await expect(publishHeldOut(trial)).rejects.toThrow("incomplete for base-nao, gone");
    await expect(publishHeldOut({ ...trial, without: ["base-sim"] })).rejects.toThrow(
      "has finished",
    );
    expect(exists(roundFile(trial.round, "heldOut"))).toBe(false);

    await runHeldOut({ ...trial, ...baselines("base-nao") });
    const report = await publishHeldOut({ ...trial, without: ["gone"] });
    expect(report).toMatchObject({
      testes: "simples",
      modelos: [{ id: "base-nao" }, { id: "base-sim" }],
    });
    expect(await verifyHeldOut(trial)).toEqual(report);
    await expect(runHeldOut({ ...trial, ...modelsAt(api, "gone") })).rejects.toThrow("is closed");
  });

  it("refuses a model whose public answers are all by another version of it", async () => {
    using trial = createTrial();
    await runHeldOut({ ...trial, ...baselines("base-sim", "base-nao") });
    const seen = rawAnswerFile(trial.round, "base-sim", "seco");
    editFile(seen, (text) => text.replace(/(?<="versao_modelo":")/g, "antiga-"));
    await expect(publishHeldOut(trial)).rejects.toThrow("One version of base-sim gave the public");
    const report = await publishHeldOut({ ...trial, without: ["base-sim"] });
    expect(report.modelos).toMatchObject([{ id: "base-nao" }]);
  });

  it("repeats a result, and refuses a different one or a newcomer", async () => {
    using trial = createTrial();
    await runHeldOut({ ...trial, ...baselines("base-sim") });
    const report = await publishHeldOut(trial);
    Deno.removeSync(roundFile(trial.round, "heldOut"));
    expect(await publishHeldOut(trial)).toEqual(report);
    expect(readLedger(trial.vault).publications).toHaveLength(1);
    await expect(runHeldOut({ ...trial, ...baselines("base-nao") })).rejects.toThrow("is closed");

    editFile(privateFile(trial, "base-sim"), (text) => text.replaceAll('"Sim."', '"Não sei."'));
    const before = filesUnder(trial.folder);
    await expect(publishHeldOut(trial)).rejects.toThrow("never scored again");
    await expect(verifyHeldOut(trial)).rejects.toThrow("is not what the raw answers give");
    expect(filesUnder(trial.folder)).toEqual(before);
  });

  it("refuses another result for a snapshot, under any id, in a later round", async () => {
    using trial = createTrial();
    let model = halfKnowing(trial);
    await using api = startApiStandIn((call) => model(call));
    await runHeldOut({ ...trial, ...modelsAt(api, "a") });
    await publishHeldOut(trial);

    model = () => "Sim.";
    const later = { ...trial, round: trial.roundNamed("r2") };
    const renamed = api.model("openai-compat", { id: "novo", modelo: "a" });
    await runHeldOut({
      ...later,
      ...modelsAt(api),
      models: [renamed, ...findModels(["base-sim"])],
    });
    await expect(publishHeldOut(later)).rejects.toThrow("snapshot of novo already has");
    expect((await publishHeldOut({ ...later, without: ["novo"] })).modelos).toHaveLength(1);
  });

  it("warns from the third round, or the sixtieth model run, that the set must retire", () => {
    const ledger = (rounds: number, models: number) => ({
      publications: [],
      sendings: Array.from({ length: rounds }, (_, round) => ({
        rodada: `r${round}`,
        modelos: Array.from({ length: models }, (_, model) => ({ id: `m${model}` })),
      })),
    });
    const isDue = (rounds: number, models: number) =>
      retirementWarning(ledger(rounds, models) as never) !== undefined;
    expect([isDue(2, 29), isDue(2, 30), isDue(3, 1)]).toEqual([false, true, true]);
  });
});

describe("a rehearsal", () => {
  it("flags its memorizing control, stores no control, and is redone from a sealed copy", async () => {
    using trial = createRehearsal();
    await runHeldOut({ ...trial, ...baselines("base-gramatica") });
    const report = await publishHeldOut(trial);
    expect(report.ensaio).toBe(true);
    expect(report.modelos.filter(({ conclusao }) => conclusao === "memorizacao"))
      .toMatchObject([{ id: "base-sabe-50-decorou" }]);
    expect([...filesUnder(trial.folder).keys()].join()).not.toContain("base-sabe");

    // The round stays an ordinary one: more wordings may follow, and change nothing here.
    await runRound({ ...trial, models: findModels(["base-gramatica", "base-sim"]) });
    evaluateRound(trial.round, { key, bank: publicBank });
    expect(await trial.run("publicar", "--rodada", "r1")).toMatchObject({ code: 0 });
    Deno.chmodSync(trial.vault.folder, 0o755);
    const before = filesUnder(trial.folder);
    using _key = useWorkspaceKey(trial);
    expect(await recheckHeldOut(trial.vault.folder, trial.round))
      .toEqual({ report, origin: expect.stringContaining("the raw answers to its") });
    await expect(publishHeldOut(trial)).rejects.toThrow("is sealed");
    expect(filesUnder(trial.folder)).toEqual(before);
  });
});

const PLACE = ["--cofre", "cofre", "--rodada", "r1"];
const run = (trial, id = "base-sim") =>
  runHeldOut({ ...trial, models: findModels([id]), paraphrases: 1 });
const resultFile = ({ round }) => roundFile(round, "heldOut");

/** Changes the last publication, in the ledger and in the file alike. */
function republish(trial, change) {
  const { relatorio } = readLedger(trial.vault).publications.at(-1);
  const report = change(relatorio);
  editFile(
    vaultFile(trial.vault, "ledger"),
    (text) => text.replace(JSON.stringify(relatorio), JSON.stringify(report)),
  );
  writeJson(resultFile(trial), report);
  return report;
}

/** A vault of evaluator 3, whose published gap is one that today's evaluator does not give. */
async function publishedEarlier() {
  const trial = createTrial({ evaluator: "3" });
  await run(trial);
  await publishHeldOut(trial);
  const report = republish(trial, ({ avaliador_versao: _, avaliador_revisao: __, ...rest }) => ({
    ...rest,
    gap_medio: 37,
    modelos: [{ id: "base-sim", gap: 37, ic95: [30, 44], conclusao: "memorizacao" }],
  }));
  return { ...trial, report };
}

describe("a vault that committed to evaluator 3", () => {
  it("is scored by today's evaluator, under the same commitment", async () => {
    using old = createTrial({ evaluator: "3" });
    using fresh = createTrial();
    for (const trial of [old, fresh]) await run(trial, "base-gramatica");
    const { compromisso } = old.vault.set;
    expect(await publishHeldOut(old)).toEqual({ ...await publishHeldOut(fresh), compromisso });
    expect(openVault(old.vault.folder).set).toEqual(old.vault.set);
    expect(whyNotRecomputed(await verifyHeldOut(old), old.vault)).toBeUndefined();
  });
});

describe("a result of today's evaluator", () => {
  it("is not written again, and cannot pass for an earlier one", async () => {
    using trial = createTrial();
    await run(trial);
    await publishHeldOut(trial);
    editFile(resultFile(trial), (text) => JSON.stringify(JSON.parse(text)));
    const before = filesUnder(trial.folder);
    await publishHeldOut(trial);
    expect(filesUnder(trial.folder)).toEqual(before);

    editFile(resultFile(trial), (text) => text.replace(/"avaliador_\w+":[^,]+,/g, ""));
    for (const step of [verifyHeldOut, publishHeldOut]) {
      await expect(step(trial)).rejects.toThrow("is not the result that was published");
    }
  });

  it("is entered again in a ledger that was restored from before it", async () => {
    using trial = createTrial();
    await run(trial);
    const backup = Deno.readTextFileSync(vaultFile(trial.vault, "ledger"));
    const report = await publishHeldOut(trial);
    editFile(vaultFile(trial.vault, "ledger"), () => backup);
    await publishHeldOut(trial);
    expect(readLedger(trial.vault).publications).toMatchObject([{ relatorio: report }]);
  });
});

describe("a result of an earlier evaluator", () => {
  it("verifies, shows only the published gaps, and is never written again", async () => {
    using trial = await publishedEarlier();
    const before = filesUnder(trial.folder);
    for (const command of ["verificar", "pontuar"]) {
      const { code, stdout, stderr } = await trial.run("held-out", command, ...PLACE);
      expect(code).toBe(0);
      expect(stdout.match(/^base-sim.*/gm)).toEqual([
        expect.stringMatching(/ \+37 +\+30 to \+44 +Evidence of memorization$/),
      ]);
      expect(stderr).toMatch(/gaps were not recomputed.* e52b932 rechecks them exactly\./);
    }
    expect(filesUnder(trial.folder)).toEqual(before);

    using _key = useWorkspaceKey(trial);
    expect(await recheckHeldOut(trial.vault.folder, trial.round))
      .toEqual({ report: trial.report, origin: expect.stringContaining("not recomputed") });
    Deno.removeSync(resultFile(trial));
    await expect(recheckHeldOut(trial.vault.folder, trial.round)).rejects.toThrow("no such file");
    await publishHeldOut(trial);
    expect(filesUnder(trial.folder)).toEqual(before);
  });

  it("fails if the file, the ledger or the answers have changed", async () => {
    using trial = await publishedEarlier();
    const ledger = vaultFile(trial.vault, "ledger");
    const [seen, unseen] = [trial.round, privateRound(trial.vault, trial.round)]
      .map((round) => rawAnswerFile(round, "base-sim", "seco"));
    for (
      const [path, from, to, message] of [
        [resultFile(trial), "memorizacao", "sem_evidencia", "not the result that was published"],
        [ledger, /.*"publicacao".*\n/, "", "is not in this vault's ledger"],
        [ledger, /"em":"\d{4}/, '"em":"2001', "is not a result of the run"],
        [seen, /.*\n/, "", "incomplete for base-sim"],
        [unseen, /.*\n/, "", "incomplete for base-sim"],
      ]
    ) {
      const original = Deno.readTextFileSync(path);
      editFile(path, (text) => text.replace(from, to));
      const before = filesUnder(trial.folder);
      for (const step of [verifyHeldOut, publishHeldOut]) {
        await expect(step(trial)).rejects.toThrow(message);
      }
      expect(filesUnder(trial.folder)).toEqual(before);
      editFile(path, () => original);
    }
  });

  it("still bars another result for its snapshot, and says how to recheck it later", async () => {
    using trial = await publishedEarlier();
    const later = { ...trial, round: trial.roundNamed("r2") };
    for (const id of ["base-sim", "base-nao"]) await run(later, id);
    await expect(publishHeldOut(later)).rejects.toThrow("snapshot of base-sim already has");
    expect(exists(resultFile(later))).toBe(false);
    await publishHeldOut({ ...later, without: ["base-sim"] });
    expect(whyNotRecomputed(await verifyHeldOut(trial), trial.vault)).toContain("on a copy");

    const revision = EVALUATOR_REVISION + 1;
    republish(later, (report) => ({ ...report, avaliador_revisao: revision }));
    expect(whyNotRecomputed(await verifyHeldOut(later), trial.vault))
      .toMatch(new RegExp(`by revision ${revision} of .* A later one rechecks`));
  });
});

describe("rehearse", () => {
  it("flags its memorizing control alone", async () => {
    using trial = createTrial();
    using _key = useWorkspaceKey(trial);
    const { modelos } = await rehearse(trial.path("itens.json"));
    expect(modelos.filter(({ conclusao }) => conclusao === "memorizacao"))
      .toMatchObject([{ id: "base-sabe-50-decorou" }]);
  });
});

describe("the committed rehearsal", () => {
  const round = openRound("local-2026-12", projectPath("resultados"));
  const vault = `${round.folder}/ensaio`;

  it("is shown without the answer key, and says how little was checked", async () => {
    using space = createWorkspace();
    const script = `
      import { recheckHeldOut } from ${JSON.stringify(new URL("mod.ts", import.meta.url))};
      const place = ${JSON.stringify([vault, round])};
      console.log((await recheckHeldOut(...place)).origin);`;
    const path = space.path("show.js");
    Deno.writeTextFileSync(path, script);
    const { stdout } = await outcomeOf(
      new Deno.Command(Deno.execPath(), {
        args: ["run", "-RWE", "--allow-net=127.0.0.1", "--config", projectPath("deno.json"), path],
        env: { ...space.env, BNCC_GABARITO: "" },
        stdout: "piped",
        stderr: "piped",
      }).spawn(),
    );
    expect(stdout).toContain("the ledger alone. The gaps were not recomputed");
  });

  describe.skipIf(lacksRealData)("with the pinned data", () => {
    it("verifies", async () => {
      const { report, origin } = await recheckHeldOut(vault, round);
      expect(report.gap_medio).toBe(10);
      expect(origin).toMatch(/a complete set of answers.* \(3, .* e52b932/);
    });
  });
});
