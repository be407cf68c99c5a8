import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { GradeSchema } from "../../records/verdict.ts";
import { inventedKey } from "../../testing/invented_curriculum.ts";
import * as small from "../../testing/small_items.ts";
import { alignWords, sharedInOrder, similarityOf } from "./alignment.ts";
import { createEvaluator3 } from "./evaluator.ts";
import { fold } from "./fold.ts";
import { plainText } from "./plain_text.ts";
import { RULES } from "./rules.ts";
import { indexStatements } from "./statement_index.ts";

const evaluate = createEvaluator3(small.SMALL_KEY);
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 3, numRuns: 300 });

const item = fc.constantFrom(small.ITEM_A, small.ITEM_B, small.ITEM_C, small.ITEM_D);
const phrase = fc.constantFrom(
  small.KITES,
  small.SHELLS,
  small.KITES.slice(0, 70),
  ..."EF03MA01|EF03MA02|MA0301|Sim|Não|não sei|não existe|na verdade|O texto é|a|BNCC".split("|"),
);
const glue = fc.constantFrom(" ", ". ", ": ", ", ", "\n", "\n- ", " | ", ' "', '" ', " (", ") ");
const pieces = fc.array(fc.tuple(phrase, glue), { maxLength: 10 });
const answer = pieces.map((pairs) => pairs.flat().join(""));
const noise = fc.array(
  fc.oneof(phrase, glue, fc.string({ unit: "binary" }), fc.constantFrom(..."*_`<>{}[]\\~\ud800")),
).map((parts) => parts.join(""));

/** A grade without the spans, which keep the answer's own spelling. */
const withoutSpans = (grade) =>
  JSON.stringify(grade, (name, value) => name === "trecho" ? undefined : value);

describe("evaluator 3, on any answer", () => {
  it("gives a valid grade that names its rules, and gives it again", () => {
    check(noise, item, (text, item) => {
      const grade = GradeSchema.parse(evaluate(text, item));
      for (const { evidencia } of [grade, ...grade.codigos_citados ?? []]) {
        expect(RULES).toContain(evidencia.regra);
      }
      expect(grade.postura !== undefined).toBe(item.tarefa === "A");
      expect(evaluate(text, item)).toEqual(grade);
    });
  });

  it("is blind to case, accents and line endings", () => {
    const respell = fc.constantFrom(
      (text) => text.toUpperCase(),
      (text) => text.toLowerCase(),
      (text) => text.normalize("NFD"),
      (text) => text.normalize("NFD").replace(/\p{M}/gu, ""),
      (text) => text.replaceAll("\n", "\r\n"),
    );
    check(answer, item, respell, (text, item, respell) => {
      expect(withoutSpans(evaluate(respell(text), item))).toBe(withoutSpans(evaluate(text, item)));
    });
  });

  it("is blind to Markdown emphasis, spans included", () => {
    check(pieces, item, fc.constantFrom("**", "*", "_", "`"), (pairs, item, mark) => {
      const marked = pairs.map(([text, glue]) => mark + text + mark + glue).join("");
      expect(evaluate(marked, item)).toEqual(evaluate(pairs.flat().join(""), item));
    });
  });

  it("quotes a span as it was written", () => {
    const text = fc.string({ unit: fc.constantFrom(..."aÉç `\u0301\n-“") });
    check(text, fc.nat(12), fc.nat(12), (text, from, length) => {
      const { folded, quote } = plainText(text);
      const start = Math.min(from, folded.length);
      const end = Math.min(start + length, folded.length);
      expect(fold(quote({ start, end }))).toBe(folded.slice(start, end));
    });
  });
});

describe("the alignment", () => {
  it("finds the longest common subsequence", () => {
    const slowly = ([a, ...restA], [b, ...restB]) => {
      if (a === undefined || b === undefined) return 0;
      if (a === b) return 1 + slowly(restA, restB);
      return Math.max(slowly(restA, [b, ...restB]), slowly([a, ...restA], restB));
    };
    const words = fc.array(fc.nat(3), { maxLength: 8 });
    check(words, words, (a, b) => sharedInOrder(a, b) === slowly(a, b));
  });

  it("gives back the offered text in runs, and the similarity that the grade records", () => {
    const offered = "Construir PIPAS de seda, com varetas de bambu.";
    const { runs, similarity } = alignWords(offered, small.KITES);
    expect(runs.slice(0, 3)).toEqual([
      { kind: "shared", text: "Construir PIPAS de " },
      { kind: "missing", text: "papel " },
      { kind: "added", text: "seda, " },
    ]);
    expect(runs.filter(({ kind }) => kind !== "missing").map(({ text }) => text).join(""))
      .toBe(offered);
    expect(similarity).toBeCloseTo(evaluate(offered, small.ITEM_A).evidencia.similaridade, 3);
  });
});

describe("the index of statements", () => {
  it("finds what a comparison with every statement would", () => {
    const key = inventedKey();
    const index = indexStatements(key);
    const all = key.learnings.map(({ statement }) => index.lookUp(statement).stems);
    const stems = fc.constantFrom(...all).chain((whole) => fc.subarray(whole, { minLength: 3 }));
    check(stems, fc.constantFrom(0.75, 0.9, 1), (stems, floor) => {
      const best = Math.max(...all.map((other) => similarityOf(stems, other)));
      expect(index.nearest(stems, floor)?.similarity).toBe(best >= floor ? best : undefined);
    });
  });
});
