// Reference values are from SciPy 1.17.1 and statsmodels 0.15.0.
import { describe, expect, it } from "vitest";
import { holm } from "./holm.ts";
import { clusteredRate, percentileInterval, wilsonInterval } from "./intervals.ts";
import { normalTail } from "./normal.ts";

const closeTo = (values) => values.map((value) => expect.closeTo(value, 12));

describe("numerics", () => {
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

  it("gives the Wilson interval of proportion_confint", () => {
    expect(wilsonInterval(0, 24)).toEqual(closeTo([0, 0.13797620467498026]));
    expect(wilsonInterval(1, 24)).toEqual(closeTo([0.8620237953250198, 1]));
    expect(wilsonInterval(0.25, 72)).toEqual(closeTo([0.1643905122547895, 0.3609350740434394]));
    expect(wilsonInterval(4.5 / 30.5, 30.5))
      .toEqual(closeTo([0.061973502771665204, 0.3119610725689688]));
  });

  it("gives the Holm p-values of multipletests", () => {
    expect(holm([0.01, 0.04, 0.03, 0.005, 0.5, 0.04]))
      .toEqual(closeTo([0.05, 0.12, 0.12, 0.03, 0.5, 0.12]));
  });

  it("gives the percentiles of numpy", () => {
    expect(percentileInterval(Float64Array.of(3, 1, 4, 1, 5, 9, 2, 6, 5, 3.5)))
      .toEqual(closeTo([1, 8.325]));
  });

  it("finds the same percentiles as a sort, among many ties", () => {
    const values = Float64Array.from({ length: 2001 }, (_, index) => index * 7919 % 331);
    const sorted = values.toSorted();
    expect(percentileInterval(values)).toEqual(closeTo([sorted[50], sorted[1950]]));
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
