import { describe, expect, it } from "vitest";
import { createWorkspace } from "../testing/workspace.ts";
import { modelsFlag } from "./run_flags.ts";

function rosterOf(text) {
  using workspace = createWorkspace();
  Deno.writeTextFileSync(workspace.path("elenco"), text);
  return modelsFlag.schema.parse(`@${workspace.path("elenco")}`);
}

describe("--modelos", () => {
  it("takes ids, or a roster as people type it", () => {
    expect(modelsFlag.schema.parse("a, b")).toEqual(["a", "b"]);
    expect(rosterOf('\ufeff# novembro\r\na  # caro\r\n\r\nb, "c";a')).toEqual(["a", "b", "c"]);
  });

  it("names the line of a bad id, and refuses an empty roster", () => {
    expect(() => rosterOf("a\n../b")).toThrow("elenco:2");
    expect(() => rosterOf("# nada\n")).toThrow("names no model");
  });
});
