/**
 * A benchmark of how much language models invent about the BNCC. This is the whole public API.
 *
 * answer key → bank → raw answers → verdicts → aggregates → figures and report
 *
 * @module
 */

// The curriculum and its banks
export {
  type AnswerKey,
  createAnswerKey,
  keyOfBank,
  type Learning,
} from "./curriculum/answer_key.ts";
export { isWellFormed, parseCode, type ParsedCode } from "./curriculum/code.ts";
export { learningsInScope } from "./curriculum/scope.ts";
export { parseCurriculumPart, type PartNames } from "./curriculum/part.ts";
export { CORRECTED_KEY, type KeyOptions, loadAnswerKey } from "./sources/load_key.ts";
export type { SourceOptions } from "./sources/locations.ts";
export {
  LATER_ROUNDS,
  type LaterRoundName,
  OFFICIAL_ROUNDS,
  type OfficialRoundName,
} from "./published/rounds.ts";
export { seriesOf } from "./items/false_codes.ts";
export type { BankDesign, BankSizes } from "./items/designs.ts";
export { generateBank, type GenerateOptions } from "./items/generate.ts";
export { type BankReference, loadBank, saveBank, type SaveOptions } from "./items/bank_file.ts";
export { promptSheet, promptWorkbook, type QuestionChoice, selectItems } from "./items/select.ts";
export {
  applyTriageFile,
  applyTriageSheet,
  freezeBank,
  triageSheet,
  triageWorkbook,
} from "./items/triage.ts";
export { bankIdentity } from "./items/identity.ts";
export type { Noun } from "./items/wordings.ts";
export { type NotaMargin, notaMargin } from "./items/margin.ts";

// Stored formats, and rounds on disk
export {
  type Bank,
  type BankIdentity,
  BankSchema,
  type CurriculumPart,
  type Item,
  type ItemA,
  type ItemB,
  type ItemC,
  type ItemD,
  type ItemE,
  type ItemF,
  type ItemG,
  type Scope,
  type Triage,
} from "./records/bank.ts";
export type { HeldOutModel, HeldOutReport } from "./records/held_out.ts";
export {
  type Evaluation,
  type Execution,
  type Manifest,
  ManifestSchema,
} from "./records/manifest.ts";
export type { Outcome, Usage } from "./records/outcome.ts";
export type { JudgeTally, PublishedFigures, QuotedFigures } from "./records/published.ts";
export { type RawAnswer, RawAnswerSchema, type Tokens } from "./records/raw_answer.ts";
export {
  type AbstentionReason,
  type Citation,
  type CitationText,
  type EvaluatorVersion,
  type Evidence,
  type Grade,
  type Posture,
  type Ruling,
  type TrailLine,
  TrailLineSchema,
  type Verdict,
  type VerdictName,
  VerdictSchema,
} from "./records/verdict.ts";
export type {
  AnswerIdentity,
  FalseKind,
  ItemKind,
  Mode,
  Module,
  NotaTask,
  Stage,
  Stratum,
  Task,
  TriageCategory,
} from "./records/vocabulary.ts";
export type { Aggregates, CountsByModel } from "./records/aggregates.ts";
export type { IncompleteModel, Seal } from "./records/seal.ts";
export { type EvaluatorAuthor, evaluatorName, verdictAuthor } from "./records/evaluator_name.ts";
export type { ToolCallRecord } from "./records/grounding.ts";
export { LockedError } from "./rounds/answer_log.ts";
export { importAnswers, type ImportOptions, type ImportSummary } from "./rounds/import.ts";
export { readRawAnswers } from "./rounds/raw_answers.ts";
export { listRounds, openRound, type RoundFile, type RoundFolder } from "./rounds/folder.ts";
export { readTrail, readVerdicts } from "./rounds/verdicts.ts";
export {
  type BankChoice,
  type ChosenBank,
  OtherBankError,
  resolveBank,
} from "./rounds/round_bank.ts";
export { listedRounds } from "./rounds/round_list.ts";

