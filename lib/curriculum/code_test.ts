import { describe, expect, it } from "vitest";
import { isWellFormed, parseCode } from "./code.ts";

describe("the code grammar", () => {
  it("reads each stage's parts", () => {
    expect(parseCode("EI02TS03")).toMatchObject({ stage: "EI", ageGroup: 2, component: "TS" });
    expect(parseCode("EF69CO04")).toMatchObject({ years: [6, 7, 8, 9], module: "computacao-2022" });
    expect(parseCode("EF03MA12")).toMatchObject({ years: [3], prefix: "EF03MA", number: 12 });
    expect(parseCode("EM13MAT305")).toMatchObject({ competence: 3, prefix: "EM13MAT3", number: 5 });
    expect(parseCode("EM13LP07")).toMatchObject({ component: "LP", module: "bncc-2018" });
  });

  it("refuses near misses", () => {
    for (const code of ["EF05CO011", "EF10MA01", "EF13LP01", "EI04EO01", "EM13MAT01", "ef01lp01"]) {
      expect(parseCode(code), code).toBeNull();
      expect(isWellFormed(code), code).toBe(false);
    }
  });
});
