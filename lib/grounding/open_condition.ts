import { InputError } from "../base/errors.ts";
import type { Clock } from "../base/retry.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import type { Mode } from "../records/vocabulary.ts";
import { type Condition, NO_SOURCE } from "../run/condition.ts";
import { checkedSource } from "./checked_source.ts";
import { contextCondition } from "./context.ts";
import { HttpLink } from "./link.ts";
import { openRestSource } from "./rest_source.ts";
import { groundedCondition, type ToolSource } from "./tool_loop.ts";

const BNCC_API = "https://api.bncc.dev";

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
  /** Paces the requests to a URL, in tests. */
  clock?: Clock;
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

/** Errors never repeat the text of `--fonte`, since it may hold a credential. */
async function openSource(options: ConditionOptions): Promise<ToolSource> {
  const { source = "embutida", key, signal } = options;
  const linkTo = (address: string): HttpLink => {
    const url = URL.parse(address);
    if (url && /^https?:$/.test(url.protocol)) return new HttpLink(url, options.clock);
    throw new InputError("--fonte: not a valid http(s) URL");
  };
  const [, kind, rest = ""] = /^(rest|stdio):(.*)/s.exec(source) ?? [];
  if (source === "rest") return await openRestSource(linkTo(BNCC_API), key, signal);
  if (kind === "rest") return await openRestSource(linkTo(rest), key, signal);

  const { builtInEndpoint, httpEndpoint, openMcpSource, stdioEndpoint } = await import(
    "./mcp_source.ts"
  );
  if (source === "embutida") return await openMcpSource(builtInEndpoint(key), options);
  const command = splitCommand(rest);
  if (!command[0] && !/^https?:/i.test(source)) {
    throw new InputError(
      '--fonte: expected embutida, the http(s) URL of an MCP server, "stdio:COMMAND ARGS", ' +
        "rest or rest:URL",
    );
  }

  const endpoint = command[0] ? stdioEndpoint(command) : httpEndpoint(linkTo(source));
  return checkedSource(await openMcpSource(endpoint, options), key, endpoint.link);
}

/** Splits at spaces outside quotes. Nothing is expanded, and a backslash is only a backslash. */
export function splitCommand(line: string): string[] {
  const QUOTED = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(line.replace(QUOTED, ""))) {
    throw new InputError("--fonte: the command has a quote that is never closed");
  }
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(QUOTED, "$1$2"));
}
