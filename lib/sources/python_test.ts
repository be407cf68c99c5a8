import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createWorkspace } from "../testing/workspace.ts";
import { projectPath } from "../base/files.ts";

/** What findPython says, under the commands' own permissions, when PATH holds only these scripts. */
async function foundAmong(scripts) {
  using space = createWorkspace();
  const PATH = space.path("bin");
  Deno.mkdirSync(PATH);
  for (const [name, line] of Object.entries(scripts)) {
    Deno.writeTextFileSync(join(PATH, name), `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  }
  Deno.writeTextFileSync(
    space.path("main.ts"),
    `import { findPython } from ${JSON.stringify(projectPath("lib/sources/python.ts"))};
    console.log(await findPython().catch((error) => error.message));`,
  );
  const args = ["run", "-q", "-c", projectPath("deno.json"), "-P=data", space.path("main.ts")];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args, env: { PATH } }).output();
  return new TextDecoder().decode(stdout).trim();
}

describe.skipIf(Deno.build.os === "windows")("findPython", () => {
  it("takes the first name that starts Python 3", async () => {
    expect(await foundAmong({ python: "echo Python 3.12.1" })).toBe("python");
    const storeShortcut = "echo Install it from the store >&2; exit 1";
    const scripts = { python3: storeShortcut, python: "echo Python 2.7", py: "echo Python 3.13.0" };
    expect(await foundAmong(scripts)).toBe("py");
  });

  it("names what it looked for", async () => {
    expect(await foundAmong({})).toBe("Python 3 was not found as python3, python, py");
  });
});
