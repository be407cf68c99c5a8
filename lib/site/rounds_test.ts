import { describe, expect, it } from "vitest";
import { monthIn } from "./rounds.ts";

describe("a round's month", () => {
  it("comes from a date or a name, and never from other digits", () => {
    expect(["2026-08-14", "oficial-seca-2026-11"].map(monthIn)).toEqual(["2026-08", "2026-11"]);
    expect(["ano-2026-27", "lote-1000-1200", "14/08/2026"].map(monthIn)).toEqual(["", "", ""]);
  });
});
