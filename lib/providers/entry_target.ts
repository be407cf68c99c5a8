// Any entry of the registry as a target, and whether it is still what a round has stored of it.
import { InputError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { normalizeText } from "../base/text.ts";
import { readUserText } from "../base/user_text.ts";
import { isProduct, type ModelDefinition, parseDefinition, shownDefinition } from "./definition.ts";
import { APIS, endpointOf, type Environment } from "./endpoint.ts";
import { type AnswerFunction, completeWith } from "./function_target.ts";
import { guardOf } from "./guard.ts";
import { hostedTarget } from "./hosted.ts";
import { commandProduct, FILE_FIELD } from "./product_command.ts";
import { httpProduct } from "./product_http.ts";
import { isDigest, isToken, KEY_SHAPE, mapTexts, redact, REDACTED, withoutKey } from "./secrets.ts";
import {
  canonical,
  identityFields,
  type JsonObject,
  type Target,
  withoutReasoning,
} from "./target.ts";

/** It makes no call, starts nothing, and needs no key yet. */
export async function entryTarget(given: ModelDefinition, env: Environment): Promise<Target> {
  // An entry may come from a program, and a fault in it could send an empty question.
  const model = parseDefinition(given, given.id);
  const { id, provedor } = model;
  const endpoint = endpointOf(model, env);
  const target = provedor === "http" || provedor === "comando"
    ? productTarget(model, env, endpoint.key)
    : await hostedTarget(model, APIS[provedor], endpoint);
  const system = systemPromptOf(model);
  const mark = system && { sistema_sha256: sha256(system) };
  const { sistema: _text, sistemaArquivo: _file, ...definition } = shownDefinition(model);
  return {
    ...target,
    id,
    system,
    prices: model.precos,
    provider: provedor === "comando" ? undefined : `${endpoint.url} ${endpoint.keyName}`,
    concurrency: model.concorrencia,
    identity: { ...target.identity, ...mark },
    wasStoredAs: (name, stored) => wasStoredAs(model, endpoint.key, name, stored[name]),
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

function productTarget(model: ModelDefinition, env: Environment, key?: string): Omit<Target, "id"> {
  const { provedor, modelo, precos } = model;
  const product = provedor === "http" ? httpProduct(model, key) : commandProduct(model, env, key);
  const answer: AnswerFunction = async (prompt, request) => {
    const reply = await product.answer(prompt, request);
    const { text, isUnfinished } = withoutReasoning(reply.text);
    return { ...reply, text, ...isUnfinished && { stop: "max_tokens" } };
  };
  const guard = guardOf(model, key, product.given.filter(isToken));
  return {
    identity: { provedor, modelo, ...product.identity },
    recall: product.recall,
    complete: completeWith(answer, { route: modelo, guard, prices: precos }),
  };
}

/**
 * Release 0.1.0 stored settings with the secrets masked that it guessed by name. The guess is made
 * again here, only to tell whether a run that it began still has the same settings.
 */
function wasStoredAs(
  { corpo, corpoExtra = {}, comando }: ModelDefinition,
  key: string | undefined,
  name: string,
  stored: unknown,
): boolean {
  // A file with no digest was made by the command itself, or 0.1.0 began the run.
  if (stored === undefined) return name.startsWith(FILE_FIELD);
  if (isDigest(stored)) return false;
  const mask = (text: string, field: string): string =>
    isNamedSecret(field, text) ? REDACTED : withoutKey(text, key).replace(KEY_SHAPE, REDACTED);
  const [, field] = /^corpoExtra\.(.*)/s.exec(name) ?? [];
  if (field !== undefined) {
    // Before 0.1.0, these were stored unmasked.
    const [was, is] = mapTexts([stored, corpoExtra[field]], mask, field);
    return canonical(was) === canonical(is);
  }
  const former: JsonObject = {
    ...corpo !== undefined && identityFields("http", { corpo: mapTexts(corpo, mask) }),
    ...comando && { comando_sha256: commandStamp(comando) },
  };
  return canonical(stored) === canonical(former[name]);
}

function commandStamp(command: readonly string[]): string {
  const secrets = command.flatMap((word, index) => {
    const [, flag, value = word] = /^([\w-]+)=(.*)/s.exec(word) ?? [];
    const before = command[index - 1] ?? "";
    const name = flag ?? (/^-[\w-]+$/.test(before) ? before : "");
    return [...isNamedSecret(name, value) ? [value] : [], ...value.match(KEY_SHAPE) ?? []];
  });
  return sha256(redact(JSON.stringify(command), secrets)).slice(0, 16);
}

const SECRET_NAME =
  /(key|token|secret|passw(or)?d|authorization|(?<![a-z])auth|credentials?|cookie|(?<!palavras?.?)chave|senha|segredo)(?![a-z])/i;

function isNamedSecret(name: string, text: string): boolean {
  return text !== "" && SECRET_NAME.test(name) && !/^<.*>$/.test(text);
}
