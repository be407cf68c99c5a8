import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CheckError } from "../base/errors.ts";
import { listFolder, projectPath, writeAtomically } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { answerName } from "../records/vocabulary.ts";
import { answerRows } from "../aggregate/rows.ts";
import { openRound, rawAnswerFile, roundFile } from "./folder.ts";
import { writeSeal } from "./seal.ts";
import { editFile, textsUnder, writeAnsweredRound } from "../testing/answered_round.ts";
import { createWorkspace, NO_NETWORK, useWorkspaceKey } from "../testing/workspace.ts";
import { localSource } from "./sources.ts";
import { evaluateRound } from "./evaluate.ts";
import { roundFiles } from "../export/round_files.ts";
import { loadRound, Round } from "./round.ts";
import { roundReport } from "../pages/round_report.ts";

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
    using _key = useWorkspaceKey(space);
    const { round, key, bank } = writeAnsweredRound(space);
    const reversed = (text) => text.trim().split("\n").reverse().join("\n");
    editFile(rawAnswerFile(round, "chuta", "seco"), reversed);
    evaluateRound(round, { key, bank });
    const loaded = await loadRound("r", { results: space.path("resultados") });
    expect(loaded).toMatchObject({ origin: "local", hasAnswers: true, heldOut: undefined });
    const answers = loaded.answers();
    const nameOf = ({ modelo, item_id }) => `${modelo} ${item_id}`;
    const answered = Array.from(answers, ({ answer }) => nameOf(answer));
    expect(answered).toHaveLength(2 * bank.itens.length);
    expect(Array.from(answers, ({ verdict }) => nameOf(verdict))).toEqual(answered);
    expect(loaded.results().evaluator).toBe("4");
  });

  it("gives any evaluator's results and rows, as avaliar would, and writes nothing", async () => {
    using space = createWorkspace();
    const { round, key, bank } = scoredRound(space);
    using _key = useWorkspaceKey(space);
    const before = textsUnder(round.folder);
    const loaded = await loadRound(round);
    const [inMemory, rows] = [loaded.leaderboard("2"), loaded.rows("2")];
    const byModel = [...loaded.byModel("2")];
    expect([loaded.evaluator, inMemory.meta.avaliador_versao]).toEqual(["4", "2"]);
    expect(textsUnder(round.folder)).toEqual(before);
    expect(byModel).toHaveLength(2);
    expect(byModel.flatMap((model) => answerRows(model))).toEqual(rows);

    evaluateRound(round, { key, bank, evaluator: "2" });
    expect((await loadRound(round)).leaderboard()).toEqual(inMemory);
  });

  it("shows the raw answers as they are now, whatever was stored", async () => {
    using space = createWorkspace();
    using _key = useWorkspaceKey(space);
    const { round } = scoredRound(space);
    const shown = async () => (await loadRound(round)).leaderboard();
    const before = await shown();
    editFile(roundFile(round, "verdicts"), (text) => text.replaceAll('"incorreto"', '"correto"'));
    expect(await shown()).toEqual(before);
    const another = (text) => text + text.split("\n")[0].replace('"parafrase":0', '"parafrase":1');
    editFile(rawAnswerFile(round, "chuta", "seco"), another);
    expect((await shown()).meta.total_respostas).toBe(before.meta.total_respostas + 1);
  });

  it("with no answer key, shows the stored verdicts only as they were written", async () => {
    using space = createWorkspace();
    const { round } = scoredRound(space);
    // With no Python on the path, pip cannot stand in for the download.
    Object.assign(space.env, { BNCC_GABARITO: "", PATH: space.path("vazio") });
    expect(await space.run("agregar", "--rodada", "r"))
      .toMatchObject({ code: 0, stderr: expect.stringContaining("using its stored verdicts") });
    editFile(roundFile(round, "verdicts"), (text) => text.replaceAll('"incorreto"', '"correto"'));
    expect(await space.run("agregar", "--rodada", "r"))
      .toMatchObject({
        code: 1,
        stdout: "",
        stderr: expect.stringMatching(/julgados.jsonl: changed/),
      });
  });

  it("leaves out of the answers a model that the seal leaves out of the results", async () => {
    using space = createWorkspace();
    using _key = useWorkspaceKey(space);
    const { round, key } = scoredRound(space);
    const incompletos = [{ id: "chuta", modo: "seco", respostas: 1, esperadas: 2 }];
    writeSeal(round, { gabarito_sha256: key.digest, incompletos });
    const answers = (await loadRound(round)).answers();
    expect(new Set(Array.from(answers, ({ answer }) => answer.modelo))).toEqual(new Set(["certo"]));
  });

  it("gives an official round's results and rows with no outside data", async () => {
    using space = createWorkspace();
    const round = await loadRound(AUGUST, offline(space));
    expect(round).toMatchObject({ origin: "official", hasAnswers: false });
    expect(() => round.answers()).toThrow("cannot be read here");
    expect(round.results("2").evaluator).toBe("2");
    const rows = round.rows();
    expect([rows.length, rows[0].resposta]).toEqual([17_100, null]);
  });

  it("gives a quoted round's study, and no verdicts", async () => {
    using space = createWorkspace();
    const round = await loadRound(STUDY, offline(space));
    expect(round).toMatchObject({ origin: "quoted", hasAnswers: false });
    expect(round.study().origem).toBe("contagens_publicadas");
    expect(() => round.results()).toThrow("quoted from bncc.dev");
  });

  it("takes a round's origin from the list, whatever strays into its folder", async () => {
    using space = createWorkspace();
    using _key = useWorkspaceKey(space);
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
    using _key = useWorkspaceKey(space);
    const { round, key } = scoredRound(space);
    writeAtomically(join(round.folder, "ensaio/leiame.md"), "ensaio");
    writeSeal(round, { gabarito_sha256: key.digest, incompletos: [] });
    writeAtomically(join(round.folder, "notas.md"), "rever");
    expect((await loadRound(round)).results().evaluator).toBe("4");
    writeAtomically(rawAnswerFile(round, "outro", "seco"), "");
    await expect(loadRound(round)).rejects.toThrow("added since the round was sealed");
  });

  it("refuses a sealed round that has changed, in every command that shows it", async () => {
    using space = createWorkspace();
    using _key = useWorkspaceKey(space);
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

describe("a Round", () => {
  /** Loads a round, and counts by evaluator the answers that it grades. */
  async function counting(place) {
    const source = await localSource(place, {});
    const graded = { 2: 0, 4: 0 };
    const scorer = (evaluator) => {
      const score = source.raw.scorer(evaluator);
      return (answer, item) => (graded[evaluator]++, score(answer, item));
    };
    return {
      round: new Round(place, "local", { ...source, raw: { ...source.raw, scorer } }),
      graded,
    };
  }

  async function readAll(round, evaluator) {
    return {
      leaderboard: round.leaderboard(evaluator),
      rows: round.rows(evaluator),
      citations: round.citations(evaluator),
      answers: [...round.answers(evaluator)],
      byModel: Array.from(round.byModel(evaluator), (model) => answerRows(model)),
      reportLength: (await roundReport(round, { evaluator })).join("").length,
    };
  }

  it("grades each answer once for each evaluator, held in memory or not", async () => {
    using space = createWorkspace();
    using _key = useWorkspaceKey(space);
    const { round: place, bank } = writeAnsweredRound(space);
    const all = 2 * bank.itens.length;
    async function read() {
      const { round, graded } = await counting(place);
      const ours = await readAll(round, "4");
      expect(graded).toEqual({ 2: 0, 4: all });
      const theirs = await readAll(round, "2");
      round.rows("4");
      expect(graded).toEqual({ 2: all, 4: all });
      return { isHeld: Array.isArray(round.answers()), ours, theirs };
    }
    const held = await read();
    expect([held.isHeld, held.ours.rows.length]).toEqual([true, all]);
    expect(held.ours.citations.length).toBeGreaterThan(0);

    // Its files now seem too large to hold.
    const { statSync } = Deno;
    using restore = new DisposableStack();
    restore.defer(() => void (Deno.statSync = statSync));
    Deno.statSync = (path) => ({
      ...statSync(path),
      .../brutos-/.test(path) && { size: 40 << 20 },
    });
    expect(await read()).toEqual({ ...held, isHeld: false });

    const { round } = await counting(place);
    const before = [...round.answers()];
    const another = (text) => text + text.split("\n")[0].replace('"parafrase":0', '"parafrase":1');
    editFile(rawAnswerFile(place, "certo", "seco"), another);
    const after = [...round.answers()];
    expect([before.length, after.length]).toEqual([all, all + 1]);
    expect(after.map(({ verdict }) => answerName(verdict)))
      .toEqual(after.map(({ answer }) => answerName(answer)));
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
      const files = await roundFiles(round, { format: "json" });
      const [text] = await files.find((file) => file.name === "estudo").pieces();
      const study = JSON.parse(text);
      expect(study.rodada).toBe(STUDY);
      expect((await roundReport(round)).join("").includes('<section id="estudo"')).toBe(true);
    }
  });
});
