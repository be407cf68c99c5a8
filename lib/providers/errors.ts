// Why a call failed, however a service words it, and why a run cannot start.
import { BenchmarkError, InputError } from "../base/errors.ts";
import { parsedIfJson } from "../base/json.ts";
import { retryAfterMs } from "../base/retry.ts";
import type { CallUsage } from "./usage.ts";

/** Why a call failed, which decides what happens next. */
export type ProviderErrorKind =
  /** Too many requests: slow down and try again. */
  | "throttled"
  | "timeout"
  /** A network or server failure, or a reply that makes no sense: try again. */
  | "transient"
  /** The key is wrong: stop the provider. */
  | "bad_key"
  /** Credit or quota is spent: stop the provider. */
  | "no_credit"
  /** The model is unknown, or closed to this key: stop the model. */
  | "no_model"
  /** This request will never be accepted. */
  | "rejected"
  | "content_filter"
  | "context_overflow";

/** A failed call. Its message never holds the key. */
export class ProviderError extends BenchmarkError {
  override readonly name: string = "ProviderError";
  readonly exitCode = 1;
  /** The HTTP status, if there was one. */
  status?: number;
  /** How many tries the call gets, if not the usual number for its kind. */
  tries?: number;
  /** A batch was refused for holding more tokens than the account may queue. */
  isOverBatchQueue?: boolean;
  /** How long the server asked us to wait. */
  retryAfterMs?: number;
  /** What the failed call was billed for, when the server said. */
  usage?: CallUsage;
  /** The field of the request that the server's complaint is about, if it is one that we set. */
  refusedField?: "temperature" | "max_tokens";

  constructor(readonly kind: ProviderErrorKind, message: string) {
    super(message);
  }
}

/** Why a run was refused before its first call. */
export type SetupErrorKind =
  | "unknown_model"
  | "retired"
  | "missing_key"
  | "no_price"
  | "other_bank"
  | "other_settings"
  | "open_batch"
  | "unsupported";

/** A run that cannot start. `kind` serves callers that must not print the message. */
export class SetupError extends InputError {
  override readonly name: string = "SetupError";

  constructor(readonly kind: SetupErrorKind, message: string) {
    super(message);
  }
}

/** What a service's own code for an error means. A code outranks the status and the message. */
const KIND_BY_CODE: readonly [RegExp, ProviderErrorKind][] = [
  [/openrouter_in_flight_budget|ServiceQuotaExceeded|ThrottlingException/, "throttled"],
  [/insufficient_quota|credit_balance|(spend|usage)_limit|exceeded_current_quota/, "no_credit"],
  [/^billing_(not_active|hard_limit)/, "no_credit"],
  [/invalid_api_key|api_key_invalid|authentication_error/i, "bad_key"],
  [/account_(deactivated|suspended|flagged)|access_terminated/, "bad_key"],
  [
    /content_(policy|filter)|^refusal$|data_?inspection_?failed|^invalid_prompt$/i,
    "content_filter",
  ],
  [/exceed_context_size|context_length_exceeded/, "context_overflow"],
  [
    /model_(not_found|decommissioned|deprecated)|^(invalid|unknown)_model$|^AccessDenied/,
    "no_model",
  ],
];

// For errors with no such code. Services agree on neither their status nor their wording.
const WAITS_FOR_CAPACITY = /ServiceQuotaExceeded|ThrottlingException/;
const SPENT = new RegExp(
  [
    "insufficient[_ ](quota|balance|credits?)",
    "credit[_ ]balance",
    "credits? (is |are |has been |have been )?(depleted|exhausted)",
    "(out of|used all available) credits",
    "(spend|spending|usage)[_ ]limit",
    "(key|budget) limit exceeded",
    "billing (hard )?limit",
    "PerDay|per-day|daily quota|per day quota",
    "(saldo|cr[eé]ditos?) insuficientes?",
  ].join("|"),
  "i",
);
const DAILY_LIMIT = /per[_ ]day|daily/i;
const BAD_KEY =
  /api[_ ]key[_ ](not valid|invalid|expired)|(invalid|incorrect|valid)[_ ]api[_ ]key|authentication[_ ]|security token|token has expired/i;
const ACCOUNT_CLOSED =
  /\b(account|organi[sz]ation|project|key) (\S+ ){0,3}(flagged|suspended|deactivated|disabled|banned|blocked|under review|not active)/i;
/** "Blocked" and "disabled" are left out, as a rate limit may use them of a passing state. */
const CLOSED_FOR_GOOD = /suspended|deactivated|banned|not active/i;
const FILTERED = /content[_ ](policy|filter)|flagged/i;
const OVERFLOWED =
  /context[_ ](length|window|size|limit)|(prompt|input) is too long|exceeds the maximum number of tokens/i;
