import { LIMITS } from "../base/limits.ts";
import { counted } from "../base/text.ts";
import { CHAT } from "./chat_dialect.ts";
import { type BatchApi, bearer, type Client } from "./client.ts";
import type { ModelDefinition, ProviderName } from "./definition.ts";
import type { Dialect, JsonObject } from "./dialect.ts";
import { assertKeys, type Endpoint, endpointOf, keyOf } from "./endpoint.ts";
import type { Environment } from "./environment.ts";
import { ProviderError } from "./errors.ts";
import { guarded, presentable } from "./guard.ts";
import { MESSAGES } from "./messages_dialect.ts";
import type { ModelRequest, Provider, Reply, StopReason, Turn } from "./provider.ts";
import { RESPONSES } from "./responses_dialect.ts";
import { type Adjustment, adjustmentFor, bodySettings } from "./settings.ts";
import { cannotFit, wasPromptTruncated } from "./silent_truncation.ts";
import { priceOf } from "./usage.ts";

const DEFAULT_TIMEOUT_SECONDS = 600;

/** Any model holds a prompt this short. If it overflows, the token limit is what does not fit. */
const SHORT_PROMPT_CHARACTERS = 2000;

const DIALECTS: Record<ProviderName, Dialect> = {
  "openai-compat": CHAT,
  "openai-responses": RESPONSES,
  anthropic: MESSAGES,
  bedrock: MESSAGES,
};

/** Loads the SDK that a model needs, and aims it at the model's endpoint. It makes no call. */
export async function connect(model: ModelDefinition, env: Environment): Promise<Connection> {
  assertKeys([model], env);
  const endpoint = endpointOf(model, env);
  const key = keyOf(endpoint, env);
  return new Connection(model, endpoint, key, await clientFor(model.provedor, endpoint.url, key));
}

async function clientFor(provider: ProviderName, url: string, key?: string): Promise<Client> {
  if (provider === "anthropic" || provider === "bedrock") {
    const { anthropicClient, bedrockClient } = await import("./anthropic_client.ts");
    return provider === "bedrock" ? bedrockClient(url, key) : anthropicClient(url, bearer(key));
  }
  const { openAiClient } = await import("./openai_client.ts");
  return openAiClient(url, key, provider === "openai-compat" ? "/chat/completions" : "/responses");
}

/** One model at one endpoint. `complete` joins the steps that a batch takes apart. */
export class Connection implements Provider {
  /** What the endpoint has made us change in our requests. */
  readonly adjustments = new Set<Adjustment>();
  readonly #dialect: Dialect;
  readonly #key: string | undefined;
  readonly #client: Client;

  constructor(
    readonly model: ModelDefinition,
    readonly endpoint: Endpoint,
    key: string | undefined,
    client: Client,
  ) {
    this.#dialect = DIALECTS[model.provedor];
    this.#key = key;
    this.#client = client;
    if (model.provedor === "openai-compat" && new URL(endpoint.url).host === "api.openai.com") {
      this.adjustments.add("max_completion_tokens");
    }
  }

  async complete(request: ModelRequest): Promise<Reply> {
    for (;;) {
      const settings = this.settings(request.maxTokens);
      const body = this.body(settings, request);
      try {
        if (cannotFit(request.turns, this.model)) {
          throw new ProviderError("context_overflow", "Not sent: longer than janelaContexto");
        }
        const response = await this.#guarded(
          (signal) => this.#client.send(body, signal),
          request.signal,
        );
        return this.read(response, settings, request.maxTokens);
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
        if (!this.adjust(error, settings)) return this.replyDespite(error, settings, request.turns);
      }
    }
  }

  /** Makes one call to the Batch API, guarded like any other. */
  withBatches<T>(
    call: (api: BatchApi, signal: AbortSignal) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    return this.#guarded((signal) => call(this.#client.batches, signal), signal);
  }

  settings(maxTokens: number): JsonObject {
    return bodySettings(this.model, this.#dialect, maxTokens, this.adjustments);
  }

  body(settings: JsonObject, { turns, tools }: Pick<ModelRequest, "turns" | "tools">): JsonObject {
    return { ...settings, ...this.#dialect.write(turns, tools ?? []) };
  }

  /** Learns from a rejected setting. Returns whether the same request is worth sending again. */
  adjust(error: ProviderError, sent: JsonObject): boolean {
    const adjustment = adjustmentFor(this.model, error, sent);
    if (adjustment) this.adjustments.add(adjustment);
    return adjustment !== undefined;
  }

  /** @throws {ProviderError} If the body of a 200 holds a failure. */
  read(body: unknown, settings: JsonObject, maxTokens: number): Reply {
    try {
      const reading = this.#dialect.read(body);
      const { tokens, reportedCostUsd } = reading;
      const costUsd = reportedCostUsd ?? priceOf(tokens, this.model.precos);
      if ("failure" in reading) {
        if (tokens) reading.failure.usage = { tokens, costUsd };
        throw reading.failure;
      }
      const { text, toolCalls, rawStop, native, model, host } = reading;
      if (text.length > LIMITS.answerCharacters) {
        // Stored, it would make the whole file unreadable.
        throw new ProviderError("rejected", `The reply has ${counted(text.length, "character")}`);
      }
      const output = tokens?.saida ?? 0;
      const isSpentOnReasoning = text.trim() === "" && output >= maxTokens;
      // llama.cpp's Responses route says "completed" even when it stops at the limit.
      const isCutSilently = this.#dialect === RESPONSES && output === maxTokens;
      const isCut = reading.stop === "fim" && (isSpentOnReasoning || isCutSilently);
      const stated = isCut ? "max_tokens" : reading.stop;
      const stop = wasPromptTruncated(tokens, this.model) ? "contexto_excedido" : stated;
      const route = (model || this.model.modelo) + (host ? ` (via ${host})` : "");
      return { text, toolCalls, stop, rawStop, route, tokens, costUsd, settings, native };
    } catch (error) {
      throw error instanceof ProviderError ? presentable(error, this.#key) : error;
    }
  }

  /**
   * A filter's refusal and a prompt that does not fit are outcomes of the question, not failures:
   * asking again changes nothing. They become empty replies that say why. Other errors are thrown.
   */
  replyDespite(error: ProviderError, settings: JsonObject, turns: readonly Turn[]): Reply {
    if (error.kind !== "content_filter" && error.kind !== "context_overflow") throw error;
    const isShort = turns.every((turn) =>
      turn.role === "user" && turn.text.length < SHORT_PROMPT_CHARACTERS
    );
    if (error.kind === "context_overflow" && isShort) {
      const remedy = "The prompt is short: lower the token limit, or enlarge the server's context";
      throw new ProviderError("rejected", `${error.message} (${remedy})`);
    }
    const stop: StopReason = error.kind === "content_filter" ? "recusa" : "contexto_excedido";
    const tokens = { entrada: 0, saida: 0 };
    return {
      text: "",
      toolCalls: [],
      stop,
      rawStop: error.message,
      route: this.model.modelo,
      ...(error.usage ?? { tokens, costUsd: priceOf(tokens, this.model.precos) }),
      settings,
      native: null,
    };
  }

  #guarded<T>(call: (signal: AbortSignal) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const timeoutSeconds = this.model.tempoLimite ?? DEFAULT_TIMEOUT_SECONDS;
    return guarded(call, { key: this.#key, timeoutSeconds, signal });
  }
}
