import { z } from "zod";
import { BankIdentitySchema } from "./bank.ts";
import { UsageSchema } from "./outcome.ts";
import { EVALUATOR_AUTHORS, STORED_EVALUATORS } from "./verdict.ts";
import { MODES } from "./vocabulary.ts";

const JsonObjectSchema = z.record(z.string(), z.unknown());

/** One call of `executar` or `importar`. */
const ExecutionSchema = z.looseObject({
  executado_em: z.string(),
  modo: z.enum(MODES),
  flags: z.looseObject({
    itens: z.string().optional(),
    limite: z.int().nullish(),
    parafrases: z.int().optional(),
  }).optional(),
  dataset_versao: z.string().optional(),
  itens_versao: z.string().optional(),
  /** Whether a private set was asked too. Release 0.1.0 does not say. */
  conjunto_privado: z.boolean().optional(),
  modelos: z.array(z.looseObject({
    id: z.string(),
    def: JsonObjectSchema.optional(),
    resultado: JsonObjectSchema.optional(),
  })),
});
export type Execution = z.infer<typeof ExecutionSchema>;

/** One scoring of the round. */
const EvaluationSchema = z.looseObject({
  avaliado_em: z.string(),
  avaliador_versao: z.enum(STORED_EVALUATORS),
  avaliador_revisao: z.int().nonnegative().optional(),
  /** Missing from bncc.dev's entries, and from this project's in format 1. */
  avaliador_autor: z.enum(EVALUATOR_AUTHORS).optional(),
  rubrica_versao: z.string().nullish(),
  juiz: z.looseObject({ id: z.string() }).nullish(),
  julgados: z.int().optional(),
  /** Cases left for a judge. */
  pendentes: z.int().optional(),
  /** Cases whose ruling could not be read. */
  indeterminados: z.int().optional(),
  itens_versao: z.string().optional(),
  dataset_versao: z.string().optional(),
  banco: BankIdentitySchema.optional(),
  /** The raw answers that were scored, by file name. */
  brutos_sha256: z.record(z.string(), z.string()).optional(),
  /** The verdicts that were written. */
  julgados_sha256: z.string().optional(),
  /** The judge's trail that they were given with, if there was a judge. */
  juiz_sha256: z.string().optional(),
  uso: z.array(UsageSchema).optional(),
});
export type Evaluation = z.infer<typeof EvaluationSchema>;

/** `manifesto.json`: what was done to a round, in order. */
export const ManifestSchema = z.looseObject({
  rodada: z.string(),
  execucoes: z.array(ExecutionSchema).default([]),
  avaliacoes: z.array(EvaluationSchema).default([]),
});
export type Manifest = z.infer<typeof ManifestSchema>;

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
  /** Set if a private set was asked, and the round was sealed with no result of it. */
  sem_held_out: z.literal(true).optional(),
  sha256: z.record(z.string(), z.string()),
});
export type Seal = z.infer<typeof SealSchema>;

const CountsSchema = z.record(z.string(), z.int());
export type Counts = z.infer<typeof CountsSchema>;

const ModeCountsSchema = z.looseObject({
  tarefas: z.record(z.string(), CountsSchema),
  estratos: z.record(z.string(), CountsSchema),
  total_julgamentos: z.int(),
});
export type ModeCounts = z.infer<typeof ModeCountsSchema>;

/** `agregados.json`: the published counts and, from this project, the leaderboard over them. */
export const AggregatesSchema = z.looseObject({
  rodada: z.string(),
  gerado_em: z.string().optional(),
  dataset_versao: z.string(),
  itens_versao: z.string(),
  por_modelo: z.record(z.string(), z.looseObject({ modo: z.record(z.string(), ModeCountsSchema) })),
  placar: z.record(z.string(), z.unknown()).optional(),
});
export type Aggregates = z.infer<typeof AggregatesSchema>;
export type CountsByModel = Aggregates["por_modelo"];
