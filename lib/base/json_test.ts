import { Buffer } from "node:buffer";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { useLimits } from "../testing/document_files.ts";
import { createWorkspace } from "../testing/workspace.ts";
import { listFolder, writeAtomically } from "./files.ts";
import { readJson, readJsonLines } from "./json.ts";

const schema = z.looseObject({ t: z.string() });

function read(contents) {
  using space = createWorkspace();
  writeAtomically(space.path("a.jsonl"), contents);
  return [...readJsonLines(schema, space.path("a.jsonl"))];
}

describe("JSON files", () => {
  it("read the same with a byte order mark", () => {
    using space = createWorkspace();
    const text = '{"t":"ação"}';
    const marked = `\ufeff${text}`;
    for (const [given, encoding] of [[marked, "utf8"], [marked, "utf16le"]]) {
      writeAtomically(space.path("a.json"), Buffer.from(given, encoding));
      expect(readJson(schema, space.path("a.json"))).toEqual({ t: "ação" });
    }
  });
});

describe("JSONL files", () => {
  it("accept a BOM, CRLF, blank lines, no final newline and unknown fields", () => {
    expect(read('\ufeff{"t":"a","x":1}\r\n\r\n{"t":"b"}'))
      .toEqual([{ record: { t: "a", x: 1 }, line: 1 }, { record: { t: "b" }, line: 3 }]);
  });

  it("keep a character that straddles two reads", () => {
    const t = "a" + "ç".repeat(100_000);
    expect(read(`{"t":"${t}"}\n{"t":"é"}\n`).map(({ record }) => record.t)).toEqual([t, "é"]);
  });

  it("name the line and the field of a fault", () => {
    expect(() => read('{"t":"a"}\n{"t":')).toThrow(/a.jsonl:2: not valid JSON/);
    expect(() => read('{"t":"a"}\n\n{"t":1}')).toThrow(/a.jsonl:3: t: /);
    expect(() => read(Uint8Array.from('{"t":"ç"}', (c) => c.charCodeAt(0)))).toThrow(
      /:1: not UTF-8/,
    );
    const late = Buffer.from('{"t":"a"}\n'.repeat(9000) + '{"t":"ç"}\n', "latin1");
    expect(() => read(late)).toThrow(/:9001: not UTF-8/);
    using _ = useLimits({ lineBytes: 1 << 20 });
    expect(() => read("x".repeat(2 << 20))).toThrow(/:1: line is over 1 MiB/);
  });

  it("keep their old contents when writing fails midway", () => {
    using space = createWorkspace();
    const path = space.path("d", "a.jsonl");
    writeAtomically(path, "old");
    function* pieces() {
      yield "new";
      throw new Error("midway");
    }
    expect(() => writeAtomically(path, pieces())).toThrow("midway");
    expect([Deno.readTextFileSync(path), listFolder(space.path("d"))]).toEqual(["old", [
      "a.jsonl",
    ]]);
  });
});
