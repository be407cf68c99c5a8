// bncc.dev has an "evaluator 3", and this project had one, so a version alone does not name one.
import { type Language, translatorOf } from "../language/translate.ts";
import { OUR_EVALUATOR, PUBLISHED_EVALUATOR, type StoredEvaluator } from "./verdict.ts";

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
