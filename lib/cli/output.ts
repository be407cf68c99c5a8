import { constants } from "node:os";
import { BenchmarkError } from "../base/errors.ts";
import { printable } from "../base/text.ts";

/** A result, on stdout. */
export function print(text: string): void {
  console.log("%s", printable(text));
}

/** A result as JSON, on stdout. */
export function printJson(value: unknown): void {
  console.log("%s", JSON.stringify(value, null, 2));
}

/** Progress or a warning, on stderr. */
export function progress(text: string): void {
  console.error("%s", printable(text));
}

/** Says that a flag was given where it changes nothing. */
export function warnOfIdleFlag(name: string, when: string): void {
  progress(`warning: --${name} has no effect ${when}`);
}

/** Runs a program and returns its exit code. An expected failure prints no stack trace. */
export async function exitCodeOf(program: () => Promise<number>): Promise<number> {
  try {
    return await program();
  } catch (error) {
    if (!(error instanceof BenchmarkError) && !isSystemError(error)) throw error;
    progress(`error: ${error.message}`);
    return error instanceof BenchmarkError ? error.exitCode : 2;
  }
}

/** The system's own refusals, such as a full disk, already name their cause and path. */
function isSystemError(error: unknown): error is Error {
  if (error instanceof Deno.errors.NotCapable) return true;
  return error instanceof Error && "code" in error &&
    Object.hasOwn(constants.errno, String(error.code));
}
