import { z } from "zod";
import { BASELINE_PREFIX, isBaselineId, NameSchema } from "../records/vocabulary.ts";

/** The APIs that a model can be reached through. */
export const PROVIDERS = ["openai-compat", "openai-responses", "anthropic", "bedrock"] as const;
export type ProviderName = (typeof PROVIDERS)[number];

/** Body fields that the runner fills in. */
const RESERVED_FIELDS = [
  "model",
  "messages",
  "input",
  "tools",
  "stream",
  "n",
  "max_tokens",
  "max_completion_tokens",
  "max_output_tokens",
];

/** A base URL is stored with every answer, so it has no room for a secret. */
export const BaseUrlSchema: z.ZodType<string> = z.string().trim().refine(
  (text) => {
    const url = URL.parse(text);
    return url !== null && /^https?:$/.test(url.protocol) &&
      !(url.username || url.password || url.search || url.hash);
  },
  "expected an http:// or https:// address with no user, password or query",
);

const PriceSchema = z.number("expected US$ per million tokens, as a number such as 0.5")
  .nonnegative();

export const PricesSchema = z.strictObject({
  entrada: PriceSchema,
  saida: PriceSchema,
  cacheLeitura: PriceSchema.optional(),
  cacheEscrita: PriceSchema.optional(),
});

/** An entry of the registry, with the fields that published manifests use. */
export const ModelDefinitionSchema = z.strictObject({
  id: NameSchema.refine(
    (id) => !isBaselineId(id.toLowerCase()),
    `ids that start with "${BASELINE_PREFIX}" are kept for baselines`,
  ),
  nome: z.string().optional(),
  empresa: z.string().optional(),
  provedor: z.enum(PROVIDERS),
  /** The model's name at the API. */
  modelo: z.string().trim().min(1),
  baseUrl: BaseUrlSchema.optional(),
  envKey: z.string().refine(
    // A long run of letters and digits in lower case is a pasted key, and must not be echoed.
    (name) => /^[A-Za-z_]\w*$/.test(name) && !(/[A-Za-z0-9]{20}/.test(name) && /[a-z]/.test(name)),
    "expected the name of an environment variable, not the key itself",
  ).optional(),
  /** US$ per million tokens. */
  precos: PricesSchema.optional(),
  maxTokensPadrao: z.int().positive().optional(),
  /** The tokens that the server holds at once, for one that truncates a prompt without an error. */
  janelaContexto: z.int().positive().optional(),
  /** Added to each request's body; `null` removes a field. */
  corpoExtra: z.record(z.string(), z.unknown()).refine(
    (body) => !RESERVED_FIELDS.some((field) => field in body),
    `cannot set ${RESERVED_FIELDS.join(", ")}; use "modelo" and "maxTokensPadrao"`,
  ).optional(),
  /** Temperature 0 is sent unless `omitida`; `ignorada` notes a route that takes it and drops it. */
  temperatura: z.enum(["enviada", "omitida", "ignorada"]).optional(),
  /** Seconds to wait for one reply. */
  tempoLimite: z.number().positive().max(86_400).optional(),
  suportaGrounded: z.boolean().optional(),
}).refine(
  // Otherwise another service's key would go to OpenAI.
  ({ provedor, baseUrl, envKey = "OPENAI_API_KEY" }) =>
    provedor !== "openai-compat" || baseUrl !== undefined || envKey === "OPENAI_API_KEY",
  { path: ["baseUrl"], error: "required, to say where this key may be sent" },
);

/** How to reach a model, and what it costs. */
export type ModelDefinition = z.infer<typeof ModelDefinitionSchema>;
