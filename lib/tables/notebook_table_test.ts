import { describe, expect, it } from "vitest";
import { table } from "./notebook_table.ts";

const rows = [
  { modelo: "<b>|um", taxa: 0.25, n: 1200, custo: 0.00004 },
  { modelo: "dois", taxa: null, n: 0, custo: 1.5 },
];

describe("table", () => {
  it("shows every field, with text as text, rates as percentages and gaps as dashes", () => {
    expect(table(rows).text.split("\n")).toEqual([
      "| modelo | taxa | n | custo |",
      "| :-- | --: | --: | --: |",
      "| &#60;b&#62;\\|um | 25.0% | 1,200 | 0.000040 |",
      "| dois | — | 0 | 1.500 |",
    ]);
  });

  it("says how many rows it leaves out, and cuts a long text", () => {
    const { text } = table(rows, { Model: "modelo" }, { limit: 1, width: 2 });
    expect(text).toBe("| Model |\n| :-- |\n| &#60;b… |\n\n*The first 1 of 2 rows.*");
  });

  it("names what is wrong with its input", () => {
    expect(table([]).text).toBe("*No rows.*");
    expect(() => table(rows, ["model"])).toThrow('no field "model". They have: modelo, taxa');
    expect(() => table(Promise.resolve(rows))).toThrow("await");
    expect(() => table(["a", "b"])).toThrow("array of rows");
    expect(() => table(rows, "modelo")).toThrow("columns, then options");
    expect(() => table(rows, { limit: 1 })).toThrow("columns, then options");
  });
});
