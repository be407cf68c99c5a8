import { describe, expect, it } from "vitest";
import { fitSlope, itemsToSeparate } from "./projection.ts";

const points = (pairs, group) => pairs.map(([x, y]) => ({ x, y, group }));

describe("fitSlope", () => {
  it("gives the least-squares slope and its robust interval", () => {
    // Residuals ∓0.3 and ±0.9 at x = ±1.5 and ±0.5 from the mean: variance 2 × 0.81 / 25.
    const { slope, ic95 } = fitSlope(points([[0, 0], [1, 2], [2, 1], [3, 3]]));
    expect(slope).toBeCloseTo(0.8);
    expect(ic95[1] - slope).toBeCloseTo(1.96 * Math.sqrt(2 * 0.81 / 25), 3);
  });

  it("does not take a gap between groups for a slope", () => {
    const both = [...points([[0, 9], [1, 10]], "a"), ...points([[8, 0], [9, 1]], "b")];
    expect(fitSlope(both).slope).toBeCloseTo(1);
    expect(fitSlope(both.map(({ x, y }) => ({ x, y }))).slope).toBeLessThan(0);
  });

  it("leaves out a point with a value missing, and refuses one that is no number", () => {
    const line = [[0, 1], [1, 3], [2, 5], [3, 7]];
    const gaps = [[4, null], [null, 9], [5, NaN], [6, undefined]];
    expect(fitSlope(points([...line, ...gaps]))).toMatchObject({ slope: 2, n: 4 });
    expect(fitSlope(points(gaps))).toBeUndefined();
    expect(() => fitSlope(points([...line, ["6º ano", 1]]))).toThrow('a number in "x"');
    expect(() => fitSlope([{ x: 1, taxa: 1 }])).toThrow('no field "y"');
  });

  it("gives none where x does not vary", () => {
    expect(fitSlope(points([[1, 0], [1, 1], [1, 2]]))).toBeUndefined();
    expect(fitSlope([])).toBeUndefined();
  });
});

describe("itemsToSeparate", () => {
  it("is 7.85 times the items when the lead is one standard error, and a quarter at two", () => {
    expect(itemsToSeparate({ diferenca: 1, ic95: [-0.96, 2.96] }, 100)).toBe(785);
    expect(itemsToSeparate({ diferenca: -2, ic95: [-3.96, -0.04] }, 100)).toBe(197);
    expect(itemsToSeparate({ diferenca: 0, ic95: [0, 0] }, 100)).toBe(Infinity);
  });

  it("is unknown for a difference or an interval that is missing", () => {
    for (const [diferenca, ic95] of [[null, [0, 1]], [1, null], [1, [null, 2]]]) {
      expect(itemsToSeparate({ diferenca, ic95 }, 100)).toBeNaN();
    }
  });
});
