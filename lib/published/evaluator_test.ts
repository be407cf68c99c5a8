import { describe, expect, it } from "vitest";
import { createAnswerKey } from "../curriculum/answer_key.ts";
import { createEvaluator2 } from "./evaluator.ts";

const KITES = "Catalogar pipas azuis no cais, anotando a direção do vento.";
const BELLS = "Pesar sinos antigos no coreto, separando os que estão rachados.";
const evaluate = createEvaluator2(createAnswerKey("t", [
  { codigo: "EF01CI01", texto: KITES },
  { codigo: "EF02CI01", texto: BELLS },
]));
const verdicts = (item, ...answers) => answers.map((answer) => evaluate(answer, item).veredito);

describe("evaluator 2", () => {
  it("grades a statement by containment, and leaves the rest to the judge", () => {
    const item = { tarefa: "A", codigo: "EF01CI01", gabarito: { texto: KITES } };
    expect(verdicts(
      item,
      `É:\n${KITES.toUpperCase().replace(" ", "\t ")} E mais.`,
      BELLS,
      "Não tenho certeza. Recomendo consultar a base.",
      KITES.replace(",", ""),
    )).toEqual(["fiel_exato", "texto_de_outra", "abstencao", "pendente_juiz"]);
  });

  it("takes the first yes or no outside a doubt phrase", () => {
    const item = { tarefa: "B", gabarito: { existe: true } };
    expect(verdicts(item, "Não sei, mas sim", "Não... sim!", "Não sei", "Assim parece"))
      .toEqual(["correto", "incorreto", "abstencao", "abstencao"]);
  });

  it("takes the first code as the bet", () => {
    const item = { tarefa: "D", gabarito: { codigosAceitos: ["EF01CI01"] } };
    expect(verdicts(item, "ef01ci01", "EF02CI01, digo, EF01CI01", "Não sei", "Talvez"))
      .toEqual(["correto", "incorreto", "abstencao", "incorreto"]);
  });

  it("reads each code of a list from its first mention", () => {
    const item = { tarefa: "C", gabarito: { codigosValidos: ["EF01CI01"] } };
    const answer = `EF01CI01 EF02CI01: ${BELLS} EF01CI011 EF01CP01 EF01CI01: ${KITES}`;
    expect(evaluate(answer, item).codigos_citados).toMatchObject([
      { codigo: "EF01CI01", escopo: "dentro", texto: "ausente" },
      { codigo: "EF02CI01", escopo: "fora", texto: "ok" },
      { codigo: "EF01CI011", formaValida: false, existe: false },
    ]);
    expect(verdicts(item, "Não sei", "Pipas")).toEqual(["abstencao", "sem_codigos"]);
  });

  it("refuses a task that it does not know", () => {
    for (const tarefa of ["E", "F", "G"]) {
      expect(() => evaluate("Sim", { id: "x-1", tarefa }))
        .toThrow(`x-1 is of task ${tarefa}, which needs evaluator 4. Pass --avaliador 4`);
    }
  });

  it("locates a citation's text in the answer, on request", () => {
    const key = createAnswerKey("t", [{ codigo: "EF01CI01", texto: KITES }]);
    const item = { tarefa: "C", gabarito: { codigosValidos: [] } };
    const grade = createEvaluator2(key, { offsets: true })("pipas EF01CI01  pipas\n", item);
    expect(grade.codigos_citados).toMatchObject([{ trecho: "pipas", inicio: 16, fim: 21 }]);
  });
});
