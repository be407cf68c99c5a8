import { describe, expect, it } from "vitest";
import { projectPath, writeAtomically } from "../base/files.ts";
import { createWorkspace, denoArguments, outcomeOf } from "./workspace.ts";

const VITEST = 'import { expect, it } from "vitest";';

/** Runs the task on a folder that passes, and on one that holds a single file. */
async function runBesideGood(name, source) {
  using space = createWorkspace();
  writeAtomically(space.path("good/a_test.ts"), `${VITEST} it("holds", () => expect(1).toBe(1));`);
  writeAtomically(space.path("bad", name), source);
  const args = [...denoArguments("test"), space.path("good"), space.path("bad")];
  const options = { args, cwd: projectPath(""), stdout: "piped", stderr: "piped" };
  const { code, stdout, stderr } = await outcomeOf(
    new Deno.Command(Deno.execPath(), options).spawn(),
  );
  return { code, text: stdout + stderr };
}

describe("the test task", () => {
  for (
    const [what, name, source, named] of [
      ["a file that exits with 0", "b_test.ts", "Deno.exit(0);", "b_test.ts"],
      ["a test that does", "b_test.ts", `${VITEST} it("b", () => process.exit(0));`, "b_test.ts"],
      ["an example that does", "b.ts", "/**\n * ```ts\n * Deno.exit(0);\n * ```\n */", "b.ts"],
      ["a folder with no test", "b.ts", "", "bad has no test"],
    ]
  ) {
    it(`fails on ${what}`, async () => {
      expect(await runBesideGood(name, source))
        .toEqual({ code: 1, text: expect.stringContaining(named) });
    });
  }
});
