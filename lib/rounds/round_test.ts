import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "../aggregate/leaderboard.ts";
import { CheckError } from "../base/errors.ts";
import { listFolder, projectPath, writeAtomically } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { textsUnder } from "../release_recorder.ts";
import { answerRows } from "../aggregate/rows.ts";
import { openRound, rawAnswerFile, roundFile } from "./folder.ts";
import { writeSeal } from "./seal.ts";
import { editFile, writeAnsweredRound } from "../testing/answered_round.ts";
import { lacksRealData } from "../testing/real_data.ts";
import { createWorkspace, NO_NETWORK, useWorkspaceKey } from "../testing/workspace.ts";
import { answersByModel } from "./by_model.ts";
import { evaluateRound } from "./evaluate.ts";
import { roundExports } from "../report/round_files.ts";
import { loadRound, sharedEvaluator } from "./round.ts";
import { roundReport } from "../report/round_report.ts";

const AUGUST = "oficial-seca-2026-08";
const STUDY = "estudo-fonte-2026-08";

/** Round `r`, scored, with `certo`'s answers copied to each further `[model, mode]`. */
function scoredRound(space, copies = []) {
  const { round, key, bank } = writeAnsweredRound(space);
  const answers = Deno.readTextFileSync(rawAnswerFile(round, "certo", "seco"));
  for (const [model, mode] of copies) {
    const copy = answers.replaceAll('"certo"', `"${model}"`).replaceAll('"seco"', `"${mode}"`);
    writeAtomically(rawAnswerFile(round, model, mode), copy);
  }
  evaluateRound(round, { key, bank });
  return { round, key, bank };
}

function offline(space) {
  return { results: space.folder, cache: space.path("cache"), mirror: "", baseUrl: NO_NETWORK };
}

