/**
 * A benchmark of how much language models invent about the BNCC. This is the whole public API: the
 * names that the manual shows, and those that the notebooks use.
 *
 * answer key → bank → raw answers → verdicts → figures
 *
 * @module
 */

// The curriculum, its banks and the checker
export type { AnswerKey, Learning } from "./curriculum/answer_key.ts";
export { isWellFormed, parseCode } from "./curriculum/code.ts";
export { loadAnswerKey } from "./sources/load_key.ts";
export { loadBank } from "./items/bank_file.ts";
export { type CheckedCitation, type Checker, createChecker } from "./check/checker.ts";

// Asking models
export { openRound, type RoundFolder } from "./rounds/folder.ts";
export { type RoundOptions, runRound } from "./run/run_round.ts";
export type { ModelOutcome, RunEvent } from "./run/events.ts";
export { type AnswerFunction, functionTarget } from "./providers/function_target.ts";
export { type Reply, replyOf, type Target, type TargetRequest } from "./providers/target.ts";
export { ProviderError } from "./providers/errors.ts";
export { rebuildPrompt } from "./grounding/context.ts";
export type { RawAnswer } from "./records/raw_answer.ts";

// Reading a round
export { listHeldOutReports } from "./rounds/seal.ts";
export { loadRound, type Round } from "./rounds/round.ts";
export { evaluateRound } from "./rounds/evaluate.ts";
export { readCommittedResults } from "./published/cached_verdicts.ts";
export { assertStudyMatchesPublished, publishedMatchNote } from "./published/figures.ts";
export type { AbstentionReason, EvaluatorVersion, Verdict } from "./records/verdict.ts";
export type { HeldOutReport } from "./records/held_out.ts";
export { isBaselineId } from "./records/vocabulary.ts";

// Analyses
export { buildLeaderboard, type Leaderboard } from "./aggregate/leaderboard.ts";
export type { LeaderboardRow } from "./aggregate/leaderboard_row.ts";
export type { RoundResults } from "./aggregate/results.ts";
export type { Study } from "./aggregate/study.ts";
export {
  type AnswerRow,
  type CitationRow,
  type GradedAnswer,
  type GroupRate,
  rateBy,
} from "./aggregate/rows.ts";
export { compareModels, type Comparison } from "./aggregate/compare.ts";
export { checkGate, type Gate } from "./aggregate/gate.ts";
export { notaChanges, roundChanges, verdictChanges } from "./aggregate/changes.ts";
export { agreementWithLabels, postureMatrix, readLabels } from "./aggregate/agreement.ts";
export { type ClaimRow, claimRows } from "./analysis/claims.ts";
export { findingsOf, quotedFindings } from "./analysis/findings.ts";
export type { QuotedModel, QuotedRound } from "./published/quoted.ts";
export {
  areaUnderCurve,
  bestThreshold,
  cutoffs,
  fitSlope,
  itemsToSeparate,
} from "./stats/exploration.ts";

// Figures and tables
export type { Figure } from "./figures/figure.ts";
export { plot } from "./figures/plot.ts";
export { figurePng } from "./figures/png.ts";
export {
  evaluatorsFigure,
  heldOutFigure,
  refusalsFigure,
  roundsFigure,
  studyFigure,
} from "./figures/comparisons.ts";
export {
  answerKindsFigure,
  inventionRankFigure,
  modulesFigure,
  notaFigure,
  paraphrasesFigure,
  roundFigures,
  slicesFigure,
} from "./figures/round_figures.ts";
export { costFigure, inventionFigure, powerFigure, scatterFigure } from "./figures/scatters.ts";
export { hasEnoughValid, isEstablished } from "./tables/study.ts";
export { originNote, table } from "./tables/notebook.ts";
export { leaderboardMarkdown, markdown } from "./tables/markdown.ts";
export { numberFormats } from "./language/numbers.ts";

// Errors
export { BenchmarkError, CheckError, InputError, UnavailableError } from "./base/errors.ts";
export type { Bank, Item, QuestionGroup } from "./tasks/all.ts";