// Asking models
export { type Baseline, BASELINES, type Respondent } from "./providers/baselines.ts";
export type { ModelDefinition } from "./providers/definition.ts";
export type { Endpoint, Environment } from "./providers/endpoint.ts";
export {
  ProviderError,
  type ProviderErrorKind,
  SetupError,
  type SetupErrorKind,
} from "./providers/errors.ts";
export {
  type JsonObject,
  type Reply,
  replyOf,
  type StopReason,
  type Target,
  type TargetRequest,
  type ToolCall,
  type ToolDefinition,
  type ToolResult,
  type Turn,
} from "./providers/target.ts";
export { findModels, loadRegistry } from "./providers/registry.ts";
export {
  type AnswerFunction,
  type FunctionReply,
  functionTarget,
  type FunctionTargetOptions,
} from "./providers/function_target.ts";
export type { CallUsage, Prices } from "./providers/usage.ts";
export type {
  Adjustment,
  BatchApi,
  Batching,
  BatchIntent,
  BatchRequest,
  BatchResult,
  BatchStatus,
  CallResult,
  PreparedCall,
} from "./providers/api.ts";
export { askModels, type AskOptions, type Assignment, type CallOptions } from "./run/ask_models.ts";
export {
  type CallModel,
  type Condition,
  type Exchange,
  type Question,
  SourceOutageError,
} from "./run/condition.ts";
export { type Estimate, type EstimateOptions, estimateRound } from "./run/estimate.ts";
export type { Failure, FailureKind, ModelOutcome, ModelProgress, RunEvent } from "./run/events.ts";
export type { Answer, Expense } from "./run/model_run.ts";
export { type RoundOptions, runRound } from "./run/run_round.ts";
export type { RunSlice, Selection } from "./run/questions.ts";
export { rebuildPrompt } from "./grounding/context.ts";
export { type ConditionOptions, openCondition } from "./grounding/open_condition.ts";

// Scoring and aggregating
export {
  createScorer,
  scoreAnswers,
  type ScoreOptions,
  type Scorer,
} from "./score/score_answers.ts";
export {
  type AgreementMeasure,
  agreementWithLabels,
  agreementWithTrail,
  type GradedAnswer,
  type Label,
  type LabelAgreement,
  readLabels,
  type Tally,
  type TrailComparison,
  type TrailOutcome,
} from "./score/agreement.ts";
export { type AlignedRun, type Alignment, alignWords } from "./text/alignment.ts";
export type { Span } from "./text/traced.ts";
export type { Evaluator, EvaluatorFactory, EvaluatorOptions } from "./score/evaluator.ts";
export { createEvaluator3 } from "./score/v3/evaluator.ts";
export { type Rule, RULES } from "./score/rules.ts";
export { createEvaluator4 } from "./score/v4/evaluator.ts";
export {
  compareComplete,
  type ComparedModel,
  compareModels,
  type CompareOptions,
  compareRounds,
  type Comparison,
  type Comparisons,
  type TestedDifference,
  type UncomparedModel,
} from "./aggregate/compare.ts";
export { countOutcomes } from "./aggregate/counts.ts";
export {
  type NotaChange,
  notaChanges,
  type RoundChange,
  roundChanges,
  type VerdictChange,
  verdictChanges,
} from "./aggregate/changes.ts";
export { buildLeaderboard, type Leaderboard, shownLeaderboard } from "./aggregate/leaderboard.ts";
export type { ItemLevelFigures, LeaderboardRow, RatioName } from "./aggregate/leaderboard_row.ts";
export {
  type Dimension,
  type FalseCodePolicy,
  INVENTION_RATES,
  NOTA_RATES,
  type NotaRate,
  type QuestionGroup,
  type RateName,
} from "./aggregate/measures.ts";
export {
  answersByModule,
  type ModuleAnswers,
  postureMatrix,
  type PostureRow,
} from "./aggregate/postures.ts";
export type { RoundResults } from "./aggregate/results.ts";
export { placeBeside, triageNote, withOneTriage } from "./aggregate/side_by_side.ts";
export type { Slice, Slices } from "./aggregate/slices.ts";
export {
  computeStudy,
  type Study,
  type StudyAnswer,
  type StudyInput,
  type StudyWarning,
  type ToolUse,
} from "./aggregate/study.ts";
export type {
  InvalidCause,
  StudyCondition,
  StudyDifference,
  StudyRate,
  StudyRates,
} from "./aggregate/study_rates.ts";
export type { Completeness } from "./aggregate/completeness.ts";
export type { Plan } from "./aggregate/plans.ts";
export type { RateCounts } from "./aggregate/sample.ts";
export { type Interval, wilsonInterval } from "./stats/intervals.ts";
export type { BootstrapOptions } from "./stats/bootstrap.ts";

