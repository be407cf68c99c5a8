import { describe, expect, it } from "vitest";
import { outcomeOf } from "../testing/outcomes.ts";
import { countOutcomes, extractJudgeTallies } from "./counts.ts";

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