describe("loadRound", () => {
  it("pairs a local round's answers with their verdicts, in any order and on every pass", async () => {
    using space = createWorkspace();
    const { round, key, bank } = writeAnsweredRound(space);
    const reversed = (text) => text.trim().split("\n").reverse().join("\n");
    editFile(rawAnswerFile(round, "chuta", "seco"), reversed);
    evaluateRound(round, { key, bank });
    const loaded = await loadRound("r", { results: space.path("resultados") });
    expect(loaded).toMatchObject({ origin: "local", hasAnswers: true, heldOut: undefined });
    const answers = await loaded.answers();
    const nameOf = ({ modelo, item_id }) => `${modelo} ${item_id}`;
    const answered = Array.from(answers, ({ answer }) => nameOf(answer));
    expect(answered).toHaveLength(2 * bank.itens.length);
    expect(Array.from(answers, ({ verdict }) => nameOf(verdict))).toEqual(answered);
    expect(loaded.results().evaluator).toBe("3");
    expect(() => loaded.results("2")).toThrow("its evaluator is 3");
  });

  it("gives any evaluator's results and rows, as avaliar would, and writes nothing", async () => {
    using space = createWorkspace();
    const { round, key, bank } = scoredRound(space);
    using _key = useWorkspaceKey(space);
    const before = textsUnder(round.folder);
    const loaded = await loadRound(round);
    const [inMemory, rows] = [await loaded.resultsUnder("4"), await loaded.rows("4")];
    const byModel = [...await answersByModel(loaded, "4")];
    expect([loaded.ownEvaluator, (await loaded.resultsUnder()).evaluator]).toEqual(["3", "3"]);
    expect(textsUnder(round.folder)).toEqual(before);
    expect(byModel).toHaveLength(2);
    expect(byModel.flatMap(({ results, scored }) => answerRows(results, scored))).toEqual(rows);

    evaluateRound(round, { key, bank, evaluator: "4" });
    const rescored = await loadRound(round);
    expect(buildLeaderboard(inMemory)).toEqual(buildLeaderboard(rescored.results()));
    const august = await loadRound(AUGUST, offline(space));
    expect([[loaded, rescored], [august, loaded], [august, rescored]].map(sharedEvaluator))
      .toEqual(["4", "3", "4"]);
  });

  it("leaves out of the answers a model that the seal leaves out of the results", async () => {
    using space = createWorkspace();
    const { round, key } = scoredRound(space);
    const incompletos = [{ id: "chuta", modo: "seco", respostas: 1, esperadas: 2 }];
    writeSeal(round, { gabarito_sha256: key.digest, incompletos });
    const answers = await (await loadRound(round)).answers();
    expect(new Set(Array.from(answers, ({ answer }) => answer.modelo))).toEqual(new Set(["certo"]));
  });

  it("gives an official round's results and rows with no outside data", async () => {
    using space = createWorkspace();
    const round = await loadRound(AUGUST, offline(space));
    expect([round.origin, await round.answers()]).toEqual(["official", undefined]);
    expect(round.results("2").evaluator).toBe("2");
    const rows = await round.rows();
    expect([rows.length, rows[0].resposta]).toEqual([17_100, null]);
  });

  it.skipIf(lacksRealData)("real data: gives an official round's texts too", async () => {
    const round = await loadRound(AUGUST);
    expect((await round.rows()).filter(({ resposta }) => resposta === null)).toEqual([]);
    expect((await round.citations("2")).filter(({ codigo }) => codigo === null)).toEqual([]);
  });

  it("gives a quoted round's study, and no verdicts", async () => {
    using space = createWorkspace();
    const round = await loadRound(STUDY, offline(space));
    expect(round).toMatchObject({ origin: "quoted", hasAnswers: false });
    expect((await round.study()).origem).toBe("contagens_publicadas");
    expect(() => round.results()).toThrow("quoted from bncc.dev");
  });

  it("takes a round's origin from the list, whatever strays into its folder", async () => {
    using space = createWorkspace();
    const results = space.path("resultados");
    const originOf = async (name) => (await loadRound(name, { results })).origin;
    const committed = openRound(AUGUST, results);
    cpSync(projectPath(`resultados/${AUGUST}`), committed.folder, { recursive: true });
    writeAtomically(join(committed.folder, "brutos-x.jsonl"), "");
    expect(await originOf(AUGUST)).toBe("official");
    writeJson(roundFile(writeAnsweredRound(space).round, "origin"), {});
    expect(await originOf("r")).toBe("local");
    await expect(originOf("outra")).rejects.toThrow(/no such round. There are: .*-08, r$/);
  });

  it("opens a sealed round with a stray note in it, but not with answers added", async () => {
    using space = createWorkspace();
    const { round, key } = scoredRound(space);
    writeAtomically(join(round.folder, "ensaio/leiame.md"), "ensaio");
    writeSeal(round, { gabarito_sha256: key.digest, incompletos: [] });
    writeAtomically(join(round.folder, "notas.md"), "rever");
    expect((await loadRound(round)).results().evaluator).toBe("3");
    writeAtomically(rawAnswerFile(round, "outro", "seco"), "");
    await expect(loadRound(round)).rejects.toThrow("added since the round was sealed");
  });

  it("refuses a sealed round that has changed, in every command that shows it", async () => {
    using space = createWorkspace();
    const { round, key } = scoredRound(space);
    writeSeal(round, { gabarito_sha256: key.digest, incompletos: [] });
    editFile(roundFile(round, "verdicts"), (text) => text.replace("incorreto", "correto"));
    await expect(loadRound(round)).rejects.toThrow(CheckError);
    for (const command of ["agregar --json", "exportar", "relatorio", "estudo", "comparar"]) {
      expect(await space.run(...command.split(" "), "--rodada", "r"), command).toMatchObject({
        code: 1,
        stdout: "",
        stderr: expect.stringContaining("julgados.jsonl: changed since the round was sealed"),
      });
    }
  });
});

describe("whether a round has a study", () => {
  for (
    const [name, copies, hasStudy] of [
      ["a model in two modes", [["certo", "contexto"]], true],
      ["only a baseline in the second mode", [["base-sim", "contexto"]], false],
    ]
  ) {
    it(`is the same for relatorio and exportar with ${name}`, async () => {
      using space = createWorkspace();
      scoredRound(space, copies);
      await space.run("relatorio", "--rodada", "r", "--saida", "r.html");
      await space.run("exportar", "--rodada", "r", "--formato", "json");
      expect([
        Deno.readTextFileSync(space.path("r.html")).includes('<section id="estudo"'),
        listFolder(space.path("saida", "r")).includes("estudo.json"),
      ]).toEqual([hasStudy, hasStudy]);
    });
  }

  it("is the same for both with bncc.dev's rounds", async () => {
    using space = createWorkspace();
    for (const name of [AUGUST, STUDY]) {
      const round = await loadRound(name, offline(space));
      const files = await roundExports(round, { format: "json" });
      const study = JSON.parse(files.find((file) => file.name === "estudo").contents());
      expect(study.rodada).toBe(STUDY);
      expect((await roundReport(round)).includes('<section id="estudo"')).toBe(true);
    }
  });
});
