import { alignWords } from "../../../score/v3/alignment.ts";
import type { Reading, ShownAnswer } from "../explorer_data.ts";
import { type Child, element } from "./dom.ts";

/** A text as written, with the runs of words that `other` lacks inside `tag` elements. */
export function markDifferences(text: string, other: string, tag: "ins" | "del"): Child[] {
  const runs = alignWords(text, other).runs.filter(({ kind }) => kind !== "missing");
  if (runs.length === 0) return [text];
  return runs.flatMap(({ kind, text }): Child[] => {
    if (kind === "shared") return [text];
    const words = text.trimEnd();
    return [element(tag, {}, words), text.slice(words.length)];
  });
}

/** The part of an answer that was read, if the evaluator says. */
export function spanText(answer: ShownAnswer, { span }: Reading): string | undefined {
  return Array.isArray(span) ? answer.text.slice(...span) : span;
}

/** A whole answer, with the part that was read marked. */
export function markSpan({ text, span }: ShownAnswer): Child[] {
  if (!Array.isArray(span) || text.slice(...span) === text.trim()) return [text];
  return [text.slice(0, span[0]), element("mark", {}, text.slice(...span)), text.slice(span[1])];
}
