// A product as a target: an HTTP API of any shape, or a command.
import type { ModelDefinition } from "./definition.ts";
import { endpointOf, type Environment, keyOf } from "./endpoint.ts";
import { type AnswerFunction, completeWith } from "./function_target.ts";
import { guardOf } from "./guard.ts";
import { commandProduct } from "./product_command.ts";
import { httpProduct } from "./product_http.ts";
import { type Target, withoutReasoning } from "./target.ts";

/** An `http` or `comando` entry as a target. It makes no call, and starts nothing yet. */
export function productTarget(model: ModelDefinition, env: Environment): Target {
  const endpoint = endpointOf(model, env);
  const key = keyOf(endpoint, env);
  const product = (model.provedor === "http" ? httpProduct : commandProduct)(model, key);
  const { id, provedor, modelo, precos } = model;
  const answer: AnswerFunction = async (prompt, request) => {
    const reply = await product.answer(prompt, request);
    const { text, isUnfinished } = withoutReasoning(reply.text);
    return { text, stop: isUnfinished ? "max_tokens" : reply.stop };
  };
  return {
    id,
    identity: { provedor, modelo, ...product.identity },
    complete: completeWith(answer, { route: modelo, guard: guardOf(model, key), prices: precos }),
    prices: precos,
    provider: provedor === "http" ? JSON.stringify(endpoint) : undefined,
  };
}
