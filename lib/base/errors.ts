/** An expected failure: commands print its message, with no stack trace, and exit with its code. */
export abstract class BenchmarkError extends Error {
  abstract readonly exitCode: number;
}

/** Bad usage or input. The message names the cause, the place and the remedy. */
export class InputError extends BenchmarkError {
  override readonly name: string = "InputError";
  readonly exitCode = 2;
}

/** Input that would take too much memory. */
export class OversizeError extends InputError {}

/** A check failed, or work remains. */
export class CheckError extends BenchmarkError {
  override readonly name: string = "CheckError";
  readonly exitCode = 1;
}

/** Outside data is in neither the cache nor the mirror, and could not be downloaded. */
export class UnavailableError extends BenchmarkError {
  override readonly name: string = "UnavailableError";
  readonly exitCode = 1;
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** How a check went. `unchecked` is neither a pass nor a fault: something that it needs is missing. */
export interface Attempt {
  status: "passed" | "failed" | "unchecked";
  /** What was checked, or what stood in the way. */
  detail: string;
}

/** Runs a check that says what it checked, and reports an expected failure in place of throwing. */
export async function attempt(
  check: () => string | void | Promise<string | void>,
): Promise<Attempt> {
  try {
    return { status: "passed", detail: await check() ?? "" };
  } catch (error) {
    if (!(error instanceof BenchmarkError)) throw error;
    return {
      status: error instanceof UnavailableError ? "unchecked" : "failed",
      detail: error.message,
    };
  }
}
