export { rebuildPrompt } from "./context.ts";
export { type ConditionOptions, openCondition } from "./open_condition.ts";
