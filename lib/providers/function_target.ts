import { z } from "zod";
import { validate } from "../base/json.ts";
import { type Tokens, TokensSchema } from "../records/raw_answer.ts";
import { NameSchema } from "../records/vocabulary.ts";
import { ProviderError } from "./errors.ts";
import { type Guard, guarded } from "./guard.ts";
import { isToken, withoutValues } from "./secrets.ts";
import {
  identityFields,
  type JsonObject,
  replyOf,
  type Target,
  type TargetRequest,
} from "./target.ts";
import { priceOf, type Prices, PricesSchema } from "./usage.ts";

/** Answers one prompt. `request.signal` aborts when the runner has stopped waiting. */
export type AnswerFunction = (
  prompt: string,
  request: TargetRequest & { signal: AbortSignal },
) => string | FunctionReply | Promise<string | FunctionReply>;

/** An answer, with what else a function knows of it. */
export interface FunctionReply {
  text: string;
  /** `max_tokens` for a cut answer, `recusa` for one that a filter blocked. Default: `fim`. */
  stop?: "fim" | "max_tokens" | "recusa";
  /** The service's own word for `stop`. */
  rawStop?: string;
  tokens?: Tokens | null;
  /** Default: `tokens` at the target's prices, or else unknown. */
  costUsd?: number | null;
}

/** What is particular to one kind of product. Its errors quote none of its settings. */
export interface Product extends Pick<Target, "identity" | "recall"> {
  /** All that it is given besides the question, and so could repeat. */
  given: readonly string[];
  answer(...call: Parameters<AnswerFunction>): Promise<FunctionReply>;
}

/** What {@linkcode functionTarget} takes. */
export interface FunctionTargetOptions {
  /** What its answers depend on, such as a version or a prompt. A run resumes only with the same. */
  identity?: JsonObject;
  /** How long to wait for one answer. Default: 600. */
  timeoutSeconds?: number;
  prices?: Prices;
}

const OptionsSchema = z.strictObject({
  id: NameSchema,
  answer: z.function(),
  identity: z.record(z.string(), z.json().optional()).default({}),
  timeoutSeconds: z.number().positive().max(86_400).default(600),
  prices: PricesSchema.optional(),
});

const amount = z.number().nonnegative();
const ReplySchema = z.strictObject({
  text: z.string(),
  stop: z.enum(["fim", "max_tokens", "recusa"]).optional(),
  rawStop: z.string().optional(),
  tokens: TokensSchema.extend({ entrada: amount, saida: amount }).nullish(),
  costUsd: amount.nullish(),
});

/**
 * One's own function as a target, to be run like any model: with resuming, limits, retries and a
 * budget.
 *
 * A call that throws or outlasts `timeoutSeconds` is tried again. An error with an HTTP `status`
 * counts as that status would from an API, and a `ProviderError` as its kind. A result that is not
 * an answer leaves the question open. `runRound` has an example.
 */
export function functionTarget(
  id: string,
  answer: AnswerFunction,
  options: FunctionTargetOptions = {},
): Target {
  const { identity, timeoutSeconds, prices } = validate(
    OptionsSchema,
    { ...options, id, answer },
    "functionTarget",
  );
  const guard = { secrets: [], timeoutSeconds, timeoutSetting: "timeoutSeconds" };
  return {
    id,
    identity: { provedor: "funcao", ...identityFields("funcao", identity) },
    definition: { provedor: "funcao", identidade: identity, precos: prices },
    prices,
    complete: completeWith(answer, { route: id, guard, prices }),
  };
}

/** The `complete` of a target that takes a prompt and gives a text. */
export function completeWith(
  answer: AnswerFunction,
  { route, guard, prices }: { route: string; guard: Guard; prices?: Prices },
): Target["complete"] {
  return async (request) => {
    // Answers that could use no tool must not be stored as grounded ones.
    if (request.tools?.length) throw new ProviderError("no_model", `${route} takes no tools`);
    const prompt = request.turns.findLast((turn) => turn.role === "user")?.text ?? "";
    const call = (signal: AbortSignal) => answer(prompt, { ...request, signal });
    let result: unknown;
    try {
      result = await guarded(call, guard, request.signal);
    } catch (error) {
      if (!(error instanceof ProviderError && error.kind === "content_filter")) throw error;
      // As from a hosted model: asking again changes nothing, so the refusal is the answer.
      const usage = error.usage ?? { costUsd: 0 };
      return replyOf({ text: "", stop: "recusa", rawStop: error.message, route, ...usage });
    }
    const parsed = ReplySchema.safeParse(typeof result === "string" ? { text: result } : result);
    if (!parsed.success) {
      const briefly = { depth: 1, iterableLimit: 3, strAbbreviateSize: 40, breakLength: Infinity };
      const shown = Deno.inspect(result, briefly);
      const expected = "a string, or { text, stop?, tokens?, costUsd? }";
      throw new ProviderError("rejected", `The function returned ${shown}. Return ${expected}`);
    }
    const { tokens = null, costUsd } = parsed.data;
    const text = withoutValues(parsed.data.text, guard.secrets.filter(isToken));
    return replyOf({ ...parsed.data, text, route, costUsd: costUsd ?? priceOf(tokens, prices) });
  };
}
