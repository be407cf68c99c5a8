// A model at a hosted API as a target: the settings that it is sent, and what its replies mean.
import { z } from "zod";
import type { Tokens } from "../records/raw_answer.ts";
import { type Adjustment, type Api, parseBody, type PreparedCall } from "./api.ts";
import type { ModelDefinition } from "./definition.ts";
import type { Endpoint } from "./endpoint.ts";
import { classify, ProviderError } from "./errors.ts";
import { guarded, guardOf, withoutSecrets } from "./guard.ts";
import { privateValuesIn, shownSettings } from "./secrets.ts";
import { type JsonObject, type Reply, replyOf, type Target, type TargetRequest } from "./target.ts";
import { priceOf } from "./usage.ts";

/** Any model holds a prompt this short. If it overflows, the token limit is what does not fit. */
const SHORT_PROMPT_CHARACTERS = 2000;
/** No tokenizer packs this much Portuguese into a token; the best reach about five. */
const MOST_CHARACTERS_PER_TOKEN = 6;
const SMALLEST_USUAL_WINDOW = 2048;

/** What the body of a 200 holds in every API. */
const EnvelopeSchema = z.looseObject({ model: z.string().nullish() });

/** It loads the SDK, makes no call, and needs no key yet. */
export async function hostedTarget(
  model: ModelDefinition,
  api: Api,
  { url, key }: Endpoint,
): Promise<Omit<Target, "id">> {
  const { provedor, modelo, temperatura, corpoExtra = {}, janelaContexto = Infinity } = model;
  const { send, batches } = await api.connect(url, key);
  const guard = guardOf(model, key, privateValuesIn(corpoExtra));
  const shownExtra = shownSettings(corpoExtra);
  const adjustments = new Set<Adjustment>();
  if (new URL(url).host === "api.openai.com") adjustments.add("max_completion_tokens");

  /** A request's body without its conversation: temperature 0 where accepted, then `extra`. */
  function settingsOf(maxTokens: number, extra: JsonObject): JsonObject {
    const temperature = temperatura === "omitida" || adjustments.has("sem_temperatura") ? null : 0;
    const all = { model: modelo, ...api.settings(maxTokens, adjustments), temperature, ...extra };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== null));
  }

  function prepare(request: TargetRequest): PreparedCall {
    const settings = settingsOf(request.maxTokens, shownExtra);
    return {
      body: { ...settingsOf(request.maxTokens, corpoExtra), ...api.write(request) },
      read(result) {
        try {
          if ("failure" in result) throw result.failure;
          return { ...readReply(result.body, request, model, api), settings };
        } catch (error) {
          if (!(error instanceof ProviderError)) throw error;
          return replyDespite(withoutSecrets(error, guard.secrets), request, model, settings);
        }
      },
      adjust({ refusedField: field }) {
        // Only a default of ours that was sent can be changed.
        if (!field || !(field in settings) || field in corpoExtra) return false;
        if (field === "max_tokens" && provedor !== "openai-compat") return false;
        adjustments.add(field === "temperature" ? "sem_temperatura" : "max_completion_tokens");
        return true;
      },
    };
  }

  async function complete(request: TargetRequest): Promise<Reply> {
    const call = prepare(request);
    // On a CPU, sending a prompt that is sure not to fit would waste minutes to learn that.
    const result = openingLength(request) > MOST_CHARACTERS_PER_TOKEN * janelaContexto
      ? { failure: new ProviderError("context_overflow", "Not sent: longer than janelaContexto") }
      : await guarded((signal) => send(call.body, signal), guard, request.signal)
        .then((body) => ({ body }), (failure) => ({ failure }));
    const outcome = call.read(result);
    if (!(outcome instanceof ProviderError)) return outcome;
    if (call.adjust(outcome)) return await complete(request);
    if (outcome.status === 404) outcome.tries = api.triesOn404;
    throw outcome;
  }

  const extra = Object.entries(shownExtra).map(([name, value]) => [`corpoExtra.${name}`, value]);
  return {
    // Stored answers hold these names and values. Keys, prices and the time limit may change.
    identity: {
      provedor,
      baseUrl: url,
      modelo,
      ...temperatura === "omitida" && { temperatura },
      ...Object.fromEntries(extra),
    },
    complete,
    maxTokens: model.maxTokensPadrao ?? 0,
    batch: batches && {
      adjustments,
      prepare,
      submit: (label, requests, signal) =>
        guarded((signal) => batches.submit(label, requests, signal), guard, signal),
      find: (batch, signal) => guarded((signal) => batches.find(batch, signal), guard, signal),
      async check(id, signal) {
        const status = await guarded((signal) => batches.check(id, signal), guard, signal);
        status.failure &&= withoutSecrets(status.failure, guard.secrets);
        return status;
      },
    },
  };
}

/** @throws {ProviderError} If the body of a 200 holds a failure, with what it was billed for. */
function readReply(
  body: unknown,
  request: TargetRequest,
  model: ModelDefinition,
  api: Api,
): Reply {
  const { model: served, error, usage } = parseBody(EnvelopeSchema, body);
  const { tokens = null, costUsd = priceOf(tokens, model.precos) } =
    api.usage.safeParse(usage).data ?? {};
  try {
    if (error) throw classify(error);
    const reply = api.read(body, tokens?.saida === request.maxTokens);
    let { stop } = reply;
    const isSpentOnReasoning = !reply.text.trim() && (tokens?.saida ?? 0) >= request.maxTokens;
    if ((stop === "fim" || stop === "so_raciocinio") && isSpentOnReasoning) stop = "max_tokens";
    if (tokens && wasPromptTruncated(tokens, request, model)) stop = "contexto_excedido";
    const route = (served || model.modelo) + (reply.host ? ` (via ${reply.host})` : "");
    return replyOf({ ...reply, stop, route, tokens, costUsd });
  } catch (failure) {
    if (tokens && failure instanceof ProviderError) failure.usage = { tokens, costUsd };
    throw failure;
  }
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
 * With no window given, a keyless server's count is taken for one if the prompt cannot fit in it,
 * or if it is a power of two, as one real long prompt in several thousand is.
 */
function wasPromptTruncated(
  { entrada, saida }: Tokens,
  request: TargetRequest,
  model: ModelDefinition,
): boolean {
  // A reply that runs past the window pushes the start of the prompt out too.
  if (model.janelaContexto) return entrada + saida > model.janelaContexto;
  const isLocal = model.baseUrl !== undefined && model.envKey === undefined;
  const isTooFew = openingLength(request) > MOST_CHARACTERS_PER_TOKEN * entrada;
  return isLocal && entrada >= SMALLEST_USUAL_WINDOW && (isTooFew || Math.log2(entrada) % 1 === 0);
}

/** The characters of the system prompt and the first message. */
function openingLength({ system = "", turns: [first] }: TargetRequest): number {
  return system.length + (first?.role === "user" ? first.text.length : 0);
}
