// A product as a target: an HTTP API of any shape, or a command.
import { Buffer } from "node:buffer";
import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { decodeText } from "../base/decode.ts";
import { messageOf } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { parsedIfJson } from "../base/json.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { bearer } from "./api.ts";
import { startChild } from "./child.ts";
import { classify } from "./classify.ts";
import { type ModelDefinition, PLACEHOLDER, placeholdersIn } from "./definition.ts";
import { endpointOf, type Environment, keyOf } from "./endpoint.ts";
import { ProviderError } from "./errors.ts";
import { type AnswerFunction, completeWith } from "./function_target.ts";
import { guardOf, withoutSecrets } from "./guard.ts";
import { mapTexts, masked, redact, secretsIn } from "./secrets.ts";
import { identityFields, type JsonObject, type Target, withoutReasoning } from "./target.ts";

/** Fewer than a network call gets, since a command tends to fail the same way each time. */
const COMMAND_TRIES = 3;
const STDERR_CHARACTERS = 300;
const PATHS_SHOWN = 6;

/** What is particular to one kind of product. */
interface Product {
  answer(...call: Parameters<AnswerFunction>): Promise<string>;
  identity: JsonObject;
  /** What it is given, beyond its key, that must not come back in an answer or an error. */
  secrets: string[];
}

/** An `http` or `comando` entry as a target. It makes no call, and starts nothing yet. */
export function productTarget(model: ModelDefinition, env: Environment): Target {
  const endpoint = endpointOf(model, env);
  const key = keyOf(endpoint, env);
  const product = (model.provedor === "http" ? httpProduct : commandProduct)(model, key);
  const { id, provedor, modelo, precos } = model;
  const answer: AnswerFunction = async (prompt, request) => {
    const { text, isUnfinished } = withoutReasoning(await product.answer(prompt, request));
    return { text, stop: isUnfinished ? "max_tokens" : "fim" };
  };
  return {
    id,
    identity: { provedor, modelo, ...product.identity },
    complete: completeWith(answer, {
      route: modelo,
      guard: guardOf(model, key, product.secrets),
      prices: precos,
    }),
    prices: precos,
    provider: provedor === "http" ? JSON.stringify(endpoint) : undefined,
  };
}

function httpProduct(model: ModelDefinition, key: string | undefined): Product {
  const { baseUrl = "", corpo, cabecalhos = {}, caminhoResposta: path } = model;
  const placesKey = placeholdersIn([corpo, cabecalhos]).includes("chave");
  const defaults = { "content-type": "application/json", ...!placesKey && bearer(key) };
  const ownHeaders = Object.entries(fill(cabecalhos, { chave: key }));
  const headerValues = ownHeaders.filter(([name]) => !/^(content-type|accept)/i.test(name))
    .map(([, value]) => value);
  // A header of plain words, such as a subject's name, may rightly be part of an answer.
  const secrets = [
    ...secretsIn([corpo, cabecalhos]),
    ...headerValues.filter((value) => !/^[\p{L} ]*$/u.test(value)),
  ];
  const unprintable = [...secrets, ...headerValues, key ?? ""];
  return {
    identity: {
      baseUrl,
      ...identityFields("http", { corpo: masked(corpo, [key ?? ""]), caminhoResposta: path }),
    },
    secrets,
    async answer(prompt, { system, signal }) {
      const headers = new Headers(defaults);
      for (const [name, value] of ownHeaders) headers.set(name, value);
      const body = JSON.stringify(fill(corpo, { prompt, sistema: system, chave: key }));
      const init = { method: "POST", headers, body, signal, redirect: "manual" } as const;
      const response = await fetch(baseUrl, init);
      const bytes = await bodyOf(response);
      const outcome = response.ok
        ? answerOf(response, textOf(bytes), path)
        : classify(parsedIfJson(bytes.toString()), response.status, response.headers);
      if (outcome instanceof ProviderError) throw withoutSecrets(outcome, unprintable);
      return outcome;
    },
  };
}

/** Fills the texts of a parsed template in one pass, so that no value is read as JSON or a template. */
function fill<T>(template: T, values: Record<string, string | undefined>): T {
  return mapTexts(template, (text) => text.replace(PLACEHOLDER, (_, name) => values[name] ?? ""));
}

/** The text at a path such as `dados.0.texto`. With no path, the reply itself must be the text. */
function answerOf(
  response: Response,
  reply: string,
  path: string | undefined,
): string | ProviderError {
  const refusal = (fault: string): ProviderError =>
    new ProviderError("rejected", `${fault} It held: ${reply.trim() || "nothing"}`);
  const body = parsedIfJson(reply);
  const found = path !== undefined && valueAt(body, path);
  if (typeof found === "string") return found;
  const unreadable = whyUnreadable(response, reply, body !== reply);
  if (unreadable) return refusal(unreadable);
  if (path === undefined && typeof body !== "object") {
    return typeof body === "string" ? body : reply;
  }
  const fault = path === undefined
    ? 'The reply is JSON, and the entry has no "caminhoResposta".'
    : `The reply has no text at "caminhoResposta" ${path}.`;
  const paths = pathsToTexts(body).filter(Boolean).slice(0, PATHS_SHOWN).join(", ");
  return refusal(paths ? `${fault} It has text at ${paths}.` : fault);
}

