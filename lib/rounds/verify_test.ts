import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { projectPath } from "../base/files.ts";
import { writeJson } from "../base/json.ts";
import { isSealed } from "./folder.ts";
import { hashRawAnswers } from "./seal.ts";
import { editFile, textsUnder, writeAnsweredRound } from "../testing/answered_round.ts";
import { createWorkspace, useWorkspaceKey } from "../testing/workspace.ts";
import { evaluateRound, writeAggregates } from "./evaluate.ts";
import { loadRound } from "./round.ts";

const RAW = "brutos-chuta-seco.jsonl";
const dropFirstLine = (text) => text.replace(/.*\n/, "");

const addAnswer = (text) => text + text.split("\n")[0].replace('"parafrase":0', '"parafrase":1');

async function load(space, round) {
  using _key = useWorkspaceKey(space);
  return await loadRound(round);
}

/** The files of round `r` once it is scored and aggregated, which are worked out only once. */
let scoredFiles;

async function scoredRound(space) {
  const { round, key, bank } = writeAnsweredRound(space);
  if (!scoredFiles) {
    evaluateRound(round, { key, bank });
    const loaded = await load(space, round);
    writeAggregates(round, loaded.results(), loaded.leaderboard());
    scoredFiles = textsUnder(round.folder);
  }
  for (const [file, text] of Object.entries(scoredFiles)) {
    Deno.writeTextFileSync(join(round.folder, file), text);
  }
  return { round, edit: (file, edit) => editFile(join(round.folder, file), edit) };
}

describe("checking a round from its raw answers", () => {
  const TAMPERINGS = [
    [
      "an answer edited with no change of verdict",
      RAW,
      (t) => t.replace("muitas", "tantas"),
      /chuta-seco.jsonl:1: chuta\/seco\/a-001#0 is not the answer/,
    ],
    [
      "a dropped answer",
      RAW,
      dropFirstLine,
      /julgados.jsonl:\d+: chuta\/seco\/a-001#0 has no raw answer/,
    ],
    ["a repeated answer", RAW, (t) => t + t, /is already at .*chuta-seco.jsonl:1/],
    ["an edited cost", RAW, (t) => t.replace("0.01", "0.02"), /chuta-seco.jsonl: changed since/],
    ["a dropped verdict", "julgados.jsonl", dropFirstLine, /certo\/seco\/a-001#0 has no verdict/],
    [
      "a repeated verdict",
      "julgados.jsonl",
      (t) => t + t,
      /julgados.jsonl:\d+: certo\/seco\/a-001#0 is repeated/,
    ],
    [
      "an edited verdict",
      "julgados.jsonl",
      (t) => t.replace("fiel_exato", "parcial"),
      /julgados.jsonl:1: certo\/seco\/a-001#0: veredito is "parcial"/,
    ],
    [
      "an edited count",
      "agregados.json",
      (t) => t.replace('"total": ', '"total": 1'),
      /por_modelo.certo.modo.seco.tarefas.A.total is/,
    ],
    [
      "an edited figure",
      "agregados.json",
      (t) => t.replace('"nota": 100', '"nota": 99'),
      /placar.modelos.0.nota is 99/,
    ],
    [
      "figures given to another model",
      "agregados.json",
      (t) =>
        t.replace(
          /"id": "(certo|chuta)"/g,
          (_, id) => `"id": "${id === "certo" ? "chuta" : "certo"}"`,
        ),
      /placar.modelos.0.id is "chuta"/,
    ],
    [
      "a figure put in quotes",
      "agregados.json",
      (t) => t.replace('"nota": 100', '"nota": "99"'),
      /placar.modelos.0.nota is "99"/,
    ],
    [
      "verdicts that claim an earlier revision than the manifest",
      "julgados.jsonl",
      (t) => t.replace(/"avaliador_revisao":\d+,/g, ""),
      /julgados.jsonl: is by .*, and the manifest says/,
    ],
    [
      "one verdict that claims an earlier revision",
      "julgados.jsonl",
      (t) => t.replace(/"avaliador_revisao":\d+,/, ""),
      /julgados.jsonl:2: .*avaliador_revisao/,
    ],
  ];
  for (const [name, file, change, message] of TAMPERINGS) {
    it(`fails on ${name}, and names it`, async () => {
      using space = createWorkspace();
      (await scoredRound(space)).edit(file, change);
      expect(await space.run("verificar", "--rodada", "r"))
        .toMatchObject({ code: 1, stdout: expect.stringMatching(message) });
    });
  }

  it("shows no table under agregar --verificar if the check fails", async () => {
    using space = createWorkspace();
    (await scoredRound(space)).edit("julgados.jsonl", (t) => t.replace("fiel_exato", "parcial"));
    expect(await space.run("agregar", "--rodada", "r", "--verificar"))
      .toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("failed its check") });
  });

  it("minds none of the words of a stored leaderboard", async () => {
    using space = createWorkspace();
    (await scoredRound(space)).edit("agregados.json", (text) => {
      const { placar, ...rest } = JSON.parse(text);
      expect(Object.keys(placar.modelos[0].motivos)).not.toEqual([]);
      placar.modelos[0].motivos.antigo = "A reason that is no longer given";
      const reword = (name, value) =>
        typeof value === "string" && !["id", "modo"].includes(name) ? `${value}, reworded` : value;
      return JSON.stringify({ ...rest, placar: JSON.parse(JSON.stringify(placar), reword) });
    });
    expect(await space.run("verificar"))
      .toMatchObject({ code: 0, stdout: expect.stringMatching(/r: passed.*verdicts, aggregates/) });
  });

  it("holds a leaderboard that 0.1.0 stored under evaluator 2 to its Notas", async () => {
    using space = createWorkspace();
    const { edit } = await scoredRound(space);
    await space.run("avaliar", "--rodada", "r", "--avaliador", "2");
    await space.run("agregar", "--rodada", "r");
    edit("agregados.json", (text) => text.replace('"avaliador_revisao": null,', ""));
    expect((await space.run("verificar")).code).toBe(0);
    edit("agregados.json", (text) => text.replace('"nota": 100', '"nota": 99'));
    expect((await space.run("verificar")).stdout).toMatch(/FAILED.*Nota of certo \(seco\) is 99/);
  });

  it("passes an intact round, and never one that it could not check", async () => {
    using space = createWorkspace();
    await scoredRound(space);
    expect(await space.run("verificar")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/r: passed/),
    });
    Deno.mkdirSync(space.path("resultados", "oficial-seca-2026-08"));
    const { code, stdout } = await space.run("verificar");
    expect(stdout).toMatch(/oficial-seca-2026-08: NOT CHECKED.*\nr: passed/);
    expect(code).toBe(1);
  });

  it("says when the aggregates are only older than the verdicts", async () => {
    using space = createWorkspace();
    await scoredRound(space);
    await space.run("avaliar", "--rodada", "r", "--avaliador", "2");
    expect((await space.run("verificar")).stdout).toMatch(
      /FAILED.*older than the verdicts: run agregar/,
    );
  });

  it("fails verdicts that the answers have outgrown", async () => {
    using space = createWorkspace();
    (await scoredRound(space)).edit(RAW, addAnswer);
    expect((await space.run("verificar")).stdout)
      .toMatch(/FAILED.*a-001#1 has no verdict. Score the round again/);
  });
});

