// Where an entry's calls go, and with which key.
import { basename } from "node:path";
import { parseEnv } from "node:util";
import { InputError } from "../base/errors.ts";
import { statOf } from "../base/files.ts";
import { validate } from "../base/json.ts";
import { readUserText } from "../base/user_text.ts";
import { BEDROCK, MESSAGES } from "./anthropic_api.ts";
import type { Api } from "./api.ts";
import {
  BaseUrlSchema,
  type ModelDefinition,
  type ProviderName,
  shownAddress,
} from "./definition.ts";
import { SetupError } from "./errors.ts";
import { CHAT, RESPONSES } from "./openai_apis.ts";

/** The adapter behind each `provedor` of the registry. */
export const APIS: Record<ProviderName, Api> = {
  "openai-compat": CHAT,
  "openai-responses": RESPONSES,
  anthropic: MESSAGES,
  bedrock: BEDROCK,
};

/** Variables by name: the source of keys and base URLs. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** The variables of a `.env` file, if there is one, under those of the process. */
export function readEnvironment(path = ".env"): Environment {
  // Python users often have a folder named .env.
  const isFile = statOf(path)?.isDirectory === false;
  const ofProcess = Object.entries(Deno.env.toObject()).filter(([, value]) => value !== "");
  return { ...(isFile ? readEnvFile(path) : {}), ...Object.fromEntries(ofProcess) };
}

/** A quoted value may span lines, so a quote that is left open would take in the keys below it. */
function readEnvFile(path: string): Environment {
  const text = readUserText(path);
  const quoted = /^[ \t]*(?:export +)?[\w.-]+[ \t]*=[ \t]*(["'`])(.*?)(\1|(?![^]))/gms;
  for (const { 2: value = "", 3: closing, index } of text.matchAll(quoted)) {
    // The last line of a certificate ends in "=" too, but has small letters and no value.
    const holdsVariable = /\n[ \t]*(export +)?([A-Z\d_]+ *=|[\w.-]+ *= *[^=\s])/.test(value);
    if (closing && !holdsVariable) continue;
    const line = text.slice(0, index).split("\n").length;
    throw new InputError(`${path}:${line}: a quote is left open, and hides what follows. Close it`);
  }
  return parseEnv(text);
}

export interface Endpoint {
  /** As it may be shown: a product's has no query and no arguments. */
  url: string;
  /** The variable that holds the key. Absent for a server that takes none. */
  keyName?: string;
  key?: string;
}

/** A vendor's own variables apply only to a model that names no other address. */
export function endpointOf(model: ModelDefinition, env: Environment): Endpoint {
  const { provedor, baseUrl, comando, envKey } = model;
  const at = (url: string, keyName?: string): Endpoint => (
    { url, keyName, key: (keyName && env[keyName]?.trim()) || undefined }
  );
  if (provedor === "http") return at(shownAddress(baseUrl ?? ""), envKey);
  if (provedor === "comando") return at(`comando:${basename(comando?.[0] ?? "")}`, envKey);
  const { url: urlOf, urlName, keyName } = APIS[provedor].vendor;
  const url = (baseUrl ?? validate(BaseUrlSchema, env[urlName] || urlOf(env), urlName))
    .replace(/\/+$/, "");
  const isVendors = baseUrl === undefined || url === urlOf(env);
  return at(url, envKey ?? (isVendors ? keyName : undefined));
}

/** The name of a key's variable, unless it is unset and unlike a name: it may be a pasted key. */
export function shownKeyName(keyName: string | undefined, env: Environment): string | undefined {
  if (keyName === undefined || env[keyName] !== undefined) return keyName;
  const isName = keyName.split("_")
    .every((word) => /^([A-Z]{0,16}\d{0,4}[A-Z]?|[a-z]{1,12}\d?)$/.test(word));
  return isName ? keyName : 'the variable named in "envKey"';
}

/** Names every key that these models lack, at once. */
export function assertKeys(models: readonly ModelDefinition[], env: Environment): void {
  const problems = models.flatMap((model) => {
    const { key, keyName } = endpointOf(model, env);
    if (!keyName || /^[!-~]+$/.test(key ?? "")) return [];
    const fault = key ? "holds a space or a character that no key has" : "is not set";
    return [{ id: model.id, problem: `${shownKeyName(keyName, env)} ${fault}` }];
  });
  if (problems.length === 0) return;
  const lines = [...Map.groupBy(problems, ({ problem }) => problem)]
    .map(([problem, users]) => `  ${problem} (for ${users.map(({ id }) => id).join(", ")})`);
  throw new SetupError(
    "missing_key",
    `Missing keys:\n${lines.join("\n")}\nSet them in the environment or in .env. ` +
      "The base-… baselines need none",
  );
}
