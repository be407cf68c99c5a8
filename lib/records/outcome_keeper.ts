import { z } from "zod";
import { type Outcome, OutcomeSchema } from "./outcome.ts";

/**
 * Makes a function that reduces a verdict to its outcome. Equal parts are kept once, which more
 * than halves the memory of a large round.
 */
export function createOutcomeKeeper(): (verdict: Outcome) => Outcome {
  const schema = z.compile(OutcomeSchema);
  const parts = new Map<string, unknown>();
  const shared = <T>(part: T): T => {
    const text = JSON.stringify(part);
    if (!parts.has(text)) parts.set(text, part);
    return parts.get(text) as T;
  };
  return (verdict) => {
    const outcome = schema.parse(verdict);
    outcome.estrato = shared(outcome.estrato);
    if (outcome.codigos_citados) outcome.codigos_citados = shared(outcome.codigos_citados);
    return outcome;
  };
}
