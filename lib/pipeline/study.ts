import { computeStudy, type Study } from "../aggregate/study.ts";
import type { StudyAnswer } from "../aggregate/study_tools.ts";
import { exclusionWarnings } from "../aggregate/study_warnings.ts";
import type { RawAnswer } from "../records/raw_answer.ts";
import type { EvaluatorVersion } from "../records/verdict.ts";
import { streamRawAnswers } from "../rounds/raw_answers.ts";
import { listRawAnswerFiles, type Round } from "../rounds/round.ts";
import { readSeal } from "../rounds/seal.ts";
import { readRoundResults } from "./round_results.ts";

/**
 * The study of a scored round, from its verdicts and raw answers.
 *
 * @throws {InputError} If the round has no verdicts, or has another evaluator's.
 * @throws {CheckError} If the raw answers have changed since they were scored.
 */
export function roundStudy(round: Round, evaluator?: EvaluatorVersion): Study {
  const { outcomes } = readRoundResults(round, evaluator);
  const placed = streamRawAnswers(listRawAnswerFiles(round));
  const answers = Array.from(placed, ({ answer }) => withoutTexts(answer));
  const study = computeStudy({ round: round.name, outcomes, answers });
  const incomplete = new Set(readSeal(round)?.incompletos.map(({ id }) => id));
  study.avisos.push(...exclusionWarnings([...incomplete], "Runs that were incomplete when sealed"));
  return study;
}

function withoutTexts(answer: RawAnswer): StudyAnswer {
  const { item_id, modelo, parafrase, modo } = answer;
  const { mecanismo_grounding, tools_chamadas, tools_erros } = answer;
  return { item_id, modelo, parafrase, modo, mecanismo_grounding, tools_chamadas, tools_erros };
}
