import { validate } from "../base/json.ts";
import { BaseUrlSchema, type ModelDefinition, type ProviderName } from "./definition.ts";
import type { Environment } from "./environment.ts";
import { SetupError } from "./errors.ts";

/** Where a model's calls go, and the variable that holds the key for that place. */
export interface Endpoint {
  url: string;
  /** Absent for a server that takes no key. */
  keyName?: string;
}

interface Vendor {
  url(env: Environment): string;
  urlName: string;
  keyName: string;
}

const OPENAI: Vendor = {
  url: () => "https://api.openai.com/v1",
  urlName: "OPENAI_BASE_URL",
  keyName: "OPENAI_API_KEY",
};

const VENDORS: Record<ProviderName, Vendor> = {
  "openai-compat": OPENAI,
  "openai-responses": OPENAI,
  anthropic: {
    url: () => "https://api.anthropic.com",
    urlName: "ANTHROPIC_BASE_URL",
    keyName: "ANTHROPIC_API_KEY",
  },
  bedrock: {
    url: (env) => `https://bedrock-runtime.${env.AWS_REGION || "us-east-1"}.amazonaws.com`,
    urlName: "ANTHROPIC_BEDROCK_BASE_URL",
    keyName: "AWS_BEARER_TOKEN_BEDROCK",
  },
};

/** A vendor's own variables apply only to a model that names no other address. */
export function endpointOf(model: ModelDefinition, env: Environment): Endpoint {
  const vendor = VENDORS[model.provedor];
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
