import type { ModelDefinition } from "../providers/definition.ts";

export const DEFAULT_MAX_TOKENS = 1024;
const SECOND_TRY_CEILING = 16_384;

/** The larger of the run's limit and the model's. */
export function firstLimit(model: ModelDefinition, maxTokens = DEFAULT_MAX_TOKENS): number {
  return Math.max(maxTokens, model.maxTokensPadrao ?? 0);
}

/** The limit for a cut answer's one more try; `undefined` if it cannot be raised. */
export function secondLimit(first: number): number | undefined {
  return first < SECOND_TRY_CEILING ? Math.min(2 * first, SECOND_TRY_CEILING) : undefined;
}
