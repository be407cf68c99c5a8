import { z } from "zod";
import { OutcomeSchema } from "./outcome.ts";
import { CITATION_TEXTS, EVALUATOR_VERSIONS, STORED_EVALUATORS } from "./verdict.ts";
import { MODES, NameSchema, TASKS } from "./vocabulary.ts";

const PublishedModelSchema = z.looseObject({
  id: z.string(),
  posicao: z.int(),
  nome: z.string(),
  empresa: z.string(),
  tier: z.string(),
  nota: z.number(),
  b_reais: z.number(),
  invencao_pura: z.number(),
  confusao_derivado: z.number(),
  a_fiel: z.number(),
  a_aluc: z.number(),
  a_abstencao: z.number(),
  d_ok: z.number(),
  c_inventados: z.number(),
  c_texto_ok: z.number(),
  c_citados: z.int(),
  cortados: z.int(),
  custo_usd: z.number(),
});

const SlicesSchema = z.array(z.looseObject({ rotulo: z.string(), taxa: z.number() }));

/** bncc.dev's `site/leaderboard-*.json`. */
export const PublishedLeaderboardSchema = z.looseObject({
  meta: z.looseObject({
    rodada: z.string(),
    versao: z.string(),
    total_respostas: z.int(),
    abstencoes_a: z.int(),
    medido_em: z.string(),
    custo_total_usd: z.number(),
  }),
  modelos: z.array(PublishedModelSchema),
  recortes: z.looseObject({ por_etapa: SlicesSchema, por_modulo: SlicesSchema }),
});

/** How the published judge settled one model's pending cases, in total and not case by case. */
const JudgeTallySchema = z.object({
  a_fiel: z.int(),
  a_inventado: z.int(),
  /** `a_inventado` by stage and by module. */
  a_inventado_por_estrato: z.record(z.string(), z.int()),
  c_ok: z.int(),
});
export type JudgeTally = z.infer<typeof JudgeTallySchema>;

/** `publicado.json`: bncc.dev's figures for a round, restated with credit. */
export const PublishedFiguresSchema = PublishedLeaderboardSchema.extend({
  credito: z.string(),
  juiz: z.record(z.string(), JudgeTallySchema),
});
export type PublishedFigures = z.infer<typeof PublishedFiguresSchema>;

export const QuotedModelSchema = PublishedModelSchema.extend({
  /** Task A: says that the code does not exist. It is outside `a_aluc`. */
  a_negacao: z.number(),
});

/** `publicado.json` of a quoted round: bncc.dev's leaderboard, by its own LLM-judged evaluator. */
export const QuotedFiguresSchema = z.looseObject({
  credito: z.string(),
  rodada: z.string(),
  versao: z.string(),
  itens_versao: z.string(),
  dataset_versao: z.string(),
  avaliador_versao: z.enum(STORED_EVALUATORS),
  avaliador_autor: z.literal("bncc.dev"),
  modelos: z.array(QuotedModelSchema),
});
/** bncc.dev's leaderboard of a round, restated with credit and not recomputed. */
export type QuotedFigures = z.infer<typeof QuotedFiguresSchema>;

const CountSchema = z.int().nonnegative();

const QuotedCountsSchema = z.object({
  id: z.string(),
  a_validas: CountSchema,
  a_fiel: CountSchema,
  a_inventadas: CountSchema,
  b_limpos_aceitos: CountSchema,
  c_listas_validas: CountSchema,
  c_citados: CountSchema,
  c_inventados: CountSchema,
  c_ok: CountSchema,
  c_divergente: CountSchema,
  d_validas: CountSchema,
  d_correto: CountSchema,
  d_incorreto: CountSchema,
  alucinacoes_2018: CountSchema,
  alucinacoes_computacao: CountSchema,
});
/** How many of one model's answers got each of bncc.dev's verdicts. */
export type QuotedCounts = z.infer<typeof QuotedCountsSchema>;

/** `contagens.json` of a quoted leaderboard, restated with credit. */
export const QuotedCountsFileSchema = z.looseObject({
  credito: z.string(),
  contagens: z.array(QuotedCountsSchema),
});

const { veredito, codigos_citados } = OutcomeSchema.shape;

/** A line of a quoted round's `julgados.jsonl`. Its `negacao` is this project's `negou_existencia`. */
export const TheirOutcomeSchema = OutcomeSchema.extend({
  veredito: z.preprocess((name) => name === "negacao" ? "negou_existencia" : name, veredito),
  codigos_citados: z.array(
    codigos_citados.unwrap().element.extend({
      // Only `ok` enters a published figure, so a word that is new to this project changes none.
      texto: z.enum(CITATION_TEXTS).optional().catch("divergente"),
    }),
  ).optional(),
});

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
