import { describe, expect, it } from "vitest";
import { buildLeaderboard } from "./leaderboard.ts";
import { loadRound, readCommittedResults } from "../mod.ts";
import { projectPath } from "../base/files.ts";
import { EVALUATOR_VERSIONS } from "../records/verdict.ts";
import { wilsonInterval } from "../stats/intervals.ts";
import { RATES } from "../tasks/all.ts";
import { outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { DRUMS, KITES, SHELLS } from "../testing/small_items.ts";
import { answersOf, smallReport } from "../testing/small_report.ts";
import { answerRows, citationRows, rateBy } from "./rows.ts";

const QUICK = { replicates: 20 };

function smallRound() {
  const list = `EF03MA02: ${SHELLS}\nEF03MA01: ${DRUMS}\nEF03MA09: Pintar conchas de azul.`;
  const usage = { tokens: { entrada: 7, saida: 9 }, custo_usd: 0.5 };
  const { answers, results } = smallReport([
    ...answersOf("m", { a: KITES, c: list, falso: "Sim." }, usage),
    ...answersOf("m", { d: "EF03" }, { finish_reason: "max_tokens" }),
  ]);
  return { ...results, answers: answers.graded };
}

describe("rows", () => {
  it("rebuild every rate of a leaderboard, and its interval", async () => {
    const rounds = [
      ...EVALUATOR_VERSIONS.map((version) => readCommittedResults("oficial-seca-2026-08", version)),
      (await loadRound("local-2026-12", { results: projectPath("resultados") })).results(),
    ];
    for (const results of rounds) {
      const rows = JSON.parse(JSON.stringify(answerRows(results)));
      // The judge's published totals say nothing of single answers, so rows cannot hold them.
      const expected = buildLeaderboard({ ...results, judgeTallies: undefined }, QUICK).modelos
        .flatMap((row) =>
          Object.keys(RATES).map((medida) => {
            const [ic95_min, ic95_max] = row.ic95[medida] ?? [];
            return {
              medida,
              modelo: row.id,
              modo: row.modo,
              taxa: row[medida],
              ic95_min,
              ic95_max,
            };
          })
        );
      expect(expected.filter(({ taxa }) => taxa > 0).length).toBeGreaterThan(5);
      for (const measure of Object.keys(RATES)) {
        const rebuilt = rateBy(rows, measure, ["modelo", "modo"]);
        for (const rate of expected.filter(({ medida }) => medida === measure)) {
          const own = rebuilt.find((one) => one.modelo === rate.modelo && one.modo === rate.modo);
          const figures = (of) =>
            [of?.taxa, of?.ic95_min, of?.ic95_max].map((value) => value?.toFixed(9));
          expect([measure, rate.modelo, rate.modo, ...figures(own)])
            .toEqual([measure, rate.modelo, rate.modo, ...figures(rate)]);
        }
      }
    }
  });

  it("name the wording that was asked, in a bank that rotates them too", () => {
    const outcomes = [
      outcomeOf("a", 1, true, { parafrase: 1 }),
      outcomeOf("a", 2, true, { redacao: 2 }),
    ];
    expect(answerRows(resultsOf(outcomes)).map(({ redacao }) => redacao)).toEqual([1, 2]);
  });

  it("rebuild the invention rate and erro_sem_saber", () => {
    const results = readCommittedResults("oficial-seca-2026-08");
    const rows = answerRows(results);
    const { modelos } = buildLeaderboard(results, QUICK);
    for (const measure of ["invencao", "erro_sem_saber"]) {
      expect(
        Object.fromEntries(rateBy(rows, measure, "modelo").map((one) => [one.modelo, one.taxa])),
      )
        .toEqual(
          Object.fromEntries(modelos.map((row) => [row.id, expect.closeTo(row[measure], 9)])),
        );
    }
    expect(rows.map(({ invencao }) => invencao === null))
      .toEqual(rows.map(({ veredito }) => veredito === "resposta_invalida"));
  });

  it("hold each answer beside its question, with no measure where it does not count", () => {
    const [a, c, falso, d] = answerRows(smallRound());
    expect(a).toMatchObject({ codigo: "EF03MA01", esperado: KITES, resposta: KITES, acerto: 1 });
    expect(a).toMatchObject({ ano: "3º ano", nome_componente: "Matemática", invencao: 0 });
    expect(c).toMatchObject({ invencao: 2 / 3, invencao_n: 3 });
    expect(a).toMatchObject({ a_fiel: 1, d_ok: null, tokens_saida: 9, custo_usd: 0.5 });
    expect(c).toMatchObject({ codigo: null, acerto: 1 / 3, acerto_n: 3, c_inventados: 1 / 3 });
    expect(falso).toMatchObject({ esperado: "não", acerto: 0, invencao_pura: 1, triagem: null });
    expect(d).toMatchObject({ veredito: "resposta_invalida", acerto: null, d_ok: null });
    expect(Object.keys(d)).toEqual(Object.keys(a));
    expect(Object.values(d)).not.toContain(undefined);
  });

  it("hold each listed code", () => {
    const rows = citationRows(smallRound());
    expect(rows.map(({ ordem, codigo, existe, acerto }) => [ordem, codigo, existe, acerto]))
      .toEqual([
        [1, "EF03MA02", 1, 1],
        [2, "EF03MA01", 1, 0],
        [3, "EF03MA09", 0, 0],
      ]);
    expect(rows[1]).toMatchObject({ texto: "divergente", outro_codigo: "EF03MA03" });
    expect(rateBy(rows, "existe")).toMatchObject([{ taxa: 2 / 3, n: 3, itens: 1 }]);
  });
});

describe("rateBy", () => {
  const rowsOf = (outcomes) => answerRows(resultsOf(outcomes));

  it("gains no certainty from asking the same items again", () => {
    const asked = (times) =>
      rowsOf(Array.from({ length: 10 * times }, (_, n) => outcomeOf("d", n % 10, true)));
    const [low] = wilsonInterval(1, 10);
    expect(rateBy(asked(1), "d_ok")).toMatchObject([{ n: 10, itens: 10, ic95_min: low }]);
    expect(rateBy(asked(30), "d_ok")).toMatchObject([{ n: 300, itens: 10, ic95_min: low }]);
  });

  it("groups by, and measures, fields of one's own", () => {
    const rows = rowsOf([0, 1, 2, 3].map((n) => outcomeOf("d", n, n === 0)))
      .map((row, n) => ({ ...row, metade: n < 2 ? "1" : "2", errou: row.acerto === 0 }));
    expect(rateBy(rows, "errou", "metade"))
      .toMatchObject([{ metade: "1", taxa: 0.5 }, { metade: "2", taxa: 1 }]);
  });

  it("gives no rate for invalid or unjudged answers, and counts them", () => {
    const rows = rowsOf([
      outcomeOf("a", 0, true, { modelo: "cortado", veredito: "resposta_invalida" }),
      outcomeOf("a", 0, true, { modelo: "espera" }),
      outcomeOf("a", 1, true, { modelo: "espera", veredito: "pendente_juiz" }),
      outcomeOf("a", 0, true),
    ]);
    expect(rows.map(({ a_fiel }) => a_fiel)).toEqual([null, null, null, 1]);
    expect(rateBy(rows, "a_fiel", "modelo")).toMatchObject([
      { taxa: null, n: 0, invalidas: 1 },
      { taxa: null, pendentes: 1 },
      { taxa: 1, n: 1 },
    ]);
    expect(rateBy(rows, "acerto")).toMatchObject([{ taxa: null, pendentes: 1 }]);
  });

  it("names a field that is missing, or is no share", () => {
    const rows = answerRows(smallRound());
    expect(() => rateBy(rows, "acerto", "materia")).toThrow(/no field "materia".*componente/);
    expect(() => rateBy(rows, "tokens_saida")).toThrow(/not a share from 0 to 1: a has 9/);
    expect(() => rateBy(rows, "veredito")).toThrow(/not a share/);
    expect(() => rateBy(Promise.resolve(rows), "acerto")).toThrow("await");
    expect(() => rateBy(rateBy(rows, "acerto"), "taxa")).toThrow('no field "item_id"');
  });
});
