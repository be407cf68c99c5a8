import { z } from "zod";
import { InputError } from "../base/errors.ts";
import { type Language, translatorOf } from "../language/translate.ts";
import {
  answerIdentityShape,
  ITEM_KINDS,
  StratumSchema,
  TASKS,
  TRIAGE_CATEGORIES,
} from "./vocabulary.ts";

/** The evaluators that can be run: bncc.dev's, and this project's. */
export const EVALUATOR_VERSIONS = ["2", "4"] as const;
/** An evaluator that can be run. */
export type EvaluatorVersion = (typeof EVALUATOR_VERSIONS)[number];
/** This project's evaluator, and the default everywhere. */
export const OUR_EVALUATOR = "4" as const;
/** Raised whenever a change to this project's evaluator moves a grade. Release 0.1.0's is 0. */
export const EVALUATOR_REVISION = 2;
/** For each earlier revision, from 0, a commit that has it. The first has evaluator 3 too. */
export const EARLIER_REVISIONS: readonly string[] = ["e52b932", "f7d679b"];
/** The evaluator behind bncc.dev's published figures. */
export const PUBLISHED_EVALUATOR = "2" as const;

/** What a stored `avaliador_versao` may hold. */
export const STORED_EVALUATORS = ["2", "3", "4"] as const;
export type StoredEvaluator = (typeof STORED_EVALUATORS)[number];

/** What to say of an evaluator that cannot be run. */
export function unknownEvaluator(given: unknown): string {
  const cause = given === "3" ? "evaluator 3 is gone" : `no evaluator is ${JSON.stringify(given)}`;
  return `${cause}. Leave it out for this project's, "${OUR_EVALUATOR}", or pass ` +
    `"${PUBLISHED_EVALUATOR}" for bncc.dev's`;
}

/** For callers that are not type-checked. */
export function assertEvaluator(given: EvaluatorVersion): void {
  if (!EVALUATOR_VERSIONS.includes(given)) throw new InputError(unknownEvaluator(given));
}

/** The revision that goes with an evaluator's verdicts today. bncc.dev's has none. */
export function revisionOf(evaluator: EvaluatorVersion): number | undefined {
  return evaluator === OUR_EVALUATOR ? EVALUATOR_REVISION : undefined;
}

const VERDICT_NAMES = [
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
const ABSTENTION_REASONS = [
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

const RULINGS = ["sim", "parcial", "nao", "indeterminado"] as const;
export type Ruling = (typeof RULINGS)[number];

const JudgedSchema = z.looseObject({ veredito: z.enum(RULINGS), modelo: z.string() });

/** Where a `trecho` stands in the answer as it was written. Given only on request. */
const offsetsShape = { inicio: z.int().optional(), fim: z.int().optional() };

/** Why a verdict was given. Evaluator 2 gives none. */
const EvidenceSchema = z.looseObject({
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
  /** On every `abstencao` of this project's evaluator. */
  motivo: z.enum(ABSTENTION_REASONS).optional(),
  codigos_citados: z.array(CitationSchema).optional(),
  /** Task C: how many codes were asked for. Evaluator 2 does not say. */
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
  avaliador_versao: z.enum(STORED_EVALUATORS),
  /** Evaluator 4 only, where a missing one is 0. */
  avaliador_revisao: z.int().nonnegative().optional(),
  /** Evaluator 4 only. `verdictAuthor` tells for any verdict. */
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

/** What `avaliador_autor` may hold. */
export const EVALUATOR_AUTHORS = ["este-projeto", "bncc.dev"] as const;
/** Whose program gave a verdict. */
export type EvaluatorAuthor = (typeof EVALUATOR_AUTHORS)[number];
export const OUR_AUTHOR: EvaluatorAuthor = "este-projeto";

/** Whose a stored verdict is. One of ours with no `avaliador_autor` is known by its other fields. */
export function verdictAuthor(
  verdict: { avaliador_autor?: unknown; resposta_fnv?: unknown; evidencia?: unknown },
): EvaluatorAuthor {
  const mark = EVALUATOR_AUTHORS.find((author) => author === verdict.avaliador_autor);
  return mark ?? (verdict.resposta_fnv || verdict.evidencia ? OUR_AUTHOR : "bncc.dev");
}

/** The fields by which a record names its evaluator. */
export interface EvaluatorFields {
  avaliador_versao: StoredEvaluator;
  avaliador_revisao?: number | null;
  /** Default: this project. Evaluator 2 is always bncc.dev's. */
  avaliador_autor?: EvaluatorAuthor;
}

const NAMES = {
  published: ["avaliador {version} do bncc.dev", "evaluator {version} of bncc.dev"],
  judged: [
    "avaliador {version} do bncc.dev, com juiz LLM",
    "bncc.dev's LLM-judged evaluator {version}",
  ],
  ours: ["avaliador {version} deste projeto", "evaluator {version} of this project"],
  revised: ["{name} (revisão {revision})", "{name} (revision {revision})"],
} as const;

/** What a reader is told of a record's evaluator, in lower case. */
export function evaluatorName(record: EvaluatorFields, language: Language = "en"): string {
  const { avaliador_versao: version, avaliador_revisao: revision } = record;
  const translate = translatorOf(language, NAMES);
  if (version === PUBLISHED_EVALUATOR) return translate("published", { version });
  if (record.avaliador_autor === "bncc.dev") return translate("judged", { version });
  const name = translate("ours", { version });
  const hasRevision = version === OUR_EVALUATOR && typeof revision === "number";
  return hasRevision ? translate("revised", { name, revision }) : name;
}