/** Why a reply of 2xx is no answer, though it could pass for one in plain text. */
function whyUnreadable(
  { status, headers }: Response,
  reply: string,
  isJson: boolean,
): string | undefined {
  const type = headers.get("content-type") ?? "";
  if (status === 202) return "The reply is a 202, and an answer that comes later is not fetched.";
  if (isJson) return undefined;
  // Some frameworks call any text HTML, so only the body tells a page.
  if (/^\s*<(!doctype html|html)\b/i.test(reply)) return 'The reply is a page: check "baseUrl".';
  if (/event-stream|ndjson|jsonl/.test(type) || /^\s*(data:|event:|\{\s*")/.test(reply)) {
    return 'The reply is a stream, or JSON that was cut. Turn streaming off in "corpo".';
  }
}

function valueAt(body: unknown, path: string): unknown {
  return (path.replace(/^\$(?=[.[])/, "").match(/[^.[\]]+/g) ?? []).reduce(
    (value, step) =>
      Array.isArray(value) && /^-\d+$/.test(step)
        ? value.at(Number(step))
        : typeof value === "object" && (value as JsonObject | null)?.[step],
    body,
  );
}

function pathsToTexts(value: unknown, path: string[] = []): string[] {
  if (typeof value === "string") return [path.join(".")];
  return Object.entries(value ?? {}).slice(0, PATHS_SHOWN)
    .flatMap(([name, one]) => pathsToTexts(one, [...path, name]));
}

function commandProduct(
  { comando = [], envKey }: ModelDefinition,
  key: string | undefined,
): Product {
  const program = basename(comando[0] ?? "");
  // As in `--token abc` or `--token=abc`.
  const argumentSecrets = comando.flatMap((word, index) => {
    const [, flag, value] = /^([\w-]+)=(.*)/s.exec(word) ?? [];
    const before = comando[index - 1] ?? "";
    return secretsIn(value ?? word, flag ?? (/^-[\w-]+$/.test(before) ? before : ""));
  });
  const secrets = [...argumentSecrets, ...secretsIn(Deno.env.toObject())];
  const stamp = sha256(redact(JSON.stringify(comando), argumentSecrets)).slice(0, 16);
  return {
    // Arguments hold local paths, and a round's files must hold nothing that could be run.
    identity: { programa: program, comando_sha256: stamp },
    secrets,
    async answer(prompt, { system, signal }) {
      const env = { ...envKey && { [envKey]: key ?? "" }, BNCC_SISTEMA: system ?? "" };
      const { status, stdout, stderr } = await run(comando, env, prompt, signal);
      // A program made for terminals may colour its output even in a pipe.
      if (status.success) return stripVTControlCharacters(textOf(stdout)).trimEnd();
      // Secrets go first, as the cut could leave half of one.
      const said = redact(
        stderr.toString(),
        [...secrets, key ?? ""].filter(({ length }) => length > 3),
      )
        .trim().slice(-STDERR_CHARACTERS);
      const message = `${program} exited with ${status.signal ?? status.code}${
        said && `: ${said}`
      }`;
      throw Object.assign(new ProviderError("transient", message), { tries: COMMAND_TRIES });
    },
  };
}

async function run(
  command: readonly string[],
  env: Record<string, string>,
  input: string,
  signal: AbortSignal,
): Promise<{ status: Deno.CommandStatus; stdout: Buffer; stderr: Buffer }> {
  let child;
  try {
    child = startChild(command, { env, stderr: "piped" });
  } catch (error) {
    const hint = command[0]?.includes(" ") ? '. Give each word apart: ["python3", "bot.py"]' : "";
    throw new ProviderError("no_model", `Cannot start the command: ${messageOf(error)}${hint}`);
  }
  const { process, end } = child;
  signal.addEventListener("abort", end);
  try {
    const [status, stdout, stderr] = await Promise.all([
      // Whatever it left running would keep the pipes open.
      process.status.finally(end),
      readAll(process.stdout),
      readAll(process.stderr),
      // A command may answer without reading.
      new Blob([input]).stream().pipeTo(process.stdin).catch(() => {}),
    ]);
    return { status, stdout, stderr };
  } finally {
    await end();
  }
}

/** Reading by pieces is slower, and is needed only to bound a body of unknown size. */
async function bodyOf(response: Response): Promise<Buffer> {
  const isSmall = Number(response.headers.get("content-length") ?? Infinity) <= LIMITS.lineBytes;
  return isSmall ? Buffer.from(await response.arrayBuffer()) : await readAll(response.body);
}

async function readAll(stream: ReadableStream<Uint8Array> | null): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream ?? []) {
    if ((size += chunk.length) > LIMITS.lineBytes) {
      throw new ProviderError("rejected", `The reply is over ${mebibytes(LIMITS.lineBytes)}`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function textOf(bytes: Uint8Array): string {
  try {
    return decodeText(bytes, "The reply");
  } catch {
    throw new ProviderError("rejected", "The reply is not text. Send it as UTF-8");
  }
}
