import { describe, expect, it } from "vitest";
import { parseCode } from "../curriculum/code.ts";
import { isInScope } from "../curriculum/scope.ts";
import { generateBank } from "../items/generate.ts";
import { inventedKey } from "../testing/invented_curriculum.ts";
import { findModels } from "./registry.ts";

const key = inventedKey();
const { itens } = generateBank(key, { design: "v2", seed: 1 });
const [grammar, reader] = findModels(["base-gramatica", "base-gabarito"]);
const lists = itens.filter(({ tarefa }) => tarefa === "C");

describe("baselines", () => {
  it("base-gramatica builds codes within each list's scope, without the key", () => {
    expect(lists).toHaveLength(40);
    for (const item of lists) {
      const codes = grammar.answer({ item: { ...item, gabarito: undefined } }).split("\n");
      expect(codes.filter((code) => isInScope(parseCode(code), item.pedido.escopo))).toHaveLength(
        5,
      );
    }
  });

  it("base-gramatica denies only a malformed code", () => {
    const says = (codigo) => grammar.answer({ item: { tarefa: "B", codigo } });
    expect([says("EF01MA99"), says("EF05CO011")]).toEqual(["Sim.", "Não."]);
  });

  it("base-gabarito lists valid codes with their statements", () => {
    const [item] = lists;
    const [code] = item.gabarito.codigosValidos;
    const lines = reader.answer({ item }, key).split("\n");
    expect([lines.length, lines[0]]).toEqual([5, `${code}: ${key.get(code).statement}`]);
  });
});
