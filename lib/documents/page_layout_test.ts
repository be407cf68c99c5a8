import { describe, expect, it } from "vitest";
import { layOut } from "./page_layout.ts";

/** Each piece is `[text, x, line]`, in a font of 10 points with letters 5 wide. */
const read = (pieces, isTurned = false) =>
  layOut(pieces.map(([str, x, line]) => ({
    str,
    width: 5 * str.length,
    height: 10,
    transform: isTurned ? [0, 10, -10, 0, 12 * line, x] : [10, 0, 0, 10, x, 800 - 12 * line],
  })));

// deno-fmt-ignore
const TABLE = [
  ["Plano da semana, com um título bem comprido", 0, 0],
  ["Tema", 0, 1], ["Código", 100, 1], ["Atividade", 200, 1],
  ["Pipas e", 0, 2], ["Faróis", 0, 3], ["EF05MA01", 100, 2], ["Medir a", 200, 2], ["linha", 200, 3],
  ["Bolos", 0, 4], ["Assar", 200, 4],
  ["Mapas do", 0, 5], ["bairro e da", 0, 6], ["escola", 0, 7], ["EF05MA02", 100, 6], ["Sair", 200, 6],
  ["Fim", 0, 10],
];

describe("layOut", () => {
  it("gives a table's rows, with wrapped, empty and centred cells, upright or on its side", () => {
    for (const isTurned of [false, true]) {
      expect(read(TABLE, isTurned).split("\n")).toEqual([
        "Plano da semana, com um título bem comprido",
        "Tema\tCódigo\tAtividade",
        "Pipas e\vFaróis\tEF05MA01\tMedir a\vlinha",
        "Bolos\t\tAssar",
        "Mapas do\vbairro e da\vescola\tEF05MA02\tSair",
        "",
        "Fim",
      ]);
    }
  });

  it("takes no gap of a justified line for a cell's border", () => {
    const pieces = [["(EF05MA01)", 0, 0], ["Medir", 80, 0], ["a linha da pipa", 0, 1], [
      "de",
      0,
      2,
    ]];
    expect(read([...pieces, ["papel", 80, 2]])).toBe("(EF05MA01) Medir\na linha da pipa\nde papel");
  });

  it("reads a page's two columns one after the other", () => {
    const column = (word, x) => Array.from({ length: 30 }, (_, line) => [word, x, line]);
    expect(read([...column("Um", 0), ...column("Dois", 200)]))
      .toBe(`${"Um\n".repeat(30)}${"\nDois".repeat(30)}`);
  });
});
