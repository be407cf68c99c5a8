import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { createWorkspace } from "../../testing/workspace.ts";
import { linkScript } from "./link_script.ts";

function link(files) {
  using space = createWorkspace();
  for (const [name, text] of Object.entries(files)) Deno.writeTextFileSync(space.path(name), text);
  return linkScript(pathToFileURL(space.path("main.ts")));
}

describe("linkScript", () => {
  it("runs each module once, in its own scope, and never follows a type import", () => {
    const script = link({
      "count.ts": 'const name: string = "count"; seen.push(name);\nexport const one = 1;',
      "add.ts": 'import { one } from "./count.ts";\nconst name = "add";\n' +
        "/** Adds. */\nexport function add(n: number): number { return n + one; }",
      "main.ts": 'import type { T } from "./missing.ts";\nimport {\n  add,\n  type U,\n} from ' +
        '"./add.ts";\r\nimport { one } from "./count.ts";\nseen.push(add(one as T));',
    });
    const seen = [];
    new Function("seen", script)(seen);
    expect(seen).toEqual(["count", 2]);
    expect(script).not.toContain("\r");
  });

  it("refuses what it cannot link, or what would end the script element", () => {
    for (const text of ['import { z } from "zod";', "export default 1;", 'a("</SCRIPT>");']) {
      expect(() => link({ "main.ts": text })).toThrow(/main\.ts: cannot go into a page/);
    }
  });
});
