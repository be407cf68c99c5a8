// What a held-out result, or the want of one, changes wherever its round is shown.
import { describe, expect, it } from "vitest";
import { writeJson } from "../lib/base/json.ts";
import { startApiStandIn } from "../lib/testing/api_stand_in.ts";
import { createTrial, halfKnowing } from "./testing/trial.ts";

const PLACE = ["--cofre", "cofre", "--rodada", "r1"];
const ASKED = ["--registro", "m.json", "--parafrases", "1", "--modelos"];

describe("a flagged model", () => {
  it("is marked in the study and in the exports, and no other is", async () => {
    using trial = createTrial();
    const answer = halfKnowing(trial);
    await using api = startApiStandIn(answer, { key: null });
    await using withList = startApiStandIn(() => "Sim.", { key: null });
    const register = (server) =>
      writeJson(
        trial.path("m.json"),
        ["decorou", "honesto"].map((id) => server.model("openai-compat", { id, modelo: id })),
      );
    register(api);
    await trial.run("held-out", "executar", ...PLACE, ...ASKED, "decorou,honesto");
    await trial.run("held-out", "pontuar", ...PLACE);
    register(withList);
    await trial.run(
      "executar",
      "--rodada",
      "r1",
      "--modo",
      "contexto",
      ...ASKED,
      "decorou,honesto",
    );

    const { stdout, stderr } = await trial.run("estudo", "--rodada", "r1");
    expect(stdout.match(/decorou( ‡)?/g)).toEqual(["decorou ‡", "decorou ‡"]);
    expect(stdout).not.toContain("honesto ‡");
    expect(stderr).toMatch(/Flagged for memorization.*: decorou$/m);

    await trial.run("exportar", "--rodada", "r1", "--csv", "padrao");
    const read = (name) => Deno.readTextFileSync(trial.path("saida/r1", name));
    expect(read("estudo.svg")).toContain(">decorou ‡<");
    for (const name of ["estudo.csv", "recortes.csv"]) {
      const [header, ...rows] = read(name).trim().split(/\r?\n/).map((line) => line.split(","));
      const marks = rows.map((row) => `${row[1]} ${row[header.indexOf("memorizacao")]}`);
      expect([...new Set(marks)].sort().join()).toMatch(/^decorou (true|1),honesto (false|0)$/i);
    }
  }, 240_000);
});

describe("a round sealed without its held-out result", () => {
  it("says so in the terminal, the report and an exported table", async () => {
    using trial = createTrial();
    await using api = startApiStandIn(() => "Não.", { key: null });
    writeJson(trial.path("m.json"), [api.model("openai-compat", { id: "m" })]);
    await trial.run("held-out", "executar", ...PLACE, ...ASKED, "m");
    await trial.run("publicar", "--rodada", "r1", "--sem-held-out");

    expect((await trial.run("agregar", "--rodada", "r1", "--verificar")).stderr).toContain(
      "sealed without",
    );
    await trial.run("relatorio", "--rodada", "r1");
    await trial.run("exportar", "--rodada", "r1", "--formato", "md");
    for (const file of ["relatorio-r1.html", "r1/leaderboard.md"]) {
      expect(Deno.readTextFileSync(trial.path("saida", file))).toContain("selada sem o resultado");
    }
  }, 120_000);
});
