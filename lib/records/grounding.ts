import { z } from "zod";
import { ScopeSchema } from "./bank.ts";

/** What a list in the prompt covers. In EI, `faixa` narrows it to one age group. */
const ContextScopeSchema = ScopeSchema.extend({ faixa: z.int().optional() });
export type ContextScope = z.infer<typeof ContextScopeSchema>;

/** Enough to rebuild the list that came before a question, and to tell that it is the same. */
export const ContextRecordSchema = z.looseObject({
  escopo: ContextScopeSchema,
  /** The version of the list's wording. */
  formato: z.int(),
  dataset_versao: z.string(),
  sha256: z.string(),
});
export type ContextRecord = z.infer<typeof ContextRecordSchema>;

/** `ok` and `erro` are the source's own answers. The others never reached it. */
const TOOL_OUTCOMES = [
  "ok",
  "erro",
  "json_invalido",
  "ferramenta_desconhecida",
  "excesso_de_chamadas",
  "sem_turnos",
] as const;
export type ToolOutcome = (typeof TOOL_OUTCOMES)[number];

/** One call that a model asked for. What it was shown is kept by size and hash, not as text. */
export const ToolCallRecordSchema = z.looseObject({
  turno: z.int(),
  nome: z.string(),
  /** As the model wrote them. */
  argumentos: z.string(),
  resultado: z.enum(TOOL_OUTCOMES),
  caracteres: z.int().optional(),
  sha256: z.string().optional(),
});
export type ToolCallRecord = z.infer<typeof ToolCallRecordSchema>;
