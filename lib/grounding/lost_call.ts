import type { Reply } from "../providers/provider.ts";

/** An end-of-turn marker and some white space take fewer tokens than this. */
const TOKENS_OF_SILENCE = 8;

const CALL_AS_TEXT = /<tool_call>|^[\s`[]*(?:json\s*)?\{\s*"name"\s*:/;

/**
 * Whether a reply that looks final was an attempt to call a tool which the server could not parse.
 * It then comes back as plain text, or, from Ollama, as no text at all for the tokens spent. Scored,
 * either would pass for an honest abstention by a model that chose not to call.
 */
export function isLostCall({ stop, text, tokens }: Reply): boolean {
  if (stop !== "fim") return false;
  const written = (tokens?.saida ?? 0) - (tokens?.reasoning ?? 0);
  return text.trim() === "" ? written > TOKENS_OF_SILENCE : CALL_AS_TEXT.test(text);
}
