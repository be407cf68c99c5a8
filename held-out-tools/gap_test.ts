import { describe, expect, it } from "vitest";
import { readCommittedResults } from "../lib/published/cached_verdicts.ts";
import { measureGaps, rounded } from "./gap.ts";
import { simulateFalseAlarms, simulatePower, smallestDetectableGap } from "./mod.ts";

/** 100 items, of which the first `right` are right. */
const side = (right: number) => Array.from({ length: 100 }, (_, item) => item < right ? 100 : 0);
const gapsOf = (...models: [number, number][]) =>
  measureGaps([{
    weight: 1,
    public: models.map(([seen]) => side(seen)),
    private: models.map(([, unseen]) => side(unseen)),
  }]);
const conclusionsOf = (...models: [number, number][]) =>
  gapsOf(...models).map(({ conclusion }) => conclusion);

describe("measureGaps", () => {
  it("agrees with the formulas worked by hand", () => {
    const [result] = gapsOf([70, 50]);
    expect(result?.gap).toBe(20);
    // sqrt((2100 + 2500) / 99), and z = 20 / sqrt(2400 × 200 / 199 × 2 / 100) = 2.880
    expect(result?.standardError).toBeCloseTo(6.8165, 3);
    expect(result?.adjustedP).toBeCloseTo(0.00199, 4);
    expect(rounded(result!)).toEqual({ gap: 20, ic95: [6, 34], conclusao: "memorizacao" });
  });

  it("weighs strata by their weights, not their sizes", () => {
    const [result] = measureGaps([
      { weight: 0.25, public: [side(60)], private: [side(20)] },
      { weight: 0.75, public: [[100, 0]], private: [[0, 100]] },
    ]);
    expect(result?.gap).toBe(10);
  });

  it("accuses nobody of a gap that three models share, which two cannot tell", () => {
    expect(conclusionsOf([70, 50], [70, 50], [70, 50])).not.toContain("memorizacao");
    expect(conclusionsOf([70, 50], [70, 50])).toEqual(["memorizacao", "memorizacao"]);
  });

  it("accuses no model merely because the others do worse on public items", () => {
    expect(conclusionsOf([50, 50], [20, 50], [20, 50])[0]).toBe("inconclusivo");
  });

  it("corrects for the size of the roster", () => {
    expect(conclusionsOf([63, 50])).toEqual(["memorizacao"]);
    expect(conclusionsOf([63, 50], [50, 50])[0]).toBe("inconclusivo");
  });

  it("gives numbers for models that are always right or always wrong", () => {
    const none = { gap: 0, ic95: [0, 0], conclusao: "sem_evidencia" };
    expect(gapsOf([0, 0], [100, 100], [100, 0]).map(rounded))
      .toEqual([none, none, { gap: 100, ic95: [100, 100], conclusao: "memorizacao" }]);
  });
});

describe("on the real answers of August", () => {
  const { outcomes } = readCommittedResults("oficial-seca-2026-08");

  it("accuses some model in at most 5% of 1,000 random splits", () => {
    const { anyAccused, coverage } = simulateFalseAlarms(outcomes, { trials: 1000 });
    expect(anyAccused).toBeGreaterThan(0);
    expect(anyAccused).toBeLessThanOrEqual(0.05);
    expect(coverage).toBeGreaterThan(0.93);
  });

  it("flags injected memorization, and clears most clean models", () => {
    expect(simulatePower(outcomes, 0, { trials: 190 }).cleared).toBeGreaterThan(0.85);
    expect(simulatePower(outcomes, 0.5, { trials: 190 }).flagged).toBeGreaterThan(0.85);
    const gap = smallestDetectableGap(outcomes, { trials: 57 });
    expect(gap).toBeGreaterThan(5);
    expect(gap).toBeLessThan(9);
  });

  it("refuses a round in which a model lacks items", () => {
    const partial = outcomes.filter((o) => o.modelo !== outcomes[0]?.modelo || o.tarefa !== "D");
    expect(() => simulateFalseAlarms(partial)).toThrow("the same items");
  });
});
