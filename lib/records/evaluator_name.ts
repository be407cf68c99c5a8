// bncc.dev and this project each have an "evaluator 3", so a version alone does not name one.
import { type EvaluatorVersion, PUBLISHED_EVALUATOR } from "./verdict.ts";

/** What `avaliador_autor` may hold. */
export const EVALUATOR_AUTHORS = ["este-projeto", "bncc.dev"] as const;
/** Whose program gave a verdict. */
export type EvaluatorAuthor = (typeof EVALUATOR_AUTHORS)[number];
export const OUR_AUTHOR: EvaluatorAuthor = "este-projeto";

/** Whose a stored verdict is. This project's evaluators 2 and 3 are known by their own fields. */
export function verdictAuthor(
  verdict: { avaliador_autor?: unknown; resposta_fnv?: unknown; evidencia?: unknown },
): EvaluatorAuthor {
  const mark = EVALUATOR_AUTHORS.find((author) => author === verdict.avaliador_autor);
  return mark ?? (verdict.resposta_fnv || verdict.evidencia ? OUR_AUTHOR : "bncc.dev");
}

/**
 * What a reader is told of an evaluator, in lower case.
 *
 * @param author Default: this project. Evaluator 2 is always bncc.dev's.
 */
export function evaluatorName(
  version: EvaluatorVersion,
  language: "pt" | "en" = "en",
  author: EvaluatorAuthor = OUR_AUTHOR,
): string {
  const names = version === PUBLISHED_EVALUATOR
    ? { pt: `avaliador ${version} do bncc.dev`, en: `evaluator ${version} of bncc.dev` }
    : author === OUR_AUTHOR
    ? { pt: `avaliador ${version} deste projeto`, en: `evaluator ${version} of this project` }
    : {
      pt: `avaliador ${version} do bncc.dev, com juiz LLM`,
      en: `bncc.dev's LLM-judged evaluator ${version}`,
    };
  return names[language];
}
