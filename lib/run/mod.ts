export { askModels, type AskOptions, type Assignment, type CallOptions } from "./ask_models.ts";
export {
  type CallModel,
  type Condition,
  type Exchange,
  NO_SOURCE,
  type Question,
  SourceOutageError,
} from "./condition.ts";
export { type Estimate, type EstimateOptions, estimateRound } from "./estimate.ts";
export type { Failure, FailureKind, ModelOutcome, ModelProgress, RunEvent } from "./events.ts";
export type { Answer } from "./model_run.ts";
export { type RoundOptions, runRound } from "./run_round.ts";
export { LockedError } from "../rounds/answer_log.ts";
