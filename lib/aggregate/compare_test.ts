import { describe, expect, it } from "vitest";
import { seededRandom } from "../stats/random.ts";
import { everyQuestion, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { compareComplete, compareModels } from "./compare.ts";
import { placeBeside } from "./side_by_side.ts";

const knowing = (modelo, known, items = 40) =>
  everyQuestion(items, (kind, n) => outcomeOf(kind, n, n < known, { modelo }));

describe("paired comparisons", () => {
  it("finds a small, consistent lead, and no lead between equals", () => {
    const results = resultsOf([...knowing("a", 23), ...knowing("b", 20), ...knowing("c", 20)]);
    const [lead, tie] = compareModels(results);
    expect(lead).toMatchObject({ diferenca: expect.closeTo(7.5), significativa: true });
    expect(lead.ic95[0]).toBeGreaterThan(0);
    expect(lead.p_holm).toBeCloseTo(2 * lead.p, 12);
    expect(lead.taxas.invencao_pura.diferenca).toBeCloseTo(-0.075);
    expect(lead.invencao).toMatchObject({ diferenca: expect.closeTo(-0.075), significativa: true });
    expect(tie).toMatchObject({ diferenca: 0, ic95: [0, 0], p: 1, significativa: false });
  });

  it("uses only the questions that both sides answered", () => {
    const [pair] = compareModels(resultsOf(knowing("a", 10)), {
      against: resultsOf(knowing("a", 10, 10)),
    });
    expect(pair).toMatchObject({ perguntas: 50, diferenca: 0, a: { nota: 100 } });
  });

  it("sets a new model against each model of a round that lacks it", () => {
    const others = resultsOf([...knowing("a", 5), ...knowing("b", 5)]);
    const pairs = compareModels(resultsOf(knowing("novo", 10)), { against: others });
    expect(pairs.map(({ a, b }) => [a.id, b.id])).toEqual([["novo", "a"], ["novo", "b"]]);
  });

  it("finds nothing from a handful of items, however they agree", () => {
    const [pair] = compareModels(resultsOf([...knowing("a", 1, 1), ...knowing("b", 0, 1)]));
    expect(pair).toMatchObject({ diferenca: 100, p: 2 / 2 ** 5, significativa: false });
  });

  it("leaves 0 out of an interval exactly when p is under 0.05", () => {
    const random = seededRandom(5);
    const tests = [2, 6, 20].flatMap((items) => {
      const outcomes = Array.from(
        { length: 30 },
        (_, model) =>
          everyQuestion(
            items,
            (kind, n) =>
              outcomeOf(kind, n, random() < 0.5 + model % 2 / 4, { modelo: `m${model}` }),
          ),
      );
      const pairs = outcomes.slice(1).map((_, model) => [`m${model}`, `m${model + 1}`]);
      return compareModels(resultsOf(outcomes.flat()), { pairs, replicates: 200 })
        .flatMap((nota) => [nota, nota.invencao]);
    });
    const significant = tests.map(({ p }) => p < 0.05);
    expect(new Set(significant).size).toBe(2);
    expect(tests.map(({ ic95: [low, high] }) => low > 0 || high < 0)).toEqual(significant);
  });

  it("names an incomplete model, and finds no difference with it", () => {
    const plans = [{ id: "a", modo: "seco", perguntas: 900 }];
    const results = resultsOf([...knowing("a", 40), ...knowing("b", 9), ...knowing("c", 5)], {
      plans,
    });
    expect(compareComplete(results)).toMatchObject({
      comparacoes: [{ a: { id: "b" }, b: { id: "c" } }],
      incompletos: [{ id: "a", validas: 200, perguntas: 900 }],
    });
    expect(() => compareModels(results, { pairs: [["a", "b"]] })).toThrow(/not complete: a/);
  });

  it("refuses other banks, other evaluators and unknown models", () => {
    const own = resultsOf(knowing("a", 5));
    expect(() => compareModels(own, { against: { ...own, bankVersion: "x" } })).toThrow(
      /different banks/,
    );
    expect(() => compareModels(own, { against: { ...own, evaluator: "2" } })).toThrow(
      /different evaluators/,
    );
    expect(() => compareModels(own, { pairs: [["a", "z"]] })).toThrow(/no model z.*It has: a/);
  });

  it("places rounds side by side without mixing two models of one id", () => {
    const other = resultsOf(knowing("a", 5), { round: "antes" });
    const { outcomes } = placeBeside(resultsOf(knowing("a", 5, 10)), other);
    const byModel = Object.groupBy(outcomes, ({ modelo }) => modelo);
    expect(Object.entries(byModel).map(([id, own]) => [id, own.length]))
      .toEqual([["a", 50], ["a@antes", 50]]);
  });
});
