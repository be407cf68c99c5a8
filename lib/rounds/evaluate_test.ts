import { describe, expect, it } from "vitest";
import { writeAtomically } from "../base/files.ts";
import { verdictAuthor } from "../records/verdict.ts";
import { openRound, rawAnswerFile, roundFile } from "./folder.ts";
import { createScorer } from "./grading.ts";
import { editFile, readVerdicts, writeAnsweredRound } from "../testing/answered_round.ts";
import { callInProcess, createWorkspace, useWorkspaceKey } from "../testing/workspace.ts";
import { printResult } from "../cli/round_result.ts";
import { evaluateRound } from "./evaluate.ts";
import { loadRound } from "./round.ts";

/** Round `r` as bncc.dev's harness would leave it. Returns the text of its verdicts too. */
function theirRound(space, avaliador_versao) {
  const { round, key, bank } = writeAnsweredRound(space);
  evaluateRound(round, { key, bank, evaluator: "2" });
  Deno.removeSync(roundFile(round, "manifest"));
  const text = readVerdicts(round).map(({ resposta_fnv: _, ...verdict }) => {
    const isDenial = avaliador_versao === "3" && verdict.veredito === "pendente_juiz";
    const denial = { veredito: "negacao", juiz: { veredito: "negacao", modelo: "juiz" } };
    return JSON.stringify({ ...verdict, avaliador_versao, ...isDenial && denial }) + "\n";
  }).join("");
  writeAtomically(roundFile(round, "verdicts"), text);
  return { round, key, bank, text };
}

describe("avaliar with no --avaliador", () => {
  it("gives a round this project's evaluator, unless its user chose bncc.dev's", async () => {
    using space = createWorkspace();
    writeAnsweredRound(space);
    const evaluator = async (...flags) =>
      /evaluator (\d)/.exec((await space.run("avaliar", "--rodada", "r", ...flags)).stdout)[1];
    expect([await evaluator(), await evaluator("--avaliador", "2"), await evaluator()])
      .toEqual(["4", "2", "2"]);
    expect(await space.run("avaliar", "--rodada", "r", "--avaliador", "3"))
      .toMatchObject({ code: 2, stderr: expect.stringContaining("evaluator 3 is gone") });
  });
});

describe("bncc.dev's verdicts", () => {
  it("are told from this project's, under every evaluator", () => {
    using space = createWorkspace();
    const { key, bank, text } = theirRound(space, "3");
    const theirs = JSON.parse(text.split("\n")[0]);
    const ours = ["2", "4"].map((evaluator) =>
      createScorer(key, { evaluator })({ ...theirs, resposta: "" }, bank.itens[0])
    );
    expect([theirs, ...ours].map(verdictAuthor))
      .toEqual(["bncc.dev", "este-projeto", "este-projeto"]);
    expect(ours.at(-1).avaliador_autor).toBe("este-projeto");
  });

  it("of evaluator 3 are never shown as ours, nor replaced unasked", async () => {
    using space = createWorkspace();
    using _key = useWorkspaceKey(space);
    const { round, key, bank, text } = theirRound(space, "3");
    const named = /bncc.dev's LLM-judged evaluator 3/;
    const loaded = await loadRound(round);
    expect(() => loaded.results("3")).toThrow("evaluator 3 is gone");
    expect(loaded.results().evaluator).toBe("4");
    expect((await space.run("verificar")).stdout).toMatch(named);
    expect(() => evaluateRound(round, { key, bank })).toThrow(named);
    for (const command of ["avaliar", "publicar"]) {
      expect(await space.run(command, "--rodada", "r"), command)
        .toMatchObject({ code: 2, stderr: expect.stringMatching(named) });
    }
    expect((await space.run("agregar", "--rodada", "r")).code).toBe(0);
    expect(Deno.readTextFileSync(roundFile(round, "verdicts"))).toBe(text);

    expect((await space.run("avaliar", "--rodada", "r", "--sobrescrever")).code).toBe(0);
    expect(readVerdicts(round)[0].avaliador_versao).toBe("4");
    expect(Deno.readTextFileSync(roundFile(round, "theirVerdicts"))).toBe(text);
  });

  it("of evaluator 2 are set aside when the round is scored again", () => {
    using space = createWorkspace();
    const { round, key, bank, text } = theirRound(space, "2");
    evaluateRound(round, { key, bank });
    evaluateRound(round, { key, bank });
    expect(Deno.readTextFileSync(roundFile(round, "theirVerdicts"))).toBe(text);
  });
});

describe("scoring a round again", () => {
  it("names an answer that was edited meanwhile, and none that was added", async () => {
    using space = createWorkspace();
    const { round } = writeAnsweredRound(space);
    const execute = (id) =>
      space.run("executar", "--rodada", "r", "--modelos", id, "--parafrases", "1");
    await space.run("avaliar", "--rodada", "r");
    expect((await execute("base-sim")).stderr).not.toContain("changed since");
    editFile(rawAnswerFile(round, "chuta", "seco"), (text) => text.replace("muitas", "tantas"));
    expect((await execute("base-gabarito")).stderr)
      .toMatch(/1 answer changed since the round was last scored, first at .*chuta-seco.jsonl:1\n/);
  });

  it("has nothing to show of a round whose only file is empty", async () => {
    using space = createWorkspace();
    const round = openRound("r", space.folder);
    writeAtomically(rawAnswerFile(round, "m", "seco"), "");
    expect(await callInProcess(() => printResult(round, space.folder), space.folder, space.env))
      .toMatchObject({ stdout: "", stderr: "" });
  });
});
