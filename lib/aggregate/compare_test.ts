import { describe, expect, it } from "vitest";
import { seededRandom } from "../stats/random.ts";
import { everyQuestion, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { notaChanges, roundChanges, verdictChanges } from "./changes.ts";
import { compareComplete, compareModels } from "./compare.ts";
import { buildLeaderboard } from "./leaderboard.ts";
import { placeBeside, triageNote, withOneTriage } from "./side_by_side.ts";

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

const row = (id, changes = {}) => ({
  id,
  nome: id,
  modo: "seco",
  empresa: null,
  tier: null,
  nota: 50,
  rotas: { "m (via A)": 10 },
  max_tokens: 1024,
  ...changes,
});
const changesOf = (before, after) =>
  roundChanges({ meta: {}, modelos: before }, { meta: {}, modelos: after });
const kindsOf = (before, after) => changesOf(before, after).map(({ tipo }) => tipo);

describe("roundChanges", () => {
  it("tells a repeated measurement from other settings and another snapshot", () => {
    const kindOf = (changes) => kindsOf([row("m")], [row("m", changes)])[0];
    expect(kindOf({ rotas: { "m (via B)": 1, "m (via A)": 9 } })).toBe("remedido");
    expect(kindOf({ rotas: { "m (via B)": 10 } })).toBe("configuracao");
    expect(kindOf({ max_tokens: 4096 })).toBe("configuracao");
    expect(changesOf([row("m")], [row("m", { rotas: { "m-2 (via A)": 10 }, nota: 47 })]))
      .toMatchObject([{ tipo: "nova_versao", diferenca: -3, mudancas: ["versao: m → m-2"] }]);
  });

  it("pairs rounds of other banks and evaluators, and says so", () => {
    const board = (itens_versao, codigos_falsos, avaliador_versao, nota) => ({
      meta: { itens_versao, codigos_falsos, avaliador_versao },
      modelos: [row("m", { nota })],
    });
    expect(roundChanges(board("v1", "limpo", "2", 50), board("v2", "todos", "4", 47)))
      .toMatchObject([{ diferenca: -3, mudancas: ["banco: v1 → v2", "avaliador: 2 → 4"] }]);
  });

  it("names a successor only when one model of a company and tier replaces one", () => {
    const line = { empresa: "E", tier: "t" };
    expect(changesOf([row("a", line)], [row("b", line)]))
      .toMatchObject([{ tipo: "sucessor", nome: "a → b" }]);
    expect(kindsOf([row("a", line)], [row("b", line), row("c", line)]))
      .toEqual(["estreia", "estreia", "saida"]);
    expect(kindsOf([row("a", line)], [row("a", line), row("b", line)]))
      .toEqual(["remedido", "estreia"]);
    expect(kindsOf([row("a")], [row("b"), row("base-sim", { linha_de_base: true })]))
      .toEqual(["estreia", "saida"]);
  });
});

const before = everyQuestion(4, (kind, n) => outcomeOf(kind, n, kind !== "a"));
const after = everyQuestion(
  4,
  (kind, n) => outcomeOf(kind, n, kind === "a" ? n < 2 : kind !== "falso" || n > 0),
);

describe("evaluator changes", () => {
  it("splits a change of Nota among its rates", () => {
    const [was, is] = [before, after].map((o) =>
      buildLeaderboard(resultsOf(o), { replicates: 50 })
    );
    const [{ diferenca, parcelas }] = notaChanges(was, is);
    expect(diferenca).toBeCloseTo(5);
    expect(parcelas.a_fiel).toBeCloseTo(10);
    expect(parcelas.invencao_pura).toBeCloseTo(-5);
    expect(parcelas.d_ok).toBe(0);
  });

  it("counts the verdicts that changed", () => {
    expect(verdictChanges(before, after)).toEqual([
      { tarefa: "A", de: "inventado", para: "fiel_exato", respostas: 2 },
      { tarefa: "B", de: "correto", para: "incorreto", respostas: 1 },
    ]);
  });
});
