import { basename } from "node:path";
import { z } from "zod";
import { validate } from "../base/json.ts";
import { BASELINE_PREFIX, isBaselineId, NameSchema } from "../records/vocabulary.ts";
import { digestOf, KEY_SHAPE, REDACTED, shownSettings } from "./secrets.ts";
import { PricesSchema } from "./usage.ts";

/** The APIs that a model can be reached through. */
export const PROVIDERS = ["openai-compat", "openai-responses", "anthropic", "bedrock"] as const;
export type ProviderName = (typeof PROVIDERS)[number];

/** The ways to reach a product that speaks none of those APIs. */
const PRODUCTS = ["http", "comando"] as const;

/** A place in an `http` entry's address, body or headers, such as `{{prompt}}`. */
export const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;

/** The fields that only some kinds of entry take. */
const FIELDS_OF: Record<string, readonly string[]> = {
  baseUrl: [...PROVIDERS, "http"],
  corpoExtra: PROVIDERS,
  temperatura: PROVIDERS,
  maxTokensPadrao: PROVIDERS,
  janelaContexto: PROVIDERS,
  corpo: ["http"],
  cabecalhos: ["http"],
  caminhoResposta: ["http"],
  sessao: ["http"],
  comando: ["comando"],
};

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

const ADDRESS_RULE = "expected an http:// or https:// address with no user, password or";

function isAddress(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) &&
    !(url.username || url.password || url.hash || url.host.includes("{"));
}

/** A model API's base URL is stored with every answer, so it may not hold credentials or a query. */
export const BaseUrlSchema: z.ZodType<string> = z.string().trim()
  .refine((text) => isAddress(text) && !text.includes("?"), `${ADDRESS_RULE} query`);

/** A product's address, whose query is never stored. */
const AddressSchema = z.string().trim()
  .refine(isAddress, `${ADDRESS_RULE} #, and no {{…}} in its host`);

const PathSchema = z.string().trim().min(1);

