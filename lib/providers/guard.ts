import { messageOf } from "../base/errors.ts";
import { classify } from "./classify.ts";
import { ProviderError } from "./errors.ts";

const MESSAGE_CHARACTERS = 400;
const REDACTED = "[key]";

/** A shorter "key" is a local server's placeholder, and may well be a word of an answer. */
const SHORTEST_SECRET = 8;

/** What keeps a call from lasting for ever, or from showing a key. */
export interface Guard {
  key?: string;
  /** Default: 600. */
  timeoutSeconds?: number;
  /** How the user raises the time limit. */
  timeoutSetting: string;
}

/**
 * Runs a call within a deadline, even if it ignores its signal. It throws only a `ProviderError` or
 * the reason of `signal`, and what comes out, value or error, holds no key.
 */
export async function guarded<T>(
  call: (signal: AbortSignal) => T | Promise<T>,
  { key, timeoutSeconds = 600, timeoutSetting }: Guard,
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
    return key && key.length >= SHORTEST_SECRET ? redact(value, key) as T : value;
  } catch (error) {
    signal?.throwIfAborted();
    if (!controller.signal.aborted) throw withoutKey(failureOf(error), key);
    const remedy = `If it is only slow, raise ${timeoutSetting}`;
    throw new ProviderError("timeout", `No reply in ${timeoutSeconds} s. ${remedy}`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** The same error on one short line, without the key. It is new, as a stack repeats its message. */
export function withoutKey(error: ProviderError, key: string | undefined): ProviderError {
  const text = key && key.length > 3 ? error.message.replaceAll(key, REDACTED) : error.message;
  const line = text.replace(/\s+/g, " ");
  const message = line.length > MESSAGE_CHARACTERS ? `${line.slice(0, MESSAGE_CHARACTERS)}…` : line;
  return Object.assign(new ProviderError(error.kind, message), { ...error });
}

function redact(value: unknown, key: string): unknown {
  if (typeof value === "string") return value.replaceAll(key, REDACTED);
  if (value instanceof ProviderError) return withoutKey(value, key);
  if (Array.isArray(value)) return value.map((element) => redact(element, key));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, one]) => [name, redact(one, key)]));
}

/** The SDKs give an HTTP failure `status`, `headers` and `error`. Any other failure may pass. */
function failureOf(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  const { status, headers, error: body }: Record<string, unknown> = Object(error);
  if (typeof status === "number" && status >= 300) {
    const said = body ?? messageOf(error).replace(/^\d+ /, "");
    return classify(said, status, headers instanceof Headers ? headers : undefined);
  }
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  // The parser quotes a few characters of the body, which could be part of an echoed key.
  const message = cause instanceof SyntaxError ? "The reply is not JSON" : messageOf(cause);
  return new ProviderError("transient", message);
}
