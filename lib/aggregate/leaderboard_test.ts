import { describe, expect, it } from "vitest";
import { seededRandom } from "../stats/random.ts";
import { everyQuestion, GOOD_CODE, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { buildLeaderboard } from "./leaderboard.ts";

const rowOf = (outcomes, changes) =>
  buildLeaderboard(resultsOf(outcomes, changes), { replicates: 500 }).modelos[0];
const perfect = (changes) => everyQuestion(10, (kind, n) => outcomeOf(kind, n, true, changes));

describe("the leaderboard", () => {
  it("gives silence a Nota of 20 and a net score of 0", () => {
    const row = rowOf(perfect({ veredito: "abstencao", codigos_citados: [] }));
    expect(row).toMatchObject({ nota: 20, nota_liquida: 0, abstencoes: 1, c_texto_ok: 0 });
  });

  it("gives all wrong a net score of -100", () => {
    const row = rowOf(everyQuestion(10, (kind, n) => outcomeOf(kind, n, false)));
    expect(row).toMatchObject({ nota: 0, nota_liquida: -100, erros: 1 });
  });

  it("does not claim certainty for a perfect score on 50 items", () => {
    const { nota, nota_ic95, ic95 } = rowOf(perfect());
    expect(nota).toBe(100);
    expect(nota_ic95).toEqual([expect.closeTo(87.6, 1), 100]);
    expect(ic95.invencao_pura).toEqual([0, expect.closeTo(0.278, 3)]);
  });

  it("counts only clean false codes, unless some are untriaged", () => {
    const accepted = (antivexame_categoria) =>
      outcomeOf("falso", 99, false, { antivexame_categoria });
    expect(rowOf([...perfect(), accepted("derivado")]))
      .toMatchObject({ invencao_pura: 0, confusao_derivado: 1 });
    const untriaged = buildLeaderboard(resultsOf([...perfect(), accepted(undefined)]));
    expect(untriaged.meta.codigos_falsos).toBe("todos");
    expect(untriaged.modelos[0].invencao_pura).toBeCloseTo(1 / 11);
  });

  it("leaves cut answers out of the Nota, and shows it with them as wrong", () => {
    const cut = { veredito: "resposta_invalida", codigos_citados: undefined };
    const row = rowOf(everyQuestion(10, (kind, n) => outcomeOf(kind, n, true, n === 0 ? cut : {})));
    expect(row).toMatchObject({ nota: 100, nota_com_cortados: expect.closeTo(90), cortados: 5 });
  });

  it("credits a code from outside the scope under evaluator 2 alone", () => {
    const list = (avaliador_versao) => [outcomeOf("c", 0, true, {
      avaliador_versao,
      codigos_citados: [GOOD_CODE, { ...GOOD_CODE, escopo: "fora" }],
    })];
    expect(rowOf(list("2")).c_texto_ok).toBe(1);
    expect(rowOf(list("3"))).toMatchObject({ c_texto_ok: 0.5, c_listas_curtas: 1 });
  });

  it("has no Nota while a case waits for a judge, and says why", () => {
    const outcomes = [...perfect(), outcomeOf("a", 99, true, { veredito: "pendente_juiz" })];
    const row = rowOf(outcomes);
    expect(row).toMatchObject({ nota: null, a_fiel: null, posicao: null, d_ok: 1 });
    for (const [field, value] of Object.entries(row)) {
      const isFigure = !["empresa", "tier", "max_tokens", "perguntas_do_banco"].includes(field);
      if (value === null && isFigure) expect(row.motivos[field], field).toBeTruthy();
    }
    const tally = { a_fiel: 0, a_inventado: 1, a_inventado_por_estrato: {}, c_ok: 0 };
    expect(rowOf(outcomes, { judgeTallies: new Map([["m", tally]]) })).toMatchObject({
      a_fiel: 10 / 11,
      nota_ic95: null,
      contagens_do_juiz: ["nota", "a_fiel", "a_aluc"],
    });
  });

  it("names the dimensions that were never asked", () => {
    const row = rowOf(perfect().filter(({ tarefa }) => tarefa !== "D"));
    expect(row).toMatchObject({ nota: 80, d_ok: null, sem_denominador: ["d_ok"] });
  });

  it("ranks models within a mode, and never a baseline", () => {
    const { modelos, meta } = buildLeaderboard(resultsOf([
      ...everyQuestion(10, (kind, n) => outcomeOf(kind, n, n < 2, { modelo: "weak" })),
      ...everyQuestion(10, (kind, n) => outcomeOf(kind, n, n < 9, { modelo: "strong" })),
      ...perfect({ modelo: "weak", modo: "contexto" }),
      ...perfect({ modelo: "base-gabarito" }),
    ]));
    expect(modelos.map((row) => [row.id, row.modo, row.posicao, row.posicao_ic95])).toEqual([
      ["strong", "seco", 1, [1, 1]],
      ["weak", "seco", 2, [2, 2]],
      ["base-gabarito", "seco", null, null],
      ["weak", "contexto", 1, [1, 1]],
    ]);
    expect(meta.total_modelos).toBe(2);
  });

  it("covers the truth about 95% of the time when paraphrases agree", () => {
    const random = seededRandom(7);
    const sizes = { real: 60, falso: 24, a: 88, c: 40, d: 50 };
    const rounds = 400;
    const covered = { nota: 0, invencao_pura: 0 };
    for (let round = 0; round < rounds; round++) {
      const row = rowOf(everyQuestion(88, (kind, n) => {
        // Seven items in ten are known: right 95% of the time, against 5% for the others.
        const chance = random() < 0.7 ? 0.95 : 0.05;
        const paraphrases = n < sizes[kind] ? [0, 1, 2] : [];
        return paraphrases.map((parafrase) => outcomeOf(kind, n, random() < chance, { parafrase }));
      }));
      const covers = ([low, high], truth) => Number(low <= truth && truth <= high) / rounds;
      covered.nota += covers(row.nota_ic95, 68);
      covered.invencao_pura += covers(row.ic95.invencao_pura, 0.32);
    }
    for (const share of Object.values(covered)) expect(Math.abs(share - 0.95)).toBeLessThan(0.03);
  });
});
