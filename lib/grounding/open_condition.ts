import { InputError } from "../base/errors.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { Mode } from "../records/vocabulary.ts";
import { type Condition, NO_SOURCE } from "../run/condition.ts";
import { checkedSource } from "./checked_source.ts";
import { contextCondition } from "./context.ts";
import { openRestSource } from "./rest_source.ts";
import { parseSourceAddress } from "./source_address.ts";
import { groundedCondition } from "./tool_loop.ts";
import type { ToolSource } from "./tool_source.ts";

/** What {@linkcode openCondition} takes. */
export interface ConditionOptions {
  mode: Mode;
  /**
   * For `grounded`: `embutida` (the default), an MCP server's http(s) URL, `stdio:COMMAND ARGS`,
   * `rest` or `rest:URL`.
   */
  source?: string;
  key: AnswerKey;
  signal?: AbortSignal;
  /** Told when a source is slow to start. */
  onNotice?(message: string): void;
}

/**
 * Prepares the way in which questions reach a model. Close it when the run ends.
 *
 * @throws {InputError} If the source is malformed, or does not fit the mode.
 * @throws {SourceOutageError} If the source cannot be reached.
 */
export async function openCondition(options: ConditionOptions): Promise<Condition> {
  const { mode, source, key } = options;
  if (mode === "grounded") return groundedCondition(await openSource(options));
  if (source !== undefined) {
    throw new InputError(`--fonte has no effect with --modo ${mode}. Use --modo grounded`);
  }
  return mode === "contexto" ? contextCondition(key) : NO_SOURCE;
}

async function openSource(
  { source, key, signal, onNotice }: ConditionOptions,
): Promise<ToolSource> {
  const address = parseSourceAddress(source);
  if (address.kind === "rest") return await openRestSource(address.url, key, { signal });
  const { builtInEndpoint, httpEndpoint, openMcpSource, stdioEndpoint } = await import(
    "./mcp_source.ts"
  );
  if (address.kind === "built-in") return await openMcpSource(builtInEndpoint(key), signal);
  const endpoint = address.kind === "http"
    ? httpEndpoint(address.url)
    : stdioEndpoint(address.command, address.args);
  return checkedSource(await openMcpSource(endpoint, signal, { onNotice }), key, endpoint.channel);
}
