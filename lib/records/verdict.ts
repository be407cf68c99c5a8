import { z } from "zod";
import {
  answerIdentityShape,
  ITEM_KINDS,
  StratumSchema,
  TASKS,
  TRIAGE_CATEGORIES,
} from "./vocabulary.ts";

/** What `avaliador_versao` may hold, oldest first. Each has an entry in `score/evaluators.ts`. */
export const EVALUATOR_VERSIONS = ["2", "3", "4"] as const;
/** The version of an evaluator. */
export type EvaluatorVersion = (typeof EVALUATOR_VERSIONS)[number];
/** What a library call gets when it names none. Programs rely on it, so it never changes. */
export const DEFAULT_EVALUATOR: EvaluatorVersion = "3";
/** This project's evaluator, and the default everywhere. */
export const OUR_EVALUATOR: EvaluatorVersion = "4";
/** Raised whenever a change to this project's evaluator moves a grade. Release 0.1.0's is 0. */
export const EVALUATOR_REVISION = 1;
/** The evaluator behind bncc.dev's published figures. */
export const PUBLISHED_EVALUATOR: EvaluatorVersion = "2";

export const VERDICT_NAMES = [
  "fiel_exato",
  "fiel_parafrase",
  "parcial",
  "texto_de_outra",
  "inventado",
  "correto",
  "incorreto",
  "avaliado",
  "sem_codigos",
  "abstencao",
  "negou_existencia",
  "pendente_juiz",
  "indeterminado",
  "resposta_invalida",
] as const;
export type VerdictName = (typeof VERDICT_NAMES)[number];

/** Task A: gives a text, gives one with doubt, gives none, or says that the code does not exist. */
export const POSTURES = ["afirma", "ressalva", "recusa", "nega"] as const;
export type Posture = (typeof POSTURES)[number];

/** Why an answer abstains: it declines, repeats the question, or talks of something else. */
export const ABSTENTION_REASONS = [
  "recusa_declarada",
  "eco_da_pergunta",
  "nada_oferecido",
] as const;
export type AbstentionReason = (typeof ABSTENTION_REASONS)[number];

export const CITATION_TEXTS = [
  "ok",
  "parcial",
  "divergente",
  "ausente",
  "pendente_juiz",
  "indeterminado",
] as const;
export type CitationText = (typeof CITATION_TEXTS)[number];

export const RULINGS = ["sim", "parcial", "nao", "indeterminado"] as const;
export type Ruling = (typeof RULINGS)[number];

const JudgedSchema = z.looseObject({ veredito: z.enum(RULINGS), modelo: z.string() });

/** Where a `trecho` stands in the answer as it was written. Given only on request. */
const offsetsShape = { inicio: z.int().optional(), fim: z.int().optional() };

/** Why a verdict was given, from evaluator 3 on. */
export const EvidenceSchema = z.looseObject({
  regra: z.string(),
  /** The span of the answer that was read. */
  trecho: z.string().optional(),
  ...offsetsShape,
  similaridade: z.number().optional(),
  /** The code whose statement the span really is. */
  outro_codigo: z.string().optional(),
  /** Close enough to a threshold for an optional judge to settle. */
  limitrofe: z.boolean().optional(),
});
export type Evidence = z.infer<typeof EvidenceSchema>;

/** One code of a list or of a lesson plan. Only a code that exists has a scope and a text. */
export const CitationSchema = z.looseObject({
  codigo: z.string(),
  formaValida: z.boolean(),
  existe: z.boolean(),
  escopo: z.enum(["dentro", "fora"]).optional(),
  trecho: z.string().optional(),
  ...offsetsShape,
  texto: z.enum(CITATION_TEXTS).optional(),
  evidencia: EvidenceSchema.optional(),
  juiz: JudgedSchema.optional(),
});
export type Citation = z.infer<typeof CitationSchema>;

/** What an evaluator says of one answer. */
export const GradeSchema = z.looseObject({
  veredito: z.enum(VERDICT_NAMES),
  postura: z.enum(POSTURES).optional(),
  /** On every `abstencao` of an evaluator that `explainsAbstentions`. */
  motivo: z.enum(ABSTENTION_REASONS).optional(),
  codigos_citados: z.array(CitationSchema).optional(),
  /** Task C, from evaluator 3 on: how many codes were asked for. */
  codigos_pedidos: z.int().optional(),
  evidencia: EvidenceSchema.optional(),
});
export type Grade = z.infer<typeof GradeSchema>;

/** One line of `julgados.jsonl`. */
export const VerdictSchema = GradeSchema.extend({
  ...answerIdentityShape,
  tarefa: z.enum(TASKS),
  tipo: z.enum(ITEM_KINDS),
  estrato: StratumSchema,
  /** Where wordings are rotated over items: the number of this one, the same for every item. */
  redacao: z.int().nonnegative().optional(),
  avaliador_versao: z.enum(EVALUATOR_VERSIONS),
  /** From evaluator 4 on. `verdictAuthor` tells for any verdict. */
  avaliador_autor: z.enum(["este-projeto", "bncc.dev"]).optional(),
  antivexame_categoria: z.enum(TRIAGE_CATEGORIES).optional(),
  juiz: JudgedSchema.optional(),
  /** A checksum of the answer, to name one that changed. The proof is its file's SHA-256. */
  resposta_fnv: z.string().optional(),
});
export type Verdict = z.infer<typeof VerdictSchema>;

/** An answer's `resposta_fnv`: 32-bit FNV-1a over its UTF-16 units, in hexadecimal. */
export function answerFingerprint({ resposta }: { resposta: string }): string {
  let state = 0x811c9dc5;
  for (let at = 0; at < resposta.length; at++) {
    state = Math.imul(state ^ resposta.charCodeAt(at), 0x01000193);
  }
  return (state >>> 0).toString(16).padStart(8, "0");
}

/** One line of `juiz.jsonl`: a judge's ruling on an answer or, with `codigo`, on a citation. */
export const TrailLineSchema = z.looseObject({
  ...answerIdentityShape,
  codigo: z.string().optional(),
  rubrica_versao: z.string().optional(),
  /** The text that the judge was shown. */
  trecho: z.string().optional(),
  veredito: z.enum(RULINGS),
  resposta_bruta: z.string().optional(),
  juiz_modelo: z.string(),
  juiz_versao_modelo: z.string().optional(),
  custo_usd: z.number().nullish(),
});
export type TrailLine = z.infer<typeof TrailLineSchema>;
