// What a check comes to. The terminal, the JSON, the sheets, the pages and the tool all say this.
import {
  type CheckedCitation,
  type CheckStatus,
  ERROR_STATUSES,
  REVIEW_STATUSES,
} from "./checker.ts";
import { codesWithoutText, type Conclusion, conclusionOf } from "./conclusion.ts";
import { tally } from "./record.ts";
import type { DocumentText } from "../documents/document.ts";
import type { Words } from "./words.ts";

export interface CheckedDocument {
  name: string;
  document: DocumentText;
  citations: CheckedCitation[];
}

/** A file, or a part of one, that was not read. */
export interface UnreadDocument {
  name: string;
  /** Why, and what to do. */
  problem: string;
}

export interface Verdict {
  /** The result in one line. It says "no error" only if everything was read. */
  text: string;
  counts: Record<CheckStatus, number>;
  /** Whole files, then parts of the others. */
  unread: UnreadDocument[];
}

export function conclusionFor({ document, citations }: CheckedDocument): Conclusion {
  return conclusionOf(citations, Boolean(document.unread?.length));
}

export function verdictOf(
  checked: readonly CheckedDocument[],
  refused: readonly UnreadDocument[],
  words: Words,
): Verdict {
  const unread = refused.concat(
    checked.flatMap(({ name, document }) =>
      document.unread?.map((part) => ({ name, problem: part[words.language] })) ?? []
    ),
  );
  const counts = tally(checked.flatMap(({ citations }) => citations.map(({ status }) => status)));
  const total = (statuses: readonly CheckStatus[]): number =>
    statuses.reduce((sum, status) => sum + counts[status], 0);
  const [errors, doubts] = [total(ERROR_STATUSES), total(REVIEW_STATUSES)];
  // A text in one document says nothing of the same code in another.
  let [codes, bare] = [0, 0];
  for (const { citations } of checked) {
    codes += new Set(citations.map(({ code }) => code)).size;
    bare += codesWithoutText(citations).length;
  }
  const files = new Set(unread.map(({ name }) => name)).size;
  const found = [
    errors > 0 && words("toFix", { count: errors }),
    doubts > 0 && words("toReview", { count: doubts }),
  ].filter(Boolean).join(", ");
  const clean = codes === 0 ? "noCodes" : bare > 0 ? "codesExist" : "noErrors";
  const text = [
    checked.length === 0 ? words("nothingRead") : found || files === 0 && words(clean),
    files > 0 && words("incomplete", { count: files }),
    bare > 0 && words("withoutText", { count: bare, codes }),
  ].filter(Boolean).join(". ");
  return { text, counts, unread };
}
