// Reference values are from SciPy 1.17.1 and statsmodels 0.15.0.
import { quantileSorted } from "d3-array";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { clusteredRate, percentileInterval, wilsonInterval } from "./intervals.ts";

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
