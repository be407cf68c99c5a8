import { sha256 } from "../base/hash.ts";
import { byText } from "../base/text.ts";
import type { ToolDefinition } from "../providers/target.ts";
import { SourceOutageError } from "../run/condition.ts";

/** What a source said. An error here, such as "no such code", is evidence for the model. */
export interface ToolAnswer {
  text: string;
  isError: boolean;
  /** An error from a tool that was never seen to work. An answer that rests on one is invalid. */
  isDoubtful?: boolean;
}

/** Tools that a model may call. Its methods throw `SourceOutageError` if it stays out of reach. */
export interface ToolSource {
  /** Stored as `mecanismo_grounding`, so it holds no credential and no local path. */
  mechanism: string;
  tools: readonly ToolDefinition[];
  /** See {@linkcode sourceIdentity}. */
  identity: Record<string, unknown>;
  /** After a failure, checks that the source is back, so that no model is paid in vain. */
  ready(signal?: AbortSignal): Promise<void>;
  call(name: string, args: Record<string, unknown>, signal?: AbortSignal): Promise<ToolAnswer>;
  close(): Promise<void>;
}

/** What makes two runs' sources the same: the tools as the model sees them, and the data. */
export function sourceIdentity(
  tools: readonly ToolDefinition[],
  dataVersion: string | null,
): Record<string, unknown> {
  const sorted = tools.toSorted((a, b) => byText(a.name, b.name));
  return {
    ferramentas: sorted.map(({ name }) => name),
    ferramentas_sha256: sha256(JSON.stringify(sorted)),
    dataset_versao: dataVersion,
  };
}

/** Answers from before and after such a change must not be mixed in one round. */
export function sourceChanged(name: string): SourceOutageError {
  return new SourceOutageError(
    `The source ${name} changed its tools or data during the run. Restore it, or start a new round`,
  );
}
