import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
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

  it("names a file given as the results folder", () => {
    expect(() => listRounds(join(results, "notas.txt"))).toThrow(/notas.txt: is a file/);
  });
});
