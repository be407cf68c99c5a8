import { describe, expect, it } from "vitest";
import { mcnemarExact } from "./mcnemar.ts";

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
