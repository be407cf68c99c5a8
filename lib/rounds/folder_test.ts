import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { projectPath } from "../base/files.ts";
import { listRounds } from "./folder.ts";

describe("listing rounds", () => {
  const results = Deno.makeTempDirSync();
  Deno.mkdirSync(join(results, "rodada"));
  Deno.writeTextFileSync(join(results, "notas.txt"), "");
  Deno.symlinkSync(join(results, "apagada"), join(results, "atalho"));
  afterAll(() => Deno.removeSync(results, { recursive: true }));

  it("passes over files and broken links", () => {
    expect(listRounds(results).map(({ name }) => name)).toEqual(["rodada"]);
  });

  it("finds the project's from a folder of the checkout, and from no other", async () => {
    const module = JSON.stringify(import.meta.resolve("./folder.ts"));
    const code = `console.log((await import(${module})).openRound("meu").folder)`;
    const folderFrom = async (cwd) => {
      const args = ["eval", "--config", projectPath("deno.json"), code];
      const { stdout } = await new Deno.Command(Deno.execPath(), { args, cwd }).output();
      return new TextDecoder().decode(stdout).trim();
    };
    expect(await folderFrom(projectPath("notebooks"))).toBe(projectPath("resultados/meu"));
    expect(await folderFrom(results)).toBe(join("resultados", "meu"));
  });

  it("names a file given as the results folder", () => {
    expect(() => listRounds(join(results, "notas.txt"))).toThrow(/notas.txt: is a file/);
  });
});
