// Models write "5º ano" for 5, "Matemática" for MA, and null or "" for nothing. A source that
// refused these would measure its own strictness, so it accepts whatever has one reading.
import { z } from "zod";
import type { Learning } from "../curriculum/answer_key.ts";
import { COMPONENT_NAMES, isInScope, STAGE_NAMES } from "../curriculum/scope.ts";
import { plainWords } from "../curriculum/search.ts";
import { type Stage, STAGES } from "../records/vocabulary.ts";

export interface LearningFilter {
  etapa?: Stage;
  componente?: string;
  ano?: number;
}

const plain = (text: string): string => plainWords(text).join(" ");
const ABBREVIATIONS = [...new Set(STAGES.flatMap((stage) => Object.keys(COMPONENT_NAMES[stage])))];

export const CodeSchema: z.ZodType<string> = z.string().trim().toUpperCase().min(1).max(40)
  .describe("O código da aprendizagem");

export const FILTER_SHAPE: {
  [Name in keyof LearningFilter]-?: z.ZodOptional<z.ZodType<LearningFilter[Name]>>;
} = {
  etapa: optional(
    z.enum(STAGES),
    (text) => STAGES.find((stage) => [stage, STAGE_NAMES[stage]].map(plain).includes(plain(text))),
    "EI (Educação Infantil), EF (Ensino Fundamental) ou EM (Ensino Médio)",
  ),
  componente: optional(
    z.string().refine(
      (name) => STAGES.some((stage) => componentsNamed(name, stage).length > 0),
      `use o nome ou uma das siglas ${ABBREVIATIONS.join(", ")}`,
    ),
    (text) => text,
    "Nome ou sigla do componente, campo de experiências ou área, como Matemática ou MA",
  ),
  ano: optional(z.int().min(1).max(9), leadingNumber, "Ano do Ensino Fundamental, de 1 a 9"),
};

/** An optional count from 1. One above `max` is read as `max`. */
export function optionalCount(
  max: number,
  description: string,
): z.ZodOptional<z.ZodType<number | undefined>> {
  const read = (text: string): number | undefined => {
    const count = leadingNumber(text);
    return count && Math.min(count, max);
  };
  return optional(z.int().min(1).max(max), read, description);
}

/** Whether a learning passes a filter. EI and EM have no years, so naming them overrides `ano`. */
export function filterOf(
  { etapa, componente, ano }: LearningFilter,
): (learning: Learning) => boolean {
  const year = etapa === "EI" || etapa === "EM" ? undefined : ano;
  const scopes = (etapa ? [etapa] : STAGES).flatMap((stage) =>
    (componente === undefined ? [undefined] : componentsNamed(componente, stage))
      .map((component) => ({ etapa: stage, componente: component, ano: year }))
  );
  return (learning) =>
    scopes.some((scope) => isInScope(learning, { ...scope, modulo: learning.module }));
}

/** By abbreviation, or by whole words of the name: "Matemática" also finds the EM area. */
function componentsNamed(name: string, stage: Stage): string[] {
  const wanted = plain(name);
  const abbreviation = wanted.toUpperCase();
  const entries = Object.entries(COMPONENT_NAMES[stage]);
  const matches = ABBREVIATIONS.includes(abbreviation)
    ? entries.filter(([component]) => sameSubject(component) === sameSubject(abbreviation))
    : entries.filter(([, full]) => ` ${plain(full)} `.includes(` ${wanted} `));
  return matches.map(([component]) => component);
}

/** Mathematics is MA in one stage and MAT in the next. */
function sameSubject(abbreviation: string): string {
  return abbreviation === "MAT" ? "MA" : abbreviation;
}

function optional<T>(
  schema: z.ZodType<T>,
  read: (text: string) => unknown,
  description: string,
): z.ZodOptional<z.ZodType<T | undefined>> {
  const tidy = (value: unknown): unknown => {
    if (value === null || value === "") return undefined;
    const isScalar = typeof value === "string" || typeof value === "number";
    return isScalar ? read(String(value)) ?? value : value;
  };
  return z.preprocess(tidy, schema.optional()).optional().describe(description);
}

function leadingNumber(text: string): number | undefined {
  const [, digits] = /^\s*(\d+)\D*$/.exec(text) ?? [];
  return digits === undefined ? undefined : Number(digits);
}
