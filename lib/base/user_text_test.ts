import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { InputError } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { readUserText } from "./user_text.ts";

describe("readUserText", () => {
  const path = Deno.makeTempFileSync();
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
        words.map((chosen) => `código ${chosen.join(" ")}`),
        fc.constantFrom(...encodings),
        fc.constantFrom("\n", "\r\n", "\r"),
        (text, encode, lineEnd) => {
          expect(read(encode(text.replaceAll("\n", lineEnd)))).toBe(text);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  it("reads the files that statistical detectors misjudge", () => {
    for (
      const text of ["a-001;Sim.\n".repeat(30_000) + "não", "BM;é isso", "id;resposta\n1;Não."]
    ) {
      expect([read(latin1(text)), read(Buffer.from(text))]).toEqual([text, text]);
    }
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

  it("names a workbook for what it is", () => {
    expect(() => read(latin1("PK\x03\x04\x14\0"))).toThrow(/\.xlsx.*CSV UTF-8/);
  });

  it("does not guess at mixed or Mac encodings", () => {
    const mixed = Buffer.concat([Buffer.from("não\nsim\n"), latin1("não\n")]);
    expect(() => read(mixed)).toThrow(":3: neither UTF-8 nor Windows-1252");
    expect(() => read(latin1("sim\nn\x8bo"))).toThrow(":2: neither");
  });

  it("refuses a line that is too long, and too many lines", () => {
    expect(() => read(Buffer.alloc(LIMITS.lineBytes + 1, ";"))).toThrow(":1: line is over 32 MiB");
    expect(() => read(Buffer.alloc(2_000_001, "\n"))).toThrow("limit of 2,000,000 lines");
  });

  it("refuses a file over the limit without reading it", () => {
    Deno.truncateSync(path, LIMITS.wholeFileBytes * 2);
    expect(() => readUserText(path)).toThrow("512 MiB is over the limit of 256 MiB");
  });
});
