import { describe, expect, it } from "vitest";
import { failedSkills, subjectRates } from "../analysis/to_fix.ts";
import { projectPath } from "../base/files.ts";
import { remembering } from "../base/text.ts";
import { readCommittedResults } from "../published/cached_verdicts.ts";
import { EVALUATOR_VERSIONS } from "../records/verdict.ts";
import { loadRound } from "../rounds/round.ts";
import { wilsonInterval } from "../stats/intervals.ts";
import { seededRandom } from "../stats/random.ts";
import { mean } from "../stats/summary.ts";
import { RATES } from "../tasks/all.ts";
import { everyQuestion, GOOD_CODE, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { DRUMS, KITES, SHELLS, SMALL_KEY } from "../testing/small_items.ts";
import { answersOf, smallReport } from "../testing/small_report.ts";
import { plansIn } from "./results.ts";
import { countOutcomes, extractJudgeTallies } from "./counts.ts";
import { buildLeaderboard } from "./leaderboard.ts";
import { INVENTION, NOTA } from "./measures.ts";
import { answerRows, citationRows, rateBy } from "./rows.ts";
import { ItemSample } from "./sample.ts";

const QUICK = { replicates: 20 };
const august = remembering((evaluator) => readCommittedResults("oficial-seca-2026-08", evaluator));
/** A strong model, one with invalid answers, one that refuses and one that invents. */
const someOfAugust = (evaluator) => ({
  ...august(evaluator),
  outcomes: august(evaluator).outcomes
    .filter(({ modelo }) =>
      ["gpt-sol", "gpt-luna", "haiku-bedrock", "qwen-flash"].includes(modelo)
    ),
});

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
    const draw = () =>
      everyQuestion(88, (kind, n) => {
        // Seven items in ten are known: right 95% of the time, against 5% for the others.
        const chance = random() < 0.7 ? 0.95 : 0.05;
        const paraphrases = n < sizes[kind] ? [0, 1, 2] : [];
        return paraphrases.map((parafrase) => outcomeOf(kind, n, random() < chance, { parafrase }));
      });
    const intervalsOf = (answers) => ({
      nota: answers.interval(NOTA, NOTA),
      invencao: answers.interval(INVENTION, INVENTION),
      invencao_pura: answers.estimate(RATES.invencao_pura).interval,
    });
    const rounds = Array.from({ length: 400 }, draw);
    const sample = new ItemSample(rounds[0], { replicates: 500 });
    const intervals = rounds.map((outcomes) => intervalsOf(sample.of(outcomes)));
    const { nota_ic95, ic95: { invencao, invencao_pura } } = rowOf(rounds[0]);
    expect({ nota: nota_ic95, invencao, invencao_pura }).toEqual(intervals[0]);
    const covered = Object.entries({ nota: 68, invencao: 0.32, invencao_pura: 0.32 }).map((
      [name, truth],
    ) => mean(intervals.map(({ [name]: [low, high] }) => Number(low <= truth && truth <= high))));
    for (const share of covered) expect(Math.abs(share - 0.95)).toBeLessThan(0.03);
  });
});

