export { type Baseline, BASELINES, isBaseline, type Respondent } from "./baselines.ts";
export type { ModelDefinition } from "./definition.ts";
export { type Environment, readEnvironment } from "./environment.ts";
export { SetupError, type SetupErrorKind } from "./errors.ts";
export type { Reply, StopReason, ToolCall, ToolDefinition, ToolResult, Turn } from "./provider.ts";
export { findModels, loadRegistry } from "./registry.ts";
