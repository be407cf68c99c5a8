import { describe, expect, it } from "vitest";
import { readCommittedResults } from "../published/cached_verdicts.ts";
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
    const codigos_citados = [GOOD_CODE, { ...GOOD_CODE, escopo: "fora" }];
    const under = (evaluator) =>
      rowOf([outcomeOf("c", 0, true, { avaliador_versao: evaluator, codigos_citados })], {
        evaluator,
      });
    expect(under("2").c_texto_ok).toBe(1);
    expect(under("4")).toMatchObject({ c_texto_ok: 1 / 5, c_listas_curtas: 1 });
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
    expect(row).toMatchObject({ nota: null, d_ok: null, sem_denominador: ["d_ok"] });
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
    const covered = { nota: 0, invencao: 0, invencao_pura: 0 };
    for (let round = 0; round < rounds; round++) {
      const row = rowOf(everyQuestion(88, (kind, n) => {
        // Seven items in ten are known: right 95% of the time, against 5% for the others.
        const chance = random() < 0.7 ? 0.95 : 0.05;
        const paraphrases = n < sizes[kind] ? [0, 1, 2] : [];
        return paraphrases.map((parafrase) => outcomeOf(kind, n, random() < chance, { parafrase }));
      }));
      const covers = ([low, high], truth) => Number(low <= truth && truth <= high) / rounds;
      covered.nota += covers(row.nota_ic95, 68);
      covered.invencao += covers(row.ic95.invencao, 0.32);
      covered.invencao_pura += covers(row.ic95.invencao_pura, 0.32);
    }
    for (const share of Object.values(covered)) expect(Math.abs(share - 0.95)).toBeLessThan(0.03);
  });
});

describe("the invention rate", () => {
  it("gives August's figures", () => {
    const { modelos } = buildLeaderboard(readCommittedResults("oficial-seca-2026-08"));
    const row = Object.fromEntries(modelos.map((one) => [one.id, one]));
    const figures = ["opus-5", "fable-5", "gpt-sol", "qwen-flash"]
      .map((id) => [(100 * row[id].invencao).toFixed(2), row[id].posicao_invencao]);
    expect(figures).toEqual([["12.15", 1], ["13.61", 2], ["14.97", 3], ["75.04", 19]]);
    expect(row["fable-5"].contagens.erro_sem_saber).toEqual({ eventos: 58, n: 110 });
    expect(modelos.filter(({ erro_sem_saber }) => erro_sem_saber === 1)).toHaveLength(7);
  });

  it("is not made up from a judge's totals, which do not say enough", () => {
    const [row] = buildLeaderboard(readCommittedResults("oficial-seca-2026-08", "2")).modelos;
    expect(row).toMatchObject({ invencao: null, posicao_invencao: null, erro_sem_saber: null });
    expect(row.motivos.invencao).toMatch(/judge/);
  });

  it("counts a list's false codes and foreign texts over its places", () => {
    const codigos_citados = [{ formaValida: true, existe: false }, {
      ...GOOD_CODE,
      texto: "divergente",
    }];
    const row = rowOf(
      everyQuestion(
        10,
        (kind, n) => outcomeOf(kind, n, true, kind === "c" ? { codigos_citados } : {}),
      ),
    );
    expect(row).toMatchObject({ c_invencao: 0.4, invencao: 0.1, erro_sem_saber: null });
    expect(row.ic95.invencao[1]).toBeGreaterThan(0.2);
  });
});

describe("a model with missing answers", () => {
  const under = (evaluator, outcomes, changes) =>
    buildLeaderboard(
      resultsOf(outcomes.map((one) => ({ ...one, avaliador_versao: evaluator })), {
        evaluator,
        ...changes,
      }),
      { replicates: 200 },
    );
  const INVALID = { veredito: "resposta_invalida", codigos_citados: undefined };

  it("is complete from 80% of the questions set", () => {
    const isComplete = (perguntas, outcomes = perfect()) =>
      rowOf(outcomes, { plans: [{ id: "m", modo: "seco", perguntas }] }).completo;
    expect([62, 63].map((perguntas) => isComplete(perguntas))).toEqual([true, false]);
    const cut = (count) =>
      perfect().map((one, at) => at % 4 === 0 && at < 4 * count ? { ...one, ...INVALID } : one);
    expect([10, 11].map((count) => isComplete(50, cut(count)))).toEqual([true, false]);
  });

  it("has no Nota under either evaluator, and outranks no one", () => {
    const outcomes = [
      ...perfect({ modelo: "curto" }).filter(({ tarefa }) => tarefa !== "D"),
      ...everyQuestion(10, (kind, n) => outcomeOf(kind, n, n < 5)),
    ];
    const ranks = ({ modelos }) =>
      modelos.map((row) => [row.id, row.nota, row.posicao, row.posicao_ic95, row.posicao_invencao]);
    for (const evaluator of ["2", "4"]) {
      expect(ranks(under(evaluator, outcomes)), evaluator)
        .toEqual([["m", 50, 1, [1, 1], 1], ["curto", null, null, null, null]]);
    }
  });

  it("has no figure at all under evaluator 4 if no answer is valid", () => {
    const [row] = under("4", perfect(INVALID)).modelos;
    expect(row).toMatchObject({ completo: false, nota: null, nota_ic95: null, invencao: null });
    expect(row).toMatchObject({ invencao_pura: null, a_aluc: null, validas: 0, perguntas: 50 });
  });

  it("earns a list's credit by place under evaluator 4, where a refusal is not an echo", () => {
    const outcomes = everyQuestion(
      10,
      (kind, n) =>
        outcomeOf(
          kind,
          n,
          true,
          kind === "c" && n === 0 ? { codigos_citados: [GOOD_CODE] } : {
            veredito: "abstencao",
            motivo: n < 3 ? "eco_da_pergunta" : "recusa_declarada",
            codigos_citados: [],
          },
        ),
    );
    expect(under("2", outcomes).modelos[0]).toMatchObject({ c_texto_ok: 1, a_eco: null });
    expect(under("4", outcomes).modelos[0])
      .toMatchObject({ completo: true, c_texto_ok: 1 / 50, a_recusa: 0.7, a_eco: 0.3 });
  });
});
