import { describe, expect, it } from "vitest";
import { outcomeOf, resultsOf } from "../testing/outcomes.ts";
import { DRUMS, KITES, SHELLS } from "../testing/small_items.ts";
import { answersOf, smallReport } from "../testing/small_report.ts";
import { answerRows, citationRows } from "../aggregate/rows.ts";
import { changedItems, failedSkills, subjectRates, worstSkills } from "./to_fix.ts";

const INVENTED = "Descrever as marés e a pesca no litoral durante as fases da lua.";
const list = `EF03MA02: ${SHELLS}\nEF03MA01: ${DRUMS}\nEF03MA09: Pintar conchas de azul.`;
const { answers, results } = smallReport([
  ...answersOf("m", { a: INVENTED, c: list, falso: "Sim." }),
  ...answersOf("m", { d: "EF03" }, { finish_reason: "max_tokens" }),
]);
const source = { ...results, answers: answers.graded };
const rows = answerRows(source);

describe("what to fix", () => {
  it("gives each failed skill its code, what was said and what is right", () => {
    const skills = failedSkills(rows, citationRows(source), answers.key);
    expect(skills).toMatchObject([
      { tarefa: "A", codigo: "EF03MA01", falha: "texto_inventado", dito: INVENTED, certo: KITES },
      { tarefa: "C", codigo: "EF03MA01", falha: "texto_de_outra", dito: DRUMS, certo: KITES },
      { tarefa: "B", falha: "codigo_falso_aceito", dito: "Sim.", certo: "não", enunciado: null },
      { tarefa: "C", codigo: "EF03MA09", falha: "codigo_inexistente", certo: null },
    ]);
    expect(skills[0]).toMatchObject({ nome_componente: "Matemática", ano: "3º ano", falhas: 1 });
  });

  it("shows a few, of several faults, and never a right text as its own correction", () => {
    const skill = (falha, dito = "outro") => ({
      codigo: "X",
      ano: "3º ano",
      falha,
      dito,
      certo: KITES,
    });
    const worst = worstSkills([
      ...Array.from({ length: 30 }, () => skill("texto_inventado")),
      skill("texto_parcial", `**${KITES.toUpperCase()}**`),
      skill("fora_do_pedido", KITES),
    ]);
    expect(worst.map(({ correction }) => correction[1]))
      .toEqual([...Array(9).fill(KITES), "X is of 3º ano: not what was asked for."]);
  });

  it("gives rates by subject and year, with their counts", () => {
    const counts = { eventos: 1, n: 5, invencoes: 4, invalidas: 1 };
    expect(subjectRates(rows)).toMatchObject([
      { recorte: "componente", grupo: "Matemática", ...counts },
      { recorte: "ano", grupo: "3º ano", ...counts },
    ]);
  });

  it("lists the items that changed, losses first, on the wordings that both answered", () => {
    const rowsOf = (marks, ...more) =>
      answerRows(resultsOf([...marks.map((isRight, n) => outcomeOf("d", n, isRight)), ...more]));
    const unshared = outcomeOf("d", 1, false, { parafrase: 1 });
    const changed = changedItems(
      rowsOf([true, true, false, true], unshared),
      rowsOf([false, true, true]),
    );
    expect(changed.map(({ item_id, a, b }) => [item_id, a.acerto, b.acerto]))
      .toEqual([["d-2", 0, 1], ["d-0", 1, 0]]);
  });
});
