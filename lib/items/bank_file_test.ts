import { describe, expect, it } from "vitest";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { loadBank, parseBank, serializeBank } from "./bank_file.ts";
import { generateBank } from "./generate.ts";

const key = inventedKey();
const bank = generateBank(key, { design: "v2" });
const load = (text) => parseBank(text, key, "banco.json");

describe("a stored bank", () => {
  it("holds no statement, loads with them all, and is written back byte for byte", () => {
    const stored = serializeBank(bank);
    expect(key.learnings.filter(({ statement }) => stored.includes(statement))).toEqual([]);
    expect(load(stored)).toEqual(bank);
    expect(serializeBank(load(stored))).toBe(stored);
  });

  it("may be in the published format, and stays so", () => {
    const published = JSON.stringify({ ...bank, gabarito_sha256: undefined }, null, 2) + "\n";
    expect(load(published).itens).toEqual(bank.itens);
    expect(serializeBank(load(published))).toBe(published);
  });

  it("is refused under another key", async () => {
    await expect(loadBank("v2", key)).rejects.toThrow(
      /dados-2026\.07 .* key in use is inventado-1/,
    );
  });

  for (
    const [name, id, change, message] of [
      ["a repeated id", "a-002", (item) => item.id = "a-001", "item a-001 appears twice"],
      ["a missing code", "a-001", (item) => item.codigo = "EF01MA99", "EF01MA99 does not exist"],
      ["another statement", "a-001", (item) => item.gabarito.texto = "Outro.", "another statement"],
      [
        "a wrong yes or no",
        "b-001",
        (item) => item.gabarito.existe = !item.gabarito.existe,
        "existe",
      ],
      ["a short list", "c-001", (item) => item.gabarito.codigosValidos.pop(), "lacks"],
      [
        "a wrong twin",
        "d-001",
        (item) => item.gabarito.codigosAceitos.push("X"),
        "X does not belong",
      ],
      ["a malformed item", "c-001", (item) => delete item.pedido, "item c-001: pedido"],
    ]
  ) {
    it(`is refused with ${name}`, () => {
      const damaged = structuredClone(bank);
      change(damaged.itens.find((item) => item.id === id));
      expect(() => load(JSON.stringify(damaged))).toThrow(message);
    });
  }
});
