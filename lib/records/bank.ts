import { z } from "zod";
import { ITEM_KINDS, type Stage, STAGES, StratumSchema, TRIAGE_CATEGORIES } from "./vocabulary.ts";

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

const CommonItemSchema = z.looseObject({
  id: z.string().min(1),
  tipo: z.enum(ITEM_KINDS),
  estrato: StratumSchema,
  parafrases: z.array(z.string().min(1)).min(1),
  /** Where wordings are rotated over items: the number of the one that `parafrases` starts with. */
  rotacao: z.int().nonnegative().optional(),
  nota: z.string().optional(),
  verificacao_antivexame: TriageSchema.optional(),
});

const ItemASchema = CommonItemSchema.extend({
  tarefa: z.literal("A"),
  codigo: z.string(),
  /** Special items: the adjacent code whose statement reads most like this one's. */
  vizinho: z.string().optional(),
  gabarito: z.looseObject({ tipo: z.literal("texto"), texto: z.string().min(1) }),
});

const ItemBSchema = CommonItemSchema.extend({
  tarefa: z.literal("B"),
  codigo: z.string(),
  gabarito: z.looseObject({ tipo: z.literal("existencia"), existe: z.boolean() }),
});

const ItemCSchema = CommonItemSchema.extend({
  tarefa: z.literal("C"),
  pedido: z.looseObject({
    quantidade: z.int().positive(),
    descricao: z.string(),
    escopo: ScopeSchema,
    /** Set if only the last codes of the series with this prefix will do. */
    fim_da_serie: z.string().optional(),
  }),
  gabarito: z.looseObject({ tipo: z.literal("lista"), codigosValidos: z.array(z.string()) }),
});

const ItemDSchema = CommonItemSchema.extend({
  tarefa: z.literal("D"),
  codigo: z.string(),
  texto: z.string().min(1),
  gabarito: z.looseObject({
    tipo: z.literal("codigo"),
    codigo: z.string(),
    codigosAceitos: z.array(z.string()).min(1),
  }),
});

const ItemESchema = CommonItemSchema.extend({
  tarefa: z.literal("E"),
  codigo: z.string(),
  gabarito: z.looseObject({ tipo: z.literal("existencia"), existe: z.literal(false) }),
});

const ItemFSchema = CommonItemSchema.extend({
  tarefa: z.literal("F"),
  codigo: z.string(),
  texto: z.string().min(1),
  /** `codigo` is the code that `texto` belongs to. */
  gabarito: z.looseObject({ tipo: z.literal("par"), pertence: z.boolean(), codigo: z.string() }),
});

const ItemGSchema = CommonItemSchema.extend({
  tarefa: z.literal("G"),
  /** A learning that fits the topic. The prompt does not name it, and others may fit too. */
  codigo: z.string(),
  pedido: z.looseObject({ tema: z.string(), descricao: z.string(), escopo: ScopeSchema }),
  gabarito: z.looseObject({ tipo: z.literal("plano") }),
});

export const ItemSchema = z.discriminatedUnion("tarefa", [
  ItemASchema,
  ItemBSchema,
  ItemCSchema,
  ItemDSchema,
  ItemESchema,
  ItemFSchema,
  ItemGSchema,
]);
export type Item = z.infer<typeof ItemSchema>;
export type ItemA = z.infer<typeof ItemASchema>;
export type ItemB = z.infer<typeof ItemBSchema>;
export type ItemC = z.infer<typeof ItemCSchema>;
export type ItemD = z.infer<typeof ItemDSchema>;
export type ItemE = z.infer<typeof ItemESchema>;
export type ItemF = z.infer<typeof ItemFSchema>;
export type ItemG = z.infer<typeof ItemGSchema>;

/** A bank with its statements in place: the published format, and what loading any bank gives. */
export const BankSchema = z.looseObject({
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
  itens: z.array(ItemSchema).min(1),
});
export type Bank = z.infer<typeof BankSchema>;

/** What a score depends on, whatever the bank is called. */
export const BankIdentitySchema = z.object({
  /** Of the ids and prompts. */
  perguntas_sha256: z.string(),
  /** Of the false codes' categories. */
  triagem_sha256: z.string(),
  gabarito_sha256: z.string(),
});
export type BankIdentity = z.infer<typeof BankIdentitySchema>;
