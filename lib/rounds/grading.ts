// Grades a round's answers, in the same way for scoring, for verifying and for figures.
import type { RoundResults } from "../aggregate/results.ts";
import type { GradedAnswer } from "../aggregate/rows.ts";
import { InputError } from "../base/errors.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { bankIdentity, isNameOfBank } from "../items/identity.ts";
import { createOutcomeKeeper, type Outcome } from "../records/outcome.ts";
import { hadNoWorkingSource } from "../records/raw_answer.ts";
import { type EvaluatorVersion, revisionOf } from "../records/verdict.ts";
import type { Bank } from "../tasks/all.ts";
import { type PlacedAnswer, UsageMeter } from "./raw_answers.ts";
import type { Scorer } from "./scorer.ts";

/** A bank, and the edition of the key that it was drawn from. */
export interface Questions {
  bank: Bank;
  key: AnswerKey;
}

/** A graded answer with its `file:line`. */
export type PlacedGrade = GradedAnswer & PlacedAnswer;

/**
 * Each answer with its item and its verdict. Answers are stored as they arrive, so each model's are
 * put in the bank's order, which makes the output repeatable.
 *
 * @throws {InputError} At an answer that is not to this bank.
 */
export function* gradeAnswers(
  answers: Iterable<PlacedAnswer>,
  bank: Bank,
  score: Scorer,
): Generator<PlacedGrade> {
  const positions = new Map(bank.itens.map(({ id }, position) => [id, position]));
  type Ungraded = Omit<PlacedGrade, "verdict">;
  const inOrder = ({ answer: a }: Ungraded, { answer: b }: Ungraded): number =>
    positions.get(a.item_id)! - positions.get(b.item_id)! || a.parafrase - b.parafrase;
  function graded(batch: Ungraded[]): PlacedGrade[] {
    const isSourceDown = hadNoWorkingSource(batch.map(({ answer }) => answer));
    return batch.sort(inOrder).map(({ item, answer, place }) => (
      { item, answer, verdict: score(answer, item, isSourceDown), place }
    ));
  }
  let batch: Ungraded[] = [];
  for (const { answer, place } of answers) {
    const item = bank.itens[positions.get(answer.item_id) ?? -1];
    if (!item || answer.parafrase >= item.parafrases.length) {
      throw new InputError(
        `${place}: bank ${bank.versao} has no item ${answer.item_id} with paraphrase ` +
          `${answer.parafrase}. Pass the round's bank with --itens`,
      );
    }
    // Banks share their item ids, so only the prompt shows that an answer belongs to another.
    const named = answer.itens_versao;
    if (named !== undefined && isReworded({ answer, item }) && !isNameOfBank(named, bank)) {
      throw new InputError(
        `${place}: answers a question of bank ${named}, not of ${bank.versao}. Check --itens`,
      );
    }
    const first = batch[0]?.answer;
    if (first && (first.modelo !== answer.modelo || first.modo !== answer.modo)) {
      yield* graded(batch);
      batch = [];
    }
    batch.push({ item, answer, place });
  }
  yield* graded(batch);
}

/** Whether an answer records a prompt other than its item's. */
export function isReworded({ answer, item }: Omit<GradedAnswer, "verdict">): boolean {
  return Boolean(answer.prompt) && answer.prompt !== item.parafrases[answer.parafrase];
}

/** Reduces graded answers to results, keeping no text. */
export function resultsOf(
  round: string,
  graded: Iterable<GradedAnswer>,
  { bank, key }: Questions,
  evaluator: EvaluatorVersion,
): RoundResults {
  const [keep, meter] = [createOutcomeKeeper(), new UsageMeter()];
  const outcomes: Outcome[] = [];
  for (const { answer, verdict } of graded) {
    outcomes.push(keep(verdict));
    meter.add(answer);
  }
  return {
    round,
    bankVersion: bank.versao,
    keyVersion: key.version,
    bankIdentity: bankIdentity(bank, key),
    evaluator,
    revision: revisionOf(evaluator),
    outcomes,
    usage: meter.totals(),
  };
}
