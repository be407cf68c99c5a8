export { BenchmarkError, CheckError, InputError, UnavailableError } from "./base/errors.ts";
export { exists, listFolder, projectPath, writeAtomically } from "./base/files.ts";
export { sha256 } from "./base/hash.ts";
export { readJson, readJsonLines, writeJson } from "./base/json.ts";
export { type Command, defineCommand, type Flag } from "./cli/command.ts";
export * from "./cli/flags.ts";
export * from "./cli/output.ts";
export * from "./curriculum/answer_key.ts";
export * from "./curriculum/code.ts";
export * from "./curriculum/scope.ts";
export * from "./records/bank.ts";
export * from "./records/manifest.ts";
export * from "./records/raw_answer.ts";
export * from "./records/verdict.ts";
export * from "./records/vocabulary.ts";
export * from "./rounds/manifest.ts";
export * from "./rounds/raw_answers.ts";
export * from "./rounds/round.ts";
export * from "./rounds/round_bank.ts";
export * from "./sources/load_key.ts";
export { OFFICIAL_ROUNDS } from "./sources/pins.ts";
export type { SourceOptions } from "./sources/locations.ts";
export * from "./stats/random.ts";
export * from "./items/mod.ts";
export * from "./providers/mod.ts";
export * from "./run/mod.ts";
export * from "./grounding/mod.ts";
export * from "./score/mod.ts";
export * from "./aggregate/mod.ts";
export * from "./report/mod.ts";
export { holm } from "./stats/holm.ts";
export { normalTail, Z_95 } from "./stats/normal.ts";
export { mean, sum, variance } from "./stats/summary.ts";
export { type Interval, wilsonInterval } from "./stats/intervals.ts";
export type { Outcome, Usage } from "./records/outcome.ts";
export type { PublishedFigures } from "./records/published.ts";
export { readVerdicts } from "./rounds/verdicts.ts";
export { type EvaluateOptions, evaluateRound } from "./pipeline/evaluate_round.ts";
export {
  loadOfficialRound,
  readCommittedResults,
  readPublishedFigures,
} from "./pipeline/committed_results.ts";
export type { OfficialRound, RawMaterial } from "./pipeline/official_rounds.ts";
export { assertMatchesPublished } from "./pipeline/published_match.ts";
export { publishRound } from "./pipeline/publish_round.ts";
export { readRoundResults } from "./pipeline/round_results.ts";
export { type Verification, type VerifyOptions, verifyRound } from "./pipeline/verify_round.ts";
export { importAnswers } from "./rounds/import.ts";
export { computeStudy, type Study, type StudyInput } from "./aggregate/study.ts";
export { roundStudy } from "./pipeline/study.ts";
export { publishedStudy } from "./pipeline/study_published.ts";
export { type Judged, type JudgeOptions, judgeRound } from "./pipeline/judge_round.ts";
export {
  HELD_OUT_MARGIN,
  HELD_OUT_MINIMUM_ITEMS,
  type HeldOutModel,
  type HeldOutReport,
  HeldOutReportSchema,
} from "./records/held_out.ts";
export { apportion } from "./items/draw.ts";
export { endpointOf } from "./providers/endpoint.ts";
export { interruption } from "./cli/interruption.ts";
export { type RoundChange, roundChanges } from "./aggregate/round_changes.ts";
export {
  type NotaChange,
  notaChanges,
  type VerdictChange,
  verdictChanges,
} from "./aggregate/evaluator_changes.ts";
export {
  answersByModule,
  type ModuleAnswers,
  postureMatrix,
  type PostureRow,
} from "./aggregate/postures.ts";
export { agreementWithLabels, type LabelAgreement, readLabels } from "./score/v3/agreement.ts";
export { type Export, type ExportOptions, roundExports } from "./pipeline/export_round.ts";
export { listHeldOutReports } from "./pipeline/held_out_reports.ts";
export {
  originNote,
  type RecheckedHeldOut,
  type RecheckedRound,
  recheckHeldOut,
  recheckRound,
} from "./pipeline/origins.ts";
export { assertStudyMatchesPublished } from "./pipeline/study_match.ts";
export {
  officialReport,
  type ReportOptions,
  roundReport,
  type RoundReportOptions,
} from "./pipeline/report.ts";
