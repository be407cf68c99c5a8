// Plans against the part of the curriculum that they are meant for.
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { parseCode } from "../curriculum/code.ts";
import { describePart, isInPart } from "../curriculum/part.ts";
import type { CurriculumPart } from "../records/bank.ts";
import { type CheckedCitation, type CheckStatus, isFlagged } from "./checker.ts";

/** What some plans are meant for. */
export interface Scope {
  key: AnswerKey;
  part: CurriculumPart;
}

/** Marks each citation as in or out of a part. A false code goes by its form. */
export function withScope(citations: CheckedCitation[], part?: CurriculumPart): CheckedCitation[] {
  if (!part) return citations;
  return citations.map((citation) => {
    const code = citation.learning ?? parseCode(citation.code);
    return { ...citation, scope: code && isInPart(code, part) ? "dentro" : "fora" };
  });
}

/** Whether it is a real learning of another stage, year or subject. */
export function isOutside({ scope, learning }: CheckedCitation): boolean {
  return scope === "fora" && learning !== undefined;
}

/** What people are told of a citation: its status or, where that is its only fault, its scope. */
export type Kind = CheckStatus | "outside";

export function kindOf(citation: CheckedCitation): Kind {
  return isOutside(citation) && !isFlagged(citation) ? "outside" : citation.status;
}

/** Whether a citation is an error, is to be reviewed, or is out of scope. */
export function needsAttention(citation: CheckedCitation): boolean {
  return isFlagged(citation) || isOutside(citation);
}

/** A part's learnings, by code: those that some plan cites, and the rest. */
export interface Coverage {
  /** The part, in words. */
  name: string;
  cited: Learning[];
  missing: Learning[];
}

export function coverageOf(codes: ReadonlySet<string>, { key, part }: Scope): Coverage {
  const learnings = key.learnings.filter((learning) => isInPart(learning, part));
  return {
    name: describePart(part),
    cited: learnings.filter(({ code }) => codes.has(code)),
    missing: learnings.filter(({ code }) => !codes.has(code)),
  };
}
