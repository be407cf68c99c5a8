// What `conferir` prints.
import { isFlagged } from "../check/checker.ts";
import { citationRecord, tally } from "../check/record.ts";
import { createLocator } from "../documents/document.ts";
import type { CheckedDocument, UnreadDocument } from "../report/checker/view.ts";
import { explanationOf, sourceOf, verdictOf, type Words } from "../report/checker/words.ts";

/** A `file:line` entry for each citation that needs attention. */
export function findingLines(
  { name, document, citations }: CheckedDocument,
  words: Words,
): string[] {
  const placeOf = createLocator(document);
  const { scannedPages: pages = [] } = document;
  const scanned = pages.length > 0
    ? [`${name}: ${words("scanned", { count: pages.length, pages: pages.join(", ") })}`]
    : [];
  return scanned.concat(citations.flatMap((citation) => {
    const { status, code, learning, given, suggestions } = citation;
    if (!isFlagged(citation)) return [];
    const place = placeOf(citation.start);
    const { faltam, sobram } = citationRecord(citation, place);
    const within = place.sheet
      ? ` (${place.sheet}!${place.cell})`
      : place.page
      ? ` (${words("page", { page: place.page })})`
      : "";
    const details = [
      given && status !== "parcial" && `${words("given")}: ${given.text}`,
      learning && `${words("official")} (${sourceOf(learning, words)}): ${learning.statement}`,
      faltam.length > 0 && `${words("missing")}: ${faltam.join(" … ")}`,
      sobram.length > 0 && `${words("added")}: ${sobram.join(" … ")}`,
      suggestions.length > 0 && `${words("perhaps")}: ${suggestions.join(", ")}`,
    ];
    return [
      `${name}:${place.line}:${within} ${code}: ${words(status)}. ${
        explanationOf(citation, words)
      }`,
      ...details.flatMap((detail) => detail ? `    ${detail}` : []),
    ];
  }));
}

export function summaryLines(
  checked: readonly CheckedDocument[],
  unread: readonly UnreadDocument[],
  words: Words,
): string[] {
  const statuses = checked.flatMap(({ citations }) => citations.map(({ status }) => status));
  const counts = tally(statuses);
  const scope = words("within", {
    codes: words("codes", { count: statuses.length }),
    documents: words("documents", { count: checked.length }),
  });
  return [
    `${verdictOf(counts, checked, unread, words)} (${scope})`,
    ...[...new Set(statuses)].sort((a, b) => counts[b] - counts[a])
      .map((status) => `${String(counts[status]).padStart(6)}  ${words(status)}`),
    ...unread.length > 0 ? [words("unreadFiles", { count: unread.length })] : [],
  ];
}
