import { z } from "zod";
import { CitationSchema, VerdictSchema } from "./verdict.ts";
import { MODES, NameSchema, StratumSchema } from "./vocabulary.ts";

const { formaValida, existe, escopo, texto } = CitationSchema.shape;
const CitationOutcomeSchema = z.object({ formaValida, existe, escopo, texto });
export type CitationOutcome = z.infer<typeof CitationOutcomeSchema>;

/** A verdict without its codes and texts: all that aggregation needs. Every verdict is one. */
export const OutcomeSchema = z.object({
  ...VerdictSchema.pick({
    item_id: true,
    modelo: true,
    parafrase: true,
    redacao: true,
    modo: true,
    tarefa: true,
    tipo: true,
    avaliador_versao: true,
    antivexame_categoria: true,
    veredito: true,
    postura: true,
    motivo: true,
    codigos_pedidos: true,
  }).shape,
  estrato: z.object(StratumSchema.shape),
  codigos_citados: z.array(CitationOutcomeSchema).optional(),
});
export type Outcome = z.infer<typeof OutcomeSchema>;

/** What a model's raw answers in one mode say of how they were obtained. */
export const UsageSchema = z.looseObject({
  id: NameSchema,
  modo: z.enum(MODES),
  /** `null` if any answer's cost is unknown. */
  custo_usd: z.number().nullable(),
  /** Answers per route. */
  rotas: z.record(z.string(), z.int()),
  /** The first token limit that the model was given. */
  max_tokens: z.number().nullable(),
  /** The day of the last answer. */
  medido_em: z.string().nullable(),
});
export type Usage = z.infer<typeof UsageSchema>;

/** Makes outcomes share their equal parts, which more than halves the memory of a large round. */
export function createOutcomeKeeper(): (outcome: Outcome) => Outcome {
  const strata = new Map<string, Outcome["estrato"]>();
  const lists = new Map<string, CitationOutcome[]>();
  return (outcome) => {
    const { item_id, estrato, codigos_citados: cited } = outcome;
    outcome.estrato = strata.getOrInsert(item_id, estrato);
    if (cited) outcome.codigos_citados = lists.getOrInsert(JSON.stringify(cited), cited);
    return outcome;
  };
}
