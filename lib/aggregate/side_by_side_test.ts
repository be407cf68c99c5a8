import { describe, expect, it } from "vitest";
import { everyQuestion, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { notaChanges, roundChanges } from "./changes.ts";
import { compareModels } from "./compare.ts";
import { buildLeaderboard } from "./leaderboard.ts";
import { placeBeside, triageNote, withOneTriage } from "./side_by_side.ts";

const identity = (changes = {}) => ({
  perguntas_sha256: "p",
  triagem_sha256: "t",
  gabarito_sha256: "g",
  ...changes,
});
const board = (results) => buildLeaderboard(results, { replicates: 50 });

/** The same answers each time: all right, but for false codes 0 to 9, which are accepted. */
function triaged(round, categoryOf) {
  const outcomes = everyQuestion(
    20,
    (kind, n) =>
      kind === "falso"
        ? outcomeOf(kind, n, n >= 10, { antivexame_categoria: categoryOf(n) })
        : outcomeOf(kind, n, true),
  );
  return resultsOf(outcomes, { round, bankIdentity: identity({ triagem_sha256: round }) });
}

const found = triaged("achou", (n) => n < 10 ? "derivado" : "limpo");

describe("identical answers under two triages", () => {
  for (
    const other of [
      triaged("nenhuma", () => undefined),
      triaged("parcial", (n) => n < 5 ? "limpo" : undefined),
      triaged("outra", (n) => n === 0 ? "cinzenta-federal" : "limpo"),
    ]
  ) {
    it(`do not differ, in either order, from triage ${other.round}`, () => {
      expect(board(found).modelos[0].nota - board(other).modelos[0].nota).toBeGreaterThan(9);
      for (const [a, b] of [[found, other], [other, found]]) {
        expect(compareModels(a, { against: b }))
          .toMatchObject([{ a: { nota: 100 }, b: { nota: 100 }, ic95: [0, 0], p: 1 }]);
        expect(board(placeBeside(a, b)).modelos.map(({ nota }) => nota)).toEqual([100, 100]);
        expect(triageNote(a, b)).toMatch(/differ in the triage of \d+ false codes/);
        expect(() => roundChanges(board(a), board(b))).toThrow("count different false codes");
        expect(roundChanges(...withOneTriage(a, b).map(board))).toMatchObject([{ diferenca: 0 }]);
      }
    });
  }

  it("show what the triage alone does to a Nota, rate by rate", () => {
    const [{ diferenca, parcelas }] = notaChanges(board(triaged("r", () => {})), board(found));
    expect(diferenca).toBeCloseTo(10);
    expect(parcelas.invencao_pura).toBeCloseTo(10);
  });

  it("need no note under one", () => {
    expect(triageNote(found, { ...found, round: "igual" })).toBeUndefined();
  });
});

describe("two rounds on different banks", () => {
  const own = { ...found, bankIdentity: identity() };
  const retyped = own.outcomes.map((o) => o.item_id === "real-0" ? { ...o, tipo: "especial" } : o);

  for (
    const [name, changes, message] of [
      [
        "other questions",
        { bankIdentity: identity({ perguntas_sha256: "x" }) },
        "two versions of b",
      ],
      ["another key", { bankIdentity: identity({ gabarito_sha256: "x" }) }, "answer keys"],
      ["an item of another kind", { outcomes: retyped }, "item real-0 is B:real in one"],
    ]
  ) {
    it(`are refused with ${name} under one name`, () => {
      expect(() => compareModels(own, { against: { ...own, ...changes } })).toThrow(message);
      expect(() => placeBeside(own, { ...own, ...changes })).toThrow(message);
    });
  }

  it("are refused if only one records that it is not the bank that both name", () => {
    const edited = { ...own, bankVersion: "v2" };
    expect(() => compareModels(edited, { against: { ...edited, bankIdentity: undefined } }))
      .toThrow("editado-p and v2");
  });

  it("are one bank if only their names differ", () => {
    expect(compareModels(own, { against: { ...own, bankVersion: "copia" } })).toMatchObject([{
      diferenca: 0,
    }]);
  });
});

describe("a judge's totals, side by side", () => {
  const tally = { a_fiel: 1, a_inventado: 3, a_inventado_por_estrato: { "etapa:EF": 3 }, c_ok: 0 };
  const judged = (round, items = 4) =>
    resultsOf(
      everyQuestion(
        items,
        (kind, n) => outcomeOf(kind, n, true, kind === "a" ? { veredito: "pendente_juiz" } : {}),
      ),
      { round, judgeTallies: new Map([["m", tally]]) },
    );
  const notasOf = ({ modelos }) => Object.fromEntries(modelos.map(({ id, nota }) => [id, nota]));

  it("are kept for both rounds", () => {
    const both = board(placeBeside(judged("nova"), judged("antiga")));
    expect(notasOf(both)).toEqual({ m: 85, "m@antiga": 85 });
    expect(both.recortes.por_etapa[0].taxa).toBe(0.75);
  });

  it("complete neither a model that was cut down nor a rate that pools it", () => {
    const both = board(placeBeside(judged("nova"), judged("antiga", 5)));
    expect(notasOf(both)).toEqual({ m: 85, "m@antiga": null });
    expect(both.recortes.por_etapa[0].taxa).toBeNull();
  });
});
