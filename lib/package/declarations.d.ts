import type { CheckResult } from "../check/result.ts";

/**
 * Checks the BNCC codes in a reply, and the statements given for them, as `conferir --json` does.
 * It reads no file and no network, and passes over a closed `<think>` block that opens the reply.
 *
 * @throws If the reply is not a string, or is over 16 million characters.
 */
export function check(reply: string): CheckResult;

/** How to hold a reply to the BNCC. */
export interface AssertionConfig {
  /** Fail on a shortened, altered or doubtful text too. Default: `true`. */
  estrito?: boolean;
  /** The language of `reason`. Default: `"pt"`. */
  idioma?: "pt" | "en";
}

/** In the form that promptfoo takes. */
export interface AssertionResult {
  pass: boolean;
  score: 0 | 1;
  /** What was found, then each code that needs attention, with its official statement. */
  reason: string;
}

/**
 * Passes a reply with nothing to correct or review, even if it cites no code. An empty one fails.
 *
 * @param output A text, or an object, which is read as JSON.
 * @throws If there is no output, or `config` has a bad setting.
 */
export function assertion(output: unknown, context?: { config?: AssertionConfig }): AssertionResult;
