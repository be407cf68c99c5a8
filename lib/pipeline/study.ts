import { computeStudy, type Study } from "../aggregate/study.ts";
import type { StudyAnswer } from "../aggregate/study_tools.ts";
import { exclusionWarnings } from "../aggregate/study_warnings.ts";
import { CheckError } from "../base/errors.ts";
import { exists } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { type Outcome, OutcomeSchema } from "../records/outcome.ts";
import { SealSchema } from "../records/seal.ts";
import { type AnswerIdentity, answerName } from "../records/vocabulary.ts";
import { streamRawAnswers } from "../rounds/raw_answers.ts";
import { listRawAnswerFiles, type Round, roundFile } from "../rounds/round.ts";
import { streamVerdicts } from "../rounds/verdicts.ts";
import { answerFingerprint } from "../score/score_answers.ts";

/**
 * The study of a scored round, from its verdicts and raw answers.
 *
 * @throws {InputError} If the round has no verdicts.
 * @throws {CheckError} If answers were added or changed after it was scored.
 */
export function roundStudy(round: Round): Study {
  const outcomes: Outcome[] = [];
  const fingerprints = new Map<string, string | undefined>();
  for (const { record } of streamVerdicts(round)) {
    outcomes.push(OutcomeSchema.parse(record));
    fingerprints.set(answerName(record), record.resposta_sha256);
  }
  const seal = roundFile(round, "seal");
  const incomplete = exists(seal) ? readJson(SealSchema, seal).incompletos : [];
  const counts = ({ modelo, modo }: AnswerIdentity): boolean =>
    !incomplete.some((model) => model.id === modelo && model.modo === modo);

  const answers: StudyAnswer[] = [];
  for (const { answer, place } of streamRawAnswers(listRawAnswerFiles(round))) {
    if (!counts(answer)) continue;
    const name = answerName(answer);
    const scored = fingerprints.get(name);
    if (!fingerprints.has(name) || (scored !== undefined && scored !== answerFingerprint(answer))) {
      throw new CheckError(
        `${place}: this answer is newer than the verdicts. Run: avaliar --rodada ${round.name}`,
      );
    }
    const { item_id, modelo, parafrase, modo, mecanismo_grounding } = answer;
    const { tools_chamadas, tools_erros } = answer;
    answers.push({
      item_id,
      modelo,
      parafrase,
      modo,
      mecanismo_grounding,
      tools_chamadas,
      tools_erros,
    });
  }
  const study = computeStudy({ round: round.name, outcomes: outcomes.filter(counts), answers });
  const leftOut = [...new Set(incomplete.map(({ id }) => id))];
  study.avisos.push(...exclusionWarnings(leftOut, "Conditions that were incomplete when sealed"));
  return study;
}