describe("sealing a round", () => {
  it("makes every writing command refuse it, and any later change fail", async () => {
    using space = createWorkspace();
    const { round, edit } = await scoredRound(space);
    expect((await space.run("publicar", "--rodada", "r")).code).toBe(0);
    Deno.writeTextFileSync(space.path("r.csv"), "item_id,resposta\na-001,Pipas\n");
    for (
      const [task, ...flags] of [
        ["avaliar"],
        ["agregar"],
        ["publicar"],
        ["executar", "--modelos", "base-sim"],
        ["importar", "--arquivo", "r.csv", "--modelo", "novo"],
      ]
    ) {
      const { code, stderr } = await space.run(task, "--rodada", round.name, ...flags);
      expect([task, code, stderr]).toEqual([task, 2, expect.stringContaining("sealed")]);
    }
    expect((await space.run("agregar", "--rodada", "r", "--json")).stdout).toMatch(/^{/);
    expect((await space.run("verificar")).stdout).toMatch(/r: passed.* sealed/);
    edit("manifesto.json", (text) => text + " ");
    expect((await space.run("verificar")).stdout).toMatch(/FAILED.*manifesto.json: changed since/);
  });

  const SEAL_EDITS = {
    "a hash": (seal) => void (seal.sha256[RAW] = "0".repeat(64)),
    "a file left out": (seal) => void delete seal.sha256[RAW],
    "a model left out": (seal) =>
      void seal.incompletos.push({ id: "chuta", modo: "seco", respostas: 1, esperadas: 2 }),
    "another key": (seal) => void (seal.gabarito_sha256 = "0".repeat(64)),
  };
  it("never passes an edited seal", async () => {
    using space = createWorkspace();
    writeAnsweredRound(space);
    expect((await space.run("publicar", "--rodada", "r")).code).toBe(0);
    const path = space.path("resultados/r/selo.json");
    const intact = Deno.readTextFileSync(path);
    const found = {};
    for (const [what, change] of Object.entries({ nothing() {}, ...SEAL_EDITS })) {
      const seal = JSON.parse(intact);
      change(seal);
      writeJson(path, seal);
      const { code, stdout } = await space.run("verificar");
      found[what] = `${code} ${/r: (.*?) \(/.exec(stdout)[1]}`;
    }
    expect(found).toEqual({
      "nothing": "0 passed",
      "a hash": "1 FAILED",
      "a file left out": "1 FAILED",
      "a model left out": "1 FAILED",
      "another key": "1 NOT CHECKED",
    });
  });

  for (
    const [what, file, from, to, message] of [
      ["answer", RAW, "muitas", "tantas", "is not the answer that was scored"],
      ["cost", RAW, "0.01", "0.02", "changed since the round was scored"],
      ["verdict", "julgados.jsonl", "fiel_exato", "parcial", 'veredito is "parcial"'],
    ]
  ) {
    it(`refuses an edited ${what}, and changes nothing`, async () => {
      using space = createWorkspace();
      const { round, edit } = await scoredRound(space);
      edit(file, (text) => text.replace(from, to));
      const before = textsUnder(round.folder);
      expect(await space.run("publicar", "--rodada", "r"))
        .toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
      expect(textsUnder(round.folder)).toEqual(before);
    });
  }

  for (const wasScored of [false, true]) {
    it(`scores a round that ${wasScored ? "only gained answers" : "was never scored"}`, async () => {
      using space = createWorkspace();
      const { round, key, bank } = writeAnsweredRound(space);
      if (wasScored) {
        editFile(join(round.folder, RAW), (text) => text.replace(/.*\n$/, ""));
        evaluateRound(round, { key, bank });
        writeAnsweredRound(space);
      }
      expect((await space.run("publicar", "--rodada", "r")).code).toBe(0);
      expect((await space.run("verificar")).stdout).toMatch(
        new RegExp(`passed .${2 * bank.itens.length} answers.*, verdicts, aggregates, sealed`),
      );
    });
  }

  it("waits for a batch that is still open", async () => {
    using space = createWorkspace();
    const { round } = await scoredRound(space);
    const batch = "lote-eco-seco.json";
    copyFileSync(
      projectPath(`lib/release/formato-1/resultados/aberta/${batch}`),
      join(round.folder, batch),
    );
    expect(await space.run("publicar", "--rodada", "r"))
      .toMatchObject({ code: 1, stderr: expect.stringContaining("a batch is still open") });
    expect(isSealed(round)).toBe(false);
  });

  it("refuses a round whose answers were all refused", async () => {
    using space = createWorkspace();
    const { round, key, bank } = writeAnsweredRound(space);
    for (const name of Object.keys(hashRawAnswers(round))) {
      const refused = (text) => text.replaceAll('"resposta"', '"finish_reason":"recusa",$&');
      editFile(join(round.folder, name), refused);
    }
    evaluateRound(round, { key, bank });
    expect(await space.run("publicar", "--rodada", "r"))
      .toMatchObject({ code: 1, stderr: expect.stringContaining("no model has a valid answer") });
    expect(isSealed(round)).toBe(false);
  });

  it("takes only complete models, names the others, and keeps their answers", async () => {
    using space = createWorkspace();
    const { round, key, bank } = writeAnsweredRound(space);
    editFile(join(round.folder, RAW), dropFirstLine);
    evaluateRound(round, { key, bank });
    const answers = hashRawAnswers(round);
    const { stdout } = await space.run("publicar", "--rodada", "r");
    expect(stdout).toMatch(/Left out, incomplete: chuta \(seco\) has \d+ of \d+/);
    expect((await load(space, round)).leaderboard().modelos.map(({ id }) => id)).toEqual([
      "certo",
    ]);
    expect(hashRawAnswers(round)).toEqual(answers);
    expect((await space.run("verificar")).code).toBe(0);
  });
});

describe("--nota-minima", () => {
  it("fails on the models under it", async () => {
    using space = createWorkspace();
    await scoredRound(space);
    const gate = (minimum) => space.run("agregar", "--rodada", "r", "--nota-minima", minimum);
    expect(await gate("50")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/: chuta \(seco\) has/),
    });
    expect((await gate("10,5")).code).toBe(0);
  });
});

describe("scoring again with --itens", () => {
  it("makes a triaged bank the round's own, and refuses other questions", async () => {
    using space = createWorkspace();
    const { bank } = writeAnsweredRound(space);
    const evaluateWith = (itens) => {
      writeJson(space.path("outro.json"), { ...bank, itens });
      return space.run("avaliar", "--rodada", "r", "--itens", "outro.json");
    };
    const verificacao_antivexame = { status: "ok", categoria: "limpo" };
    await evaluateWith(
      bank.itens.map((item) =>
        item.verificacao_antivexame ? { ...item, verificacao_antivexame } : item
      ),
    );
    const { stdout } = await space.run("agregar", "--rodada", "r", "--verificar", "--json");
    expect(JSON.parse(stdout).meta.codigos_falsos).toBe("limpo");
    expect(await evaluateWith(bank.itens.slice(1)))
      .toMatchObject({ code: 2, stderr: expect.stringContaining("asks other questions") });
  });
});
