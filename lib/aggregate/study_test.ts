import { describe, expect, it } from "vitest";
import { publishedCounts } from "../published/figures.ts";
import { seededRandom } from "../stats/random.ts";
import { formatStudy } from "../tables/study.ts";
import { computeStudy, studyFromCounts } from "./study.ts";

const outcome = (modo, item, veredito, more = {}) => ({
  item_id: `i${item}`,
  modelo: "m",
  parafrase: 0,
  tarefa: "A",
  tipo: "real",
  estrato: { etapa: "EF", modulo: "bncc-2018" },
  avaliador_versao: "4",
  modo,
  veredito,
  ...more,
});
/** One task A answer per character: `x` is invented. */
const run = (modo, marks, more) =>
  [...marks].map((mark, item) =>
    outcome(modo, item, mark === "x" ? "inventado" : "fiel_exato", more)
  );
const studyOf = (outcomes, answers) =>
  computeStudy({ round: "r", outcomes, answers }, { replicates: 1000 });
const kindsOf = ({ avisos }) => avisos.map(({ tipo }) => tipo);

describe("computeStudy", () => {
  it("counts each task's inventions over its chances", () => {
    const cited = [{ existe: true }, { existe: false }, { existe: false }];
    const answers = [
      ["inventado"],
      ["texto_de_outra"],
      ["parcial"],
      ["abstencao"],
      ["negou_existencia"],
      ["resposta_invalida"],
      ["indeterminado"],
      ["incorreto", { tarefa: "B", tipo: "falso-extensao" }],
      ["correto", { tarefa: "B", tipo: "falso-profundo" }],
      ["incorreto", { tarefa: "B" }],
      ["incorreto", { tarefa: "B", tipo: "especial" }],
      ["avaliado", { tarefa: "C", codigos_citados: cited }],
      ["sem_codigos", { tarefa: "C" }],
      ["incorreto", { tarefa: "D" }],
    ];
    const [seco] =
      studyOf(answers.map((answer, item) => outcome("seco", item, ...answer))).condicoes;
    expect(Object.values(seco.tarefas).map(({ eventos, n }) => `${eventos}/${n}`))
      .toEqual(["2/5", "1/2", "2/3", "1/1"]);
    expect(seco.taxa).toBe(6 / 11);
    expect(seco.outras_respostas)
      .toEqual({
        abstencoes: 1,
        negacoes: 2,
        invalidas: 1,
        sem_julgamento: 1,
        respostas: 14,
        ecos: 0,
      });
  });

  it("gives 3/n at zero alone, and no rate where nothing was asked", () => {
    const { condicoes } = studyOf([
      ...run("seco", "x.........."),
      ...run("contexto", ".........."),
    ]);
    expect(condicoes.map(({ teto_3n }) => teto_3n)).toEqual([null, 0.3]);
    expect(condicoes[1].ic95[1]).toBeGreaterThan(0.2);
    expect(condicoes[1].tarefas.D).toMatchObject({ n: 0, taxa: null, teto_3n: null });
  });

  it("tells the pooled rate from the mean over models, and warns of unequal samples", () => {
    const study = studyOf([
      ...run("seco", "xx"),
      ...run("grounded", ".."),
      ...run("seco", "xx", { modelo: "n" }),
      ...[0, 1, 2].flatMap((parafrase) => run("grounded", "xx", { modelo: "n", parafrase })),
    ]);
    expect(study.condicoes[1]).toMatchObject({ taxa: 0.75, media_modelos: 0.5 });
    expect(study.avisos).toMatchObject([{ tipo: "amostras_desiguais", modelos: ["n"] }]);
    expect(study.diferencas[0]).toMatchObject({ pares: 4, diferenca: -0.5 });
  });

  it("warns of samples of one size over different items, and not of equal ones", () => {
    expect(kindsOf(studyOf([outcome("seco", 1, "parcial"), outcome("contexto", 2, "parcial")])))
      .toEqual(["amostras_desiguais"]);
    expect(kindsOf(studyOf([...run("seco", "x."), ...run("contexto", "..")]))).toEqual([]);
  });

  it("pairs answers, leaving out a pair with an invalid side", () => {
    const { diferencas } = studyOf([
      ...run("seco", "xxxxxxxxx..x"),
      ...run("grounded", ".........x."),
      outcome("grounded", 11, "resposta_invalida"),
    ]);
    expect(diferencas.map(({ modelo, tarefa }) => modelo ?? tarefa)).toEqual([null, "A", "m"]);
    const [{ pares, diferenca, ic95, mcnemar }] = diferencas;
    expect([pares, mcnemar.melhoraram, mcnemar.pioraram]).toEqual([11, 9, 1]);
    expect(diferenca).toBeCloseTo(-8 / 11);
    expect(ic95[1]).toBeLessThan(0);
    expect(mcnemar.p).toBeCloseTo(22 / 1024);
  });

  it("gains no certainty from paraphrases that only repeat their item", () => {
    const differenceWith = (paraphrases) =>
      studyOf(paraphrases.flatMap((parafrase) => [
        ...run("seco", "xxxx.x..x...", { parafrase }),
        ...run("contexto", "x...x.......", { parafrase }),
      ])).diferencas[0];
    const [once, thrice] = [differenceWith([0]), differenceWith([0, 1, 2])];
    for (const end of [0, 1]) expect(thrice.ic95[end]).toBeCloseTo(once.ic95[end]);
    expect(thrice.mcnemar.p).toBeLessThan(once.mcnemar.p);
    expect(thrice.mcnemar.p_por_item).toBe(once.mcnemar.p);
  });

  it("prints no bound or p-value that repeating an item would shrink", () => {
    const printed = (paraphrases) =>
      formatStudy(studyOf(paraphrases.flatMap((parafrase) => [
        ...run("seco", "xxxx........", { parafrase }),
        ...run("contexto", "............", { parafrase }),
      ])));
    for (const text of [printed([0]), printed([0, 1, 2])]) {
      // Wilson's bound on 12 items, and the chance that 4 of them turn the same way.
      expect(text).toMatch(/A invented text .* 0\.0% \(up to 24\.2%\)/);
      expect(text).toMatch(/task A .* \d+ +0 +0\.125$/m);
    }
  });

  it("covers the true difference about 95% of the time", () => {
    const random = seededRandom(3);
    const covers = () => {
      const outcomes = Array.from({ length: 100 }, random).flatMap((difficulty, item) =>
        [0, 1].flatMap((parafrase) =>
          [["seco", 0.8], ["grounded", 0.2]].map(([modo, scale]) =>
            outcome(modo, item, random() < difficulty * scale ? "inventado" : "parcial", {
              parafrase,
            })
          )
        )
      );
      const [{ ic95 }] = computeStudy({ round: "r", outcomes }, { replicates: 400 }).diferencas;
      return ic95[0] <= -0.3 && -0.3 <= ic95[1];
    };
    const coverage = Array.from({ length: 200 }, covers).filter(Boolean).length / 200;
    expect(coverage).toBeGreaterThan(0.9);
    expect(coverage).toBeLessThan(0.99);
  });

  it("gives no interval where the items do not vary", () => {
    const [difference] = studyOf([...run("seco", "xxx"), ...run("contexto", "...")]).diferencas;
    expect(difference).toMatchObject({ diferenca: -1, ic95: null });
  });

  it("does not rule out 0 on the strength of three items", () => {
    const [{ ic95, p }] = studyOf([...run("seco", "xxx."), ...run("contexto", "....")]).diferencas;
    expect([ic95[1], p]).toEqual([0, 0.25]);
  });

  it("sorts each grounded answer by what became of its tools", () => {
    const cases = [
      ["fiel_exato", { tools_chamadas: 2 }],
      ["negou_existencia", { tools_chamadas: 1 }],
      ["fiel_exato", { tools_chamadas: 0 }],
      ["inventado", { tools_chamadas: 0 }],
      ["resposta_invalida", { tools_chamadas: 1, tools_erros: 1 }],
      ["resposta_invalida", { tools_chamadas: 8 }],
      ["inventado", {}],
    ].map((fields, item) => outcome("grounded", item, ...fields));
    const [{ modelo, ...use }] = studyOf(cases, cases).ferramentas;
    expect([modelo, ...Object.values(use)]).toEqual(["m", 1, 1, 1, 1, 1, 1, 1]);
  });

  it("counts a tool's errors as failures, unless they say that a false code does not exist", () => {
    const called = (item, results, more) =>
      outcome("grounded", item, "correto", {
        tarefa: "B",
        tools_chamadas: results.length,
        tools_registro: results.map((resultado) => ({ resultado })),
        ...more,
      });
    const errors = [called(0, ["erro"]), called(1, ["erro"], { tipo: "falso-extensao" })];
    const working = [...errors, called(2, ["erro", "ok"])];
    expect(studyOf(errors, errors).ferramentas).toMatchObject([{ ferramenta_falhou: 2 }]);
    expect(studyOf(working, working).ferramentas).toMatchObject([
      { ferramenta_falhou: 1, chamou_sem_erro: 2, chamadas: { total: 4, com_erro: 3 } },
    ]);
  });

  it("counts invalid answers by cause, and echoes apart from refusals", () => {
    const cases = [
      ["resposta_invalida", { finish_reason: "max_tokens" }],
      ["resposta_invalida", { finish_reason: "max_tokens" }],
      ["resposta_invalida", { finish_reason: "RECITATION" }],
      ["resposta_invalida", { finish_reason: "fim" }],
      ["abstencao", { motivo: "recusa_declarada" }],
      ["abstencao", { motivo: "eco_da_pergunta" }],
    ].map(([verdict, more], n) => outcome("seco", n, verdict, { ...more, avaliador_versao: "4" }));
    expect(studyOf(cases, cases).condicoes[0].outras_respostas).toMatchObject({
      abstencoes: 2,
      ecos: 1,
      invalidas_por_causa: { cortada: 2, outra: 1, vazia: 1 },
    });
  });

  it("warns of a missing judge, one condition, mixed sources and baselines", () => {
    const answers = [
      outcome("grounded", 1, "pendente_juiz", { mecanismo_grounding: "a" }),
      outcome("grounded", 2, "fiel_exato", { mecanismo_grounding: "b" }),
      outcome("seco", 1, "inventado", { modelo: "base-sim" }),
    ];
    expect(kindsOf(studyOf(answers, answers)))
      .toEqual(["juiz_pendente", "condicao_unica", "fontes_diferentes", "modelos_excluidos"]);
  });

  it("refuses no answers", () => {
    expect(() => studyOf([])).toThrow(/has no answers/);
  });
});

describe("studyFromCounts", () => {
  it("gives bncc.dev's figures, labelled as from counts", () => {
    const study = studyFromCounts("r", publishedCounts());
    expect(study.condicoes.map(({ eventos, n, taxa }) => [eventos, n, (100 * taxa).toFixed(1)]))
      .toEqual([[1013, 3172, "31.9"], [6, 3222, "0.2"], [112, 4960, "2.3"]]);
    expect(study.condicoes[2].media_modelos).toBeCloseTo(0.012, 3);
    expect(study).toMatchObject({ origem: "contagens_publicadas", diferencas: null });
    expect(study.avisos).toMatchObject([{ modelos: ["sabia-4", "sabiazinho-4"] }]);
  });
});
