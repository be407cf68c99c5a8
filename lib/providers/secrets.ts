// Finds the secrets among a user's settings, so that they are sent but never stored or shown.

export const REDACTED = "[key]";

/** A shorter "key" is a local server's placeholder, and may well be a word of an answer. */
const SHORTEST_IN_AN_ANSWER = 8;

const SECRET_NAME =
  /(key|token|secret|passw(or)?d|authorization|(?<![a-z])auth|credentials?|cookie|(?<!palavras?.?)chave|senha|segredo)(?![a-z])/i;
/** The keys of the usual services, a JWT, a bearer's token, and the password in an address. */
const SECRET_SHAPE =
  /(?<![\w-])(?:(?:c?sk|gsk|xai|hf|fw|r8|tgp|pplx|nvapi|ghp)[-_](?=[\w-]*[\dA-Z])[\w-]{8,}|(?:AIza|AKIA|ABSK)[\w-]{16,}|eyJ[\w-]+\.[\w.-]+)|(?<=Bearer )\S{8,}|(?<=:\/\/[^\s/:@]*:)[^\s/@]+(?=@)/g;

/** The secrets in a JSON value: texts that are shaped like a key, or under a name that says so. */
export function secretsIn(value: unknown, name = ""): string[] {
  if (typeof value === "string") {
    const shaped = value.match(SECRET_SHAPE) ?? [];
    return isNamedSecret(name, value) ? [value, ...shaped] : shaped;
  }
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([field, one]) =>
    secretsIn(one, Array.isArray(value) ? name : field)
  );
}

/** A JSON value as it may be stored: with `[key]` for each of its own secrets, and for `others`. */
export function masked<T>(value: T, others: readonly string[] = []): T {
  const long = others.filter((secret) => secret.length >= SHORTEST_IN_AN_ANSWER);
  return mapTexts(
    value,
    (text, name) =>
      isNamedSecret(name, text) ? REDACTED : redact(text, long).replace(SECRET_SHAPE, REDACTED),
  );
}

/** What a service said, without any of these secrets that it may have echoed. */
export function withoutEchoes<T>(value: T, secrets: readonly string[]): T {
  const long = secrets.filter((secret) => secret.length >= SHORTEST_IN_AN_ANSWER);
  return long.length === 0 ? value : mapTexts(value, (text) => redact(text, long));
}

/** A text with `[key]` for each secret, plain or as JSON escapes it. One may hold another. */
export function redact(text: string, secrets: readonly string[]): string {
  return secrets.toSorted((a, b) => b.length - a.length).reduce(
    (rest, secret) =>
      rest.replaceAll(secret, REDACTED).replaceAll(JSON.stringify(secret).slice(1, -1), REDACTED),
    text,
  );
}

/** A copy of a JSON value with each text changed. An error in it is left as it is. */
export function mapTexts<T>(
  value: T,
  change: (text: string, name: string) => string,
  name = "",
): T {
  if (typeof value === "string") return change(value, name) as T;
  if (Array.isArray(value)) return value.map((one) => mapTexts(one, change, name)) as T;
  if (typeof value !== "object" || value === null || value instanceof Error) return value;
  const fields = Object.entries(value).map(([field, one]) => [field, mapTexts(one, change, field)]);
  return Object.fromEntries(fields);
}

function isNamedSecret(name: string, text: string): boolean {
  // A model's special tokens, such as `"eos_token": "</s>"`, are settings.
  return text !== "" && SECRET_NAME.test(name) && !/^<.*>$/.test(text);
}
