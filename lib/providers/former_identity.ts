// Release 0.1.0 stored settings with the secrets masked that it guessed by name. The guess is made
// again here, only to tell whether a run that it began still has the same settings.
import { sha256 } from "../base/hash.ts";
import type { ModelDefinition } from "./definition.ts";
import { DIGEST_PREFIX, KEY_SHAPE, mapTexts, redact, REDACTED, withoutKey } from "./secrets.ts";
import { canonical, identityFields, type JsonObject, type Target } from "./target.ts";

const SECRET_NAME =
  /(key|token|secret|passw(or)?d|authorization|(?<![a-z])auth|credentials?|cookie|(?<!palavras?.?)chave|senha|segredo)(?![a-z])/i;

/** Whether a stored field is what 0.1.0 would have stored for this entry. */
export function formerIdentity(model: ModelDefinition, key?: string): Target["wasStoredAs"] {
  const { corpo, corpoExtra = {}, comando } = model;
  const masked = <T>(value: T): T =>
    mapTexts(
      value,
      (text, name) =>
        isNamedSecret(name, text) ? REDACTED : withoutKey(text, key).replace(KEY_SHAPE, REDACTED),
    );
  const former: JsonObject = {
    ...corpo !== undefined && identityFields("http", { corpo: masked(corpo) }),
    ...comando && { comando_sha256: commandStamp(comando) },
  };
  return (name, stored) => {
    if (stored === undefined || canonical(stored).startsWith(`"${DIGEST_PREFIX}`)) return false;
    const [, field] = /^corpoExtra\.(.*)/s.exec(name) ?? [];
    if (field === undefined) return canonical(stored) === canonical(former[name]);
    // Before 0.1.0, these were stored unmasked.
    return canonical(masked({ [field]: stored })) ===
      canonical(masked({ [field]: corpoExtra[field] }));
  };
}

function commandStamp(command: readonly string[]): string {
  const secrets = command.flatMap((word, index) => {
    const [, flag, value = word] = /^([\w-]+)=(.*)/s.exec(word) ?? [];
    const before = command[index - 1] ?? "";
    const name = flag ?? (/^-[\w-]+$/.test(before) ? before : "");
    return [...isNamedSecret(name, value) ? [value] : [], ...value.match(KEY_SHAPE) ?? []];
  });
  return sha256(redact(JSON.stringify(command), secrets)).slice(0, 16);
}

function isNamedSecret(name: string, text: string): boolean {
  return text !== "" && SECRET_NAME.test(name) && !/^<.*>$/.test(text);
}
