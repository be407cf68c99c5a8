/**
 * The key, the text library, the checker and the evaluators: values in, values out. Nothing here touches a file,
 * the network or an API of Deno or Node, so it runs in a browser.
 *
 * @module
 */

// The key
export { BenchmarkError, InputError } from "./base/errors.ts";
export {
  type AnswerKey,
  createAnswerKey,
  keyOfBank,
  type Learning,
} from "./curriculum/answer_key.ts";
export { isWellFormed, parseCode, type ParsedCode } from "./curriculum/code.ts";
export { isInScope, learningsInScope } from "./curriculum/scope.ts";

// Reading text
export { type AlignedRun, type Alignment, alignWords } from "./text/alignment.ts";
export { type CodeMention, findCodes } from "./text/code_mentions.ts";
export { fold, type FoldedText, foldText } from "./text/fold.ts";
export {
  createMatcher,
  type Matcher,
  type MatchRule,
  type StatementMatch,
} from "./text/matching.ts";
export { type OutlineLine, outlineText } from "./text/outline.ts";
export type { Span, TracedText } from "./text/traced.ts";

// Checking a document
export {
  type CheckedCitation,
  type Checker,
  type CheckStatus,
  CITATION_STATUSES,
  createChecker,
  ERROR_STATUSES,
} from "./check/checker.ts";

// Grading
export type { Evaluator, EvaluatorFactory, EvaluatorOptions } from "./score/evaluator.ts";
export { type EvaluatorEntry, EVALUATORS } from "./score/evaluators.ts";
export { type Rule, RULES } from "./score/rules.ts";
export {
  createEvidenceLocator,
  createScorer,
  scoreAnswers,
  type ScoreOptions,
  type Scorer,
} from "./score/score_answers.ts";
export { createEvaluator3 } from "./score/v3/evaluator.ts";
export { createEvaluator4 } from "./score/v4/evaluator.ts";

// The values that go in and out
export {
  type Bank,
  BankSchema,
  type Item,
  ItemSchema,
  type Scope,
  ScopeSchema,
} from "./records/bank.ts";
export { type RawAnswer, RawAnswerSchema } from "./records/raw_answer.ts";
export {
  type Citation,
  CitationSchema,
  DEFAULT_EVALUATOR,
  EVALUATOR_VERSIONS,
  type EvaluatorVersion,
  type Evidence,
  EvidenceSchema,
  type Grade,
  GradeSchema,
  OUR_EVALUATOR,
  type TrailLine,
  TrailLineSchema,
  type Verdict,
  VerdictSchema,
} from "./records/verdict.ts";
export { type Module, MODULES, type Stage, STAGES } from "./records/vocabulary.ts";
