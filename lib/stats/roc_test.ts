import { describe, expect, it } from "vitest";
import { areaUnderCurve, bestThreshold, cutoffs } from "./roc.ts";

const signals = (wrong, right) => [
  ...right.map((score) => ({ score, isWrong: false })),
  ...wrong.map((score) => ({ score, isWrong: true })),
];

describe("a check's curve", () => {
  it("flags the scores under each threshold, and keeps ties together", () => {
    expect(cutoffs(signals([0, 0.5], [0.5, 1]))).toEqual([
      { threshold: 0, caught: 0, falseAlarms: 0 },
      { threshold: 0.5, caught: 0.5, falseAlarms: 0 },
      { threshold: 1, caught: 1, falseAlarms: 0.5 },
      { threshold: Infinity, caught: 1, falseAlarms: 1 },
    ]);
  });

  it("has the area that counting pairs gives, and its best threshold", () => {
    // Of 12 pairs, the wrong answer is lower in 10 and tied in 1.
    const mixed = signals([0.1, 0.2, 0.7], [0.6, 0.7, 0.9, 1]);
    expect(areaUnderCurve(mixed)).toBeCloseTo(10.5 / 12);
    expect(bestThreshold(mixed)).toBe(0.6);
    expect(areaUnderCurve(signals([1, 1], [1]))).toBe(0.5);
  });

  it("gives no figure without answers of both kinds", () => {
    expect(areaUnderCurve(signals([0, 1], []))).toBeUndefined();
    expect(bestThreshold([])).toBeUndefined();
  });
});

describe("a signal with a value missing", () => {
  it("is left out, and not taken for 0 or for a right answer", () => {
    const whole = [{ score: 0.2, isWrong: true }, { score: 0.9, isWrong: false }];
    const gaps = [{ score: null, isWrong: false }, { score: 0.1, isWrong: null }];
    expect(areaUnderCurve([...whole, ...gaps])).toBe(1);
    expect(bestThreshold([...whole, ...gaps])).toBe(0.9);
  });
});
