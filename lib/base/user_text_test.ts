import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { useLimits } from "../testing/document_files.ts";
import { InputError } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { readUserText } from "./user_text.ts";

describe("readUserText", () => {
  const path = Deno.makeTempFileSync({ suffix: ".csv" });
  afterAll(() => Deno.removeSync(path));
  const read = (bytes) => {
    Deno.writeFileSync(path, bytes);
    return readUserText(path);
  };
  const latin1 = (text) => Buffer.from(text, "latin1");

  it("gives the same text whatever the encoding, line ends and accents", () => {
    const encodings = [
      (text) => Buffer.from(text),
      (text) => Buffer.from(`\ufeff${text.normalize("NFD")}`),
      (text) => Buffer.from(text, "utf16le"),
      (text) => Buffer.from(text, "utf16le").swap16(),
      (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
      (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
      (text) => latin1(text.replaceAll("“", "\x93").replaceAll("”", "\x94")),
    ];
    const words = fc.array(fc.constantFrom("não", "AÇÃO", "“É”", "“IRMÃ”", "5º", "a;b", "\n"));
    fc.assert(
      fc.property(
        words.map((chosen) => `item_id;parafrase;código;resposta\n${chosen.join(" ")}`),
        fc.constantFrom(...encodings),
        fc.constantFrom("\n", "\r\n", "\r"),
        (text, encode, lineEnd) => {
          expect(read(encode(text.replaceAll("\n", lineEnd)))).toBe(text);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  it("reads a short file, and one whose first accent comes late", () => {
    for (
      const text of ["a-001;Sim.\n".repeat(30_000) + "não", "id;resposta\n1;Não."]
    ) {
      expect([read(latin1(text)), read(Buffer.from(text))]).toEqual([text, text]);
    }
  });

  it("reads UTF-8 with one accent or emoji, late or under another declared encoding", () => {
    for (const before of ["", "a-001;Sim.\n".repeat(30_000), '<meta charset="iso-8859-1">']) {
      for (const text of ["é", "5º", "😀", "✅ feito"]) {
        expect(read(Buffer.from(before + text))).toBe(before + text);
      }
    }
  });

  it("reads UTF-8 that opens as a binary format does", () => {
    expect(read(Buffer.from("BM;é isso"))).toBe("BM;é isso");
  });

  it("reads any bytes as clean text or refuses them", () => {
    fc.assert(
      fc.property(fc.uint8Array(), (bytes) => {
        try {
          expect(read(bytes)).not.toMatch(/[\0\r]/);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  it("refuses a binary file, and text that breaks the encoding that it names", () => {
    expect(() => read(latin1("PK\x03\x04\x14\0"))).toThrow(/not text.*CSV UTF-8/);
    expect(() => read(latin1("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"))).toThrow(":1: not UTF-8 text");
    const marked = Buffer.concat([Buffer.from("\ufeffnão\nsim\n"), latin1("não\n")]);
    expect(() => read(marked)).toThrow(":3: not UTF-8 text");
  });

  it("refuses bytes that Windows-1252 does not have, as in a Mac file", () => {
    expect(() => read(latin1("id;resposta\n1;Educa\x8d\x8bo"))).toThrow(":2: not UTF-8 text");
  });

  it("refuses a line that is too long, and too many lines", () => {
    using _ = useLimits({ lineBytes: 1 << 20, wholeFileLines: 2000 });
    expect(() => read(Buffer.alloc(LIMITS.lineBytes + 1, ";"))).toThrow(":1: line is over 1 MiB");
    expect(() => read(Buffer.alloc(2001, "\n"))).toThrow("limit of 2,000 lines");
  });

  it("refuses a file over the limit without reading it", () => {
    Deno.truncateSync(path, LIMITS.wholeFileBytes * 2);
    expect(() => readUserText(path)).toThrow("512 MiB is over the limit of 256 MiB");
  });
});
