import { SetupError } from "../providers/errors.ts";
import { DIGEST_PREFIX, digestOf } from "../providers/secrets.ts";
import {
  canonical,
  FILE_FIELD,
  identityFields,
  type JsonObject,
  type Target,
} from "../providers/target.ts";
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

/** A target, with the configuration that its answers would carry. */
interface Configured {
  target: Target;
  configuration: JsonObject;
}

/** The names of the settings that are no longer as they were stored. */
export function changedSettings(
  stored: JsonObject,
  { target, configuration }: Configured,
): string[] {
  if (JSON.stringify(stored) === JSON.stringify(configuration)) return [];
  // An upgrade brings its own built-in server, and the earlier one cannot be put back.
  const isUpgrade = [stored, configuration]
    .every((one) => String(one["fonte.servidor"]).startsWith("bncc-benchmark@"));
  return Object.keys({ ...stored, ...configuration }).filter((name) =>
    !(isUpgrade && ["fonte.servidor", "fonte.ferramentas_sha256"].includes(name)) &&
    canonical(stored[name]) !== canonical(configuration[name]) &&
    !target.wasStoredAs?.(name, stored[name]) &&
    // A file with no digest was made by the command itself, or 0.1.0 began the run.
    !(name.startsWith(FILE_FIELD) && stored[name] === undefined)
  );
}

/** Refuses to mix what is stored at `place` with what `current` would produce. */
export function assertSameConfiguration(
  stored: JsonObject | undefined,
  current: Configured,
  place: string,
): void {
  const remedy = "Use another --rodada, or another id for the model";
  if (!stored) {
    const why = "was not made by `executar`, so its settings are unknown";
    throw new SetupError("other_settings", `${place}: this answer ${why}. ${remedy}`);
  }
  const names = changedSettings(stored, current);
  if (names.length === 0) return;
  const lines = names.map((name) => {
    const [was, is] = [stored[name], current.configuration[name]];
    return `  ${name}: was ${shown(name, was, is)}, is now ${canonical(is)}\n`;
  });
  throw new SetupError(
    names.includes("banco") ? "other_bank" : "other_settings",
    `${place}: cannot resume with other settings:\n${lines.join("")}${remedy}, or put them back`,
  );
}

/** Earlier releases stored bodies in clear, and their secrets must not reach a log. */
function shown(name: string, was: unknown, is: unknown): string {
  const isHidden = (value: unknown): boolean => canonical(value).startsWith(`"${DIGEST_PREFIX}`);
  const mayBeSecret = /^(corpoExtra\.|http\.corpo$)/.test(name) &&
    (is === undefined || isHidden(is));
  return canonical(mayBeSecret && was !== undefined && !isHidden(was) ? digestOf(was) : was);
}
