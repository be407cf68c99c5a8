import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { exists, listFolder } from "../../base/files.ts";
import { evaluateRound } from "../../pipeline/evaluate_round.ts";
import { rawAnswerFile, roundFile } from "../../rounds/round.ts";
import { writeSeal } from "../../rounds/seal.ts";
import { editFile, writeAnsweredRound } from "../../testing/answered_round.ts";
import { createWorkspace } from "../../testing/workspace.ts";

const readSheet = (path) =>
  parse(Deno.readFileSync(path), { bom: true, delimiter: ";", columns: true });

describe("exportar", () => {
  it("writes everything under saida/, with a model's formula as text", async () => {
    using space = createWorkspace();
    const { round, key, bank } = writeAnsweredRound(space);
    editFile(rawAnswerFile(round, "chuta", "seco"), (text) => text.replace("Sim.", "=1+1;\\n"));
    evaluateRound(round, { key, bank });
    const { code, stdout } = await space.run("exportar", "--rodada", "r");
    expect(code).toBe(0);
    expect(stdout).toContain("saida/r/dispersao.svg\n");
    const { modelos } = JSON.parse(Deno.readTextFileSync(space.path("saida/r/leaderboard.json")));
    expect(modelos[0]).toMatchObject({ id: "certo", posicao: 1, nota: 100 });
    expect(readSheet(space.path("saida/r/leaderboard.csv"))[0])
      .toMatchObject({ id: "certo", nota: "100", custo_usd: `0,${bank.itens.length}` });
    const answers = readSheet(space.path("saida/r/julgados.csv"));
    expect(answers).toHaveLength(2 * bank.itens.length);
    expect(answers.filter(({ resposta }) => resposta.startsWith("'=1+1;\n"))).toHaveLength(1);
  });

  it("takes the format from the extension, and never writes into a sealed round", async () => {
    using space = createWorkspace();
    const { round, key, bank } = writeAnsweredRound(space);
    evaluateRound(round, { key, bank });
    writeSeal(round, { gabarito_sha256: key.digest, incompletos: [] });
    const to = (path, ...flags) =>
      space.run("exportar", "--rodada", "r", "--saida", path, ...flags);
    expect((await to("a.svg", "--parte", "custo", "--idioma", "en")).stdout).toBe("a.svg\n");
    expect(Deno.readTextFileSync(space.path("a.svg"))).toContain("<title>Cost against Nota");

    const files = listFolder(round.folder);
    const refusals = await Promise.all([
      to(round.folder),
      to("a.xlsx"),
      to("a.csv", "--formato", "json"),
      to("a.csv", "--parte", "nota"),
    ]);
    expect(refusals.map(({ code }) => code)).toEqual([2, 2, 2, 2]);
    expect(refusals[0].stderr).toContain("is sealed");
    expect(refusals[3].stderr).toContain("It has: leaderboard, recortes, julgados");
    expect(listFolder(round.folder)).toEqual(files);
    expect(exists(space.path("a.csv"))).toBe(false);
  });

  it("writes prompts with no round, and spares a sheet that was filled in", async () => {
    using space = createWorkspace();
    const bank = roundFile(writeAnsweredRound(space).round, "bank");
    const flags = ["--formato", "prompts", "--itens", bank, "--limite", "4", "--parafrases", "2"];
    expect((await space.run("exportar", ...flags)).stdout).toBe("saida/prompts.csv\n");
    const path = space.path("saida/prompts.csv");
    expect(readSheet(path)).toHaveLength(8);

    editFile(path, (text) => text.replace(";\r\n", ";Sim\r\n"));
    const { code, stderr } = await space.run("exportar", ...flags);
    expect([code, readSheet(path)[0].resposta]).toEqual([2, "Sim"]);
    expect(stderr).toContain("may hold answers");
  });
});
