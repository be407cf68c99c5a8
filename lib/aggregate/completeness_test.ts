import { describe, expect, it } from "vitest";
import { plansIn } from "./completeness.ts";

const run = (more, model) => ({
  modo: "seco",
  itens_versao: "v2",
  modelos: [{ id: "m", ...model }],
  ...more,
});
const planOf = (...execucoes) => plansIn({ execucoes })[0];

describe("plansIn", () => {
  it("takes the largest of a model's runs, with its marks", () => {
    const bank = { perguntas_do_banco: 120, itens_versao: "meu" };
    const def = { sistema_sha256: "ab" };
    expect(planOf(run(bank, { perguntas: 90, def }), run(bank, { perguntas: 30, def })))
      .toMatchObject({ perguntas: 90, perguntas_do_banco: 120, sistema: true, importado: false });
  });

  it("works out the questions set from a manifest of release 0.1.0", () => {
    const flags = { limite: null, parafrases: 3 };
    const resultado = { registros: 10, faltam: 215 };
    expect([
      planOf(run({ flags, itens_versao: "meu" }, { resultado })),
      planOf(run({ flags: { ...flags, fatia: "1/4" } }, { resultado })),
      planOf(run({ flags: { limite: 40, parafrases: 1 } })),
      planOf(run({ flags, importacao: {} }, { resultado: { registros: 10 } })),
    ].map(({ perguntas }) => perguntas)).toEqual([225, 900, 40, 900]);
  });
});
