// A checked Word file, to send back to its author.
import { orDamaged } from "../documents/document.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { withWordComments } from "../documents/word_comments.ts";
import type { Away } from "../documents/word_marks.ts";
import type { CheckedCitation } from "./checker.ts";
import { officialLines } from "./record.ts";
import { needsAttention } from "./scope.ts";
import type { CheckedDocument } from "./verdict.ts";
import { explanationOf, labelOf, sourceOf, type Words } from "./words.ts";

/**
 * A copy of a `.docx` with a comment at each citation that needs attention; `undefined` if there is
 * none, or for another kind of file. It uses no Deno or Node API.
 *
 * @param bytes The file that was checked.
 * @throws {UnreadableError} If it is damaged or too large.
 */
export function commentedCopy(
  bytes: Uint8Array,
  { document, citations }: Omit<CheckedDocument, "name">,
  key: AnswerKey,
  words: Words,
): Promise<Uint8Array | undefined> {
  const faults = citations.filter(needsAttention);
  // The codes within a range were never written, so they share one comment on its "a".
  const ranges = Map.groupBy(faults.filter(({ isImplied }) => isImplied), ({ start }) => start);
  const comments = faults.flatMap((citation) => {
    const { start, end, isImplied } = citation;
    const range = isImplied ? ranges.get(start)! : undefined;
    if (range && range[0] !== citation) return [];
    const lines = (away?: Away): string[] =>
      range ? rangeLines(range, away, words) : linesOf(citation, away, key, words);
    return { start, end, lines };
  });
  const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
  return orDamaged(() =>
    isZip && comments.length > 0 ? withWordComments(bytes, document.text, comments) : undefined
  );
}

function linesOf(
  citation: CheckedCitation,
  away: Away | undefined,
  key: AnswerKey,
  words: Words,
): string[] {
  return [
    `${headOf(citation.code, away, words)}: ${faultOf(citation, words)}`,
    ...officialLines(citation, words),
    ...citation.suggestions.flatMap((one) => key.get(one) ?? []).map((meant) =>
      `${words("perhaps")} ${meant.code} (${sourceOf(meant, words)}): ${meant.statement}`
    ),
  ];
}

function rangeLines(range: CheckedCitation[], away: Away | undefined, words: Words): string[] {
  return Array.from(Map.groupBy(range, (one) => faultOf(one, words)), ([fault, alike]) => {
    const codes = alike.map(({ code }) => code).join(", ");
    return `${words("inRange")} ${headOf(codes, away, words)}: ${fault}`;
  });
}

function headOf(codes: string, away: Away | undefined, words: Words): string {
  return away ? `${codes} (${words(`away.${away}`)})` : codes;
}

function faultOf(citation: CheckedCitation, words: Words): string {
  return `${labelOf(citation, words)}. ${explanationOf(citation, words)}`;
}
