// The two promises, held against each release's record. release_recorder.ts makes the records.
import { copyFileSync, cpSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import {
  applyTriageSheet,
  listFolder,
  listRawAnswerFiles,
  loadBank,
  openRound,
  projectPath,
  readRawAnswers,
  readVerdicts,
  saveBank,
  triageSheet,
  writeAtomically,
} from "./mod.ts";
import { surfaceOf, textsUnder } from "./release_recorder.ts";
import { startApiStandIn } from "./testing/api_stand_in.ts";
import { inventedKey } from "./testing/invented_curriculum.ts";
import { createWorkspace } from "./testing/workspace.ts";

const RELEASES = listFolder(projectPath("lib/release"));
const ASK = "executar --registro registro.json --parafrases 1";

const recorded = (release, file) =>
  JSON.parse(Deno.readTextFileSync(projectPath(`lib/release/${release}/${file}`)));

/** A workspace with a release's files. With `api`, their stand-in's address becomes its own. */
function copyOf(release, api?) {
  const space = createWorkspace();
  cpSync(projectPath(`lib/release/${release}`), space.folder, { recursive: true });
  if (api) {
    Object.assign(space.env, api.env);
    for (const [file, text] of Object.entries(textsUnder(space.folder))) {
      writeAtomically(space.path(file), text.replace(/http:\/\/127\.0\.0\.1:\d+/g, api.url));
    }
  }
  const round = (name) => openRound(name, space.path("resultados"));
  return {
    ...space,
    round,
    read: (file) => Deno.readTextFileSync(space.path(file)),
    answers: (name) => readRawAnswers(listRawAnswerFiles(round(name))),
    async succeed(command) {
      const { code, stdout, stderr } = await space.run(...command.split(" "));
      expect(code, `${command}\n${stdout}${stderr}`).toBe(0);
      return stdout;
    },
  };
}

describe("every release", () => {
  let today;
  beforeAll(async () => void (today = await surfaceOf(projectPath(""))));

  it("keeps its entry points, names, tasks, commands and flags", () => {
    expect(RELEASES).toContain("0.1.0");
    const lost = RELEASES.flatMap((release) =>
      Object.entries(recorded(release, "nomes.json")).flatMap(([heading, names]) =>
        names.filter((name) => !today[heading]?.includes(name))
          .map((name) => `${release}, ${heading}: ${name}`)
      )
    );
    expect(lost).toEqual([]);
  });
});

for (const release of RELEASES) {
  describe(`what release ${release} stored`, () => {
    it("a sealed round verifies, is shown and exported, and never changes", async () => {
      using space = copyOf(release);
      const before = textsUnder(space.round("selada").folder);
      expect(await space.succeed("verificar --rodada selada")).toMatch(/, sealed/);
      expect(JSON.parse(await space.succeed("agregar --rodada selada --json")))
        .toMatchObject(JSON.parse(before["agregados.json"]).placar);
      await space.succeed("relatorio --rodada selada");
      await space.succeed("exportar --rodada selada --formato csv");
      expect((await space.run("avaliar", "--rodada", "selada")).stderr).toContain("is sealed");
      expect(textsUnder(space.round("selada").folder)).toEqual(before);
    });

    it("a half-finished run resumes, asks only what is missing, and can be sealed", async () => {
      await using api = startApiStandIn();
      using space = copyOf(release, api);
      const before = space.answers("parcial");
      await space.succeed(`${ASK} --rodada parcial --modelos eco`);
      expect([before.length, api.calls.length]).toEqual([3, 4]);
      expect(space.answers("parcial").slice(0, 3)).toEqual(before);
      await space.succeed("avaliar --rodada parcial");
      await space.succeed("publicar --rodada parcial");
    });

    it("open batches are collected, and not sent again", async () => {
      await using api = startApiStandIn(({ prompt }) => `Eco: ${prompt}`);
      using space = copyOf(release, api);
      for (const batch of recorded(release, "lotes-no-servico.json")) {
        const headers = new Headers({ "anthropic-version": "2023-06-01" });
        api.batches.all.push({ ...batch, headers, createdAt: new Date(), results: new Map() });
      }
      await api.batches.end();
      await space.succeed(`${ASK} --rodada aberta --modelos eco,eco-2 --lote`);
      const answers = space.answers("aberta");
      expect([api.batches.all.length, api.calls.length, answers.length]).toEqual([2, 14, 14]);
      for (const { prompt, resposta } of answers) expect(resposta).toBe(`Eco: ${prompt}`);
    });

    it("an imported round verifies, knows its sheet, and replays its judge", async () => {
      using space = copyOf(release);
      const round = space.round("importada");
      const [answers, verdicts] = [space.answers("importada"), readVerdicts(round)];
      expect(verdicts.some(({ juiz }) => juiz)).toBe(true);
      await space.succeed("verificar --rodada importada");
      await space.succeed("importar --rodada importada --arquivo respostas.csv --modelo meu");
      expect(space.answers("importada")).toEqual(answers);
      await space.succeed("avaliar --rodada importada --avaliador 2 --juiz trilha");
      expect(readVerdicts(round)).toMatchObject(verdicts);
    });

    it("a triaged bank opens whole, and its sheet gives the same triage", async () => {
      using space = copyOf(release);
      const key = inventedKey();
      const triaged = await loadBank(space.path("banco-triado.json"), key);
      saveBank(space.path("again.json"), triaged);
      expect(space.read("again.json")).toBe(space.read("banco-triado.json"));
      expect(triageSheet(triaged)).toBe(space.read("triagem.csv"));
      const plain = await loadBank(space.path("banco.json"), key);
      const { itens } = applyTriageSheet(plain, space.path("triagem.csv"), triaged.congelado_em);
      expect(itens).toEqual(triaged.itens);
    });

    it("a vault resumes, gives the result that it published, and is a proven rehearsal", async () => {
      using space = createWorkspace();
      const files = recorded(release, "ensaio.json");
      for (const [file, text] of Object.entries(files)) writeAtomically(space.path(file), text);
      await space.run("gerar", "--seed", "1", "--saida", "r/itens.json");
      copyFileSync(space.path("r/itens.json"), space.path("cofre/banco-publico.json"));
      for (const step of ["executar --modelos base-gramatica", "verificar"]) {
        const args = `${step} --cofre cofre --resultados . --rodada r`.split(" ");
        const { code, stderr } = await space.run("held-out", ...args);
        expect(code, stderr).toBe(0);
      }
      expect(Deno.readTextFileSync(space.path("r/held-out.json"))).toBe(files["r/held-out.json"]);

      const run = (program, ...args) =>
        new Deno.Command(program, { args, cwd: space.folder, env: space.env }).outputSync().code;
      expect([run("git", "init"), run("git", "add", "--force", "cofre", "r")]).toEqual([0, 0]);
      const guard = ["--config", projectPath("deno.json"), projectPath("held-out-tools/guard.ts")];
      expect(run(Deno.execPath(), "run", "-A", ...guard)).toBe(0);
    });
  });
}
