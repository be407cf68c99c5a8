import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { Item } from "../records/bank.ts";
import type { Grade } from "../records/verdict.ts";

/** Grades the text of one complete answer. Pure: the same text and item give the same grade. */
export type Evaluator = (answer: string, item: Item) => Grade;

/** Makes an evaluator, which may index the key once for all the answers. */
export type EvaluatorFactory = (key: AnswerKey) => Evaluator;
