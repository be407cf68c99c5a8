import { describe, expect, it } from "vitest";
import { exists, projectPath } from "../lib/base/files.ts";
import { writeJson } from "../lib/base/json.ts";
import { findModels } from "../lib/providers/registry.ts";
import { EVALUATOR_REVISION } from "../lib/records/verdict.ts";
import { openRound, rawAnswerFile, roundFile } from "../lib/rounds/folder.ts";
import { editFile } from "../lib/testing/answered_round.ts";
import { lacksRealData } from "../lib/testing/real_data.ts";
import { createWorkspace, outcomeOf, useWorkspaceKey } from "../lib/testing/workspace.ts";
import { readLedger } from "./ledger.ts";
import { publishHeldOut, recheckHeldOut, verifyHeldOut, whyNotRecomputed } from "./publish.ts";
import { runHeldOut } from "./run.ts";
import { createTrial, filesUnder } from "./testing/trial.ts";
import { openVault, privateRound, vaultFile } from "./vault.ts";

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
