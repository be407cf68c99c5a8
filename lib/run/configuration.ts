import { SetupError } from "../providers/errors.ts";
import { blurred, digestOf, isDigest } from "../providers/secrets.ts";
import { canonical, identityFields, type JsonObject, type Profile } from "../providers/target.ts";
import type { Condition } from "./condition.ts";

export const DEFAULT_MAX_TOKENS = 1024;
const SECOND_TRY_CEILING = 16_384;

/** The larger of the run's limit and the target's; `Infinity` if the target takes none. */
export function firstLimit(target: Profile, maxTokens = DEFAULT_MAX_TOKENS): number {
  return Math.max(maxTokens, target.maxTokens ?? Infinity);
}

/** The limit for a cut answer's one more try; `undefined` if it cannot be raised. */
export function secondLimit(first: number): number | undefined {
  return first < SECOND_TRY_CEILING ? Math.min(2 * first, SECOND_TRY_CEILING) : undefined;
}

/**
 * What must stay the same for answers to belong together. Every answer carries it, so it survives
 * any copying of files, and binds nothing until there is an answer. Keys, prices and pacing are
 * left out: they may change.
 */
export class Configuration {
  readonly settings: JsonObject;

  constructor(
    readonly target: Profile,
    readonly condition: Condition,
    bankStamp: string,
    maxTokens?: number,
  ) {
    const ofRun = {
      banco: bankStamp,
      ...identityFields("fonte", condition.identity),
      ...target.maxTokens !== undefined && { max_tokens: firstLimit(target, maxTokens) },
    };
    const taken = Object.keys(target.identity).find((name) => Object.hasOwn(ofRun, name));
    if (taken !== undefined) {
      const message = `${target.id}: the run sets "${taken}". Rename it in identity`;
      throw new SetupError("unsupported", message);
    }
    this.settings = { ...ofRun, ...target.identity };
  }

  /** The names of the settings that are no longer as they were stored. */
  changedSince(stored: JsonObject): string[] {
    const { settings, target, condition } = this;
    if (JSON.stringify(stored) === JSON.stringify(settings)) return [];
    return Object.keys({ ...stored, ...settings }).filter((name) =>
      ![stored[name], asDigest(stored[name])].map(canonical).includes(canonical(settings[name])) &&
      !target.wasStoredAs?.(name, stored) && !condition.wasStoredAs?.(name, stored)
    );
  }

  /** Refuses to mix what is stored at `place` with what this would produce. */
  assertSameAs(stored: JsonObject | undefined, place: string): void {
    const remedy = "Use another --rodada, or another id for the model";
    if (!stored) {
      const why = "was not made by `executar`, so its settings are unknown";
      throw new SetupError("other_settings", `${place}: this answer ${why}. ${remedy}`);
    }
    const names = this.changedSince(stored);
    if (names.length === 0) return;
    const lines = names.map((name) => {
      const [was, is] = [stored[name], this.settings[name]];
      return `  ${name}: was ${shown(name, was, is)}, is now ${canonical(is)}\n`;
    });
    throw new SetupError(
      names.includes("banco") ? "other_bank" : "other_settings",
      `${place}: cannot resume with other settings:\n${lines.join("")}${remedy}, or put them back`,
    );
  }
}

/** Earlier runs stored the plain hash that a digest is made from. */
function asDigest(stored: unknown): unknown {
  const [, hash] = /^(?:sha256:)?([\da-f,]{16,})$/.exec(String(stored)) ?? [];
  return hash ? blurred(hash) : stored;
}

/** Earlier releases stored bodies in clear, and their secrets must not reach a log. */
function shown(name: string, was: unknown, is: unknown): string {
  const mayBeSecret = /^(corpoExtra\.|http\.corpo$)/.test(name) &&
    (is === undefined || isDigest(is));
  if (!mayBeSecret || was === undefined) return canonical(was);
  return canonical(isDigest(was) ? asDigest(was) : digestOf(was));
}
