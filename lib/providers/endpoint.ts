import { parseEnv } from "node:util";
import { exists } from "../base/files.ts";
import { validate } from "../base/json.ts";
import { readUserText } from "../base/user_text.ts";
import type { Api } from "./api.ts";
import { CHAT } from "./chat_api.ts";
import { BaseUrlSchema, type ModelDefinition, type ProviderName } from "./definition.ts";
import { SetupError } from "./errors.ts";
import { BEDROCK, MESSAGES } from "./messages_api.ts";
import { RESPONSES } from "./responses_api.ts";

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
  const isFile = exists(path) && !Deno.statSync(path).isDirectory;
  const ofProcess = Object.entries(Deno.env.toObject()).filter(([, value]) => value !== "");
  return { ...(isFile ? parseEnv(readUserText(path)) : {}), ...Object.fromEntries(ofProcess) };
}

/** Where a model's calls go, and the variable that holds the key for that place. */
export interface Endpoint {
  url: string;
  /** Absent for a server that takes no key. */
  keyName?: string;
}

/** A vendor's own variables apply only to a model that names no other address. */
export function endpointOf(model: ModelDefinition, env: Environment): Endpoint {
  const { vendor } = APIS[model.provedor];
  const url = (model.baseUrl ??
    validate(BaseUrlSchema, env[vendor.urlName] || vendor.url(env), vendor.urlName))
    .replace(/\/+$/, "");
  const isVendors = model.baseUrl === undefined || url === vendor.url(env);
  return { url, keyName: model.envKey ?? (isVendors ? vendor.keyName : undefined) };
}

/** The key for an endpoint, if it takes one and it is set. */
export function keyOf({ keyName }: Endpoint, env: Environment): string | undefined {
  return (keyName && env[keyName]?.trim()) || undefined;
}

/** Names every key that these models lack, at once. */
export function assertKeys(models: readonly ModelDefinition[], env: Environment): void {
  const problems = models.flatMap((model) => {
    const endpoint = endpointOf(model, env);
    const key = keyOf(endpoint, env);
    if (!endpoint.keyName || /^[!-~]+$/.test(key ?? "")) return [];
    const fault = key ? "holds a space or a character that no key has" : "is not set";
    return [{ id: model.id, problem: `${endpoint.keyName} ${fault}` }];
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