/** An entry of the registry, with the fields that published manifests use. */
const FieldsSchema = z.strictObject({
  id: NameSchema.refine(
    (id) => !isBaselineId(id.toLowerCase()),
    `ids that start with "${BASELINE_PREFIX}" are kept for baselines`,
  ),
  nome: z.string().optional(),
  empresa: z.string().optional(),
  provedor: z.enum([...PROVIDERS, ...PRODUCTS]),
  /** The model's name at the API. For a product, any label, such as its version; by default its id. */
  modelo: z.string().trim().min(1),
  baseUrl: z.string().trim().optional(),
  envKey: z.string().refine(
    (name) => /^[A-Za-z_]\w*$/.test(name) && !isPastedKey(name),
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
  /** The most calls at once, for a provider or product that takes few. */
  concorrencia: z.int().positive().optional(),
  /** A system prompt, sent with every question. */
  sistema: z.string().regex(/\S/, "cannot be empty").optional(),
  /** A file that holds the system prompt. In a registry, it is relative to the registry's folder. */
  sistemaArquivo: z.string().min(1).optional(),
  /** For `http`: the JSON body, with `{{prompt}}`, and maybe `{{sistema}}`, `{{sessao}}` and `{{chave}}`. */
  corpo: z.unknown().optional(),
  /** For `http`: where a JSON reply, or each event of a stream, holds the text, such as `dados.0.texto`. */
  caminhoResposta: PathSchema.optional(),
  /** For `http`: the call that opens a session, whose reply holds the id for `{{sessao}}`. */
  sessao: z.strictObject({
    baseUrl: AddressSchema,
    corpo: z.record(z.string(), z.unknown()).optional(),
    caminhoResposta: PathSchema.optional(),
  }).optional(),
  /** For `http`. `{{chave}}` stands for the key. */
  cabecalhos: z.record(
    z.string().regex(/^[\w-]+$/),
    z.string().regex(/^[ -~\xa0-\xff]*$/, "holds a character that a header cannot"),
    "expected header names with their values",
  ).optional(),
  /** For `comando`: the program, then its arguments. */
  comando: z.array(z.string(), 'expected a list, such as ["python3", "bot.py"]').optional(),
  /** Why the model can no longer be asked at this route. */
  aposentado: z.string().optional(),
});

const ModelDefinitionSchema = FieldsSchema.superRefine((model, context) => {
  const [field, message] = firstFault(model) ?? [];
  if (field) context.addIssue({ code: "custom", path: [field], message });
});

/** How to reach a model, and what it costs. */
export type ModelDefinition = z.infer<typeof FieldsSchema>;

/** Whether an entry is reached by its own HTTP API or by a command. */
export function isProduct({ provedor }: { provedor?: unknown }): boolean {
  return PRODUCTS.some((name) => name === provedor);
}

/** Checks an entry; a failure names `place`. */
export function parseDefinition(value: unknown, place: string): ModelDefinition {
  const entry: Record<string, unknown> = Object(value);
  const complete = isProduct(entry) ? { ...entry, modelo: entry.modelo ?? entry.id } : value;
  return validate(ModelDefinitionSchema, complete, place);
}

/** An address as it may be stored or printed: without its query. */
export function shownAddress(address: string): string {
  return address.replace(/\?.*/s, "");
}

/** An entry as it may be stored or printed: with no body, query, header value or argument. */
export function shownDefinition(model: ModelDefinition): ModelDefinition {
  const { baseUrl, corpoExtra, corpo, cabecalhos, sessao, comando } = model;
  const hidden = Object.keys(cabecalhos ?? {}).map((name) => [name, REDACTED]);
  return {
    ...model,
    ...baseUrl && { baseUrl: shownAddress(baseUrl) },
    ...corpoExtra && { corpoExtra: shownSettings(corpoExtra) },
    ...corpo !== undefined && { corpo: digestOf(corpo) },
    ...sessao && { sessao: { baseUrl: shownAddress(sessao.baseUrl) } },
    ...cabecalhos && { cabecalhos: Object.fromEntries(hidden) },
    ...comando && { comando: [basename(comando[0] ?? "")] },
  };
}

/** The names of the placeholders in a template. */
export function placeholdersIn(template: unknown): string[] {
  return Array.from(JSON.stringify(template ?? null).matchAll(PLACEHOLDER), ([, name]) => name!);
}

function isPastedKey(name: string): boolean {
  return name.search(KEY_SHAPE) >= 0 || (/[A-Za-z0-9]{20}/.test(name) && /[a-z]/.test(name));
}

/** The first field that does not go with the others, and why. */
function firstFault(entry: ModelDefinition): [string, string] | undefined {
  const { provedor, baseUrl, envKey, sistema, sistemaArquivo, comando } = entry;
  for (const [field, kinds] of Object.entries(FIELDS_OF)) {
    if (entry[field as keyof ModelDefinition] === undefined || kinds.includes(provedor)) continue;
    return [field, `has no use with "provedor": "${provedor}"`];
  }
  const schema = provedor === "http" ? AddressSchema : BaseUrlSchema;
  const { error } = schema.optional().safeParse(baseUrl);
  if (error) return ["baseUrl", error.issues[0]!.message];
  if (sistema && sistemaArquivo) return ["sistemaArquivo", 'give it or "sistema", not both'];
  // Otherwise another service's key would go to OpenAI.
  const isElsewhere = provedor === "openai-compat" && envKey && envKey !== "OPENAI_API_KEY";
  if (isElsewhere && !baseUrl) return ["baseUrl", "required, to say where this key may be sent"];
  if (provedor === "comando" && !comando?.[0]) {
    return ["comando", 'required, such as ["python3", "bot.py"]'];
  }
  return provedor === "http" ? firstHttpFault(entry) : undefined;
}

/** The placeholders that each field of an `http` entry takes. */
const PLACEHOLDERS_OF = {
  baseUrl: ["prompt", "sistema", "sessao", "chave"],
  corpo: ["prompt", "sistema", "sessao", "chave"],
  cabecalhos: ["sessao", "chave"],
  sessao: ["sistema", "chave"],
};

function firstHttpFault(entry: ModelDefinition): [string, string] | undefined {
  const { baseUrl, envKey, sistema, sistemaArquivo, corpo, cabecalhos, sessao } = entry;
  const used = placeholdersIn([baseUrl, corpo, cabecalhos, sessao]);
  if (!baseUrl) return ["baseUrl", "required: the address to post to"];
  if ((corpo !== undefined && typeof corpo !== "object") || !used.includes("prompt")) {
    return ["corpo", 'expected JSON that holds {{prompt}}, such as { "pergunta": "{{prompt}}" }'];
  }
  for (const [field, names] of Object.entries(PLACEHOLDERS_OF)) {
    const unknown = placeholdersIn(entry[field as keyof ModelDefinition]).find((name) =>
      !names.includes(name)
    );
    if (unknown) return [field, `{{${unknown}}} is none of {{${names.join("}}, {{")}}}`];
  }
  if (!envKey && used.includes("chave")) {
    return ["envKey", "required, to name the variable that {{chave}} comes from"];
  }
  if ((sistema || sistemaArquivo) && !used.includes("sistema")) {
    return ["corpo", "needs {{sistema}}, to say where the system prompt goes"];
  }
  if (sessao && !used.includes("sessao")) {
    return ["sessao", "needs {{sessao}} in the address, body or headers, to say where its id goes"];
  }
}
