// Results straight from raw answers, with nothing written.
import type { RoundResults } from "../aggregate/results.ts";
import { keyOfBank } from "../curriculum/answer_key.ts";
import { bankIdentity } from "../items/identity.ts";
import type { Outcome } from "../records/outcome.ts";
import { createOutcomeKeeper } from "../records/outcome_keeper.ts";
import { streamRawAnswers, UsageMeter } from "./raw_answers.ts";
import { createScorer, type ScoreOptions } from "../score/score_answers.ts";
import type { AnswerAndVerdict } from "./stored_results.ts";

/** What the answers are scored with. */
export type Scoring = ScoreOptions & Pick<RoundResults, "evaluator">;

/** The answers of some files, each with a fresh verdict. Every pass scores them again. */
export function scoreFiles(files: readonly string[], scoring: Scoring): Iterable<AnswerAndVerdict> {
  const score = createScorer(scoring);
  return {
    [Symbol.iterator]: () =>
      streamRawAnswers(files).map(({ answer, place }) => ({
        answer,
        verdict: score(answer, place),
      })),
  };
}

/** Reduces scored answers to results, keeping no text. */
export function resultsOf(
  round: string,
  pairs: Iterable<AnswerAndVerdict>,
  { key, bank, evaluator }: Scoring,
): RoundResults {
  const [keep, meter] = [createOutcomeKeeper(), new UsageMeter()];
  const outcomes: Outcome[] = [];
  for (const { answer, verdict } of pairs) {
    outcomes.push(keep(verdict));
    meter.add(answer);
  }
  return {
    round,
    bankVersion: bank.versao,
    keyVersion: keyOfBank(bank, key).version,
    bankIdentity: bankIdentity(bank, key),
    evaluator,
    outcomes,
    usage: meter.totals(),
  };
}
