/**
 * The key, the checker and the evaluator: values in, values out. Nothing here touches a file, the
 * network or an API of Deno or Node, so it runs in a browser.
 *
 * @module
 */
export { BenchmarkError, InputError } from "./base/errors.ts";
export { type AnswerKey, createAnswerKey, type Learning } from "./curriculum/answer_key.ts";
export { isWellFormed, parseCode } from "./curriculum/code.ts";
export { type CheckedCitation, type Checker, createChecker } from "./check/checker.ts";
export { createEvaluator, type Evaluator } from "./tasks/evaluator.ts";
export type { Grade } from "./records/verdict.ts";
export type { Item } from "./tasks/all.ts";
