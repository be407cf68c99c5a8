import type { Tokens } from "../records/raw_answer.ts";
import type { Adjustment, Api, Batching, PreparedCall } from "./api.ts";
import type { ModelDefinition } from "./definition.ts";
import { apiOf, endpointOf, type Environment, keyOf } from "./endpoint.ts";
import { ProviderError } from "./errors.ts";
import { guarded, guardOf, withoutSecrets } from "./guard.ts";
import { privateValuesIn, shownSettings } from "./secrets.ts";
import { type JsonObject, type Reply, replyOf, type Target, type TargetRequest } from "./target.ts";
import { priceOf } from "./usage.ts";

/** Any model holds a prompt this short. If it overflows, the token limit is what does not fit. */
const SHORT_PROMPT_CHARACTERS = 2000;
/** No tokenizer packs this much Portuguese into a token; the best reach about five. */
const MOST_CHARACTERS_PER_TOKEN = 6;
const SMALLEST_USUAL_WINDOW = 2048;

/** A model of the registry as a target. It loads the SDK, makes no call, and needs no key yet. */
export async function hostedTarget(model: ModelDefinition, env: Environment): Promise<Target> {
  const api = apiOf(model);
  const endpoint = endpointOf(model, env);
  const key = keyOf(endpoint, env);
  const { send, batches } = await api.connect(endpoint.url, key);
  const adjustments = new Set(api.adjustmentsAt?.(new URL(endpoint.url)));
  const guard = guardOf(model, key, privateValuesIn(model.corpoExtra));
  const shownExtra = shownSettings(model.corpoExtra);

  function prepare(request: TargetRequest): PreparedCall {
    const ofApi = api.settings(request.maxTokens, adjustments);
    const settings = settingsOf({ ...model, corpoExtra: shownExtra }, ofApi, adjustments);
    return {
      body: { ...settingsOf(model, ofApi, adjustments), ...api.write(request) },
      read(result) {
        try {
          if ("failure" in result) throw result.failure;
          return { ...readReply(result.body, request, model, api), settings };
        } catch (error) {
          if (!(error instanceof ProviderError)) throw error;
          return replyDespite(withoutSecrets(error, guard.secrets), request, model, settings);
        }
      },
      adjust(error) {
        const adjustment = adjustmentFor(error, model, settings);
        if (adjustment) adjustments.add(adjustment);
        return adjustment !== undefined;
      },
    };
  }

  async function complete(request: TargetRequest): Promise<Reply> {
    const call = prepare(request);
    const result = cannotFit(request, model)
      ? { failure: new ProviderError("context_overflow", "Not sent: longer than janelaContexto") }
      : await guarded((signal) => send(call.body, signal), guard, request.signal)
        .then((body) => ({ body }), (failure) => ({ failure }));
    const outcome = call.read(result);
    if (!(outcome instanceof ProviderError)) return outcome;
    if (call.adjust(outcome)) return await complete(request);
    if (outcome.status === 404) outcome.tries = api.triesOn404;
    throw outcome;
  }

  const batch: Batching | undefined = batches && {
    adjustments,
    prepare,
    submit: (label, requests, signal) =>
      guarded((signal) => batches.submit(label, requests, signal), guard, signal),
    find: (intent, signal) => guarded((signal) => batches.find(intent, signal), guard, signal),
    async check(id, signal) {
      const status = await guarded((signal) => batches.check(id, signal), guard, signal);
      return {
        ...status,
        failure: status.failure && withoutSecrets(status.failure, guard.secrets),
      };
    },
  };
  return {
    id: model.id,
    identity: identityOf({ ...model, corpoExtra: shownExtra }, endpoint.url),
    complete,
    batch,
    maxTokens: model.maxTokensPadrao ?? 0,
    prices: model.precos,
    provider: JSON.stringify(endpoint),
  };
}

/** Stored answers hold these names and values. Keys, prices and the time limit may change. */
function identityOf(model: ModelDefinition, baseUrl: string): JsonObject {
  const { provedor, modelo, temperatura, corpoExtra = {} } = model;
  const extra = Object.entries(corpoExtra).map(([name, value]) => [`corpoExtra.${name}`, value]);
  return {
    provedor,
    baseUrl,
    modelo,
    ...(temperatura === "omitida" && { temperatura }),
    ...Object.fromEntries(extra),
  };
}

