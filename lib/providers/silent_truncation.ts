import type { Tokens } from "../records/raw_answer.ts";
import type { ModelDefinition } from "./definition.ts";
import type { Turn } from "./provider.ts";

const SMALLEST_USUAL_WINDOW = 2048;

/**
 * Whether a server answered after dropping part of the prompt. Ollama does so with a 200, and the
 * only trace is a token count that fills the window.
 *
 * Where the registry gives no window, a keyless server's count that is exactly a power of two is
 * taken for one. A real prompt of that very length is about one in several thousand long ones.
 */
export function wasPromptTruncated(tokens: Tokens | null, model: ModelDefinition): boolean {
  if (!tokens) return false;
  const { entrada: input, saida: output } = tokens;
  // A reply that runs past the window pushes the start of the prompt out too.
  if (model.janelaContexto) return input + output > model.janelaContexto;
  const isLocal = model.baseUrl !== undefined && model.envKey === undefined;
  return isLocal && input >= SMALLEST_USUAL_WINDOW && Number.isInteger(Math.log2(input));
}

/** No tokenizer packs this much Portuguese into a token; the best reach about five. */
const MOST_CHARACTERS_PER_TOKEN = 6;

/** Whether a prompt is sure not to fit. On a CPU, sending it would waste minutes to learn that. */
export function cannotFit(turns: readonly Turn[], { janelaContexto }: ModelDefinition): boolean {
  const [first] = turns;
  const characters = first?.role === "user" ? first.text.length : 0;
  return characters > MOST_CHARACTERS_PER_TOKEN * (janelaContexto ?? Infinity);
}
