import { z } from "zod";
import { LIMITS } from "../base/limits.ts";
import { ScopeSchema } from "./bank.ts";
import { answerIdentityShape } from "./vocabulary.ts";

/** What a list in the prompt covers. In EI, `faixa` narrows it to one age group. */
const ContextScopeSchema = ScopeSchema.extend({ faixa: z.int().optional() });
export type ContextScope = z.infer<typeof ContextScopeSchema>;

/** Enough to rebuild the list that came before a question, and to tell that it is the same. */
const ContextRecordSchema = z.looseObject({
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
const ToolCallRecordSchema = z.looseObject({
  turno: z.int(),
  nome: z.string(),
  /** As the model wrote them. */
  argumentos: z.string(),
  resultado: z.enum(TOOL_OUTCOMES),
  /** On an `erro` from a tool that was seen to work. Release 0.1.0 did not look. */
  ferramenta_ativa: z.boolean().optional(),
  caracteres: z.int().optional(),
  sha256: z.string().optional(),
});
export type ToolCallRecord = z.infer<typeof ToolCallRecordSchema>;

export const TokensSchema = z.looseObject({
  entrada: z.number(),
  saida: z.number(),
  reasoning: z.number().optional(),
  cache_leitura: z.number().optional(),
  cache_escrita: z.number().optional(),
});
export type Tokens = z.infer<typeof TokensSchema>;

/** One line of `brutos-<modelo>-<modo>.jsonl`. Old and imported records lack most fields. */
export const RawAnswerSchema = z.looseObject({
  ...answerIdentityShape,
  /** The route that served: the provider's name for the model, and its host when routed. */
  versao_modelo: z.string().optional(),
  mecanismo_grounding: z.string().nullish(),
  prompt: z.string().optional(),
  resposta: z.string().max(
    LIMITS.answerCharacters,
    `over the limit of ${LIMITS.answerCharacters} characters`,
  ),
  timestamp: z.string().optional(),
  /** Every attempt, discarded ones included; `null` when the price is unknown. */
  custo_usd: z.number().nullish(),
  max_tokens: z.number().optional(),
  tokens: TokensSchema.nullish(),
  /** `fim`, or missing, for a complete answer. */
  finish_reason: z.string().nullish(),
  /** The provider's own word for why the model stopped. */
  finish_reason_bruto: z.string().nullish(),
  /** The body settings really sent. */
  parametros: z.record(z.string(), z.unknown()).optional(),
  /** What must stay the same for a run to add to this answer's file. */
  configuracao: z.record(z.string(), z.unknown()).optional(),
  /** Calls made, failed and discarded ones included. */
  chamadas: z.int().optional(),
  /** Time spent waiting for the replies that were kept; `null` in a batch. */
  latencia_ms: z.number().nullish(),
  /** The id of the batch that held the answer. */
  lote: z.string().optional(),
  tools_chamadas: z.number().optional(),
  /** Transport failures of a tool that were shown to the model. */
  tools_erros: z.number().optional(),
  tools_registro: z.array(ToolCallRecordSchema).optional(),
  contexto: ContextRecordSchema.optional(),
  dataset_versao: z.string().optional(),
  itens_versao: z.string().optional(),
  /** Collected elsewhere and brought in by `importar`: nothing shows how the model was asked. */
  importado: z.boolean().optional(),
});
export type RawAnswer = z.infer<typeof RawAnswerSchema>;

/** What an answer records of its tools. */
export interface ToolRecords {
  tools_erros?: number;
  tools_registro?: Pick<ToolCallRecord, "resultado" | "ferramenta_ativa">[];
}

/** Fewer errors, among many answers, may be a working source's "no such code". */
const LEAST_FAILED_ANSWERS = 5;

/**
 * Whether one model's answers were given with a source that never worked. Even those that called no
 * tool then say nothing of `grounded`: they are only the questions that the model found easy.
 */
export function hadNoWorkingSource(answers: readonly ToolRecords[]): boolean {
  const calls = answers.flatMap(({ tools_registro = [] }) => tools_registro);
  if (calls.some((call) => call.resultado === "ok" || call.ferramenta_ativa)) return false;
  const failed = answers
    .filter(({ tools_registro = [] }) => tools_registro.some((call) => call.resultado === "erro"));
  return failed.length >= LEAST_FAILED_ANSWERS || failed.length > answers.length / 2;
}
