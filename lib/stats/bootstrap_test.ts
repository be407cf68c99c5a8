import { describe, expect, it } from "vitest";
import { createBootstrap, rankIntervals } from "./bootstrap.ts";
import { mean, variance } from "./summary.ts";

const hits = [3, 0, 1, 2, 3, 0, 0, 3];
const counts = { hits, trials: hits.map(() => 3) };
const everything = [[...hits.keys()]];

describe("the bootstrap", () => {
  it("has the unbiased variance of a mean of clusters", () => {
    const ratios = createBootstrap(everything, { replicates: 40_000 }).ratios(counts);
    expect(mean(ratios)).toBeCloseTo(0.5, 2);
    expect(variance(ratios) / (variance(hits) / 9 / hits.length)).toBeCloseTo(1, 1);
  });

  it("keeps each stratum's weight", () => {
    const ratios = createBootstrap([[0, 4, 7], [1, 5, 6], [2], [3]]).ratios(counts);
    expect(new Set(ratios)).toEqual(new Set([0.5]));
  });

  it("repeats for a seed, and only for it", () => {
    const draw = (seed) => createBootstrap(everything, { seed, replicates: 50 }).ratios(counts);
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
