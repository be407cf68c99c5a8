import { BenchmarkError, InputError } from "../base/errors.ts";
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
