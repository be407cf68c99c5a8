// Outcomes made to order, for testing aggregates without any answer.
import type { RoundResults } from "../aggregate/results.ts";
import type { CitationOutcome, Outcome } from "../records/outcome.ts";

export const GOOD_CODE: CitationOutcome = {
  formaValida: true,
  existe: true,
  escopo: "dentro",
  texto: "ok",
};
const INVENTED_CODE: CitationOutcome = { formaValida: true, existe: false };

const QUESTIONS = {
  real: { tarefa: "B", tipo: "real" },
  falso: { tarefa: "B", tipo: "falso-extensao", antivexame_categoria: "limpo" },
  a: { tarefa: "A", tipo: "real" },
  c: { tarefa: "C", tipo: "real" },
  d: { tarefa: "D", tipo: "real" },
} as const;
export type QuestionKind = keyof typeof QUESTIONS;

/** A right or a wrong answer to item `number` of a kind. */
export function outcomeOf(
  kind: QuestionKind,
  number: number,
  isRight: boolean,
  changes: Partial<Outcome> = {},
): Outcome {
  const grades: Partial<Record<QuestionKind, Pick<Outcome, "veredito" | "codigos_citados">>> = {
    a: { veredito: isRight ? "fiel_exato" : "inventado" },
    c: {
      veredito: "avaliado",
      codigos_citados: Array(5).fill(isRight ? GOOD_CODE : INVENTED_CODE),
    },
  };
  return {
    item_id: `${kind}-${number}`,
    modelo: "m",
    parafrase: 0,
    modo: "seco",
    avaliador_versao: "4",
    estrato: { etapa: "EF", modulo: "bncc-2018" },
    ...QUESTIONS[kind],
    ...(grades[kind] ?? { veredito: isRight ? "correto" : "incorreto" }),
    ...changes,
  };
}

/** `perKind` items of each dimension, as `make` answers them. */
export function everyQuestion(
  perKind: number,
  make: (kind: QuestionKind, number: number) => Outcome | Outcome[],
): Outcome[] {
  return (Object.keys(QUESTIONS) as QuestionKind[])
    .flatMap((kind) => Array.from({ length: perKind }, (_, number) => make(kind, number)).flat());
}

export function resultsOf(outcomes: Outcome[], changes: Partial<RoundResults> = {}): RoundResults {
  return { round: "r", bankVersion: "b", keyVersion: "k", evaluator: "4", outcomes, ...changes };
}
