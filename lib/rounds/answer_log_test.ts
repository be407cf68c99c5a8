import { describe, expect, it } from "vitest";
import { exists } from "../base/files.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { assertUnlocked, LockedError, mendLastLine, openAnswerLog } from "./answer_log.ts";

describe("an answer log", () => {
  it("has one writer at a time, whose half-written line nobody mends", () => {
    using workspace = createWorkspace();
    const path = workspace.path("log");
    {
      using log = openAnswerLog(path);
      log.append({ a: 1 });
      Deno.writeTextFileSync(path, '{"a"', { append: true });
      expect(() => openAnswerLog(path)).toThrow(LockedError);
      expect(() => assertUnlocked(path)).toThrow(LockedError);
      expect(mendLastLine(path)).toBe(false);
    }
    expect(mendLastLine(path)).toBe(true);
    using log = openAnswerLog(path);
    log.append({ a: 2 });
    expect(Deno.readTextFileSync(path)).toBe('{"a":1}\n{"a":2}\n');
  });

  it("leaves no file if nothing was written", () => {
    using workspace = createWorkspace();
    openAnswerLog(workspace.path("log"))[Symbol.dispose]();
    expect(exists(workspace.path("log"))).toBe(false);
  });

  it("is mended wherever a write is cut, even inside a letter", () => {
    using workspace = createWorkspace();
    const path = workspace.path("log");
    const line = '{"a":"ação"}\n';
    const bytes = new TextEncoder().encode(line + line);
    for (let size = bytes.length / 2; size <= bytes.length; size++) {
      Deno.writeFileSync(path, bytes.subarray(0, size));
      mendLastLine(path);
      expect(Deno.readTextFileSync(path)).toBe(line.repeat(size >= bytes.length - 1 ? 2 : 1));
    }
  });

  it("keeps a last line that no run could have written", () => {
    using workspace = createWorkspace();
    // The second is a whole file, saved with the old Mac's line ends.
    for (const text of ["{}\nminhas notas", '{"a":1}\r{"a":2}\r']) {
      Deno.writeTextFileSync(workspace.path("log"), text);
      expect(mendLastLine(workspace.path("log"))).toBe(false);
      expect(Deno.readTextFileSync(workspace.path("log"))).toBe(text);
    }
  });
});
