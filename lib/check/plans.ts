// A check as a list of plans, worst first. The terminal, the sheet and the pages all show this.
import { type CheckedCitation, ERROR_STATUSES, REVIEW_STATUSES } from "./checker.ts";
import {
  type CheckedDocument,
  codesWithoutText,
  type Conclusion,
  conclusionOf,
  CONCLUSIONS,
  type UnreadDocument,
  unreadIn,
} from "./verdict.ts";
import { type Coverage, isOutside } from "./scope.ts";
import type { Words } from "./words.ts";

/** A document's line in the list. It holds none of its text. */
export interface Plan {
  name: string;
  conclusion: Conclusion;
  /** Of citations, but for `bare`: the codes that had no text to compare. */
  counts: { citations: number; errors: number; doubts: number; outside: number; bare: number };
  /** What was not read, and what to do. */
  problems: string[];
  /** Whether nothing of it was checked. */
  isRefused?: boolean;
}

export function planOf(one: CheckedDocument, words: Words): Plan {
  return {
    name: one.name,
    conclusion: conclusionOf(one),
    counts: countsOf(one.citations),
    problems: unreadIn(one, words).map(({ problem }) => problem),
  };
}

/** Some plans and the files that were refused. Those that are as bad go by name. */
export function worstFirst<More>(
  plans: readonly (Plan & More)[],
  refused: readonly UnreadDocument[],
): (Plan & Partial<More>)[] {
  const rank = ({ conclusion }: Plan): number => CONCLUSIONS.indexOf(conclusion);
  const byName = new Intl.Collator("pt", { numeric: true }).compare;
  const unread = refused.map(({ name, problem }): Plan => (
    { name, conclusion: "incompleto", counts: countsOf([]), problems: [problem], isRefused: true }
  ));
  return [...plans, ...unread as (Plan & Partial<More>)[]].sort((a, b) =>
    rank(a) - rank(b) || b.counts.errors - a.counts.errors || b.counts.doubts - a.counts.doubts ||
    b.counts.outside - a.counts.outside || byName(a.name, b.name)
  );
}

function countsOf(citations: readonly CheckedCitation[]): Plan["counts"] {
  return {
    citations: citations.length,
    errors: citations.filter(({ status }) => ERROR_STATUSES.includes(status)).length,
    doubts: citations.filter(({ status }) => REVIEW_STATUSES.includes(status)).length,
    outside: citations.filter(isOutside).length,
    bare: codesWithoutText(citations).length,
  };
}

/** A plan's verdict, in a few words. */
export function planVerdict({ conclusion, counts, isRefused }: Plan, words: Words): string {
  if (isRefused) return words("unread");
  const isOnlyOutside = conclusion === "revisar" && counts.doubts === 0;
  return words(isOnlyOutside ? "outside" : `is.${conclusion}`);
}

/** Such as "5 citações: 2 para corrigir, 1 para rever". */
export function planCounts({ conclusion, counts, problems }: Plan, words: Words): string {
  const faults = (["errors", "doubts", "outside", "bare"] as const)
    .flatMap((kind) => counts[kind] > 0 ? words(`count.${kind}`, { count: counts[kind] }) : []);
  const cited = counts.citations > 0 && words("codes", { count: counts.citations });
  return [
    [cited, faults.join(", ")].filter(Boolean).join(": "),
    problems.length > 0 && conclusion !== "incompleto" && words("is.incompleto"),
  ].filter(Boolean).join(". ");
}

export function coverageText({ name, cited, missing }: Coverage, words: Words): string {
  return words("coverage", { name, cited: cited.length, count: cited.length + missing.length });
}
