import { InputError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { normalizeText } from "../base/text.ts";
import { readUserText } from "../base/user_text.ts";
import { isProduct, type ModelDefinition, parseDefinition, shownDefinition } from "./definition.ts";
import { endpointOf, type Environment, keyOf } from "./endpoint.ts";
import { formerIdentity } from "./former_identity.ts";
import { type AnswerFunction, completeWith } from "./function_target.ts";
import { guardOf } from "./guard.ts";
import { hostedTarget } from "./hosted.ts";
import { commandProduct } from "./product_command.ts";
import { httpProduct } from "./product_http.ts";
import { type Target, withoutReasoning } from "./target.ts";

/** Any entry of the registry as a target. It makes no call, and needs no key yet. */
export async function entryTarget(given: ModelDefinition, env: Environment): Promise<Target> {
  // A product's entry may come from a program, and a fault in it would send an empty question.
  const model = isProduct(given) ? parseDefinition(given, given.id) : given;
  const target = isProduct(model) ? productTarget(model, env) : await hostedTarget(model, env);
  const endpoint = endpointOf(model, env);
  const system = systemPromptOf(model);
  const mark = system && { sistema_sha256: sha256(system) };
  const { sistema: _text, sistemaArquivo: _file, ...definition } = shownDefinition(model);
  return {
    ...target,
    system,
    concurrency: model.concorrencia,
    identity: { ...target.identity, ...mark },
    wasStoredAs: formerIdentity(model, keyOf(endpoint, env)),
    definition: { ...definition, ...!isProduct(model) && { baseUrl: endpoint.url }, ...mark },
  };
}

/** The same text, whether it is typed in the registry or saved in a file by any editor. */
export function systemPromptOf({ sistema, sistemaArquivo }: ModelDefinition): string | undefined {
  if (sistemaArquivo === undefined) return normalizeText(sistema ?? "").trim() || undefined;
  const text = readUserText(sistemaArquivo).trim();
  if (text === "") throw new InputError(`${sistemaArquivo}: is empty, but is a "sistemaArquivo"`);
  return text;
}

/** An `http` or `comando` entry as a target. It makes no call, and starts nothing yet. */
function productTarget(model: ModelDefinition, env: Environment): Target {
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
