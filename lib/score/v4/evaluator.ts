import type { EvaluatorFactory } from "../evaluator.ts";
import { createEvaluator3 } from "../v3/evaluator.ts";

/** Evaluator 4: evaluator 3's grades, with the reason for each abstention. */
export const createEvaluator4: EvaluatorFactory = (key, options) => {
  const evaluate = createEvaluator3(key, options);
  return (answer, item) => {
    const grade = evaluate(answer, item);
    if (grade.veredito !== "abstencao") return grade;
    if (answer.trim() === "") {
      return { veredito: "resposta_invalida", evidencia: { regra: "resposta_vazia" } };
    }
    const rule = grade.evidencia?.regra;
    if (rule === "resposta_vazia") return { ...grade, motivo: "eco_da_pergunta" };
    return { ...grade, motivo: rule === "recusa_declarada" ? rule : "nada_oferecido" };
  };
};
