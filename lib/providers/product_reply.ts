// What the two kinds of product share: their interface, and reading what they send back.
import { Buffer } from "node:buffer";
import { decodeText } from "../base/decode.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { ProviderError } from "./errors.ts";
import type { AnswerFunction, FunctionReply } from "./function_target.ts";
import type { JsonObject } from "./target.ts";

const PATHS_SHOWN = 6;

/** What is particular to one kind of product. Its errors quote none of its settings. */
export interface Product {
  answer(...call: Parameters<AnswerFunction>): Promise<FunctionReply>;
  identity: JsonObject;
}

/** A reply in which the entry finds no answer. The message quotes nothing of it but field names. */
export class UnreadableReply extends Error {}

/** Says that a path leads to no text in these values, and which paths do. */
export function noTextAt(path: string | undefined, values: readonly unknown[]): UnreadableReply {
  const fault = path === undefined
    ? 'The reply is JSON, and the entry has no "caminhoResposta".'
    : `The reply has no text at "caminhoResposta" ${path}.`;
  const paths = [...new Set(values.flatMap((one) => pathsToTexts(one)))].filter(Boolean);
  const shown = paths.slice(0, PATHS_SHOWN).join(", ");
  return new UnreadableReply(shown ? `${fault} It has text at ${shown}.` : fault);
}

function pathsToTexts(value: unknown, path: string[] = []): string[] {
  if (typeof value === "string") return [path.join(".")];
  return Object.entries(value ?? {}).slice(0, PATHS_SHOWN)
    .flatMap(([name, one]) => pathsToTexts(one, [...path, name]));
}

/** The values on the way down a path such as `dados.0.texto`, from `body` to the one that it names. */
export function valuesAlong(body: unknown, path = ""): unknown[] {
  const values = [body];
  for (const step of path.replace(/^\$(?=[.[])/, "").match(/[^.[\]]+/g) ?? []) {
    const value = values.at(-1);
    values.push(
      Array.isArray(value) && /^-\d+$/.test(step)
        ? value.at(Number(step))
        : typeof value === "object" && (value as JsonObject | null)?.[step],
    );
  }
  return values;
}

/** A stream's bytes, to its end or to the chunk that `isLast` picks. */
export async function readAll(
  stream: ReadableStream<Uint8Array> | null,
  isLast?: (chunk: Uint8Array) => boolean,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream ?? []) {
    if ((size += chunk.length) > LIMITS.lineBytes) {
      throw new ProviderError("rejected", `The reply is over ${mebibytes(LIMITS.lineBytes)}`);
    }
    chunks.push(chunk);
    if (isLast?.(chunk)) break;
  }
  return Buffer.concat(chunks);
}

export function textOf(bytes: Uint8Array): string {
  try {
    return decodeText(bytes, "The reply");
  } catch {
    throw new ProviderError("rejected", "The reply is not text. Send it as UTF-8");
  }
}
