import { BenchmarkError } from "../base/errors.ts";
import type { Profile, Reply, ToolDefinition, Turn } from "../providers/target.ts";
import type { Mode } from "../records/vocabulary.ts";
import type { Item } from "../tasks/all.ts";

/** One wording of one item. */
export interface Question {
  item: Item;
  prompt: string;
}

/** Calls the model once. The runner retries it, paces it, and adds up its tokens and cost. */
export type CallModel = (
  turns: readonly Turn[],
  tools?: readonly ToolDefinition[],
) => Promise<Reply>;

/** How the conversation about one question ended. */
export interface Exchange {
  /** The model's last reply. */
  reply: Reply;
  /** Added to the raw answer's record, over the runner's own fields. */
  fields?: Record<string, unknown>;
}

/** How a question reaches a model: alone, after a list, or with tools. */
export interface Condition {
  mode: Mode;
  /** Stored as `mecanismo_grounding`. */
  mechanism: string | null;
  /** What must stay the same for a run to resume, such as the source's tools and data version. */
  identity: Record<string, unknown>;
  /** As a target's. A configuration names each field of `identity` as `fonte.name`. */
  wasStoredAs?: Profile["wasStoredAs"];
  /** The whole user message, for a condition of one call. Estimates and batches need it. */
  message?(question: Question): { text: string; fields?: Record<string, unknown> };
  /** @throws {SourceOutageError} If the source stays out of reach; no answer is stored. */
  ask(question: Question, callModel: CallModel, signal?: AbortSignal): Promise<Exchange>;
  close?(): Promise<void>;
}

/** A source failed through no fault of the model. The question stays open for the next run. */
export class SourceOutageError extends BenchmarkError {
  override readonly name: string = "SourceOutageError";
  readonly exitCode = 1;
}

/** How to ask, for a condition whose conversation is one message. */
export function inOneCall(
  message: NonNullable<Condition["message"]>,
): Pick<Condition, "message" | "ask"> {
  return {
    message,
    async ask(question, callModel) {
      const { text, fields } = message(question);
      return { reply: await callModel([{ role: "user", text }]), fields };
    },
  };
}

/** The question alone. */
export const NO_SOURCE: Condition = {
  mode: "seco",
  mechanism: null,
  identity: {},
  ...inOneCall(({ prompt }) => ({ text: prompt })),
};
