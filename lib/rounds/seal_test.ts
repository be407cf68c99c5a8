import { cpSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { main as listScript } from "../../.github/round_list.ts";
import { projectPath, writeAtomically } from "../base/files.ts";
import { PUBLISHED_ROUNDS } from "../published/rounds.ts";
import { openRound } from "./folder.ts";
import { forbiddenChanges, listedRounds } from "../published/round_list.ts";
import { assertFilesIntact, readSeal, writeSeal } from "./seal.ts";
import { editFile, writeAnsweredRound } from "../testing/answered_round.ts";
import { copyShippedRounds } from "../testing/checkout.ts";
import {
  callInProcess,
  createWorkspace,
  environmentWithoutKeys,
  NO_NETWORK,
} from "../testing/workspace.ts";
import { loadRound } from "./round.ts";
import { verifyRound } from "./verify.ts";

const [AUGUST, NOVEMBER] = ["oficial-seca-2026-08", "oficial-seca-2026-11"];
const [STUDY, LOCAL] = ["estudo-fonte-2026-08", "local-2026-12"];
const VERDICTS = `${AUGUST}/vereditos-avaliador-4.json`;

/** The committed rounds in a workspace, with no outside data: the list needs none. */
function copyOfRounds() {
  const space = createWorkspace();
  copyShippedRounds(space);
  const at = (path) => space.path("resultados", path);
  return {
    ...space,
    at,
    round: (name) => openRound(name, at("")),
    options: { cache: space.path("cache"), mirror: "", baseUrl: NO_NETWORK },
    edit: (path, from, to) => editFile(at(path), (text) => text.replace(from, to)),
  };
}

describe("the list of committed rounds", () => {
  it("has every round of bncc.dev's that the project commits, and the local one", () => {
    const published = PUBLISHED_ROUNDS.filter(({ kind }) => kind !== "trial").map((r) => r.name);
    expect(listedRounds()).toEqual(expect.arrayContaining([...published, LOCAL]));
  });

  const TAMPERINGS = {
    "a deleted seal": [LOCAL, (s) => rmSync(s.at(`${LOCAL}/selo.json`))],
    "an edited seal": [LOCAL, (s) => s.edit(`${LOCAL}/selo.json`, '"2026-12', '"2026-11')],
    "a seal made again": [LOCAL, (s) => {
      const { gabarito_sha256 } = readSeal(s.round(LOCAL));
      Deno.renameSync(s.at(LOCAL), s.at("outra"));
      rmSync(s.at("outra/selo.json"));
      s.edit("outra/manifesto.json", /\n$/, "");
      writeSeal({ name: LOCAL, folder: s.at("outra") }, { gabarito_sha256, incompletos: [] });
      Deno.renameSync(s.at("outra"), s.at(LOCAL));
    }],
    "a deleted round": [LOCAL, (s) => rmSync(s.at(LOCAL), { recursive: true })],
    "zeroed pins": [AUGUST, (s) => s.edit(`${AUGUST}/origem.json`, /\w{64}/g, "0".repeat(64))],
    "another round's held-out.json": [
      AUGUST,
      (s) => cpSync(s.at(`${LOCAL}/held-out.json`), s.at(`${AUGUST}/held-out.json`)),
    ],
    "forged verdicts, with stray answers in place of the pins": [AUGUST, (s) => {
      s.edit(VERDICTS, "incorreto", "correto");
      rmSync(s.at(`${AUGUST}/origem.json`));
      writeAtomically(s.at(`${AUGUST}/brutos-x.jsonl`), "");
    }],
    "forged verdicts, with stray pins": [LOCAL, (s) => {
      s.edit(`${LOCAL}/julgados.jsonl`, '"incorreto"', '"correto"');
      cpSync(s.at(`${AUGUST}/origem.json`), s.at(`${LOCAL}/origem.json`));
    }],
    "an edited quotation": [NOVEMBER, (s) => s.edit(`${NOVEMBER}/publicado.json`, "96.9", "99.9")],
    "an edited count": [STUDY, (s) => s.edit(`${STUDY}/contagens.json`, /"n": ?/, "$&1")],
  };
  for (const [what, [name, tamper]] of Object.entries(TAMPERINGS)) {
    it(`makes ${what} fail the check, and stops the round from being shown`, async () => {
      using space = copyOfRounds();
      expect(() => assertFilesIntact(space.round(name))).not.toThrow();
      tamper(space);
      expect(() => assertFilesIntact(space.round(name))).toThrow(/(changed|removed|added) since/);
      expect((await space.run("verificar", "--rodada", name)).stdout).toContain("FAILED");
      await expect(loadRound(space.round(name), space.options)).rejects.toThrow(/since|no such/);
    });
  }

  it("keeps a round sealed when its seal is gone", async () => {
    using space = copyOfRounds();
    rmSync(space.at(`${LOCAL}/selo.json`));
    expect((await space.run("avaliar", "--rodada", LOCAL)).stderr).toContain("is sealed");
  });

  it("accepts the rounds as the first release had them", async () => {
    using space = copyOfRounds();
    rmSync(space.at("rodadas.sha256"));
    rmSync(space.at(`${AUGUST}/vereditos-avaliador-4.json`));
    expect((await verifyRound(space.round(STUDY), space.options)).status).toBe("unchecked");
    expect((await loadRound(space.round(AUGUST), space.options)).results("4").evaluator).toBe("4");
  });

  it("may gain a round or a fresh cache, and nothing else", () => {
    const before = { "o/vereditos-avaliador-2.json": "a", "l/selo.json": "b" };
    const added = { "novo/selo.json": "c", "o/vereditos-avaliador-4.json": "d" };
    expect(forbiddenChanges(before, { ...before, ...added })).toEqual([]);
    const cached = { ...before, ...added };
    expect(forbiddenChanges(cached, { ...cached, "o/vereditos-avaliador-4.json": "x" })).toEqual(
      [],
    );
    const strays = { "o/held-out.json": "e", "l/vereditos-avaliador-4.json": "f" };
    expect(forbiddenChanges(before, { "l/selo.json": "x", ...strays })).toEqual([
      "o/vereditos-avaliador-2.json: its entry was removed",
      "l/selo.json: its entry was changed",
      "o/held-out.json: was added to a round that is already listed",
      "l/vereditos-avaliador-4.json: was added to a round that is already listed",
    ]);
  });

  it("is kept by the workflow's script, which fails an entry that was rewritten", async () => {
    using space = copyOfRounds();
    const git = (...args) => {
      const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
      new Deno.Command("git", { args: [...identity, ...args], cwd: space.folder }).outputSync();
    };
    const script = (...args) =>
      callInProcess(() => listScript(args), space.folder, {
        ...environmentWithoutKeys(),
        ...space.env,
      });
    // The leak guard draws its rehearsal again, which takes the real key.
    rmSync(space.at(LOCAL), { recursive: true });
    space.edit("rodadas.sha256", new RegExp(`^.*  ${LOCAL}/.*\n`, "gm"), "");
    git("init");
    git("add", "resultados");
    git("commit", "-m", "base");
    writeAnsweredRound(space);
    await space.run("avaliar", "--rodada", "r");
    expect((await script("add", "r")).stderr).toContain("is not sealed");
    await space.run("publicar", "--rodada", "r");
    git("add", "resultados");
    expect((await script("check", "HEAD")).stderr).toContain("r/selo.json: is tracked, and not");
    expect([(await script("add", "r")).code, (await script("check", "HEAD")).code]).toEqual([0, 0]);
    space.edit("rodadas.sha256", /^\w{64}/, "0".repeat(64));
    expect(await script("check", "HEAD"))
      .toMatchObject({ code: 1, stderr: expect.stringContaining("its entry was changed") });
    expect((await script("check", "no-such-commit")).code).toBe(2);
  });
});

describe("a round of one's own", () => {
  it("fails with another round's held-out.json", async () => {
    using space = createWorkspace();
    const { round } = writeAnsweredRound(space);
    await space.run("avaliar", "--rodada", "r");
    cpSync(projectPath(`resultados/${LOCAL}/held-out.json`), `${round.folder}/held-out.json`);
    expect((await space.run("publicar", "--rodada", "r")).stderr)
      .toContain(`is the result of round ${LOCAL}, not of r`);
  });
});
