import { describe, expect, it } from "vitest";
import { roundChanges } from "./round_changes.ts";

const row = (id, changes = {}) => ({
  id,
  nome: id,
  modo: "seco",
  empresa: null,
  tier: null,
  nota: 50,
  rotas: { "m (via A)": 10 },
  max_tokens: 1024,
  ...changes,
});
const changesOf = (before, after) => roundChanges({ modelos: before }, { modelos: after });
const kindsOf = (before, after) => changesOf(before, after).map(({ tipo }) => tipo);

describe("roundChanges", () => {
  it("tells a repeated measurement from other settings and another snapshot", () => {
    const kindOf = (changes) => kindsOf([row("m")], [row("m", changes)])[0];
    expect(kindOf({ rotas: { "m (via B)": 1, "m (via A)": 9 } })).toBe("remedido");
    expect(kindOf({ rotas: { "m (via B)": 10 } })).toBe("configuracao");
    expect(kindOf({ max_tokens: 4096 })).toBe("configuracao");
    expect(changesOf([row("m")], [row("m", { rotas: { "m-2 (via A)": 10 }, nota: 47 })]))
      .toMatchObject([{ tipo: "nova_versao", diferenca: -3, mudancas: ["versao: m → m-2"] }]);
  });

  it("names a successor only when one model of a company and tier replaces one", () => {
    const line = { empresa: "E", tier: "t" };
    expect(changesOf([row("a", line)], [row("b", line)]))
      .toMatchObject([{ tipo: "sucessor", nome: "a → b" }]);
    expect(kindsOf([row("a", line)], [row("b", line), row("c", line)]))
      .toEqual(["estreia", "estreia", "saida"]);
    expect(kindsOf([row("a", line)], [row("a", line), row("b", line)]))
      .toEqual(["remedido", "estreia"]);
    expect(kindsOf([row("a")], [row("b"), row("base-sim", { linha_de_base: true })]))
      .toEqual(["estreia", "saida"]);
  });
});
