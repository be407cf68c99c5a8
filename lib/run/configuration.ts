import { sha256 } from "../base/hash.ts";
import { byText } from "../base/text.ts";
import { isBaseline, type Respondent } from "../providers/baselines.ts";
import type { JsonObject } from "../providers/dialect.ts";
import { endpointOf } from "../providers/endpoint.ts";
import type { Environment } from "../providers/environment.ts";
import { SetupError } from "../providers/errors.ts";
import type { Condition } from "./condition.ts";
import { firstLimit } from "./token_limit.ts";

const LONGEST_VALUE = 120;
const DIGEST_LENGTH = 16;

/**
 * What must stay the same for answers to belong together. Every answer carries it, so it survives
 * any copying of files, and binds nothing until there is an answer. Keys, prices and pacing are
 * left out: they may change.
 */
export function configurationOf(
  respondent: Respondent,
  run: { bankDigest: string; condition: Condition; env: Environment; maxTokens?: number },
): JsonObject {
  const source = Object.entries(run.condition.identity).map(([name, value]) => [
    `fonte.${name}`,
    canonical(value).length > LONGEST_VALUE ? digest(value) : value,
  ]);
  const common = { banco: run.bankDigest.slice(0, DIGEST_LENGTH), ...Object.fromEntries(source) };
  if (isBaseline(respondent)) return common;
  const extra = Object.entries(respondent.corpoExtra ?? {})
    .map(([name, value]) => [`corpoExtra.${name}`, value]);
  return {
    ...common,
    provedor: respondent.provedor,
    baseUrl: endpointOf(respondent, run.env).url,
    modelo: respondent.modelo,
    max_tokens: firstLimit(respondent, run.maxTokens),
    ...(respondent.temperatura === "omitida" && { temperatura: "omitida" }),
    ...Object.fromEntries(extra),
  };
}

/** Refuses to mix what is stored at `place` with what `current` would produce. */
export function assertSameConfiguration(
  stored: JsonObject | undefined,
  current: JsonObject,
  place: string,
): void {
  const remedy = "Use another --rodada, or another id for the model";
  if (!stored) {
    const why = "was not made by `executar`, so its settings are unknown";
    throw new SetupError("other_settings", `${place}: this answer ${why}. ${remedy}`);
  }
  if (JSON.stringify(stored) === JSON.stringify(current)) return;
  const differences = Object.keys({ ...stored, ...current })
    .map((name) => ({ name, was: canonical(stored[name]), is: canonical(current[name]) }))
    .filter(({ was, is }) => was !== is);
  if (differences.length === 0) return;
  const lines = differences.map(({ name, was, is }) => `  ${name}: was ${was}, is now ${is}\n`);
  throw new SetupError(
    differences.some(({ name }) => name === "banco") ? "other_bank" : "other_settings",
    `${place}: cannot resume with other settings:\n${lines.join("")}${remedy}, or put them back`,
  );
}

function digest(value: unknown): string {
  return sha256(canonical(value)).slice(0, DIGEST_LENGTH);
}

/** JSON in which the order of an object's fields does not matter. */
function canonical(value: unknown): string {
  return JSON.stringify(
    value,
    (_name, one) =>
      one && typeof one === "object" && !Array.isArray(one)
        ? Object.fromEntries(Object.entries(one).sort(([a], [b]) => byText(a, b)))
        : one,
  ) ?? "not set";
}
