import { SetupError } from "../providers/errors.ts";
import { masked } from "../providers/secrets.ts";
import { canonical, identityFields, type JsonObject, type Target } from "../providers/target.ts";
import type { Condition } from "./condition.ts";
import { firstLimit } from "./model_run.ts";

/**
 * What must stay the same for answers to belong together. Every answer carries it, so it survives
 * any copying of files, and binds nothing until there is an answer. Keys, prices and pacing are
 * left out: they may change.
 */
export function configurationOf(
  target: Target,
  run: { bankStamp: string; condition: Condition; maxTokens?: number },
): JsonObject {
  const ofRun = {
    banco: run.bankStamp,
    ...identityFields("fonte", run.condition.identity),
    ...(target.maxTokens !== undefined && { max_tokens: firstLimit(target, run.maxTokens) }),
  };
  const taken = Object.keys(target.identity).find((name) => Object.hasOwn(ofRun, name));
  if (taken === undefined) return { ...ofRun, ...target.identity };
  throw new SetupError(
    "unsupported",
    `${target.id}: the run sets "${taken}". Rename it in identity`,
  );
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
    .map((name) => ({ name, was: shown(stored, name), is: shown(current, name) }))
    .filter(({ was, is }) => was !== is);
  if (differences.length === 0) return;
  const lines = differences.map(({ name, was, is }) => `  ${name}: was ${was}, is now ${is}\n`);
  throw new SetupError(
    differences.some(({ name }) => name === "banco") ? "other_bank" : "other_settings",
    `${place}: cannot resume with other settings:\n${lines.join("")}${remedy}, or put them back`,
  );
}

/** Earlier releases stored a key that was typed into `corpoExtra`. */
function shown(configuration: JsonObject, name: string): string {
  const field = { [name]: configuration[name] };
  return canonical((name.startsWith("corpoExtra.") ? masked(field) : field)[name]);
}