/** A request's body without its conversation: temperature 0 where accepted, then the user's fields. */
function settingsOf(
  model: ModelDefinition,
  ofApi: JsonObject,
  adjustments: ReadonlySet<Adjustment>,
): JsonObject {
  const omitsTemperature = model.temperatura === "omitida" || adjustments.has("sem_temperatura");
  const temperature = omitsTemperature ? null : 0;
  const settings = { model: model.modelo, ...ofApi, temperature, ...model.corpoExtra };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== null));
}

/** The change that a rejection asks for, if it is about a default of ours that was sent. */
function adjustmentFor(
  { refusedField: field }: ProviderError,
  model: ModelDefinition,
  sent: JsonObject,
): Adjustment | undefined {
  if (!field || !(field in sent) || field in (model.corpoExtra ?? {})) return undefined;
  if (field === "temperature") return "sem_temperatura";
  return model.provedor === "openai-compat" ? "max_completion_tokens" : undefined;
}

/** @throws {ProviderError} If the body of a 200 holds a failure. */
function readReply(
  body: unknown,
  { maxTokens }: TargetRequest,
  model: ModelDefinition,
  api: Api,
): Reply {
  const parsed = api.read(body, maxTokens);
  const { tokens } = parsed;
  const costUsd = parsed.reportedCostUsd ?? priceOf(tokens, model.precos);
  if ("failure" in parsed) {
    if (tokens) parsed.failure.usage = { tokens, costUsd };
    throw parsed.failure;
  }
  let { stop } = parsed;
  const isSpentOnReasoning = parsed.text.trim() === "" && (tokens?.saida ?? 0) >= maxTokens;
  if ((stop === "fim" || stop === "so_raciocinio") && isSpentOnReasoning) stop = "max_tokens";
  if (wasPromptTruncated(tokens, model)) stop = "contexto_excedido";
  const route = (parsed.model || model.modelo) + (parsed.host ? ` (via ${parsed.host})` : "");
  return replyOf({ ...parsed, stop, route, costUsd });
}

/**
 * A filter's refusal and a prompt that does not fit are outcomes of the question, not failures:
 * asking again changes nothing. They become empty replies that say why. Other errors stay errors.
 */
function replyDespite(
  error: ProviderError,
  request: TargetRequest,
  model: ModelDefinition,
  settings: JsonObject,
): Reply | ProviderError {
  const { kind, message } = error;
  if (kind !== "content_filter" && kind !== "context_overflow") return error;
  const isShort = request.turns.length === 1 && openingLength(request) < SHORT_PROMPT_CHARACTERS;
  if (kind === "context_overflow" && isShort) {
    const remedy = "The prompt is short: lower the token limit, or enlarge the server's context";
    return new ProviderError("rejected", `${message} (${remedy})`);
  }
  const tokens = { entrada: 0, saida: 0 };
  return replyOf({
    text: "",
    stop: kind === "content_filter" ? "recusa" : "contexto_excedido",
    rawStop: message,
    route: model.modelo,
    ...(error.usage ?? { tokens, costUsd: priceOf(tokens, model.precos) }),
    settings,
  });
}

/**
 * Whether a server answered after dropping part of the prompt. Ollama does so with a 200, and the
 * only trace is a token count that fills the window.
 *
 * Where the registry gives no window, a keyless server's count that is exactly a power of two is
 * taken for one. A real prompt of that very length is about one in several thousand long ones.
 */
function wasPromptTruncated(tokens: Tokens | null, model: ModelDefinition): boolean {
  if (!tokens) return false;
  const { entrada: input, saida: output } = tokens;
  // A reply that runs past the window pushes the start of the prompt out too.
  if (model.janelaContexto) return input + output > model.janelaContexto;
  const isLocal = model.baseUrl !== undefined && model.envKey === undefined;
  return isLocal && input >= SMALLEST_USUAL_WINDOW && Number.isInteger(Math.log2(input));
}

/** Whether a prompt is sure not to fit. On a CPU, sending it would waste minutes to learn that. */
function cannotFit(
  request: TargetRequest,
  { janelaContexto = Infinity }: ModelDefinition,
): boolean {
  return openingLength(request) > MOST_CHARACTERS_PER_TOKEN * janelaContexto;
}

/** The characters of the system prompt and the first message. */
function openingLength({ system = "", turns: [first] }: TargetRequest): number {
  return system.length + (first?.role === "user" ? first.text.length : 0);
}
