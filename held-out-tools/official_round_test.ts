// Runs docs/official-round.md as it is written, on bank v3 and a loopback model.
import { copyFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { projectPath } from "../lib/base/files.ts";
import { writeJson } from "../lib/base/json.ts";
import { editFile } from "../lib/testing/answered_round.ts";
import { STAND_IN_KEY, startApiStandIn } from "../lib/testing/api_stand_in.ts";
import { lacksRealData } from "../lib/testing/real_data.ts";
import { createWorkspace, hideRawAnswers, moveHome } from "../lib/testing/workspace.ts";
import { createTrial } from "./testing/trial.ts";

const PAGE = Deno.readTextFileSync(projectPath("docs/official-round.md"));
const COMMANDS = [...PAGE.matchAll(/^ +deno task ([^#\n]+)/gm)].map(([, line]) =>
  line.trim().split(" ")
);

describe.skipIf(lacksRealData)("the page on an official round", () => {
  it("keeps the triage, prices both sides, and reaches the site", async () => {
    using space = createWorkspace({ realData: true });
    await using api = startApiStandIn(() => "Não.");
    Object.assign(space.env, {
      ANTHROPIC_BASE_URL: api.url,
      ANTHROPIC_API_KEY: STAND_IN_KEY,
    });
    moveHome(space);
    hideRawAnswers(space);
    for (const name of ["README.md", "LEIAME.md"]) {
      copyFileSync(projectPath(name), space.path(name));
    }
    const read = (...path) => JSON.parse(Deno.readTextFileSync(space.path(...path)));

    let [estimate, callsBefore] = ["", 0];
    for (const command of COMMANDS) {
      const { code, stdout, stderr } = await space.run(...command);
      expect(code, `${command.join(" ")}\n${stderr}`).toBe(0);
      if (command.includes("--estimar")) [estimate, callsBefore] = [stdout, api.calls.length];
      if (command[0] === "triar" && !command.includes("--arquivo")) {
        editFile(
          space.path("triagem.csv"),
          (text) => text.replace(";;;;;", ";derivado;;;;").replaceAll(";;;;;", ";limpo;;;;"),
        );
      }
    }
    expect(estimate).toContain(
      `Total: ${(api.calls.length - callsBefore).toLocaleString("en-US")} calls`,
    );
    const { meta, modelos: [model] } = JSON.parse(
      (await space.run("agregar", "--rodada", "2027-01", "--json")).stdout,
    );
    expect([meta.itens_versao, meta.codigos_falsos, model.contagens.invencao_pura.n]).toEqual([
      "v3",
      "limpo",
      3 * 199,
    ]);
    expect(read("resultados", "2027-01", "held-out.json").modelos).toMatchObject([{
      id: "claude-haiku",
      gap: 0,
    }]);
    expect(Deno.readTextFileSync(space.path("saida", "site", "index.html"))).toContain("2027-01");
  }, 300_000);
});

describe("a suspect", () => {
  it("is one of the models, named in the first run alone, and published", async () => {
    using trial = createTrial();
    await using api = startApiStandIn(() => "Não.", { key: null });
    writeJson(trial.path("m.json"), [api.model("openai-compat", { id: "m" })]);
    const place = ["--cofre", "cofre", "--rodada", "r1"];
    const ask = (...flags) =>
      trial.run(
        "held-out",
        "executar",
        ...place,
        "--registro",
        "m.json",
        "--modelos",
        "m,base-sim",
        "--parafrases",
        "1",
        ...flags,
      );

    expect((await ask("--suspeito", "outro")).stderr).toContain("outro is not in --modelos");
    expect(api.calls).toEqual([]);
    expect((await ask("--suspeito", "m")).code).toBe(0);
    expect((await ask("--suspeito", "m")).code).toBe(0);
    expect((await ask("--suspeito", "base-sim")).stderr).toContain("began with m as its suspect");
    await trial.run("held-out", "pontuar", ...place);
    expect(JSON.parse(Deno.readTextFileSync(trial.path("resultados/r1/held-out.json"))).suspeito)
      .toBe("m");
  }, 60_000);
});
