import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { inventedKey } from "../testing/invented_curriculum.ts";
import * as small from "../testing/small_items.ts";
import { alignWords, createLexicon, sharedInOrder, similarityOf } from "./alignment.ts";
import { fold } from "./fold.ts";
import { createFoldedMatcher, indexStatements } from "./matching.ts";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 3, numRuns: 300 });

describe("the alignment", () => {
  it("finds the longest common subsequence", () => {
    const slowly = ([a, ...restA], [b, ...restB]) => {
      if (a === undefined || b === undefined) return 0;
      if (a === b) return 1 + slowly(restA, restB);
      return Math.max(slowly(restA, [b, ...restB]), slowly([a, ...restA], restB));
    };
    const words = fc.array(fc.constantFrom(..."abcd"), { maxLength: 8 });
    check(words, words, (a, b) => sharedInOrder(a, b) === slowly(a, b));
  });

  it("gives back the offered text in runs, and the similarity that the matcher finds", () => {
    const offered = "Construir PIPAS de seda, com varetas de bambu.";
    const { runs, similarity } = alignWords(offered, small.KITES);
    expect(runs.slice(0, 3)).toEqual([
      { kind: "shared", text: "Construir PIPAS de " },
      { kind: "missing", text: "papel " },
      { kind: "added", text: "seda, " },
    ]);
    expect(runs.filter(({ kind }) => kind !== "missing").map(({ text }) => text).join(""))
      .toBe(offered);
    expect(similarity).toBeCloseTo(
      createFoldedMatcher(small.SMALL_KEY)(fold(offered), small.KITES).similarity,
    );
  });
});

describe("the index of statements", () => {
  it("finds what a comparison with every statement would", () => {
    const wordingOf = createLexicon();
    const all = inventedKey().learnings.map(({ code, statement }) => (
      { code, stems: wordingOf(fold(statement)).stems }
    ));
    const nearest = indexStatements(all);
    const part = fc.constantFrom(...all).chain(({ stems }) => fc.subarray(stems, { minLength: 1 }));
    check(part, part, fc.nat(3), fc.constantFrom(0.5, 0.75, 0.9, 1), (own, other, added, floor) => {
      const stems = [...own, ...other.slice(0, added)];
      const similarities = all.map((statement) => similarityOf(stems, statement.stems));
      const best = Math.max(...similarities);
      expect(nearest(stems, floor))
        .toBe(best >= floor ? all[similarities.indexOf(best)].code : undefined);
    });
  });
});