const MODEL_GONE =
  /\bmodel (\S+ )?((does )?not exist|not found|(has been|was) (decommissioned|deprecated|retired))|not a valid model|model identifier is invalid|end of its life/i;

/** For errors that come with no HTTP status: inside a 200, or in a batch's results. */
const STATUS_BY_NAME: readonly [RegExp, number][] = [
  [/rate_limit/, 429],
  [/authentication_error|invalid_api_key/, 401],
  [/billing_error/, 402],
  [/permission_error/, 403],
  [/not_found/, 404],
  [/invalid_request|invalid_prompt/, 400],
];

type Fields = Record<string, unknown>;

/** Turns any service's error into one of ours. `status` is absent for an error inside a 200. */
export function classify(body: unknown, status?: number, headers?: Headers): ProviderError {
  const error = innermost(body);
  // OpenRouter says only "Provider returned error", and keeps the host's own error here.
  const cause = innermost(parsedIfJson(innermost(error.metadata).raw));
  const text = JSON.stringify(body) ?? "";
  const code = Number(error.code);
  status ??= code >= 400 && code < 600
    ? code
    : STATUS_BY_NAME.find(([name]) => name.test(text))?.[1];
  const complaint = [complaintOf(error) ?? text, complaintOf(cause)].filter(Boolean).join(": ");
  const codes = [error, cause].flatMap(codesOf).concat(headers?.get("x-amzn-errortype") ?? []);
  const wait = headers && retryAfterMs(headers);
  const kind = KIND_BY_CODE.find(([name]) => codes.some((one) => name.test(one)))?.[1] ??
    kindByWording(status ?? 500, text, wait !== undefined);
  // A page of text comes from some proxy, whose filter is not the model's.
  const isProxys = kind === "content_filter" && typeof body === "string";
  const message = [status && `HTTP ${status}`, complaint].filter(Boolean).join(": ");
  const failure = new ProviderError(isProxys ? "no_model" : kind, message);
  failure.status = status;
  failure.retryAfterMs = wait;
  if (codes.includes("token_limit_exceeded")) failure.isOverBatchQueue = true;
  if (kind === "rejected") failure.refusedField = refusedField(complaint);
  return failure;
}

function kindByWording(status: number, text: string, namesWait: boolean): ProviderErrorKind {
  if (WAITS_FOR_CAPACITY.test(text)) return "throttled";
  if (status === 402 || SPENT.test(text)) return "no_credit";
  if (status === 429 && !namesWait && CLOSED_FOR_GOOD.test(ACCOUNT_CLOSED.exec(text)?.[0] ?? "")) {
    return "bad_key";
  }
  if (status === 429) return DAILY_LIMIT.test(text) && !namesWait ? "no_credit" : "throttled";
  if (status === 401) return "bad_key";
  if (status === 408 || status === 409 || status >= 500) return "transient";
  if (BAD_KEY.test(text) || ACCOUNT_CLOSED.test(text)) return "bad_key";
  // A refusal is stored for good, so words alone never make one of a 403, which may be about access.
  if (status !== 403 && FILTERED.test(text)) return "content_filter";
  if (OVERFLOWED.test(text)) return "context_overflow";
  if (MODEL_GONE.test(text)) return "no_model";
  // A redirect is never followed, since it would take the key elsewhere.
  return status < 400 || [403, 404, 405, 410].includes(status) ? "no_model" : "rejected";
}

function complaintOf({ message, Message, detail }: Fields): string | undefined {
  return [message, Message, detail].find((one) => typeof one === "string");
}

function codesOf({ code, type, metadata, details }: Fields): string[] {
  const { error_type, limit_source, flagged_input } = innermost(metadata);
  const { error_code, reason } = innermost(details);
  // OpenRouter's moderation has no code, but quotes the input that it flagged.
  const moderation = flagged_input !== undefined && "content_filter";
  return [code, type, error_type, limit_source, error_code, reason, moderation]
    .filter((one) => typeof one === "string");
}

function refusedField(complaint: string): ProviderError["refusedField"] {
  if (/(unsupported|not supported).*max_completion_tokens/is.test(complaint)) return "max_tokens";
  if (/temperature/i.test(complaint)) return "temperature";
}

/** Unwraps `{error: {…}}`, and the array that Gemini puts around it. */
function innermost(body: unknown): Fields {
  if (typeof body === "string") return { message: body };
  if (Array.isArray(body)) return innermost(body[0]);
  if (typeof body !== "object" || body === null) return {};
  return "error" in body && body.error ? { ...body, ...innermost(body.error) } : { ...body };
}
