import { describe, expect, it } from "vitest";
import { isWellFormed, parseCode } from "./code.ts";
import { parseCurriculumPart, partSlug } from "./part.ts";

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

describe("parseCurriculumPart", () => {
  for (
    const [names, slug] of [
      [{ etapa: "EF", componente: "MA", ano: "6-9" }, "ef-ma-6-9"],
      [{ componente: "Matemática", ano: "do 6º ao 9º ano" }, "ef-ma-6-9"],
      [{ etapa: "ensino fundamental", componente: "matematica", ano: "9,8, 6o e 7°" }, "ef-ma-6-9"],
      [{ componente: "MATEMÁTICA".normalize("NFD"), ano: "anos finais" }, "ef-ma-6-9"],
      [{ componente: "português e Ed. Física", ano: "sétimo" }, "ef-ef-lp-7"],
      [{ ano: "01–02; 4.º" }, "ef-1+2+4"],
      [{ componente: "matemática" }, "ef-ma-em-mat"],
      [{ etapa: "Médio", componente: "Ciências da Natureza,lp" }, "em-cnt-lp"],
      [{ componente: "Corpo, gestos e movimentos, Ciências" }, "ei-cg-ef-ci"],
      [{ etapa: "Ensino Fundamental II", componente: "Artes" }, "ef-ar-6-9"],
      [{ etapa: "EM e infantil" }, "ei-em"],
      [{ etapa: "EF,EM", ano: "9" }, "ef-9-em"],
    ]
  ) {
    it(`reads ${Object.values(names).join(" / ")}`, () =>
      expect(partSlug(parseCurriculumPart(names))).toBe(slug));
  }

  for (
    const [names, message] of [
      [{ componente: "MA,Física" }, /"fisica" is unknown.*CNT \(Ciências da Natureza/],
      [{ componente: "EF" }, "is both"],
      [{ etapa: "EF,EM", componente: "História" }, "names nothing of Ensino Médio"],
      [{ etapa: "EM", ano: "1" }, "--ano goes with Ensino Fundamental"],
      [{ ano: "9-6" }, "not understood"],
      [{ ano: "10" }, "not understood"],
      [{ etapa: "," }, "is unknown"],
    ]
  ) {
    it(`refuses ${Object.values(names).join(" / ")}`, () =>
      expect(() => parseCurriculumPart(names)).toThrow(message));
  }
});
