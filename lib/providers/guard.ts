// What keeps a call from lasting for ever, filling the memory, or showing a secret.
import { Buffer } from "node:buffer";
import { decodeText } from "../base/decode.ts";
import { messageOf } from "../base/errors.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { certificateFault } from "../base/retry.ts";
import { clip } from "../base/text.ts";
import type { ModelDefinition } from "./definition.ts";
import { classify, ProviderError } from "./errors.ts";
import { withoutKey, withoutValues } from "./secrets.ts";

const MESSAGE_CHARACTERS = 400;

/** Real replies have taken 17 minutes, and one that is given up on is billed all the same. */
const DEFAULT_TIMEOUT_SECONDS = 1800;

export interface Guard {
  /** The key that is sent, which is masked in whatever comes back. */
  key?: string;
  /** What is masked in an error, and in a product's answer. */
  secrets: readonly string[];
  timeoutSeconds: number;
  /** How the user raises the time limit. */
  timeoutSetting: string;
}

/** The guard of a registry's entry. */
export function guardOf(
  model: ModelDefinition,
  key: string | undefined,
  otherSecrets: readonly string[] = [],
): Guard {
  return {
    key,
    secrets: key ? [key, ...otherSecrets] : otherSecrets,
    timeoutSeconds: model.tempoLimite ?? DEFAULT_TIMEOUT_SECONDS,
    timeoutSetting: '"tempoLimite" or --tempo-limite',
  };
}

/**
 * Runs a call within a deadline, even if it ignores its signal. It throws only a `ProviderError` or
 * the reason of `signal`, and what comes out, value or error, does not hold the key.
 */
export async function guarded<T>(
  call: (signal: AbortSignal) => T | Promise<T>,
  { key, secrets, timeoutSeconds, timeoutSetting }: Guard,
  signal?: AbortSignal,
): Promise<T> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const aborted = Promise.withResolvers<never>();
  const abort = (): void => {
    aborted.reject();
    controller.abort();
  };
  const timer = setTimeout(abort, timeoutSeconds * 1000);
  signal?.addEventListener("abort", abort);
  try {
    const value = await Promise.race([aborted.promise, Promise.try(call, controller.signal)]);
    return withoutKey(value, key);
  } catch (error) {
    signal?.throwIfAborted();
    if (!controller.signal.aborted) throw withoutSecrets(failureOf(error), secrets);
    const remedy = `If it is only slow, raise ${timeoutSetting}`;
    throw new ProviderError("timeout", `No reply in ${timeoutSeconds} s. ${remedy}`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** The same error on one short line, without secrets. It is new, as a stack repeats its message. */
export function withoutSecrets(error: ProviderError, secrets: readonly string[]): ProviderError {
  const text = withoutValues(error.message, secrets);
  const message = clip(text.replace(/\s+/g, " "), MESSAGE_CHARACTERS);
  return Object.assign(new ProviderError(error.kind, message), { ...error });
}

/** The SDKs give an HTTP failure `status`, `headers` and `error`. Any other is taken as transient. */
function failureOf(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  const { status, headers, error: body }: Record<string, unknown> = Object(error);
  if (typeof status === "number" && status >= 300) {
    const said = body ?? messageOf(error).replace(/^\d+ /, "");
    return classify(said, status, headers instanceof Headers ? headers : undefined);
  }
  const untrusted = certificateFault(error);
  if (untrusted) return new ProviderError("no_model", untrusted);
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  // The parser quotes a few characters of the body, which could be part of an echoed key.
  const message = cause instanceof SyntaxError ? "The reply is not JSON" : messageOf(cause);
  // `fetch` quotes the address, whose query may hold a secret.
  return new ProviderError(
    "transient",
    message.replace(/(https?:\/\/[^\s?]*)\?\S*?(?=\)?:?(\s|$))/g, "$1"),
  );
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
