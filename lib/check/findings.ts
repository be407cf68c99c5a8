import { createLocator } from "../documents/document.ts";
import type { CheckedCitation } from "./checker.ts";
import { citationRecord } from "./record.ts";
import { needsAttention } from "./scope.ts";
import type { CheckedDocument } from "./verdict.ts";
import { explanationOf, labelOf, placeText, sourceOf, type Words } from "./words.ts";

/** A `file:line` entry for each citation that needs attention. */
export function findingLines(
  { name, document, citations }: CheckedDocument,
  words: Words,
): string[] {
  const placeOf = createLocator(document);
  return citations.flatMap((citation) => {
    const { status, code, given, suggestions } = citation;
    if (!needsAttention(citation)) return [];
    const place = placeOf(citation.start);
    const within = placeText(place, citation, words);
    const details = [
      given && status !== "parcial" && status !== "confere" && `${words("given")}: ${given.text}`,
      ...officialLines(citation, words),
      suggestions.length > 0 && `${words("perhaps")}: ${suggestions.join(", ")}`,
    ];
    return [
      `${name}:${place.line}:${within && ` (${within})`} ${code}: ${labelOf(citation, words)}. ${
        explanationOf(citation, words)
      }`,
      ...details.flatMap((detail) => detail ? `    ${detail}` : []),
    ];
  });
}

/** A citation's official statement, and the words in which an altered text differs from it. */
export function officialLines(citation: CheckedCitation, words: Words): string[] {
  const { learning } = citation;
  const { faltam, sobram } = citationRecord(citation, { line: 0 });
  return [
    learning && `${words("official")} (${sourceOf(learning, words)}): ${learning.statement}`,
    faltam.length > 0 && `${words("missing")}: ${faltam.join(" … ")}`,
    sobram.length > 0 && `${words("added")}: ${sobram.join(" … ")}`,
  ].flatMap((line) => line || []);
}
