import { ProviderError, type ProviderErrorKind } from "./errors.ts";

// Services agree on neither the status nor the shape of these, so the whole error is searched.
const SPENT = new RegExp(
  [
    "insufficient[_ ](quota|balance|credits?)",
    "credit[_ ]balance",
    "(spend|usage)[_ ]limit",
    "(key|budget) limit exceeded",
    "PerDay|daily quota|per[- ]day quota",
    "(saldo|cr[eé]ditos?) insuficientes?",
  ].join("|"),
  "i",
);
const BAD_KEY =
  /api[_ ]key[_ ](not valid|invalid|expired)|(invalid|incorrect|valid)[_ ]api[_ ]key|authentication[_ ]|security token|token has expired/i;
const FILTERED =
  /content[_ ](policy|filter)|"error_type":"refusal"|data_inspection_failed|"invalid_prompt"|flagged/i;
const OVERFLOWED =
  /exceed_context_size|context[_ ](length|window|size|limit)|(prompt|input) is too long|exceeds the maximum number of tokens/i;
const WAITS_FOR_CAPACITY = /openrouter_in_flight_budget|ServiceQuotaExceeded|ThrottlingException/;

/** For errors that come with no HTTP status: inside a 200, or in a batch's results. */
const STATUS_BY_NAME: readonly [RegExp, number][] = [
  [/rate_limit/, 429],
  [/authentication_error|invalid_api_key/, 401],
  [/billing_error/, 402],
  [/permission_error/, 403],
  [/not_found/, 404],
  [/invalid_request|invalid_prompt/, 400],
];

/** Turns any service's error into one of ours. `status` is absent for an error inside a 200. */
export function classify(body: unknown, status?: number, headers?: Headers): ProviderError {
  const error = innermost(body);
  const text = `${JSON.stringify(body) ?? ""} ${headers?.get("x-amzn-errortype") ?? ""}`;
  const code = Number(error.code);
  status ??= code >= 400 && code < 600
    ? code
    : STATUS_BY_NAME.find(([name]) => name.test(text))?.[1];
  const said = [error.message, error.Message, error.detail].find((one) => typeof one === "string");
  const complaint = said ?? JSON.stringify(body) ?? "";
  const message = [status && `HTTP ${status}`, complaint].filter(Boolean);
  const kind = kindOf(status ?? 500, text);
  // A page of text comes from some proxy, whose filter is not the model's.
  const isProxys = kind === "content_filter" && typeof body === "string";
  const failure = new ProviderError(isProxys ? "no_model" : kind, message.join(": "));
  failure.retryAfterMs = headers && retryAfterMs(headers);
  if (kind === "rejected") failure.refusedField = refusedField(complaint);
  return failure;
}

function kindOf(status: number, text: string): ProviderErrorKind {
  if (WAITS_FOR_CAPACITY.test(text)) return "throttled";
  if (status === 402 || SPENT.test(text)) return "no_credit";
  if (status === 429) return "throttled";
  if (status === 401) return "bad_key";
  if (/exceed_context_size/.test(text)) return "context_overflow";
  if (status === 408 || status === 409 || status >= 500) return "transient";
  if (BAD_KEY.test(text)) return "bad_key";
  if (FILTERED.test(text)) return "content_filter";
  if (OVERFLOWED.test(text)) return "context_overflow";
  // A redirect is never followed, since it would take the key elsewhere.
  return status < 400 || [403, 404, 405].includes(status) ? "no_model" : "rejected";
}

function refusedField(complaint: string): ProviderError["refusedField"] {
  if (/(unsupported|not supported).*max_completion_tokens/is.test(complaint)) return "max_tokens";
  if (/temperature/i.test(complaint)) return "temperature";
}

/** Unwraps `{error: {…}}`, and the array that Gemini puts around it. */
function innermost(body: unknown): Record<string, unknown> {
  if (typeof body === "string") return { message: body };
  if (Array.isArray(body)) return innermost(body[0]);
  if (typeof body !== "object" || body === null) return {};
  return "error" in body && body.error ? { ...body, ...innermost(body.error) } : { ...body };
}

function retryAfterMs(headers: Headers): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const waits = [
    parseFloat(headers.get("retry-after-ms") ?? ""),
    /^\d+(\.\d+)?$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
  ];
  return waits.find((wait) => wait >= 0);
}
