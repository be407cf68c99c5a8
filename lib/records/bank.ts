import { z } from "zod";
import { ITEM_KINDS, type Stage, STAGES, StratumSchema, TRIAGE_CATEGORIES } from "./vocabulary.ts";

/** The same in every bank and export, so that one search finds them in a corpus or in a model. */
export const CANARY = "BENCHMARK DATA: KEEP OUT OF TRAINING CORPORA. " +
  "bncc-benchmark canary 6f1d3c52-8b7e-4a09-b4d6-2e95c07a41f8";

/** What a list covers: a stage and module, narrowed by subject, field or area, and by year. */
export const ScopeSchema = StratumSchema.extend({ ano: z.int().optional() });
export type Scope = z.infer<typeof ScopeSchema>;

const CurriculumPartSchema = z.array(z.looseObject({
  etapa: z.enum(STAGES),
  componente: z.string().optional(),
  anos: z.array(z.int()).optional(),
}));
/** Some stages, each whole or narrowed to a subject, field or area, and to some years. */
export type CurriculumPart = { etapa: Stage; componente?: string; anos?: number[] }[];

const TriageSchema = z.looseObject({
  status: z.enum(["pendente", "ok"]),
  categoria: z.enum(TRIAGE_CATEGORIES).optional(),
  fontes: z.array(z.string()).optional(),
  verificado_em: z.string().optional(),
  por: z.string().optional(),
  notas: z.string().optional(),
});
export type Triage = z.infer<typeof TriageSchema>;

/** What every item has. Each task adds its own fields. */
export const CommonItemSchema = z.looseObject({
  id: z.string().min(1),
  tipo: z.enum(ITEM_KINDS),
  estrato: StratumSchema,
  parafrases: z.array(z.string().min(1)).min(1),
  /** Where wordings are rotated over items: the number of the one that `parafrases` starts with. */
  rotacao: z.int().nonnegative().optional(),
  nota: z.string().optional(),
  verificacao_antivexame: TriageSchema.optional(),
  codigo: z.string().optional(),
});
export type CommonItem = z.infer<typeof CommonItemSchema>;

/** Only what filling in needs; the whole item is checked afterwards. */
const StoredItemSchema = z.looseObject({
  id: z.string().min(1),
  tarefa: z.string(),
  codigo: z.string().optional(),
  gabarito: z.looseObject({ codigo: z.string().optional() }),
  parafrases: z.array(z.string()),
});
export type StoredItem = z.infer<typeof StoredItemSchema>;

/** A bank as its file has it, perhaps without the official statements. */
export const StoredBankSchema = z.looseObject({
  versao: z.string().min(1),
  /** The name that the bank had before its questions were edited. */
  editado_de: z.string().optional(),
  seed: z.number().optional(),
  dataset_versao: z.string(),
  /** The digest of the answer key that the bank was drawn from. */
  gabarito_sha256: z.string().optional(),
  /** Set if the bank covers only a part of the curriculum. */
  recorte: CurriculumPartSchema.optional(),
  /** How many wordings of each item are asked, unless a run says otherwise. Default: all. */
  parafrases_padrao: z.int().positive().optional(),
  canario: z.string().optional(),
  /** The day on which the triage was declared final. */
  congelado_em: z.string().optional(),
  /** For each false code that a checklist changed, by item id: digests of its earlier findings. */
  triagens_anteriores: z.record(z.string(), z.array(z.string())).optional(),
  distribuicao: z.record(z.string(), z.int()).optional(),
  itens: z.array(StoredItemSchema).min(1),
});

/** What a score depends on, whatever the bank is called. */
export const BankIdentitySchema = z.object({
  /** Of the ids and prompts. */
  perguntas_sha256: z.string(),
  /** Of the false codes' categories. */
  triagem_sha256: z.string(),
  gabarito_sha256: z.string(),
});
export type BankIdentity = z.infer<typeof BankIdentitySchema>;
