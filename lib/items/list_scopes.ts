import type { AnswerKey } from "../curriculum/answer_key.ts";
import { AREAS, FIELDS, SUBJECTS, YEARS } from "../curriculum/code.ts";
import { COMPONENT_NAMES, learningsInScope, STAGE_NAMES } from "../curriculum/scope.ts";
import type { Scope } from "../records/bank.ts";
import type { Stage } from "../records/vocabulary.ts";

/** How many learnings task C asks for. */
export const LIST_LENGTH = 5;

/** The scopes that task C can ask about: those with enough learnings to fill a list. */
export function listScopes(key: AnswerKey): Scope[] {
  const scope = (etapa: Stage, componente: string): Scope => ({
    etapa,
    modulo: componente === "CO" ? "computacao-2022" : "bncc-2018",
    componente,
  });
  return [
    ...FIELDS.map((field) => scope("EI", field)),
    ...SUBJECTS.flatMap((name) =>
      YEARS.map((year) => ({ ...scope("EF", name), ano: Number(year) }))
    ),
    ...[...AREAS, "CO"].map((area) => scope("EM", area)),
  ].filter((candidate) => learningsInScope(key, candidate).length >= LIST_LENGTH);
}

/** A scope as the words that follow "habilidades" or "objetivos" in a prompt. */
export function describeScope({ etapa, componente = "", ano }: Scope): string {
  const name = COMPONENT_NAMES[etapa][componente];
  const stage = STAGE_NAMES[etapa];
  if (etapa === "EF") return `de ${name} para o ${ano}º ano do ${stage}`;
  if (etapa === "EM") return `de ${name} para o ${stage}`;
  return componente === "CO"
    ? `de ${name} para a ${stage}`
    : `da ${stage} no campo de experiências "${name}"`;
}
