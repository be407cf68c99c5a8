import { z } from "zod";
import { MODES } from "./vocabulary.ts";

/** A model that lacked answers when its round was sealed. */
const IncompleteModelSchema = z.looseObject({
  id: z.string(),
  modo: z.enum(MODES),
  respostas: z.int(),
  esperadas: z.int(),
});
export type IncompleteModel = z.infer<typeof IncompleteModelSchema>;

/** `selo.json`: the hash of every file of a finished round. */
export const SealSchema = z.looseObject({
  formato: z.literal(1),
  rodada: z.string(),
  selado_em: z.string(),
  gabarito_sha256: z.string(),
  /** Their answers stay in the folder and count in no figure. */
  incompletos: z.array(IncompleteModelSchema),
  sha256: z.record(z.string(), z.string()),
});
export type Seal = z.infer<typeof SealSchema>;
