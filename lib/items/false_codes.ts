import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import {
  AGE_GROUPS,
  AREAS,
  codeInSeries,
  FIELDS,
  parseCode,
  type ParsedCode,
  SUBJECTS,
  YEAR_SPANS,
  YEARS,
} from "../curriculum/code.ts";
import type { FalseKind } from "../records/vocabulary.ts";

/** How far past the end of its series a deep false code may be. */
const DEEPEST = 15;
/** The highest number given to a prefix that has no series. */
const HIGHEST_COMBINATION = 10;

/** The learnings whose codes share a prefix. */
export interface Series {
  prefix: string;
  /** The highest number in use. */
  last: number;
  learnings: Learning[];
}

/** The series of a key, sorted by prefix. */
export function seriesOf(key: AnswerKey): Series[] {
  return Array.from(Map.groupBy(key.learnings, ({ prefix }) => prefix), ([prefix, learnings]) => ({
    prefix,
    last: Math.max(...learnings.map(({ number }) => number)),
    learnings,
  }));
}

/**
 * Every well-formed code of one kind that the key lacks, in a fixed order: the number after a
 * series' last, one further on, or a low number under a prefix that has no series.
 */
export function falseCodeCandidates(key: AnswerKey, kind: FalseKind): ParsedCode[] {
  switch (kind) {
    case "falso-extensao":
      return seriesOf(key).flatMap(({ prefix, last }) => codesFrom(prefix, last + 1, last + 1));
    case "falso-profundo":
      return seriesOf(key).flatMap(({ prefix, last }) =>
        codesFrom(prefix, last + 2, last + DEEPEST)
      );
    case "falso-combinacao":
      return unusedPrefixes(key).flatMap((prefix) => codesFrom(prefix, 1, HIGHEST_COMBINATION));
  }
}

function codesFrom(prefix: string, first: number, last: number): ParsedCode[] {
  return Array.from({ length: last - first + 1 })
    .flatMap((_, offset) => parseCode(codeInSeries(prefix, first + offset)) ?? []);
}

function unusedPrefixes(key: AnswerKey): string[] {
  // A competence higher than any area has would give the code away.
  const highest = Math.max(0, ...new Set(key.learnings.map(({ competence }) => competence ?? 0)));
  const competences = Array.from({ length: highest }, (_, index) => index + 1);
  const used = new Set(key.learnings.map(({ prefix }) => prefix));
  return [
    ...AGE_GROUPS.flatMap((group) => FIELDS.map((field) => `EI${group}${field}`)),
    ...[...YEARS, ...YEAR_SPANS].flatMap((years) => SUBJECTS.map((name) => `EF${years}${name}`)),
    ...AREAS.flatMap((area) => competences.map((competence) => `EM13${area}${competence}`)),
  ].filter((prefix) => !used.has(prefix));
}
