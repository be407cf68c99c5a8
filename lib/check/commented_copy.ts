// A checked Word file, to send back to its author.
import { orDamaged } from "../documents/document.ts";
import type { AnswerKey } from "../curriculum/answer_key.ts";
import { withWordComments } from "../documents/word_comments.ts";
import type { Away } from "../documents/word_marks.ts";
import type { CheckedCitation } from "./checker.ts";
import { officialLines } from "./findings.ts";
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
  const comments = citations.filter(needsAttention).map((citation) => ({
    start: citation.start,
    end: citation.end,
    lines: (away?: Away) => linesOf(citation, away, key, words),
  }));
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
  const { code, suggestions } = citation;
  return [
    `${code}${away ? ` (${words(`away.${away}`)})` : ""}: ${labelOf(citation, words)}. ${
      explanationOf(citation, words)
    }`,
    ...officialLines(citation, words),
    ...suggestions.flatMap((one) => key.get(one) ?? []).map((meant) =>
      `${words("perhaps")} ${meant.code} (${sourceOf(meant, words)}): ${meant.statement}`
    ),
  ];
}
