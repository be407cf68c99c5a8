// What is sent but never stored or shown. A field's name does not tell whether it holds a secret.
import { scryptSync } from "node:crypto";
import { sha256 } from "../base/hash.ts";
import { remembering } from "../base/text.ts";
import { findMentions } from "../text/codes.ts";
import { canonical, type JsonObject } from "./target.ts";

export const REDACTED = "[key]";

/** A shorter "key" is a local server's placeholder, and may well be a word of an answer. */
const SHORTEST_IN_AN_ANSWER = 8;
const SHORTEST_IN_AN_ERROR = 4;

/** The keys of the usual services, a JWT, a bearer's token, and the password in an address. */
export const KEY_SHAPE =
  /(?<![\w-])(?:(?:c?sk|gsk|xai|hf|fw|r8|tgp|pplx|nvapi|ghp)[-_](?=[\w-]*[\dA-Z])[\w-]{8,}|(?:AIza|AKIA|ABSK)[\w-]{16,}|eyJ[\w-]+\.[\w.-]+)|(?<=Bearer )\S{8,}|(?<=:\/\/[^\s/:@]*:)[^\s/@]+(?=@)/g;

/** The model APIs' own settings, which a reader of a round needs to know. */
const PUBLIC_SETTINGS = [
  /^(temperature|top_[pk]|min_p|seed|stop|stop_sequences|\w+_penalty)$/,
  /^(reasoning_effort|thinking_budget|verbosity|service_tier|text\.verbosity)$/,
  /^(reasoning|thinking|output_config)\.(effort|summary|type|max_tokens|budget_tokens)$/,
  /^provider\.(order|only|ignore|sort|quantizations|data_collection)$/,
];

/** What stands for a value that may hold a secret. It still shows a change. */
export function digestOf(value: unknown): string {
  return blurred(sha256(canonical(value)).slice(0, 16));
}

/** A hash would confirm a guess at a short secret. This is slow, and fits one guess in 65,536. */
export const blurred: (hash: string) => string = remembering((hash) =>
  `scrypt:${scryptSync(hash, "bncc-benchmark", 2, { N: 4096 }).toString("hex")}`
);

export function isDigest(value: unknown): boolean {
  return /^(scrypt|sha256):/.test(String(value));
}

/** A `corpoExtra` as it may be stored: known settings as they are, and the rest as digests. */
export function shownSettings(settings: JsonObject = {}): JsonObject {
  return Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [
      name,
      privateValuesIn({ [name]: value }).length > 0 ? digestOf(value) : value,
    ]),
  );
}

/** The texts and numbers in a JSON value, except for known settings. */
export function privateValuesIn(value: unknown, path: string[] = []): string[] {
  if (typeof value === "string" || typeof value === "number") {
    return PUBLIC_SETTINGS.some((one) => one.test(path.join("."))) ? [] : [String(value)];
  }
  return Object.entries(value ?? {})
    .flatMap(([name, one]) => privateValuesIn(one, Array.isArray(value) ? path : [...path, name]));
}

/** A reply without the key that was sent. */
export function withoutKey<T>(value: T, key = ""): T {
  return key.length < SHORTEST_IN_AN_ANSWER ? value : mapTexts(value, (one) => redact(one, [key]));
}

/** A model's name, a date, a version, a locale or a plain address: words and small numbers. */
const NAME =
  /^(?=.*\d|http)(?=.*[-_.:/])(?:(?:[a-z]{9,18}|[a-zA-Z]{0,8})(?:\d{1,3}[a-zB]{0,2}|20\d\d(?:\d{4})?)?(?:[-_.:/]|$))+$/;

/** Whether a value is no word or name, and holds no code of the BNCC, nor the start of one. */
export function isToken(value: string): boolean {
  return /^(?!EM13)(?=.*\d|.{24})[!-~]{8,}$/i.test(value) && !NAME.test(value) &&
    !findMentions(value.toLowerCase(), value).some(({ official }) => official);
}

/** A text without the values that it may quote, or anything in the shape of a key. */
export function withoutValues(text: string, values: readonly string[]): string {
  return redact(text, values.filter(({ length }) => length >= SHORTEST_IN_AN_ERROR))
    .replace(KEY_SHAPE, REDACTED);
}

/** A text with `[key]` for each secret, plain or as JSON or a URL writes it. One may hold another. */
export function redact(text: string, secrets: readonly string[]): string {
  const forms = secrets.flatMap((one) => [
    one,
    JSON.stringify(one).slice(1, -1),
    encodeURIComponent(one.toWellFormed()),
  ]);
  return forms.sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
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
