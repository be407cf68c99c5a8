import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { exists, listFolder, writeAtomically } from "../../base/files.ts";
import { evaluateRound } from "../../rounds/evaluate.ts";
import { rawAnswerFile, roundFile } from "../../rounds/folder.ts";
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
    const refusals = [
      await to(round.folder),
      await to("a.docx"),
      await to("a.csv", "--formato", "json"),
      await to("a.csv", "--parte", "nota"),
    ];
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
    const first = await space.run("exportar", ...flags);
    expect(first.stdout).toBe("saida/prompts.csv\n");
    expect(first.stderr).toContain("there will be no Nota");
    expect((await space.run("exportar", ...flags.with(5, "6"))).stderr).toMatch(
      /about ±\d+ points/,
    );
    await space.run("exportar", ...flags);
    const path = space.path("saida/prompts.csv");
    expect(readSheet(path)).toHaveLength(8);

    editFile(path, (text) => text.replace(";\r\n", ";Sim\r\n"));
    const { code, stderr } = await space.run("exportar", ...flags);
    expect([code, readSheet(path)[0].resposta]).toEqual([2, "Sim"]);
    expect(stderr).toContain("may hold answers");
  });

  it("replaces an earlier export, and other files only when told to", async () => {
    using space = createWorkspace();
    writeAnsweredRound(space);
    const to = (path, ...flags) =>
      space.run("exportar", "--rodada", "r", "--saida", path, ...flags);
    expect((await to("a.csv")).code).toBe(0);
    expect((await to("a.csv", "--parte", "julgados")).code).toBe(0);

    editFile(space.path("a.csv"), (text) => text.replace("\r\n", ";minha nota\r\n"));
    writeAtomically(space.path("README.md"), "# Notas\n");
    writeAtomically(space.path("pasta/recortes.csv"), "item_id;resposta\na-001;Sim\n");
    const paths = ["a.csv", "README.md"].map((name) => space.path(name));
    const before = paths.map((path) => Deno.readTextFileSync(path));
    for (const path of [...paths, "pasta"]) {
      const { code, stderr } = await to(path);
      expect([code, stderr]).toEqual([2, expect.stringContaining("--sobrescrever")]);
    }
    expect(paths.map((path) => Deno.readTextFileSync(path))).toEqual(before);
    expect(listFolder(space.path("pasta"))).toEqual(["recortes.csv"]);
    expect((await to("README.md", "--sobrescrever")).code).toBe(0);
    expect(Deno.readTextFileSync(space.path("README.md"))).toContain("| 1 | certo | **100,0**");
  });

  it("writes a dataset that importar takes back once it has answers", async () => {
    using space = createWorkspace();
    const { round, bank } = writeAnsweredRound(space);
    const itens = ["--itens", roundFile(round, "bank")];
    const write = () =>
      space.run("exportar", "--formato", "dataset", "--saida", "d.jsonl", ...itens);
    await write();
    expect((await write()).code).toBe(0);
    editFile(space.path("d.jsonl"), (text) => text.replace(/}\n$/, ',"resposta":"Sim."}\n'));
    expect((await write()).code).toBe(2);
    editFile(space.path("d.jsonl"), (text) => {
      const samples = text.trim().split("\n").map((line) => JSON.parse(line));
      const item = bank.itens.find(({ tarefa }) => tarefa === "D");
      expect(samples.find(({ id }) => id === `${item.id}#1`))
        .toMatchObject({ input: expect.stringContaining(item.texto), target: item.codigo });
      return samples.map((one) => JSON.stringify({ ...one, resposta: one.target })).join("\n");
    });
    const flags = ["--rodada", "volta", "--arquivo", "d.jsonl", "--modelo", "m", ...itens];
    expect((await space.run("importar", ...flags)).stdout)
      .toContain(`${3 * bank.itens.length} new answers`);
  });

  it("shows another round's models, each under its own round", async () => {
    using space = createWorkspace();
    const { round, key, bank } = writeAnsweredRound(space);
    const other = { name: "antes", folder: space.path("resultados/antes") };
    for (const path of [roundFile(round, "bank"), rawAnswerFile(round, "chuta", "seco")]) {
      writeAtomically(path.replace(round.folder, other.folder), Deno.readFileSync(path));
    }
    for (const one of [round, other]) evaluateRound(one, { key, bank });
    await space.run("exportar", "--rodada", "r", "--com", "antes", "--saida", "a.csv");
    expect(readSheet(space.path("a.csv")).map(({ rodada, id }) => `${rodada} ${id}`))
      .toEqual(["r certo", "r chuta", "antes chuta@antes"]);
  });
});
