// Reference values are from SciPy 1.17.1 and statsmodels 0.15.0.
import { quantileSorted } from "d3-array";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createBootstrap, percentileInterval, rankIntervals } from "./bootstrap.ts";
import {
  areaUnderCurve,
  bestThreshold,
  cutoffs,
  fitSlope,
  itemsToSeparate,
} from "./exploration.ts";
import { clusteredRate, wilsonInterval } from "./intervals.ts";
import { holm, levelBeside, mcnemarExact, normalTail, signFlipTest } from "./significance.ts";
import { mean, sum, variance } from "./summary.ts";

const hits = [3, 0, 1, 2, 3, 0, 0, 3];
const counts = { hits, trials: hits.map(() => 3), weight: 1 };
const everything = [[...hits.keys()]];

describe("the bootstrap", () => {
  it("has the unbiased variance of a mean of clusters", () => {
    const ratios = createBootstrap(everything, { replicates: 40_000 })([counts]);
    expect(mean(ratios)).toBeCloseTo(0.5, 2);
    expect(variance(ratios) / (variance(hits) / 9 / hits.length)).toBeCloseTo(1, 1);
  });

  it("keeps each stratum's weight", () => {
    const ratios = createBootstrap([[0, 4, 7], [1, 5, 6], [2], [3]])([counts]);
    expect(new Set(ratios)).toEqual(new Set([0.5]));
  });

  it("repeats for a seed, and only for it", () => {
    const draw = (seed) => createBootstrap(everything, { seed, replicates: 50 })([counts]);
    expect(draw(1)).toEqual(draw(1));
    expect(draw(1)).not.toEqual(draw(2));
  });

  it("gives ranks that overlap only where scores do", () => {
    const series = (scoreAt) => Float64Array.from({ length: 100 }, (_, index) => scoreAt(index));
    const scores = [
      series(() => 9),
      series((i) => 5 + i % 2),
      series((i) => 6 - i % 2),
      series(() => 9),
    ];
    expect(rankIntervals(scores)).toEqual([[1, 1], [3, 4], [3, 4], [1, 1]]);
  });
});

const closeTo = (values) => values.map((value) => expect.closeTo(value, 12));

describe("intervals", () => {
  it("gives the Wilson interval of proportion_confint", () => {
    expect(wilsonInterval(0, 24)).toEqual(closeTo([0, 0.13797620467498026]));
    expect(wilsonInterval(1, 24)).toEqual(closeTo([0.8620237953250198, 1]));
    expect(wilsonInterval(0.25, 72)).toEqual(closeTo([0.1643905122547895, 0.3609350740434394]));
    expect(wilsonInterval(4.5 / 30.5, 30.5))
      .toEqual(closeTo([0.061973502771665204, 0.3119610725689688]));
  });

  it("gives the percentiles of numpy", () => {
    expect(percentileInterval(Float64Array.of(3, 1, 4, 1, 5, 9, 2, 6, 5, 3.5)))
      .toEqual(closeTo([1, 8.325]));
  });

  it("gives exactly the percentiles of a full sort, and leaves the replicates in order", () => {
    const withTies = fc.integer({ min: 0, max: 400 }).map((step) => step / 7);
    fc.assert(
      fc.property(fc.array(withTies, { minLength: 1, maxLength: 2000, size: "max" }), (values) => {
        const replicates = Float64Array.from(values);
        const sorted = replicates.toSorted();
        expect(percentileInterval(replicates))
          .toEqual([quantileSorted(sorted, 0.025), quantileSorted(sorted, 0.975)]);
        expect([...replicates]).toEqual(values);
      }),
    );
  });

  it("sizes a clustered rate by the cluster-robust variance of OLS", () => {
    const counts = { hits: [3, 0, 1, 2, 3, 0, 0, 3], trials: [3, 3, 3, 3, 3, 2, 3, 3] };
    expect(clusteredRate(counts).interval)
      .toEqual(closeTo([0.24320813007458475, 0.7873781595536951]));
  });

  it("counts clusters, not trials, at an extreme", () => {
    const rate = clusteredRate({ hits: Array(24).fill(0), trials: Array(24).fill(3) });
    expect(rate).toEqual({ rate: 0, interval: wilsonInterval(0, 24), isCollapsed: true });
  });
});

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