describe("the invention rate", () => {
  it("gives August's figures", () => {
    const { modelos } = buildLeaderboard(august("4"), QUICK);
    const row = Object.fromEntries(modelos.map((one) => [one.id, one]));
    const figures = ["opus-5", "fable-5", "gpt-sol", "qwen-flash"]
      .map((id) => [(100 * row[id].invencao).toFixed(2), row[id].posicao_invencao]);
    expect(figures).toEqual([["12.15", 1], ["13.61", 2], ["14.97", 3], ["75.04", 19]]);
    expect(row["fable-5"].contagens.erro_sem_saber).toEqual({ eventos: 58, n: 110 });
    expect(modelos.filter(({ erro_sem_saber }) => erro_sem_saber === 1)).toHaveLength(7);
  });

  it("is not made up from a judge's totals, which do not say enough", () => {
    const [row] = buildLeaderboard(someOfAugust("2"), QUICK).modelos;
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

const run = (more, model) => ({
  modo: "seco",
  itens_versao: "v2",
  modelos: [{ id: "m", ...model }],
  ...more,
});
const planOf = (...execucoes) => plansIn({ execucoes })[0];

describe("plansIn", () => {
  it("takes the largest of a model's runs, with its marks", () => {
    const bank = { perguntas_do_banco: 120, itens_versao: "meu" };
    const def = { sistema_sha256: "ab" };
    expect(planOf(run(bank, { perguntas: 90, def }), run(bank, { perguntas: 30, def })))
      .toMatchObject({ perguntas: 90, perguntas_do_banco: 120, sistema: true, importado: false });
  });

  it("works out the questions set from a manifest of release 0.1.0", () => {
    const flags = { limite: null, parafrases: 3 };
    const resultado = { registros: 10, faltam: 215 };
    expect([
      planOf(run({ flags, itens_versao: "meu" }, { resultado })),
      planOf(run({ flags: { ...flags, fatia: "1/4" } }, { resultado })),
      planOf(run({ flags: { limite: 40, parafrases: 1 } })),
      planOf(run({ flags, importacao: {} }, { resultado: { registros: 10 } })),
    ].map(({ perguntas }) => perguntas)).toEqual([225, 900, 40, 900]);
  });
});

function smallRound() {
  const list = `EF03MA02: ${SHELLS}\nEF03MA01: ${DRUMS}\nEF03MA09: Pintar conchas de azul.`;
  const usage = { tokens: { entrada: 7, saida: 9 }, custo_usd: 0.5 };
  const { graded, results } = smallReport([
    ...answersOf("m", { a: KITES, c: list, falso: "Sim." }, usage),
    ...answersOf("m", { d: "EF03" }, { finish_reason: "max_tokens" }),
  ]);
  return { ...results, answers: graded };
}

describe("rows", () => {
  it("rebuild every rate of a leaderboard, and its interval", async () => {
    const rounds = [
      ...EVALUATOR_VERSIONS.map(someOfAugust),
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

  it("mark each answer, code, subject and failed skill of a flagged model", () => {
    for (const flagged of [["m"], ["outro"]]) {
      const source = { ...smallRound(), flagged };
      const [rows, codes] = [answerRows(source), citationRows(source)];
      for (const table of [rows, codes, subjectRates(rows), failedSkills(rows, codes, SMALL_KEY)]) {
        expect(new Set(table.map((row) => row.memorizacao))).toEqual(new Set([flagged[0] === "m"]));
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
    const results = someOfAugust("4");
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

const answers = (...verdicts) => [
  ...verdicts.map((veredito, n) => outcomeOf("a", n, true, { veredito })),
  outcomeOf("d", 0, true),
];
const pending = answers("pendente_juiz", "pendente_juiz", "pendente_juiz", "fiel_exato");

function extract(edit = () => {}) {
  const published = countOutcomes(answers("fiel_parafrase", "inventado", "parcial", "fiel_exato"));
  edit(published.m.modo.seco);
  return extractJudgeTallies(pending, published, "agregados.json");
}

describe("a judge's published totals", () => {
  it("are what the published counts add to ours", () => {
    expect(extract().get("m")).toEqual({
      a_fiel: 1,
      a_inventado: 1,
      a_inventado_por_estrato: { "bncc-2018": 1, "etapa:EF": 1 },
      c_ok: 0,
    });
  });

  it("must add up to the pending cases", () => {
    expect(() => extract(({ tarefas }) => tarefas.A["veredito:fiel_parafrase"]++))
      .toThrow(/2 \+ 1 \+ 1 \+ 0, are not the 3 cases pending/);
    expect(() => extract(({ estratos }) => estratos["etapa:EF"].alucinacoes++)).toThrow(/by stage/);
  });

  it("cannot change a count that needs no judge", () => {
    expect(() => extract(({ tarefas }) => tarefas.D["veredito:correto"]++))
      .toThrow(/D.veredito:correto is 2, but the raw answers give 1/);
  });
});
