import { describe, expect, it } from "vitest";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { keyTools } from "./key_tools.ts";

const key = inventedKey();
const tools = keyTools(key);
function call(name, args = {}) {
  const { schema, run } = tools.find((tool) => tool.name === `bncc_${name}`);
  return run(schema.parse(args));
}
const codesOf = ({ resultados }) => resultados.map(({ codigo }) => codigo);

describe("keyTools", () => {
  it("looks a code up, and says when it does not exist", () => {
    expect(call("lookup", { codigo: " ef03ma02 " }))
      .toMatchObject({ codigo: "EF03MA02", texto: key.get("EF03MA02").statement, anos: [3] });
    expect(call("lookup", { codigo: "EF03MA99" }).erro).toContain("não existe");
  });

  it("reads a code as the BNCC and people write it, in every tool", () => {
    const forms = [
      "(EF05MA04)",
      "[ef05ma04].",
      "**EF05MA04**",
      "EF 05 MA 04",
      "EF05 – MA04",
      "EF05_MA04",
      "EF05/MA04",
      "“EFO5MAO4”",
      "ＥＦ０５ＭＡ０４",
      "EF05\u200bMA04",
      "habilidade EF05MA04:",
      `(EF05MA04) ${key.get("EF05MA04").statement}`,
    ];
    for (const codigo of forms) {
      for (const name of ["lookup", "decodificar"]) {
        expect(call(name, { codigo }), codigo).toMatchObject({ codigo: "EF05MA04", existe: true });
      }
      expect(codesOf(call("buscar", { texto: codigo }))[0]).toBe("EF05MA04");
    }
    for (const { code } of key.learnings) {
      expect(call("lookup", { codigo: `(${code})` }).codigo).toBe(code);
    }
  });

  it("never makes a real code of a false one, or one answer of two codes", () => {
    for (const codigo of ["(EF05MA99)", "EF05MA041", "EF05MA04A", "XEF05MA04", "EF05MA4"]) {
      expect(call("lookup", { codigo }).existe, codigo).toBe(false);
    }
    expect(() => call("lookup", { codigo: "EF05MA04, EF05MA99" })).toThrow("um código por vez");
  });

  it("decodes a false code without vouching for it", () => {
    expect(call("decodificar", { codigo: "EF67MA03" }))
      .toMatchObject({ existe: false, componente: "Matemática", anos: [6, 7], numero: 3 });
    expect(call("decodificar", { codigo: "MA0301" }).erro).toBeDefined();
  });

  it("searches within a filter, up to a limit", () => {
    const texto = key.get("EF07HI04").statement;
    expect(codesOf(call("buscar", { texto, limite: 1 }))).toEqual(["EF07HI04"]);
    const filtered = codesOf(call("buscar", { texto, etapa: "EF", componente: "GE", ano: 2 }));
    expect(filtered.map((code) => code.slice(0, 6))).toEqual(Array(5).fill("EF02GE"));
  });

  it("pages a list without losing or repeating a code", () => {
    const pages = [1, 2, 3].map((pagina) => call("listar", { componente: "MA", ano: 4, pagina }));
    expect(pages[0]).toMatchObject({ total: 16, paginas: 2 });
    expect(pages.flatMap(codesOf))
      .toEqual(key.learnings.filter(({ prefix }) => prefix === "EF04MA").map(({ code }) => code));
  });

  it("reads arguments as models write them", () => {
    const loose = { etapa: "ensino fundamental", componente: "matematica", ano: "4º ano" };
    expect(call("listar", { ...loose, limite: 500, pagina: null }))
      .toEqual(call("listar", { etapa: "EF", componente: "MA", ano: 4, limite: 30 }));
    expect(call("listar", { etapa: "EM", componente: "MA", ano: 1 }).total).toBe(24);
    expect(call("listar", { etapa: "EM", componente: "Linguagens" }).total).toBe(44);
    expect(call("listar", { etapa: "EI", componente: "Computação", ano: "" }).total).toBe(6);
  });

  it("refuses what it cannot read, rather than list nothing", () => {
    expect(() => call("listar", { componente: "Alquimia" })).toThrow(/siglas/);
    expect(() => call("listar", { ano: "6 a 9" })).toThrow();
  });

  it("counts the key", () => {
    const { total, por_etapa, dataset_versao } = call("estatisticas");
    expect([total, dataset_versao]).toEqual([key.learnings.length, key.version]);
    expect(por_etapa.EI + por_etapa.EF + por_etapa.EM).toBe(total);
  });
});
