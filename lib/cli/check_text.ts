// What `conferir` prints.
import { CITATION_STATUSES, isFlagged } from "../check/checker.ts";
import { CONCLUSIONS } from "../check/conclusion.ts";
import { citationRecord } from "../check/record.ts";
import { createLocator } from "../documents/document.ts";
import { type CheckedDocument, conclusionFor, type Verdict } from "../check/verdict.ts";
import { explanationOf, placeText, sourceOf, type Words } from "../check/words.ts";

/** What needs attention, what was not read, and the verdict. */
export function checkAsText(
  checked: readonly CheckedDocument[],
  verdict: Verdict,
  words: Words,
): string {
  return [
    checked.flatMap((one) => findingLines(one, words)),
    unreadLines(verdict, words),
    summaryLines(checked, verdict, words),
  ].filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n");
}

export function unreadLines({ unread }: Verdict, words: Words): string[] {
  return unread.map(({ name, problem }) => `${name}: ${words("unread")}. ${problem}`);
}

/** A `file:line` entry for each citation that needs attention. */
export function findingLines(
  { name, document, citations }: CheckedDocument,
  words: Words,
): string[] {
  const placeOf = createLocator(document);
  return citations.flatMap((citation) => {
    const { status, code, learning, given, suggestions } = citation;
    if (!isFlagged(citation)) return [];
    const place = placeOf(citation.start);
    const { faltam, sobram } = citationRecord(citation, place);
    const within = placeText(place, citation, words);
    const details = [
      given && status !== "parcial" && `${words("given")}: ${given.text}`,
      learning && `${words("official")} (${sourceOf(learning, words)}): ${learning.statement}`,
      faltam.length > 0 && `${words("missing")}: ${faltam.join(" … ")}`,
      sobram.length > 0 && `${words("added")}: ${sobram.join(" … ")}`,
      suggestions.length > 0 && `${words("perhaps")}: ${suggestions.join(", ")}`,
    ];
    return [
      `${name}:${place.line}:${within && ` (${within})`} ${code}: ${words(status)}. ${
        explanationOf(citation, words)
      }`,
      ...details.flatMap((detail) => detail ? `    ${detail}` : []),
    ];
  });
}

function summaryLines(
  checked: readonly CheckedDocument[],
  { text, counts }: Verdict,
  words: Words,
): string[] {
  const scope = words("within", {
    codes: words("codes", { count: checked.flatMap(({ citations }) => citations).length }),
    documents: words("documents", { count: checked.length }),
  });
  const line = (count: number, label: string): string[] =>
    count > 0 ? [`${String(count).padStart(6)}  ${label}`] : [];
  const concluded = Object.groupBy(checked, conclusionFor);
  const byDocument = CONCLUSIONS.flatMap((one) =>
    line(concluded[one]?.length ?? 0, words(`is.${one}`))
  );
  return [
    `${text} (${scope})`,
    ...CITATION_STATUSES.toSorted((a, b) => counts[b] - counts[a])
      .flatMap((status) => line(counts[status], words(status))),
    ...checked.length > 1 ? [words("byDocument"), ...byDocument] : [],
  ];
}
