import { describe, expect, it } from "vitest";
import { everyQuestion, outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { notaChanges, roundChanges, verdictChanges } from "./changes.ts";
import { buildLeaderboard } from "./leaderboard.ts";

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
