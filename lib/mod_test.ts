import { describe, expect, it } from "vitest";
import { projectPath } from "./base/files.ts";

/** Zod's own, which users import from zod. */
const FOREIGN_TYPES = ["output", "ZodObject", "ZodType"];

describe("the entry points", () => {
  it("export every type of this project that their signatures use", async () => {
    const { stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["doc", "--lint", "lib/mod.ts", "lib/core.ts", "lib/internal.ts"],
      cwd: projectPath(""),
      env: { NO_COLOR: "1" },
    }).output();
    const hidden = new TextDecoder().decode(stderr).matchAll(/references private type '([^']+)'/g);
    expect([...new Set(hidden.map(([, name]) => name))].sort()).toEqual(FOREIGN_TYPES.toSorted());
  });
});