// Whole jobs on a round
export { readCommittedResults, readPublishedFigures } from "./published/committed.ts";
export { type EvaluateOptions, evaluateRound } from "./rounds/evaluate.ts";
export {
  type Export,
  type ExportFormat,
  type ExportOptions,
  type FileExportOptions,
  type FileFormat,
  roundExports,
  type RoundFileExport,
  roundFiles,
} from "./report/round_files.ts";
export {
  listHeldOutReports,
  loadRound,
  type LoadRoundOptions,
  readRoundResults,
  type Round,
  type RoundOrigin,
  roundStudy,
  sharedEvaluator,
} from "./rounds/round.ts";
export { type Judged, type JudgeOptions, judgeRound } from "./run/judge.ts";
export {
  assertMatchesPublished,
  loadOfficialRound,
  type OfficialRound,
  publishedMatchNote,
  type RawMaterial,
} from "./published/official.ts";
export {
  originNote,
  type RecheckedHeldOut,
  type RecheckedRound,
  recheckHeldOut,
  recheckRound,
  type ResultSource,
} from "./rounds/origins.ts";
export { listRound, publishRound } from "./rounds/publish.ts";
export {
  officialReport,
  type ReportOptions,
  roundReport,
  type RoundReportOptions,
} from "./report/round_report.ts";
export {
  assertStudyMatchesPublished,
  publishedStudy,
  type PublishedStudyOptions,
} from "./published/study.ts";
export {
  type Bilingual,
  comparabilityWarning,
  comparableModels,
  type Notice,
  noticesOf,
} from "./published/notices.ts";
export { type Verification, type VerifyOptions, verifyRound } from "./rounds/verify.ts";
export type { AnswerAndVerdict } from "./rounds/stored_results.ts";
export { type Placement, type PlaceOptions, placeRound } from "./rounds/beside.ts";
export type { RoundParts } from "./rounds/round_parts.ts";
export { answersByModel, type ModelAnswers } from "./rounds/by_model.ts";
export { type DatasetSample, datasetSamples } from "./report/dataset.ts";
export {
  type CheckedCitation,
  type Checker,
  type CheckStatus,
  CITATION_STATUSES,
  createChecker,
  ERROR_STATUSES,
} from "./check/checker.ts";
export type { CommandDefinition, FlagValues } from "./cli/command.ts";

// Figures and tables
export {
  answerKindsFigure,
  modulesFigure,
  notaFigure,
  paraphrasesFigure,
  roundFigures,
  slicesFigure,
} from "./report/figures/round_figures.ts";
export {
  evaluatorsFigure,
  type LeaderboardPair,
  refusalsFigure,
  roundsFigure,
} from "./report/figures/comparisons.ts";
export type { Figure, FigureOptions } from "./report/figures/figure.ts";
export { heldOutFigure, powerFigure, type PowerPoint } from "./report/figures/held_out.ts";
export { costFigure, scatterFigure } from "./report/figures/scatters.ts";
export { studyFigure } from "./report/figures/study.ts";
export type { Language, LanguageOptions } from "./report/labels.ts";
export {
  leaderboardMarkdown,
  type Markdown,
  markdown,
  markdownTable,
  type MarkdownValue,
} from "./report/markdown.ts";
export { type NumberFormats, numberFormats } from "./report/numbers.ts";
export {
  type AnswerRow,
  answerRows,
  type CitationRow,
  citationRows,
  type GroupRate,
  type MeasureName,
  type QuestionRow,
  rateBy,
  type RateFields,
  type RateRow,
  rateRows,
  type RowSource,
  type ScoredAnswers,
} from "./aggregate/rows.ts";
export {
  type ChangedItem,
  changedItems,
  type FailedSkill,
  failedSkills,
  type Fault,
  FAULTS,
  type ItemResult,
  type RowOwner,
  type SubjectRate,
  subjectRates,
} from "./report/to_fix.ts";
export { inventionFigure, inventionRankFigure } from "./report/figures/invention.ts";
export { type Finding, findingsOf, type FindingsOptions } from "./report/findings.ts";
export { figurePng } from "./report/figures/png.ts";
export { leaderboardLatex } from "./report/latex.ts";

