import { describe, expect, it } from "vitest";
import { levelBeside, signFlipTest } from "./sign_flip.ts";
import { sum } from "./summary.ts";

describe("signFlipTest", () => {
  it("gives the share of all choices of signs that sum to as much", () => {
    for (const values of [[], [0, 0], [1, 1, 1, 1, 1], [3, -1, 2, 0, 6, -2, 1, 3], [-1, -2]]) {
      const sums = Array.from(
        { length: 2 ** values.length },
        (_, signs) => sum(values.map((value, at) => signs >> at & 1 ? value : -value)),
      );
      expect(signFlipTest(values).p)
        .toBeCloseTo(sums.filter((one) => one >= sum(values)).length / sums.length, 12);
    }
  });

  it("shares the 5% only with the tests that could have used some", () => {
    const [still, few, many] = [0, 3, 5].map((size) => signFlipTest(Array(size).fill(1)));
    expect(levelBeside([still, few], 0.05)).toBeCloseTo(0.05, 5);
    expect(levelBeside([many], 0.05)).toBeCloseTo(1 / 32, 5);
  });
});
