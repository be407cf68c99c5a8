import { z } from "zod";
import { EVALUATOR_VERSIONS } from "./verdict.ts";
import { MODES, NameSchema, TASKS } from "./vocabulary.ts";

/** The inventions of one model, in one condition and task, out of `n` chances. */
const StudyCountSchema = z.object({
  modelo: NameSchema,
  modo: z.enum(MODES),
  parafrases: z.int().positive(),
  tarefa: z.enum(TASKS),
  eventos: z.int().nonnegative(),
  n: z.int().nonnegative(),
});
export type StudyCount = z.infer<typeof StudyCountSchema>;

/** `contagens.json`: a grounding study's published counts, restated with credit. */
export const PublishedCountsSchema = z.looseObject({
  credito: z.string(),
  itens_versao: z.string(),
  avaliador_versao: z.enum(EVALUATOR_VERSIONS),
  contagens: z.array(StudyCountSchema),
});
export type PublishedCounts = z.infer<typeof PublishedCountsSchema>;
