import type { ModelDefinition } from "./definition.ts";
import type { Dialect, JsonObject } from "./dialect.ts";
import type { ProviderError } from "./errors.ts";

/** Changes to our own defaults that an endpoint may demand. */
export const ADJUSTMENTS = ["sem_temperatura", "max_completion_tokens"] as const;
export type Adjustment = (typeof ADJUSTMENTS)[number];

/** A request's body without its conversation: temperature 0 where accepted, then the user's fields. */
export function bodySettings(
  model: ModelDefinition,
  dialect: Dialect,
  maxTokens: number,
  adjustments: ReadonlySet<Adjustment>,
): JsonObject {
  const limitField = adjustments.has("max_completion_tokens")
    ? "max_completion_tokens"
    : dialect.limitField;
  const omitsTemperature = model.temperatura === "omitida" || adjustments.has("sem_temperatura");
  const settings = {
    model: model.modelo,
    [limitField]: maxTokens,
    temperature: omitsTemperature ? null : 0,
    ...dialect.settings,
    ...model.corpoExtra,
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== null));
}

/** The change that a rejection asks for, if it is about a default of ours that was sent. */
export function adjustmentFor(
  model: ModelDefinition,
  { kind, message }: ProviderError,
  sent: JsonObject,
): Adjustment | undefined {
  if (kind !== "rejected") return undefined;
  const isOurTemperature = "temperature" in sent && !("temperature" in (model.corpoExtra ?? {}));
  if (isOurTemperature && /temperature/i.test(message)) return "sem_temperatura";
  const isOldLimit = model.provedor === "openai-compat" && "max_tokens" in sent;
  if (isOldLimit && /(unsupported|not supported).*max_completion_tokens/i.test(message)) {
    return "max_completion_tokens";
  }
}