// Analyses of your own
export { plot, type PlotOptions } from "./report/figures/plot.ts";
export { table, type TableColumn, type TableOptions } from "./report/table.ts";
export { type ClaimRow, claimRows } from "./report/claims.ts";
export { areaUnderCurve, bestThreshold, type Cutoff, cutoffs, type Signal } from "./stats/roc.ts";
export { fitSlope, itemsToSeparate, type SlopePoint } from "./stats/projection.ts";

// Errors
export { BenchmarkError, CheckError, InputError, UnavailableError } from "./base/errors.ts";
export type { Clock } from "./base/retry.ts";
export type { Located } from "./base/json.ts";

export type * from "./inferred_from.ts";

// Released here, so kept here. New code takes them from `bncc-benchmark/internal`.
export {
  /** @deprecated */ apportion,
  /** @deprecated */ assertUnsealed,
  /** @deprecated */ bankDigest,
  type Command,
  /** @deprecated */ decimalNumber,
  /** @deprecated */ DEFAULT_BANK,
  /** @deprecated */ defineCommand,
  /** @deprecated */ endpointOf,
  /** @deprecated */ exists,
  /** @deprecated */ exitCodeOf,
  /** @deprecated */ falseCodeCandidates,
  type Flag,
  /** @deprecated */ formatTable,
  /** @deprecated */ HELD_OUT_MARGIN,
  /** @deprecated */ HELD_OUT_MINIMUM_ITEMS,
  /** @deprecated */ HeldOutReportSchema,
  /** @deprecated */ holm,
  /** @deprecated */ interruption,
  /** @deprecated */ isBaseline,
  /** @deprecated */ isBaselineId,
  /** @deprecated */ isInScope,
  /** @deprecated */ isRawAnswerFile,
  type ItemBuilder,
  /** @deprecated */ itemBuilder,
  /** @deprecated */ KEY_DIGEST,
  /** @deprecated */ listFolder,
  /** @deprecated */ listRawAnswerFiles,
  /** @deprecated */ loadPinnedKey,
  /** @deprecated */ loadRoundBank,
  /** @deprecated */ mean,
  /** @deprecated */ nameList,
  /** @deprecated */ NameSchema,
  /** @deprecated */ NO_SOURCE,
  /** @deprecated */ normalTail,
  type PlacedAnswer,
  /** @deprecated */ print,
  /** @deprecated */ progress,
  /** @deprecated */ projectPath,
  type Random,
  /** @deprecated */ randomBelow,
  /** @deprecated */ rawAnswerFile,
  /** @deprecated */ readEnvironment,
  /** @deprecated */ readJson,
  /** @deprecated */ readJsonLines,
  /** @deprecated */ readManifest,
  /** @deprecated */ resultsFlag,
  /** @deprecated */ roundBankReference,
  /** @deprecated */ roundFile,
  /** @deprecated */ roundFlag,
  /** @deprecated */ seededRandom,
  type Series,
  /** @deprecated */ sha256,
  /** @deprecated */ shuffled,
  /** @deprecated */ STAGES,
  /** @deprecated */ streamRawAnswers,
  /** @deprecated */ sum,
  /** @deprecated */ switchFlag,
  /** @deprecated */ textFlag,
  /** @deprecated */ updateManifest,
  /** @deprecated */ variance,
  /** @deprecated */ wholeNumber,
  type Wordings,
  /** @deprecated */ wordingsOf,
  /** @deprecated */ writeAtomically,
  /** @deprecated */ writeJson,
  /** @deprecated */ Z_95,
} from "./internal.ts";
