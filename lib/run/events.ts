import type { ProviderErrorKind } from "../providers/errors.ts";

/** Why a question stayed open, or a model stopped. A fixed word, safe to show anywhere. */
export type FailureKind =
  | ProviderErrorKind
  | "source_outage"
  /** Too many replies in a row were cut, refused or empty. */
  | "invalid_replies"
  | "budget"
  | "no_price"
  | "interrupted"
  | "batch_pending"
  /** The service does not know a batch that was submitted. */
  | "batch_lost";

/** `message` holds no key, but may quote whatever else a server said. */
export interface Failure {
  kind: FailureKind;
  message: string;
}

export const INTERRUPTED: Failure = { kind: "interrupted", message: "Interrupted" };

/** Where one model stands. */
export interface ModelProgress {
  model: string;
  /** Questions with an answer, earlier runs included. */
  answered: number;
  total: number;
  /** Failed calls and earlier runs included; `null` if any price is unknown. */
  costUsd: number | null;
}

/** How one model's part of a run ended. */
export interface ModelOutcome extends ModelProgress {
  /** Why questions are still open; absent when none is. */
  failure?: Failure;
  /** In a round: how many of the answers will be scored as invalid, if any. */
  invalid?: number;
}

/** What a run tells its caller. The library itself prints nothing. */
export type RunEvent =
  | ({ type: "progress" } & ModelProgress)
  /** A call failed, and will be made again. */
  | ({ type: "retry"; model: string; waitMs: number } & Failure)
  /** A question stays open; the model goes on. */
  | ({ type: "failure"; model: string } & Failure)
  /** A model gets no more questions in this run. */
  | ({ type: "stop"; model: string } & Failure)
  /** At the end of a round's run: how many answers are not complete, by `finish_reason`, or `empty`. */
  | { type: "unfinished"; model: string; counts: Record<string, number> }
  /** Half a line, left by a crash, was cut from this file. */
  | { type: "mended"; path: string };
