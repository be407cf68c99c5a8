import { messageOf } from "../base/errors.ts";
import { classify } from "./classify.ts";
import { ProviderError } from "./errors.ts";

const MESSAGE_CHARACTERS = 400;
const REDACTED = "[key]";

/** A shorter "key" is a local server's placeholder, and may well be a word of an answer. */
const SHORTEST_SECRET = 8;

/** Runs a call to an SDK within a deadline. What comes out, value or error, holds no key. */
export async function guarded<T>(
  call: (signal: AbortSignal) => Promise<T>,
  options: { key: string | undefined; timeoutSeconds: number; signal?: AbortSignal },
): Promise<T> {
  const { key, timeoutSeconds, signal } = options;
  signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, timeoutSeconds * 1000);
  signal?.addEventListener("abort", abort);
  try {
    const value = await call(controller.signal);
    return key && key.length >= SHORTEST_SECRET ? redact(value, key) as T : value;
  } catch (error) {
    signal?.throwIfAborted();
    if (!controller.signal.aborted) throw presentable(failureOf(error), key);
    throw new ProviderError(
      "timeout",
      `No reply in ${timeoutSeconds} s. For a slow server, raise "tempoLimite" or --tempo-limite`,
    );
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** The same error on one short line, without the key. It is new, as a stack repeats its message. */
export function presentable(error: ProviderError, key: string | undefined): ProviderError {
  const text = key && key.length > 3 ? error.message.replaceAll(key, REDACTED) : error.message;
  const line = text.replace(/\s+/g, " ");
  const message = line.length > MESSAGE_CHARACTERS ? `${line.slice(0, MESSAGE_CHARACTERS)}…` : line;
  const { retryAfterMs, usage } = error;
  return Object.assign(new ProviderError(error.kind, message), { retryAfterMs, usage });
}

function redact(value: unknown, key: string): unknown {
  if (typeof value === "string") return value.replaceAll(key, REDACTED);
  if (value instanceof ProviderError) return presentable(value, key);
  if (Array.isArray(value)) return value.map((element) => redact(element, key));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, one]) => [name, redact(one, key)]));
}

/** Both SDKs give an HTTP failure `status`, `headers` and `error`. Anything else is the network's. */
function failureOf(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  const { status, headers, error: body } = Object(error) as {
    status?: number;
    headers?: Headers;
    error?: unknown;
  };
  if (status) return classify(body ?? messageOf(error).replace(/^\d+ /, ""), status, headers);
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  // The parser quotes a few characters of the body, which could be part of an echoed key.
  const message = cause instanceof SyntaxError ? "The reply is not JSON" : messageOf(cause);
  return new ProviderError("transient", message);
}
