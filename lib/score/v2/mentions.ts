import { AREAS, FIELDS, SUBJECTS } from "../../curriculum/code.ts";

const anyOf = (choices: readonly string[]): string => `(?:${choices.join("|")})`;

// Wider than the grammar, so that a near miss counts as an invented code.
const CODE_NET = new RegExp(
  `\\b${
    anyOf([
      `EI0[1-9]${anyOf(FIELDS)}\\d{2,3}`,
      `EF\\d\\d${anyOf(SUBJECTS)}\\d{2,3}`,
      `EM\\d\\d${anyOf(AREAS)}\\d{2,4}`,
      `EM\\d\\d(?:LP|CO)\\d{2,3}`,
    ])
  }\\b`,
  "gi",
);

export interface Mention {
  code: string;
  start: number;
  end: number;
}

/** Everything in an answer that looks like a code, in order. */
export function findMentions(answer: string): Mention[] {
  return Array.from(answer.matchAll(CODE_NET), ({ 0: text, index }) => ({
    code: text.toUpperCase(),
    start: index,
    end: index + text.length,
  }));
}
