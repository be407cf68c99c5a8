import { describe, expect, it } from "vitest";
import { holm, levelBeside, mcnemarExact, normalTail, signFlipTest } from "./significance.ts";
import { sum } from "./summary.ts";

/** The same probability in whole numbers. */
function byCounting(fewer, more) {
  const total = BigInt(fewer + more);
  let [ways, tail] = [1n, 0n];
  for (let count = 0n; count <= fewer; count++) {
    tail += ways;
    ways = ways * (total - count) / (count + 1n);
  }
  return Math.min(1, Number(2n * tail * 10n ** 30n / 2n ** total) / 1e30);
}

describe("mcnemarExact", () => {
  it("gives the binomial tails, either way round", () => {
    expect(mcnemarExact(0, 5)).toBeCloseTo(2 / 32, 12);
    expect(mcnemarExact(9, 1)).toBeCloseTo(22 / 1024, 12);
  });

  it("is 1 with no discordant pair, or with a tie", () => {
    expect([mcnemarExact(0, 0), mcnemarExact(7, 7)]).toEqual([1, 1]);
  });

  it("stays exact with thousands of pairs", () => {
    for (const [fewer, more] of [[40, 61], [950, 1050], [4800, 5200]]) {
      expect(mcnemarExact(fewer, more) / byCounting(fewer, more)).toBeCloseTo(1, 8);
    }
  });
});

// Reference values are from SciPy 1.17.1 and statsmodels 0.15.0.
describe("p-values", () => {
  it("gives the normal tail of scipy.stats.norm.sf, far out too", () => {
    for (
      const [z, tail] of [
        [-1.5, 0.9331927987311419],
        [0, 0.5],
        [0.3, 0.3820885778110474],
        [1.96, 0.024997895148220435],
        [3, 0.0013498980316300933],
        [3.01, 0.0013062384487694675],
        [6, 9.865876450376946e-10],
        [12, 1.776482112077653e-33],
      ]
    ) expect(normalTail(z) / tail).toBeCloseTo(1, 10);
  });

  it("gives the Holm p-values of multipletests", () => {
    expect(holm([0.01, 0.04, 0.03, 0.005, 0.5, 0.04]))
      .toEqual([0.05, 0.12, 0.12, 0.03, 0.5, 0.12].map((p) => expect.closeTo(p, 12)));
  });

  it("gives each test its weight's share of the error rate", () => {
    expect(holm([0.04, 0.004, 0.3], [8, 1, 1]))
      .toEqual([0.045, 0.04, 0.3].map((p) => expect.closeTo(p, 12)));
  });
});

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
