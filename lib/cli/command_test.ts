import { describe, expect, it } from "vitest";
import config from "../../deno.json" with { type: "json" };
import { exists } from "../base/files.ts";
import { createWorkspace } from "../testing/workspace.ts";

const COMMANDS = Object.keys(config.tasks).filter((task) => config.tasks[task].includes(" -P="));

async function run(line) {
  using space = createWorkspace();
  return await space.run(...line.split(" "));
}

describe("the command line", () => {
  it("lists every task, and gives each a help with an example", async () => {
    const { code, stdout } = await run("--help");
    expect(code).toBe(0);
    expect(stdout.match(/(?<=^ {2})[a-z][\w-]*/gm).sort()).toEqual(COMMANDS.toSorted());
    for (const name of COMMANDS) {
      const help = await run(`${name} --help`);
      expect(help, name).toMatchObject({ code: 0, stderr: "" });
      expect(help.stdout).toContain(`Example: deno task ${name}`);
    }
  });

  for (
    const [line, text] of [
      ["conferi", "Did you mean conferir?"],
      ["--versao", "unknown option '--versao'"],
      ["agregar", "--rodada NAME is required"],
      ["agregar --rodad r", "Did you mean --rodada?"],
      ["agregar --rodada", "argument missing"],
      ["agregar --rodada r outra", "too many arguments"],
      ["agregar --rodada r --json=sim", "unknown option"],
      ["agregar --rodada r --version", "unknown option"],
      ["held-out pontua", "Did you mean pontuar?"],
      ["held-out -- pontuar -- --rodada r", "--cofre DIR is required"],
    ]
  ) {
    it(`refuses ${line}`, async () => {
      const { code, stdout, stderr } = await run(line);
      expect([code, stdout]).toEqual([2, ""]);
      expect(stderr).toMatch(/^error: .*--help\n$/);
      expect(stderr).toContain(text);
    });
  }

  it("takes no flag for another's value, unless an equals sign joins them", async () => {
    using space = createWorkspace();
    expect(await space.run("conferir", "--pagina", "-p.html")).toMatchObject({ code: 2 });
    expect(exists(space.path("-p.html"))).toBe(false);
    expect(await space.run("conferir", "--pagina=-p.html")).toMatchObject({ code: 0 });
    expect(exists(space.path("-p.html"))).toBe(true);
  });

  it("passes over a leading --, and takes what follows a later one as operands", async () => {
    using space = createWorkspace();
    Deno.writeTextFileSync(space.path("--help"), "EF01MA01");
    const { code, stdout } = await space.run("conferir", "--", "--json", "--", "--help");
    expect(code).toBe(0);
    expect(JSON.stringify(JSON.parse(stdout))).toContain("EF01MA01");
  });
});
